"""A table's file with a few cells replaced, and everything else as it was."""

import csv
import io
import re
from collections.abc import Mapping

from slopewise.core.errors import InputError
from slopewise.core.files import encoding_of
from slopewise.core.tables import Table, csv_rows

# The new text of each cell, by its row's number and its column's index.
Edits = Mapping[tuple[int, int], str]


def _with_cell(record: str, separator: str, column: int, text: str) -> str:
    """Writing the row out again would change its quotes, which some importers care about."""
    body = record.rstrip("\r\n")
    cell = rf' *"(?:[^"]|"")*"|[^{re.escape(separator)}]*'
    cells = re.findall(rf"({cell}){re.escape(separator)}", body + separator)
    cells += [""] * (column + 1 - len(cells))
    is_quoted = separator in text or cells[column].lstrip().startswith('"')
    cells[column] = f'"{text}"' if is_quoted else text
    return separator.join(cells) + record[len(body) :]


def _edited_text(data: bytes, separator: str, edits: Edits) -> bytes:
    encoding, by_row = encoding_of(data), {row: (column, text) for (row, column), text in edits.items()}
    text = data.decode(encoding)
    lines, reader = io.StringIO(text, newline="").readlines(), csv_rows(text, separator)
    records, start = [], 0
    for number, _ in enumerate(reader, 1):
        record, start = "".join(lines[start : reader.line_num]), reader.line_num
        records.append(_with_cell(record, separator, *by_row[number]) if number in by_row else record)
    return "".join(records).encode(encoding)


def _edited_workbook(table: Table, edits: Edits) -> bytes:
    import openpyxl

    if table.path.suffix.lower() != ".xlsx" or table.separator:
        raise InputError(
            f"Only an xlsx file can be filled in as xlsx, and {table.path} isn't one. Give --out a .csv name."
        )
    book, out = openpyxl.load_workbook(io.BytesIO(table.data)), io.BytesIO()
    for (row, column), text in edits.items():
        book[book.sheetnames[table.sheet]].cell(row, column + 1, float(text.replace(",", ".")))
    book.save(out)
    return out.getvalue()


def edited(table: Table, edits: Edits, as_workbook: bool) -> bytes:
    """The edits are numbers, at most one in a row. A workbook becomes CSV unless `as_workbook`."""
    if as_workbook:
        return _edited_workbook(table, edits)
    if table.separator:
        return _edited_text(table.data, table.separator, edits)
    out = io.StringIO()
    csv.writer(out).writerows(
        [edits.get((row.number, column), cell) for column, cell in enumerate(row.cells)] for row in table.rows
    )
    return out.getvalue().encode("utf-8-sig")
