"""Filling the marks into a teacher's own gradebook export, with every other cell as it was."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from slopewise.core.assignment import MARKS_FOLDER
from slopewise.core.columns import PERSON_ROLES, Layout, column_letter, read_layout
from slopewise.core.errors import InputError, counted
from slopewise.core.files import PathLike, write_file
from slopewise.core.numbers import fixed_text, short_text
from slopewise.core.people import Directory, described, is_lms_filler, person_in
from slopewise.core.table_edits import edited
from slopewise.core.tables import Row, folded
from slopewise.core.user_values import exact_number
from slopewise.grader.class_marking import mark_class
from slopewise.grader.overrides import current
from slopewise.grader.results import Graded, StudentResult
from slopewise.grader.sitting import Sitting

# How Canvas, Blackboard, Brightspace, Moodle and Moodle's grading worksheet head a column of marks.
_MARK_HEADING = re.compile(
    r"(?P<canvas>.*) \(\d+\)|(?P<blackboard>.*?) \[.*\] ?\|\d+|(?P<brightspace>.*) Points Grade(?: <.*>)?"
    r"|[^:]+: (?P<moodle>.*) \(Real\)|(?!.* total )(?P<manual>.*) \(Real\)|(?P<worksheet>Grade)"
)
_MAXIMUM_IN_HEADING = re.compile(r"(?:\[[^\]]*?Pts: (?:up to )?|MaxPoints:)(\d[\d.,]*)")
_NO_MARK = ("", "-", "n/a", "needs grading")
_EXCUSED = ("ex", "excused", "exempt")


@dataclass
class Filled:
    path: Path
    # The heading of the column that was filled, and what its marks are out of, if that is known.
    column: str
    out_of: str
    students: int = 0
    warnings: list[str] = field(default_factory=list)


def _is_empty(layout: Layout, index: int) -> bool:
    people = (row for row in layout.rows if not is_lms_filler(layout, row, person_in(layout, row)))
    return all(row[index].strip().lower() in _NO_MARK + _EXCUSED for row in people)


def _column_to_fill(layout: Layout, title: str) -> int:
    """The one named after the quiz, or the only one with no marks. Any other might be last week's."""
    headings = (
        (index, _MARK_HEADING.fullmatch(layout.heading(index)[:300]))
        for index in range(len(layout.header.cells))
    )
    names = {index: match[match.lastgroup] for index, match in headings if match and match.lastgroup}
    for found in (
        [index for index, name in names.items() if folded(name) == folded(title)],
        [index for index in names if len(names) == 1 and _is_empty(layout, index)],
    ):
        if len(found) == 1:
            return found[0]
    listed = "; ".join(f"{column_letter(index)}: {name}" for index, name in names.items())
    raise InputError(
        f"{layout.table.place(layout.header)}: say which column to fill with --column and its heading or "
        f"letter{f' ({listed})' if listed else ''}. If this quiz has none, add it in the LMS and export the "
        f"gradebook again."
    )


def _maximum(layout: Layout, index: int) -> str:
    if match := _MAXIMUM_IN_HEADING.search(layout.heading(index)):
        return match[1]
    headings = [folded(cell) for cell in layout.header.cells]
    if "maximumgrade" in headings and layout.rows:
        return layout.rows[0][headings.index("maximumgrade")].strip()
    return layout.maxima[index].strip() if layout.maxima else ""


def _uses_decimal_comma(layout: Layout, maximum: str) -> bool:
    cells = [maximum, *(cell for row in layout.rows for cell in row.cells)]
    marks = {match[1] for cell in cells if (match := re.fullmatch(r"-?\d+([.,])\d\d?", cell.strip()))}
    return marks == {","} or (not marks and layout.table.separator == ";")


def _rows_by_student(layout: Layout, sitting: Sitting, filled: Filled) -> Iterator[tuple[Row, str]]:
    directory = Directory({code: person for code, person in sitting.people.items() if person})
    rows: dict[str, list[Row]] = {}
    for row in (each for each in layout.rows if not is_lms_filler(layout, each, person_in(layout, each))):
        person = person_in(layout, row)
        found = directory.find(person).keys
        if len(found) == 1:
            rows.setdefault(found[0], []).append(row)
        else:
            fault = f"could be {' or '.join(map(sitting.label, found[:4]))}" if found else "has no sheet"
            filled.warnings.append(
                f"{layout.table.place(row)}: {described(person)} {fault}, so the row is as it was."
            )
    for code, found_rows in rows.items():
        if len({person_in(layout, row) for row in found_rows}) == 1:
            yield from ((row, code) for row in found_rows)
        else:
            numbers = " and ".join(str(row.number) for row in found_rows)
            filled.warnings.append(
                f"{layout.table.path}: rows {numbers} all fit {sitting.label(code)}, so they are as they "
                f"were."
            )


