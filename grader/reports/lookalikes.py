"""Wrong answers that are right for one other sheet, far more often than chance would have it."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from msgspec import Struct

from slopewise.core.assignment import Sheet, quiz_place
from slopewise.core.problem import Part, Problem, Verdict
from slopewise.core.steps import Kind
from slopewise.grader.marked import MarkedSheet

FEWEST_MATCHES = 3
# The most that a class with no shared answers may risk of having any pair listed.
CLASS_RISK = 0.001
# A number that is right for more sheets than this says nothing of any one of them.
_MOST_FITTING = 100
_TYPED_KINDS = (Kind.NUMBER, Kind.PROPORTION, Kind.LINE, Kind.INTERVAL)

# Which number of the quiz: the problem's place and exercise, the step, and which of its numbers.
_Place = tuple[int, str, str, int]
# With the ends of its accepted range.
Key = tuple[_Place, float, float]


@dataclass(frozen=True)
class Lookalike:
    code: str
    other: str
    parts: list[str]
    # Of the student's numbers that their own sheet doesn't explain: how many fit the other, and how many
    # there are.
    matches: int
    strays: int


class Stray(Struct, gc=False):
    place: _Place
    part: str
    value: float
    reach: float


def _place(problem: Problem, part: Part, slot: int) -> _Place:
    return quiz_place(problem), problem.exercise, part.name, slot


def keys_of(sheet: Sheet) -> Iterator[Key]:
    for problem in sheet.problems:
        for part in (each for each in problem.parts if each.kind in _TYPED_KINDS and not each.offered):
            for slot, within in enumerate(part.accept):
                yield _place(problem, part, slot), float(within.low), float(within.high)


def strays_of(marked: MarkedSheet) -> Iterator[Stray]:
    """A number counts once in a problem, and not if it follows from the student's own or a known error."""
    for each in marked.problems:
        seen = set()
        for mark in (p.mark for p in each.parts if p.mark.verdict is Verdict.INCORRECT):
            if mark.part.kind not in _TYPED_KINDS or mark.part.offered:
                continue
            typed = ((finding, value) for finding in mark.findings for value in finding.typed)
            for slot, (finding, value) in enumerate(typed):
                is_explained = finding.credit or finding.explanations or finding.follows
                if not is_explained and value not in seen and abs(value) < 1e100:
                    reach = float(mark.part.accept[slot].high - mark.part.accept[slot].low)
                    yield Stray(_place(each.problem, mark.part, slot), mark.part.id, float(value), reach)
                seen.add(value)


class Lookalikes:
    def __init__(self) -> None:
        # For each number asked: the middle and the ends of every sheet's accepted range.
        self._keys: dict[_Place, list[tuple[float, float, float, str]]] = defaultdict(list)
        self._strays: dict[str, Sequence[Stray]] = {}
        self._sheets = 0

    def add(self, code: str, keys: Iterable[Key], strays: Sequence[Stray] = ()) -> None:
        self._sheets += 1
        for place, low, high in keys:
            self._keys[place].append(((low + high) / 2, low, high, code))
        if len(strays) >= FEWEST_MATCHES:
            self._strays[code] = strays

    def found(self) -> Iterator[Lookalike]:
        crowding = {}
        for place, keys in self._keys.items():
            keys.sort()
            # Friendly numbers recur, so the share of keys that touch another stands in for the unseen ones.
            touching = sum(first[2] >= second[1] for first, second in pairwise(keys))
            crowding[place] = min(1, 2 * (touching + 1) / len(keys))
        for code, strays in self._strays.items():
            fits: dict[str, list[tuple[Stray, float]]] = defaultdict(list)
            for stray in strays:
                keys = self._keys.get(stray.place, [])
                start = bisect_left(keys, (stray.value - 2 * stray.reach,))
                stop = bisect_right(keys, (stray.value + 2 * stray.reach,))
                if not 0 < stop - start <= _MOST_FITTING:
                    continue
                others = [
                    other
                    for _, low, high, other in keys[start:stop]
                    if low <= stray.value <= high and other != code
                ]
                for other in others:
                    fits[other].append(
                        (stray, (len(others) - 1 + crowding[stray.place]) / max(1, len(keys) - 1))
                    )
            unlikeliest = min(
                (
                    (math.comb(len(strays), len(found)) * math.prod(chance for _, chance in found), other)
                    for other, found in fits.items()
                    if len(found) >= FEWEST_MATCHES
                ),
                default=None,
            )
            if unlikeliest and unlikeliest[0] * len(self._strays) * (self._sheets - 1) < CLASS_RISK:
                found = fits[unlikeliest[1]]
                parts = list(dict.fromkeys(stray.part for stray, _ in found))
                yield Lookalike(code, unlikeliest[1], parts, len(found), len(strays))
