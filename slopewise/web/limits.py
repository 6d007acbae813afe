"""How often something may be done."""

import threading
import time
from collections import Counter
from collections.abc import Hashable

_MOST_KEYS = 200_000


class Limit:
    """So many times for each key in each window of so many seconds."""

    def __init__(self, times: int, seconds: float) -> None:
        self.times = times
        self.seconds = seconds
        self._used: Counter[Hashable] = Counter()
        self._ends = 0.0
        self._lock = threading.Lock()

    def take(self, key: Hashable) -> bool:
        """Counts one use, and says whether it is allowed."""
        with self._lock:
            if time.monotonic() > self._ends or len(self._used) > _MOST_KEYS:
                self._used, self._ends = Counter(), time.monotonic() + self.seconds
            self._used[key] += 1
            return self._used[key] <= self.times

    def give_back(self, key: Hashable) -> None:
        with self._lock:
            self._used[key] = max(0, self._used[key] - 1)
