"""Converting a reported p-value to the test in hand, deciding by it, and saying what it means."""

from fractions import Fraction
from random import Random

from msgspec.structs import replace

from slopewise.core.choices import select, statement
from slopewise.core.exercise import Exercise, Given, ImpossibleGivens, Story
from slopewise.core.formula import Value, Values
from slopewise.core.numbers import exact_text
from slopewise.core.steps import misconceptions_of, named
from slopewise.exercises.checks import shares_are_usable
from slopewise.exercises.draws import tidy, typical_slope
from slopewise.exercises.steps.inference import DECISION, P_VALUE
from slopewise.exercises.summaries import ALTERNATIVE, draw_alpha, side_of

_AGAINST = "alternative != 'two-sided' and (slope > 0) != (alternative == 'greater')"

# The report is one-tailed when the test is two-sided, and two-tailed when it is one-sided.
CONVERTED_P = replace(
    P_VALUE,
    formulas=(
        f"2 * p_reported if alternative == 'two-sided' "
        f"else 1 - p_reported / 2 if {_AGAINST} else p_reported / 2",
    ),
    misconceptions=misconceptions_of(
        "p_value",
        {
            "tails-p": ["p_reported", "p_reported / 2 if alternative == 'two-sided' else 2 * p_reported"],
            "tails-direction": [
                f"p_reported / 2 if {_AGAINST} else None",
                f"None if alternative == 'two-sided' or ({_AGAINST}) else 1 - p_reported / 2",
            ],
        },
    ),
)

MEANING = select(
    "meaning",
    [
        statement("share_of_samples", "True", "p-as-probability"),
        statement("assumes_null", "True", "p-as-probability"),
        statement("chance_of_null", "False", "p-as-probability"),
        statement("chance_of_slope", "False", "p-as-probability"),
        statement("slope_settles_it", "False", "test-by-eye"),
        statement("plot_settles_it", "False", "test-by-eye"),
        statement("slope_by_chance", "True", "test-by-eye"),
        statement("measures_size", "False", "significant-as-strong"),
        statement("depends_on_n", "True", "significant-as-strong"),
        statement("shows_null", "False", "accepts-null"),
    ],
    shown=4,
)


def report_is_possible(givens: Values) -> None:
    p = givens.get("p_reported", Fraction(1, 10))
    if not 0 < p < 1:
        raise ImpossibleGivens(
            f"p_reported is {exact_text(p)}. Give a p-value between 0 and 1, such as 0.03."
        )
    if givens.get("alternative") == "two-sided" and p >= 0.5:
        raise ImpossibleGivens(
            f"p_reported is {exact_text(p)}, but for a two-sided test it is the one tail beyond t. "
            "Give a value under 0.5, or a one-sided alternative."
        )
    if givens.get("slope") == 0:
        raise ImpossibleGivens("slope is 0, so it points to neither tail. Give a slope other than 0.")


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    alpha = draw_alpha(rng, pinned)
    expected = side_of(pinned.get("slope", story.direction))
    can_double = pinned.get("p_reported", 0) < 0.5
    alternative = pinned.get("alternative", "two-sided" if can_double and rng.random() < 0.4 else expected)
    # Now and then the sample points the other way from the research question.
    sign = -1 if alternative == expected and rng.random() < 0.2 else 1
    # Near enough to alpha that the wrong number of tails often changes the decision.
    p = alpha * rng.choice((rng.uniform(0.3, 0.9), rng.uniform(0.55, 0.9), rng.uniform(1.1, 1.9)))
    if alternative == "two-sided" and rng.random() < 0.3:
        p = alpha * rng.uniform(1.1, 1.9)
    return {
        "slope": tidy(sign * typical_slope(rng, story) * rng.uniform(0.4, 0.9), 2),
        "p_reported": tidy(p / 2 if alternative == "two-sided" else min(2 * p, 0.9), 2),
        "alpha": alpha,
        "alternative": alternative,
    }


EXERCISE = Exercise(
    difficulty=2,
    givens=[Given("slope"), Given("p_reported"), Given("alpha", share=True), ALTERNATIVE],
    steps=[CONVERTED_P, *named(DECISION, "decision"), *MEANING],
    ask=["p_value", "decision", "meaning"],
    draw=draw,
    checks=[shares_are_usable, report_is_possible],
)
