"""What the exercises that start from a regression's summary figures share."""

from fractions import Fraction
from random import Random

from slopewise.core.exercise import Given, ImpossibleGivens, Story
from slopewise.core.formula import Values
from slopewise.core.numbers import Exact, Real, exact_text, places_for_digits, simplest
from slopewise.exercises.checks import FEWEST_POINTS, has_impossible_n
from slopewise.exercises.draws import tidy, value_on

SIDES = ("two-sided", "greater", "less")
ALTERNATIVE = Given("alternative", options=SIDES)

_WHY_POSITIVE = {
    "sse": "a sum of squares can't be negative, and at 0 the points have no scatter to estimate",
    "ss_xx": "a sum of squares can't be negative, and at 0 every x is the same, so no line can be fitted",
    "s": "a standard deviation can't be negative, and at 0 the points have no scatter",
    "se_slope": "a standard error can't be negative, and at 0 there is nothing to test or estimate",
}


def summaries_are_possible(givens: Values) -> None:
    if has_impossible_n(givens):
        raise ImpossibleGivens(
            f"n is {exact_text(givens['n'])}, but it counts the points, and a line uses up two degrees "
            f"of freedom. Give a whole number of at least {FEWEST_POINTS}."
        )
    for name, reason in _WHY_POSITIVE.items():
        if givens.get(name, 1) <= 0:
            raise ImpossibleGivens(
                f"{name} is {exact_text(givens[name])}, but {reason}. Give a value above 0."
            )


def draw_alpha(rng: Random, pinned: Values) -> Exact:
    alpha: Exact = pinned.get("alpha", Fraction(rng.choice((1, 5, 5, 5, 10)), 100))
    return alpha


def draw_level(rng: Random, pinned: Values) -> Exact:
    level: Exact = pinned.get("level", Fraction(rng.choice((90, 95, 95, 95, 99)), 100))
    return level


def side_of(value: Real) -> str:
    """The one-sided alternative that a value of this sign supports."""
    return "greater" if value > 0 else "less"


def as_precise_as(value: Real, standard_error: Real) -> Exact:
    """An estimate, rounded at the second digit of its standard error or to a whole number."""
    unit = Fraction(10) ** -max(0, places_for_digits(standard_error))
    return simplest(round(value / unit) * unit)


def draw_summary(rng: Random, story: Story, pinned: Values, sizes: range) -> dict[str, Exact]:
    """The n, mean_x, ss_xx and s of a sample that covers the story's usual values."""
    n = pinned.get("n", rng.choice(sizes))
    sd_x = float(story.x.high - story.x.low) * rng.uniform(0.22, 0.3)
    return {
        "n": n,
        "mean_x": pinned.get("mean_x", value_on(rng, story.x, 0.4, 0.6)),
        "ss_xx": pinned.get("ss_xx", tidy((n - 1) * sd_x**2, rng.choice((2, 3)))),
        "s": pinned.get("s", tidy(float(story.y.high - story.y.low) * rng.uniform(0.07, 0.16), 2)),
    }
