"""One [[problem]] of a quiz file."""

from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_lowercase
from typing import Any

from slopewise.core import user_values as read
from slopewise.core.errors import InputError, suggestion
from slopewise.core.exercise import Exercise, Given, Story
from slopewise.core.formula import Value
from slopewise.core.steps import Kind
from slopewise.exercises.checks import FEWEST_POINTS
from slopewise.exercises.stories import PLAIN, PLAIN_STORIES, suitable_stories
from slopewise.generator.samples import LARGEST_SAMPLE, Population, data_set, data_sets
from slopewise.generator.sources import Sources

MOST_PROBLEMS = 100
MOST_DECIMALS = 8
MOST_POINTS_IN_A_COLUMN = 200
USUAL_SAMPLE = 8

KEYS = (
    *("exercise", "topic", "pool", "difficulty", "count", "ask", "choices", "points", "decimals"),
    *("given", "story", "data", "columns", "sample"),
)
_CAN_BE_OFFERED = (Kind.NUMBER, Kind.PROPORTION, Kind.LINE, Kind.INTERVAL)


@dataclass(frozen=True, eq=False)
class Recipe:
    """How to set one exercise."""

    place: str
    exercise: Exercise
    ask: tuple[str, ...]
    decimals: int
    pinned: dict[str, Value]
    stories: tuple[Story, ...]
    # The numeric parts that are asked as multiple choice.
    choices: frozenset[str]
    # Real data to sample instead of drawing points, and the size of a sample.
    populations: tuple[Population, ...]
    sample: int


@dataclass(frozen=True, eq=False)
class Block:
    """With several recipes, each student gets `count` of them."""

    recipes: list[Recipe]
    count: int
    points: Fraction | None


def _given(given: Given, value: object) -> Value:
    if given.options:
        return read.one_of(value, given.name, given.options)
    if given.share:
        text = value.removesuffix("%") if isinstance(value, str) else value
        return read.as_share(read.exact_number(text, given.name))
    if not given.column:
        return read.exact_number(value, given.name)
    if not isinstance(value, list):
        raise InputError(f"{given.name} is {read.shown(value)}. Give a list of numbers, such as [1, 2, 3].")
    if len(value) > MOST_POINTS_IN_A_COLUMN:
        raise InputError(
            f"{given.name} has {len(value):,} values. A sheet can print {MOST_POINTS_IN_A_COLUMN}."
        )
    return tuple(read.exact_number(each, f"value {row} of {given.name}") for row, each in enumerate(value, 1))


def _pinned(value: object, exercise: Exercise) -> dict[str, Value]:
    givens = {given.name: given for given in exercise.givens if not given.internal}
    if value and not givens:
        raise InputError(f"{exercise.id} has no givens to pin. Delete the line that starts with given.")
    table = read.table_of(value, exercise.id, givens, noun="given")
    pinned = {name: _given(givens[name], each) for name, each in table.items()}
    exercise.check(pinned)
    return pinned


def _asked(value: object, exercise: Exercise) -> tuple[str, ...]:
    asked = tuple(name.lower() for name in read.names_in(value, "ask"))
    if len(asked) > len(ascii_lowercase):
        raise InputError(f"ask lists {len(asked)} steps. A problem can have {len(ascii_lowercase)} parts.")
    for name in asked:
        if name not in exercise.askable:
            raise InputError(
                f'{exercise.id} has no step "{name}" to ask. {suggestion(name, exercise.askable)}'
            )
        if asked.count(name) > 1:
            raise InputError(f'ask lists "{name}" twice. Keep one.')
    return asked


def _choices(value: object, exercise: Exercise, asked: tuple[str, ...]) -> frozenset[str]:
    numeric = [name for name in asked if exercise.graph.steps[name].kind in _CAN_BE_OFFERED]
    if isinstance(value, bool):
        return frozenset(numeric if value else ())
    if not numeric:
        raise InputError(f"{exercise.id} asks for no number here. Delete the line that starts with choices.")
    return frozenset(read.one_of(name, "choices", numeric) for name in read.names_in(value, "choices"))


def _stories(
    table: dict[str, Any], exercise: Exercise, pinned: dict[str, Value], sources: Sources
) -> tuple[Story, ...]:
    available = sources.stories()
    if "story" not in table:
        return suitable_stories(exercise, pinned, available)
    if not exercise.has_stories:
        raise InputError(f"{exercise.id} has its own settings. Delete the line that starts with story.")
    names = [
        read.one_of(name, "story", [*available, PLAIN]) for name in read.names_in(table["story"], "story")
    ]
    chosen = tuple(
        story for name in names for story in ([available[name]] if name in available else PLAIN_STORIES)
    )
    for story in chosen:
        if story.id != PLAIN and not exercise.suits(story):
            suited = ", ".join(name for name, each in available.items() if exercise.suits(each))
            raise InputError(f'the story "{story.id}" doesn\'t suit {exercise.id}. Choose from: {suited}.')
    return chosen


