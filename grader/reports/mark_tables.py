"""The class's marks as tables."""

from collections.abc import Iterable, Iterator, Mapping

from slopewise.core.assignment import MARKS_FOLDER, Student, in_order, part_ids
from slopewise.core.tables import csv_bytes
from slopewise.core.workbooks import xlsx_bytes
from slopewise.grader.record import REVIEW_FILE
from slopewise.grader.reports.evidence import LONGEST_QUOTE, Query
from slopewise.grader.results import Graded, tidy_points
from slopewise.grader.sitting import Sitting

Rows = list[list[str | float]]


def _marks(graded: Graded, people: Mapping[str, Student | None], ids: list[str]) -> Rows:
    """An absent student's marks are empty, not zero."""
    results = {student.code: student for student in graded.present}
    fields = [
        name for name in Student.__struct_fields__ if any(getattr(each, name, "") for each in people.values())
    ]
    rows: Rows = [["code", *fields, "score", "out_of", *ids]]
    for code, student in people.items():
        marks: list[str | float] = [""] * (len(ids) + 2)
        if result := results.get(code):
            earned = result.earned()
            marks = [
                tidy_points(result.score),
                tidy_points(result.out_of),
                *(earned.get(each, "") for each in ids),
            ]
        rows.append([code, *(getattr(student, name, "") for name in fields), *marks])
    return rows


def _errors(graded: Graded) -> Iterator[list[str]]:
    """Every answer that lost marks."""
    yield ["code", "name", "part", "typed", "verdict", "misconceptions", "feedback"]
    for each in graded.present:
        for part in (part for part in each.parts if part.credit < 1 and part.points):
            typed, errors = part.typed[:LONGEST_QUOTE], " ".join(part.misconceptions)
            yield [each.code, each.name, part.id, typed, part.verdict, errors, part.feedback]


def _review(queries: Iterable[Query]) -> Rows:
    rows: Rows = [["code", "name", "part", "typed", "key", "why", "meant", "points", "out_of", "reason"]]
    for each in queries:
        student = each.student
        rows.append(
            [
                student.code,
                student.name,
                each.part,
                each.typed or each.picture,
                each.key,
                each.why,
                "",
                "",
                tidy_points(each.out_of),
                "",
            ]
        )
    return rows


def mark_files(sitting: Sitting, graded: Graded, to_review: Iterable[Query]) -> Iterator[tuple[str, bytes]]:
    ids = in_order(
        [*part_ids(sitting.assignment.outlines), *(p.id for each in graded.students for p in each.parts)]
    )
    marks, errors = _marks(graded, sitting.listed_people(), ids), _errors(graded)
    yield f"{MARKS_FOLDER}/marks.csv", csv_bytes(marks)
    yield f"{MARKS_FOLDER}/marks.xlsx", xlsx_bytes({"Marks": marks})
    yield f"{MARKS_FOLDER}/errors.csv", csv_bytes(errors)
    yield REVIEW_FILE, csv_bytes(_review(to_review))
