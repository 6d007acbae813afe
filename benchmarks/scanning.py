"""Measure how well synthetic scans of answer pages are read, and print the results as Markdown tables.

Run from the repository's root:  python -m benchmarks.scanning --set held-out --pages 500
"""

import argparse
import random
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, cycle, islice
from pathlib import Path

import numpy as np

from slopewise.core.answer_grid import answer_pages
from slopewise.core.assignment import Assignment, Sheet
from slopewise.exercises import topics
from slopewise.grader.scans import read_scans
from tests.simulation import degrading, filling

SETS = {"tuning": degrading.TUNING, "held-out": degrading.HELD_OUT}
# Half the pages are filled in as they ask to be.
STYLES = (*filling.CLEAN_STYLES, *filling.STYLES)
MISHAP_RATE = 0.15


def real_pages(seed: int, folder: Path) -> Iterator[tuple[Assignment, Sheet, int]]:
    """The answer pages of quizzes drawn from the whole bank, on both papers."""
    rng = random.Random(seed)
    for number, paper in zip(count(), cycle(("a4", "letter"))):
        problems = "".join(f'[[problem]]\nexercise = "{each}"\n' for each in rng.sample(sorted(topics()), 9))
        assignment = filling.assignment_of(f'paper = "{paper}"\n{problems}', 3, folder, f"{seed}/{number}")
        for sheet in assignment.sheets():
            yield from ((assignment, sheet, page.number) for page in answer_pages(sheet, assignment.settings))


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    titles = list(header)
    for cells in (titles, ["---"] * len(titles), *rows):
        print(f"| {' | '.join(map(str, cells))} |")
    print()


def reviewed(tallies: Iterable[filling.Tally], hows: Iterable[str]) -> str:
    pairs = [(tally.reviewed[how], tally.total[how]) for tally in tallies for how in hows]
    sent, total = map(sum, zip(*pairs, strict=True))
    return f"{sent / max(total, 1):.1%} of {total:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS, default="tuning")
    parser.add_argument("--pages", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder to keep the pictures in")
    options = parser.parse_args()

    tallies: dict[str, filling.Tally] = defaultdict(filling.Tally)
    seconds: dict[str, list[float]] = defaultdict(list)
    by_format: dict[str, list[float]] = defaultdict(list)
    refused: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        pages = zip(real_pages(options.seed, folder), cycle(SETS[options.set].items()))
        for index, ((assignment, sheet, number), (name, steps)) in enumerate(islice(pages, options.pages)):
            rng = np.random.default_rng([options.seed, index])
            dpi = int(rng.choice([150, 200, 250, 300]))
            paper = filling.Paper(assignment, sheet, number, rng, str(rng.choice(STYLES)), dpi)
            meant = filling.fill_in(paper, MISHAP_RATE)
            picture = degrading.degraded(paper.picture, rng, steps)
            form = str(rng.choice(["png" if picture.dtype == bool else "jpeg", "pdf"]))
            quality = {} if picture.dtype == bool else {"quality": 90}
            path = folder / f"{index if options.keep else 'page'}.{form}"
            path.write_bytes(degrading.encoded(picture, form, resolution=dpi, **quality))

            start = time.process_time()
            scanned = read_scans(path, assignment)
            seconds[name].append(time.process_time() - start)
            by_format[form].append(seconds[name][-1])
            if sheet.code not in scanned.answers:
                refused[name] += 1
                print(f"Refused ({name}, {dpi} dpi, page {index}): {scanned.warnings[0]}")
                continue
            tallies[name].add(
                meant, scanned.answers[sheet.code], f"{name}, {paper.style}, {dpi} dpi, page {index}"
            )
            clean = (each for each in scanned.doubts if meant[each.part].how in filling.CLEAN_STYLES)
            reasons.update(f"{name}: {each.why.partition(': ')[2]}" for each in clean)

    misread = [each for tally in tallies.values() for each in tally.misread]
    groups = {name: [name] for name in seconds} | {"all": list(seconds)}
    print_table(
        ("pictures", "pages", "refused", "answers", "misread", "clean answers reviewed", "CPU s a page"),
        (
            (
                title,
                sum(len(seconds[name]) for name in names),
                sum(refused[name] for name in names),
                sum(tallies[name].total.total() for name in names),
                sum(len(tallies[name].misread) for name in names),
                reviewed([tallies[name] for name in names], filling.CLEAN_STYLES),
                f"{np.mean([each for name in names for each in seconds[name]]):.3f}",
            )
            for title, names in groups.items()
        ),
    )
    print_table(
        ("filled in", "reviewed", "misread"),
        (
            (how, reviewed(tallies.values(), [how]), sum(each[0] == how for each in misread))
            for how in (*filling.STYLES, "blank", *filling.MISHAPS)
        ),
    )
    print_table(
        ("file", "CPU s a page"), ((form, f"{np.mean(each):.3f}") for form, each in by_format.items())
    )
    print_table(("why a clean answer was reviewed", "answers"), reasons.most_common())
    for each in misread:
        print("Misread:", *each)


if __name__ == "__main__":
    main()
