"""What became of each student's errors after reteaching."""

from slopewise.core.problem import Part, Problem, Verdict
from slopewise.grader.marked import MarkedSheet
from slopewise.grader.results import Outcome


def _exposes(problem: Problem, part: Part, misconception: str) -> bool:
    return misconception in problem.targets and part.exposes(misconception)


def add_outcomes(outcomes: dict[str, Outcome], marked: MarkedSheet, label: str) -> None:
    """An error is gone if it shows nowhere, and a problem that would have exposed it is right where it
    would.
    """
    shown = {name for part in marked.parts() for name in part.misconceptions}
    for name in dict.fromkeys(name for each in marked.problems for name in each.problem.targets):
        tests = (
            [p for p in each.parts if _exposes(each.problem, p.mark.part, name)] for each in marked.problems
        )
        passed = any(
            parts and all(each.credit == 1 or each.mark.verdict is Verdict.IMPRECISE for each in parts)
            for parts in tests
        )
        outcome = outcomes.setdefault(name, Outcome(name))
        (outcome.remains if name in shown else outcome.gone if passed else outcome.unclear).append(label)
