"""Turning a research question into hypotheses about the slope."""

from random import Random

from slopewise.core.choices import choice
from slopewise.core.exercise import Exercise, Given, Story
from slopewise.core.formula import Value, Values
from slopewise.exercises.draws import tidy, typical_slope
from slopewise.exercises.summaries import ALTERNATIVE, SIDES, side_of

PHRASINGS = ("first", "second", "third")

# Each value is offered with both symbols, so that the key isn't the option most like the others.
NULL = choice(
    "null_hypothesis",
    "'true-zero' if null_slope == 0 else 'true-claimed'",
    options=[f"{whose}-{what}" for whose in ("true", "sample") for what in ("zero", "claimed", "observed")],
    wrong={
        "true-zero": "t-null-ignored",
        "true-observed": "hypothesis-from-data",
        "sample-zero": "hypothesis-on-statistic",
        "sample-observed": "hypothesis-on-statistic",
    },
    errors={"hypothesis-on-statistic": "None if null_slope == 0 else 'sample-claimed'"},
    shown=6,
)

_SEEN = "('greater' if slope > null_slope else 'less')"
_UNSEEN = "('less' if slope > null_slope else 'greater')"

SIGN = choice(
    "alternative_sign",
    "alternative",
    options=[*SIDES, "equal"],
    wrong={"two-sided": "sides-confused", "equal": "hypotheses-swapped"},
    errors={
        "hypothesis-from-data": f"{_SEEN} if alternative == 'two-sided' else None",
        "sides-confused": f"{_UNSEEN} if alternative == 'two-sided' else None",
        "side-reversed": [
            "'less' if alternative == 'greater' else None",
            "'greater' if alternative == 'less' else None",
        ],
    },
)


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    usual = typical_slope(rng, story)
    null = pinned.get("null_slope", rng.choice((0, tidy(usual, 2))))
    one_sided = rng.choice(("greater", "less")) if null else side_of(usual)
    return {
        "null_slope": null,
        "slope": tidy((null or usual) * (1 + rng.choice((-1, 1)) * rng.uniform(0.1, 0.25)), 3),
        "alternative": rng.choices(("two-sided", one_sided), weights=(2, 3))[0],
        "phrasing": rng.choice(PHRASINGS),
    }


EXERCISE = Exercise(
    difficulty=1,
    givens=[
        Given("null_slope"),
        ALTERNATIVE,
        Given("slope", internal=True),
        Given("phrasing", options=PHRASINGS, internal=True),
    ],
    steps=[NULL, SIGN],
    ask=["null_hypothesis", "alternative_sign"],
    draw=draw,
)
