"""Choosing and ordering the options that one student sees."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from random import Random

from msgspec.structs import replace

from slopewise.core.errors import AuthorError
from slopewise.core.graph import Graph
from slopewise.core.numbers import fixed_text, parse_exact
from slopewise.core.problem import Part, WrongAnswer, is_coarse_rounding
from slopewise.core.steps import NO, YES, Kind
from slopewise.render.telling import Telling

OPTIONS_OFFERED = 4

Numbers = tuple[str, ...]


def _shuffled(rng: Random, items: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(rng.sample(items, len(items)))


def _with_rows(part: Part, slots: list[int]) -> Part:
    def kept(values: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(values[slot] for slot in slots)

    keys = kept(part.keys)
    wrong = (replace(each, values=kept(each.values), ranges=(None,) * len(slots)) for each in part.wrong)
    return replace(part, rows=kept(part.rows), keys=keys, wrong=tuple(w for w in wrong if w.values != keys))


def arranged(graph: Graph, part: Part, rng: Random) -> Part:
    """The part with this student's options and rows."""
    step = graph.steps[part.name]
    if part.kind is Kind.CHOICE and step.shuffled:
        named = _shuffled(rng, list(dict.fromkeys(wrong.values[0] for wrong in part.wrong)))
        options = _shuffled(rng, part.keys + named[: step.shown - 1])
        return replace(part, options=options, wrong=tuple(w for w in part.wrong if w.values[0] in options))
    if part.kind is Kind.MATCHING:
        if step.shown:
            part = _with_rows(part, rng.sample(range(len(part.rows)), min(step.shown, len(part.rows))))
        return replace(part, options=_shuffled(rng, part.options) if step.shuffled else part.options)
    if part.kind is Kind.MULTIPLE:
        if not {YES, NO} <= set(part.keys) or step.shown < 2:
            raise AuthorError(f'The step "{part.name}" needs a true statement and a false one in every draw.')
        while True:
            slots = rng.sample(range(len(part.rows)), min(step.shown, len(part.rows)))
            if len({part.keys[slot] for slot in slots}) == 2:
                return _with_rows(part, slots)
    return part


def _known_distractors(graph: Graph, part: Part, elsewhere: set[int], rng: Random) -> Iterator[Numbers]:
    """Known wrong answers, each error once: first this part's own that are possible and of a likely size."""
    steps, keys = graph.numbers(part.name), [float(parse_exact(key)) for key in part.keys]

    def unlikeliness(wrong: WrongAnswer) -> tuple[bool, bool, bool]:
        numbers = [float(parse_exact(each)) for each in wrong.values]
        is_far = any(
            not abs(key) / 20 <= abs(each) <= 20 * abs(key) for each, key in zip(numbers, keys, strict=True)
        )
        return wrong.variant in elsewhere, not all(map(graph.is_possible, steps, numbers)), is_far

    ranked = sorted(rng.sample(part.wrong, len(part.wrong)), key=unlikeliness)
    firsts = {wrong.misconception: wrong for wrong in reversed(ranked)}
    for wrong in sorted(ranked, key=lambda wrong: firsts[wrong.misconception] is not wrong):
        yield part.printed(wrong.values)


def _slips(part: Part, rng: Random) -> Iterator[Numbers]:
    """Values on either side of the key, for a step with too few known errors."""
    keys = [parse_exact(key) for key in part.keys]
    whole = all(key.denominator == 1 for key in keys)
    gap = max(max(abs(Fraction(key)) for key in keys) / 9, Fraction(3, 10**part.places))
    gap = Fraction(max(1, round(gap))) if whole else gap
    below = rng.randrange(OPTIONS_OFFERED)
    for shift in (*range(-below, 0), *range(1, 50)):
        yield tuple(fixed_text(key + shift * gap, part.places) for key in keys)


def as_multiple_choice(graph: Graph, part: Part, earlier: Iterable[Part], rng: Random) -> Part:
    """A numeric part with its key offered among wrong answers that earn nothing."""
    # A right answer to an earlier part would rule these errors out, and leave the choice unexplained.
    elsewhere = {wrong.variant for each in earlier for wrong in each.wrong}

    def earns_credit(values: Numbers) -> bool:
        return all(
            accept.holds(number) or is_coarse_rounding(number, accept, part.places)
            for number, accept in zip(map(parse_exact, values), part.accept, strict=True)
        )

    offered = [part.printed(part.keys)]
    for source in (_known_distractors(graph, part, elsewhere, rng), _slips(part, rng)):
        for values in source:
            if len(offered) < OPTIONS_OFFERED and values not in offered and not earns_credit(values):
                offered.append(values)
    return replace(part, offered=tuple(rng.sample(offered, len(offered))))


def offered_texts(telling: Telling, part: Part) -> tuple[str, ...]:
    return tuple(telling.words.local(f"${telling.written(part.kind, values)}$") for values in part.offered)
