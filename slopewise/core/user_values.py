"""Checking the values that a teacher types into a quiz file or after an option."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

from slopewise.core.errors import InputError, suggestion
from slopewise.core.numbers import MOST_PLACES, Exact, simplest

LARGEST_GIVEN = 10**12


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place in front of any complaint raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return f'"{value[:60]}"' if isinstance(value, str) else str(value).lower()[:60]


def table_of(
    value: object, name: str, keys: Collection[str], noun: str = "key", top_keys: Collection[str] = ()
) -> dict[str, Any]:
    """The table with its keys in lower case. One of `top_keys` has strayed below a heading."""
    if not isinstance(value, dict):
        raise InputError(f"{name} is {shown(value)}. It must be a table of names and values.")
    table: dict[str, Any] = {}
    for key, entry in value.items():
        if key.lower() not in keys:
            is_astray = key.lower() in top_keys
            fix = (
                "Move it to the top of the file, above any [heading]." if is_astray else suggestion(key, keys)
            )
            raise InputError(f'{name} has no {noun} "{key}". {fix}')
        if key.lower() in table:
            raise InputError(f"{name} sets {key.lower()} twice. Keep one.")
        table[key.lower()] = entry
    return table


def one_of(value: object, name: str, options: Collection[str]) -> str:
    tidied = re.sub(r"\s", "", str(value)).replace("−", "-").lower()
    for option in options:
        if option.lower().replace(" ", "") == tidied:
            return option
    raise InputError(f"{name} can't be {shown(value)}. {suggestion(str(value), options)}")


def names_in(value: object, name: str) -> list[str]:
    """A list of names, or just one."""
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or not names:
        raise InputError(f'{name} must list at least one name, as in {name} = ["first", "second"].')
    return [str(each).strip() for each in names]


def true_or_false(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{name} is {shown(value)}. Write true or false, without quotes.")
    return value


def exact_number(value: object, name: str) -> Exact:
    """A TOML number, or one in quotes, which is how a fraction is written."""
    pattern = r"[-+]?(?:\d{1,30}/0*[1-9]\d{0,11}|\d{0,30}\.?\d{1,30}(?:[eE][-+]?\d{1,2})?)"
    if isinstance(value, int | float | Decimal | Fraction | str) and re.fullmatch(
        pattern, text := str(value).strip()
    ):
        number = Fraction(text)
        if abs(number) <= LARGEST_GIVEN and number.denominator <= 10**MOST_PLACES:
            return simplest(number)
    raise InputError(
        f'{name} is {shown(value)}. Give a number such as 12, 4.5 or "8/5", '
        f"of at most {LARGEST_GIVEN:,} and with at most {MOST_PLACES} decimal places."
    )


def whole_number(value: object, name: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", str(value)) or not least <= int(str(value)) <= most:
        raise InputError(f"{name} is {shown(value)}. Give a whole number from {least} to {most:,}.")
    return int(str(value))


def share(value: object, name: str) -> Fraction:
    number = Fraction(exact_number(value, name))
    if not 0 <= number <= 1:
        raise InputError(f"{name} is {float(number):g}. Give a share from 0 to 1, such as 0.5.")
    return number


def as_share(number: Exact) -> Exact:
    """95 means 95%."""
    return Fraction(number, 100) if number >= 1 else number


def formats_in(formats: str | Iterable[str], known: Iterable[str]) -> list[str]:
    """The names in "pdf,html" or in a list, without "none"."""
    names = formats.split(",") if isinstance(formats, str) else formats
    allowed = [*known, "none"]
    return [
        name for name in dict.fromkeys(one_of(name, "--format", allowed) for name in names) if name != "none"
    ]
