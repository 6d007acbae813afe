"""What became of each student's errors after reteaching."""

from slopewise.core.problem import Verdict
from slopewise.grader.marked import MarkedSheet
from slopewise.grader.results import Outcome, StudentResult


def add_outcomes(outcomes: dict[str, Outcome], marked: MarkedSheet, result: StudentResult) -> None:
    """An error is gone if it shows nowhere, and in some problem the first part that would expose it is
    right.
    """
    for name in dict.fromkeys(name for each in marked.problems for name in each.problem.targets):
        tests = (
            next(part for part in each.parts if part.mark.part.exposes(name))
            for each in marked.problems
            if name in each.problem.targets and any(part.mark.part.exposes(name) for part in each.parts)
        )
        passed = any(part.credit == 1 or part.mark.verdict is Verdict.IMPRECISE for part in tests)
        outcome = outcomes.setdefault(name, Outcome(name))
        (
            outcome.remains if name in result.misconceptions else outcome.gone if passed else outcome.unclear
        ).append(result.label)
