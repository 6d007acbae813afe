"""Filling the Word templates, and packing the results into .docx files."""

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from slopewise.render import word_text
from slopewise.render.pages import render_template
from slopewise.render.raster import to_pngs
from slopewise.render.views import View
from slopewise.render.xml_text import xml_bytes

_PIXELS_PER_INCH = 160
_EMU_PER_MM = 36_000
_TWIPS_PER_MM = 1440 / 25.4
_SVG_SIZE = re.compile(r'viewBox="0 0 (\d+) (\d+)"')
_BODY_IN_MEMORY = 2**21
# Drawn together, pictures share the cost of starting Typst and embedding its fonts.
_PICTURES_AT_ONCE = 24
_SHEETS_AT_ONCE = 12
# Each sheet has its own range of them, so that sheets can be written apart.
_PICTURE_NUMBERS_A_SHEET = 10_000

# The parts that don't depend on the sheets, and their templates.
_FIXED_PARTS = {
    "_rels/.rels": "root-relationships",
    "docProps/core.xml": "properties",
    "word/styles.xml": "styles",
    "word/settings.xml": "settings",
    "word/footer.xml": "footer",
}


def _part(name: str, /, **values: object) -> bytes:
    return xml_bytes(render_template(f"word/package/{name}.xml", **values))


@dataclass
class Passage:
    """One student's share of a document."""

    owner: View
    body: bytes = b""
    # Both are by the picture's number: its SVG and width, and then its PNG.
    figures: dict[int, tuple[str, int]] = field(default_factory=dict)
    pictures: dict[int, bytes] = field(default_factory=dict)


def _with_pictures(passages: list[Passage]) -> list[Passage]:
    drawn = iter(
        to_pngs([figure for passage in passages for figure in passage.figures.values()], _PIXELS_PER_INCH)
    )
    for passage in passages:
        passage.pictures = {number: next(drawn) for number in passage.figures}
    return passages


def _passage(template: str, heading: View, sheet: View, index: int) -> Passage:
    passage = Passage({"name": sheet["name"], "code": sheet["code"]})
    numbers = count(index * _PICTURE_NUMBERS_A_SHEET + 1)

    def place(figure: View, most_mm: int | None) -> tuple[int, int, int]:
        """The picture's number, and its width and height on the page."""
        number, width = next(numbers), min(figure["width_mm"], most_mm or figure["width_mm"])
        passage.figures[number] = (figure["svg"], width)
        across, up = map(int, next(_SVG_SIZE.finditer(figure["svg"])).groups())
        return number, width * _EMU_PER_MM, width * _EMU_PER_MM * up // across

    xml = render_template(
        f"word/{template}.xml",
        **heading,
        sheet=sheet,
        is_first=index == 0,
        place=place,
        twips=lambda millimetres: round(millimetres * _TWIPS_PER_MM),
        plain_table=word_text.plain_table,
        is_right_to_left=word_text.is_right_to_left,
    )
    passage.body = xml_bytes(xml)
    return passage


def passages(template: str, heading: View, sheets: Iterable[tuple[int, View]]) -> Iterator[Passage]:
    """Takes each sheet with its place in the document."""
    waiting: list[Passage] = []
    for index, sheet in sheets:
        waiting.append(_passage(template, heading, sheet, index))
        if len(waiting) >= _SHEETS_AT_ONCE or sum(len(each.figures) for each in waiting) >= _PICTURES_AT_ONCE:
            yield from _with_pictures(waiting)
            waiting = []
    yield from _with_pictures(waiting)


class Layout:
    """What the documents of one kind share, filled in once."""

    def __init__(self, kind: str, heading: View, counts_pages: bool = False) -> None:
        """`counts_pages` adds "of 3" to the page number, which is only right in one student's file."""
        self.values = heading | {"kind": kind, "counts_pages": counts_pages}
        self.has_sections = kind != "key"
        self.parts = {name: _part(template, **self.values) for name, template in _FIXED_PARTS.items()}
        self.opening, self.closing = _part("document").split(b"<!-- body -->")

    def write(self, path: Path, content: Iterable[Passage]) -> None:
        with _package(path) as (archive, body):
            headers, pictures = list[int](), list[int]()
            body.write(self.opening)
            for passage in content:
                if headers:
                    body.write(_part("section", **self.values, header=headers[-1], is_last=False))
                if self.has_sections:
                    headers.append(len(headers) + 1)
                    _store(archive, {f"word/header{headers[-1]}.xml": self._header(passage.owner)})
                body.write(passage.body)
                pictures += passage.pictures
                _store(archive, {f"word/media/figure{n}.png": png for n, png in passage.pictures.items()})
            body.write(_part("section", **self.values, header=len(headers), is_last=True) + self.closing)
            lists = {
                "[Content_Types].xml": _part("content-types", headers=headers),
                "word/_rels/document.xml.rels": _part("relationships", headers=headers, pictures=pictures),
            }
            _store(archive, lists | self.parts)

    def _header(self, owner: View) -> bytes:
        return _part("header", **self.values, sheet=owner, is_right_to_left=word_text.is_right_to_left)


def _store(archive: ZipFile, parts: Mapping[str, bytes]) -> None:
    for name, content in parts.items():
        # An entry made by name alone would carry the time of day.
        archive.writestr(ZipInfo(name), content, ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED, 1)


@contextmanager
def _package(path: Path) -> Iterator[tuple[ZipFile, IO[bytes]]]:
    """A zip takes one entry at a time, so the body waits in a scratch file while the rest goes in."""
    with (
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        SpooledTemporaryFile(_BODY_IN_MEMORY, dir=str(path.parent)) as body,
    ):
        yield archive, body
        is_huge = body.tell() > 2**30
        body.seek(0)
        with archive.open("word/document.xml", "w", force_zip64=is_huge) as entry:
            shutil.copyfileobj(body, entry)
