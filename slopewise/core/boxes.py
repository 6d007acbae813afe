"""A part as an LMS asks it: one box for each number or choice, and a table that marks each number alone."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from slopewise.core.numbers import Exact
from slopewise.core.problem import WIDENING, Part, Range, Verdict, is_coarse_rounding
from slopewise.core.steps import Kind

# Stands between the texts of a line's or an interval's two boxes, where they are kept as one answer.
BETWEEN_BOXES = " ¦ "


class Entry(Struct, gc=False):
    within: Range
    verdict: Verdict
    credit: Exact
    # Several where they give the same number.
    misconceptions: tuple[str, ...] = ()


def box_count(part: Part) -> int:
    """0 for a drawing, whose two points are right or wrong only together."""
    if part.kind is Kind.DRAWING:
        return 0
    return 1 if part.offered or part.kind is Kind.MULTIPLE else len(part.keys)


def _as_percentages(within: Range) -> Iterator[Range]:
    """A bare number is a percentage only above 1."""
    if within.high * 100 > 1:
        yield Range(max(within.low * 100, Decimal("1.00000001")), within.high * 100)


@lru_cache(maxsize=32)
def _units(places: int) -> tuple[Decimal, list[Decimal]]:
    """How far a range was widened, and the unit of each place before the last."""
    return Decimal(str(WIDENING)).scaleb(-places), [Decimal(1).scaleb(-fewer) for fewer in range(places)]


def _rough_values(accept: Range, places: int) -> Iterator[Range]:
    """Right values with too few places. Only the roundings of the band's ends can fall outside the range."""
    widening, units = _units(places)
    ends = accept.low + widening, accept.high - widening
    values = {end.quantize(unit, ROUND_HALF_UP) for end in ends for unit in units}
    for value in sorted(values):
        if not accept.holds(value) and is_coarse_rounding(value, accept, places):
            yield Range(value, value)


def answer_table(part: Part, slot: int, imprecise_credit: Fraction) -> Iterator[Entry]:
    """The first entry that holds a number decides it, as the grader would with no other answer to go on."""
    accept, is_share = part.accept[slot], part.kind is Kind.PROPORTION
    for right in (accept, *(_as_percentages(accept) if is_share else ())):
        yield Entry(right, Verdict.CORRECT, 1)
    known: dict[str, Entry] = {}
    for wrong in part.wrong:
        within = wrong.ranges[slot]
        if within and not (accept.low <= within.low and within.high <= accept.high):
            if not (entry := known.get(wrong.values[slot])):
                known[wrong.values[slot]] = Entry(within, Verdict.INCORRECT, 0, (wrong.misconception,))
            elif wrong.misconception not in entry.misconceptions:
                entry.misconceptions += (wrong.misconception,)
    rough = list(_rough_values(accept, part.places))
    rough += (
        [each for within in rough for each in _as_percentages(within) if each.low == each.high]
        if is_share
        else []
    )
    # A narrow range inside a wide one would otherwise never be reached.
    named = sorted(known.values(), key=lambda each: each.within.high - each.within.low)
    imprecise = [Entry(each, Verdict.IMPRECISE, imprecise_credit) for each in rough]
    if part.kind is Kind.INTERVAL:
        # It takes both ends to show an error, so one end loses its credit only for being that error exactly.
        errors = {Decimal(part.printed(each.values)[slot]) for each in part.wrong}
        named, imprecise = [each for each in imprecise if each.within.low not in errors] + named, []
    yield from named + imprecise
