"""Typesetting with Typst, and joining the results."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from slopewise import templates
from slopewise.core.parallel import in_parallel

if TYPE_CHECKING:
    import typst

_SHEETS_IN_A_VOLUME = 1000
_PROBLEMS_IN_A_VOLUME = 10_000
_LONG = 1000
_FOLDER = templates.FOLDER / "paper"
# Compiled on first use, since a class this wide takes milliseconds.
_BEYOND_OWN_FONTS = "[\u0530-\u1dff\u2600-\u27bf\u2e80-\U0001d3ff\U0001d800-\U0010ffff]"
# Other scripts' fonts are named after them.
_FONTS = {"EMOJI": "Noto Emoji"} | dict.fromkeys(("CJK", "HANGUL", "HIRAGANA", "KATAKANA"), "Noto Sans CJK")


@cache
def _fonts(with_system: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=with_system)


@cache
def _compiler(template: str, system_fonts: bool) -> "typst.Compiler":
    import typst

    return typst.Compiler(_FOLDER / f"{template}.typ", root=_FOLDER, font_paths=_fonts(system_fonts))


def _needs_system_fonts(text: str) -> bool:
    """Typst's own fonts cover Latin, Greek, Cyrillic and maths; looking for others is slow."""
    return not text.isascii() and bool(re.search(_BEYOND_OWN_FONTS, text))


def typeset(template: str, data: object, form: Literal["pdf", "png"] = "pdf", tagged: bool = True) -> bytes:
    """Users' text reaches the template as JSON strings, which Typst prints as they are."""
    text = json.dumps(data, ensure_ascii=False)
    compiler = _compiler(template, _needs_system_fonts(text))
    result = compiler.compile(format=form, sys_inputs={"data": text}, timestamp=0, pdf_tags=tagged, ppi=200)
    assert isinstance(result, bytes)
    return result


def typeset_each(
    template: str, documents: Iterable[object], problems: int, tagged: bool = True
) -> Iterator[bytes]:
    """`problems` is how many they hold in all, which decides whether to use every core."""
    work = partial(map, partial(typeset, template, tagged=tagged))
    return in_parallel(work, documents, is_long=problems >= _LONG)


def _can_print(text: str) -> bool:
    """Typst prints a box for a missing glyph and says nothing, except when asked for an archival PDF."""
    import typst

    try:
        _compiler("glyphs", True).compile(sys_inputs={"data": text}, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        return "could not be displayed" not in str(error)
    return True


def _script(character: str) -> str:
    return (
        "EMOJI"
        if unicodedata.category(character) == "So"
        else unicodedata.name(character, "Symbols").split()[0]
    )


def font_warnings(texts: Iterable[str]) -> Iterator[str]:
    """For each script in these names that no font on this computer has, which font to install."""
    by_script: dict[str, dict[str, None]] = {}
    for text in texts:
        for character in filter(_needs_system_fonts, "" if text.isascii() else text):
            by_script.setdefault(_script(character), {})[text] = None
    for script, names in by_script.items():
        own = [c for c in set("".join(names)) if _needs_system_fonts(c) and _script(c) == script]
        if not _can_print(" ".join(own)):
            font = _FONTS.get(script, f"Noto Sans {script.title()}")
            listed = ", ".join(islice((name for name in names if not _can_print(name)), 3))
            yield (
                f"No font on this computer can print {listed}, so the PDFs show boxes there. Install the "
                f'free font "{font}" '
                "and make them again, or use the HTML files."
            )


def sheets_in_a_volume(problems_each: int) -> int:
    """A joined PDF is built in memory, so a larger class gets several."""
    return min(_SHEETS_IN_A_VOLUME, _PROBLEMS_IN_A_VOLUME // max(1, problems_each))


class Binder:
    """Joins PDFs. Typesetting a whole class as one document is slower and takes far more memory."""

    def __init__(self) -> None:
        import pypdfium2

        self._open = pypdfium2.PdfDocument
        self._whole = pypdfium2.PdfDocument.new()

    def add(self, pdf: bytes) -> int:
        """Returns the number of pages added."""
        with self._open(pdf) as document:
            self._whole.import_pages(document)
            return len(document)

    def add_blank(self) -> None:
        self._whole.new_page(*self._whole.get_page_size(len(self._whole) - 1)).close()

    def save(self, path: Path) -> None:
        with self._whole, path.open("wb") as file:
            self._whole.save(file)
