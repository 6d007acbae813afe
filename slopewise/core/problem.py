"""A drawn problem as it was printed, with the ranges that mark it."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from string import ascii_uppercase

from msgspec import Struct

from slopewise.core.figure import Figure
from slopewise.core.formula import Value
from slopewise.core.numbers import UNROUNDED, Real, as_decimal, fixed_text, parse_exact, scaled
from slopewise.core.steps import YES, Kind

# How far past its band a range reaches, in units of the last place asked for.
WIDENING = 0.99
_WIDENING_IN_HUNDREDTHS = round(100 * WIDENING)
# Range ends are kept to this many places more than were asked for.
_END_PLACES = 4
_FINE = 10.0**_END_PLACES


class Verdict(StrEnum):
    """From best to worst."""

    CORRECT = "correct"
    FOLLOW_THROUGH = "follow_through"
    IMPRECISE = "imprecise"
    INCORRECT = "incorrect"
    UNREADABLE = "unreadable"
    BLANK = "blank"


class Range(Struct, frozen=True, array_like=True, gc=False):
    """A closed interval with exact ends."""

    low: Decimal
    high: Decimal

    def __iter__(self) -> Iterator[Decimal]:
        return iter((self.low, self.high))

    def holds(self, value: Real | Decimal) -> bool:
        return self.low <= value <= self.high


def range_around(centre: Real, below: float, above: float, places: int) -> Range:
    """The range reaching this many units below and above the centre, with its ends rounded outwards."""
    places += _END_PLACES
    top, bottom = centre.as_integer_ratio()
    whole, rest = divmod(top * 10**places, bottom)
    offset = rest / bottom
    low = whole + math.floor(offset - below * _FINE + 1e-3)
    high = whole + math.ceil(offset + above * _FINE - 1e-3)
    return Range(as_decimal(low, places), as_decimal(high, places))


def is_coarse_rounding(value: Real | Decimal, accept: Range, places: int, digits: int = 2) -> bool:
    """Whether this is a right value rounded to fewer places than asked, with these digits or more left."""
    top, bottom = value.as_integer_ratio()
    for fewer in range(places):
        units, rest = divmod(top * 10**fewer, bottom)
        if not rest and abs(units) >= 10 ** (digits - 1):
            widening = as_decimal(_WIDENING_IN_HUNDREDTHS, places + 2)
            low, high = UNROUNDED.add(accept.low, widening), UNROUNDED.subtract(accept.high, widening)
            if scaled(low, fewer) <= units <= scaled(high, fewer):
                return True
    return False


class WrongAnswer(Struct, array_like=True, gc=False):
    """What one misconception gives for a part: a value and a range for each of its numbers."""

    misconception: str
    variant: int
    values: tuple[str, ...]
    # None for a number that the misconception leaves right, and for a choice.
    ranges: tuple[Range | None, ...]


class Part(Struct, omit_defaults=True):
    name: str
    kind: Kind
    places: int
    keys: tuple[str, ...]
    accept: tuple[Range, ...]
    wrong: tuple[WrongAnswer, ...]
    radical: str | None = None
    # For a choice: the options' names, in their printed order.
    options: tuple[str, ...] = ()
    id: str = ""
    points: Fraction = Fraction(1)
    # As printed, in Markdown.
    prompt: str = ""
    label: str = ""
    unit: str = ""
    option_texts: tuple[str, ...] = ()
    # For statements or matching: the steps of the rows, in their printed order, which `keys` follows.
    rows: tuple[str, ...] = ()
    row_texts: tuple[str, ...] = ()
    # For a numeric part asked as multiple choice: each option's numbers.
    offered: tuple[tuple[str, ...], ...] = ()
    # For a drawing: how far from the line a point may lie, and how far apart the two must be.
    leeway: str = ""
    least_run: str = ""

    def printed(self, values: Sequence[str]) -> tuple[str, ...]:
        """These keys or wrong values at the places asked."""
        return tuple(fixed_text(parse_exact(each), self.places) for each in values)

    def letters(self, values: Sequence[str]) -> str:
        """How a student writes these keys or wrong values: "B", "A, C" or "1B 2A". Empty if not on offer."""
        if self.offered:
            printed = self.printed(values)
            return ascii_uppercase[self.offered.index(printed)] if printed in self.offered else ""
        if self.kind is Kind.MULTIPLE:
            return ", ".join(
                letter for letter, value in zip(ascii_uppercase, values, strict=False) if value == YES
            )
        chosen = [ascii_uppercase[self.options.index(value)] for value in values]
        return " ".join(f"{row}{letter}" for row, letter in enumerate(chosen, 1)) if self.rows else chosen[0]

    def exposes(self, misconception: str) -> bool:
        """Whether someone who makes this error would give this part a wrong answer that names it."""
        wrong = (each for each in self.wrong if each.misconception == misconception)
        return any(not self.offered or self.letters(each.values) for each in wrong)

    def option_text(self, letter: str) -> str:
        return self.option_texts[ascii_uppercase.index(letter)]


class Problem(Struct, omit_defaults=True):
    exercise: str
    # Which of the assignment's stored solutions this problem follows.
    solution: int
    story: str
    given: dict[str, str | tuple[str, ...]]
    # Givens that are words, such as a test's alternative.
    settings: dict[str, str]
    parts: tuple[Part, ...]
    # Steps are rounded to `decimals` places unless `places` lists them.
    decimals: int
    places: dict[str, int]
    # The places that the sheet tells the student to keep in steps that aren't asked.
    working_places: int
    code: str = ""
    text: str = ""
    figures: tuple[Figure, ...] = ()
    solved_figures: tuple[Figure, ...] = ()
    # How the name of the student's data file ends, if the data are too many to print.
    data_file: str = ""
    # Its place in the quiz, from 1, where shuffling has given it another on the sheet.
    slot: int = 0
    # On a sheet that reteaches: the student's errors that it would expose, and a solved problem to study
    # first.
    targets: tuple[str, ...] = ()
    example: "Example | None" = None

    @property
    def number(self) -> int:
        return int(self.parts[0].id[:-1])

    def givens(self) -> dict[str, Value]:
        numbers = {
            name: parse_exact(text) if isinstance(text, str) else tuple(map(parse_exact, text))
            for name, text in self.given.items()
        }
        return numbers | self.settings


class Example(Struct):
    problem: Problem
    # The errors that it warns of, and whether they are the student's own or the class's.
    misconceptions: tuple[str, ...]
    is_own: bool
