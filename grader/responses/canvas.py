"""Canvas's Student Analysis, from Classic or New Quizzes."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from slopewise.core.errors import InputError
from slopewise.core.problem import Part
from slopewise.core.steps import Kind
from slopewise.core.tables import Row, folded
from slopewise.grader.record import Submission
from slopewise.grader.responses.downloads import Download, letters_in, number_in
from slopewise.render.splitting import split_parts

_CANVAS_TOTALS = {"ncorrect", "numberofcorrect"}


def _canvas_answer(part: Part, typed: str) -> str:
    if part.kind is Kind.MATCHING:
        return " ".join(row + letter for row, letter in re.findall(r"(\d+) ?=> ?([A-Z])\b", typed)) or typed
    # A number that was exported as multiple choice comes back as its option: "B. 0.33".
    return letters_in(typed) if part.option_texts else re.sub(r"^\s*[A-Z]\. ", "", typed)


class Canvas(Download):
    name = "Canvas's Student Analysis"

    def is_this(self) -> bool:
        return not _CANVAS_TOTALS.isdisjoint(map(folded, self.headings[-6:])) or any(
            (match := self.code_in(each)) and match[2] for each in self.headings
        )

    def _questions(self) -> dict[int, tuple[str, Part]]:
        """By column: the problem's code and the part."""
        found = {}
        parts = lru_cache(maxsize=4096)(
            lambda code: {p.id[-1]: p for p, _ in split_parts(self.assignment, self.assignment.problem(code))}
        )
        for index, heading in enumerate(self.headings):
            if (match := self.code_in(heading)) and (
                part := parts(match[1].upper()).get((match[2] or "").lower())
            ):
                found[index] = match[1].upper(), replace(part, wrong=())
        return found

    def attempts(self) -> Iterator[tuple[Row, Submission]]:
        questions, rows = self._questions(), self.layout.rows
        if not questions:
            raise self.no_codes()
        for column in (
            each for each in questions if each > 1 and folded(self.headings[each - 2]) == "itemid"
        ):
            if len({row[column - 2].strip() for row in rows} - {""}) > 1:
                raise self.refuse(
                    f"the answers under {questions[column][0]} belong to several different questions, and "
                    f"the file doesn't say who had which. Use a Classic quiz, or export an assignment of one "
                    f"sheet."
                )
        pools = self.assignment.pooled_places

        def group(part: Part) -> str:
            return part.id[:-1] if int(part.id[:-1]) in pools else part.id

        stand_ins = {group(part): (code, part) for code, part in questions.values()}
        for row in rows:
            submission, dealt = self.submission(row), dict[str, tuple[str, Part, str, float | None]]()
            submission.is_split = True
            for column, (code, part) in questions.items():
                typed, points = row[column], number_in(row[column + 1])
                if typed.strip() and dealt.get(group(part), ("", "", ""))[2].strip():
                    raise InputError(
                        f"{self.layout.table.place(row)} answers two variants of {part.id}. Each group of "
                        f"the Canvas quiz must pick one question."
                    )
                if typed.strip() or (points is not None and group(part) not in dealt):
                    dealt[group(part)] = code, part, typed, points
            # A question left blank may leave no trace, but its points still count against the student.
            for name, (code, part) in stand_ins.items():
                code, part, typed, points = dealt.get(name, (code, part, "", 0))
                submission.drawn[part.id], submission.answers[part.id] = code, _canvas_answer(part, typed)
                submission.lms_points[part.id] = points or 0
            submission.lms_score = (
                sum(submission.lms_points.values()),
                float(sum(p.points for _, p in stand_ins.values())),
            )
            yield row, submission
