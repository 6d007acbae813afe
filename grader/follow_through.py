"""What a step comes to when it is worked, by any route, from the student's own earlier answers."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from msgspec import Struct

from slopewise.core.arithmetic import Arithmetic
from slopewise.core.band import Spread, carried, fixed, reached
from slopewise.core.fairness import widest
from slopewise.core.formula import PLACES, Formula, Value
from slopewise.core.graph import Graph
from slopewise.core.problem import WIDENING, Range, Verdict, range_around
from slopewise.core.steps import Kind
from slopewise.core.working import same
from slopewise.core.wrong_answers import reach
from slopewise.grader.attempt import Answer, Attempt, Carried

# Routes multiply along a chain; the textbook ones come first and this many are plenty.
_MOST_WAYS = 24


class Way(Struct, frozen=True):
    """One result for a step, and the earlier answers that it rests on."""

    spread: Spread
    uses: frozenset[Carried]
    # False once a value along the way is one that no data could give.
    possible: bool = True
    # The earlier answer itself, copied into a line.
    copied: bool = False

    @property
    def wrong_parts(self) -> tuple[str, ...]:
        return tuple(sorted({each.answer.part.id for each in self.uses if not each.accepted}))

    def range(self, places: int, band: bool, key: float) -> Range:
        if not band:
            return range_around(self.spread.value, WIDENING, WIDENING, places)
        # A wild earlier answer can make a band so wide that a guess would land in it. A result that
        # happens to fall near zero is no easier to guess, so the key's size counts too.
        limit = widest(max(abs(self.spread.value), abs(key)), places)
        below, above = reach(self.spread, places)
        return range_around(self.spread.value, min(below, limit), min(above, limit), places)


@lru_cache(maxsize=4096)
def _open_routes(graph: Graph, name: str, answered: frozenset[str]) -> tuple[tuple[Formula, ...], bool]:
    """The step's routes that could rest on these answers, and whether it has any that can't.

    A route that runs through a later step counts only if the student answered that step.
    """
    order = list(graph.main)
    later = set(order[order.index(name) :]) - answered
    usable = [each for each in graph.formulas[name] if later.isdisjoint(each.inputs)]
    touched = tuple(
        route
        for route in usable
        if any(
            each in answered or (each in graph.main and _open_routes(graph, each, answered)[0])
            for each in route.inputs
        )
    )
    return touched, len(touched) < len(usable)


class _Search:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.graph = attempt.graph
        self.answered = frozenset(attempt.carried)
        self.found: dict[str, list[Way]] = {}

    def typed(self, name: str) -> list[Way]:
        return [
            Way(each.spread, frozenset([each]), self.graph.is_possible(name, each.spread.value), copied=True)
            for each in reversed(self.attempt.carried.get(name, ()))
        ]

    def ways(self, name: str) -> list[Way]:
        """Empty where the student's answers don't bear on the step."""
        if name not in self.found:
            is_worked = name in self.graph.main and name not in self.answered
            self.found[name] = self.derived(name) if is_worked else self.typed(name)
        return self.found[name]

    def derived(self, name: str) -> list[Way]:
        formulas, untouched = _open_routes(self.graph, name, self.answered)
        if not formulas:
            return []
        places = self.attempt.places[name]
        groups: dict[tuple[object, ...], list[Way]] = {}
        for formula in formulas:
            inputs = [each for each in formula.inputs if each != PLACES]
            own = list(map(self.ways, inputs))
            if not any(own):
                untouched = True
                continue
            options = [ways or self.true(each) for each, ways in zip(inputs, own, strict=True)]
            for chosen in islice(product(*options), _MOST_WAYS):
                for spread in self.results(name, formula, dict(zip(inputs, chosen, strict=True))):
                    possible = all(way.possible for way in chosen) and self.graph.is_possible(
                        name, spread.value
                    )
                    way = Way(spread, frozenset().union(*(way.uses for way in chosen)), possible)
                    result = spread.value if isinstance(spread.value, str) else f"{spread.value:.9g}"
                    groups.setdefault((result, way.wrong_parts, possible), []).append(way)
        ways = [
            Way(carried(name, [way.spread for way in group], places), group[0].uses, group[0].possible)
            for group in islice(groups.values(), _MOST_WAYS)
        ]
        return [*self.true(name), *ways] if ways and untouched else ways

    def results(self, name: str, formula: Formula, inputs: dict[str, Way]) -> Iterator[Spread]:
        places = self.attempt.places[name]
        spreads = {each: way.spread for each, way in inputs.items()}
        yield from reached((formula,), spreads, places)
        if not self.graph.steps[name].kind.is_chosen:
            return
        # A choice has no band. A t typed as 2.57 may lie on either side of 2.571, so try both ends.
        for each, way in inputs.items():
            if way.wrong_parts:
                for end in sorted({way.spread.low, way.spread.high} - {way.spread.value}):
                    yield from reached((formula,), spreads | {each: fixed(end)}, places)

    def true(self, name: str) -> list[Way]:
        if name not in self.attempt.values:
            return []
        spread = self.attempt.spread(name) if name in self.graph.main else fixed(self.attempt.values[name])
        return [Way(spread, frozenset())]


def own_ways(attempt: Attempt, name: str) -> list[Way]:
    """The results that rest on at least one of the student's earlier answers."""
    if not attempt.carried:
        return []
    search = _Search(attempt)
    return [way for way in (*search.typed(name), *search.derived(name)) if way.uses]


