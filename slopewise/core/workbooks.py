"""Workbooks: reading each cell as its owner sees it, and writing one in which text stays text."""

import datetime
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

from slopewise.core.errors import InputError

MOST_CELLS = 20_000_000
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_QUOTED_IN_FORMAT = re.compile(r'"[^"]*"|\\.')
# Built-in formats 9 and 10 are percentages.
_TELLING_XLSX_FORMAT = re.compile(rb'numFmtId="(?:9|10)"|formatCode="(?:[^"]*%|00+")')

# A number's format, by the index of its sheet, row and column. Calamine reads values only.
Formats = Iterator[tuple[tuple[int, int, int], str]]


def _xlsx_formats(data: bytes, styles: bytes) -> Formats:
    if not _TELLING_XLSX_FORMAT.search(styles):
        return
    import warnings

    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # About extensions that it would drop on saving.
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()
            index = book.sheetnames.index(sheet.title)
            for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
                yield (index, (cell.row or 1) - 1, (cell.column or 1) - 1), cell.number_format


def _xls_formats(data: bytes) -> Formats:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    for index, sheet in enumerate(book.sheets()):
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                yield (index, row, column), book.format_map[book.xf_list[cell.xf_index].format_key].format_str


def _ods_formats(content: bytes) -> Formats:
    """This format stores each cell as it is shown, from which the two formats that matter are plain."""
    from xml.etree.ElementTree import iterparse

    sheet = row = 0
    for _, element in iterparse(io.BytesIO(content)):
        if element.tag == f"{_ODS_TABLE}table":
            sheet, row = sheet + 1, 0
        elif element.tag == f"{_ODS_TABLE}table-row":
            column, height = 0, int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1))
            for cell in element:
                width = int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
                shown = "".join(cell.itertext())
                is_share = cell.get(f"{_ODS_OFFICE}value-type") == "percentage"
                if is_share or re.fullmatch(r"0\d+", shown):
                    places = ((sheet, row + i, column + j) for i in range(height) for j in range(width))
                    yield from ((place, "0%" if is_share else "0" * len(shown)) for place in places)
                column += width
            row += height
            element.clear()


def _formats(data: bytes) -> Formats:
    if not is_zipfile(io.BytesIO(data)) or not data.startswith(b"PK"):
        return _xls_formats(data)
    with ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return _ods_formats(archive.read("content.xml"))
        has_styles = "xl/styles.xml" in archive.namelist()
        return _xlsx_formats(data, archive.read("xl/styles.xml") if has_styles else b"")


def _shown(cell: object, form: str, decimal_mark: str) -> str:
    """A number keeps its percent sign and its leading zeros, but all its digits."""
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        if isinstance(cell, datetime.timedelta):
            return (
                f"{cell // datetime.timedelta(hours=1)}:{cell.seconds // 60 % 60:02}:{cell.seconds % 60:02}"
            )
        return str(cell if isinstance(cell, datetime.date | datetime.time) else getattr(cell, "value", cell))
    if "%" in _QUOTED_IN_FORMAT.sub("", form):
        return f"{cell * 100:.14g}%".replace(".", decimal_mark)
    return f"{cell:.15g}".replace(".", decimal_mark).zfill(0 if form.strip("0") else len(form))


def read_sheets(data: bytes, path: Path, decimal_mark: str) -> dict[str, list[list[str]]]:
    """The rows of each sheet by its name, with numbers written as their reader expects."""
    from python_calamine import CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        if sum((sheet.total_height + 1) * (sheet.total_width + 1) for sheet in sheets) > MOST_CELLS:
            raise ValueError(f"its sheets span more than {MOST_CELLS:,} cells")
        values: list[Any] = [sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in sheets]
        formats = {place: form for place, form in _formats(data) if form != "General"}
    except Exception as error:  # Three libraries read it, each with errors of its own for a damaged file.
        raise InputError(f"{path} can't be read as a workbook ({error}). Save it as CSV or xlsx.") from None
    return {
        name: [
            [
                cell if isinstance(cell, str) else _shown(cell, formats.get((s, r, c), ""), decimal_mark)
                for c, cell in enumerate(row)
            ]
            for r, row in enumerate(rows)
        ]
        for s, (name, rows) in enumerate(zip(book.sheet_names, values, strict=True))
    }


def xlsx_bytes(sheets: Mapping[str, Iterable[Sequence[str | int | float]]]) -> bytes:
    """Each sheet's first row is its header."""
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})  # The same marks give the same bytes.
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for r, row in enumerate(rows):
                for c, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write_number(r, c, cell)
                    elif cell:
                        sheet.write_string(r, c, cell, None if r else bold)
            sheet.autofit(400)
    return out.getvalue()
