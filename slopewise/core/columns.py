"""Which column of a table holds what: found from the headings, and corrected by the teacher."""

import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from string import ascii_uppercase

from slopewise.core.errors import InputError, suggestion
from slopewise.core.tables import Cells, Row, Table, folded, read_table

# For each role, a column's heading, number or letter; or nothing, for no column.
Corrections = Mapping[str, str]

PERSON_ROLES = ("name", "first", "last", "id", "email", "username", "lms_id")
# Microsoft Forms has these, and its "ID" counts the responses.
_FORMS_HEADINGS = {"starttime", "completiontime", "horadeinicio"}


@cache
def _vocabulary() -> dict[str, list[str]]:
    listed = tomllib.loads(Path(__file__).with_name("headings.toml").read_text("utf-8"))
    return {role: [*map(folded, headings)] for role, headings in listed.items()}


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


@dataclass(frozen=True)
class Layout:
    table: Table
    header: Row
    rows: list[Row]
    # The column that each role has.
    columns: dict[str, int]

    def cell(self, row: Row, role: str) -> str:
        return row[self.columns.get(role)]

    @cached_property
    def maxima(self) -> Row | None:
        """The row of a Canvas gradebook that gives each column's points, above the students."""
        return next((row for row in self.rows[:3] if "pointspossible" in map(folded, row.cells[:50])), None)

    def heading(self, index: int) -> str:
        return " ".join(self.header[index].split())

    def taken(self) -> dict[str, str]:
        """The heading of each role's column, from left to right."""
        return {role: self.heading(index) for role, index in sorted(self.columns.items(), key=lambda c: c[1])}

    def find(self, wanted: str) -> int:
        """A column by its heading, or else by its number or letter, or else by how its heading starts."""
        headings = [self.heading(index) for index in range(len(self.header.cells))]
        wanted, short = " ".join(wanted.split()), folded(wanted)
        tests: list[Callable[[int, str], bool]] = [
            lambda index, heading: heading == wanted,
            lambda index, heading: bool(short) and folded(heading) == short,
            lambda index, heading: wanted.upper() in (str(index + 1), column_letter(index)),
            lambda index, heading: bool(short) and folded(heading).startswith(short),
        ]
        for test in tests:
            found = [index for index, heading in enumerate(headings) if test(index, heading)]
            if len(found) > 1:
                letters = " and ".join(map(column_letter, found[:6]))
                raise InputError(
                    f'{self.table.place(self.header)}: "{wanted}" fits columns {letters}. Give the letter of '
                    f"one."
                )
            if found:
                return found[0]
        raise InputError(
            f'{self.table.place(self.header)}: no column is headed "{wanted}". '
            f"{suggestion(wanted, [each[:60] for each in headings[:60] if each])}"
        )


def _heading_roles(header: Cells, roles: Collection[str]) -> dict[str, int]:
    # "Code (top right of your sheet)" is headed "code".
    headings = [folded(re.sub(r"(?<=\w)\s+\([^()]*\)\W*$", "", cell[:200])) for cell in header]
    if _FORMS_HEADINGS.intersection(headings) and "id" in headings:
        headings[headings.index("id")] = ""
    found: dict[str, int] = {}
    for role in roles:
        if heading := next((each for each in _vocabulary()[role] if each in headings), None):
            found[role] = headings.index(heading)
    if "id" in headings and found.get("id", headings.index("id")) != headings.index("id"):
        found.setdefault("lms_id", headings.index("id"))
    if (
        "last" in found
        and "first" not in found
        and headings[found.get("name", found["last"])] in ("nome", "nombre", "name")
    ):
        found["first"] = found.pop("name")
    return found


def _filled_twin(layout: Layout, role: str) -> int:
    """A form that is open to anyone leaves its own name and email empty, and asks for them further on."""
    twins = [i for i, cell in enumerate(layout.header.cells) if folded(cell) in _vocabulary()[role]]
    first = layout.columns[role]
    filled = (
        index
        for index in (first, *twins)
        if any(row[index].strip().lower() not in ("", "anonymous") for row in layout.rows)
    )
    return next(filled, first)


def read_layout(
    path: Path,
    roles: Collection[str],
    needed: Collection[str],
    corrections: Corrections,
    other_heading: Callable[[str], object] = lambda cell: False,
    decimal_mark: str = ".",
) -> Layout:
    """The table under the row that reads most like a header. It has one of the `needed` roles, or no row
    does.

    `other_heading` knows the headings that are particular to the job.
    """
    named = {folded(heading) for role, heading in corrections.items() if role in needed} - {""}

    def merit(cells: Cells) -> int:
        found = _heading_roles(cells, roles)
        hits = sum(folded(cell) in named for cell in cells)
        # Only the header counts, since an answer such as "1A; 2B" looks like two headings.
        if not hits and found.keys().isdisjoint(needed):
            return 0
        return hits + len(found) + sum(bool(other_heading(cell)) for cell in cells)

    table = read_table(path, merit, decimal_mark)
    header, rows = table.split_at_best(merit)
    layout = Layout(table, header, rows, _heading_roles(header.cells, roles))
    for role in layout.columns.keys() & {"name", "email"}:
        layout.columns[role] = _filled_twin(layout, role)
    return layout


def correct(layout: Layout, corrections: Corrections, roles: Collection[str]) -> None:
    """Give each role the column that the teacher named for it."""
    for role, wanted in corrections.items():
        if role not in roles:
            raise InputError(f'--column names "{role}", which no column can be. {suggestion(role, roles)}')
        index = layout.find(wanted) if wanted.strip() else None
        for other in [each for each, at in layout.columns.items() if each == role or at == index]:
            del layout.columns[other]
        if index is not None:
            layout.columns[role] = index
