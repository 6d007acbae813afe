"""Spreading a long job over the computer's cores, with its results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# Each worker takes about 100 MB, and more of them would only wait for the one that gathers their results.
_MOST_WORKERS = 8


def groups(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    remaining = iter(items)
    while group := list(islice(remaining, size)):
        yield group


def worker_count() -> int:
    """SLOPEWISE_CORES=1 keeps everything in one process."""
    from loky import cpu_count

    wanted = os.environ.get("SLOPEWISE_CORES", "")
    return max(1, int(wanted)) if wanted.isdecimal() else min(cpu_count(), _MOST_WORKERS)


def in_parallel(
    function: Callable[[_Item], _Result], items: Iterable[_Item], is_long: bool
) -> Iterator[_Result]:
    """Like map. Workers take a moment to start, so only a job that `is_long` gets them.

    Unlike multiprocessing, loky doesn't run the calling script again in each worker.
    """
    if not is_long or (workers := worker_count()) == 1:
        yield from map(function, items)
        return

    from loky import ProcessPoolExecutor

    pool, remaining = ProcessPoolExecutor(workers), iter(items)
    try:
        # Only a few are ahead at a time, so that memory doesn't grow with the job.
        waiting = deque(pool.submit(function, each) for each in islice(remaining, 2 * workers))
        while waiting:
            result = waiting.popleft().result()
            waiting.extend(pool.submit(function, each) for each in islice(remaining, 1))
            yield result
    finally:
        pool.shutdown()
