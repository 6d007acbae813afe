"""The rules that a draw must pass, and what is done for pinned givens that don't."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from slopewise.core.graph import Variant
from slopewise.core.numbers import MOST_PLACES, places_for_digits, scaled
from slopewise.core.steps import Kind
from slopewise.core.working import Working, same
from slopewise.core.wrong_answers import CROWDED_SHARE, crowding

MOST_DRAWN_PLACES = 4
WIDEST_SHARE = 0.05
WIDEST_UNITS = 4
# Past this sample size, errors that fade with n no longer force a redraw.
LARGEST_SMALL_SAMPLE = 10


class Rule(StrEnum):
    DEFINED = "every step must have a value"
    PLAUSIBLE = "the numbers must be plausible for the story"
    PLACES = f"no answer may need more than {MOST_DRAWN_PLACES} decimal places"
    NARROW = "early rounding must not move an answer by more than 5%"
    CLEAR_CUT = "early rounding must not change which option is right"
    EXPOSED = "no known error may give the right answer"
    UNCROWDED = "known errors must not crowd around an answer"
    DISTINCT = "two known errors must not give the same answer"


@dataclass(frozen=True)
class Fault:
    rule: Rule
    step: str = ""
    misconceptions: tuple[str, ...] = ()

    def __str__(self) -> str:
        where = f" ({', '.join([self.step, *self.misconceptions])})" if self.step else ""
        return f"{self.rule}{where}"


def widest(value: float, places: int) -> float:
    """The widest fair band around a value, in units."""
    return max(WIDEST_SHARE * abs(value) * 10.0**places, WIDEST_UNITS)


def faults(working: Working, excuse_fading: bool = True) -> Iterator[Fault]:
    """Each rule that this draw breaks, the cheapest to test first."""
    excused = excuse_fading and working.values.get("n", 0) > LARGEST_SMALL_SAMPLE
    for name in working.numeric:
        needed = max(places_for_digits(working.values[number]) for number in working.graph.numbers(name))
        if needed > min(working.part_places[name], max(MOST_DRAWN_PLACES, working.decimals)):
            yield Fault(Rule.PLACES, name)
        yield from _collisions(working, name, excused)
    yield from _wide_bands(working)
    for name in working.asked:
        rows = () if name in working.numeric else working.graph.numbers(name)
        if any(len(reachable_options(working, row)) > 1 for row in rows):
            yield Fault(Rule.CLEAR_CUT, name)
    shown = [(v, name) for v, name in _first_showings(working) if not (v.fades and excused)]
    for variant, name in shown:
        if working.would_pass(name, variant, working.mistakes[variant]):
            yield Fault(Rule.EXPOSED, name, (variant.id,))
    rough = {name: _rough_keys(working, name) for name in working.numeric}
    for variant, name in shown:
        if _rounds_into_credit(working, name, variant, rough[name]):
            yield Fault(Rule.EXPOSED, name, (variant.id,))


def is_crowded(working: Working) -> bool:
    """Whether a slip would too often land on a known error. A draw had better not be, but may be."""
    seen: set[Variant] = set()
    for name in working.numeric:
        reaching = working.reaching(name)
        fresh = reaching.keys() - seen
        seen |= fresh
        if working.graph.steps[name].kind is not Kind.INTERVAL:
            number = working.graph.numbers(name)[0]
            key = working.values[number]
            results = (reaching[variant][number] for variant in fresh)
            wrong = (value for value in results if not same(value, key))
            if crowding(wrong, key, working.part_places[name]) > CROWDED_SHARE:
                return True
    return False


def _wide_bands(working: Working) -> Iterator[Fault]:
    for name in working.numeric:
        places = working.part_places[name]
        if any(
            sum(working.accepted_reach(number, places)) > widest(working.values[number], places)
            for number in working.graph.numbers(name)
        ):
            yield Fault(Rule.NARROW, name)


def reachable_options(working: Working, name: str) -> set[str]:
    """The options that an honest student might reach, going by the ends of the inputs' bands."""
    formula = working.graph.main[name]
    ends = []
    for each in formula.inputs:
        spread = working.spreads[each]
        if each not in working.graph.steps:
            ends.append({spread.value})
        elif isinstance(spread.value, str):
            ends.append(reachable_options(working, each))
        else:
            moves = [moved - spread.value for moved in spread.lanes.values()]
            ends.append({spread.value + sum(m for m in moves if m * side > 0) for side in (-1, 1)})
    return {formula.on_floats(*corner) for corner in product(*ends)}


