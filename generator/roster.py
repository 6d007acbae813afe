"""Reading a class list: a plain one, or any LMS's gradebook."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from slopewise.core.assignment import Student
from slopewise.core.columns import PERSON_ROLES, Corrections, Layout, correct, read_layout
from slopewise.core.errors import InputError
from slopewise.core.people import IDENTIFIERS, described, is_lms_filler, name_key, person_in
from slopewise.core.tables import Row

LONGEST_NAME = 150
_NAME_ROLES = ("name", "first", "last")


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    # The heading of the column that was taken for each thing.
    columns: dict[str, str]
    warnings: list[str]


def _whole_row(layout: Layout, row: Row) -> Row:
    table, width = layout.table, len(layout.header.cells)
    if not any(map(str.strip, row.cells[width:])):
        return row
    if width > 1:
        raise InputError(
            f"{table.place(row)} has more cells than the header. "
            f'If a name holds a "{table.separator}", put the name in double quotes.'
        )
    return Row(row.number, [f"{table.separator} ".join(filter(str.strip, row.cells))])  # Lima, Ana


def _check(student: Student, place: str) -> None:
    if not student.name:
        raise InputError(f"{place} has no name. Fill it in, or delete the row.")
    if max(len(getattr(student, field)) for field in ("name", *IDENTIFIERS)) > LONGEST_NAME:
        raise InputError(f"{place}: a name, id or email is over {LONGEST_NAME} characters long. Shorten it.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
        raise InputError(
            f'{place}: a spreadsheet has cut the id to "{student.id}". Use the file as it was downloaded, '
            "or format the column as text and enter the ids again."
        )


def read_roster(path: Path, corrections: Corrections) -> Roster:
    layout = read_layout(path, PERSON_ROLES, PERSON_ROLES, corrections)
    correct(layout, corrections, PERSON_ROLES)
    if layout.columns.keys().isdisjoint(_NAME_ROLES):
        raise InputError(
            f'{layout.table.place(layout.header)}: no column is headed "name". Put a row above the students '
            'that says "name", and "id" and "email" if you have those, or say which column has the names '
            "with --column name=HEADING."
        )
    students: list[Student] = []
    warnings = list(layout.table.warnings)
    first_rows: dict[str, tuple[int, Student]] = {}
    for row in layout.rows:
        student, place = person_in(layout, _whole_row(layout, row)), layout.table.place(row)
        if is_lms_filler(layout, row, student):
            if student.name and any(getattr(student, field) for field in IDENTIFIERS):
                warnings.append(
                    f'{place}: "{student.name}" is the LMS\'s own test account, and gets no sheet.'
                )
            continue
        _check(student, place)
        # Siblings may share an email, so only an id must be one student's.
        identity = student.id or (f"{student.email} {student.name}" if student.email else "")
        first, earlier = first_rows.setdefault(identity.casefold(), (row.number, student))
        if not identity or first == row.number:
            students.append(student)
        elif name_key(earlier.name) == name_key(student.name):
            warnings.append(f"{place}: {student.name} is also in row {first}, and gets one sheet.")
        else:
            raise InputError(
                f'{place}: the id "{student.id}" is also in row {first}. '
                "Give each student their own id, or delete the repeated row."
            )
    if not students:
        raise InputError(f"{path} has a header but no students. Add one row for each student.")
    return Roster(students, layout.taken(), warnings)


def newcomers(roster: Sequence[Student], present: Iterable[Student]) -> tuple[list[Student], list[str]]:
    """Those on the roster who have no sheet yet, told apart by what both lists have: id, email or name.

    Also warnings about any who look like someone with a sheet whom the roster no longer has.
    """
    present = list(present)
    field = next(
        name for name in ("id", "email", "name") if all(getattr(each, name) for each in (*roster, *present))
    )
    unmatched = Counter(getattr(each, field).casefold() for each in present)
    unknown = []
    for student in roster:
        unmatched[key := getattr(student, field).casefold()] -= 1
        if unmatched[key] < 0:
            unknown.append(student)
    gone = {name_key(each.name): each for each in present if unmatched[getattr(each, field).casefold()] > 0}
    late, warnings = [], []
    for student in unknown:
        twin = gone.get(name_key(student.name))
        if twin and twin.email and twin.email.casefold() == student.email.casefold():
            warnings.append(
                f"{described(student)} already has a sheet as {described(twin)}, and keeps it under that id."
            )
            continue
        if twin:
            warnings.append(
                f"{described(student)} gets a sheet, as a namesake of {described(twin)}. If they are one "
                f"student, have them give the code of the sheet that they answer, and no id."
            )
        late.append(student)
    return late, warnings
