"""One problem in words: its statement, its questions and its answers, as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from slopewise.core.assignment import Assignment, Settings
from slopewise.core.errors import WordingError, suggestion
from slopewise.core.exact import rational_values
from slopewise.core.figure import Figure
from slopewise.core.formula import Value, Values
from slopewise.core.graph import Graph
from slopewise.core.numbers import Real, exact_text, fixed_text, short_text
from slopewise.core.problem import Part, Problem
from slopewise.core.steps import Kind
from slopewise.exercises.stories import PLAIN
from slopewise.render.equations import Equations
from slopewise.render.markup import to_text
from slopewise.render.notation import notations
from slopewise.render.wording import (
    Catalogue,
    ExerciseWording,
    Wording,
    fill,
    has_fields,
    with_unit,
    wording,
    words_of,
)

_WIDEST_TABLE = 10


@lru_cache(maxsize=256)
def _equations(notation: str, words: Wording, exercise: ExerciseWording) -> Equations:
    shared = notations()[notation].symbols | words.messages["symbols"]
    own = {name: fill(symbol, {"sym": shared}) for name, symbol in exercise.table("symbols").items()}
    return Equations(shared | own)


def in_prose(value: Real) -> str:
    return (short_text(value, 4) if isinstance(value, float) else exact_text(value)).replace("-", "−")


def markdown_table(header: Sequence[str] | None, rows: Iterable[Sequence[str]]) -> str:
    """With no header, the first column heads the rows."""
    body = list(rows)
    width = len(body[0])
    return "\n".join(f"| {' | '.join(row)} |" for row in (header or [""] * width, ["-"] * width, *body))


class _Lookup:
    """What a template reads as `given.slope` or `value.t`, worked out only if it does."""

    def __init__(self, find: Callable[[str], object]) -> None:
        self._find = find

    def __getattr__(self, name: str) -> object:
        if name.startswith(("_", "jinja", "unsafe_", "alters_")):
            raise AttributeError(name)
        return self._find(name)


class _Absent:
    """A given that the problem lacks: shared wording may test for it, but printing it is a mistake."""

    def __init__(self, name: str, givens: Values) -> None:
        self._name, self._givens = name, givens

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        raise WordingError(f'There is no given "{self._name}". {suggestion(self._name, self._givens)}')


def _as_given(value: Value, factor: int = 1) -> object:
    if isinstance(value, tuple):
        return [in_prose(each) for each in value]
    return value if isinstance(value, str) else exact_text(value * factor)


class Telling:
    def __init__(
        self,
        graph: Graph,
        givens: Values,
        settings: Settings,
        words: Wording,
        exercise: str = "",
        story: str = PLAIN,
    ) -> None:
        self.graph = graph
        self.givens = givens
        self.words = words
        self.exercise = words.exercise(exercise)
        self.story = words.stories[story if story in words.stories else PLAIN]
        self.notation = notations()[settings.notation]
        self.equations = _equations(settings.notation, words, self.exercise)
        self.symbols = self.equations.symbols
        self._settings = settings
        self._subject = exercise, story
        self.data_file = ""

    @cached_property
    def _context(self) -> dict[str, Any]:
        """docs/authors.md describes each of these."""
        givens, symbols = self.givens, self.symbols
        return {
            "sym": symbols,
            "story": self.story,
            "given": _Lookup(
                lambda name: _as_given(givens[name]) if name in givens else _Absent(name, givens)
            ),
            "percent": _Lookup(lambda name: _as_given(givens[name], 100)),
            "value": _Lookup(lambda name: self.values[name]),
            "divisor": self._settings.divisor,
            "agree": self._agree,
            "line_form": self.written(Kind.LINE, (symbols["slope"], symbols["intercept"])),
            "number": self._number,
            "amount": self._amount,
            "given_line": self._given_line,
            "data_table": self._data_table,
            "case": self._case,
            "reach": lambda y=None: fill(
                self.story["reach"], {"y": in_prose(givens["y_new"] if y is None else y)}
            ),
            "say": self._say,
        }

    @classmethod
    def of(cls, assignment: Assignment, problem: Problem, givens: Values | None = None) -> "Telling":
        settings, graph = assignment.settings, assignment.graph(problem)
        telling = cls(
            graph, givens or problem.givens(), settings, words_of(assignment), problem.exercise, problem.story
        )
        telling.data_file = problem.data_file
        return telling

    def for_the_teacher(self) -> "Telling":
        """In English, as the report and the commands are."""
        if self.words.language == "en":
            return self
        return Telling(self.graph, self.givens, self._settings, wording("en", self.words.own), *self._subject)

    @cached_property
    def values(self) -> dict[str, Value]:
        return rational_values(self.graph, self.givens, self.graph.main)

    def fill(self, template: str) -> str:
        return self.words.local(fill(template, self._context) if has_fields(template) else template).strip()

    def step(self, name: str) -> Catalogue:
        """A step's words: the shared ones, overridden by the exercise's own."""
        shared: Catalogue = self.words.steps.get(name, {})
        own = self.exercise.table("steps").get(name)
        return shared | own if own else shared

    def step_words(self, name: str, key: str) -> str:
        return self.fill(self.step(name).get(key, ""))

    def misconception(self, name: str, key: str) -> str:
        own = self.exercise.table("misconceptions").get(name, {})
        return self.fill(own[key] if key in own else self.words.misconceptions[name][key])

    def statement(self) -> str:
        return self.fill(self.exercise.statement)

    def label(self, name: str) -> str:
        """What stands before the answer box."""
        symbol = self.step(name).get("label", self.symbols.get(name))
        return f"${self.fill(symbol)} =$" if symbol else ""

    def unit(self, name: str) -> str:
        unit = self.step_words(name, "unit")
        return self.story[f"{unit}_unit"] if unit in ("x", "y") else unit

    def entry(self, name: str, table: str, key: str) -> str:
        """The text of one of a step's `options` or `rows`."""
        return self.fill(self.step(name)[table][key])

    def figure(self, figure: Figure) -> Figure:
        """The figure with its alt text and axis labels."""
        own = self.exercise.table("figures")[figure.name]
        listed = ", ".join(f"({in_prose(float(x))}, {in_prose(float(y))})" for x, y in sorted(figure.points))
        alt = fill(own["alt"], self._context | {"points": listed, "caption": figure.caption})
        x, y = (self.fill(own[axis]) if axis in own else self.story[f"{axis}_label"] or axis for axis in "xy")
        return replace(figure, alt=to_text(self.words.local(alt)), x_label=to_text(x), y_label=to_text(y))

    def written(self, kind: Kind, numbers: Sequence[str]) -> str:
        """One or two numbers as the LaTeX of an answer of this kind."""
        if kind in (Kind.LINE, Kind.DRAWING):
            return f"{self.symbols['line']} = {self.notation.line(*numbers)}"
        return rf"({numbers[0]},\ {numbers[1]})" if kind is Kind.INTERVAL else numbers[0]

    def answer(self, part: Part) -> str:
        if not part.option_texts:
            return self.words.local(f"${self.written(part.kind, part.printed(part.keys))}$")
        letters = part.letters(part.keys)
        return letters if part.rows else f"{letters}: {part.option_text(letters).rstrip('.')}"

    def _value(self, value: Value) -> Value:
        if not isinstance(value, str):
            return value
        return self.givens[value] if value in self.givens else self.values[value]

    def _number(self, value: Value, places: int | None = None) -> str:
        number = self._value(value)
        return in_prose(number).replace("−", "-") if places is None else fixed_text(number, places)

    def _amount(self, axis: str, value: Value, places: int | None = None) -> str:
        text = self._number(value, places).replace("-", "−")
        return with_unit(text, self.story[f"{axis}_unit_one"], self.story[f"{axis}_unit"])

    def _agree(self, noun: str, masculine: str, feminine: str) -> str:
        """The form that goes with one of the story's nouns: "x", "y", "x_unit", "y_unit" or "case"."""
        return feminine if self.story.get(f"{noun}_gender") == "f" else masculine

    def _say(self, *path: str) -> str:
        entry = self.exercise.table("words")
        for key in path:
            entry = entry[key]
        return self.fill(str(entry))

    def _given_line(self, slope: Value = "slope", intercept: Value = "intercept") -> str:
        steepness, height = self._number(slope), self._number(intercept)
        return self.written(Kind.LINE, (f"({steepness})" if "/" in steepness else steepness, height))

    def _case(self, which: str, at: Value = "x_new") -> str:
        x = self._value(at)
        in_full = x * int(self.story.get("x_scale", 1))
        grouped = f"{in_full.numerator:,}" if in_full.denominator == 1 else in_prose(in_full)
        if self.words.decimal_mark == ",":
            grouped = grouped.replace(",", "\u00a0")
        return fill(self.story[which], {"x": in_prose(x), "x_in_full": grouped})

    def _data_table(self) -> str:
        """The data in two rows, folded into several tables if they are long; or where to find them."""
        size = len(self.givens["x"])
        credit = (
            [self.words.say("sheet.credit", credit=self.story["credit"])] if "credit" in self.story else []
        )
        if self.data_file:
            return " ".join([self.words.say("sheet.data_file", rows=size, file=self.data_file), *credit])
        rows = [
            (self.words.label(f"sheet.{axis}_row", label=self.story[f"{axis}_label"]), self.givens[axis])
            for axis in "xy"
        ]
        cells = [(label, [*map(in_prose, column)]) for label, column in rows]
        longest = max(len(cell) for _, column in cells for cell in column)
        count = -(-size // max(3, min(_WIDEST_TABLE, 60 // (longest + 2))))
        width = -(-size // count)
        tables = (
            markdown_table(None, ([label, *column[start : start + width]] for label, column in cells))
            for start in range(0, size, width)
        )
        return "\n\n".join([*tables, *credit])