def _first_showings(working: Working) -> Iterator[tuple[Variant, str]]:
    """Each error, with the earliest part whose answer it can change."""
    seen = set()
    for name in working.numeric:
        numbers = working.graph.numbers(name)
        first, last = numbers[0], numbers[-1]
        for variant, values in working.reaching(name).items():
            if variant not in seen and not (
                same(values[first], working.values[first])
                and same(values[last], working.values[last])
                and working.always_agree(name, variant)
            ):
                seen.add(variant)
                yield variant, name


def _collisions(working: Working, name: str, excused: bool) -> Iterator[Fault]:
    numbers = working.graph.numbers(name)
    first, last = numbers[0], numbers[-1]
    unit = 0.999 / 10 ** working.part_places[name]
    own = [
        (values[first], values[last], variant.index, variant)
        for variant, values in working.reaching(name).items()
        if (first in variant.formulas or last in variant.formulas) and not (variant.fades and excused)
    ]
    own.sort()
    for start, (value, second_value, _, one) in enumerate(own, 1):
        for other_value, other_second, _, other in own[start:]:
            if other_value - value >= unit:
                break
            collide = abs(other_second - second_value) < unit and one.id != other.id
            if collide and not (same(value, other_value) and working.always_agree(name, one, other)):
                yield Fault(Rule.DISTINCT, name, tuple(sorted((one.id, other.id))))


def _rough_keys(working: Working, name: str) -> list[float]:
    """The key at fewer places than asked, which earns part of the credit."""
    if name not in working.values:
        return []
    roundings = ((scaled(working.values[name], fewer), fewer) for fewer in range(working.part_places[name]))
    return [units / 10**fewer for units, fewer in roundings if abs(units) >= 10]


def _rounds_into_credit(working: Working, name: str, variant: Variant, rough_keys: list[float]) -> bool:
    """Whether the error, with early rounding, could pass for the key or for a rough rounding of it."""
    spreads, nearest = working.mistake_spreads[variant], {}
    for number in working.graph.numbers(name):
        if number not in spreads:
            return False
        key, spread = working.values[number], spreads[number]
        nearest[number] = spread.low if key < spread.low else spread.high if key > spread.high else key
    for rough in rough_keys:
        if abs(rough - spreads[name].value) < 1 / 10 ** working.part_places[name]:
            return True
    return working.would_pass(name, variant, nearest)


def narrow_bands(working: Working, thrifty: bool) -> None:
    """Ask for more places until every band is fair: in the working first, in the answers if need be.

    Being `thrifty`, then give back each place that wasn't needed, so that marking stays lenient.
    """
    if not any(_wide_bands(working)):
        return
    start = dict(working.places)
    for in_answers, in_working in ((a, w) for a in range(MOST_PLACES) for w in range(max(a, 1), a + 7)):
        raised = {
            name: min(MOST_PLACES, start[name] + (in_answers if name in working.numbers else in_working))
            for name in working.plan.steps
        }
        working.set_places(raised)
        if not any(_wide_bands(working)):
            break
    for name in reversed(raised) if thrifty else ():
        while raised[name] > start[name]:
            working.set_places(raised | {name: raised[name] - 1})
            if any(_wide_bands(working)):
                break
            raised[name] -= 1
    working.set_places(raised)
