"""The sheets being written, and where their files go."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from slopewise.core.assignment import (
    STUDENT_FOLDER,
    TEACHER_FOLDER,
    Assignment,
    Outline,
    PrintedSheet,
    Sheet,
    Unread,
)
from slopewise.core.files import file_stem
from slopewise.core.parallel import in_parallel
from slopewise.core.progress import tracked
from slopewise.render.pdf import sheets_in_a_volume
from slopewise.render.views import View

# Problems in all, from which a document takes long enough to repay the workers' extra effort.
_LONG = 20_000
_PROBLEMS_AT_ONCE = 200

_Made = TypeVar("_Made")


class Batch:
    """The sheets from `start` on, and where their files go. A late batch's shared files are numbered."""

    def __init__(self, assignment: Assignment, start: int, folder: Path, stop: int | None = None) -> None:
        self.stop = len(assignment.lines) if stop is None else stop
        self.assignment = assignment
        self.start = start
        self.folder = folder
        self.suffix = f"-from-{start + 1}" if start else ""
        self.main_files: dict[str, str] = {}

    def path(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def shared(self, stem: str, extension: str, purpose: str) -> Path:
        name = f"{stem}{self.suffix}.{extension}"
        self.main_files[name] = purpose
        return self.path(name)

    def to_print(self, extension: str) -> Path:
        # Browsers can't be made to start each student on a fresh leaf.
        sides = "single- or double-sided" if extension != "html" else "single-sided"
        return self.shared(f"{STUDENT_FOLDER}/print-all", extension, f"every worksheet, to print {sides}")

    def key(self, extension: str) -> Path:
        return self.shared(f"{TEACHER_FOLDER}/key", extension, "the answers")

    def solutions(self, extension: str) -> Path:
        return self.shared(f"{TEACHER_FOLDER}/solutions", extension, "the worked solutions")

    def joined(self, extension: str) -> list[tuple[str, Path]]:
        """Each kind of document that holds the whole class, and its file."""
        return [
            ("worksheet", self.to_print(extension)),
            ("key", self.key(extension)),
            ("solutions", self.solutions(extension)),
        ]

    def to_send(self, sheet: View, extension: str) -> Path:
        self.main_files[f"{STUDENT_FOLDER}/each/"] = "one file a student, to send"
        return self.path(f"{STUDENT_FOLDER}/each/{file_stem(sheet['name'], sheet['code'])}.{extension}")

    def _unread(self, kind: str) -> Iterator[Unread]:
        places = range(self.start, self.stop)
        return map(self.assignment.unread, tracked(places, len(places), f"Writing the {kind}"))

    def sheets(self, kind: str) -> Iterator[Sheet]:
        return (each.read(PrintedSheet) for each in self._unread(kind))

    def spread(
        self, work: Callable[[Assignment, str, Iterable[tuple[int, Unread]]], Iterator[_Made]], kind: str
    ) -> Iterator[_Made]:
        """What `work` makes of the numbered sheets for one kind of document, on every core if need be."""
        problems = self.problems_each
        return in_parallel(
            partial(work, self.assignment, kind),
            enumerate(self._unread(kind)),
            is_long=(self.stop - self.start) * problems >= _LONG,
            at_once=max(1, _PROBLEMS_AT_ONCE // problems),
        )

    @property
    def problems_each(self) -> int:
        return len(next(self.assignment.decoded(Outline, self.start)).problems)

    def volumes(self) -> Iterator["Batch"]:
        """In parts whose joined PDFs fit in memory."""
        size = sheets_in_a_volume(self.problems_each)
        for start in range(self.start, self.stop, size):
            volume = Batch(self.assignment, start, self.folder, min(self.stop, start + size))
            volume.main_files = self.main_files
            yield volume
