"""Checking one answer against one key, with no quiz around it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from msgspec.structs import replace

from slopewise.core.assignment import Marking, Settings
from slopewise.core.errors import InputError, suggestion
from slopewise.core.graph import Graph, graph_of, resolve
from slopewise.core.marks import Mark
from slopewise.core.numbers import MOST_PLACES, Exact, parse_exact
from slopewise.core.parts import build_parts
from slopewise.core.problem import Problem, Verdict
from slopewise.core.steps import Kind, pair, step
from slopewise.core.working import Working
from slopewise.exercises.steps.line import LINE
from slopewise.exercises.stories import PLAIN
from slopewise.grader.marking import mark_problem
from slopewise.grader.typed import Context
from slopewise.render.wording import known_language, wording

_KINDS = (Kind.NUMBER, Kind.PROPORTION, Kind.LINE, Kind.INTERVAL)
_WITHOUT_BAND = Marking(band=False)
_GIVENS = ("first_key", "second_key")
_KEY = re.compile(r"[-+]?(?:\d{1,50}/\d{1,50}|(?:\d{1,50}\.?\d{0,50}|\.\d{1,50})(?:[eE][-+]?\d{1,2})?)")
_EXAMPLES = {
    Kind.LINE: '(slope, intercept), such as ("8/5", "3/5")',
    Kind.INTERVAL: "(low, high), such as (1, 2)",
}


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    credit: float
    misconceptions: list[str]
    _mark: Mark = field(repr=False, compare=False)
    _problem: Problem = field(repr=False, compare=False)
    _language: str = field(repr=False, compare=False)

    @cached_property
    def feedback(self) -> str:
        from slopewise.render.feedback import feedback
        from slopewise.render.markup import to_text
        from slopewise.render.telling import Telling

        telling = Telling(
            _graph(self._mark.part.kind), self._problem.givens(), Settings(), wording(self._language)
        )
        return to_text(feedback(telling, self._mark))


@cache
def _graph(kind: Kind) -> Graph:
    """The key as a solution of one step, so that the quiz's own marking applies."""
    if kind is Kind.LINE:
        steps = [*map(step, LINE.numbers, _GIVENS), LINE]
    elif kind is Kind.INTERVAL:
        ends = ("answer_low", "answer_high")
        steps = [*map(step, ends, _GIVENS), pair("answer", kind, ends, [])]
    else:
        steps = [step("answer", _GIVENS[0], kind=kind)]
    return graph_of(resolve(_GIVENS, frozenset(), steps))


class _AsAsked(Working):
    def needed_places(self, name: str) -> int:
        return self.decimals


@lru_cache(maxsize=4096)
def _problem(key: tuple[str, ...], kind: Kind, decimals: int) -> Problem:
    graph = _graph(kind)
    givens = dict(zip(_GIVENS, map(_exact, key), strict=False))
    working = _AsAsked(graph, givens, [graph.solution.steps[-1].name], decimals, band=False)
    texts: dict[str, str | tuple[str, ...]] = {name: str(value) for name, value in givens.items()}
    return Problem(
        "", 0, PLAIN, texts, {}, (replace(build_parts(working)[0], id="1a"),), decimals, {}, decimals
    )


def _exact(text: str) -> Exact:
    if not _KEY.fullmatch(text.strip()) or re.search(r"/0+$", text):
        raise InputError(f'The key "{text[:60]}" is not a number. Write it like "8/5" or "1.6".')
    return parse_exact(text.strip())


def _key_texts(key: object, kind: Kind) -> tuple[str, ...]:
    if kind not in _EXAMPLES:
        return (str(key),)
    if isinstance(key, Mapping):
        key = [key.get(name) for name in (LINE.numbers if kind is Kind.LINE else ("low", "high"))]
    if isinstance(key, str) or not isinstance(key, Sequence) or len(key) != 2:
        raise InputError(f'With kind="{kind}", the key must be a pair {_EXAMPLES[kind]}.')
    return tuple(map(str, key))


@lru_cache(maxsize=64)
def _context(language: str) -> Context:
    words = wording(known_language(language))
    return Context(words.decimal_mark, words.language)


def check_answer(
    typed: str, key: object, kind: str = "number", decimals: int = 2, language: str = "en"
) -> Checked:
    """Mark one typed answer against a key such as "8/5", or a pair of them for a line or an interval."""
    if kind not in _KINDS:
        raise InputError(f'There is no kind of answer "{kind}". {suggestion(str(kind), _KINDS)}')
    if decimals not in range(MOST_PLACES + 1):
        raise InputError(f"decimals is {decimals!r}. Give a whole number from 0 to {MOST_PLACES}.")
    asked = Kind(kind)
    problem = _problem(_key_texts(key, asked), asked, int(decimals))
    answers = {"1a": "" if typed is None else str(typed)}
    (mark,) = mark_problem(_graph(asked), problem, answers, _WITHOUT_BAND, context := _context(language))
    return Checked(mark.verdict, float(mark.credit), mark.misconceptions, mark, problem, context.language)
