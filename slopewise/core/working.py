"""One draw worked through: its values, its bands, and what each error does to them."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from math import isclose, sin

from slopewise.core.arithmetic import Arithmetic, Undefined
from slopewise.core.band import Spread, spread_mistake, spread_out
from slopewise.core.exact import as_floats, rational_values
from slopewise.core.formula import Value, Values
from slopewise.core.graph import Graph, Variant
from slopewise.core.numbers import places_for_digits
from slopewise.core.problem import WIDENING
from slopewise.core.steps import Kind
from slopewise.core.wrong_answers import reach


def same(first: float, second: float | None) -> bool:
    """Equal but for float noise. None, for a step with no value, equals nothing."""
    return second is not None and isclose(first, second, rel_tol=1e-9, abs_tol=1e-12)


@lru_cache(maxsize=256)
def _outline(graph: Graph, asked: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The steps that answer these parts, and the parts that are calculated and not chosen."""
    numbers = tuple(dict.fromkeys(number for name in asked for number in graph.numbers(name)))
    return numbers, tuple(
        name for name in graph.steps if name in asked and not graph.steps[name].kind.is_chosen
    )


class Working:
    """Everything is worked out on first use, so a draw that fails an early rule costs little."""

    def __init__(self, graph: Graph, givens: Values, asked: Sequence[str], decimals: int, band: bool) -> None:
        self.graph = graph
        self.givens = givens
        self.asked = tuple(asked)
        self.decimals = decimals
        self.band = band
        self.numbers, self.numeric = _outline(graph, self.asked)
        self.plan = graph.plan(self.numbers)
        self._reaching: dict[str, dict[Variant, dict[str, Value]]] = {}
        self.rational = rational_values(graph, givens, self.plan.steps)
        for name in graph.path(self.numbers):
            if name not in self.rational:
                raise Undefined(name)
        self.values = as_floats(self.rational)
        self.set_places({})

    def needed_places(self, name: str) -> int:
        """The quiz's decimals, or more where the answer would otherwise show under two digits."""
        step = self.graph.steps[name]
        if step.kind.is_chosen:
            return 0
        sizes = [self.values[number] for number in self.graph.numbers(name)]
        if step.kind is Kind.INTERVAL:
            sizes = [(sizes[1] - sizes[0]) / 2]  # An end that happens to be near zero needs no more.
        return max(self.decimals, step.least_places, *map(places_for_digits, sizes))

    def set_places(self, raised: Mapping[str, int]) -> None:
        """Ask for each step to the places it needs, or to those in `raised` if they are more."""
        self.part_places = {name: self.needed_places(name) for name in self.asked}
        self.places = dict.fromkeys(self.graph.main, self.decimals)
        for step, places in raised.items():
            self.places[step] = max(self.decimals, places)
            for name in self.asked:
                if step in self.graph.numbers(name):
                    self.part_places[name] = max(self.part_places[name], places)
        # A number asked twice, alone and in a line, may be carried at the fewer places.
        for name in sorted(self.asked, key=self.part_places.__getitem__, reverse=True):
            for number in self.graph.numbers(name):
                self.places[number] = self.part_places[name]
        for stale in ("spreads", "_passing", "mistake_spreads"):
            vars(self).pop(stale, None)

    @cached_property
    def spreads(self) -> dict[str, Spread]:
        return spread_out(self.graph, self.values, self.plan.steps, self.places, every_route=True)

    def accepted_reach(self, number: str, places: int) -> tuple[float, float]:
        return reach(self.spreads[number], places) if self.band else (WIDENING, WIDENING)

    @cached_property
    def _passing(self) -> dict[str, list[tuple[str, float, float]]]:
        """For each numeric part: its numbers, with the least and greatest that could round into range."""
        ends: dict[str, list[tuple[str, float, float]]] = {name: [] for name in self.numeric}
        for name in self.numeric:
            places = self.part_places[name]
            unit, half_unit = 10.0**-places, 0.5 / 10**places
            for number in self.graph.numbers(name):
                value, (below, above) = self.values[number], self.accepted_reach(number, places)
                ends[name].append(
                    (number, value - below * unit - half_unit, value + above * unit + half_unit)
                )
        return ends

    def would_pass(self, name: str, variant: Variant, values: Values) -> bool:
        """Whether these results of an error, once rounded, could get the part's full marks."""
        for number, least, greatest in self._passing[name]:
            if not least <= values[number] <= greatest:
                return False
            # An intercept that only follows from the slope typed with it passes whenever that slope does.
            step = self.graph.steps[name]
            if (
                step.kind is Kind.LINE
                and step.numbers[1] not in variant.formulas
                and not same(values[number], self.values[number])
            ):
                break
        return True

    @cached_property
    def mistakes(self) -> dict[Variant, dict[str, Value]]:
        """Every step's value under each error; empty if it doesn't apply."""
        mistaken, floats = self.graph.mistaken, Arithmetic.FLOAT
        return {
            variant: mistaken(self.values, variant, spoiled, floats)
            for variant, spoiled in self.plan.variants.items()
        }

    @cached_property
    def _probe(self) -> dict[str, Value]:
        """The steps on slightly disturbed givens, where only true identities survive."""

        def disturbed(value: Value, seed: int) -> Value:
            if isinstance(value, tuple):
                return tuple(disturbed(each, 100 * seed + row) for row, each in enumerate(value))
            return value if isinstance(value, str) else value * (1 + 1e-3 * sin(seed)) + 1e-5 * sin(3 * seed)

        givens = {name: disturbed(self.values[name], seed) for seed, name in enumerate(self.givens, 1)}
        return self.graph.evaluate(givens, self.plan.steps, Arithmetic.FLOAT)

    def always_agree(self, name: str, first: Variant, second: Variant | None = None) -> bool:
        """Whether two errors, or an error and the right formula, give this part one answer on any numbers."""
        sides = [
            self.graph.mistaken(self._probe, each, self.plan.variants[each], Arithmetic.FLOAT)
            if each
            else self._probe
            for each in (first, second)
        ]
        return all(
            number in sides[0] and same(sides[0][number], sides[1].get(number))
            for number in self.graph.numbers(name)
        )

    def reaching(self, name: str) -> dict[Variant, dict[str, Value]]:
        """The errors that give this part an answer. A choice has too few to tell earlier errors apart."""
        if name not in self._reaching:
            numbers, mistakes = self.graph.numbers(name), self.mistakes
            first, last, is_numeric = numbers[0], numbers[-1], name in self.numeric
            self._reaching[name] = {
                variant: values
                for variant in self.graph.plan(numbers).variants
                if (is_numeric or not variant.formulas.keys().isdisjoint(numbers))
                and first in (values := mistakes[variant])
                and last in values
            }
        return self._reaching[name]

    @cached_property
    def mistake_spreads(self) -> dict[Variant, dict[str, Spread]]:
        numbers = tuple(number for number in self.numbers if not self.graph.steps[number].options)
        plan = self.graph.plan(numbers)
        if not plan.variants:
            return {}
        # Bands around wrong answers follow the main route only: every route would blur them together.
        alike = (
            {name: each for name, each in self.spreads.items() if name in self.graph.unbranched}
            if self.band
            else {}
        )
        plain = spread_out(self.graph, self.values, plan.steps, self.places, every_route=False, held=alike)
        return {
            variant: spread_mistake(self.graph, plain, variant, spoiled, self.places)
            for variant, spoiled in plan.variants.items()
            if self.mistakes[variant]
        }
