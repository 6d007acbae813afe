"""The stored assignment: a header line of JSON, then one line a sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from slopewise.core.changes import settle
from slopewise.core.errors import InputError
from slopewise.core.files import opened
from slopewise.core.graph import Graph, Solution, graph_of
from slopewise.core.problem import Part, Problem, WrongAnswer
from slopewise.core.spool import Spool

FORMAT = 1

STUDENT_FOLDER = "students"
TEACHER_FOLDER = "teacher"
MARKS_FOLDER = "marks"
ASSIGNMENT_FILE = f"{TEACHER_FOLDER}/assignment.jsonl"
# Copies of the teacher's own exercises, stories and data.
SOURCES_FOLDER = f"{TEACHER_FOLDER}/sources"


class Marking(Struct, frozen=True):
    band: bool = True
    follow_through: bool = True
    imprecise_credit: Fraction = Fraction(1, 2)


class Settings(Struct, frozen=True):
    """What a quiz file says about the whole quiz."""

    title: str = "Regression and correlation"
    language: str = "en"
    notation: str = "ax+b"
    divisor: str = "n-1"
    paper: str = "a4"
    marking: Marking = Marking()
    formula_sheet: bool = False
    # Empty for the language's own.
    decimal_mark: str = ""
    answer_page: bool = False


class Student(Struct, frozen=True, omit_defaults=True):
    name: str
    id: str = ""
    email: str = ""
    username: str = ""
    # An LMS's own number for the student, where the class list has the school's too.
    lms_id: str = ""


class Sheet(Struct):
    code: str
    student: Student | None
    problems: list[Problem]

    @property
    def name(self) -> str:
        return self.student.name if self.student else ""

    @property
    def parts(self) -> list[Part]:
        return [part for problem in self.problems for part in problem.parts]


class _PrintedPart(Part):
    wrong: tuple[WrongAnswer, ...] = msgspec.field(default=(), name="not read")


class _PrintedProblem(Problem):
    parts: tuple[_PrintedPart, ...]


class PrintedSheet(Sheet):
    """Without its known wrong answers, which are most of a sheet and never printed."""

    problems: list[_PrintedProblem]  # type: ignore[assignment]


class OwnWording(Struct, eq=False):
    """The words of a teacher's own exercises (their Markdown files) and stories, by id."""

    exercises: dict[str, str] = {}
    stories: dict[str, dict[str, str]] = {}


class Header(Struct):
    format: int
    seed: str
    # The quiz file as it was, from which late students' sheets are drawn.
    quiz: str
    settings: Settings
    solutions: list[Solution]
    wording: OwnWording = msgspec.field(default_factory=OwnWording)
    # Whether the sheets aim at the errors made in an earlier assignment.
    reteaches: bool = False


class _PartOutline(Struct, frozen=True, gc=False):
    id: str
    name: str


@lru_cache(maxsize=4096)
def _shared(exercise: str, parts: tuple[_PartOutline, ...]) -> tuple[str, tuple[_PartOutline, ...]]:
    return exercise, parts


class ProblemOutline(Struct, gc=False):
    exercise: str
    solution: int
    parts: tuple[_PartOutline, ...]
    code: str
    slot: int = 0

    def __post_init__(self) -> None:
        # A whole class's outlines are kept, and they differ in little but their codes.
        self.exercise, self.parts = _shared(self.exercise, self.parts)


class Outline(Struct):
    """The little of a sheet that is needed before its problems are."""

    code: str
    student: Student | None
    problems: list[ProblemOutline]


class _UnreadProblems(Struct):
    problems: list[msgspec.Raw]


def quiz_place(problem: Problem | ProblemOutline) -> int:
    """The problem's number in the quiz, which a shuffled sheet prints differently."""
    return problem.slot or int(problem.parts[0].id[:-1])


def part_ids(outlines: Iterable[Outline]) -> list[str]:
    """Every part id on any of these sheets, in order. With pools or shuffling, sheets differ."""
    return in_order(part.id for sheet in outlines for problem in sheet.problems for part in problem.parts)


def in_order(ids: Iterable[str]) -> list[str]:
    return sorted(set(ids), key=lambda each: (int(each[:-1]), each))


class _Version(Struct):
    format: int


@lru_cache(maxsize=256)
def _decode_fraction(kind: type, text: str) -> Fraction:
    return Fraction(text)


encoded = msgspec.json.Encoder(enc_hook=str, order="deterministic").encode
decoded_problem = msgspec.json.Decoder(Problem, dec_hook=_decode_fraction).decode
_Shape = TypeVar("_Shape", bound=Struct)


