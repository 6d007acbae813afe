"""What LMS downloads share: questions known by their problem codes, and students who may have no sheet."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random

from slopewise.core.assignment import Assignment, Student
from slopewise.core.codes import new_code
from slopewise.core.columns import Layout
from slopewise.core.errors import InputError
from slopewise.core.people import Directory, described, is_lms_filler, person_in
from slopewise.core.tables import Row
from slopewise.grader.record import Submission
from slopewise.grader.sitting import Sitting

_CODE = re.compile(r"\b([A-Z]\d[A-Z\d]{2}-[A-Z\d]{2})(?: ?\(([a-z])\))?", re.I)


def number_in(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"-?\d{1,9}(?:[.,]\d+)?", cell.strip()) else None


def letters_in(cell: str) -> str:
    """Our options start "A. ", and both systems list the options chosen."""
    return ", ".join(sorted(set(re.findall(r"(?:^|[;,] ?)([A-Z])(?:\. |$)", cell.strip())))) or cell


class Download(ABC):
    name: str

    def __init__(self, layout: Layout, assignment: Assignment) -> None:
        self.layout = layout
        self.assignment = assignment
        self.known = {each.code for variants in assignment.variants.values() for each in variants}
        self.headings = [layout.heading(index) for index in range(len(layout.header.cells))]
        self.warnings: list[str] = []

    def refuse(self, text: str) -> InputError:
        return InputError(f"{self.layout.table.path}: {text}")

    def code_in(self, text: str) -> re.Match[str] | None:
        return next((match for match in _CODE.finditer(text[:300]) if match[1].upper() in self.known), None)

    def no_codes(self) -> InputError:
        return self.refuse(
            "none of its questions has a problem code of this assignment. Check that it is this quiz's "
            "download, and that this is the folder that the quiz was exported from."
        )

    def submission(self, row: Row) -> Submission:
        return Submission(self.layout.table.path.name, {}, self.layout.cell(row, "time").strip())

    @abstractmethod
    def is_this(self) -> bool:
        """Whether the table is this kind of download."""

    @abstractmethod
    def attempts(self) -> Iterator[tuple[Row, Submission]]: ...


def attempts_by_student(download: Download, sitting: Sitting) -> dict[str, list[tuple[Row, Submission]]]:
    """By the code of the student's own sheet. Someone who has none gets a code too."""
    layout, directory = (
        download.layout,
        Directory({code: each for code, each in sitting.people.items() if each}),
    )
    taken, has_roster = (
        sitting.assignment.codes() | set(sitting.people),
        any(each.student for each in sitting.assignment.outlines),
    )
    found: dict[str, list[tuple[Row, Submission]]] = {}
    for row, submission in download.attempts():
        place = layout.table.place(row)
        person = person_in(layout, row)
        if is_lms_filler(layout, row, person):
            continue
        if not described(person):
            person = Student(f"{layout.table.path.name}, row {row.number}")
        codes = directory.find(person).keys
        if len(codes) > 1:
            listed = " or ".join(map(sitting.label, codes[:4]))
            download.warnings.append(
                f"{place}: {described(person)} could be {listed}, so the row wasn't marked. Add their id."
            )
            continue
        if not codes:
            codes = [new_code(Random(repr(person)), taken)]
            directory.add(codes[0], person)
            if has_roster:
                download.warnings.append(
                    f"{place}: {described(person)} isn't on the class list, and has been added to the marks."
                )
        if codes[0] not in sitting.sheet_codes:
            submission.who = directory.people[codes[0]]
        found.setdefault(codes[0], []).append((row, submission))
    return found
