"""MathML, as math-core writes it, turned into Word's own equations (OMML)."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby, takewhile
from xml.etree.ElementTree import Element

_OPENING, _CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")
_RELATIONS = set("=≈≠<>≤≥∼≡∝→⇒")
_SIGNS = set("+−±∓")
_OPERATORS = _RELATIONS | _SIGNS | set("×⋅÷/∗")
_LARGE_OPERATORS = set("∑∏∫∬∮⋃⋂")
_APPLY_FUNCTION, _NO_BRACKET, _BAR = "\u2061", "\u2063", "\u0332"
# Word wants the combining form of each accent.
_ACCENTS = str.maketrans(
    "ˆ¯‾˜~˙¨ˇ˘´`→", "\u0302\u0305\u0305\u0303\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u20d7"
)
# Each kind of script: its OMML element, and the names of what follows the base.
_SCRIPTS = {
    "msub": ("sSub", ["sub"]),
    "msup": ("sSup", ["sup"]),
    "msubsup": ("sSubSup", ["sub", "sup"]),
    "munder": ("limLow", ["sub"]),
    "mover": ("limUpp", ["sup"]),
    "munderover": ("", ["sub", "sup"]),
}
# In maths, Word slants letters and spaces operators. Text is upright and left as it is.
_MATHS, _TEXT = "", "<m:rPr><m:nor/></m:rPr>"


def equation(math: Element) -> str:
    return _tag("oMath", _row(math))


def _tag(name: str, *content: str, **properties: str) -> str:
    """The properties are written as given, so give them in the schema's order."""
    written = "".join(f'<m:{key} m:val="{escape(value)}"/>' for key, value in properties.items())
    heading = f"<m:{name}Pr>{written}</m:{name}Pr>" if written else ""
    return f"<m:{name}>{heading}{''.join(content)}</m:{name}>"


def _run(text: str, style: str) -> str:
    return f'<m:r>{style}<m:t xml:space="preserve">{escape(text, quote=False)}</m:t></m:r>' if text else ""


def _argument(name: str, elements: Iterable[Element]) -> str:
    # Word shows a dotted box for an empty one.
    return _tag(name, _row(elements) or _run("\u200b", _TEXT))


def _operator(element: Element) -> str:
    """The sign that the element is, or that it hangs scripts on."""
    base = element[0] if element.tag in _SCRIPTS else element
    return (base.text or "") if base.tag == "mo" else ""


def _group(tag: str, children: Iterable[Element], **attributes: str) -> Element:
    group = Element(tag, attributes)
    group.extend(children)
    return group


def _bracketed(elements: Iterable[Element]) -> list[Element]:
    """Each pair of brackets as one element, so that it grows with its content and a power takes all of it."""
    row, starts = list[Element](), list[int]()
    for element in elements:
        sign = _operator(element)
        if sign in _CLOSING and starts:
            start = starts.pop()
            pair = _group("mfenced", row[start + 1 :], open=_operator(row[start]), close=sign)
            row[start:] = [pair if element.tag == "mo" else _group(element.tag, [pair, *element[1:]])]
            continue
        if sign in _OPENING and element.tag == "mo":
            starts.append(len(row))
        row.append(element)
    return row


def _with_operands(elements: Sequence[Element]) -> list[Element]:
    """Each sum or integral as one element with the term after it."""
    row = list[Element]()
    for element in reversed(elements):
        if _operator(element) in _LARGE_OPERATORS:
            term = list(takewhile(lambda each: _operator(each) not in _RELATIONS | _SIGNS | {","}, row))
            row[: len(term)] = [_group("nary", [element, *term])]
        else:
            row.insert(0, element)
    return row


def _space(element: Element) -> str:
    width = element.get("width", "")
    ems = float(width.removesuffix("em")) if width.endswith("em") else 0
    return "\u2003" * round(ems) if ems > 0.6 else "\u2009" * (ems > 0)


def _token(element: Element, is_first: bool, is_last: bool) -> tuple[str | None, str]:
    """A run's style and text, or None and the XML of something larger."""
    text = "".join(element.itertext())
    match element.tag:
        case "mi" if len(text) == 1 and element.get("mathvariant") != "normal":
            return _MATHS, text
        case "mi" | "mtext":
            # As text, since LibreOffice slants any other name, and takes some for its own commands.
            return _TEXT, text
        case "mn":
            return _MATHS, text
        case "mspace":
            return _TEXT, _space(element)
        case "mo" if text in (_APPLY_FUNCTION, _NO_BRACKET):
            return _MATHS, ""
        case "mo":
            # LibreOffice prints an error mark for an operator that lacks an operand, or a lone bracket.
            dangles = text in _OPERATORS and (is_last or (is_first and text not in _SIGNS))
            if dangles and text in _RELATIONS:
                return _TEXT, "\u00a0" * (not is_first) + text + "\u00a0" * (not is_last)
            return _TEXT if dangles or text in _OPENING | _CLOSING | set("|‖%#&") else _MATHS, text
    return None, _structure(element)


