"""The teacher's later decisions, as they bear on one sheet: the rounding band, and voided problems."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from slopewise.core.assignment import Assignment, ProblemOutline, quiz_place
from slopewise.core.codes import tidy_code
from slopewise.core.errors import InputError
from slopewise.core.graph import Graph
from slopewise.core.numbers import parse_exact
from slopewise.core.problem import WIDENING, Part, Problem, range_around
from slopewise.core.wrong_answers import reach
from slopewise.grader.attempt import Attempt


def with_band(graph: Graph, problem: Problem, band: bool) -> Problem:
    """The problem with the accepted ranges that the other setting of `band` would have given it."""
    spreads = Attempt(graph, problem, []).spreads if band else {}

    def accepting(part: Part) -> Part:
        reaches = (
            reach(spreads[n], part.places) if band else (WIDENING, WIDENING) for n in graph.numbers(part.name)
        )
        ranges = (
            range_around(parse_exact(key), *each, part.places)
            for key, each in zip(part.keys, reaches, strict=True)
        )
        return replace(part, accept=tuple(ranges))

    return replace(problem, parts=tuple(accepting(part) if part.accept else part for part in problem.parts))


def _names(problem: Problem | ProblemOutline, part_id: str) -> tuple[str, ...]:
    place = quiz_place(problem)
    return str(place), f"{place}{part_id[-1]}", problem.exercise, problem.code


def is_void(problem: Problem, part: Part, voided: Collection[str]) -> bool:
    return bool(voided) and any(name in voided for name in _names(problem, part.id))


def void_target(assignment: Assignment, typed: str) -> str:
    """A problem's number, a part's id, an exercise or one problem's code, as `is_void` knows it."""
    problems = [problem for sheet in assignment.outlines for problem in sheet.problems]
    known = {name for problem in problems for part in problem.parts for name in _names(problem, part.id)}
    forms = (typed.strip().lower(), re.sub(r"\W", "", typed.lower()), tidy_code(typed))
    target = next((form for form in forms if form in known), None)
    if target is None:
        raise InputError(
            f'There is no problem "{typed[:60]}" to void. Give its number, as 3; a part, as 3b; or its '
            f"exercise, as {problems[0].exercise}."
        )
    exercises = {each.exercise for each in problems if target in _names(each, target)[:2]}
    is_shuffled = re.search(r"(?m)^\s*shuffle\s*=\s*true", assignment.header.quiz)
    is_unordered = assignment.header.reteaches or (is_shuffled and not any(each.slot for each in problems))
    if is_unordered and len(exercises) > 1:
        listed = ", ".join(sorted(exercises))
        raise InputError(f"Problem {target} isn't the same on every sheet. Void an exercise: {listed}.")
    return target
