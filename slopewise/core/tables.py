"""Tables as people save them: CSV with any usual separator, or a workbook."""

import codecs
import csv
import io
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

from slopewise.core.errors import InputError
from slopewise.core.files import decode, read_bytes
from slopewise.core.workbooks import read_sheets

if TYPE_CHECKING:
    from _csv import Reader

MOST_MEGABYTES = 50
MOST_UNPACKED_MEGABYTES = 400
MOST_ROWS = 1_000_000
# How far down the header may stand, below titles and notes.
_HEADER_DEPTH = 30
_OPENING = 100_000
_HAS_CONTENT = re.compile(r"[^\s`=_-]")
_SEPARATORS = ",;\t|"
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Cells = Sequence[str]


@dataclass(frozen=True)
class Row:
    # As a spreadsheet numbers it.
    number: int
    cells: Cells

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    path: Path
    # The rows that aren't empty or just a rule.
    rows: list[Row]
    # None for a workbook.
    separator: str | None
    # The file's content, and which sheet of a workbook this is.
    data: bytes
    sheet: int = 0
    warnings: tuple[str, ...] = ()

    def split_at_best(self, merit: Callable[[Cells], float]) -> tuple[Row, list[Row]]:
        """The opening row of most merit as a header, and the rows below it that don't repeat it."""
        best = max(self.rows[:_HEADER_DEPTH], key=lambda row: merit(row.cells))
        return best, [row for row in self.rows if row.number > best.number and row.cells != best.cells]

    def place(self, row: Row) -> str:
        return f"{self.path}, row {row.number}"


def folded(heading: str) -> str:
    """A heading without its case, accents, spacing and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading).casefold())


def _unzipped(data: bytes, path: Path) -> bytes:
    """The CSV file in a zip that holds nothing else, as Google Forms gives it; a workbook as it is."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not each.filename.startswith("__MACOSX")]
            is_csv = len(members) == 1 and members[0].filename.lower().endswith(".csv")
            limit = MOST_MEGABYTES if is_csv else MOST_UNPACKED_MEGABYTES
            if sum(each.file_size for each in members) > limit * 2**20:
                raise InputError(f"{path} unpacks to more than the limit of {limit} MB. Split it.")
            return archive.read(members[0]) if is_csv else data
    except (BadZipFile, RuntimeError, zlib.error) as error:
        raise InputError(f"{path} is damaged or locked ({error}). Download or save it again.") from None


def _from_workbook(path: Path, data: bytes, score: Callable[[Cells], float], decimal_mark: str) -> Table:
    sheets = read_sheets(data, path, decimal_mark) or {"": []}
    names = list(sheets)
    fitting = [name for name, rows in sheets.items() if any(map(score, rows[:_HEADER_DEPTH]))]
    taken, *others = fitting or [max(names, key=lambda name: bool(sheets[name]))]
    warning = (
        f'{path}: only the tab "{taken}" was read, and not {", ".join(others)}. '
        "To use those too, copy their rows onto it, or save each as a file of its own."
    )
    return Table(
        path, _kept_rows(path, sheets[taken]), None, data, names.index(taken), (warning,) if others else ()
    )


def read_table(path: Path, score: Callable[[Cells], float], decimal_mark: str = ".") -> Table:
    """Read a table with the separator, or from the sheet, whose opening rows get the best `score`.

    Counting separators can't settle it: decimal commas and intervals put commas in every row.
    """
    data = read_bytes(path, MOST_MEGABYTES)
    data = _unzipped(data, path) if data.startswith(_ZIP) else data
    if data.startswith((_ZIP, _OLD_WORKBOOK)):
        return _from_workbook(path, data, score, decimal_mark)
    text = decode(data, path)
    csv.field_size_limit(MOST_MEGABYTES * 2**20)  # One overlong answer mustn't stop the class being marked.
    opening = text[:_OPENING]

    def merit(separator: str) -> float:
        return sum(map(score, islice(csv_rows(opening, separator, strict=False), _HEADER_DEPTH)))

    separator = max(_SEPARATORS, key=merit)
    reader = csv_rows(text, separator)
    try:
        return Table(path, _kept_rows(path, reader), separator, data)
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}. Look for an unclosed quote.") from None


def csv_rows(text: str, separator: str, strict: bool = True) -> "Reader":
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _kept_rows(path: Path, rows: Iterable[Cells]) -> list[Row]:
    kept = []
    for number, cells in enumerate(rows, 1):
        if number > MOST_ROWS:
            raise InputError(f"{path} has more than {MOST_ROWS:,} rows, which is the limit. Split it.")
        if _HAS_CONTENT.search("".join(cells)):
            kept.append(Row(number, cells))
    if not kept:
        raise InputError(f"{path} is empty. Check that it is the right file and that it was saved.")
    return kept


def csv_bytes(rows: Iterable[Sequence[str | int | float]], separator: str = ",") -> bytes:
    """A CSV file in which no text can run as a formula, and which Excel opens with its accents."""
    with io.TextIOWrapper(out := io.BytesIO(), "utf-8", newline="", write_through=True) as text:
        csv.writer(text, delimiter=separator).writerows(
            [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )
        content = out.getvalue()
    return content if content.isascii() else codecs.BOM_UTF8 + content


def _as_text(cell: str) -> str:
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"[-+][\d.,]+%?", cell)
    return f"'{cell}" if is_formula else cell
