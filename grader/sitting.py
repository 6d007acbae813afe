"""A class's submissions, with the one that counts for each student marked."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from msgspec.structs import replace

from slopewise.core.assignment import Assignment, Marking, Sheet, Student, in_order
from slopewise.core.problem import Problem
from slopewise.core.progress import tracked
from slopewise.grader.marked import MarkedSheet, Paper, total
from slopewise.grader.record import Override, Record, Submission, has_answers
from slopewise.grader.results import student_label
from slopewise.render.splitting import as_numbered_in_quiz, split_parts


class Sitting:
    def __init__(self, assignment: Assignment, record: Record) -> None:
        self.assignment = assignment
        self.record = record
        self.sheet_codes = {sheet.code: index for index, sheet in enumerate(assignment.outlines)}
        self.refresh()

    def refresh(self) -> None:
        """After a change to the record."""
        self.overrides = self.record.decisions.standing_overrides()
        # By code: everyone with a sheet, then anyone else who answered in an LMS.
        self.people = {sheet.code: sheet.student for sheet in self.assignment.outlines}
        for code in self.record.submissions:
            if self.people.get(code) is None and (submissions := self.record.counted(code)):
                self.people[code] = next((each.who for each in reversed(submissions) if each.who), None)

    @property
    def marking(self) -> Marking:
        return self.record.decisions.marking or self.assignment.settings.marking

    def override(self, overrides: Iterable[Override]) -> None:
        self.record.decisions.overrides += overrides
        self.refresh()

    def listed_people(self) -> dict[str, Student | None]:
        """Without unnamed sheets that served only as an LMS's stock of problems."""
        is_stock = any(each.drawn for held in self.record.submissions.values() for each in held)
        return {
            code: each for code, each in self.people.items() if each or not is_stock or self.has_sat(code)
        }

    def label(self, code: str) -> str:
        person = self.people.get(code)
        return student_label(person, code) if person else code

    def own_sheet(self, code: str) -> Sheet:
        sheet = (
            self.assignment.sheet(self.sheet_codes[code])
            if code in self.sheet_codes
            else Sheet(code, None, [])
        )
        return replace(sheet, student=self.people[code])

    def _drawn_problems(self, handed_in: Submission) -> list[Problem]:
        """Those that an LMS dealt, each with just the parts that it asked, under the quiz's numbers."""
        problems = []
        for code, ids in groupby(in_order(handed_in.drawn), key=handed_in.drawn.__getitem__):
            problem, asked = as_numbered_in_quiz(self.assignment.problem(code)), set(ids)
            parts = (
                [each for each, _ in split_parts(self.assignment, problem)]
                if handed_in.is_split
                else problem.parts
            )
            problems.append(replace(problem, parts=tuple(each for each in parts if each.id in asked)))
        return problems

    def _voided(self, handed_in: Submission) -> list[str]:
        """A part is voided by its letter in the quiz, and splitting has given it others."""
        voided = self.record.decisions.voided
        if not handed_in.is_split or not voided:
            return voided
        relettered = (
            part.id
            for asked, code in handed_in.drawn.items()
            for part, source in split_parts(
                self.assignment, as_numbered_in_quiz(self.assignment.problem(code))
            )
            if part.id == asked and source.id in voided
        )
        return [*(each for each in voided if not re.fullmatch(r"\d+[a-z]", each)), *relettered]

    def _paper(self, code: str, handed_in: Submission, overrides: Mapping[str, Override]) -> Paper:
        is_own = code in self.sheet_codes and not handed_in.drawn
        sheet = (
            self.assignment.unread(self.sheet_codes[code])
            if is_own
            else Sheet(code, None, self._drawn_problems(handed_in))
        )
        return Paper(sheet, self.people[code], handed_in, self.marking, self._voided(handed_in), overrides)

    def handed_in(self, code: str) -> Submission:
        """The submission that counts, with any parts that it has no place for taken from the others."""
        held = self.record.counted(code)
        submissions = [each for each in held if has_answers(each.answers)] or held
        if self.record.decisions.repeats == "first":
            submissions.reverse()
        elif self.record.decisions.repeats == "best" and len(submissions) > 1:
            submissions.sort(
                key=lambda each: total(self._paper(code, each, {}).marked(self.assignment).parts())[0]
            )
        if submissions and submissions[-1].drawn:
            return submissions[-1]
        return Submission(
            "", {part: text for each in submissions if not each.drawn for part, text in each.answers.items()}
        )

    def paper(self, code: str) -> Paper:
        return self._paper(code, self.handed_in(code), self.overrides.get(code, {}))

    def marked(self, code: str) -> MarkedSheet:
        return self.paper(code).marked(self.assignment)

    def has_sat(self, code: str) -> bool:
        return bool(self.record.counted(code)) or code in self.overrides

    def who_sat(self) -> list[str]:
        return list(filter(self.has_sat, self.people))

    def everyone_marked(self) -> Iterator[MarkedSheet]:
        codes = self.who_sat()
        return map(self.marked, tracked(codes, len(codes), "Marking"))
