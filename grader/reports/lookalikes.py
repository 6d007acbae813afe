"""Wrong answers that are right for one other sheet, far more often than chance would have it."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise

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


@dataclass(frozen=True)
class Lookalike:
    code: str
    other: str
    parts: list[str]
    # Of the student's numbers that their own sheet doesn't explain: how many fit the other, and how many
    # there are.
    matches: int
    strays: int


@dataclass(frozen=True)
class _Stray:
    place: Hashable
    part: str
    value: float
    reach: float


def _place(problem: Problem, part: Part, slot: int) -> Hashable:
    return quiz_place(problem), problem.exercise, part.name, slot


class Lookalikes:
    def __init__(self) -> None:
        # For each number asked: the middle and the ends of every sheet's accepted range.
        self._keys: dict[Hashable, list[tuple[float, float, float, str]]] = defaultdict(list)
        self._strays: dict[str, list[_Stray]] = {}
        self._sheets = 0

    def add_keys(self, sheet: Sheet) -> None:
        self._sheets += 1
        for problem in sheet.problems:
            for part in (each for each in problem.parts if each.kind in _TYPED_KINDS and not each.offered):
                for slot, within in enumerate(part.accept):
                    low, high = float(within.low), float(within.high)
                    self._keys[_place(problem, part, slot)].append(((low + high) / 2, low, high, sheet.code))

    def add_answers(self, marked: MarkedSheet) -> None:
        """A number counts once in a problem, and not if it follows from the student's own or from a known
        error.
        """
        strays = []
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
                        strays.append(
                            _Stray(_place(each.problem, mark.part, slot), mark.part.id, float(value), reach)
                        )
                    seen.add(value)
        if len(strays) >= FEWEST_MATCHES:
            self._strays[marked.sheet.code] = strays

    def found(self) -> Iterator[Lookalike]:
        crowding = {}
        for place, keys in self._keys.items():
            keys.sort()
            # Friendly numbers recur, so the share of keys that touch another stands in for the unseen ones.
            touching = sum(first[2] >= second[1] for first, second in pairwise(keys))
            crowding[place] = min(1, 2 * (touching + 1) / len(keys))
        for code, strays in self._strays.items():
            fits: dict[str, list[tuple[_Stray, float]]] = defaultdict(list)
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
