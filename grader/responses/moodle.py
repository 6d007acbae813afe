"""Moodle's Responses download."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from slopewise.core.assignment import Assignment, quiz_place
from slopewise.core.boxes import BETWEEN_BOXES, box_count
from slopewise.core.columns import Layout
from slopewise.core.errors import InputError
from slopewise.core.problem import Part
from slopewise.core.steps import Kind
from slopewise.core.tables import Row
from slopewise.grader.record import Submission
from slopewise.grader.responses.downloads import Download, letters_in, number_in

# In any language: "Grade/10.00", and "Question 3" or "Response 3".
_MOODLE_GRADE = re.compile(r"[^\W\d][^/\d]*/(\d+(?:[.,]\d+)?)")
_NUMBERED = re.compile(r"([^\W\d][^\d/]*?) (\d+)")


def _cloze_boxes(cell: str, count: int) -> list[str] | None:
    """From "part 1: 0.8; part 2: 2", in any language. Answers aren't escaped, so only the next marker ends
    one.
    """
    first = re.match(r"\s*(\D{1,20}?) ?1: ?", cell)
    if first is None:
        return [""] * count if cell.strip() in ("", "-") else None
    boxes, rest = [], cell[first.end() :]
    for number in range(2, count + 1):
        marker = re.search(rf"; {re.escape(first[1])} ?{number}: ?", rest)
        if marker is None:
            return None
        boxes.append(rest[: marker.start()])
        rest = rest[marker.end() :]
    return [*boxes, rest]


def _as_one_answer(part: Part, boxes: list[str]) -> str:
    if not "".join(boxes).strip():
        return ""
    if part.kind is Kind.MATCHING:
        return " ".join(f"{row}{text.strip()}" for row, text in enumerate(boxes, 1) if text.strip())
    return letters_in(boxes[0]) if part.option_texts else BETWEEN_BOXES.join(boxes)


class Moodle(Download):
    name = "Moodle's Responses download"

    def __init__(self, layout: Layout, assignment: Assignment) -> None:
        super().__init__(layout, assignment)
        # The columns of each question: its text, if that was asked for, the response, and perhaps the right
        # answer.
        self.questions: dict[str, list[int]] = {}
        for index, heading in enumerate(self.headings):
            if match := _NUMBERED.fullmatch(heading):
                self.questions.setdefault(match[2], []).append(index)
        grades = (
            (i, match[1]) for i, each in enumerate(self.headings) if (match := _MOODLE_GRADE.fullmatch(each))
        )
        self.grade = next(grades, None)
        self._parts = lru_cache(maxsize=4096)(self._exported_parts)

    def is_this(self) -> bool:
        has_cloze = any(
            re.match(r"\D+ 1: .*; \D+ 2:|part 1:", cell[:600])
            for row in self.layout.rows[:50]
            for cell in row.cells
        )
        return has_cloze or bool(
            self.grade and (self.questions or any(each.startswith("Q. 1") for each in self.headings))
        )

    def _exported_parts(self, code: str) -> tuple[int, list[Part]]:
        problem = self.assignment.problem(code)
        return quiz_place(problem), [replace(part, wrong=()) for part in problem.parts if box_count(part)]

    def attempts(self) -> Iterator[tuple[Row, Submission]]:
        if not self.questions:
            raise self.refuse(
                "this is Moodle's Grades report, which has no answers. In the quiz, open Results > "
                'Responses, tick "question text" under "Show the", and download that.'
            )
        rows = self.layout.rows
        ours = {
            number: columns[0]
            for number, columns in self.questions.items()
            if len(columns) > 1 and any(self.code_in(row[columns[0]]) for row in rows)
        }
        if rows and not ours:
            texts = (row[columns[0]] for columns in self.questions.values() for row in rows)
            if any(not re.match(r"\D{1,20}1:|-?$", each) for each in texts) and all(
                len(c) > 1 for c in self.questions.values()
            ):
                raise self.no_codes()
            raise self.refuse(
                "this download doesn't say which problem each student had. In Moodle's Responses report, "
                'tick "question text" under "Show the", press "Show report", and download it again.'
            )
        if others := [number for number in self.questions if number not in ours]:
            self.warnings.append(
                f"{self.layout.table.path}: question {', '.join(others)} isn't from this assignment, and "
                f"wasn't marked."
            )
        for row in rows:
            submission = self.submission(row)
            for number, column in ours.items():
                self._read(row, number, column, submission)
            if self.grade and not others and (score := number_in(row[self.grade[0]])) is not None:
                submission.lms_score = score, number_in(self.grade[1]) or 0
            yield row, submission

    def _read(self, row: Row, number: str, column: int, submission: Submission) -> None:
        place = f"{self.layout.table.place(row)}: question {number}"
        if not (match := self.code_in(row[column])):
            if row[column + 1].strip() not in ("", "-"):
                self.warnings.append(f"{place} has no problem code of this assignment, so it wasn't marked.")
            return
        problem, parts = self._parts(code := match[1].upper())
        boxes = _cloze_boxes(row[column + 1], sum(map(box_count, parts)))
        if boxes is None:
            raise InputError(
                f"{place} doesn't have the boxes that {code} was exported with. If it was edited in Moodle, "
                "delete its columns from the file."
            )
        for part in parts:
            own, boxes, part_id = (
                boxes[: box_count(part)],
                boxes[box_count(part) :],
                f"{problem}{part.id[-1]}",
            )
            if part_id in submission.drawn:
                raise InputError(
                    f"{place} is a second variant of problem {problem}. The Moodle quiz must take one "
                    f"question from each category; delete this question's columns to mark the rest."
                )
            submission.drawn[part_id], submission.answers[part_id] = code, _as_one_answer(part, own)
