"""The t test of the slope against a value other than 0."""

from random import Random

from slopewise.core.distributions import t_quantile
from slopewise.core.exercise import Exercise, Given, ImpossibleGivens, Story
from slopewise.core.formula import Value, Values
from slopewise.core.steps import step
from slopewise.exercises.checks import shares_are_usable
from slopewise.exercises.draws import tidy, typical_slope
from slopewise.exercises.steps.inference import CRITICAL_VALUE, DECISION, P_VALUE
from slopewise.exercises.summaries import (
    ALTERNATIVE,
    as_precise_as,
    draw_alpha,
    summaries_are_possible,
)

T_FROM_CLAIM = step(
    "t",
    "(slope - null_slope) / se_slope",
    errors={
        "t-null-ignored": "slope / se_slope",
        "t-null-added": "(slope + null_slope) / se_slope",
        "t-difference-reversed": "(null_slope - slope) / se_slope",
        "t-null-unbracketed": "slope - null_slope / se_slope",
        "t-inverted": "se_slope / (slope - null_slope)",
        "t-extra-root-n": "(slope - null_slope) / (se_slope / sqrt(n))",
    },
)


def claim_is_not_zero(givens: Values) -> None:
    if givens.get("null_slope") == 0:
        raise ImpossibleGivens(
            "null_slope is 0, but this exercise tests a claim of some other slope. "
            "Give another value, or use slope-test."
        )


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    n, alpha = pinned.get("n", rng.randint(7, 20)), draw_alpha(rng, pinned)
    alternative = pinned.get("alternative", rng.choice(("two-sided", "two-sided", "greater", "less")))
    usual = pinned.get("null_slope") or pinned.get("slope") or typical_slope(rng, story)
    se = pinned.get("se_slope", tidy(abs(usual) * rng.uniform(0.07, 0.14), 2))

    critical = t_quantile(alpha / 2 if alternative == "two-sided" else alpha, n - 2)
    side = {"greater": 1, "less": -1}.get(alternative) or rng.choice((-1, 1))
    gap = side * se * critical * rng.choice((rng.uniform(0.5, 0.92), rng.uniform(1.08, 1.6)))
    null = pinned.get("null_slope", tidy(pinned["slope"] - gap if "slope" in pinned else usual, 2))
    return {
        "n": n,
        "slope": as_precise_as(null + gap, se),
        "se_slope": se,
        "null_slope": null,
        "alpha": alpha,
        "alternative": alternative,
    }


EXERCISE = Exercise(
    difficulty=2,
    givens=[
        Given("n"),
        Given("slope"),
        Given("se_slope"),
        Given("null_slope"),
        Given("alpha", share=True),
        ALTERNATIVE,
    ],
    steps=[T_FROM_CLAIM, *CRITICAL_VALUE, P_VALUE, *DECISION],
    ask=["t", "t_critical", "decision", "conclusion"],
    draw=draw,
    checks=[summaries_are_possible, shares_are_usable, claim_is_not_zero],
)
