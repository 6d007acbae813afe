"""A confidence interval for the slope, and what it says."""

from random import Random

from slopewise.core.choices import choice
from slopewise.core.distributions import t_quantile
from slopewise.core.exercise import Exercise, Given, Story
from slopewise.core.formula import Value, Values
from slopewise.exercises.checks import shares_are_usable
from slopewise.exercises.draws import tidy, typical_slope
from slopewise.exercises.steps.inference import CRITICAL_VALUE
from slopewise.exercises.steps.intervals import SLOPE_INTERVAL
from slopewise.exercises.summaries import (
    as_precise_as,
    draw_level,
    summaries_are_possible,
)

READINGS = ("confident", "method")

VERDICT = choice(
    "verdict",
    "'reject-outside' if slope_interval_low > 0 or slope_interval_high < 0 else 'keep-inside'",
    options=["reject-outside", "keep-inside", "reject-inside", "keep-outside", "by-eye", "own-centre"],
    wrong={
        "reject-outside": "interval-zero-misread",
        "keep-inside": "interval-zero-misread",
        "reject-inside": "decision-reversed",
        "keep-outside": "decision-reversed",
        "by-eye": "test-by-eye",
        "own-centre": "hypothesis-on-statistic",
    },
    shown=6,
)

MEANING = choice(
    "meaning",
    "reading",
    options=[*READINGS, "cases", "reversed", "height", "samples"],
    wrong={
        "cases": "ci-covers-data",
        "reversed": "slope-roles-reversed",
        "height": "interval-wrong-target",
        "samples": "ci-covers-estimates",
    },
    shown=4,
)


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    n, level = pinned.get("n", rng.randint(7, 18)), draw_level(rng, pinned)
    # The slope in standard errors: 0 is inside about half of the intervals, and never near an end.
    t = t_quantile((1 - level) / 2, n - 2) * rng.choice((rng.uniform(0.35, 0.7), rng.uniform(1.4, 2.2)))
    usual = abs(typical_slope(rng, story)) * min(1 / t, rng.uniform(0.2, 0.35))
    se = pinned.get("se_slope", tidy(abs(pinned.get("slope", 0)) / t or usual, 2))
    slope = as_precise_as(story.direction * t * se, se)
    return {"n": n, "slope": slope, "se_slope": se, "level": level, "reading": rng.choice(READINGS)}


def plausible(story: Story, values: Values) -> bool:
    # With a standard error of 1, leaving it out would go unnoticed.
    return bool(values["se_slope"] != 1)


EXERCISE = Exercise(
    difficulty=2,
    givens=[
        Given("n"),
        Given("slope"),
        Given("se_slope"),
        Given("level", share=True),
        Given("reading", options=READINGS, internal=True),
    ],
    steps=[*CRITICAL_VALUE, *SLOPE_INTERVAL, VERDICT, MEANING],
    ask=["t_critical", "slope_interval", "verdict", "meaning"],
    draw=draw,
    checks=[summaries_are_possible, shares_are_usable],
    plausible=plausible,
)
