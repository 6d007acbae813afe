"""What comes of reading scans."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Doubt(NamedTuple):
    code: str
    part: str
    why: str
    # The part's grids, with what the student wrote above them.
    png: bytes


@dataclass(frozen=True)
class Scanned:
    # By sheet code and part id, as if typed. Parts on pages that weren't found are left out.
    answers: dict[str, dict[str, str]] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    # How many were looked at, blank ones included.
    pages: int = 0
    warnings: list[str] = field(default_factory=list)


class UnusablePage(Exception):
    """A page that gives no answers. The message follows its file and page in a warning."""


class UnclearPage(UnusablePage):
    """A page that a better picture might make readable."""

    def __init__(self, reason: str, owner: str = "") -> None:
        super().__init__(
            f"this answer page{f' of {owner}' if owner else ''} is unreadable, as {reason}. Scan it again, "
            "flat and in focus, with its four corner squares in view."
        )


class InDoubt(Exception):
    """A part whose marks aren't one clear answer. The message says why."""
