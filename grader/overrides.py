"""Marks that the teacher gives by hand: one at a time, or from a table."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from slopewise.core.assignment import Student, load_assignment
from slopewise.core.changes import locked
from slopewise.core.codes import tidy_code
from slopewise.core.columns import PERSON_ROLES, read_layout
from slopewise.core.errors import InputError, suggestion
from slopewise.core.numbers import short_text
from slopewise.core.people import Directory, person_in
from slopewise.core.tables import folded
from slopewise.core.user_values import exact_number, located
from slopewise.grader.record import REVIEW_FILE, Override, load_record
from slopewise.grader.sitting import Sitting
from slopewise.render.wording import words_of

LONGEST_REASON = 500
_ROLES = ("code", *PERSON_ROLES, "part", "points", "meant", "reason")


class Overrider:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    @cached_property
    def directory(self) -> Directory[str]:
        return Directory({code: person for code, person in self.sitting.people.items() if person})

    def code_of(self, typed: str, person: Student | None = None) -> str:
        """The student with this code, id, email or name."""
        if tidy_code(typed) in self.sitting.people:
            return tidy_code(typed)
        tries = (
            [Student("", id=typed), Student("", email=typed), Student(typed)]
            if typed
            else [person or Student("")]
        )
        found = next((keys for each in tries if (keys := self.directory.find(each).keys)), [])
        if len(found) > 1:
            listed = ", ".join(map(self.sitting.label, found[:5]))
            raise InputError(f"this could be any of {listed}. Give the sheet's code.")
        if not found:
            raise InputError(
                f'no student is "{(typed or (person.name if person else ""))[:60]}". '
                "Give a code, id, email or full name as marks/marks.csv has it."
            )
        return found[0]

    def make(
        self, code: str, part_id: str, points: str | float | Fraction | None, reason: str, meant: str = ""
    ) -> Override:
        marks = {each.mark.part.id: each.mark for each in self.sitting.marked(code).parts()}
        mark = marks.get(folded(part_id))
        if mark is None:
            raise InputError(
                f'{self.sitting.label(code)} has no part "{part_id[:20]}". {suggestion(part_id, marks)}'
            )
        part, reason = mark.part, " ".join(reason.split())
        if not 0 < len(reason) <= LONGEST_REASON:
            raise InputError(
                f'give a reason of up to {LONGEST_REASON} characters, as in --reason "right on paper".'
            )
        given = None
        if points is not None:
            given = Fraction(exact_number(re.sub(r"(?<=\d),(?=\d)", ".", str(points)), "the mark"))
            # A third of a point is printed as 0.3333, and often typed as 0.33.
            given = (
                part.points
                if abs(given - part.points) < part.points / 80 and (part.points * 100) % 1
                else given
            )
            if not 0 <= given <= part.points:
                raise InputError(
                    f"the mark is {points}. Give {part.id} from 0 to {short_text(part.points, 4)} points."
                )
        elif not meant and part.id not in self.sitting.overrides.get(code, {}):
            raise InputError(f"{self.sitting.label(code)} has no override on {part.id} to take back.")
        if meant and given is not None:
            raise InputError("give either the points or what the student meant, not both.")
        typed = self.sitting.handed_in(code).answers.get(part.id, "")
        return Override(code, part.id, given, reason, datetime.now().isoformat(" ", "minutes"), typed, meant)

    def from_table(self, path: Path) -> Iterator[Override]:
        """One for each row that has its points, or what the student meant, filled in."""
        layout = read_layout(
            path, _ROLES, ("part",), {}, decimal_mark=words_of(self.sitting.assignment).decimal_mark
        )
        if "part" not in layout.columns or layout.columns.keys().isdisjoint(("points", "meant")):
            raise InputError(
                f"{layout.table.place(layout.header)}: marks given by hand need columns headed code (or id, "
                f"email or name), part and points, as in marks/review.csv."
            )
        for row in layout.rows:
            # A leading apostrophe keeps a spreadsheet from reading 3/4 as a date.
            points, meant = (
                layout.cell(row, "points").strip(),
                layout.cell(row, "meant").strip().removeprefix("'"),
            )
            if not points and not meant:
                continue
            with located(layout.table.place(row)):
                if any(map(str.strip, row.cells[len(layout.header.cells) :])):
                    raise InputError(
                        "the row has more cells than the header. Write the mark with a decimal point."
                    )
                code = self.code_of(layout.cell(row, "code").strip(), person_in(layout, row))
                reason = layout.cell(row, "reason").strip() or f"marked by hand in {path.name}"
                yield self.make(code, layout.cell(row, "part"), points or None, reason, meant)


@contextmanager
def opened(folder: Path) -> Iterator[Sitting]:
    """The folder's record, locked against other commands, with any marks written into review.csv taken in."""
    assignment = load_assignment(folder)
    with locked(folder):
        sitting = Sitting(assignment, load_record(folder))
        if (folder / REVIEW_FILE).is_file():
            # The file is rewritten only at a full grading, so some of its rows may have been taken in
            # already.
            made = [replace(each, time="") for each in sitting.record.decisions.overrides]
            written = Overrider(sitting).from_table(folder / REVIEW_FILE)
            sitting.override([each for each in written if replace(each, time="") not in made])
        yield sitting


def current(folder: Path) -> Sitting:
    """The same, only to read."""
    with opened(folder) as sitting:
        return sitting