class Unread(NamedTuple):
    """A sheet or a problem as it is stored, which is also the quickest way to hand it to a worker."""

    text: bytes
    source: str
    line_number: int

    def read(self, shape: type[_Shape]) -> _Shape:
        try:
            return msgspec.json.decode(self.text, type=shape, dec_hook=_decode_fraction)
        except (msgspec.DecodeError, ValueError) as error:
            raise _damaged(self.source, self.line_number, error) from None


@dataclass
class Assignment:
    """Sheets are kept encoded and decoded one at a time, which keeps a large class small in memory."""

    header: Header
    lines: Spool = field(default_factory=Spool)
    source: str = "the assignment"

    def __getstate__(self) -> dict[str, object]:
        """A worker gets no sheets this way, and of the class only what is already known."""
        return {name: value for name, value in vars(self).items() if name in ("header", "pooled_places")}

    @property
    def settings(self) -> Settings:
        return self.header.settings

    @cached_property
    def _graphs(self) -> dict[int, Graph]:
        return {}

    def graph(self, problem: Problem) -> Graph:
        if problem.solution not in self._graphs:
            self._graphs[problem.solution] = graph_of(self.header.solutions[problem.solution])
        return self._graphs[problem.solution]

    def add(self, sheet: Sheet) -> None:
        self.lines.append(encoded(sheet))

    def sheets(self, start: int = 0) -> Iterator[Sheet]:
        return self.decoded(Sheet, start)

    def sheet(self, index: int) -> Sheet:
        return self.unread(index).read(Sheet)

    def codes(self) -> set[str]:
        return {sheet.code for sheet in self.outlines} | self._problem_places.keys()

    def problem(self, code: str) -> Problem:
        return self.unread_problem(code).read(Problem)

    def unread_problem(self, code: str) -> Unread:
        sheet, place = self._problem_places[code]
        return Unread(self._problems[place], self.source, sheet + 2)

    @cached_property
    def variants(self) -> dict[int, list[ProblemOutline]]:
        """Every sheet's problem for each place in the quiz."""
        found: dict[int, list[ProblemOutline]] = {}
        for problem in (problem for sheet in self.outlines for problem in sheet.problems):
            found.setdefault(quiz_place(problem), []).append(problem)
        return dict(sorted(found.items()))

    @cached_property
    def pooled_places(self) -> set[int]:
        """Those where the sheets have different exercises."""
        return {place for place, found in self.variants.items() if len({each.exercise for each in found}) > 1}

    @cached_property
    def _problem_places(self) -> dict[str, tuple[int, int]]:
        """By code: its sheet, and its place among all the problems."""
        found = ((index, each.code) for index, sheet in enumerate(self.outlines) for each in sheet.problems)
        return {code: (index, place) for place, (index, code) in enumerate(found)}

    @cached_property
    def _problems(self) -> Spool:
        """Each apart from its sheet, for an LMS, which takes them in another order."""
        problems = Spool()
        for sheet in self.decoded(_UnreadProblems):
            for each in sheet.problems:
                problems.append(bytes(each))
        return problems

    @cached_property
    def outlines(self) -> list[Outline]:
        """Of the sheets that it had when first asked."""
        return list(self.decoded(Outline))

    def decoded(self, shape: type[_Shape], start: int = 0, stop: int | None = None) -> Iterator[_Shape]:
        """Each sheet as a struct with some or all of its fields; the rest are skipped quickly."""
        return (self.unread(index).read(shape) for index in range(len(self.lines))[start:stop])

    def unread(self, index: int) -> Unread:
        return Unread(self.lines[index], self.source, index + 2)

    def as_file(self) -> Iterator[bytes]:
        for line in chain([encoded(self.header)], self.lines):
            yield line + b"\n"


def _damaged(source: str, line: int, error: Exception) -> InputError:
    return InputError(f"{source}, line {line}: the file is damaged ({error}). Restore it from a backup.")


def load_assignment(folder: Path) -> Assignment:
    path = folder / ASSIGNMENT_FILE
    settle(folder)
    if not path.is_file():
        raise InputError(
            f"{folder} is not an assignment folder: it has no {ASSIGNMENT_FILE}. "
            'Give the folder that "slopewise generate --out" made.'
        )
    lines = Spool()
    with opened(path) as file:
        first = file.readline()
        for line in file:
            lines.append(line.rstrip(b"\r\n"))
    try:
        if msgspec.json.decode(first, type=_Version).format > FORMAT:
            raise InputError(f"{path} was made by a newer Slopewise. Upgrade Slopewise to open it.")
        header = msgspec.json.decode(first, type=Header, dec_hook=_decode_fraction)
    except (msgspec.DecodeError, ValueError) as error:
        raise _damaged(str(path), 1, error) from None
    if not lines:
        raise _damaged(str(path), 2, EOFError("it has no sheets"))
    return Assignment(header, lines, str(path))
