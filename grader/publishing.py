"""Writing the marks, the feedback and the report under the assignment's folder."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from slopewise.core.assignment import MARKS_FOLDER, in_order
from slopewise.core.changes import changing
from slopewise.core.files import write_file
from slopewise.grader.class_marking import mark_class
from slopewise.grader.record import REVIEW_FILE, Given, has_answers
from slopewise.grader.reports import feedback_pages
from slopewise.grader.reports.class_report import ClassReport
from slopewise.grader.reports.mark_tables import mark_files
from slopewise.grader.results import Graded, Moved, tidy_points
from slopewise.grader.sitting import Sitting
from slopewise.render.pdf import font_warnings

REPORT_FILE = f"{MARKS_FOLDER}/report.html"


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
    before = decisions.given
    with changing(folder) as change:
        digests = {code: each.digest for code, each in before.items()}
        pages = feedback_pages.FeedbackFiles(
            sitting.assignment, folder, change, decisions.feedback_formats, digests
        )
        mark_class(sitting, graded, report, pages)
        pages.finish([*sitting.people, *before])
        given = {
            each.code: Given(each.earned(), pages.digests[each.code], tidy_points(each.out_of))
            for each in graded.present
        }
        graded.moved, decisions.given = list(_moved(sitting, before, given)), given
        if "pdf" in decisions.feedback_formats:
            graded.warnings += font_warnings(
                [sitting.assignment.settings.title, *(s.name for s in graded.present)]
            )
        tables = mark_files(sitting, graded, report.to_review)
        for name, content in chain([(REPORT_FILE, report.page())], tables, sitting.record.files()):
            write_file(change.draft / name, content)
    purposes = {
        REPORT_FILE: "the class report: what to reteach",
        f"{MARKS_FOLDER}/marks.csv": "the marks, one row a student; also as marks.xlsx",
        f"{MARKS_FOLDER}/errors.csv": "every answer that lost marks, and why",
        REVIEW_FILE: 'answers for you to mark: fill it in, then run "slopewise regrade"'
        * bool(report.to_review),
        feedback_pages.FOLDER: "feedback for each student, to send"
        * bool(decisions.feedback_formats and given),
    }
    for index, path in enumerate(feedback_pages.volumes_to_print(folder)):
        purpose = "the same, continued" if index else "everyone's feedback, to print single- or double-sided"
        purposes[f"{MARKS_FOLDER}/{path.name}"] = purpose
    graded.files = {
        folder / name: purpose for name, purpose in purposes.items() if purpose and (folder / name).exists()
    }
    return graded
