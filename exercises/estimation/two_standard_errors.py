"""The standard errors of the mean of y and of one new y, at the same x."""

from math import sqrt
from random import Random

from slopewise.core.choices import select, statement
from slopewise.core.exercise import Exercise, Given, Story
from slopewise.core.formula import Value, Values
from slopewise.core.steps import adapted, named
from slopewise.exercises.draws import new_x, tidy
from slopewise.exercises.steps.intervals import INTERVALS_AT_X
from slopewise.exercises.stories import PLAIN
from slopewise.exercises.summaries import (
    draw_summary,
    summaries_are_possible,
)

LEVERAGE, SE_MEAN, SE_PREDICTION = named(INTERVALS_AT_X, "leverage", "se_mean", "se_prediction")
RESULTS = ("new_1", "new_2", "mean_1", "mean_2")

POSSIBLE = select(
    "possible_results",
    [
        *(statement(f"could_be_{each}", f"{each} > s", "pi-factor-below-one") for each in RESULTS[:2]),
        *(statement(f"could_be_{each}", f"{each} > s / sqrt(n)", "se-mean-floor") for each in RESULTS[2:]),
    ],
)


def _other_results(rng: Random, s: float, n: float) -> dict[str, Value]:
    """Standard errors that are clearly too small or clearly attainable, with at least one of each."""
    attainable = [False, *rng.sample([True, rng.random() < 0.6, rng.random() < 0.6], 3)]
    least_new, least_mean = s * sqrt(1 + 1 / n), s / sqrt(n)
    sizes = [
        *(
            least_new * rng.uniform(1.02, 1.12) if each else s * rng.uniform(0.5, 0.95)
            for each in attainable[:2]
        ),
        *(least_mean * (rng.uniform(1.2, 2) if each else rng.uniform(0.3, 0.75)) for each in attainable[2:]),
    ]
    return {name: tidy(size, 3) for name, size in zip(RESULTS, sizes, strict=True)}


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    sample = draw_summary(rng, story, pinned, range(6, 16))
    # Far enough from the mean for the distance to matter, and still among the data.
    sd_x = sqrt(sample["ss_xx"] / (sample["n"] - 1))
    distance = rng.choice((-1, 1)) * max(1, round(sd_x * rng.uniform(0.8, 1.6) / story.x.step)) * story.x.step
    x_new = pinned.get("x_new", sample["mean_x"] + distance)
    return {
        **sample,
        **new_x(story, x_new),
        "mean_x": x_new - distance,
        **_other_results(rng, float(sample["s"]), float(sample["n"])),
    }


def plausible(story: Story, values: Values) -> bool:
    is_usual: bool = story.x.low <= values["x_new"] <= story.x.high
    is_plain = story.id == PLAIN
    return (is_usual or is_plain) and len({values[each] for each in RESULTS}) == len(RESULTS)


EXERCISE = Exercise(
    difficulty=2,
    givens=[
        *(Given(name) for name in ("n", "s", "mean_x", "ss_xx", "x_new")),
        *(Given(name, internal=True) for name in ("x_in_full", *RESULTS)),
    ],
    steps=[
        adapted(LEVERAGE, errors={"predict-units": "1 / n + (x_in_full - mean_x)**2 / ss_xx"}),
        SE_MEAN,
        adapted(SE_PREDICTION, errors={"pi-factor-below-one": "s * sqrt(1 - leverage)"}),
        *POSSIBLE,
    ],
    ask=["se_mean", "se_prediction", "possible_results"],
    draw=draw,
    checks=[summaries_are_possible],
    plausible=plausible,
)
