"""Changing many files of a folder as one step, whenever the program is killed.

New files are built out of sight. One rename then commits them, and they are moved into place by
whichever command next holds the folder's lock.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from slopewise.core.errors import InputError
from slopewise.core.files import writing

_LOCK = ".slopewise-lock"
_DRAFT = ".slopewise-draft"
_COMMITTED = ".slopewise-committed"
_PATIENCE_SECONDS = 120


@dataclass
class Change:
    # Where to write the new files, laid out as in the folder.
    draft: Path
    # What makes way for them, by its name in the folder, and the subfolder that keeps it, if any does.
    retired: list[str] = field(default_factory=list)
    shelf: str = ""


def _move_in(source: Path, target: Path) -> None:
    if source.is_dir() and target.is_dir():
        for each in list(source.iterdir()):
            _move_in(each, target / each.name)
    else:
        with writing(target):
            source.replace(target)


def _finish(folder: Path) -> None:
    """Carry out a committed change. Doing so again after an interruption does no harm."""
    committed = folder / _COMMITTED
    if (plan := committed / "plan.json").exists():
        retired, shelf = json.loads(plan.read_bytes())
        for name in retired:
            source, target = folder / name, (folder / shelf if shelf else committed / "old") / name
            if source.exists() and all(
                p.resolve().is_relative_to(folder.resolve()) for p in (source, target)
            ):
                target.parent.mkdir(parents=True, exist_ok=True)
                _move_in(source, target)
        plan.unlink()
    if (committed / "new").exists():
        _move_in(committed / "new", folder)
    for leftover in (committed, folder / _DRAFT):
        shutil.rmtree(leftover, ignore_errors=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other commands out of an existing folder, which is then in a whole state."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK, timeout=_PATIENCE_SECONDS)
    with writing(folder):
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                f"Another command is still working on {folder}. Try again when it ends."
            ) from None
    try:
        with writing(folder):
            _finish(folder)
        yield
    finally:
        lock.release()


def settle(folder: Path) -> None:
    """Before reading: finish what an interrupted command had committed."""
    if (folder / _COMMITTED / "new").exists():
        with locked(folder):
            pass


def _check_replaceable(new: Path, folder: Path) -> None:
    """Windows can't replace a file that is open in Excel; better to learn that before committing."""
    for path in (*new.glob("*"), *new.glob("*/*")):
        if (target := folder / path.relative_to(new)).is_file():
            with writing(target):
                target.open("ab").close()


@contextmanager
def changing(folder: Path) -> Iterator[Change]:
    """A change to a folder that the caller has locked. It is committed if the block ends without error."""
    scratch = folder / _DRAFT
    change = Change(scratch / "new")
    with writing(folder):
        try:
            change.draft.mkdir(parents=True)
            yield change
            _check_replaceable(change.draft, folder)
            (scratch / "plan.json").write_text(json.dumps([change.retired, change.shelf]), "utf-8")
            scratch.rename(folder / _COMMITTED)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        _finish(folder)


@contextmanager
def made_if_missing(folder: Path) -> Iterator[None]:
    """Makes the folder, and removes it again if nothing gets written there."""
    is_new = not folder.exists()
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        if is_new and {path.name for path in folder.iterdir()} <= {_LOCK}:
            shutil.rmtree(folder, ignore_errors=True)
