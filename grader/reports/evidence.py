"""What one marked sheet tells the class report."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from slopewise.core.assignment import quiz_place
from slopewise.core.problem import Verdict
from slopewise.core.steps import Kind
from slopewise.grader.marked import MarkedPart, MarkedProblem, MarkedSheet
from slopewise.grader.reports.lookalikes import Key, Stray, keys_of, strays_of
from slopewise.grader.results import StudentResult
from slopewise.render.markup import HTML, to_text
from slopewise.render.views import View, short_answer

# An overlong answer is cut to this in feedback and tables; answers.json keeps all of it.
LONGEST_QUOTE = 520


class PartScore(Struct, gc=False):
    place: int
    letter: str
    exercise: str
    title: str
    step: str
    credit: float
    points: float
    rest_of_quiz: float
    is_blank: bool
    errors: list[str]


@dataclass(frozen=True, slots=True)
class Query:
    """An answer for the teacher to look at."""

    student: StudentResult
    part: str
    typed: str
    key: str
    out_of: float
    why: str
    # For a doubtful mark on a scan: the name of its picture in the assignment's folder.
    picture: str = ""


@dataclass
class Evidence:
    keys: list[Key]
    strays: list[Stray]
    scores: list[PartScore] = field(default_factory=list)
    # For each misconception, what to say of it and an example.
    lessons: dict[str, View] = field(default_factory=dict)
    # Those with no `why` are wrong answers that nothing explains.
    queries: list[Query] = field(default_factory=list)


def betters(lessons: dict[str, View], name: str, has_feedback: bool) -> bool:
    """The example of an error is the first whose feedback is about that error alone, or else the first."""
    return name not in lessons or (has_feedback and not lessons[name]["feedback"])


def _queries(problem: MarkedProblem, marked: MarkedPart, result: StudentResult) -> Iterator[Query]:
    mark, part, telling = marked.mark, marked.mark.part, problem.telling.for_the_teacher()
    if marked.override:
        return
    if part.kind is Kind.DRAWING:
        why = "a drawing: mark it from the paper"
    elif mark.verdict is Verdict.UNREADABLE:
        why = to_text(telling.words.label(f"unreadable.{mark.reason}"))
    elif not part.option_texts and any(finding.recheck for finding in mark.findings):
        why = ""
    else:
        return
    typed = mark.typed.strip()[:LONGEST_QUOTE]
    yield Query(result, part.id, typed, short_answer(telling, part), float(part.points), why)


class EvidenceTaker:
    """Takes sheets in the class's order, and words a lesson only if it betters those that it has given."""

    def __init__(self) -> None:
        self._given: dict[str, View] = {}

    def __call__(self, marked: MarkedSheet, result: StudentResult) -> Evidence:
        evidence = Evidence([*keys_of(marked.sheet)], [*strays_of(marked)])
        for problem in marked.problems:
            place, title = quiz_place(problem.problem), problem.telling.for_the_teacher().exercise.title
            counted = [each for each in problem.parts if each.points]
            earned = [float(each.credit * each.points) for each in counted]
            # Parts of one problem lean on each other, so a part is compared with the other problems.
            has_others = len(marked.problems) > 1
            for each, points in zip(counted, earned, strict=True):
                part, is_short = each.mark.part, each.credit < 1
                evidence.scores.append(
                    PartScore(
                        place,
                        part.id[-1],
                        problem.problem.exercise,
                        title,
                        part.name,
                        float(each.credit),
                        points,
                        rest_of_quiz=result.score - (sum(earned) if has_others else points),
                        is_blank=is_short and each.mark.verdict is Verdict.BLANK,
                        errors=each.misconceptions if is_short else [],
                    )
                )
                if is_short:
                    evidence.lessons.update(self._lessons(problem, each))
                    evidence.queries += _queries(problem, each, result)
        return evidence

    def _lessons(self, problem: MarkedProblem, marked: MarkedPart) -> Iterator[tuple[str, View]]:
        mark, names = marked.mark, marked.misconceptions
        is_alone = len(names) == 1 and not any(e.seen_in for f in mark.findings for e in f.explanations)
        for name in (each for each in names if betters(self._given, each, is_alone)):
            telling = problem.telling.for_the_teacher()
            self._given[name] = {
                "did": HTML.phrase(telling.misconception(name, "did")),
                "fix": HTML.phrase(telling.misconception(name, "fix")),
                "feedback": HTML.phrase(marked.words) if is_alone else "",
                "typed": mark.typed.strip()[:80],
                "part": mark.part.id,
            }
            yield name, self._given[name]
