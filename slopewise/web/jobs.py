"""Long work, done one job at a time behind the pages. The PDF libraries can't be shared between threads."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

import slopewise
from slopewise.web.school import Course, School

_JOBS_KEPT = 100
# The files under marks/ catch up once nothing has changed for this long.
_QUIET_SECONDS = 10

_Result = TypeVar("_Result")


@dataclass
class Job:
    title: str
    # The page to go back to.
    origin: str
    # Gives what the finished page shows.
    future: "Future[dict[str, Any]]" = field(default_factory=Future)
    step: tuple[str, int, int] = ("Waiting", 0, 1)


class Jobs:
    def __init__(self, school: School) -> None:
        self.school = school
        self.started: dict[str, Job] = {}
        self._worker = ThreadPoolExecutor(1)
        # Each assignment's version when its files were last brought up to date.
        self._published: dict[str, Hashable] = {}
        self._touched: dict[str, float] = {}
        self._stopping = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def start(self, title: str, origin: str, work: Callable[[], dict[str, Any]]) -> str:
        name, job = secrets.token_hex(8), Job(title, origin)

        def run() -> dict[str, Any]:
            with slopewise.progress(lambda label, done, total: setattr(job, "step", (label, done, total))):
                return work()

        job.future = self._worker.submit(run)
        self.started = dict([*self.started.items(), (name, job)][-_JOBS_KEPT:])
        return name

    def wait_for(self, work: Callable[[], _Result]) -> _Result:
        return self._worker.submit(work).result()

    def touch(self, course: Course) -> None:
        """Its answers or marks have changed."""
        self._touched[course.name] = time.monotonic()

    def publish(self, course: Course) -> None:
        """Bring the files under marks/ up to date. This is for the worker to call."""
        if self._published.get(course.name) != course.version():
            online = course.is_online and course.store.last_change()
            slopewise.regrade(course.folder)
            if online == (course.is_online and course.store.last_change()):
                self._published[course.name] = course.version()

    def _catch_up(self, quiet_seconds: float) -> None:
        for name, when in list(self._touched.items()):
            if time.monotonic() >= when + quiet_seconds and (course := self.school.courses().get(name)):
                self._touched.pop(name, None)
                try:
                    self._worker.submit(self.publish, course).result()
                except slopewise.SlopewiseError as error:
                    logging.getLogger("slopewise").warning("The files of marks are out of date. %s", error)

    def _watch(self) -> None:
        while not self._stopping.wait(1):
            self._catch_up(_QUIET_SECONDS)

    def close(self) -> None:
        self._stopping.set()
        self._catch_up(0)
        self._worker.shutdown()
