"""Which interval a question calls for, what each covers, and what more data do to each."""

from random import Random

from slopewise.core.choices import choice, matching, select, statement
from slopewise.core.exercise import Exercise, Given, Story
from slopewise.core.formula import Value, Values
from slopewise.core.steps import Step
from slopewise.exercises.checks import shares_are_usable
from slopewise.exercises.draws import draw_line, fits_the_story, value_on
from slopewise.exercises.estimation._bands import ENDS, ends_at
from slopewise.exercises.summaries import as_precise_as, draw_level, draw_summary

INTERVALS = ("mean", "new", "slope")
_MIX_UPS = {("mean", "new"): "pi-for-ci", ("new", "mean"): "ci-for-pi"}


def _question(name: str, key: str) -> Step:
    wrong = {each: _MIX_UPS.get((key, each), "interval-wrong-target") for each in INTERVALS if each != key}
    return choice(name, repr(key), options=INTERVALS, wrong=wrong)


def _width(name: str, key: str, mix_up: dict[str, str]) -> Step:
    wrong = mix_up | dict.fromkeys(("same", "wider"), "interval-ignores-n")
    return choice(name, repr(key), options=("vanishes", "levels-off", "same", "wider"), wrong=wrong)


CALLED_FOR = matching(
    "called_for",
    [
        _question("average", "mean"),
        _question("long_run", "mean"),
        _question("line_height", "mean"),
        _question("next_case", "new"),
        _question("missing_record", "new"),
        _question("surprise", "new"),
        _question("rate", "slope"),
    ],
    shown=3,
)

COVERS = select(
    "covers",
    [
        statement("narrow_for_mean", "True", "pi-for-ci"),
        statement("wide_for_one", "True", "ci-for-pi"),
        statement("narrow_misses_cases", "True", "ci-covers-data"),
        statement("wide_has_both", "True", "ci-for-pi"),
        statement("narrow_holds_cases", "False", "ci-covers-data"),
        statement("narrow_for_one", "False", "ci-for-pi"),
        statement("narrow_has_both", "False", "ci-covers-data"),
        statement("wide_holds_sample", "False", "interval-for-every-x"),
    ],
    shown=4,
)

LARGER_SAMPLE = matching(
    "larger_sample",
    [
        _width("mean_width", "vanishes", {"levels-off": "ci-levels-off"}),
        _width("new_width", "levels-off", {"vanishes": "pi-shrinks-to-zero"}),
    ],
)


def draw(rng: Random, story: Story, pinned: Values) -> dict[str, Value]:
    sample = draw_summary(rng, story, {}, range(15, 41))
    x_new, level = value_on(rng, story.x, 0.25, 0.75), draw_level(rng, pinned)
    ends = ends_at({**sample, **draw_line(rng, story, {}), "level": level}, x_new)
    width = ends["mean_interval_high"] - ends["mean_interval_low"]
    printed = {name: as_precise_as(end, width / 2) for name, end in ends.items()}
    return {"n": sample["n"], "x_new": x_new, "level": level, **printed}


EXERCISE = Exercise(
    difficulty=2,
    givens=[Given("level", share=True), *(Given(name, internal=True) for name in ("n", "x_new", *ENDS))],
    steps=[*CALLED_FOR, *COVERS, *LARGER_SAMPLE],
    ask=["called_for", "covers", "larger_sample"],
    draw=draw,
    checks=[shares_are_usable],
    plausible=fits_the_story,
)
