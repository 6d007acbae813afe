"""One student's work on one problem, as far as it has been marked."""

from collections import defaultdict
from functools import cached_property

from msgspec import Struct

from slopewise.core.arithmetic import Arithmetic
from slopewise.core.band import Spread, spread_out
from slopewise.core.exact import as_floats, rational_values
from slopewise.core.formula import Value
from slopewise.core.graph import Graph
from slopewise.core.marks import Finding
from slopewise.core.numbers import quick_to_compare
from slopewise.core.problem import Part, Problem, Range
from slopewise.core.steps import Kind


class Answer(Struct, frozen=True, eq=False, dict=True):
    """What is judged as one: a number, a choice, one coefficient of a line, or both ends of an interval."""

    part: Part
    # Which of the part's numbers these are, and their steps.
    slots: tuple[int, ...]
    steps: tuple[str, ...]
    values: tuple[Value, ...]

    @property
    def accept(self) -> list[Range]:
        return [self.part.accept[slot] for slot in self.slots]

    @cached_property
    def compared(self) -> list[Value]:
        """The numbers, in the form that is quickest to test against a range."""
        return [quick_to_compare(value) for value in self.values]

    @property
    def is_accepted(self) -> bool:
        return all(map(Range.holds, self.accept, self.compared))

    @cached_property
    def known_errors(self) -> dict[int, bool]:
        """Each variant that would change this answer, and whether it gives what was typed."""
        if self.part.kind.is_chosen or self.part.kind is Kind.DRAWING:
            return {}
        first, last = self.slots[0], self.slots[-1]
        low, high = self.compared[0], self.compared[-1]
        return {
            wrong.variant: one.holds(low) and other.holds(high)
            for wrong in self.part.wrong
            if (one := wrong.ranges[first]) and (other := wrong.ranges[last])
        }


class Carried(Struct, frozen=True, eq=False):
    """An earlier answer as later steps receive it."""

    answer: Answer
    step: str
    # From the typed value to the unrounded one that it stands for.
    spread: Spread
    accepted: bool


class Attempt:
    def __init__(self, graph: Graph, problem: Problem, answers: list[Answer]) -> None:
        self.graph = graph
        self.problem = problem
        self.answers = answers
        self.findings: dict[Answer, Finding] = {}
        # A step has two entries when it is asked alone and again in a line.
        self.carried: dict[str, list[Carried]] = {}
        self.places = defaultdict(lambda: problem.decimals, problem.places)
        self._spreads: dict[str, Spread] = {}

    @cached_property
    def values(self) -> dict[str, Value]:
        """The true value of every step."""
        return as_floats(rational_values(self.graph, self.problem.givens(), self.graph.main))

    @property
    def spreads(self) -> dict[str, Spread]:
        return {name: self.spread(name) for name in self.graph.main if name in self.values}

    def spread(self, name: str) -> Spread:
        """The band of a step or a given. Only the steps behind it are worked out."""
        if name not in self._spreads:
            steps = self.graph.behind(name)
            self._spreads = spread_out(
                self.graph, self.values, steps, self.places, every_route=True, held=self._spreads
            )
        return self._spreads[name]

    def held(self, answer: Answer) -> dict[str, Spread]:
        """The student's latest value for each step other than this answer's own."""
        return {
            name: entries[-1].spread for name, entries in self.carried.items() if name not in answer.steps
        }

    def own_values(self, held: dict[str, Spread]) -> dict[str, Value]:
        """Every step, worked rightly from the student's own earlier answers."""
        if not held:
            return self.values
        spoiled = [
            name for name in self.graph.main if name not in held and self.graph.upstream[name] & held.keys()
        ]
        known = self.values | {name: spread.value for name, spread in held.items()}
        return self.graph.evaluate(known, spoiled, Arithmetic.FLOAT)
