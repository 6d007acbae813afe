"""Evaluating typed arithmetic exactly, as a constant plus multiples of x and y."""

import math
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from slopewise.grader.typed.language import Unreadable
from slopewise.grader.typed.numerals import LARGEST_POWER, read_numeral

_MOST_BITS = 2000
_ROOT_SCALE = 10**30
_LARGEST = 10**LARGEST_POWER


class NotStraight(Exception):
    """A well-formed equation that isn't a straight line."""


class Linear(NamedTuple):
    constant: Fraction
    x: Fraction = Fraction(0)
    y: Fraction = Fraction(0)

    def times(self, factor: Fraction | int) -> "Linear":
        constant, x, y = self
        return Linear(constant and constant * factor, x and x * factor, y and y * factor)

    def negated(self) -> "Linear":
        constant, x, y = self
        return Linear(constant and -constant, x and -x, y and -y)

    def plus(self, other: "Linear") -> "Linear":
        return Linear(*[a + b if a and b else a or b for a, b in zip(self, other, strict=True)])

    def number(self) -> Fraction:
        if self.x or self.y:
            raise NotStraight
        return self.constant


_X, _Y = Linear(Fraction(0), x=Fraction(1)), Linear(Fraction(0), y=Fraction(1))


def checked_size(value: Fraction) -> Fraction:
    top, bottom = value.as_integer_ratio()
    if abs(top) > _LARGEST * bottom or bottom.bit_length() > _MOST_BITS:
        raise Unreadable("too-large")
    return value


class _Evaluator:
    """One method for each rule of the grammar."""

    def __init__(self, decimal_mark: str) -> None:
        self.decimal_mark = decimal_mark

    def numeral(self, tokens: list[str]) -> Linear:
        return Linear(read_numeral(tokens[0], self.decimal_mark))

    def mixed(self, tokens: list[str]) -> Linear:
        whole, fraction = tokens[0].split()
        if Fraction(fraction) >= 1:
            raise Unreadable("garbled")
        return Linear(int(whole) + Fraction(fraction))

    def x(self, _: list[str]) -> Linear:
        return _X

    def y(self, _: list[str]) -> Linear:
        return _Y

    def add(self, terms: list[Linear]) -> Linear:
        return terms[0].plus(terms[1])

    def subtract(self, terms: list[Linear]) -> Linear:
        return terms[0].plus(terms[1].negated())

    def negate(self, terms: list[Linear]) -> Linear:
        return terms[0].negated()

    def multiply(self, terms: list[Linear]) -> Linear:
        first, second = terms
        return first.times(second.number()) if first.x or first.y else second.times(first.constant)

    def divide(self, terms: list[Linear]) -> Linear:
        return terms[0].times(1 / terms[1].number())

    def root(self, terms: list[Linear]) -> Linear:
        value = terms[0].number()
        if value < 0:
            raise Unreadable
        top = math.isqrt(value.numerator * value.denominator * _ROOT_SCALE**2)
        return Linear(checked_size(Fraction(top, value.denominator * _ROOT_SCALE)))

    def raise_to(self, terms: list[Linear]) -> Linear:
        power = terms[1].number()
        if power == 1:
            return terms[0]
        if power == Fraction(1, 2):
            return self.root(terms)
        base = terms[0].number()
        bits = max(base.numerator.bit_length(), base.denominator.bit_length())
        if abs(power) > LARGEST_POWER or bits * abs(power) > _MOST_BITS:
            raise Unreadable("too-large")
        if power.denominator != 1:
            raise Unreadable
        return Linear(checked_size(base**power.numerator))


@cache
def _parser(decimal_mark: str) -> Any:
    from lark import Lark

    grammar = Path(__file__).with_suffix(".lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", transformer=_Evaluator(decimal_mark))


def evaluate(text: str, decimal_mark: str) -> Linear:
    # Nearly every line has this for one side.
    if text == "y":
        return _Y

    from lark import UnexpectedInput

    try:
        result: Linear = _parser(decimal_mark).parse(text)
    except (UnexpectedInput, ZeroDivisionError):
        raise Unreadable from None
    for each in result:
        checked_size(each)
    return result
