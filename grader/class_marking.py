"""Marking everyone who sat, on every core if they are many."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from slopewise.core.assignment import Assignment
from slopewise.core.parallel import in_parallel
from slopewise.core.progress import tracked
from slopewise.exercises import find_exercise, topics
from slopewise.grader.marked import MarkedSheet, Paper
from slopewise.grader.reports.lms_differences import lms_difference
from slopewise.grader.reports.outcomes import joined, outcomes_of
from slopewise.grader.results import Difference, Graded, Outcome, StudentResult
from slopewise.grader.sitting import Sitting
from slopewise.render.markup import to_text

# Parts in all, from which marking takes long enough to repay the workers' extra effort.
_LONG = 40_000
_PARTS_AT_ONCE = 1000

_Taken = TypeVar("_Taken")
_Take = Callable[[MarkedSheet, StudentResult], _Taken]


class Gatherer(Protocol[_Taken]):
    """Wants something of each student who answered. A marked sheet is too large to keep or send."""

    @property
    def take(self) -> _Take[_Taken]:
        """Goes to that process."""

    def add(self, result: StudentResult, taken: _Taken, /) -> None:
        """Is given the students in their order."""


class _Summary(NamedTuple):
    result: StudentResult
    # Of the misconceptions not met before.
    descriptions: Sequence[tuple[str, str]] = ()
    outcomes: Sequence[Outcome] = ()
    lms_differences: Sequence[Difference] = ()
    warnings: Sequence[str] = ()
    taken: Sequence[Any] = ()


def _changed_exercises(assignment: Assignment) -> Iterator[str]:
    """A teacher's own exercises are stored whole, so only the bank's can have changed."""
    header = assignment.header
    used = {each.exercise: each.solution for sheet in assignment.outlines for each in sheet.problems}
    for name, index in used.items():
        if name not in header.wording.exercises and (
            name not in topics() or find_exercise(name).graph.solution != header.solutions[index]
        ):
            yield (
                f"The formulas of {name} have changed since these sheets were made. "
                "They were marked with the keys and formulas stored at that time."
            )


def _stale_overrides(marked: MarkedSheet, label: str) -> Iterator[str]:
    for each in marked.parts():
        if each.override and each.override.typed.strip() != each.mark.typed.strip():
            yield (
                f"{label}: the answer to {each.mark.part.id} has changed since you gave its mark by hand. "
                'Your mark stands; "slopewise override --undo" takes it back.'
            )


def _descriptions(marked: MarkedSheet, met: set[str]) -> Iterator[tuple[str, str]]:
    for each in marked.problems:
        for name in (*each.problem.targets, *(name for part in each.parts for name in part.misconceptions)):
            if name not in met:
                met.add(name)
                yield name, to_text(each.telling.for_the_teacher().misconception(name, "did"))


def _summaries(
    assignment: Assignment, takes: Sequence[_Take[Any]], papers: Iterable[Paper]
) -> Iterator[_Summary]:
    met: set[str] = set()
    for paper in papers:
        marked = paper.marked(assignment)
        result = marked.result()
        if marked.is_absent:
            yield _Summary(result)
            continue
        yield _Summary(
            result,
            [*_descriptions(marked, met)],
            [*outcomes_of(marked, result)],
            [*lms_difference(paper.handed_in, marked, result)],
            [*_stale_overrides(marked, result.label)],
            [take(marked, result) for take in takes],
        )


def mark_class(sitting: Sitting, graded: Graded, *gatherers: Gatherer[Any]) -> Graded:
    """Fill in `graded`."""
    codes, outcomes = sitting.who_sat(), list[Outcome]()
    parts = sum(len(each.parts) for each in sitting.assignment.outlines[0].problems) or 1
    summaries = in_parallel(
        partial(_summaries, sitting.assignment, [each.take for each in gatherers]),
        map(sitting.paper, codes),
        is_long=len(codes) * parts >= _LONG,
        at_once=max(1, _PARTS_AT_ONCE // parts),
    )
    for each in tracked(summaries, len(codes), "Marking"):
        graded.students.append(each.result)
        for name, did in each.descriptions:
            graded.descriptions.setdefault(name, did)
        graded.lms_differences += each.lms_differences
        graded.warnings += each.warnings
        outcomes += each.outcomes
        for gatherer, taken in zip(gatherers, each.taken, strict=False):
            gatherer.add(each.result, taken)
    present = {student.code for student in graded.present}
    graded.absent = [sitting.label(code) for code in sitting.listed_people() if code not in present]
    graded.outcomes = joined(outcomes)
    graded.warnings += _changed_exercises(sitting.assignment)
    return graded