def _populations(
    table: dict[str, Any], exercise: Exercise, sources: Sources
) -> tuple[tuple[Population, ...], int]:
    if "data" not in table and not exercise.sample:
        if stray := table.keys() & {"sample", "columns"}:
            raise InputError(f'{min(stray)} goes with data. Add a line such as data = "marks.csv".')
        return (), 0
    if not exercise.takes_data:
        raise InputError(
            f"{exercise.id} doesn't start from a table, so it can't use data. Try line-from-data."
        )
    if "story" in table or table.get("given", {}).keys() & {"x", "y"}:
        raise InputError("data brings its own story, x and y. Delete the story, or the pinned x and y.")
    columns = read.names_in(table["columns"], "columns") if "columns" in table else None
    if columns and len(columns) != 2:
        raise InputError('columns must name x and then y, as in columns = ["hours", "grade"].')
    size = read.whole_number(
        table.get("sample", exercise.sample or USUAL_SAMPLE), "sample", FEWEST_POINTS, LARGEST_SAMPLE
    )
    if "data" in table:
        found = [sources.population(name, columns) for name in read.names_in(table["data"], "data")]
    else:
        everything = [data_set(name) for name in data_sets()]
        found = [each for each in everything if len(each) >= 1.2 * size] or [max(everything, key=len)]
    if (rows := min(map(len, found))) < size:
        raise InputError(
            f"the data have {rows} rows, too few for a sample of {size}. Set sample to {rows} or less."
        )
    return tuple(found), size


def _recipe(table: dict[str, Any], exercise: Exercise, place: str, decimals: int, sources: Sources) -> Recipe:
    pinned = _pinned(table.get("given", {}), exercise)
    asked = _asked(table.get("ask", exercise.ask), exercise)
    is_table_pinned = "x" in pinned and "data" not in table
    populations, sample = ((), 0) if is_table_pinned else _populations(table, exercise, sources)
    return Recipe(
        place,
        exercise,
        asked,
        read.whole_number(table.get("decimals", decimals), "decimals", 0, MOST_DECIMALS),
        pinned,
        tuple(each.story for each in populations) or _stories(table, exercise, pinned, sources),
        _choices(table.get("choices", False), exercise, asked),
        populations,
        sample,
    )


def unpinned(recipe: Recipe, sources: Sources) -> Recipe:
    """The recipe with its amounts drawn, and only choices such as a confidence level still pinned."""
    exercise = recipe.exercise
    kept = {name: value for name, value in recipe.pinned.items() if name not in exercise.measured}
    if kept == recipe.pinned:
        return recipe
    populations, sample = (
        (recipe.populations, recipe.sample) if recipe.populations else _populations({}, exercise, sources)
    )
    stories = tuple(each.story for each in populations) or suitable_stories(exercise, kept, sources.stories())
    return replace(recipe, pinned=kept, stories=stories, populations=populations, sample=sample)


def _exercises(table: dict[str, Any], sources: Sources) -> list[Exercise]:
    named = [key for key in ("exercise", "topic", "pool") if key in table]
    if len(named) != 1:
        raise InputError(
            f"it has {' and '.join(named)}. Keep one."
            if named
            else 'it names no exercise. Add a line such as exercise = "line-from-data".'
        )
    names = read.names_in(table[named[0]], named[0])
    if named == ["topic"]:
        topics = sources.topics()
        wanted = [read.one_of(name, "topic", dict.fromkeys(topics.values())) for name in names]
        names = [name for name, topic in topics.items() if topic in wanted]
    found = [sources.exercise(name) for name in dict.fromkeys(names)]
    if "data" in table and named == ["topic"]:
        found = [each for each in found if each.takes_data] or found
    if "difficulty" in table:
        entries = table["difficulty"] if isinstance(table["difficulty"], list) else [table["difficulty"]]
        levels = [read.whole_number(each, "difficulty", 1, 3) for each in entries]
        if not (found := [each for each in found if each.difficulty in levels]):
            raise InputError('no exercise here has that difficulty. "slopewise list" shows each one\'s.')
    return found


def read_block(table: dict[str, Any], place: str, decimals: int, sources: Sources) -> Block:
    recipes = [_recipe(table, exercise, place, decimals, sources) for exercise in _exercises(table, sources)]
    points = Fraction(read.exact_number(table["points"], "points")) if "points" in table else None
    if points is not None and points <= 0:
        raise InputError(f"points is {read.shown(table['points'])}. Give a number above 0.")
    if points is None and len(recipes) > 1:
        # Every student's sheet must be out of the same total, whichever exercises it has.
        points = Fraction(max(len(recipe.ask) for recipe in recipes))
    return Block(recipes, read.whole_number(table.get("count", 1), "count", 1, MOST_PROBLEMS), points)
