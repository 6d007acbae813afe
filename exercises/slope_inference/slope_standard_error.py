"""From the sums of squares to s and the standard error of the slope."""

from random import Random

from slopewise.core.exercise import Exercise, Given, Story
from slopewise.core.formula import Value, Values
from slopewise.core.steps import named
from slopewise.exercises.draws import tidy
from slopewise.exercises.steps.inference import STANDARD_ERRORS
from slopewise.exercises.steps.summary import MOMENTS
from slopewise.exercises.summaries import (
    draw_summary,
    summaries_are_possible,
)


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    sample = draw_summary(rng, story, pinned, range(6, 17))
    sse = tidy((sample["n"] - 2) * sample["s"] ** 2 * rng.uniform(1, 1.5), 3)
    return {"n": sample["n"], "sse": sse, "ss_xx": sample["ss_xx"]}


EXERCISE = Exercise(
    difficulty=1,
    givens=[Given("n"), Given("sse"), Given("ss_xx")],
    # The standard deviation of x is here for the error of dividing by it.
    steps=[*named(MOMENTS, "var_x", "sd_x"), *STANDARD_ERRORS],
    ask=["s", "se_slope"],
    draw=draw,
    checks=[summaries_are_possible],
)
