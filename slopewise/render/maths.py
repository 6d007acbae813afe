"""One LaTeX formula as MathML, Typst, a Word equation or a line of plain text."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from slopewise.core.errors import WordingError
from slopewise.render.xml_text import xml_bytes

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from math_core import LatexToMathML

_SPACED = set("=≈≠+−×⋅±<>≤≥")
_POWERS = {"2": "²", "3": "³", "∗": "*", "*": "*"}
_NAMED_ENTITY = re.compile(r"&(?!lt;|gt;|amp;)\w+;")
_THIN_SPACE = 0.2
_APPLY_FUNCTION = "\u2061"
_ACCENTS = {"¯": "\u0304", "ˆ": "\u0302"}


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False)


def _convert(latex: str, display: bool) -> str:
    from math_core import LatexError

    try:
        return _converter().convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        written = re.sub(r"731\d{5}", "1", latex)
        raise WordingError(f'The maths "{written}" in the wording isn\'t valid LaTeX: {error}') from None


def to_mathml(latex: str, display: bool) -> str:
    # Browsers draw a short bar so close to its letter that it is lost.
    return _convert(latex.replace(r"\bar{", r"\overline{"), display)


def to_mathml2(latex: str, display: bool) -> str:
    """For QTI, whose schema has the older MathML: no CSS, no named entities, and sizes set by <mstyle>."""
    from xml.etree.ElementTree import fromstring, tostring

    root = fromstring(_NAMED_ENTITY.sub(lambda match: html.unescape(match[0]), to_mathml(latex, display)))
    root.set("xmlns", "http://www.w3.org/1998/Math/MathML")
    for element in root.iter():
        element.attrib = {
            name: value for name, value in element.attrib.items() if name not in ("style", "class")
        }
        sizes = {
            name: element.attrib.pop(name)
            for name in ("displaystyle", "scriptlevel")
            if name in element.attrib
        }
        if sizes and element.tag in ("mrow", "mstyle"):
            element.tag, element.attrib = "mstyle", {str(name): size for name, size in sizes.items()}
    return tostring(root, encoding="unicode")


def to_typst(latex: str, display: bool) -> str:
    if not display and (letter := re.fullmatch(r"([a-gi-z])( =)?", latex)):
        # The same glyphs as an equation would give, at a fraction of the cost.
        return chr(ord("𝑎") + ord(letter[1]) - ord("a")) + ("~=" if letter[2] else "")

    from tex2typst import tex2typst

    _convert(latex, display)  # tex2typst lets typing mistakes through.
    formula = tex2typst(latex)
    return f"$ {formula} $" if display else f"${formula}$"


def _tree(latex: str, display: bool) -> "Element":
    from xml.etree.ElementTree import fromstring

    mathml = _convert(latex, display).replace("&ApplyFunction;", _APPLY_FUNCTION)
    return fromstring(xml_bytes(_NAMED_ENTITY.sub("", mathml)))


def to_omml(latex: str, display: bool) -> str:
    from slopewise.render.omml import equation

    return equation(_tree(latex, display))


def to_text(latex: str) -> str:
    text = re.sub(" +", " ", _linear(_tree(latex, False)).replace(_APPLY_FUNCTION, ""))
    return unicodedata.normalize("NFC", text.replace("( ", "(").replace(" )", ")").strip())


def _grouped(text: str) -> str:
    """In brackets, unless it is a single term or has its own."""
    text = outside = text.strip()
    while (shorter := re.sub(r"\([^()]*\)", "", outside)) != outside:
        outside = shorter
    return f"({text})" if " " in outside or outside.startswith("−") else text


def _row(elements: Iterable["Element"]) -> str:
    """The elements in a row, with spaces around each sign that stands between two terms."""
    text = ""
    for element in elements:
        piece = _linear(element)
        follows_a_term = bool(text.strip()) and text.rstrip()[-1] not in _SPACED | set("(,")
        text += f" {piece} " if piece in _SPACED and (follows_a_term or piece not in "+−") else piece
    return text


def _linear(element: "Element") -> str:
    text = element.text or ""
    match element.tag:
        case "mfrac":
            return f"{_grouped(_linear(element[0]))} ÷ {_grouped(_linear(element[1]))}"
        case "msqrt":
            return f"√{_grouped(_row(element))}"
        case "msup":
            power = _linear(element[1]).strip()
            return _grouped(_linear(element[0])) + _POWERS.get(power, f"^{power}")
        case "msubsup":
            power = _linear(element[2]).strip()
            return _linear(element[0]) + _linear(element[1]) + _POWERS.get(power, f"^{power}")
        case "msub":
            index = _linear(element[1])
            return _linear(element[0]) + (index if len(index) <= 2 else f"({index})")
        case "mover":
            return _linear(element[0]) + _ACCENTS.get(element[1].text or "", "")
        case "mspace":
            return " " if float(element.get("width", "0").removesuffix("em")) > _THIN_SPACE else ""
        case "mo" if text in (",", ":"):
            return f"{text} "
    return unicodedata.normalize("NFKC", text) + _row(element)
