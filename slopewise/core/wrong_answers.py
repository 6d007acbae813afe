"""The ranges in which a typed number is taken for a known wrong answer."""

from collections.abc import Iterable, Sequence

from slopewise.core.band import Spread
from slopewise.core.numbers import scaled
from slopewise.core.problem import WIDENING, Range, range_around

# Arithmetic slips land near the key, so named ranges may cover only this share of the values from
# half the key to one and a half times it. Otherwise too many slips would be given a name by chance.
NEAR_KEY_SHARE = 0.02
# Ranges can't be narrower than a unit, so many errors around a small key overrun that share. Past this
# one, the part is crowded.
CROWDED_SHARE = 0.035
# The least a range reaches: whatever the wrong value rounds to, a tie included.
_HALF_UNIT = 0.501


def is_near(value: float, key: float) -> bool:
    return abs(value - key) <= abs(key) / 2


def crowding(values: Iterable[float], key: float, places: int) -> float:
    """The share of slips that would round to one of these wrong values.

    A key of under three digits counts as uncrowded: any name there is hedged, or there would be none.
    """
    units: float = abs(key) * 10**places
    return (
        len({scaled(value, places) for value in values if is_near(value, key)}) / units if units >= 100 else 0
    )


def reach(spread: Spread, places: int) -> tuple[float, float]:
    """How many units the widened band reaches below and above the value."""
    scale = 10**places
    return (spread.value - spread.low) * scale + WIDENING, (spread.high - spread.value) * scale + WIDENING


def wrong_ranges(spreads: Sequence[Spread], key: float | None, places: int) -> list[Range]:
    """A range for each wrong value of one number. Those near the key, if one is passed, share a budget."""
    reaches = [reach(spread, places) for spread in spreads]
    if key is not None:
        near = [(sum(reaches[i]), i) for i, spread in enumerate(spreads) if is_near(spread.value, key)]
        budget = NEAR_KEY_SHARE * abs(key) * 10**places
        # The narrowest are served first, and what they don't need goes to the rest.
        for served, (width, index) in enumerate(sorted(near)):
            below, above = reaches[index]
            shrink = min(1.0, budget / (len(near) - served) / width)
            reaches[index] = max(below * shrink, _HALF_UNIT), max(above * shrink, _HALF_UNIT)
            budget -= sum(reaches[index])
    return [
        range_around(spread.value, below, above, places)
        for spread, (below, above) in zip(spreads, reaches, strict=True)
    ]
