"""Refusing impossible givens in a teacher's words. Each check passes over givens that are absent."""

from fractions import Fraction

from slopewise.core.errors import counted
from slopewise.core.exercise import ImpossibleGivens
from slopewise.core.formula import Values
from slopewise.core.numbers import exact_text

FEWEST_POINTS = 3


def points_fit_a_line(givens: Values) -> None:
    columns = {name: givens[name] for name in ("x", "y") if name in givens}
    if len({len(column) for column in columns.values()}) > 1:
        raise ImpossibleGivens(
            f"x has {counted(len(columns['x']), 'value')} but y has {len(columns['y'])}. "
            "The columns must be the same length: give one y for each x."
        )
    for name, column in columns.items():
        if len(column) < FEWEST_POINTS:
            raise ImpossibleGivens(
                f"{name} has {counted(len(column), 'value')}, which is too few points. "
                f"Give at least {FEWEST_POINTS}."
            )
    if "x" in columns and all(value == columns["x"][0] for value in columns["x"]):
        raise ImpossibleGivens(
            f"every x is {exact_text(columns['x'][0])}, so x has zero variance and no line can be fitted. "
            "Give at least two different values of x."
        )


def points_scatter(givens: Values) -> None:
    if "x" in givens and "y" in givens:
        points = list(zip(givens["x"], givens["y"], strict=True))
        (x0, y0), (x1, y1) = min(points), max(points)
        if all((y - y0) * (x1 - x0) == (y1 - y0) * (x - x0) for x, y in points):
            raise ImpossibleGivens(
                "the points lie exactly on a line, so s is 0 and there is nothing to test or estimate. "
                "Move at least one y off the line."
            )


def variance_is_positive(givens: Values) -> None:
    if givens.get("var_x", 1) <= 0:
        reason = (
            "a variance can't be negative" if givens["var_x"] else "with zero variance no line can be fitted"
        )
        raise ImpossibleGivens(
            f"var_x is {exact_text(givens['var_x'])}, but {reason}. Give a variance above 0."
        )


def correlation_is_in_range(givens: Values) -> None:
    if abs(givens.get("r", 0)) > 1:
        raise ImpossibleGivens(
            f"r is {exact_text(givens['r'])}, but a correlation is always between -1 and 1. "
            "Give a value in that range."
        )


def line_is_not_flat(givens: Values) -> None:
    if givens.get("slope") == 0:
        raise ImpossibleGivens(
            "slope is 0, so the line predicts the same y at every x and can't be solved for x. "
            "Give a slope other than 0."
        )


def shares_are_usable(givens: Values) -> None:
    if not Fraction(1, 10_000) <= givens.get("alpha", 0.05) < 0.5:
        raise ImpossibleGivens(
            f"alpha is {exact_text(givens['alpha'])}. Give a significance level from 0.0001 to under 0.5, "
            "such as 0.05."
        )
    if not 0.5 <= givens.get("level", 0.95) <= Fraction(9999, 10_000):
        raise ImpossibleGivens(
            f"level is {exact_text(givens['level'])}. Give a confidence level from 0.5 to 0.9999, "
            "such as 0.95."
        )


def has_impossible_n(givens: Values) -> bool:
    """Each exercise explains this in its own terms."""
    n = givens.get("n", FEWEST_POINTS)
    return bool(n < FEWEST_POINTS or n % 1)
