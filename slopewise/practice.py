"""Problems drawn one at a time for someone to practise on, which needs both the generator and the grader."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from slopewise.core.assignment import Assignment, Sheet
from slopewise.core.errors import InputError
from slopewise.core.exercise import DIVISOR
from slopewise.core.marks import Answers
from slopewise.core.problem import Problem
from slopewise.core.steps import Kind
from slopewise.exercises import find_exercise, topics
from slopewise.generator.quiz import Quiz, quiz_of_one
from slopewise.generator.samples import LARGEST_PRINTED_SAMPLE
from slopewise.generator.sheets import SheetMaker, empty_assignment
from slopewise.grader.marked import MarkedProblem, MarkedSheet
from slopewise.render.telling import Telling

_MOST_DRAWS = 12
_MOST_STEPS = 20


@dataclass(frozen=True)
class Drawn:
    assignment: Assignment
    problem: Problem
    seed: int

    def marked(self, answers: Answers) -> MarkedProblem:
        return MarkedSheet(self.assignment, Sheet("", None, [self.problem]), answers).problems[0]


def _first_problem(quiz: Quiz, seed: int) -> Drawn:
    assignment = empty_assignment(quiz, f"practice/{seed}")
    return Drawn(assignment, SheetMaker(assignment, quiz).add(None).problems[0], seed)


@lru_cache(maxsize=512)
def _quiz(exercise: str, language: str) -> Quiz:
    quiz = quiz_of_one(exercise, language)
    # There is no file to hand out here, so real data come in a sample small enough to print.
    recipes = [
        replace(each, sample=min(each.sample, LARGEST_PRINTED_SAMPLE // 2)) for each in quiz.blocks[0].recipes
    ]
    return replace(quiz, blocks=[replace(quiz.blocks[0], recipes=recipes)])


@lru_cache(maxsize=1024)
def drawn(exercise: str, seed: int, language: str) -> Drawn:
    """`exercise` must be one of the bank's."""
    if exercise not in topics():
        raise InputError(f'There is no exercise "{exercise[:60]}".')
    return _first_problem(_quiz(exercise, language), seed)


def steps_behind(whole: Drawn, part_name: str) -> list[str]:
    """The numbers worked out on the way to a part, if there are any, and then the part."""
    telling = Telling.of(whole.assignment, whole.problem)
    graph, askable = telling.graph, find_exercise(whole.problem.exercise).askable
    if graph.steps[part_name].kind in (Kind.MULTIPLE, Kind.MATCHING, Kind.DRAWING):
        return []
    steps = [
        name
        for name in graph.path(graph.numbers(part_name))
        if name in askable
        and name != part_name
        and not graph.steps[name].kind.is_chosen
        and telling.step(name).get("ask")
        and not telling.step(name).get("hidden")
    ]
    return [*steps[-_MOST_STEPS:], part_name] if steps else []


@lru_cache(maxsize=256)
def in_steps(exercise: str, seed: int, language: str, part_name: str) -> Drawn:
    """The same problem, asking for every step on the way to one part."""
    whole, quiz = drawn(exercise, seed, language), _quiz(exercise, language)
    (recipe,) = quiz.blocks[0].recipes
    recipe = replace(
        recipe,
        ask=tuple(steps_behind(whole, part_name)),
        pinned={name: value for name, value in whole.problem.givens().items() if name != DIVISOR},
        stories=tuple(each for each in recipe.stories if each.id == whole.problem.story)[:1],
        populations=(),
    )
    return _first_problem(replace(quiz, blocks=[replace(quiz.blocks[0], recipes=[recipe])]), seed)


def exposes(problem: Problem, misconception: str) -> bool:
    return any(part.exposes(misconception) for part in problem.parts)


def _can_expose(exercise: str, misconception: str) -> bool:
    found = find_exercise(exercise)
    numbers = tuple(number for name in found.ask for number in found.graph.numbers(name))
    return any(variant.id == misconception for variant in found.graph.plan(numbers).variants)


def _candidates(topic: str, errors: Sequence[str], last: str, rng: Random) -> Iterable[tuple[str, str]]:
    """Exercises, each with the error that it should expose: the latest error first, then the topic's next."""
    listed = sorted(
        (name for name, its in topics().items() if its == topic), key=lambda n: find_exercise(n).difficulty
    )
    for error in reversed(errors):
        if able := [name for name in listed if _can_expose(name, error)]:
            yield rng.choice(able), error
    start = listed.index(last) + 1 if last in listed else 0
    yield from ((name, "") for name in listed[start:] + listed[:start])


def next_problem(
    topic: str, errors: Sequence[str], last: str, language: str, is_set: Callable[[Problem], bool]
) -> tuple[Drawn, str] | None:
    """A fresh problem, and the error that it would expose. None if all that come up are on sheets."""
    rng = Random()
    for exercise, error in _candidates(topic, errors, last, rng):
        for _ in range(_MOST_DRAWS):
            found = drawn(exercise, rng.randrange(10**12), language)
            if not is_set(found.problem) and (not error or exposes(found.problem, error)):
                return found, error
    return None
