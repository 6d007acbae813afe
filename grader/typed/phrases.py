"""The words around an answer: labels before it and units after it."""

import re

from slopewise.grader.typed.language import Context, Unreadable, pattern, words

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
# Digits that belong to a name: b1, r^2, t_0.025, t(0.025, 3), "at x", "95% CI".
_NAMED_DIGITS = re.compile(
    r"(?<=[^\W\d])(?:[_^]?\d+(?:[.,]\d+)*|[_^]?\([\d.,; ]+\))|\b\d+(?:\.\d+)? ?%(?= ?\w)"
)
_LABEL_CHARACTERS = re.compile(r"[\w\s^'()|*/+.,%-]*")
_UNIT = r"[(\[]?(?:[^\W\d_]|°|/ ?[^\W\d_])(?:[^\W\d]|[ °/.'-]|(?<=[^\W\d])\^-?[123]\b|(?<=m)[23]\b|[()\]])*"
_LONGEST_UNIT = 12


def check_words(text: str, allowed: frozenset[str] = frozenset()) -> list[str]:
    """The words of the text, if none of them hedges the answer or changes it."""
    found = _WORD.findall(text)
    for word in found:
        singular = word.removesuffix("s")
        is_multiplier = singular in words("multipliers") or singular.endswith(
            tuple(words("multiplier_endings"))
        )
        if (word in words("refused") or is_multiplier) and singular not in allowed:
            raise Unreadable("hedged")
    return found


def is_label(text: str) -> bool:
    """Whether this only names the answer, as "slope", "r^2" or "cov/var" do."""
    if (
        not _WORD.search(text)
        or re.search(r"\d", _NAMED_DIGITS.sub("", text))
        or re.search(r"sqrt ?\(?\d", text)
    ):
        return False
    if not _LABEL_CHARACTERS.fullmatch(text) or text.lstrip().startswith("-"):
        raise Unreadable
    check_words(text, allowed=words("in_labels"))
    return True


def without_lead_in(text: str) -> str:
    """The text after words such as "about" or "95% CI"."""
    return pattern(r"^(?:(?:\d+(?:\.\d+)? ?% ?)?(?!pi ?[\d*/]|[ai][\d.(]|pi$)<lead_ins>[.,]? ?)+").sub(
        "", text.strip()
    )


def without_unit(text: str, context: Context) -> str:
    """The text before a unit such as "hours", "°C" or "points per 100 m"."""
    text, *rate = pattern(r" ?<per> ").split(text.strip(), maxsplit=1)
    if rate:
        if not re.fullmatch(rf"(?:10*(?:,000)* ?)?(?:{_UNIT})?", rate[0]):
            raise Unreadable
        # "3 per 10" and "3 per thousand" are ratios, where "3 per thousand dollars" has a unit.
        if not set(check_words(rate[0], allowed=words("multipliers"))) - words("multipliers"):
            raise Unreadable
    match = re.search(rf"(?<=[\d)\]%]),? ?({_UNIT})$", text)
    if not match:
        return text
    unit = match[1]
    found = check_words(
        unit, allowed=frozenset(word.removesuffix("s") for word in _WORD.findall(context.unit))
    )
    is_algebra = found and (
        found[0] in "xy" or (len(found[0]) == 1 and found[0] not in words("unit_letters"))
    )
    is_unfinished = unit.endswith(("/", "-")) or unit.count("(") != unit.count(")")
    if is_algebra or is_unfinished or len(found) > _LONGEST_UNIT:
        return text
    return text[: match.start()]


def after_labels(text: str) -> list[str]:
    """The sides of "slope = cov/var = 12/4 = 3" that hold numbers."""
    # "at x = 4" says where the answer holds; it is not a step towards it.
    text = re.sub(r"\b(?:at|when|for) x ?= ?-?\d+(?:\.\d+)?(?=[,:]? ?[^\W\d]| ?[:=]),?", " at x ", text)
    # An equation and then its solution: "64 = 76.7 - 1.4x, so x = 9.07".
    solved = pattern(r"(.*=.*?)(?:[,;]? <so>|[,;]| ?(?:=>|->|→|⇒)) ?([a-z]) ?=([^=]*)").fullmatch(text)
    if solved and re.search(rf"[\d)*] ?{solved[2]}\b", solved[1]) and not re.search(r"[,;] |=.*=", solved[1]):
        check_words(solved[1])
        return [solved[3].strip()]
    sides = [side.strip() for side in re.split(r"=|(?<!\d):|(?<=[^\W\d]\d):|(?<=\^\d):", text)]
    if not sides[-1]:
        raise Unreadable
    sides = [side for side in sides if side]
    while len(sides) > 1 and is_label(sides[0]):
        del sides[0]
    return sides
