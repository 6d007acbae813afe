"""A class's marks, as the Python interface and `grade --json` give them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from slopewise.core.assignment import Student


@dataclass(frozen=True, slots=True)
class PartResult:
    id: str
    name: str
    typed: str
    verdict: str
    # From 0 to 1, of the part's points. A voided part has no points.
    credit: float
    points: float
    misconceptions: list[str]
    feedback: str
    # The teacher's reason, if they set the credit.
    override: str = ""

    def __reduce__(self) -> tuple[type["PartResult"], tuple[Any, ...]]:
        """For coming back from a worker. A frozen dataclass's own way is several times slower."""
        return PartResult, _fields_of_a_part(self)


_fields_of_a_part = attrgetter(*PartResult.__slots__)


@dataclass(frozen=True, slots=True)
class StudentResult:
    code: str
    name: str
    id: str
    email: str
    score: float
    out_of: float
    # Their row has no answer at all.
    absent: bool
    parts: list[PartResult]
    # Those that the sheet as a whole points to, where a single part may name several.
    misconceptions: list[str]

    @property
    def label(self) -> str:
        return student_label(self, self.code)

    @property
    def share(self) -> float:
        return self.score / self.out_of if self.out_of else 0

    def earned(self) -> dict[str, float]:
        """The points for each part that counts."""
        return {part.id: tidy_points(part.credit * part.points) for part in self.parts if part.points}


def student_label(person: Student | StudentResult, code: str) -> str:
    known_as = person.name or person.email or person.id
    return f"{known_as} ({code})" if known_as else code


def tidy_points(value: float) -> float:
    return round(value, 4) if round(value, 4) % 1 else round(value)


@dataclass(frozen=True)
class Moved:
    """A student whose marks differ from those of the last grading."""

    student: str
    # None for having no answers.
    before: float | None
    after: float | None
    parts: list[str]
    # What each was out of.
    out_of: tuple[float, float]

    def __str__(self) -> str:
        is_rescaled = all(self.out_of) and self.out_of[0] != self.out_of[1]
        scores = zip((self.before, self.after), self.out_of, strict=True)
        old, new = (
            "no answers" if score is None else f"{score:g}{f'/{most:g}' * is_rescaled}"
            for score, most in scores
        )
        return (
            f"{self.student}: {old} to {new} ({', '.join(self.parts[:8])}{', ...' * (len(self.parts) > 8)})"
        )


@dataclass(frozen=True)
class Difference:
    """A student whom an LMS marked otherwise. Both scores are out of the LMS's maximum."""

    student: str
    lms: float
    ours: float
    out_of: float
    # The parts that account for it, as far as can be told, each with the reason.
    parts: dict[str, str]


@dataclass(frozen=True)
class Outcome:
    """What became of one misconception after reteaching: its former holders, by name and code."""

    misconception: str
    gone: list[str] = field(default_factory=list)
    remains: list[str] = field(default_factory=list)
    # They left the problems blank, or went wrong in another way.
    unclear: list[str] = field(default_factory=list)


@dataclass
class Graded:
    # Those who have a row in a response file.
    students: list[StudentResult] = field(default_factory=list)
    # Everyone with a sheet and no answers, by name and code.
    absent: list[str] = field(default_factory=list)
    # What each misconception found is, in words.
    descriptions: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # The files to open, and what each is for.
    files: dict[Path, str] = field(default_factory=dict)
    # The heading of the response file's column that was taken for each thing, and the headings of the rest.
    columns: dict[str, str] = field(default_factory=dict)
    unused_columns: list[str] = field(default_factory=list)
    moved: list[Moved] = field(default_factory=list)
    lms_differences: list[Difference] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def present(self) -> list[StudentResult]:
        return [student for student in self.students if not student.absent]

    def holders(self) -> dict[str, list[StudentResult]]:
        """Who showed each misconception, the commonest first."""
        found: dict[str, list[StudentResult]] = {}
        for student in self.students:
            for name in student.misconceptions:
                found.setdefault(name, []).append(student)
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))

    def unreadable(self) -> Iterator[tuple[StudentResult, PartResult]]:
        return (
            (each, part)
            for each in self.students
            for part in each.parts
            if part.verdict == "unreadable" and part.points and not part.override
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "students": msgspec.to_builtins(self.students),
            "absent": self.absent,
            "columns": self.columns,
            "lms_differences": msgspec.to_builtins(self.lms_differences),
            "warnings": self.warnings,
        }
