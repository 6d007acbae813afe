"""A plain table of answers, or a form's: one row a student, one row a problem, or one row an answer."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from slopewise.core.assignment import Outline, Student
from slopewise.core.codes import tidy_code
from slopewise.core.columns import PERSON_ROLES, Corrections, Layout, correct
from slopewise.core.errors import InputError
from slopewise.core.people import is_lms_filler, person_in
from slopewise.core.tables import Row, folded
from slopewise.grader.record import Submission
from slopewise.grader.responses.headings import PartNames, is_about_an_answer, is_part_id, parts_labelled
from slopewise.grader.responses.owners import Found, Owners
from slopewise.grader.typed import is_blank, spreadsheet_damage

WHO = ("code", *PERSON_ROLES)
_ONE_ROW_AN_ANSWER = ("problem", "part", "answer")
ROLES = (*WHO, "time", "attempt", *_ONE_ROW_AN_ANSWER)
_DAMAGE = {
    "date": "a spreadsheet has turned the answer into a date or time",
    "formula": "a spreadsheet took the answer for a formula",
}


def _has_spilled(row: Row, width: int, usual_width: int) -> bool:
    """Whether an unquoted separator inside an answer has pushed the later answers along."""
    if any(map(str.strip, row.cells[width:])):
        return True
    return len(row.cells) > max(width, usual_width) and any(
        first[-1:].isdigit() and second.lstrip("-")[:1].isdigit() for first, second in pairwise(row.cells)
    )


class PlainReader:
    def __init__(self, layout: Layout, names: PartNames, owners: Owners) -> None:
        self.layout = layout
        self.names = names
        self.owners = owners
        self.warnings: list[str] = []
        self.taken: dict[str, str] = {}
        self.unused: list[str] = []
        self.labels: dict[str, int] = {}
        self.rows: dict[str, list[tuple[Row, Submission]]] = {}
        self._found: dict[tuple[str, Student], Found] = {}
        self._times_answered: Counter[tuple[str, str]] = Counter()
        self._gathered: dict[tuple[str, str], Submission] = {}

    def warn(self, row: Row, text: str) -> None:
        self.warnings.append(f"{self.layout.table.place(row)}: {text}")

    def refuse(self, text: str) -> InputError:
        return InputError(f"{self.layout.table.place(self.layout.header)}: {text}")

    def choose_columns(self, corrections: Corrections) -> None:
        layout, names = self.layout, self.names
        if {"score", "outof"} <= set(map(folded, layout.header.cells)):
            raise self.refuse("this is a table of marks. Give the file that has the students' answers.")
        corrections = {names.label(role) or role.lower(): heading for role, heading in corrections.items()}
        for index, cell in enumerate(layout.header.cells):
            label = None if index in layout.columns.values() else names.label(cell)
            if label and label not in corrections and layout.columns.setdefault(label, index) != index:
                raise self.refuse(
                    f"two columns are headed {label}. Rename one, or choose with --column PART=LETTER."
                )
        self._judge_by_content()
        correct(layout, corrections, [*ROLES, *names.ids, *filter(names.label, corrections)])
        self.labels = {label: index for label, index in layout.columns.items() if label not in ROLES}
        if "answer" in layout.columns and layout.columns.keys() & {"part", "problem"}:
            self.labels = {}
        elif not self.labels and "answer" in layout.columns and len(names.ids) == 1:
            self.labels = {names.ids[0]: layout.columns["answer"]}
        else:
            self._check_labels()
        if layout.columns.keys().isdisjoint(WHO):
            raise self.refuse(
                'no column is headed "code", "id", "email" or "name", so nothing says whose answers these '
                "are. Head one so, or name it with --column code=HEADING."
            )
        roles = [
            *(role for role in ROLES if not self.labels or role not in _ONE_ROW_AN_ANSWER),
            *self.labels,
        ]
        self.taken = {role: each for role, each in layout.taken().items() if role in roles}
        used = {layout.columns[role] for role in self.taken}
        rest = (layout.heading(index) for index in range(len(layout.header.cells)) if index not in used)
        self.unused = [each for each in rest if each and not is_about_an_answer(each)]

    def _judge_by_content(self) -> None:
        """For what a heading alone doesn't settle."""
        layout, owners = self.layout, self.owners
        for index in (
            each for each in range(len(layout.header.cells)) if each not in layout.columns.values()
        ):
            codes = [tidy_code(row[index][:20]) for row in layout.rows[:50]]
            if "code" not in layout.columns and 2 * sum(
                each in owners.sheets or each in owners.problems for each in codes
            ) > len(codes):
                layout.columns["code"] = index
            elif label := self.names.numbered_title(layout.heading(index)):
                layout.columns.setdefault(label, index)
        counts_rows = all(
            layout.cell(row, "id").strip() == str(number) for number, row in enumerate(layout.rows, 1)
        )
        if "id" in layout.columns and counts_rows and layout.columns.keys() & {"code", "email"}:
            del layout.columns["id"]

    def _check_labels(self) -> None:
        ids = self.names.ids
        unknown = [label for label in self.labels if is_part_id(label) and label not in ids]
        self.labels = {label: index for label, index in self.labels.items() if label not in unknown}
        if not self.labels:
            raise self.refuse(
                f"no column is headed by a part of this quiz. Head the answer columns {', '.join(ids[:4])}"
                f"{' and so on' if len(ids) > 4 else ''}, or say which is which with --column "
                f"{ids[0]}=HEADING."
            )
        if unknown:
            self.warn(self.layout.header, f"this quiz has no part {', '.join(unknown)}, so it wasn't marked.")

    def _typed(self, row: Row) -> Iterator[tuple[str, str]]:
        """Each label in the row, with its answer."""
        if self.labels:
            yield from ((label, row[index]) for label, index in self.labels.items())
            return
        problem, part = (self.layout.cell(row, role) for role in ("problem", "part"))
        label = self.names.label(f"{problem} {part}") or self.names.label(part)
        if label and not is_part_id(label) and (number := re.search(r"\d+", problem)):
            label = f"{int(number[0][:9])}:{label}"
        if label:
            yield label, self.layout.cell(row, "answer")
        else:
            self.warn(
                row,
                f'"{f"{problem} {part}".strip()[:40]}" is no part of this quiz, so the row wasn\'t marked.',
            )

    def _answers(self, row: Row, sheet: Outline, found: Found) -> dict[str, str]:
        answers: dict[str, str] = {}
        own = {part.id for problem in sheet.problems for part in problem.parts}
        for label, text in self._typed(row):
            number, _, label = label.rpartition(":")
            problems = sheet.problems[int(number) - 1 : int(number)] if number else sheet.problems
            parts = (
                [label]
                if label in own
                else parts_labelled(label, [found.problem] if found.problem else problems)
            )
            if len(parts) == 1 and is_blank(answers.get(parts[0], "")):
                answers[parts[0]] = text
                if damage := spreadsheet_damage(text):
                    self.warn(
                        row,
                        f'in {parts[0]}, {_DAMAGE[damage]} ("{text.strip()}"), so it earns nothing for now. '
                        f"Grade the file as it was downloaded, or format the cell as text and type the "
                        f"answer again.",
                    )
            elif len(parts) > 1 and not is_blank(text):
                self.warn(
                    row,
                    f'"{label}" could be {" or ".join(parts[:4])}, so that answer wasn\'t marked. '
                    "Head the column with the part's id.",
                )
            elif not is_blank(text):
                fault = f"has two answers to {parts[0]}" if parts else f"has no part {label}"
                self.warn(row, f"{sheet.code} {fault}. Check that row's columns.")
        return answers

    def _owner(self, row: Row, person: Student) -> Found:
        """With one row an answer, what is wrong with a student's details is said once."""
        details = self.layout.cell(row, "code"), person
        if self.labels or details not in self._found:
            self._found[details] = self.owners.find(*details)
            if note := self._found[details].note:
                self.warn(row, note if self.labels else f"{note} The same goes for their other rows.")
        return self._found[details]

    def _keep(self, row: Row, code: str, submission: Submission) -> None:
        if not self.labels and submission.answers:
            # A student's second answer to a part belongs to their second submission.
            (part,) = submission.answers
            self._times_answered[code, part] += 1
            turn = self.layout.cell(row, "attempt").strip() or str(self._times_answered[code, part])
            gathered = self._gathered.setdefault((code, turn), submission)
            if gathered is not submission and part not in gathered.answers:
                gathered.answers |= submission.answers
                return
        self.rows.setdefault(code, []).append((row, submission))

    def read_rows(self) -> None:
        layout, table = self.layout, self.layout.table
        width = max(index for index, cell in enumerate(layout.header.cells, 1) if cell.strip())
        usual_width = max(len(layout.header.cells), min((len(row.cells) for row in layout.rows), default=0))
        for row in layout.rows:
            person = person_in(layout, row)
            if not layout.cell(row, "code").strip() and is_lms_filler(layout, row, person):
                continue
            found = self._owner(row, person)
            if (sheet := found.sheet) is None:
                continue
            if table.separator and _has_spilled(row, width, usual_width):
                self.warn(
                    row,
                    f"{sheet.code} has more cells than the header, so the row wasn't marked. "
                    f'Put double quotes around any answer that holds a "{table.separator}".',
                )
                continue
            who = person if not sheet.student and person != Student("") else None
            answers = self._answers(row, sheet, found)
            self._keep(
                row, sheet.code, Submission(table.path.name, answers, layout.cell(row, "time").strip(), who)
            )

    def note_missing_parts(self) -> None:
        answered = {part for rows in self.rows.values() for _, each in rows for part in each.answers}
        if self.rows and (
            missing := [each for each in self.names.ids if each not in answered | self.labels.keys()]
        ):
            kind = "column" if self.labels else "row"
            fault = (
                f"there is no {kind} for {', '.join(missing)}, so this file leaves those parts as they are."
            )
            fix = f" If one has another heading, give --column {missing[0]}=HEADING." if self.labels else ""
            self.warn(self.layout.header, fault + fix)
