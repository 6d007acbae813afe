"""Markdown with LaTeX, as HTML, Typst, WordprocessingML or plain text.

A class's sheets differ only in their numbers, so each text is converted once with stand-ins for its
numbers, and the real ones are then dropped into the result.
"""

import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from slopewise.render import maths, word_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

Convert = Callable[[str], str]
Rows = list[list[str]]

# Not the lone digit of a power, a subscript or a name, which shapes the result.
# Starting with the digit itself lets the search skip the words quickly.
_NUMBER = re.compile(r"([0-9](?:(?<![\w^].)|(?=[0-9]{7}))[0-9]*(?:(?:\.|\{,\})[0-9]+)?)")
_STAND_IN = re.compile(r"731(\d{5})")


@dataclass(frozen=True, eq=False)
class _Format:
    text: Convert
    maths: Callable[[str, bool], str]
    # What each kind of node makes of its content.
    nodes: Mapping[str, Convert]
    # Takes the header, which is None in a table whose first column heads the rows, and the body.
    table: Callable[[list[str] | None, Rows], str]
    # A number in maths that has a decimal comma, from the digits on each side of it.
    with_comma: str = "{},{}"


def _named(heading: str) -> str:
    """Some screen readers find no name for a column in MathML alone."""
    if not heading.startswith("<math>"):
        return heading
    return heading.replace("<math>", '<math aria-label="{}">'.format(re.sub("<[^>]+>", "", heading)), 1)


def _wrapping_mathml(latex: str, display: bool) -> str:
    """Browsers never break a formula, and a phone would hide the end of a row of givens."""
    if not display or r"\qquad" not in latex or re.search(r"\\(?:begin|left)|\{[^{}]*\\qquad", latex):
        return maths.to_mathml(latex, display)
    pieces = (maths.to_mathml(rf"\displaystyle {each}", False) for each in latex.split(r"\qquad"))
    return f'<span class="in-a-row">{" ".join(pieces)}</span>'


def _html_table(header: list[str] | None, body: Rows, around: str) -> str:
    def row(cells: list[str], heads: int, scope: str) -> str:
        tagged = (
            f'<th scope="{scope}">{_named(c)}</th>' if i < heads and c else f"<td>{c}</td>"
            for i, c in enumerate(cells)
        )
        return f"<tr>{''.join(tagged)}</tr>"

    top = f"<thead>{row(header, len(header), 'col')}</thead>" if header else ""
    rows = "".join(row(cells, 0 if header else 1, "row") for cells in body)
    return around.format(f"{top}<tbody>{rows}</tbody>")


def _typst_table(header: list[str] | None, body: Rows) -> str:
    if header is None:
        cells = ", ".join(f"[{cell}]" for row in body for cell in row)
        return f"#data-table({len(body[0])}, {cells})\n\n"
    # A cell costs as much to typeset as a paragraph, so each column of numbers is one cell.
    columns = ["\\ ".join(cell or "~" for cell in column) for column in zip(*body, strict=True)]
    return f"#number-table({len(header)}, {', '.join(f'[{cell}]' for cell in header + columns)})\n\n"


def _text_table(header: list[str] | None, body: Rows) -> str:
    # Tabs, because the cells' widths aren't known until their numbers are filled in.
    return "".join("\t".join(row) + "\n" for row in ([header] if header else []) + body) + "\n"


