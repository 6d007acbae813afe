"""Marking everyone in a record, and writing what comes of it under the assignment's folder."""

from collections.abc import Callable, Iterator
from pathlib import Path

from slopewise.core.assignment import MARKS_FOLDER, Assignment, in_order
from slopewise.core.changes import changing
from slopewise.core.files import write_file
from slopewise.exercises import find_exercise, topics
from slopewise.grader.marked import MarkedSheet
from slopewise.grader.record import REVIEW_FILE, Given, has_answers
from slopewise.grader.reports import feedback_pages
from slopewise.grader.reports.class_report import ClassReport
from slopewise.grader.reports.lms_differences import lms_difference
from slopewise.grader.reports.mark_tables import mark_files
from slopewise.grader.reports.outcomes import add_outcomes
from slopewise.grader.results import Graded, Moved, Outcome, StudentResult, tidy_points
from slopewise.grader.sitting import Sitting
from slopewise.render.markup import to_text
from slopewise.render.pdf import font_warnings

REPORT_FILE = f"{MARKS_FOLDER}/report.html"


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


def mark_class(
    sitting: Sitting, graded: Graded, each_present: Callable[[MarkedSheet, StudentResult], None] | None = None
) -> Graded:
    """Fill in `graded`. Marked sheets are large, so each is handed on and then dropped."""
    outcomes: dict[str, Outcome] = {}
    for marked in sitting.everyone_marked():
        graded.students.append(result := marked.result())
        if marked.is_absent:
            continue
        for each in marked.problems:
            for name in (
                *each.problem.targets,
                *(name for part in each.parts for name in part.misconceptions),
            ):
                if name not in graded.descriptions:
                    graded.descriptions[name] = to_text(
                        each.telling.for_the_teacher().misconception(name, "did")
                    )
        add_outcomes(outcomes, marked, result)
        if any(each.drawn for each in sitting.record.counted(result.code)):
            graded.lms_differences += lms_difference(sitting.handed_in(result.code), marked, result)
        graded.warnings += _stale_overrides(marked, result.label)
        if each_present:
            each_present(marked, result)
    present = {student.code for student in graded.present}
    graded.absent = [sitting.label(code) for code in sitting.listed_people() if code not in present]
    graded.outcomes = sorted(outcomes.values(), key=lambda each: (-len(each.remains), -len(each.gone)))
    graded.warnings += _changed_exercises(sitting.assignment)
    return graded


def _moved(sitting: Sitting, before: dict[str, Given], after: dict[str, Given]) -> Iterator[Moved]:
    """A student's first answers are no move, but marks given by hand to one with none are."""
    by_hand = [code for code in sitting.overrides if not has_answers(sitting.handed_in(code).answers)]
    for code in dict.fromkeys([*before, *by_hand]):
        old, new = (each.get(code, Given({}, "")) for each in (before, after))
        if parts := in_order(
            part for part in {*old.points, *new.points} if old.points.get(part) != new.points.get(part)
        ):
            was, now = (
                tidy_points(sum(each.points.values())) if each.digest else None for each in (old, new)
            )
            yield Moved(sitting.label(code), was, now, parts, (old.out_of, new.out_of))


def publish(folder: Path, sitting: Sitting, graded: Graded) -> Graded:
    """Store the record with everyone's marks, feedback and the report, as one change to the locked folder."""
    decisions, report = sitting.record.decisions, ClassReport(folder, sitting, graded)
    before, given = decisions.given, dict[str, Given]()
    with changing(folder) as change:
        pages = feedback_pages.FeedbackFiles(sitting.assignment, folder, change, decisions.feedback_formats)

        def write(marked: MarkedSheet, result: StudentResult) -> None:
            report.add(marked, result)
            last_digest = before[result.code].digest if result.code in before else ""
            given[result.code] = Given(
                result.earned(), pages.add(marked, result, last_digest), tidy_points(result.out_of)
            )

        mark_class(sitting, graded, write)
        pages.finish([*sitting.people, *before])
        graded.moved, decisions.given = list(_moved(sitting, before, given)), given
        if "pdf" in decisions.feedback_formats:
            graded.warnings += font_warnings(
                [sitting.assignment.settings.title, *(s.name for s in graded.present)]
            )
        files = [
            (REPORT_FILE, report.page()),
            *mark_files(sitting, graded, report.to_review),
            *sitting.record.files(),
        ]
        for name, content in files:
            write_file(change.draft / name, content)
    purposes = {
        REPORT_FILE: "the class report: what to reteach",
        f"{MARKS_FOLDER}/marks.csv": "the marks, one row a student; also as marks.xlsx",
        f"{MARKS_FOLDER}/errors.csv": "every answer that lost marks, and why",
        REVIEW_FILE: 'answers for you to mark: fill it in, then run "slopewise regrade"'
        * bool(report.to_review),
        feedback_pages.FOLDER: "feedback for each student, to send"
        * bool(decisions.feedback_formats and given),
        feedback_pages.TO_PRINT: "everyone's feedback, to print single- or double-sided",
    }
    graded.files = {
        folder / name: purpose for name, purpose in purposes.items() if purpose and (folder / name).exists()
    }
    return graded
