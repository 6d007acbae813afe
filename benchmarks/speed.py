"""CPU time and peak memory of whole commands on a quiz. Needs a system with os.wait4.

python benchmarks/speed.py ../shared/peers/rexams/quiz.toml
"""

import argparse
import csv
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path

import xlsxwriter

COMMAND = [sys.executable, "-m", "slopewise"]
# Of the answers graded, the shares that are right and that are a known error; the rest are slips.
RIGHT, KNOWN_ERROR = 0.7, 0.2


def measure(arguments):
    """CPU seconds with children included, seconds on the clock, and the largest process's MB."""
    started = time.monotonic()
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: slopewise {' '.join(map(str, arguments))}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, time.monotonic() - started, megabytes


def report(job, runs, *commands, afterwards=()):
    """The median run of these commands together. What they leave in `afterwards` is removed between runs."""
    results = []
    for _ in range(runs):
        cpu, clock, memory = zip(*map(measure, commands), strict=True)
        results.append((sum(cpu), sum(clock), max(memory)))
        for folder in afterwards:
            shutil.rmtree(folder)
    print("| {} | {:.2f} | {:.2f} | {:.0f} |".format(job, *sorted(results)[runs // 2]), flush=True)


def typed_answer(rng, part):
    luck = rng.random()
    known = RIGHT <= luck < RIGHT + KNOWN_ERROR and part["wrong"]
    value = rng.choice(part["wrong"])["value"] if known else part["key"]
    if "options" in part:
        return value
    slip = rng.uniform(0.5, 1.5) if luck >= RIGHT + KNOWN_ERROR else 1
    numbers = [value] if isinstance(value, str) else value
    texts = [f"{float(Fraction(each)) * slip:.{part['decimals']}f}" for each in numbers]
    if part["kind"] == "drawing":
        return f"(0, {texts[1]}), (1000, {1000 * float(texts[0]) + float(texts[1]):.2f})"
    return {"line": "y = {}x + {}", "interval": "({}, {})"}.get(part["kind"], "{}").format(*texts)


def write_responses(export, folder):
    """The same answers as a plain table, a workbook, one row an answer, and Moodle's download."""
    rng = random.Random(0)
    with export.open(encoding="utf-8") as lines, ExitStack() as files:
        plain, long, moodle = (
            csv.writer(files.enter_context((folder / f"{name}.csv").open("w", newline="", encoding="utf-8")))
            for name in ("plain", "long", "moodle")
        )
        book = files.enter_context(xlsxwriter.Workbook(folder / "workbook.xlsx", {"constant_memory": True}))
        workbook = book.add_worksheet()
        long.writerow(["code", "part", "answer"])
        # One sheet at a time: a child's peak memory starts from this process's.
        sheets = (json.loads(line.rstrip(",\n")) for line in lines if line.startswith('{"code"'))
        for index, sheet in enumerate(sheets):
            problems = sheet["problems"]
            typed = {part["id"]: typed_answer(rng, part) for each in problems for part in each["parts"]}
            if index == 0:
                plain.writerow(["code", *typed])
                workbook.write_row(0, 0, ["code", *typed])
                pairs = (f"{word} {n + 1}" for n in range(len(problems)) for word in ("Question", "Response"))
                moodle.writerow(["Email address", "Grade/10.00", *pairs])
            plain.writerow([sheet["code"], *typed.values()])
            workbook.write_row(index + 1, 0, [sheet["code"], *typed.values()])
            long.writerows([sheet["code"], *each] for each in typed.items())
            cells = [
                (
                    each["code"],
                    "; ".join(f"part {n}: {typed[p['id']]}" for n, p in enumerate(each["parts"], 1)),
                )
                for each in problems
            ]
            moodle.writerow([f"{index}@example.invalid", 5, *(cell for pair in cells for cell in pair)])


def time_class(quiz, sheets, runs, scratch, jobs):
    def timed(job, *commands, **options):
        if re.search(jobs, job):
            report(f"{job}, {sheets:,}", runs, *commands, **options)

    def generate(form, out=scratch / "fresh"):
        return ["generate", quiz, "--out", out, "--sheets", sheets, "--format", form, "--seed", 1]

    for form in ("none", "pdf", "html", "docx"):
        timed(f"generate {form}", generate(form), afterwards=[scratch / "fresh"])
    for form in ("moodle", "canvas", "qti21", "scorm", "blackboard", "json"):
        export = ["export", scratch / "fresh", "--to", form, "--out", scratch / "fresh/lms/export"]
        timed(f"generate none and export {form}", generate("none"), export, afterwards=[scratch / "fresh"])

    folder = scratch / str(sheets)
    measure(generate("none", folder))
    measure(["export", folder, "--to", "json", "--out", scratch / "export.json"])
    write_responses(scratch / "export.json", scratch)
    for name in ("plain.csv", "workbook.xlsx", "long.csv", "moodle.csv"):
        timed(f"grade --json from {name}", ["grade", folder, scratch / name, "--json"])
    grade = ["grade", folder, scratch / "plain.csv", "--format"]
    for form in ("none", "html", "pdf,html"):
        timed(f"grade with the report, feedback {form}", [*grade, form], afterwards=[folder / "marks"])
    measure([*grade, "none"])
    timed(
        "reteach none",
        ["reteach", folder, "--out", scratch / "fresh", "--format", "none"],
        afterwards=[scratch / "fresh"],
    )


def time_single_answers():
    import slopewise

    rng = random.Random(0)
    forms = {
        "number": ["{0:.2f}", "{0:.3f}", "a = {0:.2f}", "{0:.1f} kg"],
        "line": ["y = {0:.2f}x + {1:.2f}", "ŷ = {1:.2f} + {0:.2f}x"],
    }
    for kind, written in forms.items():
        keys = [(Fraction(rng.randrange(1, 999), 37), Fraction(rng.randrange(1, 999), 7)) for _ in range(500)]
        cases = []
        for key in keys * 20:
            slip = 1 if rng.random() < RIGHT else rng.uniform(0.5, 1.5)
            typed = rng.choice(written).format(*(float(each) * slip for each in key))
            cases.append((typed, tuple(map(str, key)) if kind == "line" else str(key[0])))
        started = time.process_time()
        for typed, key in cases:
            slopewise.check_answer(typed, key, kind)
        print(f"check_answer: {len(cases) / (time.process_time() - started):,.0f} {kind}s a CPU second")


def time_solve(rows, runs, scratch):
    rng = random.Random(0)
    xs = (rng.uniform(0, 100) for _ in range(rows))
    data = scratch / "data.csv"
    data.write_text("x,y\n" + "".join(f"{x:.2f},{2 * x + rng.gauss(0, 30):.3f}\n" for x in xs))
    report(f"solve {rows:,} rows", runs, ["solve", data, "--at", 50, "--json"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quiz", type=Path)
    parser.add_argument("--sheets", type=int, nargs="+", default=[30, 300])
    parser.add_argument("--runs", type=int, default=3, help="the median is reported")
    parser.add_argument(
        "--jobs", default="", help="a regular expression; only the jobs that it finds are timed"
    )
    options = parser.parse_args()
    print("| job | CPU seconds | seconds | peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for sheets in options.sheets:
            time_class(options.quiz, sheets, options.runs, Path(scratch), options.jobs)
        for rows in () if options.jobs else (20, 100_000):
            time_solve(rows, options.runs, Path(scratch))
    if not options.jobs:
        for command in ("--help", "list"):
            report(command, options.runs, [command])
        time_single_answers()


if __name__ == "__main__":
    main()
