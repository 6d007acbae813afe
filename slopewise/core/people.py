"""Who a row of a table is about, and finding that person among others."""

import re
import unicodedata
from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

from slopewise.core.assignment import Student
from slopewise.core.columns import PERSON_ROLES, Layout
from slopewise.core.tables import Row, folded

IDENTIFIERS = ("id", "email", "username", "lms_id")

_Key = TypeVar("_Key", bound=Hashable)
# Rows that an LMS puts among the students.
_NOT_PEOPLE = re.compile(r"overallaverage|groupaverage|studenttest|teststudent|.*previewuser")


def _tidy(cell: str) -> str:
    printable = (
        cell
        if cell.isprintable()
        else "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in cell)
    )
    return " ".join(unicodedata.normalize("NFC", printable).split())


def person_in(layout: Layout, row: Row) -> Student:
    """Whatever the row says of its person; any field may be empty."""
    cells = {role: _tidy(layout.cell(row, role)) if role in layout.columns else "" for role in PERSON_ROLES}
    name = cells["name"] or f"{cells['first']} {cells['last']}".strip()
    if layout.maxima:
        name = " ".join(reversed(name.split(", ", 1)))
    # Brightspace puts # before ids, and Google Forms heads the email "Username".
    own_id, username = cells["id"].removeprefix("#"), cells["username"].removeprefix("#")
    email = cells["email"] if cells["email"].lower() != "anonymous" else ""
    if "@" in username and not email:
        email, username = username, ""
    return Student(name, own_id, email, username, cells["lms_id"])


def is_lms_filler(layout: Layout, row: Row, person: Student) -> bool:
    """A row of maxima, averages or posting rules, or the LMS's own test student."""
    if layout.maxima and row.number <= layout.maxima.number:
        return True
    return bool(_NOT_PEOPLE.fullmatch(folded(person.name)))


def name_key(name: str) -> str:
    """The same for "Lima, Ana" and "ana LIMA"."""
    return " ".join(sorted(filter(None, map(folded, re.split(r"[\s,]+", name))))) or name


def described(person: Student) -> str:
    known = next((value for field in IDENTIFIERS if (value := getattr(person, field))), "")
    return (f"{person.name} ({known})" if person.name and known else person.name or known)[:200]


class Match(NamedTuple, Generic[_Key]):
    # More than one where the row's details disagree, or fit namesakes.
    keys: list[_Key]
    # "identifier"; "number", for an id that agrees but for leading zeros; or "name".
    by: str = ""


class Directory(Generic[_Key]):
    """People by key, to be found by any identifier in any letter case, or else by name."""

    def __init__(self, people: Mapping[_Key, Student]) -> None:
        self.people: dict[_Key, Student] = {}
        self._index: dict[tuple[str, str], list[_Key]] = {}
        for key, person in people.items():
            self.add(key, person)

    def add(self, key: _Key, person: Student) -> None:
        self.people[key] = person
        entries = {(field, getattr(person, field).casefold()) for field in IDENTIFIERS}
        entries |= {("any", value) for _, value in entries}
        entries |= {("number", person.id.lstrip("0") or person.id[:1]), ("name", name_key(person.name))}
        for entry in entries:
            if entry[1]:
                self._index.setdefault(entry, []).append(key)

    def named(self, name: str) -> list[_Key]:
        return self._index.get(("name", name_key(name)), [])

    def _contradicts(self, key: _Key, person: Student, fields: tuple[str, ...] = IDENTIFIERS) -> bool:
        pairs = ((getattr(self.people[key], field), getattr(person, field)) for field in fields)
        return any(ours and theirs and ours.casefold() != theirs.casefold() for ours, theirs in pairs)

    def find(self, person: Student) -> Match[_Key]:
        given = [(field, value.casefold()) for field in IDENTIFIERS if (value := getattr(person, field))]
        hits = [found for entry in given if (found := self._index.get(entry))]
        # One system's username is another's id, but a number may well be two people's in two systems.
        hits = hits or [
            found
            for _, value in given
            if (
                found := [
                    key
                    for key in self._index.get(("any", value), ())
                    if not self._contradicts(key, person, ("email",))
                ]
            )
        ]
        if hits:
            agreed = [key for key in hits[0] if all(key in each for each in hits)]
            named = [key for key in agreed if key in self.named(person.name)]
            return Match(
                named or agreed or list(dict.fromkeys(key for each in hits for key in each)), "identifier"
            )
        if person.id.isdecimal() and (found := self._index.get(("number", person.id.lstrip("0") or "0"))):
            return Match([key for key in found if not self._contradicts(key, person, ("email",))], "number")
        return Match([key for key in self.named(person.name) if not self._contradicts(key, person)], "name")
