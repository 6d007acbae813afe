"""The regression of x on y, which is not the line of y on x rearranged."""

import math
from random import Random

from slopewise.core.choices import choice
from slopewise.core.exercise import Exercise, Given, ImpossibleGivens, Story
from slopewise.core.formula import Value, Values
from slopewise.core.numbers import exact_text
from slopewise.core.steps import step
from slopewise.exercises.checks import variance_is_positive
from slopewise.exercises.draws import central_means, tidy, typical_slope
from slopewise.exercises.steps.line import SLOPE

REVERSE_SLOPE = step(
    "reverse_slope",
    "cov / var_y",
    # It is usually small, and is then multiplied by a large mean.
    least_places=3,
    errors={
        "inverse-as-regression": "var_x / cov",
        "line-x-on-y": "cov / var_x",
        "slope-inverted": "var_y / cov",
        "slope-over-sd": "cov / sqrt(var_y)",
        "slope-sd-squared-again": "cov / var_y**2",
        "slope-is-r": "cov / sqrt(var_x * var_y)",
        "slope-is-cov": "cov",
        "slope-ratio-of-means": "mean_x / mean_y",
        "slope-sign-lost": "-reverse_slope",
    },
)

REVERSE_INTERCEPT = step(
    "reverse_intercept",
    "mean_x - reverse_slope * mean_y",
    errors={
        "intercept-is-ybar": "mean_x",
        "intercept-added": "mean_x + reverse_slope * mean_y",
        "intercept-means-swapped": "mean_y - reverse_slope * mean_x",
        "intercept-negated": "reverse_slope * mean_y - mean_x",
        "intercept-no-slope": "mean_x - mean_y",
        "intercept-precedence": "(mean_x - reverse_slope) * mean_y",
    },
)

REARRANGED_SLOPE = step(
    "rearranged_slope",
    "1 / slope",
    "var_x / cov",
    least_places=3,
    errors={"inverse-as-regression": "cov / var_y", "inverse-slope-kept": ["slope", "-slope"]},
)

BETTER_LINE = choice(
    "better_line",
    "'x-on-y' if target == 'x' else 'y-on-x'",
    options=["x-on-y", "y-on-x", "neither"],
    wrong={"x-on-y": "line-x-on-y", "y-on-x": "inverse-as-regression", "neither": "inverse-as-regression"},
)


def moments_give_two_lines(givens: Values) -> None:
    if givens.get("var_y", 1) <= 0:
        raise ImpossibleGivens(
            f"var_y is {exact_text(givens['var_y'])}, so x can't be fitted on y. Give a variance above 0."
        )
    if givens.get("cov") == 0:
        raise ImpossibleGivens(
            "cov is 0, so the line of y on x is flat and can't be rearranged. Give a covariance other than 0."
        )
    if {"cov", "var_x", "var_y"} <= givens.keys() and givens["cov"] ** 2 >= givens["var_x"] * givens["var_y"]:
        raise ImpossibleGivens(
            f"cov is {exact_text(givens['cov'])}, but the two lines differ only if the correlation is "
            "strictly between -1 and 1. Give a covariance whose square is less than var_x times var_y."
        )


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    # Well below 1, so that the two lines plainly differ.
    r_squared = rng.uniform(0.45, 0.75)
    var_x = tidy((float(story.x.high - story.x.low) * rng.uniform(0.15, 0.25)) ** 2, 2)
    if {"cov", "var_y"} <= pinned.keys():
        var_x = tidy(pinned["cov"] ** 2 / (r_squared * pinned["var_y"]), 2)
    var_x = pinned.get("var_x", var_x)
    slope = typical_slope(rng, story)
    if "var_y" in pinned:
        slope = story.direction * math.sqrt(r_squared * pinned["var_y"] / var_x)
    cov = pinned.get("cov", tidy(slope, 2) * var_x)
    return {
        "cov": cov,
        "var_x": var_x,
        "var_y": tidy(cov**2 / (r_squared * var_x), 2),
        **central_means(rng, story),
        "target": rng.choice("xy"),
    }


EXERCISE = Exercise(
    difficulty=3,
    givens=[
        *map(Given, ("cov", "var_x", "var_y", "mean_x", "mean_y")),
        Given("target", options=("x", "y")),
    ],
    steps=[REVERSE_SLOPE, REVERSE_INTERCEPT, SLOPE, REARRANGED_SLOPE, BETTER_LINE],
    ask=["reverse_slope", "reverse_intercept", "rearranged_slope", "better_line"],
    draw=draw,
    checks=[variance_is_positive, moments_give_two_lines],
)
