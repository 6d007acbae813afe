"""Picking a test's rejection region on the t curve, and deciding by it."""

import math
from fractions import Fraction
from itertools import product
from random import Random

from msgspec.structs import replace

from slopewise.core.choices import choice
from slopewise.core.distributions import t_quantile
from slopewise.core.exercise import Exercise, Given, Story
from slopewise.core.figure import Curve, Figure, Note, Point
from slopewise.core.formula import Value, Values
from slopewise.core.numbers import fixed_text, rounded
from slopewise.core.steps import adapted, named
from slopewise.exercises.checks import shares_are_usable
from slopewise.exercises.steps.inference import CRITICAL_VALUE, DECISION
from slopewise.exercises.summaries import (
    ALTERNATIVE,
    SIDES,
    side_of,
    summaries_are_possible,
)

CURVES = "1234"
SHAPES = (*SIDES, "middle")
_PIECES = 48
_MARK_HEIGHT = 0.34


def _each_curve(test: str) -> list[str]:
    """For each curve, a rule that gives it if it passes the test, where # stands for its number."""
    return [f"'{curve}' if {test.replace('#', curve)} else None" for curve in CURVES]


def _first_curve(test: str) -> str:
    return " ".join(rule.removesuffix(" None") for rule in _each_curve(test)) + " None"


REGION = choice(
    "region",
    # The two cut-offs on offer are always more than twice this far apart.
    _first_curve("shape_# == alternative and abs(cut_# - t_critical) < 0.08"),
    options=list(CURVES),
    shuffled=False,
    errors={
        "tails-critical": _each_curve("shape_# == alternative"),
        "sides-confused": _each_curve(
            "shape_# != alternative and shape_# != 'middle' "
            "and (shape_# == 'two-sided' or alternative == 'two-sided')"
        ),
        "side-reversed": _each_curve(
            "shape_# != alternative and shape_# != 'two-sided' and alternative != 'two-sided'"
        ),
        "region-is-middle": _each_curve("shape_# == 'middle'"),
    },
)

_IS_SHADED = (
    "(abs(t) > cut_# if shape_# == 'two-sided' else t > cut_# if shape_# == 'greater' "
    "else -t > cut_# if shape_# == 'less' else abs(t) < cut_#)"
)
_IN_REGION = " or ".join(f"(region == '#' and {_IS_SHADED})".replace("#", curve) for curve in CURVES)
(_SHARED_DECISION,) = named(DECISION, "decision")
# The extra route lets a decision follow through from a wrongly chosen curve.
DECISION_BY_REGION = adapted(_SHARED_DECISION, f"'reject' if {_IN_REGION} else 'keep'")


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    n = pinned.get("n", rng.randint(8, 30))
    # At 1% the tails are too thin to see well.
    alpha = pinned.get("alpha", Fraction(rng.choice((5, 5, 10)), 100))
    alternative = pinned.get("alternative", rng.choice(("two-sided", side_of(story.direction))))
    near, far = (rounded(t_quantile(area, n - 2), 3) for area in (alpha, alpha / 2))
    rival = rng.choice(
        [each for each in (SHAPES if alternative == "two-sided" else SIDES) if each != alternative]
    )

    # Between the two cut-offs, or in the other tail, the decision depends on the right region.
    size = rng.choice((near * rng.uniform(0.5, 0.9), (near + far) / 2, far + rng.uniform(0.15, 0.7)))
    if alternative == "two-sided" and rng.random() < 0.25:
        size = far + rng.uniform(0.15, 0.7)
    is_contrary = alternative != "two-sided" and size > far and rng.random() < 0.4
    t = rounded(size * story.direction * (-1 if is_contrary else 1), 2)

    givens: dict[str, Value] = {"n": n, "alpha": alpha, "alternative": alternative, "t": t}
    # Both shapes come with both cut-offs, so that no curve is the odd one out.
    offered = rng.sample(list(product((alternative, rival), (near, far))), len(CURVES))
    for curve, (shape, cut) in zip(CURVES, offered, strict=True):
        givens |= {f"shape_{curve}": shape, f"cut_{curve}": cut}
    return givens


def _density(start: float, end: float, df: float) -> tuple[Point, ...]:
    peak = math.exp(math.lgamma((df + 1) / 2) - math.lgamma(df / 2)) / math.sqrt(df * math.pi)
    places = (start + (end - start) * piece / _PIECES for piece in range(_PIECES + 1))
    return tuple((round(t, 3), round(peak * (1 + t * t / df) ** (-(df + 1) / 2), 4)) for t in places)


def _t_curve(values: Values, curve: str, least_edge: float = 0) -> Figure:
    shape, cut, df = values[f"shape_{curve}"], values[f"cut_{curve}"], values["n"] - 2
    furthest = max(least_edge, *(values[f"cut_{each}"] for each in CURVES))
    edge = 2 * max(2, math.ceil(0.57 * furthest))
    left, right = (-edge, -cut), (cut, edge)
    stretches = {"two-sided": [left, right], "greater": [right], "less": [left], "middle": [(-cut, cut)]}[
        shape
    ]
    cuts = {"greater": [cut], "less": [-cut]}.get(shape, [-cut, cut])
    return Figure(
        "curve",
        curves=(
            Curve(_density(-edge, 0, df) + _density(0, edge, df)),
            *(Curve(((at, 0), (at, _MARK_HEIGHT)), "thin") for at in cuts),
            # A far tail is too low for its shading to show, so the axis is marked too.
            *(Curve(((start, 0), (end, 0)), "thick") for start, end in stretches),
        ),
        shades=tuple(((start, 0), *_density(start, end, df), (end, 0)) for start, end in stretches),
        notes=tuple(Note((at, _MARK_HEIGHT), fixed_text(at, 3).replace("-", "−"), "above") for at in cuts),
        caption=curve,
        x_range=(-edge, edge),
        y_range=(0, 0.4),
        axes="x",
    )


def figures(story: Story, values: Values) -> list[Figure]:
    return [_t_curve(values, curve) for curve in CURVES]


def solved_figures(story: Story, values: Values) -> list[Figure]:
    figure = _t_curve(values, values["region"], abs(values["t"]))
    return [replace(figure, name="solved", ringed=((values["t"], 0),))]


EXERCISE = Exercise(
    difficulty=2,
    givens=[
        Given("n"),
        Given("t"),
        Given("alpha", share=True),
        ALTERNATIVE,
        *(Given(f"shape_{curve}", options=SHAPES, internal=True) for curve in CURVES),
        *(Given(f"cut_{curve}", internal=True) for curve in CURVES),
    ],
    steps=[*CRITICAL_VALUE, REGION, DECISION_BY_REGION],
    ask=["region", "decision"],
    draw=draw,
    checks=[summaries_are_possible, shares_are_usable],
    figures=figures,
    solved_figures=solved_figures,
)
