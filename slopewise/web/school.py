"""The assignments in the served folder, kept open, and opened again when a command changes their files."""

import threading
import time
from collections.abc import Hashable
from functools import cached_property, lru_cache
from pathlib import Path

from slopewise.core.assignment import ASSIGNMENT_FILE, Sheet, load_assignment
from slopewise.core.errors import InputError
from slopewise.core.exercise import DIVISOR
from slopewise.core.problem import Problem
from slopewise.grader.online import ONLINE_FILE, Access, OnlineStore
from slopewise.grader.record import ANSWERS_FILE, DECISIONS_FILE, Record, load_files
from slopewise.grader.sitting import Sitting
from slopewise.render.markup import HTML
from slopewise.render.views import Views

# The name in addresses of the served folder itself, if it is an assignment.
OWN = "-"
_SHEETS_KEPT = 1024
_RESCAN_SECONDS = 1


def _stamp(path: Path) -> Hashable:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _fingerprint(problem: Problem) -> int:
    """Another story around the same numbers gives the answer away too, unless nothing is calculated."""
    is_conceptual = all(part.kind.is_chosen for part in problem.parts)
    settings = {name: value for name, value in problem.settings.items() if name != DIVISOR}
    return hash(
        (problem.exercise, frozenset((problem.given | settings).items()), problem.story * is_conceptual)
    )


class Course:
    """One assignment."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.folder = folder
        self.stamp = _stamp(folder / ASSIGNMENT_FILE)
        self.assignment = load_assignment(folder)
        self.views = Views(self.assignment, HTML)
        self.sheet = lru_cache(maxsize=_SHEETS_KEPT)(self._sheet)
        self._files: tuple[Hashable, Record] | None = None
        self._store: OnlineStore | None = None
        self._opening = threading.Lock()

    @cached_property
    def places(self) -> dict[str, int]:
        return {sheet.code: index for index, sheet in enumerate(self.assignment.outlines)}

    def _sheet(self, code: str) -> Sheet:
        return self.assignment.sheet(self.places[code])

    @cached_property
    def fingerprints(self) -> frozenset[int]:
        return frozenset(_fingerprint(each) for sheet in self.assignment.sheets() for each in sheet.problems)

    @property
    def is_online(self) -> bool:
        return self._store is not None or (self.folder / ONLINE_FILE).exists()

    @property
    def store(self) -> OnlineStore:
        with self._opening:
            self._store = self._store or OnlineStore(self.folder)
        return self._store

    def close(self) -> None:
        if self._store:
            self._store.close()

    def _files_stamp(self) -> Hashable:
        return _stamp(self.folder / ANSWERS_FILE), _stamp(self.folder / DECISIONS_FILE)

    def version(self) -> Hashable:
        """Differs whenever the marks may."""
        return self.stamp, self._files_stamp(), self.is_online and self.store.last_change()

    def record(self) -> Record:
        """Without what was answered online. It is shared, so only for reading."""
        stamp, held = self._files_stamp(), self._files
        if held is None or held[0] != stamp:
            held = self._files = stamp, load_files(self.folder)
        return held[1]

    def sitting(self, code: str | None = None) -> Sitting:
        """With one student's online work, or everyone's."""
        record = self.record()
        online = self.store.work(code) if self.is_online else {}
        return Sitting(self.assignment, Record(record.submissions, record.decisions, online))


class School:
    def __init__(self, root: Path) -> None:
        self.root = root
        # What is wrong with each assignment that can't be opened.
        self.faults: dict[str, str] = {}
        self._courses: dict[str, Course] = {}
        self._scanned = 0.0
        self._lock = threading.Lock()

    def _scan(self) -> None:
        inner = sorted(path for path in self.root.iterdir() if not path.name.startswith((".", "replaced-")))
        found, self.faults = {}, {}
        for name, folder in [(OWN, self.root), *((path.name, path) for path in inner if path.name != OWN)]:
            if stamp := _stamp(folder / ASSIGNMENT_FILE):
                held = self._courses.get(name)
                try:
                    found[name] = held if held and held.stamp == stamp else Course(name, folder)
                except InputError as error:
                    self.faults[name] = str(error)
        self._courses, self._scanned = found, time.monotonic()

    def courses(self, fresh: bool = False) -> dict[str, Course]:
        with self._lock:
            if fresh or time.monotonic() > self._scanned + _RESCAN_SECONDS:
                self._scan()
            return self._courses

    def holder(self, secret: str) -> tuple[Course, Access] | None:
        """Whose link or access code this is."""
        for course in self.courses().values():
            if course.is_online and (access := course.store.holder(secret)) and access.code in course.places:
                return course, access
        return None

    def is_set(self, problem: Problem) -> bool:
        """Whether it is on anyone's sheet."""
        fingerprint = _fingerprint(problem)
        return any(fingerprint in course.fingerprints for course in self.courses(fresh=True).values())

    def close(self) -> None:
        for course in self._courses.values():
            course.close()
