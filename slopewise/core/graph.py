"""The step graph of one exercise: what depends on what, and its values with or without an error."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from slopewise.core.arithmetic import NO_VALUE, Arithmetic
from slopewise.core.errors import AuthorError
from slopewise.core.formula import PLACES, Formula, Value, Values, formula
from slopewise.core.steps import Step

_MOST_PLANS = 1024


class Solution(Struct, frozen=True):
    """An exercise's steps, cut down to the formulas that its givens allow."""

    columns: frozenset[str]
    steps: tuple[Step, ...]


def resolve(givens: Iterable[str], columns: frozenset[str], steps: Sequence[Step]) -> Solution:
    """Drop the steps that are given, and the routes and errors that need what the exercise lacks."""
    known = {*givens, PLACES}
    steps = [step for step in steps if step.name not in known]
    everything = known | {step.name for step in steps}

    def reads_only(text: str, names: set[str]) -> bool:
        return names.issuperset(formula(text, columns).inputs)

    kept = []
    for step in steps:
        main = next((text for text in step.formulas if reads_only(text, known)), None)
        if main is None and not (step.numbers and known.issuperset(step.numbers)):
            raise AuthorError(f'The step "{step.name}" has no formula over the givens and earlier steps.')
        routes = [text for text in step.formulas if text != main and reads_only(text, everything)]
        errors = [
            e for e in step.misconceptions if all(reads_only(text, everything) for _, text in e.formulas)
        ]
        kept.append(replace(step, formulas=(main, *routes) if main else (), misconceptions=tuple(errors)))
        known.add(step.name)
    return Solution(columns, tuple(kept))


@dataclass(frozen=True, eq=False)
class Variant:
    """A misconception ready to run. `index` is how a stored wrong answer refers to it."""

    index: int
    id: str
    formulas: dict[str, Formula]
    fades: bool


@dataclass(frozen=True)
class Plan:
    """The work behind some steps, in order."""

    steps: tuple[str, ...]
    # Each error that reaches those steps, with the later steps that it spoils on the way.
    variants: dict[Variant, tuple[str, ...]]


class Graph:
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.steps = {step.name: step for step in solution.steps}
        self.formulas = {
            step.name: tuple(map(self.compile, step.formulas)) for step in solution.steps if step.formulas
        }
        self.main = {name: formulas[0] for name, formulas in self.formulas.items()}
        # A route through a later step can't be worked forwards; it serves follow-through only.
        self.routes: dict[str, tuple[Formula, ...]] = {}
        self.upstream: dict[str, frozenset[str]] = {}
        for name, formulas in self.formulas.items():
            later = self.formulas.keys() - self.routes.keys()
            self.routes[name] = tuple(each for each in formulas if later.isdisjoint(each.inputs))
            earlier = [each for each in formulas[0].inputs if each in self.upstream]
            self.upstream[name] = frozenset(earlier).union(*(self.upstream[each] for each in earlier))
        self._behind: dict[str, tuple[str, ...]] = {}
        for name, routes in self.routes.items():
            needed = {name}.union(*(self.behind(each) for route in routes for each in route.inputs))
            self._behind[name] = tuple(each for each in self.main if each in needed)
        errors = (error for step in solution.steps for error in step.misconceptions)
        self.variants = tuple(
            Variant(index, error.id, {name: self.compile(text) for name, text in error.formulas}, error.fades)
            for index, error in enumerate(errors)
        )
        counts = Counter(variant.id for variant in self.variants)
        # The errors that can be made in more than one way.
        self.repeated_ids = frozenset(error for error, count in counts.items() if count > 1)
        # The steps that have one route, as have all those behind them.
        self.unbranched = frozenset(
            name
            for name, earlier in self.upstream.items()
            if all(len(self.routes[each]) == 1 for each in (name, *earlier))
        )
        self._numbers = {step.name: step.numbers or (step.name,) for step in solution.steps}
        self._paths = lru_cache(_MOST_PLANS)(self._find_path)
        self.plan = lru_cache(_MOST_PLANS)(self._make_plan)

    def compile(self, text: str) -> Formula:
        return formula(text, self.solution.columns)

    def numbers(self, name: str) -> tuple[str, ...]:
        """The steps whose values answer this one: two for a line or an interval, else itself."""
        return self._numbers[name]

    def path(self, targets: Iterable[str], fixed: frozenset[str] = frozenset()) -> list[str]:
        """The worked solution's steps up to the targets, not looking behind the `fixed` ones."""
        return list(self._paths(tuple(targets), fixed))

    def _find_path(self, targets: tuple[str, ...], fixed: frozenset[str]) -> tuple[str, ...]:
        wanted = set(targets)
        for name in reversed(self.main):
            if name in wanted and name not in fixed:
                wanted.update(self.main[name].inputs)
        return tuple(name for name in self.main if name in wanted and name not in fixed)

    def _make_plan(self, targets: tuple[str, ...], fixed: frozenset[str] = frozenset()) -> Plan:
        path = self.path(targets, fixed)
        variants = {}
        wanted = set(path)
        for variant in self.variants:
            spoiled = variant.formulas.keys() & path
            if not spoiled:
                continue
            for name in path:
                if not spoiled.isdisjoint(self.main[name].inputs):
                    spoiled.add(name)
            variants[variant] = tuple(name for name in path if name in spoiled - variant.formulas.keys())
            wanted.update(name for each in variant.formulas.values() for name in each.inputs)
        for name in reversed(self.routes):
            if name in wanted:
                wanted.update(each for route in self.routes[name] for each in route.inputs)
        return Plan(tuple(name for name in self.main if name in wanted), variants)

    def behind(self, name: str) -> tuple[str, ...]:
        """The step and those that any of its routes needs, in order; nothing for a given."""
        return self._behind.get(name, ())

    def evaluate(self, known: Values, names: Iterable[str], arithmetic: Arithmetic) -> dict[str, Value]:
        """`known` and these steps. A step with no value is left out."""
        return self._work_on(dict(known), names, arithmetic)

    def _work_on(
        self, values: dict[str, Value], names: Iterable[str], arithmetic: Arithmetic
    ) -> dict[str, Value]:
        for name in names:
            try:
                values[name] = self.main[name].by_name[arithmetic](values)
            except NO_VALUE:
                values.pop(name, None)
        return values

    def mistaken(
        self, values: Values, variant: Variant, spoiled: Sequence[str], arithmetic: Arithmetic
    ) -> dict[str, Value]:
        """The values of someone who makes this error and no other; empty if it doesn't apply."""
        wrong = dict(values)
        try:
            for name, each in variant.formulas.items():
                wrong[name] = each.by_name[arithmetic](values)
        except NO_VALUE:
            return {}
        return self._work_on(wrong, spoiled, arithmetic) if spoiled else wrong

    def is_possible(self, name: str, value: Value) -> bool:
        condition = self.steps[name].possible
        return condition is None or bool(self.compile(condition)({name: value}))


@cache
def graph_of(solution: Solution) -> Graph:
    return Graph(solution)
