"""Reading two columns of numbers from a teacher's table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from slopewise.core.errors import InputError, counted, suggestion
from slopewise.core.numbers import Exact
from slopewise.core.tables import Row, Table, folded, read_table

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", ".", "?"}
_SIGNS = str.maketrans("−–０１２３４５６７８９．", "--0123456789.", "$€£ \u00a0\u202f'")
# A number under each decimal mark, with the other mark or none between its thousands.
_NUMBER = {
    mark: re.compile(
        rf"([-+]?)(?=[{mark}]?[0-9])([0-9]{{0,30}}|[1-9][0-9]{{0,2}}(?:[{other}][0-9]{{3}}){{1,9}})"
        rf"(?:[{mark}]([0-9]{{0,30}}))?(?:[eE]([-+]?[0-9]{{1,2}}))?"
    )
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True)
class Data:
    x_name: str
    y_name: str
    x: tuple[Exact, ...]
    y: tuple[Exact, ...]
    warnings: list[str]


def _bare(cell: str) -> str:
    if not cell.strip("0123456789.,-"):
        return cell
    text = cell.strip().translate(_SIGNS).removesuffix("%")
    # Accountants' formats bracket a negative number.
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


def _is_number(cell: str) -> bool:
    return any(pattern.fullmatch(_bare(cell)) for pattern in _NUMBER.values())


def _value(cell: str, mark: str) -> Exact | None:
    match = _NUMBER[mark].fullmatch(cell)
    if match is None:
        return None
    sign, whole, decimals, power = match.groups("")
    digits = int(sign + whole.replace("," if mark == "." else ".", "") + decimals)
    shift = int(power or 0) - len(decimals)
    if shift >= 0:
        return int(digits * 10**shift)
    scale = 10**-shift
    return Fraction(digits, scale) if digits % scale else int(digits // scale)


def _separator_merit(cells: Sequence[str]) -> float:
    """Split rightly, a row is all numbers or all words; "1,5;2,5" split at its commas is neither."""
    if len(cells) < 2 or any(re.search(r"\d[;\t|]|[;\t|]\d", cell) for cell in cells):
        return 0
    return 1 + sum(map(_is_number, cells)) / len(cells)


def _header_and_body(table: Table, wanted: Sequence[str]) -> tuple[list[str], list[Row]]:
    names = {folded(name) for name in wanted}
    header, rows = table.split_at_best(lambda cells: names.issubset(map(folded, cells)))
    if names and names.issubset(map(folded, header.cells)):
        return [cell.strip() for cell in header.cells], rows
    start = next((i for i, row in enumerate(table.rows) if sum(map(_is_number, row.cells)) >= 2), None)
    if start is None:
        raise InputError(
            f"{table.path}: no row has two numbers. Put x and y in two columns, one point a row."
        )
    # The header is the last full row of words above the numbers; rows between them are data with gaps.
    for index in reversed(range(start)):
        cells = [cell.strip() for cell in table.rows[index].cells]
        if (
            sum(map(bool, cells)) >= 2
            and not any(map(_is_number, cells))
            and {c.lower() for c in cells} - _MISSING
        ):
            return cells, [row for row in table.rows[index + 1 :] if row.cells != table.rows[index].cells]
    return [f"column {number}" for number in range(1, len(table.rows[start].cells) + 1)], table.rows[start:]


def _column(table: Table, header: list[str], name: str, option: str) -> int:
    matches = [i for i, cell in enumerate(header) if cell == name]
    matches = matches or [i for i, cell in enumerate(header) if folded(cell) == folded(name) and cell]
    if len(matches) > 1:
        raise InputError(f'{table.path} has {len(matches)} columns headed "{name}". Rename all but one.')
    if matches:
        return matches[0]
    if name.isdecimal() and 1 <= int(name) <= len(header):
        return int(name) - 1
    raise InputError(
        f'{table.path} has no column "{name}" for {option}. {suggestion(name, filter(None, header))}'
    )


def _choose(
    table: Table, header: list[str], rows: list[Row], x: str | None, y: str | None, options: tuple[str, str]
) -> list[int]:
    headings = [folded(cell) for cell in header]
    if x is None and y is None and "x" in headings and "y" in headings:
        x, y = "x", "y"
    chosen = [
        None if name is None else _column(table, header, name, o)
        for name, o in zip((x, y), options, strict=True)
    ]
    sample = rows[:200]
    numeric = [i for i in range(len(header)) if 2 * sum(_is_number(row[i]) for row in sample) >= len(sample)]
    spare = [i for i in (range(2) if len(header) == 2 else numeric) if i not in chosen]
    if None in chosen and len(spare) != chosen.count(None):
        raise InputError(
            f"{table.path} has {counted(len(numeric), 'column')} of numbers "
            f"({', '.join(header[i] for i in numeric)}). "
            f"Say which two to use with {' and '.join(dict.fromkeys(options))}."
        )
    return [spare.pop(0) if index is None else index for index in chosen]


def _numbers(table: Table, rows: list[Row], columns: list[int], header: list[str]) -> list[Exact]:
    """The two columns' cells, row by row, read with the one decimal mark that suits them all."""
    cells = [_bare(row[column]) for row in rows for column in columns]

    def place(index: int) -> str:
        row, column = rows[index // 2], columns[index % 2]
        return f'{table.place(row)}, column "{header[column]}": "{row[column][:40]}"'

    has_commas = any("," in cell for cell in cells)
    marks = ".," if has_commas or table.separator == ";" else "."
    readings = [[_value(cell, mark) for cell in cells] for mark in marks]
    # By identity: "None in reading" would call each Fraction's slow __eq__.
    whole = [reading for reading in readings if not any(value is None for value in reading)]
    if not whole:
        index = max(reading.index(None) for reading in readings)
        fix = (
            "Use one decimal mark throughout."
            if _is_number(cells[index])
            else "Correct it, or empty the cell."
        )
        raise InputError(f"{place(index)} can't be read as a number. {fix}")
    # Files are separated by semicolons where the comma is the decimal mark.
    if len(whole) == 2 and table.separator == ";" and has_commas:
        del whole[0]
    if len(whole) == 2 and whole[0] != whole[1] and table.separator != ",":
        index = next(i for i, (first, second) in enumerate(zip(*whole, strict=True)) if first != second)
        raise InputError(
            f"{place(index)} could be a decimal or a number of thousands. Remove the thousands separators, "
            "or add a 0 to the end of this number if it is a decimal."
        )
    return [value for value in whole[0] if value is not None]


def read_data(path: Path, x: str | None, y: str | None, options: tuple[str, str] = ("--x", "--y")) -> Data:
    """`options` are what messages call the ways of naming the two columns."""
    table = read_table(path, _separator_merit)
    header, rows = _header_and_body(table, [name for name in (x, y) if name and not name.isdecimal()])
    columns = _choose(table, header, rows, x, y, options)
    complete: list[Row] = []
    gaps: list[Row] = []
    for row in rows:
        if any(map(str.strip, row.cells[len(header) :])):
            raise InputError(
                f"{table.place(row)} has more cells than the header. If its numbers have decimal commas, "
                "separate the columns with semicolons."
            )
        is_missing = any(row[column].strip().lower() in _MISSING for column in columns)
        (gaps if is_missing else complete).append(row)
    values = _numbers(table, complete, columns, header)
    listed = ", ".join(str(row.number) for row in gaps[:10]) + (", ..." if len(gaps) > 10 else "")
    warnings = (
        [f"{path}: left out {counted(len(gaps), 'row')} with a missing value ({listed})."] if gaps else []
    )
    return Data(
        header[columns[0]],
        header[columns[1]],
        tuple(values[::2]),
        tuple(values[1::2]),
        [*table.warnings, *warnings],
    )
