"""Markdown and LaTeX rewritten for readers whose decimal mark is the comma. Doing it twice changes
nothing.
"""

import re

_MATHS = re.compile(r"((?<!\\)\$\$.*?\$\$|(?<!\\)\$.*?(?<!\\)\$)", re.S)
# Not in a name such as PM2.5, a licence's version, or an address such as 10.0.0.1.
_POINT = re.compile(r"(?<![\w.])(?<!CC BY )(\d+)\.(\d+)(?!\.?\d)")
_POINT_IN_MATHS = re.compile(r"(?<=\d)\.(?=\d)")
# A comma that would now be taken for a decimal mark: in a pair, or in a list with decimals in it.
_IN_A_PAIR = re.compile(r"(?<=[(\[])([-−]?\d+), (?=[-−]?\d+[)\]])")
_IN_A_LIST = re.compile(r"(\d[.,]\d+%?), (?=[-−]?\d)|(\d%?), (?=[-−]?\d+[.,]\d)")
_AFTER_A_NUMBER = re.compile(r"(?<=\d)(?<![_^]\d),")


def _in_text(text: str) -> str:
    text = _IN_A_LIST.sub(lambda match: f"{match[1] or match[2]}; ", _IN_A_PAIR.sub(r"\1; ", text))
    return _POINT.sub(r"\1,\2", text)


def _in_maths(latex: str) -> str:
    # In braces, the comma isn't spaced as punctuation.
    return _POINT_IN_MATHS.sub("{,}", _AFTER_A_NUMBER.sub(";", latex))


def with_decimal_comma(markdown: str) -> str:
    pieces = _MATHS.split(markdown)
    return "".join(_in_maths(each) if index % 2 else _in_text(each) for index, each in enumerate(pieces))
