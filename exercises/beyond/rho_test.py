"""The t test of a population correlation, from r and n alone."""

import math
from random import Random

from slopewise.core.exercise import Exercise, Given, ImpossibleGivens, Story
from slopewise.core.formula import Value, Values
from slopewise.core.numbers import exact_text, rounded
from slopewise.core.steps import adapted
from slopewise.exercises.checks import (
    FEWEST_POINTS,
    correlation_is_in_range,
    has_impossible_n,
    shares_are_usable,
)
from slopewise.exercises.steps.inference import CRITICAL_VALUE, DECISION, P_VALUE, T
from slopewise.exercises.summaries import ALTERNATIVE, draw_alpha

T_FROM_R = adapted(
    T,
    "r / sqrt((1 - r**2) / (n - 2))",
    "r * sqrt(n - 2) / sqrt(1 - written(r**2, places))",
    errors={
        "df-wrong": ["r * sqrt(n - 1) / sqrt(1 - r**2)", "r * sqrt(n) / sqrt(1 - r**2)"],
        "t-r-unsquared": "r * sqrt(n - 2) / sqrt(1 - r)",
        "t-root-dropped": [
            "r * sqrt(n - 2) / (1 - r**2)",
            "r * (n - 2) / sqrt(1 - r**2)",
            "r * (n - 2) / (1 - r**2)",
        ],
        "t-inverted": "sqrt(1 - r**2) / (r * sqrt(n - 2))",
        "r2-negative": "r * sqrt(n - 2) / sqrt(1 + r**2) if r < 0 else None",
    },
)


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    # Further down the t table, neighbouring rows are too alike to show a wrong df.
    n = pinned.get("n", rng.randint(8, 20))
    # Drawing t first makes either decision likely at any sample size.
    t = rng.uniform(1.0, 3.3)
    size = min(max(t / math.sqrt(t**2 + n - 2), 0.01), 0.99)
    r = pinned.get("r", story.direction * rounded(size, 2))
    one_sided = ["greater", "less"] if r > 0 else ["less", "greater"]
    return {
        "r": r,
        "n": n,
        "alpha": draw_alpha(rng, pinned),
        "alternative": rng.choices(["two-sided", *one_sided], weights=(10, 9, 1))[0],
    }


def can_be_tested(givens: Values) -> None:
    if has_impossible_n(givens):
        raise ImpossibleGivens(
            f"n is {exact_text(givens['n'])}, but it counts pairs and the test has n - 2 degrees of freedom. "
            f"Give a whole number of at least {FEWEST_POINTS}."
        )
    if abs(givens.get("r", 0)) == 1:
        raise ImpossibleGivens(
            f"r is {exact_text(givens['r'])}, so the points lie exactly on a line and t has no value. "
            "Give a correlation strictly between -1 and 1."
        )


EXERCISE = Exercise(
    difficulty=2,
    givens=[
        Given("r"),
        Given("n"),
        Given("alpha", share=True),
        ALTERNATIVE,
    ],
    steps=[T_FROM_R, *CRITICAL_VALUE, P_VALUE, *DECISION],
    ask=["t", "t_critical", "decision"],
    draw=draw,
    checks=[correlation_is_in_range, can_be_tested, shares_are_usable],
)
