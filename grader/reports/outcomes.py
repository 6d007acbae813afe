"""What became of each student's errors after reteaching."""

from collections.abc import Iterable, Iterator

from slopewise.core.problem import Verdict
from slopewise.grader.marked import MarkedSheet
from slopewise.grader.results import Outcome, StudentResult


def outcomes_of(marked: MarkedSheet, result: StudentResult) -> Iterator[Outcome]:
    """An error is gone if it shows nowhere, and some problem's first part that would expose it is right."""
    for name in dict.fromkeys(name for each in marked.problems for name in each.problem.targets):
        tests = (
            next(part for part in each.parts if part.mark.part.exposes(name))
            for each in marked.problems
            if name in each.problem.targets and any(part.mark.part.exposes(name) for part in each.parts)
        )
        if name in result.misconceptions:
            yield Outcome(name, remains=[result.label])
        elif any(part.credit == 1 or part.mark.verdict is Verdict.IMPRECISE for part in tests):
            yield Outcome(name, gone=[result.label])
        else:
            yield Outcome(name, unclear=[result.label])


def joined(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """One for each misconception, the most stubborn first."""
    found: dict[str, Outcome] = {}
    for each in outcomes:
        whole = found.setdefault(each.misconception, Outcome(each.misconception))
        whole.gone.extend(each.gone)
        whole.remains.extend(each.remains)
        whole.unclear.extend(each.unclear)
    return sorted(found.values(), key=lambda each: (-len(each.remains), -len(each.gone)))
