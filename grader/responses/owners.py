"""Whose sheet a row of a response file answers."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from slopewise.core.assignment import Outline, ProblemOutline, Student
from slopewise.core.codes import is_whole_code, tidy_code
from slopewise.core.people import IDENTIFIERS, Directory, described

# Past this many unknown students the file is for another class, and likely ones aren't looked for.
_MOST_SUGGESTIONS = 20


class Found(NamedTuple):
    sheet: Outline | None
    # For the teacher: why there is no sheet, or what is doubtful about this one.
    note: str = ""
    # Where the row gives the code of one problem.
    problem: ProblemOutline | None = None


class Owners:
    def __init__(self, outlines: Sequence[Outline]) -> None:
        self.sheets = {sheet.code: sheet for sheet in outlines}
        self.problems = {each.code: (sheet, each) for sheet in outlines for each in sheet.problems}
        self.directory = Directory({sheet.code: sheet.student for sheet in outlines if sheet.student})
        self._suggestions = 0

    def _listed(self, codes: Iterable[str]) -> str:
        return " and ".join(
            f"{described(self.directory.people[code])}, sheet {code}" for code in list(codes)[:4]
        )

    def _likely(self, typed: str, among: Iterable[str], cutoff: float) -> str:
        self._suggestions += 1
        found = (
            get_close_matches(typed[:80], list(among), 1, cutoff)
            if self._suggestions <= _MOST_SUGGESTIONS
            else []
        )
        return found[0] if found else ""

    def find(self, typed_code: str, person: Student) -> Found:
        code, match = tidy_code(typed_code[:100]), self.directory.find(person)
        sheet, problem = self.problems.get(code, (self.sheets.get(code), None))
        if sheet and sheet.student and match.keys and sheet.code not in match.keys:
            if match.by == "name":
                return Found(
                    sheet,
                    f"the row says {person.name}, but {code} is the sheet of {sheet.student.name}, who gets "
                    "the marks. If that is wrong, correct the code.",
                    problem,
                )
            return Found(
                None,
                f"the row is from {self._listed(match.keys)}, but {code} is the sheet of "
                f"{sheet.student.name}, so the row wasn't marked. Correct the code, or if they swapped "
                f"sheets, empty the id and email.",
            )
        if sheet:
            return Found(sheet, "", problem)
        typed = typed_code.strip()[:40]
        if len(match.keys) > 1:
            return Found(
                None, f"the row fits {self._listed(match.keys)}, so it wasn't marked. Add the sheet's code."
            )
        if not match.keys:
            return Found(None, self._unknown(typed, person))
        if typed and (likely := self._likely(code, self.sheets, 0.8)) and likely not in match.keys:
            return Found(
                None,
                f"the row is from {self._listed(match.keys)}, but its code is nearly {likely}, another "
                f"sheet's, so it wasn't marked. Correct the code.",
            )
        if is_whole_code(code):
            return Found(
                None,
                f"{code} is a code from another assignment, so the row wasn't marked. If it answers this one "
                f"({self._listed(match.keys)}), correct the code.",
            )
        why = f'no sheet has the code "{typed}"' if typed else ""
        why = why or (f'no id is exactly "{person.id}"' if match.by == "number" else "")
        note = f"{why}. The row was marked as that of {self._listed(match.keys)}." if why else ""
        return Found(self.sheets[match.keys[0]], note)

    def _unknown(self, typed: str, person: Student) -> str:
        if typed:
            likely = self._likely(tidy_code(typed), self.sheets, 0.7) or self._likely(
                tidy_code(typed), self.problems, 0.8
            )
            fix = f"Did you mean {likely}?" if likely else "Check it against the top of the student's sheet."
            return f'no sheet has the code "{typed}", so the row wasn\'t marked. {fix}'
        if not described(person) or not self.directory.people:
            return "there is no code, so the row wasn't marked. Copy it from the top of the student's sheet."
        fields = [field for field in ("name", *IDENTIFIERS) if getattr(person, field)]
        known = {
            " ".join(getattr(each, field) for field in fields).casefold(): code
            for code, each in (self.directory.people.items() if self._suggestions < _MOST_SUGGESTIONS else ())
        }
        likely = self._likely(" ".join(getattr(person, field) for field in fields).casefold(), known, 0.8)
        fix = f"Is it {self._listed([known[likely]])}?" if likely else "Add their sheet's code to the row."
        return f"{described(person)} isn't on the class list, so the row wasn't marked. {fix}"
