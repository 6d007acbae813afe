"""Typed pairs: an interval (two ends, a centre and a margin, or an inequality), and points."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from slopewise.grader.typed.cleaning import cleaned
from slopewise.grader.typed.language import Context, Unreadable, pattern
from slopewise.grader.typed.numbers import agree, read_value
from slopewise.grader.typed.phrases import after_labels, is_label, without_lead_in, without_unit

Interval = tuple[Fraction, Fraction]

# From the surest separator to the least sure. A bare comma may be a decimal mark, and a dash a sign.
_SEPARATORS = (r";", r",? <to> |\.\.+", r", | ,", r",", r"(?<=\d)-| - ", r" (?=[-.\d])")
_MOST_SPLITS = 8


def _splits(text: str, separator: str, context: Context) -> Iterator[Interval]:
    matches = list(pattern(separator).finditer(text))
    if len(matches) > _MOST_SPLITS:
        raise Unreadable
    for match in matches:
        with suppress(Unreadable):
            low, high = (
                read_value(end, context).value for end in (text[: match.start()], text[match.end() :])
            )
            yield low, high


def _read_ends(text: str, context: Context) -> Interval:
    bracketed = re.fullmatch(r"[(\[\]]([^()\[\]]*|.*[,;].*)[)\]\[]", text)
    if bracketed:
        text = bracketed[1].strip()
    elif re.fullmatch(r"-?(?:\d+,\d+|\d{1,3}(?:[ ,.]\d{3})+(?:[.,]\d+)?|\d+ \d+/\d+)", text):
        raise Unreadable("one-end")
    for separator in _SEPARATORS:
        # "0.09 -1.31" could be a range or two ends.
        if separator == _SEPARATORS[-1] and re.match(r"[\d.]\S* -", text):
            break
        readings = set(_splits(text, separator, context))
        if len(readings) > 1:
            raise Unreadable("ambiguous-commas")
        if readings:
            return readings.pop()
        if separator in _SEPARATORS[:3] and pattern(separator).search(text):
            break
    raise Unreadable


def _read_form(text: str, context: Context) -> Interval:
    text = pattern(r"^(?:<between>|in\b) ?").sub("", without_lead_in(text))
    if re.search(r"[)\]] ?(?:[^\W\d]|°)", text):
        text = without_unit(text, context)
    text = re.sub(r"\+ ?-(?= ?[\d.(])", "±", text) if "±" not in text else text
    if "±" in text:
        centre, _, margin = re.sub(r"^\(([^()]*)\)$", r"\1", text).partition("±")
        middle, reach = read_value(centre, context).value, read_value(margin, context)
        if reach.value < 0 or reach.percent:
            raise Unreadable
        return middle - reach.value, middle + reach.value
    for sign, order in (("<", 1), (">", -1)):
        pieces = text.split(sign)
        if len(pieces) == 3 and is_label(pieces[1]):
            low, high = (read_value(end, context).value for end in pieces[::2][::order])
            if low > high:
                raise Unreadable
            return low, high
    first, second = _read_ends(text, context)
    return min(first, second), max(first, second)


def read_interval(typed: str, context: Context) -> Interval:
    text = cleaned(typed).replace("∈", "=")
    text = re.sub(r"^(\D+) [89]\d(?:[.,]\d)? ?%(?= ?[:=])", r"\1", text)  # "CI 95%: ..."
    named = r"<low_end>(?: <end>)? ?[=:]? ?(.*?)[,;]?(?: <joins>)? <high_end>(?: <end>)? ?[=:]? ?(.*)"
    text = pattern(f"^{named}$").sub(r"\1; \2", text)
    *working, interval = (_read_form(side, context) for side in after_labels(text))
    for earlier in working:
        slack = (interval[1] - interval[0]) / 100
        if not all(agree(a, b) or abs(a - b) <= slack for a, b in zip(earlier, interval, strict=True)):
            raise Unreadable("several")
    return interval


def read_points(typed: str, context: Context) -> tuple[Interval, Interval]:
    """Two points in brackets: "(2, 10) and (8; 25,5)"."""
    point = r"(?:[a-z]\d? ?[=:]? ?)?(\([^()]*\))"
    match = pattern(rf"{point}[ ,;&]*(?:<to>|<joins>)? ?{point}").fullmatch(cleaned(typed))
    if match is None:
        raise Unreadable
    return _read_ends(match[1], context), _read_ends(match[2], context)
