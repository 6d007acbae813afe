"""A teacher's own folder of exercises and stories."""

import runpy
import tomllib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from slopewise.core.errors import AuthorError, InputError, WordingError, suggestion
from slopewise.core.exercise import Axis, Exercise, Story
from slopewise.core.files import decode, read_bytes
from slopewise.exercises import modules_in
from slopewise.exercises.stories import story_from

OWN_TOPIC = "own"
STORY_WORDS = (
    *("setting", "x_label", "y_label", "x_name", "y_name", "x_unit", "y_unit", "x_unit_one", "y_unit_one"),
    *("case", "cases", "one", "all", "reach"),
)
# For languages in which other words agree with these nouns: "m", the default, or "f".
_GENDERS = tuple(f"{noun}_gender" for noun in ("x", "y", "x_unit", "y_unit", "case"))
_FEWEST_STEPS = 11


@contextmanager
def blamed(source: Path) -> Iterator[None]:
    """Report whatever goes wrong inside as a mistake in this exercise's file, at its line if it has one."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        if str(error).startswith(str(source.with_suffix(""))):
            raise
        if isinstance(error, WordingError):
            raise AuthorError(f"{source.with_suffix('.md')}: {error}") from error
        lines = [
            each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == str(source)
        ]
        if isinstance(error, SyntaxError) and error.filename == str(source):
            lines = [error.lineno]
        what = str(error) if isinstance(error, AuthorError) else f"{type(error).__name__}: {error}"
        raise AuthorError(f"{source}{f', line {lines[-1]}' if lines else ''}: {what}") from error


def _read_text(path: Path) -> str:
    return decode(read_bytes(path, most_megabytes=1), path).replace("\r\n", "\n")


def _check_axis(name: str, entry: object) -> None:
    keys = [field.name for field in fields(Axis)]
    if not isinstance(entry, dict) or not {"low", "high"} <= entry.keys():
        raise ValueError(f"it needs a line such as {name} = {{ low = 1, high = 20 }}.")
    for key, value in entry.items():
        if key not in keys:
            raise ValueError(f'{name} has no key "{key}". {suggestion(key, keys)}')
        if not isinstance(value, int | Fraction) or (key in ("step", "scale") and value <= 0):
            raise ValueError(f"{key} of {name} must be a number, without quotes; a step or scale above 0.")
    if not _FEWEST_STEPS <= (entry["high"] - entry["low"]) / entry.get("step", 1) <= 10**6:
        raise ValueError(
            f"{name} needs {_FEWEST_STEPS} to a million steps from low to high. Change its step."
        )


def _check_story(entry: object) -> None:
    if not isinstance(entry, dict):
        raise ValueError("start each story with its name in square brackets.")
    keys = ("x", "y", "direction", *STORY_WORDS, *_GENDERS)
    for key in entry:
        if key not in keys:
            raise ValueError(f'there is no key "{key}". {suggestion(key, keys)}')
    for name in "xy":
        _check_axis(name, entry.get(name))
    if entry.get("direction") not in (1, -1):
        raise ValueError("it needs direction = 1 if y rises with x, or direction = -1 if it falls.")
    if missing := [key for key in STORY_WORDS if not isinstance(entry.get(key), str)]:
        raise ValueError(f"it needs words, in quotes, for {', '.join(missing)}.")


class OwnFolder:
    """Each `name.py` is an exercise with its words in `name.md`; `stories.toml` has stories."""

    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise InputError(f"there is no folder {path}. Give its place from the quiz file's own folder.")
        self.path = path
        self.modules = modules_in(path)
        self.loaded: dict[str, Exercise] = {}

    def exercise(self, name: str) -> Exercise:
        if name not in self.loaded:
            source = self.modules[name]
            with blamed(source):
                exercise = runpy.run_path(str(source)).get("EXERCISE")
                if not isinstance(exercise, Exercise):
                    raise AuthorError("It must end by setting EXERCISE = Exercise(...).")
            self.loaded[name] = replace(exercise, id=name, topic=OWN_TOPIC, source=source)
        return self.loaded[name]

    def wording_file(self, name: str) -> Path:
        beside = self.modules[name].with_suffix(".md")
        return (
            beside if beside.exists() or not (self.path / f"{name}.md").exists() else self.path / f"{name}.md"
        )

    def wording(self, name: str) -> str:
        return _read_text(self.wording_file(name))

    @cached_property
    def _stories(self) -> dict[str, dict[str, Any]]:
        path = self.path / "stories.toml"
        try:
            table = tomllib.loads(_read_text(path), parse_float=Fraction) if path.exists() else {}
        except ValueError as error:
            raise InputError(f"{path} isn't valid TOML: {error}.") from None
        for name, entry in table.items():
            try:
                _check_story(entry)
            except ValueError as error:
                raise InputError(f'{path}, story "{name}": {error}') from None
        return table

    @cached_property
    def stories(self) -> dict[str, Story]:
        return {name: story_from(name, entry) for name, entry in self._stories.items()}

    def story_words(self) -> dict[str, dict[str, str]]:
        return {
            name: {key: str(entry[key]) for key in (*STORY_WORDS, *_GENDERS) if key in entry}
            for name, entry in self._stories.items()
        }

    def files(self) -> list[Path]:
        """What an assignment keeps a copy of."""
        exercises = [path for name in self.loaded for path in (self.modules[name], self.wording_file(name))]
        return [*exercises, *self.path.glob("stories.toml")]
