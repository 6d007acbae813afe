"""The three kinds of number that one formula can run on, and the functions it may call."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Any, NoReturn

from slopewise.core import distributions
from slopewise.core.numbers import Real, places_for_digits, rounded, scaled, simplest


class Undefined(ArithmeticError):
    """A formula has no value on these numbers, or doesn't apply to them."""


# What a formula raises when it divides by zero, roots a negative or lacks an input.
NO_VALUE = (ArithmeticError, ValueError, KeyError)


class Arithmetic(StrEnum):
    FLOAT = "float"  # for the thousands of what-if evaluations
    RATIONAL = "rational"  # exact until a root or a quantile makes a float
    RADICAL = "radical"  # SymPy, for keys that are not rational


def _undefined() -> NoReturn:
    raise Undefined


def _observed(x: Sequence[Real], y: Sequence[Real], at: Real) -> Real:
    return y[x.index(at)]


def _table_column(area: Real) -> str:
    """Which gap between a t table's columns holds this tail area: "0" is beyond the last."""
    return str(bisect_left(distributions.TABLE_AREAS, float(area) - 1e-12))


def _round_float(value: float, places: int) -> float:
    return scaled(float(value), places) / 10.0**places


def _float_sum(terms: Sequence[float]) -> float:
    """The sum, with what floats leave of an exact cancellation (the residuals') set to zero."""
    total = math.fsum(terms)
    return 0.0 if abs(total) < 1e-6 and abs(total) < 1e-10 * max(map(abs, terms)) else total


def _exact_sum(terms: Sequence[Any]) -> Any:
    """Fractions are added by denominator, since reducing each running total is slow."""
    kinds = set(map(type, terms))
    if Fraction not in kinds or not kinds <= {int, Fraction}:
        return sum(terms)
    tops: dict[int, int] = defaultdict(int)
    for term in terms:
        top, bottom = term.as_integer_ratio()
        tops[bottom] += top
    common = math.lcm(*tops)
    return Fraction(sum(top * (common // bottom) for bottom, top in tops.items()), common)


def _divide(top: Any, bottom: Any) -> Any:
    if type(top) is int and type(bottom) is int:
        return Fraction(top, bottom) if top % bottom else top // bottom
    return top / bottom


def _rational_root(value: Real) -> Real:
    if not isinstance(value, float):
        top, bottom = math.isqrt(value.numerator), math.isqrt(value.denominator)
        if top * top == value.numerator and bottom * bottom == value.denominator:
            return simplest(Fraction(top, bottom))
    return math.sqrt(value)


_FLOAT: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "sqrt": math.sqrt,
    "sum": _float_sum,
    "min": min,
    "max": max,
    "count": len,
    "first": lambda column: column[0],
    "last": lambda column: column[-1],
    "observed": _observed,
    "rounded": _round_float,
    "written": lambda value, places: _round_float(value, max(places, places_for_digits(value))),
    "t_quantile": distributions.t_quantile,
    "t_tail": distributions.t_tail,
    "z_quantile": distributions.z_quantile,
    "z_tail": distributions.z_tail,
    "table_column": _table_column,
    "_undefined": _undefined,
}
FUNCTION_NAMES = frozenset(name for name in _FLOAT if not name.startswith("_"))


@cache
def functions(arithmetic: Arithmetic) -> dict[str, Callable[..., Any]]:
    if arithmetic is Arithmetic.FLOAT:
        return _FLOAT
    exact: dict[str, Callable[..., Any]] = _FLOAT | {
        "sum": _exact_sum,
        "rounded": rounded,
        "_divide": _divide,
        "_exact": Fraction,
    }
    if arithmetic is Arithmetic.RATIONAL:
        return exact | {"sqrt": _rational_root}

    import sympy

    digits = distributions.DIGITS

    def t_quantile(area: Real, df: int) -> Any:
        return sympy.Float(distributions.precise_t_quantile(f"{float(area):.12g}", df), digits)

    def t_tail(t: Any, df: int) -> Any:
        return sympy.Float(distributions.precise_t_tail(sympy.N(t, digits), df), digits)

    return exact | {"sqrt": sympy.sqrt, "t_quantile": t_quantile, "t_tail": t_tail}
