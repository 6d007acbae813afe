"""Runs, paragraphs and tables in WordprocessingML. Their styles are in templates/word/package/styles.xml."""

import html
import re
import unicodedata
from collections.abc import Sequence

_RUN = re.compile(r"<w:r>(?:<w:rPr>(.*?)</w:rPr>)?")
_UNSIZED_TABLE = re.compile(r"<w:tblGrid/>([^\n]*)")
_TAG = re.compile(r"<[^>]*>")
# In twentieths of a point.
_TEXT_WIDTH = 9750
_CELL_MARGINS = 230
# A digit of DejaVu Serif, the wide font that stands in where Cambria is missing. Any less splits numbers.
_CHARACTER_WIDTH = 128


def run(text: str) -> str:
    escaped = html.escape(text, quote=False).replace("\n", " ")
    return f'<w:r><w:t xml:space="preserve">{escaped}</w:t></w:r>' if text else ""


def is_right_to_left(text: str) -> bool:
    """Word doesn't work this out, and would put the words of an Arabic name in the wrong order."""
    directions = set() if text.isascii() else set(map(unicodedata.bidirectional, text))
    return "L" not in directions and not directions.isdisjoint({"R", "AL"})


def _flagged(runs: str, flag: str) -> str:
    def opening(match: re.Match[str]) -> str:
        # The schema's order, bold before italic, is also the alphabet's.
        flags = sorted({flag, *_TAG.findall(match[1] or "")})
        return f"<w:r><w:rPr>{''.join(flags)}</w:rPr>"

    return _RUN.sub(opening, runs)


def bold(runs: str) -> str:
    return _flagged(runs, "<w:b/>")


def italic(runs: str) -> str:
    return _flagged(runs, "<w:i/>")


def _paragraph(style: str, runs: str) -> str:
    """Kept with the next. The style would be the place to say so, but in a table LibreOffice ignores that."""
    # Word takes an equation alone in its paragraph for a displayed one, and centres it.
    space = run(" ") if runs.endswith("</m:oMath>") else ""
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/><w:keepNext/></w:pPr>{runs}{space}</w:p>'


def paragraph(runs: str) -> str:
    return _paragraph("Statement", runs)


def displayed(equation: str) -> str:
    return _paragraph("Equation", f"<m:oMathPara>{equation}</m:oMathPara>")


def table(header: list[str] | None, body: list[list[str]]) -> str:
    """On one line, and with no column widths until it is `sized`."""

    def row(cells: list[str], properties: str = "") -> str:
        styles = (
            ["TableNumber"] * len(cells) if header else ["TableLabel", *["TableValue"] * (len(cells) - 1)]
        )
        written = "".join(f"<w:tc>{each}</w:tc>" for each in map(_paragraph, styles, cells))
        return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{written}</w:tr>"

    style, top, side = ("NumberTable", 1, 0) if header else ("DataTable", 0, 1)
    rows = (row(header, "<w:tblHeader/>") if header else "") + "".join(map(row, body))
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="0" w:type="auto"/><w:jc w:val="center"/>'
        f'<w:tblLook w:val="{0x20 * top + 0x80 * side:04X}" w:firstRow="{top}" w:firstColumn="{side}"/>'
        # Without a paragraph between them, Word joins two tables into one.
        f"</w:tblPr><w:tblGrid/>{rows}</w:tbl>{_paragraph('TableGap', '')}\n"
    )


def _with_grid(match: re.Match[str]) -> str:
    rows = _TAG.sub("", match[1].replace("</w:tc>", "\0").replace("</w:tr>", "\n")).split("\0\n")[:-1]
    columns = zip(*(row.split("\0") for row in rows), strict=False)
    widths = [max(2, *map(len, column)) * _CHARACTER_WIDTH + _CELL_MARGINS for column in columns]
    # A table too wide for the page takes the room from its labels, which can wrap.
    widths[0] = max(widths[0] - max(0, sum(widths) - _TEXT_WIDTH), min(widths[0], _TEXT_WIDTH // 6))
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return f"<w:tblGrid>{grid}</w:tblGrid>{match[1]}"


def sized(blocks: str) -> str:
    """With each table's columns as wide as their text. Word fits them itself, but other programs don't."""
    return _UNSIZED_TABLE.sub(_with_grid, blocks)


def plain_table(header: Sequence[str], body: Sequence[Sequence[str]]) -> str:
    return sized(table([bold(run(cell)) for cell in header], [list(map(run, row)) for row in body]))
