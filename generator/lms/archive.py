"""Writing an export as a zip."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from slopewise.generator.lms.export_job import Job

_COMPRESSION = 2


class Archive:
    """A zip whose bytes depend on its content alone."""

    def __init__(self, file: ZipFile) -> None:
        self._file = file
        self.names: dict[str, None] = {}

    def add(self, name: str, content: bytes) -> None:
        if name not in self.names:
            self.names[name] = None
            # An entry made by name alone would carry the time of day.
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            self._file.writestr(
                entry, content, ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED, _COMPRESSION
            )

    def add_all(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            self.add(name, content)

    def add_file(self, name: str, content: IO[bytes]) -> None:
        """All that has been written to `content`."""
        self.names[name] = None
        is_huge = content.tell() > 2**30
        content.seek(0)
        with self._file.open(name, "w", force_zip64=is_huge) as member:
            shutil.copyfileobj(content, member)


@contextmanager
def archive(job: Job) -> Iterator[Archive]:
    with ZipFile(job.numbered(1), "w", ZIP_DEFLATED, compresslevel=_COMPRESSION) as file:
        yield Archive(file)