def _row(elements: Iterable[Element]) -> str:
    row = _with_operands(_bracketed(elements))
    tokens = [_token(each, each is row[0], each is row[-1]) for each in row]
    joined = (
        (style, "".join(text for _, text in alike))
        for style, alike in groupby((token for token in tokens if token[1]), key=lambda token: token[0])
    )
    return "".join(text if style is None else _run(text, style) for style, text in joined)


def _is_fenced(row: Element) -> bool:
    """Whether it came from \\left and \\right."""
    fences = _OPENING | _CLOSING | {"|", "‖", _NO_BRACKET}
    return len(row) > 1 and all(
        end.tag == "mo" and end.text in fences and end.get("stretchy") != "false" for end in (row[0], row[-1])
    )


def _delimited(opening: str, content: Iterable[Element], closing: str) -> str:
    opening, closing = (each.replace(_NO_BRACKET, "") for each in (opening, closing))
    if (opening, closing) == ("(", ")"):
        return _tag("d", _argument("e", content))
    return _tag("d", _argument("e", content), begChr=opening, endChr=closing)


def _large_operator(operator: Element, term: Sequence[Element]) -> str:
    limits = dict(zip(_SCRIPTS[operator.tag][1], operator[1:], strict=True)) if len(operator) else {}
    return _tag(
        "nary",
        *(_argument(name, [limits[name]]) if name in limits else _tag(name) for name in ("sub", "sup")),
        _argument("e", term),
        chr=_operator(operator),
        limLoc="subSup" if operator.tag.startswith("msu") else "undOvr",
        subHide="0" if "sub" in limits else "1",
        supHide="0" if "sup" in limits else "1",
    )


def _marked(element: Element) -> str:
    """Something with an accent, a bar, a brace or a limit above or below it."""
    base, mark = _argument("e", element[:1]), _operator(element[1])
    side, other_side = ("top", "bot") if element.tag == "mover" else ("bot", "top")
    if mark == _BAR:
        return _tag("bar", base, pos=side)
    if mark in ("⏞", "⏟"):
        return _tag("groupChr", base, chr=mark, pos=side, vertJc=other_side)
    if element.get("accent") == "true" and len(mark) == 1:
        return _tag("acc", base, chr=mark.translate(_ACCENTS))
    return _tag(_SCRIPTS[element.tag][0], base, _argument("lim", element[1:]))


def _matrix(table: Element) -> str:
    columns = max(map(len, table), default=0)
    if not columns:
        return ""
    rows = (
        _tag("mr", *(_argument("e", cell) for cell in [*row, *[Element("mtd")] * (columns - len(row))]))
        for row in table
    )
    sides = (re.search("text-align: (left|right)", cell.get("style", "")) for cell in max(table, key=len))
    aligned = (_tag("mc", count="1", mcJc=side[1] if side else "center") for side in sides)
    return _tag("m", _tag("mPr", _tag("mcs", *aligned)), *rows)


def _structure(element: Element) -> str:
    match element.tag:
        case "mfrac":
            kind = {"type": "noBar"} if element.get("linethickness") == "0" else {}
            return _tag("f", _argument("num", element[:1]), _argument("den", element[1:]), **kind)
        case "msqrt":
            return _tag("rad", _tag("deg"), _argument("e", element), degHide="1")
        case "mroot":
            return _tag("rad", _argument("deg", element[1:]), _argument("e", element[:1]))
        case "msub" | "msup" | "msubsup":
            name, places = _SCRIPTS[element.tag]
            return _tag(name, *map(_argument, ["e", *places], ([each] for each in element)))
        case "mover" | "munder":
            return _marked(element)
        case "munderover":
            return _marked(_group("mover", [_group("munder", element[:2]), element[2]]))
        case "mfenced":
            return _delimited(element.attrib["open"], element, element.attrib["close"])
        case "nary":
            return _large_operator(element[0], element[1:])
        case "mtable":
            return _matrix(element)
        case "mphantom":
            return _tag("phant", _argument("e", element), show="0")
        case "menclose":
            notation = element.get("notation", "")
            strokes = {"strikeBLTR": "updiagonalstrike", "strikeTLBR": "downdiagonalstrike"}
            struck = {name: "1" for name, stroke in strokes.items() if stroke in notation}
            hidden = {f"hide{side}": "1" for side in ("Top", "Bot", "Left", "Right") if struck}
            return _tag("borderBox", _argument("e", element), **hidden, **struck)
        case "mrow" if len(element) > 2 and element[1].text == _APPLY_FUNCTION:
            return _tag("func", _argument("fName", element[:1]), _argument("e", element[2:]))
        case "mrow" if _is_fenced(element):
            return _delimited(_operator(element[0]), element[1:-1], _operator(element[-1]))
    return _row(element)
