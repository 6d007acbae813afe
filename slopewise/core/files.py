"""Reading and writing files: clear errors, and nothing left half written."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from slopewise.core.errors import InputError

PathLike = str | os.PathLike[str]

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


@contextmanager
def _explained(path: Path, action: str, fix: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} can't be {action}: {error.strerror or error}. {fix}") from None


def writing(path: Path) -> AbstractContextManager[None]:
    fix = "Close it in any other program, check that the disk has room, or choose another place."
    return _explained(path, "written", fix)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    with _explained(path, "read", "Check the name and the folder."), path.open("rb") as file:
        yield file


def read_bytes(path: Path, most_megabytes: int | None = None) -> bytes:
    with opened(path) as file:
        if most_megabytes is None:
            return file.read()
        data = file.read(most_megabytes * 2**20 + 1)
    if len(data) > most_megabytes * 2**20:
        raise InputError(f"{path} is over the limit of {most_megabytes} MB. Check that it is the right file.")
    return data


def encoding_of(data: bytes) -> str:
    # A zero byte marks UTF-16. The detector takes longer to load than a small class takes to grade.
    if data.isascii() and b"\0" not in data:
        return "utf-8"

    import chardet

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def decode(data: bytes, path: Path) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not a text file that Slopewise can read. Save it as UTF-8.") from None


def write_file(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Write the whole file, or leave what was there."""
    draft = path.parent / f".slopewise-{token_hex(4)}"
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def file_stem(name: str, code: str) -> str:
    """A file name that is safe on every system and, through the code, differs between namesakes."""
    kept = "".join(
        c if unicodedata.category(c)[0] in "LMN" else " " for c in unicodedata.normalize("NFC", name)
    )
    try:
        os.fsencode(kept)
    except UnicodeEncodeError:  # Under a locale that isn't UTF-8.
        kept = unicodedata.normalize("NFKD", kept).encode("ascii", "ignore").decode()
    return "-".join([*re.findall(r"\S+", kept[:50]), code])
