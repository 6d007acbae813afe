"""The rounding band: how far honest rounding, and other routes, can move each step.

Each step's rounding opens up to two lanes, one down and one up. A lane carries that single change
through the later steps, so changes that cancel (a slope's, in a prediction near the mean) stay
cancelled. A step's band is the sum of its lanes' moves.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product

from msgspec import Struct

from slopewise.core.arithmetic import NO_VALUE
from slopewise.core.formula import PLACES, Formula, Value, Values
from slopewise.core.graph import Graph, Variant
from slopewise.core.numbers import TIE, places_for_digits

# A move smaller than this share of the value is float noise.
_NOISE = 1e-13


class Spread(Struct, gc=False):
    """A step's value and the values that honest students hold in its place."""

    value: Value
    # The band, before the student rounds this step itself.
    low: Value
    high: Value
    lanes: dict[str, float]
    # The least and greatest roundings of the exact value, when they differ from it.
    written: tuple[float, float] | None = None


Spreads = Mapping[str, Spread]


def fixed(value: Value) -> Spread:
    return Spread(value, value, value, {})


def through(formula: Formula, spreads: Spreads) -> Spread:
    """The spread of a formula's result."""
    function = formula.on_floats
    values: list[Value] = []
    moving = []
    for name in formula.inputs:
        each = spreads[name]
        if each.lanes:
            moving.append((len(values), each))
        values.append(each.value)
    centre = function(*values)
    if not moving or isinstance(centre, str):
        return Spread(centre, centre, centre, {})

    arguments: dict[str, list[Value]] = {}
    for place, each in moving:
        for lane, value in each.lanes.items():
            if lane not in arguments:
                arguments[lane] = values.copy()
            arguments[lane][place] = value
    lanes = {}
    low = high = centre
    noise = abs(centre) * _NOISE
    below, above = centre - noise, centre + noise
    for lane, moved in arguments.items():
        try:
            result = function(*moved)
        except NO_VALUE:
            continue  # Whoever rounds their way to a division by zero keeps more places.
        if result < below:
            low += result - centre
        elif result > above:
            high += result - centre
        else:
            continue
        lanes[lane] = result

    if len(moving) > 1:
        # The calculator's way: the inputs are found exactly, and only then rounded.
        for corner in product(*[spreads[name].written or (spreads[name].value,) for name in formula.inputs]):
            try:
                result = function(*corner)
            except NO_VALUE:
                continue
            if result < low:
                low = result
            elif result > high:
                high = result
    return Spread(centre, low, high, lanes)


@cache
def _scales(places: int) -> tuple[float, ...]:
    return tuple(10.0 ** (places + more) for more in range(3))


def _roundings(low: float, high: float, places: int) -> tuple[float, float]:
    """The least and greatest that values from low to high become at these places or more."""
    least, greatest = low, high
    for scale in _scales(places):
        # A tie goes either way: people round halves up, and software often to even.
        if (down := math.ceil(low * scale - 0.5 - TIE) / scale) < least:
            least = down
        if (up := math.floor(high * scale + 0.5 + TIE) / scale) > greatest:
            greatest = up
    return least, greatest


def _shared_lanes(routes: Sequence[Spread]) -> dict[str, float]:
    """The part of each move that every route makes. Only that can be relied on to cancel later."""
    main = routes[0]
    lanes = main.lanes.copy()
    for route in routes[1:]:
        for lane, moved in list(lanes.items()):
            move, other = moved - main.value, route.lanes.get(lane, route.value) - route.value
            if move * other <= 0:
                del lanes[lane]
            elif abs(other) < abs(move):
                lanes[lane] = main.value + other
    return lanes


def carried(name: str, routes: Sequence[Spread], places: int) -> Spread:
    """A step reached by any of these routes and then rounded, as later steps receive it."""
    main = routes[0]
    value = main.value
    if isinstance(value, str):
        return main
    low, high = main.low, main.high
    for route in routes:
        if route.low < low:
            low = route.low
        if route.high > high:
            high = route.high
    if low == high and (low * 10**places) % 1 == 0:
        return main
    places = max(places, places_for_digits(value))
    least, greatest = _roundings(low, high, places)
    written = (least, greatest) if low == high else _roundings(value, value, places)

    # The step's own lanes hold only what the earlier lanes don't already account for.
    lanes = _shared_lanes(routes)
    down, up = least - value, greatest - value
    for moved in lanes.values():
        if moved < value:
            down -= moved - value
        else:
            up -= moved - value
    noise = abs(value) * _NOISE
    if down < -noise:
        lanes[f"{name}-"] = value + down
    if up > noise:
        lanes[f"{name}+"] = value + up
    return Spread(value, low, high, lanes, written if written[1] - written[0] > noise else None)


def reached(formulas: Sequence[Formula], spreads: Spreads, places: int) -> list[Spread]:
    """The results of those formulas that have one."""
    results = []
    for each in formulas:
        try:
            results.append(
                through(each, {**spreads, PLACES: fixed(places)} if PLACES in each.inputs else spreads)
            )
        except NO_VALUE:
            continue
    return results


def spread_out(
    graph: Graph,
    values: Values,
    names: Iterable[str],
    places: Mapping[str, int],
    every_route: bool,
    held: Spreads | None = None,
) -> dict[str, Spread]:
    """The spreads of these steps around their `values`. Those in `held` are taken as they are."""
    spreads = {name: fixed(value) for name, value in values.items() if name not in graph.main}
    spreads.update(held or {})
    for name in names:
        if name not in values or name in spreads:
            continue
        routes = reached(graph.routes[name] if every_route else (graph.main[name],), spreads, places[name])
        value = values[name]
        if not routes or isinstance(value, str):
            spreads[name] = fixed(value)
            continue
        if drift := value - routes[0].value:
            # Floats lose digits on data such as years; the moves hold, so recentre them.
            main = routes[0]
            lanes = {lane: moved + drift for lane, moved in main.lanes.items()}
            routes[0] = Spread(value, main.low + drift, main.high + drift, lanes)
        spreads[name] = carried(name, routes, places[name])
    return spreads


def spread_mistake(
    graph: Graph, spreads: Spreads, variant: Variant, spoiled: Sequence[str], places: Mapping[str, int]
) -> dict[str, Spread]:
    """The spreads of someone who makes this error. Steps that then have no value are left out."""
    result = dict(spreads)
    last = spoiled[-1] if spoiled else None
    for name in (*variant.formulas, *spoiled):
        formula = variant.formulas.get(name)
        source = spreads if formula else result
        formula = formula or graph.main[name]
        try:
            spread = through(formula, source)
        except NO_VALUE:
            result.pop(name, None)
            continue
        if formula.with_roots_rounded:
            for other in reached((formula.with_roots_rounded,), source, places[name]):
                spread.low, spread.high = min(spread.low, other.low), max(spread.high, other.high)
        result[name] = carried(name, (spread,), places[name]) if last and name != last else spread
    return result
