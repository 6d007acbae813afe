"""Rounding as it is done by hand, and numbers as text."""

import math
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction

Exact = int | Fraction
Real = int | Fraction | float

MOST_PLACES = 12
_SMALLEST = 10.0**-MOST_PLACES
# A float this close to a half is a tie that binary fractions have blurred.
TIE = 1e-7
UNROUNDED = Context(prec=MAX_PREC)


def simplest(value: Exact) -> Exact:
    """A whole number as an int, on which arithmetic is many times faster."""
    return value.numerator if value.denominator == 1 else value


def parse_exact(text: str) -> Exact:
    """The value of trusted text such as "8/5" or "1.6"."""
    top, slash, bottom = text.partition("/")
    if slash:
        return simplest(Fraction(int(top), int(bottom)))
    return int(text) if text.lstrip("-").isdigit() else simplest(Fraction(*Decimal(text).as_integer_ratio()))


def parse_float(text: str) -> float:
    """The nearest float to the same."""
    top, slash, bottom = text.partition("/")
    return int(top) / int(bottom) if slash else float(text)


def places_for_digits(value: Real, digits: int = 2) -> int:
    """The decimal places that show this many significant digits; negative for large values."""
    size = abs(float(value))
    if size < _SMALLEST:
        return 0
    places = digits - 1 - math.floor(math.log10(size) + 1e-12)
    return places if places < MOST_PLACES else MOST_PLACES


def scaled(value: Real | Decimal, places: int) -> int:
    """The value in units of its last place, with halves rounded away from zero."""
    if isinstance(value, float):
        size: int = math.floor(abs(value) * 10**places + 0.5 + TIE)
        return -size if value < 0 else size
    top, bottom = value.as_integer_ratio()
    units: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return -units if top < 0 else units


def rounded(value: Real, places: int) -> Fraction:
    return Fraction(scaled(value, places), 10**places)


def as_decimal(units: int, places: int) -> Decimal:
    return UNROUNDED.scaleb(units, -places)


def quick_to_compare(value: Exact) -> Decimal | Exact:
    """The same value as a Decimal if it is one, which compares with a range's ends many times faster."""
    top, bottom = value.as_integer_ratio()
    units, rest = divmod(top * 10**MOST_PLACES, bottom)
    return value if rest else as_decimal(units, MOST_PLACES)


def fixed_text(value: Real, places: int) -> str:
    """The value with exactly this many decimal places."""
    return f"{as_decimal(scaled(value, places), places):f}"


def short_text(value: Real, places: int = MOST_PLACES) -> str:
    """The value to at most this many places, without trailing zeros."""
    if isinstance(value, int):
        return str(value)
    text = fixed_text(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def exact_text(value: Exact) -> str:
    """A decimal where one ends, else a fraction."""
    return short_text(value, 30) if 10**30 % value.denominator == 0 else str(value)


def json_number(value: Exact) -> int | float:
    return value.numerator if value.denominator == 1 else float(value)
