"""What students do on the web, in one SQLite file inside the assignment's folder."""

import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from slopewise.core.assignment import TEACHER_FOLDER
from slopewise.core.codes import new_access_code
from slopewise.core.errors import InputError
from slopewise.core.marks import Answers

ONLINE_FILE = f"{TEACHER_FOLDER}/online.sqlite"
FORMAT = 1

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS rules (json TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS access (
    code TEXT PRIMARY KEY, link TEXT NOT NULL UNIQUE, access_code TEXT NOT NULL UNIQUE, closes REAL
);
CREATE TABLE IF NOT EXISTS drafts (
    code TEXT, problem INTEGER, answers TEXT NOT NULL, time REAL NOT NULL, PRIMARY KEY (code, problem)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS tries (
    code TEXT, problem INTEGER, number INTEGER, answers TEXT NOT NULL, time REAL NOT NULL,
    PRIMARY KEY (code, problem, number)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
"""


class Rules(Struct, frozen=True):
    mode: Literal["off", "homework", "exam"] = "off"
    # For each problem of a homework.
    tries: int = 3
    # In seconds since the epoch.
    opens: float | None = None
    closes: float | None = None
    released: bool = False


class Access(NamedTuple):
    code: str
    # The secret in a student's link, and a shorter one to type.
    link: str
    access_code: str
    # Their own closing time, if they have an extension.
    closes: float | None


@dataclass
class Work:
    """One student's, by the problem's number."""

    drafts: dict[int, Answers] = field(default_factory=dict)
    tries: dict[int, list[Answers]] = field(default_factory=dict)

    def counted(self) -> Iterator[Answers]:
        """Every try. What was typed but never checked fills the last one's blanks, so that it isn't lost."""
        for number in sorted({*self.drafts, *self.tries}):
            *earlier, last = self.tries.get(number, [{}])
            yield from earlier
            yield last | {
                part: text
                for part, text in self.drafts.get(number, {}).items()
                if not last.get(part, "").strip()
            }


class OnlineStore:
    """Safe to share between threads. A write is on the disk when its method returns."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / ONLINE_FILE
        self._lock = threading.Lock()
        with self._explained():
            self._database = sqlite3.connect(self.path, timeout=30, check_same_thread=False)
        with self._transaction() as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            database.execute("PRAGMA synchronous = FULL")
            if version == 0:
                database.execute("PRAGMA journal_mode = WAL")
                database.executescript(_SCHEMA)
        if version > FORMAT:
            self.close()
            raise InputError(f"{self.path} was made by a newer Slopewise. Upgrade Slopewise to open it.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{self.path} can't be used ({error}). Check that the disk has room, or restore it from a "
                f"backup."
            ) from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained(), self._database:
            yield self._database

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return database.execute(query, values).fetchall()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def rules(self) -> Rules:
        rows = self._rows("SELECT json FROM rules")
        return msgspec.json.decode(rows[0][0], type=Rules) if rows else Rules()

    def set_rules(self, rules: Rules) -> None:
        self._rows("REPLACE INTO rules (rowid, json) VALUES (1, ?)", msgspec.json.encode(rules).decode())

    def access(self, codes: Sequence[str]) -> dict[str, Access]:
        """For each of these sheets, made now for any that has none."""
        with self._transaction() as database:
            held = {code for (code,) in database.execute("SELECT code FROM access")}
            fresh = [
                (code, secrets.token_urlsafe(16), new_access_code()) for code in codes if code not in held
            ]
            database.executemany("INSERT INTO access VALUES (?, ?, ?, NULL)", fresh)
            found = {row[0]: Access(*row) for row in database.execute("SELECT * FROM access")}
        return {code: found[code] for code in codes}

    def holder(self, secret: str) -> Access | None:
        rows = self._rows("SELECT * FROM access WHERE link = ?1 OR access_code = ?1", secret)
        return Access(*rows[0]) if rows else None

    def renew_access(self, code: str) -> None:
        self._rows(
            "UPDATE access SET link = ?, access_code = ? WHERE code = ?",
            secrets.token_urlsafe(16),
            new_access_code(),
            code,
        )

    def extend(self, code: str, closes: float | None) -> None:
        self._rows("UPDATE access SET closes = ? WHERE code = ?", closes, code)

    def reopen(self, code: str) -> None:
        """Take back an exam's handing in. The answers stay, as drafts."""
        with self._transaction() as database:
            database.execute(
                "REPLACE INTO drafts SELECT code, problem, answers, time FROM tries WHERE code = ? AND "
                "number = 1",
                [code],
            )
            database.execute(
                "DELETE FROM tries WHERE code = ?1 AND NOT EXISTS (SELECT 1 FROM tries WHERE code = ?1 AND "
                "number > 1)",
                [code],
            )

    def save(self, code: str, drafts: dict[int, Answers], tries: Iterable[tuple[int, int]] = ()) -> None:
        """Keep these drafts, and make each of the `tries`, a problem and the try's number, from its draft.

        A try that is already there stays as it is, so that a repeated request uses none.
        """
        now, texts = time.time(), {problem: json.dumps(answers) for problem, answers in drafts.items()}
        with self._transaction() as database:
            database.executemany(
                "REPLACE INTO drafts VALUES (?, ?, ?, ?)", [(code, *each, now) for each in texts.items()]
            )
            database.executemany(
                "INSERT OR IGNORE INTO tries VALUES (?, ?, ?, ?, ?)",
                [(code, problem, number, texts[problem], now) for problem, number in tries],
            )

    def work(self, code: str | None = None) -> dict[str, Work]:
        """One student's, or everyone's."""
        where, values = ("WHERE code = ?1", [code]) if code else ("", [])
        found: dict[str, Work] = {}
        for owner, problem, number, answers in self._rows(
            f"SELECT code, problem, 0, answers FROM drafts {where} "
            f"UNION ALL SELECT code, problem, number, answers FROM tries {where} ORDER BY 1, 2, 3",
            *values,
        ):
            work = found.setdefault(owner, Work())
            if number:
                work.tries.setdefault(problem, []).append(json.loads(answers))
            else:
                work.drafts[problem] = json.loads(answers)
        return found

    def last_change(self) -> float:
        return float(self._rows("SELECT coalesce(max(time), 0) FROM drafts")[0][0])
