"""A typed line, in any arrangement, as its slope and intercept."""

import re
from fractions import Fraction
from itertools import product

from slopewise.grader.typed.cleaning import cleaned
from slopewise.grader.typed.expression import Linear, NotStraight, checked_size, evaluate
from slopewise.grader.typed.language import Context, Unreadable, pattern, words
from slopewise.grader.typed.numbers import agree, read_cleaned_number
from slopewise.grader.typed.phrases import check_words, is_label, without_lead_in, without_unit

Line = tuple[Fraction, Fraction]

# The ways of writing the fitted y, besides ŷ itself.
_FITTED = (
    r"\b(?:e ?[(\[]y(?: ?\| ?x)?[)\]]|[fgy] ?\(x\)|y[-_ ]?\(?hat\)?|y_?pred|hat ?\(y\)|<hat> y)(?![^\W\d])"
    r"|\by ?[\^'](?= ?(?:[=-]|$))|\^y\b"
)
# Unlike a and b, these mean the same in every book.
_PLAIN_LETTERS = (("b1", "b0"), ("m", "c"), ("m", "b"))
_NAME = re.compile(r"[^\W\d_]{3,}(?:[ _-][^\W\d_]{2,})*")


def _read_coefficients(text: str, context: Context) -> Line | None:
    """The form "slope = 3, intercept = 5", or the same in the quiz's letters."""
    pieces = pattern(r"(?:[,;]| <joins>)? (?=(?:the )?(?:<slope>|<intercept>|[a-z]\d? ?[=:]))").split(text)
    if len(pieces) != 2:
        return None
    by_label = {re.split(r" ?[=:]| (?=[-\d.])", piece.removeprefix("the "))[0]: piece for piece in pieces}
    for slope, intercept in (context.letters, *_PLAIN_LETTERS, *product(words("slope"), words("intercept"))):
        if by_label.keys() == {slope, intercept}:
            return read_cleaned_number(by_label[slope], context).value, read_cleaned_number(
                by_label[intercept], context
            ).value
    return None


def _names_only(name: str, own: str, other: str) -> bool:
    """Whether the name is found in the story's label `own` and not in its label `other`."""
    found = [
        {word for word in _NAME.findall(name.replace(" ", "|")) if word in label.lower()}
        for label in (own, other)
    ]
    return bool(found[0]) and not found[1]


def _in_x_and_y(side: str, has_x: bool, context: Context) -> str:
    """One side, with the story's names replaced: "predicted sales", "1.9 temperature - 26"."""
    x_label, y_label = context.variables
    if _NAME.search(side) and not re.search(r"\d|\bx\b", side) and is_label(side):
        return "x" if _names_only(side, x_label, y_label) else "y"
    if has_x:
        return without_unit(side, context)
    names = set(_NAME.findall(side.replace("sqrt", "")))
    if len(names) != 1:
        return side
    name = names.pop()
    check_words(name)
    return side.replace(name, "y" if _names_only(name, y_label, x_label) else "x")


def _solved_for_y(left: Linear, right: Linear) -> Line:
    whole = right.plus(left.negated())
    if not whole.y:
        raise NotStraight if whole.x else Unreadable
    solved = whole if whole.y == -1 else whole.times(-1 / whole.y)
    return checked_size(solved.x), checked_size(solved.constant)


def read_line(typed: str, context: Context) -> Line:
    text = cleaned(typed)
    if coefficients := _read_coefficients(text, context):
        return coefficients
    text = pattern(_FITTED).sub("y", re.sub(r"(?<![^\W\d])([xy])_?i\b", r"\1", text))
    text = pattern(r" ?\+ ?<error_term>$").sub("", text)
    if pattern(r"<or>").search(text):
        raise Unreadable("several")
    sides = [without_lead_in(side) for side in re.split(r"=|(?<!\d):", text.removeprefix("="))]
    while len(sides) > 2 and not re.search(r"\d", re.sub(r"\bb[01]", "", sides[0] + sides[1])):
        # "the line is y = ...", "y = ax + b = ..."
        dropped = sides.pop(1 if sides[0] == "y" else 0)
        if dropped and not is_label(dropped):
            raise Unreadable

    has_x = re.search(r"(?<![^\W\d])x(?![^\W\d])", text) is not None
    left, *rights = (evaluate(_in_x_and_y(side, has_x, context), context.decimal_mark) for side in sides)
    if not rights:
        if left.y or not has_x:
            raise Unreadable
        return left.x, left.constant
    if not any(side.y for side in (left, *rights)):
        raise Unreadable
    if not any(side.x for side in (left, *rights)) and not has_x and re.search(r"\d ?[-+]", text):
        raise Unreadable("no-x")
    *working, line = (_solved_for_y(left, right) for right in rights)
    if not all(agree(a, b) for earlier in working for a, b in zip(earlier, line, strict=True)):
        raise Unreadable("several")
    return line
