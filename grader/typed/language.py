"""What a reader must know besides the text: the language's words, and the question's unit and letters."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache

from slopewise import templates


class Unreadable(Exception):
    """The text is not one clear answer of the kind asked. `reason` is the id of a message."""

    def __init__(self, reason: str = "form") -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Context:
    # It settles "1,234". With both marks, neither stands between thousands.
    decimal_mark: str = "."
    language: str = "en"
    # As printed beside the answer box.
    unit: str = ""
    either_sign: bool = False
    # The quiz's letters for the slope and the intercept.
    letters: tuple[str, str] = ("m", "c")
    # The story's names for x and y.
    variables: tuple[str, str] = ("", "")


_language = ContextVar("language", default="en")


@contextmanager
def reading_in(language: str) -> Iterator[None]:
    """Within this block the readers know that language's words, as well as English ones."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _vocabulary(language: str) -> dict[str, frozenset[str]]:
    """The short ways to name an option are under "options.NAME"."""
    table = tomllib.loads((templates.FOLDER / "wording" / language / "typed.toml").read_text("utf-8"))
    table |= {f"options.{name}": forms for name, forms in table.pop("options").items()}
    english = _vocabulary("en") if language != "en" else {}
    return {
        group: frozenset(table.get(group, ())) | english.get(group, frozenset())
        for group in {*table, *english}
    }


def words(group: str) -> frozenset[str]:
    return _vocabulary(_language.get()).get(group, frozenset())


@cache
def _pattern(template: str, language: str) -> re.Pattern[str]:
    def alternatives(match: re.Match[str]) -> str:
        longest_first = sorted(_vocabulary(language)[match[1]], key=lambda word: (-len(word), word))
        return rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, longest_first))})(?![^\W\d])"

    return re.compile(re.sub(r"(?<!\?P)<([a-z_]+)>", alternatives, template))


def pattern(template: str) -> re.Pattern[str]:
    """A regular expression in which <group> stands for any whole word of that group."""
    return _pattern(template, _language.get())