_HTML = _Format(
    html.escape,
    _wrapping_mathml,
    {
        "paragraph": "<p>{}</p>\n".format,
        "math_block": '<div class="wide" tabindex="0">{}</div>\n'.format,
        "strong": "<strong>{}</strong>".format,
        "em": "<em>{}</em>".format,
    },
    partial(_html_table, around='<div class="wide" tabindex="0"><table class="data">{}</table></div>\n'),
)
# For an LMS, which has none of our styles, and typesets TeX itself.
_LMS = _Format(
    partial(html.escape, quote=False),
    lambda latex, display: rf"\({html.escape(latex, quote=False)}\)",
    {**_HTML.nodes, "paragraph": "<p>{}</p>".format, "math_block": "<p>{}</p>".format},
    partial(_html_table, around='<table border="1" cellpadding="6" style="margin-bottom: 1em">{}</table>'),
    "{}{{,}}{}",
)
_LMS_WITHOUT_TEX = replace(
    _LMS, maths=lambda latex, display: _LMS.text(maths.to_text(latex)), with_comma="{},{}"
)
_QTI = replace(
    _LMS_WITHOUT_TEX, maths=maths.to_mathml2, table=partial(_html_table, around="<table>{}</table>")
)
_TYPST = _Format(
    lambda text: re.sub(r"[\\#$\[\]*_`<>@=+/~-]|(?<=\d)\.(?!\d)", r"\\\g<0>", text),
    maths.to_typst,
    {
        "paragraph": "{}\n\n".format,
        "math_block": "{}\n\n".format,
        "strong": "#bold[{}];".format,
        "em": "#emph[{}];".format,
    },
    _typst_table,
    r'class("normal", {} class("normal", \,) {})',
)
_WORD = _Format(
    word_text.run,
    maths.to_omml,
    {
        "paragraph": word_text.paragraph,
        "math_block": word_text.displayed,
        "strong": word_text.bold,
        "em": word_text.italic,
    },
    word_text.table,
)
_TEXT = _Format(
    str,
    lambda latex, display: maths.to_text(latex),
    {"paragraph": "{}\n\n".format, "math_block": "    {}\n\n".format},
    _text_table,
)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # No HTML, links or images: whatever the text holds, it comes out as text.
    parser = MarkdownIt("zero").enable(["emphasis", "escape", "newline", "table"])
    return parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False)


def _render(node: "SyntaxTreeNode", form: _Format) -> str:
    match node.type:
        case "text":
            return form.text(node.content)
        case "softbreak" | "hardbreak":
            return form.text(" ")
        case "math_inline":
            return form.maths(node.content, False)
        case "math_block":
            content = form.maths(node.content.strip(), True)
        case "table":
            rows = (row for section in node.children for row in section.children)
            header, *body = ([_render(cell, form) for cell in row.children] for row in rows)
            return form.table(header if any(header) else None, body)
        case _:
            content = "".join(_render(child, form) for child in node.children)
    return form.nodes.get(node.type, str)(content)


@lru_cache(maxsize=4096)
def _shape(words: tuple[str, ...], form: _Format, inline: bool) -> str:
    """The converted text as a format string with a field for each number."""
    from markdown_it.tree import SyntaxTreeNode

    source = "".join(f"{word}731{index:05}" for index, word in enumerate(words[:-1])) + words[-1]
    tokens = _parser().parseInline(source) if inline else _parser().parse(source)
    converted = _render(SyntaxTreeNode(tokens), form).rstrip().replace("{", "{{").replace("}", "}}")
    return _STAND_IN.sub(lambda match: f"{{{int(match[1])}}}", converted)


def _convert(markdown: str, form: _Format, inline: bool) -> str:
    pieces = _NUMBER.split(markdown)
    numbers = pieces[1::2]
    if "{,}" in markdown:
        numbers = [form.with_comma.format(*each.split("{,}")) if "{" in each else each for each in numbers]
    return _shape(tuple(pieces[::2]), form, inline).format(*numbers)


@dataclass(frozen=True)
class Markup:
    """Converters to one format: for a phrase, and for paragraphs, displayed formulas and tables."""

    phrase: Convert
    blocks: Convert


def _markup(form: _Format) -> Markup:
    return Markup(
        lru_cache(maxsize=1024)(lambda markdown: _convert(markdown, form, True)),
        lambda markdown: _convert(markdown, form, False),
    )


def _aligned(table: re.Match[str]) -> str:
    rows = [line.split("\t") for line in table[0].splitlines()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    return "".join("    " + "  ".join(map(str.rjust, row, widths)) + "\n" for row in rows)


HTML = _markup(_HTML)
LMS = _markup(_LMS)
LMS_WITHOUT_TEX = _markup(_LMS_WITHOUT_TEX)
QTI = _markup(_QTI)
TYPST = _markup(_TYPST)
WORD = Markup(_markup(_WORD).phrase, lambda text: word_text.sized(_convert(text, _WORD, False)))
to_text = _markup(_TEXT).phrase
TEXT = Markup(
    to_text, lambda text: re.sub(r"(?m)(?:^.*\t.*\n?)+", _aligned, _convert(text, _TEXT, False)).rstrip()
)
