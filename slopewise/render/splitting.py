"""A problem for an LMS that holds one answer a question. Exporting and grading both split it here."""

from collections.abc import Iterator
from itertools import chain
from string import ascii_lowercase

from msgspec.structs import replace

from slopewise.core.assignment import Assignment, quiz_place
from slopewise.core.boxes import box_count
from slopewise.core.problem import Part, Problem
from slopewise.core.steps import Kind
from slopewise.render.wording import Wording, words_of


def as_numbered_in_quiz(problem: Problem) -> Problem:
    """Without the numbering of the shuffled sheet that it was drawn for."""
    if not problem.slot:
        return problem
    return replace(
        problem, parts=tuple(replace(part, id=f"{problem.slot}{part.id[-1]}") for part in problem.parts)
    )


def _halves(part: Part, steps: tuple[str, ...], words: Wording) -> Iterator[Part]:
    for slot, step in enumerate(steps):
        only = words.label("boxes.only", box=words.label(f"boxes.{part.kind}_{slot + 1}"))
        wrong = (
            replace(each, values=(each.values[slot],), ranges=(each.ranges[slot],))
            for each in part.wrong
            if each.ranges[slot]
        )
        yield replace(
            part,
            name=step,
            kind=Kind.NUMBER,
            keys=(part.keys[slot],),
            accept=(part.accept[slot],),
            wrong=tuple(wrong),
            points=part.points / 2,
            prompt=f"{part.prompt} {only}",
            label="",
        )


def split_parts(assignment: Assignment, problem: Problem) -> list[tuple[Part, Part]]:
    """Each question, lettered afresh, and the part that it comes from. A line or an interval gives two.

    From a pool a student gets one question only, so it is worth the whole problem.
    """
    graph, words = assignment.graph(problem), words_of(assignment)
    place = quiz_place(problem)

    def pieces(part: Part) -> Iterator[tuple[Part, Part]]:
        is_pair = part.kind in (Kind.LINE, Kind.INTERVAL) and not part.offered
        return (
            (each, part) for each in (_halves(part, graph.numbers(part.name), words) if is_pair else [part])
        )

    whole = sum(part.points for part in problem.parts) if place in assignment.pooled_places else None
    questions = chain.from_iterable(pieces(part) for part in problem.parts if box_count(part))
    return [
        (replace(each, id=f"{place}{letter}", points=whole or each.points), source)
        for letter, (each, source) in zip(ascii_lowercase, questions, strict=False)
    ]
