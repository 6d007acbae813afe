"""A typed number, perhaps with a label, its working, a unit or a restatement."""

import re
from fractions import Fraction
from typing import NamedTuple

from slopewise.grader.typed.cleaning import LONGEST, cleaned
from slopewise.grader.typed.expression import NotStraight, checked_size, evaluate
from slopewise.grader.typed.language import Context, Unreadable, pattern
from slopewise.grader.typed.numerals import read_numeral
from slopewise.grader.typed.phrases import after_labels, check_words, without_lead_in, without_unit

_PLAIN = re.compile(r"(-?)([0-9]+(?:[.,][0-9]+)?)")
# "1.6-1.7" is a range, and the others are what a spreadsheet makes of 3/4.
_RANGE_OR_DATE = re.compile(r"[\d.,]+ ?- ?[\d.,]+|\d+([-/])\d+\1\d\d(?:\d\d)?|0\d/\d+")
_RESTATED = re.compile(r"(.*[\d%a-z]) \((.*\d.*)\)|(.*%)\((.*)\)|(.*)\((.*%)\)")


class Number(NamedTuple):
    value: Fraction
    # Written as a percentage, and already divided by 100.
    percent: bool = False


def is_rounding_of(shown: Fraction, value: Fraction, within: Fraction) -> bool:
    """Whether `shown` is within this many units of its own last place, and near enough to be meant."""
    gap = abs(shown - value)
    places = next((each for each in range(20) if (shown * 10**each).denominator == 1), None)
    if places is None or not gap:
        return not gap
    return gap * 10**places <= within and gap <= max(abs(value) / 10, Fraction(1, 100))


def agree(first: Fraction, second: Fraction, within: Fraction = Fraction(1)) -> bool:
    return is_rounding_of(first, second, within) or is_rounding_of(second, first, within)


def _plain_value(text: str, context: Context) -> Fraction | None:
    """The value of a bare decimal, which most answers are and which needs no parser."""
    plain = _PLAIN.fullmatch(text)
    if plain is None:
        return None
    size = checked_size(read_numeral(plain[2], context.decimal_mark))
    return -size if plain[1] else size


def read_value(text: str, context: Context) -> Number:
    """Cleaned arithmetic with at most a lead-in and a unit."""
    text = without_unit(without_lead_in(text), context).strip()
    percent = text.endswith("%")
    text = text.removesuffix("%").strip()
    if _RANGE_OR_DATE.fullmatch(text) or text.startswith("+-"):
        raise Unreadable("several")
    # With no variable in the question, an x between numbers is a times sign.
    text = re.sub(r"(?<=[\d)]) ?x ?(?=[-\d(.])", "*", text)
    if re.search("[xy]", text):
        raise Unreadable
    try:
        value = _plain_value(text, context) or evaluate(text, context.decimal_mark).number()
    except NotStraight:
        raise Unreadable from None
    except Unreadable:
        check_words(text.replace("sqrt", ""))
        raise
    return Number(value / 100, True) if percent and "%" not in context.unit else Number(value)


def _read_restated(text: str, context: Context) -> Number:
    """One value, or the same value twice: "0.75 (75%)", "3/4 or 0.75"."""
    forms = pattern(r",? <or> ").split(text)
    if (
        len(forms) == 1
        and (match := _RESTATED.fullmatch(text))
        and not re.search(r"[-+*/^]|sqrt", match[1] or "")
    ):
        forms = [form for form in match.groups() if form]
    elif len(forms) == 1 and (match := re.fullmatch(r"(-?\d+/\d+) \((-?[\d.,]+%?)\)", text)):
        forms = list(match.groups())
    first, *others = (read_value(form, context) for form in forms)
    if not all(agree(first.value, other.value, Fraction(1, 2)) for other in others):
        raise Unreadable("several")
    return first


def _is_formula(side: str) -> bool:
    """Whether this is a formula in letters, such as sse/(n-2), and not a second answer, as "3, b" is."""
    has_letters = bool(check_words(side.replace("sqrt", "")))
    return has_letters and bool(re.search(r"[-+*/^]", side)) and not re.search(r"[,;]|\d [^\W\d]", side)


def read_cleaned_number(text: str, context: Context) -> Number:
    *working, last = after_labels(text)
    answer = _read_restated(last.removeprefix("±") if context.either_sign else last, context)
    for side in working:
        if not text.startswith(side) and _is_formula(side):
            continue
        value = read_value(side, context).value
        # Working is often written with rounded numbers and calculated with the full ones.
        is_close = (
            re.search(r"\d[.,]\d.*[-+*/^]|[+*/^-].*\d[.,]\d", side[1:])
            and abs(value - answer.value) <= abs(value) / 50
        )
        if not (
            is_close or agree(value, answer.value) or (answer.percent and agree(value, 100 * answer.value))
        ):
            raise Unreadable("several")
    return answer


def read_number(typed: str, context: Context) -> Number:
    if len(typed) <= LONGEST and (plain := _plain_value(typed, context)) is not None:
        return Number(plain)
    text = cleaned(typed)
    if re.fullmatch(r"\([\d.,]+\)", text):
        raise Unreadable("bracketed")
    return read_cleaned_number(text, context)
