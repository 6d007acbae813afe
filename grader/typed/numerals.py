"""The value of a run of digits, points and commas."""

import re
from fractions import Fraction

from slopewise.grader.typed.language import Unreadable

LARGEST_POWER = 100
_MARK = re.compile("[.,]")


def _is_grouped(whole: str, separator: str) -> bool:
    return re.fullmatch(rf"[1-9]\d{{0,2}}(?:[{separator}]\d{{3}})+", whole) is not None


def _split(digits: str, decimal_mark: str) -> tuple[str, str]:
    """The whole part and the decimals."""
    marks = _MARK.findall(digits)
    if not marks:
        return digits, ""
    last = marks[-1]
    # Only "1,234" and "1.234" could be either, and the language settles those.
    if (len(marks) > 1 or last not in decimal_mark) and _is_grouped(digits, last):
        return digits.replace(last, ""), ""
    whole, _, decimals = digits.rpartition(last)
    if len(marks) > 1 and not _is_grouped(whole, "," if last == "." else "."):
        raise Unreadable("garbled")
    return _MARK.sub("", whole), decimals


def read_numeral(text: str, decimal_mark: str) -> Fraction:
    digits, _, exponent = text.partition("e")
    if " " in digits or "'" in digits:
        whole, _, decimals = re.sub("[ ']", "", digits).replace(",", ".").partition(".")
        if whole.startswith("0"):
            raise Unreadable("garbled")
    else:
        whole, decimals = _split(digits, decimal_mark)
    value = Fraction(int(whole + decimals), 10 ** len(decimals))
    if not exponent:
        return value
    if abs(int(exponent)) > LARGEST_POWER:
        raise Unreadable("too-large")
    return value * Fraction(10) ** int(exponent)
