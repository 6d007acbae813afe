"""Finding an author's mistakes that need no draw: unknown names and missing words."""

import re
from collections.abc import Iterator
from contextlib import suppress

from slopewise.core.arithmetic import FUNCTION_NAMES, NO_VALUE
from slopewise.core.assignment import Settings
from slopewise.core.errors import AuthorError, WordingError, suggestion
from slopewise.core.exercise import DIVISOR, Exercise, Given
from slopewise.core.formula import PLACES, Values, formula
from slopewise.core.graph import Graph
from slopewise.core.steps import Kind, Step
from slopewise.core.working import same
from slopewise.render.notation import notations
from slopewise.render.telling import Telling
from slopewise.render.wording import ExerciseWording, Wording, wording

# Shared steps read these too, where an exercise has them.
_WITHOUT_SYMBOLS = {DIVISOR, PLACES, "alternative", "x_in_full", "p_range", "decision"}
_KEYS = {
    "steps": ("ask", "how", "name", "unit", "label", "hidden", "on_formula_sheet", "options", "rows", "why"),
    "misconceptions": ("did", "fix"),
    "figures": ("alt", "x", "y"),
}


def _unknown_names(exercise: Exercise) -> Iterator[str]:
    own = {given.name for given in exercise.givens} | {step.name for step in exercise.steps}
    for name in own & (FUNCTION_NAMES | {PLACES, DIVISOR}):
        yield f'"{name}" already has a meaning in formulas. Give that step or given another name.'
    known = (
        own
        | _WITHOUT_SYMBOLS
        | notations()[Settings().notation].symbols.keys()
        | wording("en").messages["symbols"].keys()
    )
    for step in exercise.steps:
        wrong = (text for each in step.misconceptions for _, text in each.formulas)
        for text in (*step.formulas, *wrong):
            try:
                unknown = [name for name in formula(text).inputs if name not in known]
            except AuthorError as error:
                yield f'In the step "{step.name}": {error}'
                continue
            for name in unknown:
                fix = suggestion(name, sorted(own))
                yield f'In the step "{step.name}", "{name}" is not a given or a step. {fix}'


def _missing_words(telling: Telling, step: Step, exercise: Exercise) -> Iterator[str]:
    words, name = telling.step(step.name), step.name
    if name in exercise.askable and "ask" not in words:
        yield f'The step "{name}" has no question. Add ask = "..." under [steps.{name}].'
    if name in exercise.askable:
        needed = {"options": step.options, "rows": step.numbers if step.kind.is_chosen else ()}
        for table, keys in needed.items():
            if missing := [key for key in keys if key not in words.get(table, {})]:
                yield f'The step "{name}" has no words for {", ".join(missing)} under [steps.{name}.{table}].'
    if step.kind in (Kind.NUMBER, Kind.PROPORTION):
        for each in telling.graph.main[name].inputs:
            is_a_word = any(given.name == each and given.options for given in exercise.givens)
            is_a_choice = each in telling.graph.steps and telling.graph.steps[each].options
            if (
                each not in telling.symbols
                and each not in _WITHOUT_SYMBOLS
                and not is_a_word
                and not is_a_choice
            ):
                yield f'The step "{name}" uses "{each}", which needs a symbol under [symbols].'
    for error in dict.fromkeys(each.id for each in step.misconceptions):
        entry = telling.words.misconceptions.get(error, {}) | telling.exercise.table("misconceptions").get(
            error, {}
        )
        if not {"did", "fix"} <= entry.keys():
            yield f'In the step "{name}", "{error}" needs did and fix under [misconceptions.{error}].'


def _texts(entry: object, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(entry, dict):
        for key, value in entry.items():
            yield from _texts(value, f"{place}.{key}")
    elif isinstance(entry, str):
        yield place, entry


def _faulty_tables(wording: ExerciseWording) -> Iterator[str]:
    for table in ("symbols", "words", *_KEYS):
        for place, text in _texts(wording.table(table), table):
            if re.search(r"[\x00-\x09\x0b-\x1f]", text) or (table == "symbols" and "\n" in text):
                yield f"In {place}, a backslash between double quotes was lost. Put LaTeX in single quotes."
    for table, keys in _KEYS.items():
        for name, entry in wording.table(table).items():
            if not isinstance(entry, dict):
                yield f"Under [{table}], {name} needs a heading of its own: [{table}.{name}]."
            for key in entry.keys() - keys:
                yield f'[{table}.{name}] has no key "{key}". {suggestion(key, keys)}'


def vet(exercise: Exercise, words: Wording) -> None:
    """Raise AuthorError for the first mistake."""
    if not all(isinstance(each, Given) for each in exercise.givens):
        raise AuthorError('Write each of its givens as Given("name").')
    if not all(isinstance(each, Step) for each in exercise.steps):
        raise AuthorError("Each of its steps must be a step. Put * before one that is several, as in *FIT.")
    for mistake in _unknown_names(exercise):
        raise AuthorError(mistake)
    for name in exercise.ask:
        if name not in exercise.askable:
            fix = suggestion(name, exercise.askable)
            raise AuthorError(f'ask lists "{name}", which is not a step. {fix}')
    for mistake in _faulty_tables(words.exercise(exercise.id)):
        raise WordingError(mistake)
    telling = Telling(exercise.graph, {}, Settings(), words, exercise.id)
    for step in exercise.graph.steps.values():
        for mistake in _missing_words(telling, step, exercise):
            raise WordingError(mistake)


def vet_routes(graph: Graph, values: Values) -> None:
    """Raise AuthorError if a route that doesn't round gives another value than its step's formula."""
    for name, routes in graph.routes.items():
        for route in (
            each for each in routes[1:] if "rounded" not in each.text and "written" not in each.text
        ):
            with suppress(*NO_VALUE):
                result, right = route(values), values[name]
                if result != right if isinstance(right, str) else not same(result, right):
                    raise AuthorError(
                        f'In the step "{name}", "{route.text}" disagrees with the first formula.'
                    )
