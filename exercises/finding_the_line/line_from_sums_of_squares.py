"""The equation of the line from centred sums and two means."""

from random import Random

from slopewise.core.exercise import Exercise, Given, ImpossibleGivens, Story
from slopewise.core.formula import Value, Values
from slopewise.core.numbers import exact_text
from slopewise.exercises.draws import central_means, modest_spread, tidy, typical_slope
from slopewise.exercises.steps.line import INTERCEPT, LINE, SLOPE


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    ss_xx = pinned.get("ss_xx", tidy(rng.randint(7, 15) * modest_spread(rng, story.x) ** 2, 2))
    return {
        "ss_xx": ss_xx,
        "ss_xy": tidy(typical_slope(rng, story) * ss_xx, 3),
        **central_means(rng, story),
    }


def x_varies(givens: Values) -> None:
    if givens.get("ss_xx", 1) <= 0:
        raise ImpossibleGivens(
            f"ss_xx is {exact_text(givens['ss_xx'])}, but a sum of squares can't be negative, "
            "and at 0 no line can be fitted. Give a value above 0."
        )


EXERCISE = Exercise(
    difficulty=1,
    givens=[Given(name) for name in ("ss_xy", "ss_xx", "mean_x", "mean_y")],
    steps=[SLOPE, INTERCEPT, LINE],
    ask=["line"],
    draw=draw,
    checks=[x_varies],
)
