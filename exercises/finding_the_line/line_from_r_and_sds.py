"""The line from a correlation, two standard deviations and two means."""

from random import Random

from slopewise.core.exercise import Exercise, Given, ImpossibleGivens, Story
from slopewise.core.formula import Value, Values
from slopewise.core.numbers import exact_text
from slopewise.core.steps import adapted
from slopewise.exercises.checks import correlation_is_in_range
from slopewise.exercises.draws import central_means, modest_spread, tidy
from slopewise.exercises.steps.line import INTERCEPT, LINE, SLOPE


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    return {
        "r": story.direction * rng.randint(55, 92) / 100,
        "sd_x": tidy(modest_spread(rng, story.x), 2),
        "sd_y": tidy(modest_spread(rng, story.y), 2),
        **central_means(rng, story),
    }


def spreads_are_positive(givens: Values) -> None:
    for name in ("sd_x", "sd_y"):
        if givens.get(name, 1) <= 0:
            raise ImpossibleGivens(
                f"{name} is {exact_text(givens[name])}, but data that have a correlation must vary. "
                "Give a standard deviation above 0."
            )


EXERCISE = Exercise(
    difficulty=1,
    givens=[Given(name) for name in ("r", "sd_x", "sd_y", "mean_x", "mean_y")],
    steps=[adapted(SLOPE, errors={"slope-variance-ratio": "r * sd_y**2 / sd_x**2"}), INTERCEPT, LINE],
    ask=["slope", "intercept"],
    draw=draw,
    checks=[correlation_is_in_range, spreads_are_positive],
)
