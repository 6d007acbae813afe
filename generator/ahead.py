"""Drawing a large class on several cores, with the very problems that one core would draw.

Whether a draw may be dealt depends on all the sheets before it, but whether it is fair doesn't, and that
is most of the work. So workers draw the sheets ahead, knowing all but the latest of those, and pass on what
they found of each draw. The real drawing then looks those findings up.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from slopewise.core.assignment import Assignment, Student
from slopewise.core.parallel import groups, in_parallel, worker_count
from slopewise.core.progress import tracked
from slopewise.generator.dealing import Findings
from slopewise.generator.draws import Identity
from slopewise.generator.quiz import Origin, Quiz, parse_quiz
from slopewise.generator.sheets import SheetMaker, empty_assignment

# Problems in all, from which drawing takes long enough to repay the workers' extra effort.
_LONG = 8000
_PROBLEMS_AT_ONCE = 200
# Each run is sent all that has been dealt so far, so there mustn't be ever more of them.
_MOST_RUNS = 150


class _Run(NamedTuple):
    """Some sheets' places in the class, and what had been taken when they were handed to a worker."""

    places: list[int]
    codes: set[str]
    dealt: dict[str, Counter[Identity]]


@lru_cache(maxsize=1)
def _quiz(text: str, origin: Origin) -> Quiz:
    return parse_quiz(text, *origin)


def _findings(text: str, origin: Origin, seed: str, runs: Iterable[_Run]) -> Iterator[Findings]:
    quiz = _quiz(text, origin)
    for run in runs:
        maker = SheetMaker(empty_assignment(quiz, seed), quiz)
        maker.codes, maker.findings.is_recording = run.codes, True
        maker.dealt.update(run.dealt)
        for place in run.places:
            maker.add(None, place)
        yield maker.findings


def _with_findings(maker: SheetMaker, count: int) -> Iterator[None]:
    """Yields once for each new sheet, with the maker's findings ready for it."""
    quiz, start = maker.quiz, len(maker.assignment.lines)
    size = sum(block.count for block in quiz.blocks)
    if size * count < _LONG or worker_count() == 1:
        yield from [None] * count
        return
    length = max(1, _PROBLEMS_AT_ONCE // size, count // _MOST_RUNS)
    places = list(groups(range(start, start + count), length))
    runs = (
        _Run(each, set(maker.codes), {name: dealt.copy() for name, dealt in maker.dealt.items()})
        for each in places
    )
    drawing = partial(_findings, quiz.text, quiz.origin, maker.assignment.header.seed)
    for found, each in zip(in_parallel(drawing, runs, is_long=True), places, strict=True):
        maker.findings.known = found.known
        yield from [None] * len(each)


def add_sheets(assignment: Assignment, quiz: Quiz, students: Sequence[Student | None]) -> list[str]:
    """Add a sheet for each student. Returns notes for the teacher."""
    maker = SheetMaker(assignment, quiz)
    for _, student in zip(
        _with_findings(maker, len(students)),
        tracked(students, len(students), "Drawing problems"),
        strict=True,
    ):
        maker.add(student)
    populations = (each for recipe in maker.dealers for each in recipe.populations)
    skipped_rows = dict.fromkeys(warning for each in populations for warning in each.data.warnings)
    return [*skipped_rows, *(note for dealer in maker.dealers.values() for note in dealer.notes())]
