"""What the exporters share: the problems in the quiz's order, and what is made of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeVar

from slopewise.core.assignment import Assignment, Unread
from slopewise.core.numbers import Exact, short_text
from slopewise.core.parallel import in_parallel
from slopewise.core.problem import Problem
from slopewise.core.progress import tracked
from slopewise.render.pages import render_template
from slopewise.render.splitting import as_numbered_in_quiz
from slopewise.render.xml_text import xml_bytes

# Problems in all, from which writing them takes long enough to repay the workers' extra effort.
_LONG = 8000
_PROBLEMS_AT_ONCE = 200

_Item = TypeVar("_Item")
_Written = TypeVar("_Written")


class Notes(dict[str, int]):
    """What was left out or changed, and why; each with the number of the problem that it is about."""

    def in_order(self) -> list[str]:
        return sorted(self, key=lambda note: (self[note], note))


class Written(NamedTuple):
    """A finished question."""

    # Its problem's number in the quiz, and the name that the format files it under.
    number: int
    name: str
    points: Fraction
    content: bytes
    # The pictures and data to pack beside it.
    files: Mapping[str, bytes]


def _with_notes(
    write: Callable[["Job", Iterable[_Item]], Iterator[_Written]], job: "Job", items: Iterable[_Item]
) -> Iterator[_Written | Notes]:
    yield from write(job, items)
    yield job.notes


@dataclass
class Job:
    assignment: Assignment
    # Files are written here under the names that they will have beside `name`.
    draft: Path
    name: Path
    # Whether to ask numbers as multiple choice, and the size past which to start another file.
    choices: bool
    most_bytes: int
    # Where each part is a question: the ids of those in each place's first variant. No others are asked.
    groups: set[str] = field(default_factory=set)
    # What the exporter has to tell: the points of each place in the quiz that it wrote, and what it left out.
    points: dict[int, Fraction] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)

    @property
    def identifier(self) -> str:
        """The same for each export of one assignment, and different for another's."""
        return "slopewise_" + sha256(self.assignment.lines[0]).hexdigest()[:12]

    def problems(self) -> Iterator[Unread]:
        """All the variants of problem 1, then all of problem 2; each to be read by `read_problem`."""
        codes = [each.code for variants in self.assignment.variants.values() for each in variants]
        return map(self.assignment.unread_problem, tracked(codes, len(codes), "Exporting"))

    def written(
        self,
        write: Callable[["Job", Iterable[_Item]], Iterator[_Written]],
        items: Iterable[_Item],
        problems_each: int = 1,
    ) -> Iterator[_Written]:
        """What `write` makes of the items, on every core if the assignment is large."""
        is_long = sum(map(len, self.assignment.variants.values())) >= _LONG
        at_once = max(1, _PROBLEMS_AT_ONCE // problems_each)
        for each in in_parallel(partial(_with_notes, write, self), items, is_long, at_once):
            if isinstance(each, Notes):
                self.notes.update(each)
            else:
                yield each

    def numbered(self, number: int) -> Path:
        """The file itself, and then "quiz-2.xml" and so on."""
        return self.draft / (
            self.name.name if number == 1 else f"{self.name.stem}-{number}{self.name.suffix}"
        )


def read_problem(unread: Unread) -> Problem:
    return as_numbered_in_quiz(unread.read(Problem))


def plain(number: Decimal | Exact) -> str:
    """With no exponent, and no zeros at the end."""
    # Asking whether it is a Fraction would go through the abstract number classes, which is slow.
    if not isinstance(number, Decimal):
        return short_text(number, 7)
    if "E" in (text := str(number)):
        text = f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def xml(template: str, **values: object) -> bytes:
    return xml_bytes(render_template(f"lms/{template}", plain=plain, **values))
