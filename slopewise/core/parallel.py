"""Spreading a long job over the computer's cores, with its results in order."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# Each worker takes about 100 MB, and more of them would only wait for the one that gathers their results.
_MOST_WORKERS = 8
# In a worker, its job. It is sent only once, so that what it has cached lasts from one run to the next.
_work: Callable[[Iterable[Any]], Iterable[Any]]


def groups(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    remaining = iter(items)
    while group := list(islice(remaining, size)):
        yield group


def worker_count() -> int:
    """SLOPEWISE_CORES=1 keeps everything in one process."""
    from loky import cpu_count

    wanted = os.environ.get("SLOPEWISE_CORES", "")
    return max(1, int(wanted)) if wanted.isdecimal() else min(cpu_count(), _MOST_WORKERS)


def tune_own_process() -> None:
    """For a command or a worker, and not for a program that imports us."""
    # Our many small objects form few cycles, so searching them often is wasted.
    gc.set_threshold(50_000, 10, 10)
    # On documents as short as ours, Typst's threads cost time and save none.
    os.environ.setdefault("RAYON_NUM_THREADS", "1")


def _end_with(lifeline: "Connection") -> None:
    """Nothing is ever sent, so the wait ends only when the command has, even if it was killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


def _start_worker(work: Callable[[Iterable[Any]], Iterable[Any]], lifeline: "Connection") -> None:
    global _work
    _work = work
    tune_own_process()
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _run(items: list[Any]) -> list[Any]:
    return list(_work(items))


def in_parallel(
    work: Callable[[Iterable[_Item]], Iterable[_Result]],
    items: Iterable[_Item],
    is_long: bool,
    at_once: int = 1,
) -> Iterator[_Result]:
    """What `work(items)` yields. Workers take a moment to start, so only a job that `is_long` gets them.

    They take `at_once` items at a time, so what `work` makes of an item mustn't depend on the others.
    Unlike multiprocessing, loky doesn't run the calling script again in each worker.
    """
    if not is_long or (workers := worker_count()) == 1:
        yield from work(items)
        return

    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    (lifeline, held), runs = Pipe(duplex=False), groups(items, at_once)
    with (
        lifeline,
        held,
        ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work, lifeline)) as pool,
    ):
        # Only a few are ahead at a time, so that memory doesn't grow with the job.
        waiting = deque(pool.submit(_run, each) for each in islice(runs, 2 * workers))
        while waiting:
            results = waiting.popleft().result()
            waiting.extend(pool.submit(_run, each) for each in islice(runs, 1))
            yield from results