def _target(root: Path, source: Path, layout: Layout, out: PathLike | None) -> Path:
    # Every LMS imports CSV, and few import workbooks.
    suffix = source.suffix if layout.table.separator and source.suffix != ".zip" else ".csv"
    target = Path(out) if out else root / MARKS_FOLDER / f"{source.stem}-filled{suffix}"
    if target.resolve() == source.resolve():
        raise InputError(f"{target} is the export itself, which is kept as it is. Choose another --out.")
    return target


def gradebook(
    folder: PathLike,
    export: PathLike,
    column: str | None = None,
    out_of: str | float | None = None,
    out: PathLike | None = None,
) -> Filled:
    """A copy of the LMS's export with the marks in one column, scaled to what that column is out of."""
    root, source = Path(folder), Path(export)
    sitting = current(root)
    results: dict[str, StudentResult] = {each.code: each for each in mark_class(sitting, Graded()).present}
    if not results:
        raise InputError(f'Nobody in {root} has been marked yet. Run "slopewise grade" first.')
    if not all(each.out_of for each in results.values()):
        raise InputError(
            f'Some sheets in {root} have every part voided. Count one again with "slopewise regrade '
            f'--restore".'
        )
    layout = read_layout(source, PERSON_ROLES, PERSON_ROLES, {})
    if not layout.columns:
        raise InputError(
            f"{source}: no column has students' names, ids or emails. Export the gradebook from the LMS."
        )
    index = layout.find(column) if column else _column_to_fill(layout, sitting.assignment.settings.title)
    if index in layout.columns.values():
        raise InputError(
            f'{source}: "{layout.heading(index)}" says who each student is. Name a column of marks.'
        )
    written = _maximum(layout, index) if out_of is None else str(out_of)
    maximum = (
        exact_number(re.sub(r",(?=\d{3}\.)", "", written).replace(",", "."), "--out-of") if written else None
    )
    if maximum is not None and maximum <= 0:
        raise InputError(f"{source}: the column is out of {written}. Give --out-of and a number above 0.")
    filled = Filled(
        _target(root, source, layout, out), layout.heading(index), short_text(maximum) if maximum else ""
    )
    decimal_mark = "," if _uses_decimal_comma(layout, written) else "."

    cells, placed, replaced = dict[tuple[int, int], str](), set[str](), 0
    for row, code in _rows_by_student(layout, sitting, filled):
        old, result = row[index].strip(), results.get(code)
        placed.add(code)
        if old.lower() in _EXCUSED or (not result and old.lower() not in _NO_MARK):
            if result or old.lower() not in _EXCUSED:
                why = "is excused" if result else "has no answers"
                filled.warnings.append(
                    f'{layout.table.place(row)}: {sitting.label(code)} {why}, so "{old}" stays.'
                )
        elif result:
            score = Fraction(result.score).limit_denominator(10**6)
            score = score * maximum / Fraction(result.out_of).limit_denominator(10**6) if maximum else score
            cells[row.number, index] = fixed_text(score, 2).replace(".", decimal_mark)
            replaced += old.lower() not in _NO_MARK and old != cells[row.number, index]
    if not cells:
        raise InputError(
            f"{source}: none of the students who were marked has a row to fill here. Check that it is this "
            f"class's gradebook, and that it has their ids, emails or names as the class list does."
        )
    if replaced:
        filled.warnings.append(
            f'"{filled.column}" already had other marks for {counted(replaced, "student")}, which are '
            f"replaced."
        )
    filled.warnings += (
        f"{each.label} has a mark but no row in {source}."
        for code, each in results.items()
        if code not in placed
    )
    filled.students = len(cells)
    write_file(filled.path, edited(layout.table, cells, as_workbook=filled.path.suffix.lower() == ".xlsx"))
    return filled