def _is_a_known_error(attempt: Attempt, earlier: Carried) -> bool:
    """Whether a wrong answer came from honest work, and so wasn't picked to make later steps easy."""
    finding = attempt.findings[earlier.answer]
    is_explained = bool(finding.explanations) or finding.verdict is not Verdict.INCORRECT
    return is_explained and earlier.spread.value not in (0, 1, -1)


def is_worth_asking(attempt: Attempt, answer: Answer, ways: list[Way]) -> bool:
    """Whether, on the student's own numbers, the right formula can still be told from the wrong ones.

    It can't where a wrong formula gives exactly the same (a slope of 1), where several give nearly
    the same (a slope of 0.0001), or where the answer rounds away to nothing. One near miss is chance.
    After a known error the working is honest, and only a bare 0 shows no method; a share may round to 0.
    """
    if all(way.copied for way in ways):
        return True
    graph, half_unit = attempt.graph, 0.5 / 10**answer.part.places
    right: list[Value] = [way.spread.value for way in ways]
    wrong_ones = [each for way in ways for each in way.uses if not each.accepted]
    if all(_is_a_known_error(attempt, each) for each in wrong_ones):
        return any(answer.values) or answer.part.kind is Kind.PROPORTION
    if all(abs(value) < half_unit for value in right):
        return False
    held = {each.step: each.spread for way in ways for each in way.uses if each.step not in answer.steps}
    values = attempt.own_values(held)
    near = set()
    for variant, spoiled in graph.plan(answer.steps, frozenset(held)).variants.items():
        name, formula = next(iter(variant.formulas.items()))
        after_own_answers = not graph.upstream[name].isdisjoint(held)
        if variant.fades or not after_own_answers or not graph.solution.columns.isdisjoint(formula.inputs):
            continue
        wrong = graph.mistaken(values, variant, spoiled, Arithmetic.FLOAT)
        if not all(step in wrong for step in answer.steps) or len(variant.formulas) > len(answer.steps):
            continue
        pairs = [(wrong[step], value) for step, value in zip(answer.steps, right, strict=True)]
        if all(same(*pair) for pair in pairs):
            return False
        if (name in answer.steps or len(pairs) > 1) and all(abs(a - b) < half_unit for a, b in pairs):
            near.add(variant.id)
    return len(near) < (2 if len(answer.steps) == 1 else 4)
