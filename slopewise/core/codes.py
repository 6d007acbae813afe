"""Short codes for sheets and problems, such as K7QF-M2."""

import re
import secrets
from random import Random

# No look-alikes (0 O, 1 I L, 5 S, 8 B, 2 Z, 6 G, U V), and no E, which spreadsheets read as a power.
_LETTERS = "ACDFHJKMNPQRTVWXY"
_DIGITS = "234679"
# Their number is prime, so the check character catches any one wrong character and any swap of two.
_SYMBOLS = _LETTERS + _DIGITS


def _check_character(body: str) -> str:
    total = sum(weight * _SYMBOLS.index(symbol) for weight, symbol in enumerate(body, 2))
    return _SYMBOLS[total % len(_SYMBOLS)]


def new_code(rng: Random, taken: set[str]) -> str:
    """A code not yet in `taken`, which it joins. A letter then a digit is never a word, number or date."""
    while True:
        body = rng.choice(_LETTERS) + rng.choice(_DIGITS) + "".join(rng.choice(_SYMBOLS) for _ in range(3))
        code = tidy_code(body + _check_character(body))
        if code not in taken:
            taken.add(code)
            return code


def tidy_code(typed: str) -> str:
    """A code as it is printed, whatever case, spaces or dashes it was typed with."""
    symbols = re.sub(r"[\W_]", "", typed).upper()
    return f"{symbols[:4]}-{symbols[4:]}"


def is_whole_code(code: str) -> bool:
    """Whether a tidy code has its check character, as one with a typing mistake hasn't."""
    symbols = code.replace("-", "")
    return len(symbols) == 6 and set(symbols) <= set(_SYMBOLS) and _check_character(symbols[:5]) == symbols[5]


def tidy_access_code(typed: str) -> str:
    return "-".join(re.findall(r".{1,4}", re.sub(r"[\W_]", "", typed[:100]).upper()))


def new_access_code() -> str:
    """A student's secret, as K7QF-M2TX-9CWA. A sheet's code is none: it is printed for all to see."""
    return tidy_access_code("".join(secrets.choice(_SYMBOLS) for _ in range(12)))
