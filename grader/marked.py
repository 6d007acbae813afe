"""One student's sheet, marked under the teacher's decisions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from slopewise.core.assignment import Assignment, Marking, Sheet, Student, Unread
from slopewise.core.marks import Answers, Mark
from slopewise.core.numbers import Exact, json_number, simplest
from slopewise.core.problem import Problem, Verdict
from slopewise.grader.marking import mark_problem
from slopewise.grader.policy import is_void, with_band
from slopewise.grader.record import Override, Submission, has_answers
from slopewise.grader.results import PartResult, StudentResult
from slopewise.grader.typed import Context
from slopewise.render.feedback import feedback
from slopewise.render.markup import to_text
from slopewise.render.telling import Telling


@dataclass(slots=True)
class MarkedPart:
    mark: Mark
    # What the student is told, in Markdown.
    words: str
    # After any override. A voided part is worth no points.
    credit: Exact
    points: Exact
    override: Override | None

    @property
    def misconceptions(self) -> list[str]:
        """Full marks from the teacher say that there was no error, and a voided part says nothing."""
        return self.mark.misconceptions if self.points and not (self.override and self.credit == 1) else []


@dataclass(slots=True)
class MarkedProblem:
    problem: Problem
    telling: Telling
    parts: list[MarkedPart]

    @property
    def is_right(self) -> bool:
        return all(part.mark.verdict is Verdict.CORRECT for part in self.parts)


def total(parts: Iterable[MarkedPart]) -> tuple[Exact, Exact]:
    """The score, and what it is out of."""
    score: Exact = 0
    out_of: Exact = 0
    for part in parts:
        score, out_of = score + part.credit * part.points, out_of + part.points
    return score, out_of


_context = lru_cache(maxsize=256)(Context)


def reading_context(telling: Telling, is_from_lms: bool = False) -> Context:
    """An LMS's boxes take a decimal point whatever the language."""
    x, y = (f"{telling.story[f'{axis}_label']} {telling.story[f'{axis}_name']}" for axis in "xy")
    marks = telling.words.decimal_mark + "." * is_from_lms
    return _context(marks, telling.words.language, letters=telling.notation.letters, variables=(x, y))


class MarkedSheet:
    def __init__(
        self,
        assignment: Assignment,
        sheet: Sheet,
        answers: Answers,
        marking: Marking | None = None,
        voided: Sequence[str] = (),
        overrides: Mapping[str, Override] | None = None,
        is_from_lms: bool = False,
    ) -> None:
        marking, overrides = marking or assignment.settings.marking, overrides or {}
        self.sheet = sheet
        self.is_absent = not has_answers(answers) and not overrides
        self.problems: list[MarkedProblem] = []
        for problem in sheet.problems:
            telling = Telling.of(assignment, problem)
            if marking.band != assignment.settings.marking.band:
                problem = with_band(telling.graph, problem, marking.band)
            marks = mark_problem(
                telling.graph, problem, answers, marking, reading_context(telling, is_from_lms)
            )
            parts = [_decided(telling, problem, mark, voided, overrides) for mark in marks]
            self.problems.append(MarkedProblem(problem, telling, parts))

    def parts(self) -> Iterator[MarkedPart]:
        return (part for problem in self.problems for part in problem.parts)

    def errors(self) -> list[str]:
        """Their misconceptions. Of several that fit one answer, one that shows alone elsewhere is taken."""
        rivals = [
            [each.variant.id for each in finding.explanations if not each.seen_in]
            for part in self.parts()
            if part.misconceptions
            for finding in part.mark.findings
        ]
        certain = {names[0] for names in rivals if len(names) == 1}
        return list(
            dict.fromkeys(name for names in rivals for name in [n for n in names if n in certain] or names)
        )

    def result(self) -> StudentResult:
        parts = [
            PartResult(
                each.mark.part.id,
                each.mark.part.name,
                each.mark.typed,
                each.mark.verdict,
                json_number(each.credit),
                json_number(each.points),
                each.misconceptions,
                to_text(each.words),
                each.override.reason if each.override else "",
            )
            for each in self.parts()
        ]
        student = self.sheet.student or Student("")
        score, out_of = map(json_number, total(self.parts()))
        return StudentResult(
            self.sheet.code,
            student.name,
            student.id,
            student.email,
            score,
            out_of,
            self.is_absent,
            parts,
            self.errors(),
        )


@dataclass(frozen=True)
class Paper:
    """One student's work, with all that the teacher has decided about it."""

    # Their own, or one made of the problems that an LMS dealt them.
    sheet: Unread | Sheet
    student: Student | None
    handed_in: Submission
    marking: Marking
    voided: Sequence[str]
    overrides: Mapping[str, Override]

    def marked(self, assignment: Assignment) -> MarkedSheet:
        sheet = self.sheet if isinstance(self.sheet, Sheet) else self.sheet.read(Sheet)
        sheet.student, answers = self.student, self.handed_in.answers
        meant = {
            part: each.meant
            for part, each in self.overrides.items()
            if each.meant and each.typed == answers.get(part, "")
        }
        by_hand = {part: each for part, each in self.overrides.items() if each.points is not None}
        is_from_lms = bool(self.handed_in.drawn)
        return MarkedSheet(
            assignment, sheet, answers | meant, self.marking, self.voided, by_hand, is_from_lms
        )


def _decided(
    telling: Telling, problem: Problem, mark: Mark, voided: Sequence[str], overrides: Mapping[str, Override]
) -> MarkedPart:
    part, override = mark.part, overrides.get(mark.part.id)
    words, credit = feedback(telling, mark), simplest(mark.credit)
    if override and override.points is not None:
        credit = simplest(min(Fraction(1), override.points / part.points))
        is_moot = credit == 1 or mark.credit == 1 or mark.verdict in (Verdict.BLANK, Verdict.UNREADABLE)
        words = f"{telling.words.label('feedback.overridden')} {'' if is_moot else words}".strip()
    if is_void(problem, part, voided):
        return MarkedPart(mark, f"{telling.words.label('feedback.void')} {words}", credit, 0, override)
    return MarkedPart(mark, words, credit, simplest(part.points), override)
