"""Telling whoever listens how far a long job has come."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

# Takes what is being done, how many are finished, and of how many.
Listener = Callable[[str, int, int], None]

_Item = TypeVar("_Item")
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def progress(listener: Listener) -> Iterator[None]:
    """Within this block, long jobs call `listener(label, done, total)` as they go."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tracked(items: Iterable[_Item], total: int, label: str) -> Iterator[_Item]:
    listener = _listener.get()
    for done, item in enumerate(items, 1):
        yield item
        if listener:
            listener(label, done, total)
