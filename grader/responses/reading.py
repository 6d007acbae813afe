"""Reading a response file of any kind into each student's submissions, in the order they were made."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from slopewise.core.assignment import MARKS_FOLDER, Assignment
from slopewise.core.columns import Corrections, Layout, correct, read_layout
from slopewise.core.errors import InputError
from slopewise.core.tables import Row, folded
from slopewise.grader.record import Submission, has_answers
from slopewise.grader.responses.canvas import Canvas
from slopewise.grader.responses.downloads import Download, attempts_by_student
from slopewise.grader.responses.headings import PartNames
from slopewise.grader.responses.moodle import Moodle
from slopewise.grader.responses.owners import Owners
from slopewise.grader.responses.plain import ROLES, WHO, PlainReader
from slopewise.grader.responses.times import Clock
from slopewise.grader.scans import is_scan, read_scans
from slopewise.grader.sitting import Sitting
from slopewise.render.wording import words_of

Rows = list[tuple[Row, Submission]]


@dataclass
class Responses:
    # Each student's submissions, earliest first, by their code.
    by_code: dict[str, list[Submission]] = field(default_factory=dict)
    # The heading of the column that was taken for each thing, and the headings of the rest.
    columns: dict[str, str] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)


def _lms_download(layout: Layout, assignment: Assignment) -> Download | None:
    if {"questionid1", "answer1"} <= set(map(folded, layout.header.cells[:20])):
        raise InputError(
            f"{layout.table.path}: this is Blackboard's download of test results, which Slopewise doesn't "
            f"read. Keep Blackboard's own marks, or collect the answers with a form."
        )
    return next((each for kind in (Canvas, Moodle) if (each := kind(layout, assignment)).is_this()), None)


def _in_time_order(layout: Layout, rows: Rows, clock: Clock) -> Rows:
    """By the attempt's number, else by its time, else as the file has them."""
    attempts = [layout.cell(row, "attempt").strip() for row, _ in rows]
    if all(each.isdecimal() and len(each) < 9 for each in attempts):
        return [rows[index] for index in sorted(range(len(rows)), key=lambda index: int(attempts[index]))]
    order = clock.order([each.time for _, each in rows]) if all(each.time for _, each in rows) else None
    return [rows[index] for index in order] if order else rows


def _repeats(layout: Layout, code: str, rows: Rows, policy: str) -> Iterator[str]:
    first_rows: dict[str, int] = {}
    for row, submission in (each for each in rows if has_answers(each[1].answers)):
        if firsts := {first_rows.setdefault(part, row.number) for part in submission.answers} - {row.number}:
            fault = (
                f"a later attempt than row {min(firsts)}"
                if submission.drawn
                else f"the code {code} is repeated from row {min(firsts)}"
            )
            fix = "" if submission.drawn else "; if they are two students, correct one code"
            yield f"{layout.table.place(row)}: {fault}. The {policy} submission counts (see --repeats){fix}."


def _from_scans(path: Path, assignment: Assignment) -> Responses:
    scanned, source = read_scans(path, assignment), path.resolve().name
    found = {code: [Submission(source, answers)] for code, answers in scanned.answers.items()}
    responses = Responses(found, warnings=scanned.warnings)
    for code, part, why, png in scanned.doubts:
        name = f"{MARKS_FOLDER}/doubtful/{code}-{part}-{sha256(png).hexdigest()[:6]}.png"
        responses.pictures[name], found[code][0].doubts[part] = png, (why, name)
    return responses


def read_responses(path: Path, sitting: Sitting, corrections: Corrections) -> Responses:
    if is_scan(path):
        return _from_scans(path, sitting.assignment)
    outlines = sitting.assignment.outlines
    names = PartNames(outlines)
    layout = read_layout(
        path, ROLES, WHO, corrections, names.label, words_of(sitting.assignment).decimal_mark
    )
    if download := _lms_download(layout, sitting.assignment):
        correct(layout, corrections, ROLES)
        found = attempts_by_student(download, sitting)
        responses = Responses({}, layout.taken() | {"answers": download.name}, [], download.warnings)
    else:
        reader = PlainReader(layout, names, Owners(outlines))
        reader.choose_columns(corrections)
        reader.read_rows()
        reader.note_missing_parts()
        found, responses = reader.rows, Responses({}, reader.taken, reader.unused, reader.warnings)
    responses.warnings += layout.table.warnings
    clock = Clock(layout.cell(row, "time") for row in layout.rows)
    for code, rows in found.items():
        if len(rows) > 1:
            rows = _in_time_order(layout, rows, clock)
            responses.warnings += _repeats(layout, code, rows, sitting.record.decisions.repeats)
        responses.by_code[code] = [each for _, each in rows]
    return responses
