"""A language's sentences, which live in TOML and Markdown files as Jinja templates."""

import tomllib
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from slopewise import exercises, templates
from slopewise.core.assignment import Assignment, OwnWording
from slopewise.core.errors import WordingError
from slopewise.core.user_values import one_of
from slopewise.render.decimal_comma import with_decimal_comma

Catalogue = dict[str, Any]

_MOST_REMEMBERED = 10_000


@cache
def languages() -> list[str]:
    return sorted(path.name for path in (exercises.FOLDER / "wording").iterdir() if path.is_dir())


def known_language(written: object) -> str:
    """In any letter case; and "pt" or "es-MX" stands for the language that it starts like."""
    tag = str(written).strip().lower().replace("_", "-")
    near = (each for each in languages() if each.split("-")[0] == tag.split("-")[0])
    found = next((each for each in languages() if each.lower() == tag), None) or next(near, None)
    return found or one_of(written, "language", languages())


def with_unit(value: object, singular: str, plural: str) -> str:
    return f"{value} {singular if str(value).lstrip('−-') == '1' else plural}".rstrip()


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _environment() -> Any:
    from jinja2 import StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    # Sandboxed because an assignment stores a teacher's own templates, and assignments get passed around.
    environment = SandboxedEnvironment(undefined=StrictUndefined, comment_start_string="{##")
    environment.globals.clear()
    environment.filters.update(unit=with_unit, capital=_capital)
    return environment


@lru_cache(maxsize=4096)
def _template(source: str) -> Any:
    template = _environment().from_string(source)
    template.globals = {}  # Jinja's own are an empty ChainMap, which is slow to copy at each rendering.
    return template


def has_fields(source: str) -> bool:
    return "{{" in source or "{%" in source


def fill(source: str, values: Mapping[str, Any]) -> str:
    if not has_fields(source):
        return source
    from jinja2 import TemplateError

    try:
        text: str = _template(source).render(values)
    except TemplateError as error:
        raise WordingError(f'The wording "{" ".join(source.split())[:70]}" fails: {error}.') from None
    return text


@cache
def _load(path: Path) -> Catalogue:
    """A TOML file, or all those in a folder."""
    files = sorted(path.glob("*.toml")) if path.is_dir() else [path]
    return {key: value for each in files for key, value in tomllib.loads(each.read_text("utf-8")).items()}


@dataclass(frozen=True, eq=False)
class ExerciseWording:
    """An exercise's Markdown file: "# Title", the statement, and after a line "+++" its own TOML."""

    title: str = ""
    statement: str = ""
    toml: str = ""

    @classmethod
    def parse(cls, text: str) -> "ExerciseWording":
        markdown, _, toml = text.strip().partition("\n+++\n")
        heading, _, statement = markdown.partition("\n")
        # Blank lines keep the line numbers in TOML's messages those of the file.
        return cls(heading.lstrip("# ").strip(), statement.strip(), "\n" * (markdown.count("\n") + 2) + toml)

    @cached_property
    def _tables(self) -> Catalogue:
        try:
            return tomllib.loads(self.toml)
        except ValueError as error:
            raise WordingError(f"The part of the wording after +++ isn't valid TOML: {error}.") from None

    def table(self, name: str) -> Catalogue:
        found: Catalogue = self._tables.get(name, {})
        return found


class Wording:
    """Each catalogue is read on first use. `own` is what a teacher wrote, and comes first."""

    def __init__(self, language: str, own: OwnWording, decimal_mark: str) -> None:
        self._decimal_mark = decimal_mark
        self.language = language
        self.own = own
        self._bank = exercises.FOLDER / "wording" / language
        self._said: dict[tuple[object, ...], str] = {}
        self._exercises = {"": ExerciseWording()}

    @cached_property
    def messages(self) -> Catalogue:
        return _load(templates.FOLDER / "wording" / self.language / "messages.toml")

    @cached_property
    def decimal_mark(self) -> str:
        return self._decimal_mark or str(self.messages["language"]["decimal_mark"])

    def local(self, markdown: str) -> str:
        """With its numbers as this reader writes them."""
        return markdown if self.decimal_mark == "." else with_decimal_comma(markdown)

    @cached_property
    def steps(self) -> Catalogue:
        return _load(self._bank / "steps")

    @cached_property
    def misconceptions(self) -> Catalogue:
        return _load(self._bank / "misconceptions")

    @cached_property
    def stories(self) -> Mapping[str, dict[str, str]]:
        return ChainMap(self.own.stories, _load(self._bank / "stories"))

    @cached_property
    def topics(self) -> Catalogue:
        return _load(self._bank / "topics.toml")

    def exercise(self, name: str) -> ExerciseWording:
        if name not in self._exercises:
            text = self.own.exercises.get(name) or (self._bank / f"exercises/{name}.md").read_text("utf-8")
            self._exercises[name] = ExerciseWording.parse(text)
        return self._exercises[name]

    def verbatim(self, message: str, **values: Any) -> str:
        """A message by its "section.name", with its numbers left alone."""
        section, name = message.split(".")
        return fill(self.messages[section][name], values)

    def say(self, message: str, **values: Any) -> str:
        return self.local(self.verbatim(message, **values))

    def label(self, message: str, **values: str | int) -> str:
        """The same, remembered: for the short phrases that every sheet repeats."""
        key = (message, *values.items())
        if (said := self._said.get(key)) is None:
            if len(self._said) > _MOST_REMEMBERED:
                self._said.clear()
            said = self._said[key] = self.say(message, **values)
        return said


_NOTHING_OF_ITS_OWN = OwnWording()


@lru_cache(maxsize=64)
def wording(language: str, own: OwnWording = _NOTHING_OF_ITS_OWN, decimal_mark: str = "") -> Wording:
    return Wording(language, own, decimal_mark)


def words_of(assignment: Assignment) -> Wording:
    return wording(assignment.settings.language, assignment.header.wording, assignment.settings.decimal_mark)
