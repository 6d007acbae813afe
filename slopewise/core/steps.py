"""Steps and misconceptions as authors write them and as assignments store them."""

from collections.abc import Container, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace


class Kind(StrEnum):
    NUMBER = "number"
    PROPORTION = "proportion"
    LINE = "line"
    INTERVAL = "interval"
    # A line to draw on graph paper, answered by two points on it.
    DRAWING = "drawing"
    CHOICE = "choice"
    MULTIPLE = "multiple"
    MATCHING = "matching"

    @cached_property
    def is_chosen(self) -> bool:
        return self in (Kind.CHOICE, Kind.MULTIPLE, Kind.MATCHING)


# The values of a statement in a part of kind MULTIPLE.
YES, NO = "yes", "no"


class Misconception(Struct, frozen=True, omit_defaults=True):
    """One way of making a named error: wrong formulas for one step, or for two at once.

    The formulas read the right values, so "-slope" is a wrong formula for the slope. One that
    gives None doesn't apply to those numbers.
    """

    id: str
    formulas: tuple[tuple[str, str], ...]
    # Nears the key as n grows, so a large sample can't be expected to expose it.
    fades: bool = False


class Step(Struct, frozen=True, omit_defaults=True):
    """A named quantity. Its first formula is the worked solution's; the others are equivalent routes."""

    name: str
    formulas: tuple[str, ...] = ()
    kind: Kind = Kind.NUMBER
    misconceptions: tuple[Misconception, ...] = ()
    # The steps whose values make up this one: two for a line or an interval, or a group's rows.
    numbers: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    shuffled: bool = False
    least_places: int = 0
    # A condition that any believable value meets; follow-through stops at one that doesn't.
    possible: str | None = None
    # "±2.776" is a way of writing the answer 2.776.
    either_sign: bool = False
    # How many options or rows one student sees; 0 for all, in order.
    shown: int = 0


class fades(tuple[str, ...]):  # noqa: N801 (reads as a word in a table of errors)
    """Wrong formulas whose results near the key as the sample grows."""

    def __new__(cls, *formulas: str) -> "fades":
        return super().__new__(cls, formulas)


Errors = Mapping[str, str | Sequence[str]]
PairErrors = Sequence[tuple[str, str, str]]


def misconceptions_of(name: str, errors: Errors | None) -> tuple[Misconception, ...]:
    return tuple(
        Misconception(error, ((name, text),), isinstance(texts, fades))
        for error, texts in (errors or {}).items()
        for text in ([texts] if isinstance(texts, str) else texts)
    )


def step(
    name: str,
    *formulas: str,
    errors: Errors | None = None,
    kind: Kind = Kind.NUMBER,
    least_places: int = 0,
    possible: str | None = None,
    either_sign: bool = False,
) -> Step:
    """A number. Each exercise keeps the formulas and errors whose inputs it has."""
    return Step(
        name,
        formulas,
        kind,
        misconceptions_of(name, errors),
        least_places=least_places,
        possible=possible,
        either_sign=either_sign,
    )


def adapted(shared: Step, *routes: str, errors: Errors | None = None, without: Container[str] = ()) -> Step:
    """A shared step with more routes and errors, less the errors whose ids are in `without`."""
    kept = tuple(each for each in shared.misconceptions if each.id not in without)
    return replace(
        shared,
        formulas=(*shared.formulas, *routes),
        misconceptions=kept + misconceptions_of(shared.name, errors),
    )


def named(steps: Iterable[Step], *names: str) -> list[Step]:
    return [each for each in steps if each.name in names]


def pair(name: str, kind: Kind, numbers: tuple[str, str], errors: PairErrors) -> Step:
    """Two earlier steps asked as one answer, with the errors that strike both: an id and two formulas."""
    both = tuple(Misconception(error, tuple(zip(numbers, texts, strict=True))) for error, *texts in errors)
    return Step(name, (), kind, both, numbers)


def interval(name: str, centre: str, margin: str, errors: PairErrors) -> tuple[Step, ...]:
    """An interval and its ends, which are the steps `<name>_low` and `<name>_high`."""
    low, high = step(f"{name}_low", f"{centre} - {margin}"), step(f"{name}_high", f"{centre} + {margin}")
    return low, high, pair(name, Kind.INTERVAL, (low.name, high.name), errors)
