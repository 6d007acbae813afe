"""Drawing numbers that suit a story and a hand calculator."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from random import Random
from statistics import fmean

from slopewise.core.arithmetic import Arithmetic
from slopewise.core.exact import as_floats
from slopewise.core.exercise import DIVISOR, Axis, Story
from slopewise.core.formula import Values
from slopewise.core.graph import Graph, graph_of, resolve
from slopewise.core.numbers import Exact, Real, places_for_digits, simplest
from slopewise.exercises.steps.inference import STANDARD_ERRORS, T
from slopewise.exercises.steps.regression import FIT

Column = tuple[Exact, ...]

_ON_THE_Y_AXIS = (
    *("y_new", "prediction", "mean_interval_low", "mean_interval_high"),
    *("prediction_interval_low", "prediction_interval_high"),
)


def tidy(value: Real, digits: int) -> Exact:
    """The value cut to a few significant digits, as a textbook would print it."""
    unit = Fraction(10) ** -places_for_digits(value, digits)
    return simplest(round(value / unit) * unit)


def value_on(rng: Random, axis: Axis, start: float = 0.0, end: float = 1.0) -> Exact:
    """A recorded value from this stretch of the axis, where 0 is its low end and 1 its high end."""
    last = len(axis.grid) - 1
    return simplest(axis.grid[rng.randint(math.ceil(start * last), math.floor(end * last))] * axis.step)


def value_within(rng: Random, column: Column) -> Exact:
    """A value inside the column's range, recorded no more finely than the column is."""
    grain = math.lcm(*(value.denominator for value in column))
    return simplest(Fraction(rng.randint(int(min(column) * grain), int(max(column) * grain)), grain))


def new_x(story: Story, x_new: Exact) -> dict[str, Exact]:
    """The x to predict at. Where x is recorded in hundreds or thousands, the question quotes it in full."""
    return {"x_new": x_new} | ({"x_in_full": x_new * story.x.scale} if story.x.scale > 1 else {})


def typical_slope(rng: Random, story: Story) -> float:
    """A slope that keeps the line inside the story's usual values."""
    steepest = (story.y.high - story.y.low) / (story.x.high - story.x.low)
    return story.direction * rng.uniform(0.45, 0.95) * float(steepest)


def draw_line(rng: Random, story: Story, pinned: Values) -> dict[str, Exact]:
    slope = pinned.get("slope", tidy(typical_slope(rng, story), rng.choice((2, 2, 3))))
    middle = Fraction(story.x.low + story.x.high, 2)
    height = value_on(rng, story.y, 0.45, 0.55) + Fraction(rng.randint(-4, 4), 10)
    return {"slope": slope, "intercept": pinned.get("intercept", tidy(height - slope * middle, 3))}


def _with_whole_mean(rng: Random, steps: list[int]) -> list[int]:
    """Nudge a few values by one step so that the mean falls on the grid."""
    excess = sum(steps) % len(steps)
    nudge, count = (-1, excess) if 2 * excess <= len(steps) else (1, len(steps) - excess)
    for row in rng.sample(range(len(steps)), count):
        steps[row] += nudge
    return steps


def _spread_over(rng: Random, axis: Axis, size: int) -> Column:
    """Rising values that cover most of the axis and, in a small sample, have a mean on the grid."""
    if size > len(axis.grid) - 3:
        return tuple(sorted(value_on(rng, axis) for _ in range(size)))
    while True:
        steps = sorted(rng.sample(axis.grid, size))
        if sum(steps) % size == 0 and steps[-1] - steps[0] >= 0.6 * len(axis.grid):
            return tuple(simplest(each * axis.step) for each in steps)


def _correlated(rng: Random, column: Column, axis: Axis, r: float) -> Column:
    """Values on the axis whose correlation with the column is close to r."""

    def standardised(values: list[float]) -> list[float]:
        mean = fmean(values)
        length = math.sqrt(math.fsum((value - mean) ** 2 for value in values)) or 1.0
        return [(value - mean) / length for value in values]

    signal = standardised([float(value) for value in column])
    noise = [rng.gauss(0, 1) for _ in column]
    overlap = math.fsum(s * e for s, e in zip(signal, noise, strict=True))
    noise = standardised([e - overlap * s for s, e in zip(signal, noise, strict=True)])
    shape = [r * s + math.sqrt(1 - r * r) * e for s, e in zip(signal, noise, strict=True)]

    room = len(axis.grid) - 3
    height = rng.uniform(0.55, 1.0) * room
    bottom = axis.grid[1] + rng.uniform(0, room - height)
    least, stretch = min(shape), height / (max(shape) - min(shape))
    steps = _with_whole_mean(rng, [round(bottom + (value - least) * stretch) for value in shape])
    return tuple(simplest(each * axis.step) for each in steps)


def draw_points(
    rng: Random,
    story: Story,
    pinned: Values,
    strength: tuple[float, float],
    sizes: Sequence[int] = (5, 5, 6, 6, 7, 8),
) -> dict[str, Column]:
    """One of `sizes` points, with |r| roughly in the range `strength`, built around any pinned column."""
    r = story.direction * rng.uniform(*strength)
    if "y" in pinned:
        return {"x": pinned.get("x") or _correlated(rng, pinned["y"], story.x, r), "y": pinned["y"]}
    x = pinned.get("x") or _spread_over(rng, story.x, rng.choice(sizes))
    if "x" not in pinned and not story.x.low <= pinned.get("x_new", story.x.low) <= story.x.high:
        shift = round(pinned["x_new"]) - value_within(rng, x)
        x = tuple(value + shift for value in x)
    return {"x": x, "y": _correlated(rng, x, story.y, r)}


def totals_of(points: Mapping[str, Column], names: Iterable[str]) -> dict[str, Exact]:
    """n and these raw sums, such as sum_xy, of the points."""
    factors = {name: [points[axis] for axis in name.removeprefix("sum_")] for name in names}
    sums = {name: sum(map(math.prod, zip(*columns, strict=True))) for name, columns in factors.items()}
    return {"n": len(points["x"]), **sums}


def fit(x: Sequence[Real], y: Sequence[Real]) -> dict[str, float]:
    """The regression of these points, by the steps' own names, for a draw that prints or sifts by it."""
    graph = _whole_fit()
    givens = as_floats({"x": tuple(x), "y": tuple(y), DIVISOR: "n-1"})
    return graph.evaluate(givens, graph.main, Arithmetic.FLOAT)


@cache
def _whole_fit() -> Graph:
    return graph_of(resolve(["x", "y", DIVISOR], frozenset("xy"), (*FIT, *STANDARD_ERRORS, T)))


def fits_the_story(story: Story, values: Values) -> bool:
    """No negative sales, no score of 104 out of 100, and no answer far outside the data."""
    heights = [values[name] for name in _ON_THE_Y_AXIS if name in values]
    inside = "x_needed" not in values or story.x.low <= values["x_needed"] <= story.x.high
    return inside and all(map(story.y.allows, heights))


def central_means(rng: Random, story: Story) -> dict[str, Exact]:
    return {"mean_x": value_on(rng, story.x, 0.35, 0.65), "mean_y": value_on(rng, story.y, 0.35, 0.65)}


def modest_spread(rng: Random, axis: Axis) -> float:
    """A standard deviation that keeps data with a central mean within the axis's usual values."""
    return float(axis.high - axis.low) * rng.uniform(0.16, 0.28)
