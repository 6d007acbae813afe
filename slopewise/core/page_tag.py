"""What an answer page's QR code says."""

import re
from typing import NamedTuple
from zlib import crc32

from slopewise.core.answer_grid import LAYOUT
from slopewise.core.assignment import Sheet

# Every layout's tag must begin like this, so that an older reader can tell that it is too old.
_TAG = re.compile(r"SW:([0-9]{1,4}):([A-Z0-9-]{1,12}):([0-9]{1,4}):(\S+)")


class PageTag(NamedTuple):
    layout: int
    code: str
    page: int
    fingerprint: str

    def __str__(self) -> str:
        return f"SW:{self.layout}:{self.code}:{self.page}:{self.fingerprint}"


def fingerprint(sheet: Sheet) -> str:
    """Tells apart sheets with one code, as two quizzes with one seed have. It takes in no key."""
    pieces: list[str] = []
    for problem in sheet.problems:
        pieces += [problem.exercise, problem.code]
        for _, value in sorted(problem.given.items()):
            pieces += [value] if isinstance(value, str) else value
        for part in problem.parts:
            pieces += [part.id, part.name, str(part.places), *part.option_texts, *part.row_texts]
    return f"{crc32('|'.join(pieces).encode()):08X}"


def tag_of(sheet: Sheet, page: int) -> PageTag:
    return PageTag(LAYOUT, sheet.code, page, fingerprint(sheet))


def parse_tag(text: str) -> PageTag | None:
    match = _TAG.fullmatch(text)
    return PageTag(int(match[1]), match[2], int(match[3]), match[4]) if match else None
