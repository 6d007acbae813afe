"""From a part's filled bubbles to the text that a student would have typed."""

import re

from slopewise.core.answer_grid import Spot
from slopewise.core.problem import Part
from slopewise.core.steps import Kind
from slopewise.grader.scans.results import InDoubt

_FORMS = {
    Kind.LINE: "y = {}x + {}",
    Kind.INTERVAL: "({}; {})",
    Kind.DRAWING: "({}; {}) ({}; {})",
}


def _number(spots: dict[int, Spot]) -> str:
    if max(spots) - min(spots) >= len(spots):
        raise InDoubt("there is a gap inside the number")
    match = re.fullmatch(
        r"(-?)(?=\.?\d)0*(\d*)\.?(\d*)", text := "".join(spots[at].label for at in sorted(spots))
    )
    if not match:
        raise InDoubt(f'the bubbles say "{text}", which is not a number')
    sign, whole, decimals = match.groups()
    # Some languages would take 1.234 for over a thousand, but none would 1.2340.
    if 1 <= len(whole) <= 3 and len(decimals) == 3:
        decimals += "0"
    return f"{sign}{whole or 0}.{decimals}".removesuffix(".")


def spelled(part: Part, grids: list[dict[int, Spot]]) -> str:
    """`grids` has the filled bubbles of each of the part's grids, by group. Raises InDoubt."""
    if not any(grids):
        return ""
    if part.kind is Kind.MATCHING:
        return " ".join(f"{row + 1}{spot.label}" for row, spot in sorted(grids[0].items()))
    if part.kind.is_chosen or part.offered:
        return ", ".join(sorted(spot.label for spot in grids[0].values()))
    if not all(grids):
        raise InDoubt("one of its numbers is left blank")
    return _FORMS.get(part.kind, "{}").format(*map(_number, grids)).replace("+ -", "- ")
