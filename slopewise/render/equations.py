"""Printing a step as its textbook line: the formula, the numbers put in, the result."""

import ast
import re
from collections.abc import Callable, Mapping
from functools import cache

from slopewise.core.arithmetic import NO_VALUE, Arithmetic
from slopewise.core.formula import Formula, Value, Values, formula
from slopewise.core.numbers import Real, fixed_text, parse_exact, places_for_digits, scaled, short_text

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_MOST_PLACES = 16
_CALLS = {
    "sqrt": r"\sqrt{{{0}}}",
    "abs": r"\left|{0}\right|",
    "t_quantile": r"t_{{{0},\,{1}}}",
    "min": r"\min({0}, {1})",
    "max": r"\max({0}, {1})",
    "z_quantile": r"z_{{{0}}}",
    "t_tail": r"P(T_{{{1}}} > {0})",
    "z_tail": r"P(Z > {0})",
}
# These read whole columns, so with numbers in they print as their value.
_ON_COLUMNS = {"sum", "count", "first", "last", "observed"}


def number_text(value: Real, places: int) -> tuple[str, bool]:
    """The value in full if it ends within these places, else rounded to them; and whether it is in full."""
    if isinstance(value, int):
        return str(value), True
    if isinstance(value, float):
        in_full = abs(value * 10**places - scaled(value, places)) <= abs(value) * 10 ** (places - 13)
    else:
        in_full = 10**places % value.denominator == 0
    return (short_text if in_full else fixed_text)(value, places), in_full


@cache
def _branches(whole: Formula) -> tuple[Formula, Formula, Formula] | None:
    if not isinstance(whole.tree, ast.IfExp):
        return None
    test, body, other = (
        formula(ast.unparse(each), whole.columns)
        for each in (whole.tree.test, whole.tree.body, whole.tree.orelse)
    )
    return test, body, other


def _case(whole: Formula, values: Values) -> Formula:
    """The branch that applies to these values."""
    while branches := _branches(whole):
        whole = branches[1] if branches[0](values) else branches[2]
    return whole


def _reads_a_column(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return False
    name = ast.unparse(node.func)
    return name in _ON_COLUMNS or (name in ("min", "max") and len(node.args) == 1)


class _Printer:
    """LaTeX for a formula, with `leaf` writing each name and, with numbers in, each sum over a column."""

    def __init__(self, leaf: Callable[[ast.expr], str], with_numbers: bool) -> None:
        self.leaf = leaf
        self.with_numbers = with_numbers

    def at_least(self, node: ast.expr, level: int) -> str:
        text, own = self.print(node)
        if own >= level and not text.startswith("-"):
            return text
        return rf"\left({text}\right)" if r"\frac" in text else f"{{({text})}}"

    def print(self, node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.Constant(value):
                return str(value), _ATOM
            case ast.UnaryOp(operand=operand):
                return f"-{self.at_least(operand, _PRODUCT)}", _SUM
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                tail = self.at_least(right, _PRODUCT)
                return f"{self.print(left)[0]} {'+' if isinstance(sign, ast.Add) else '-'} {tail}", _SUM
            case ast.BinOp(left, ast.Mult(), right):
                first, second = self.at_least(left, _PRODUCT), self.at_least(right, _PRODUCT)
                times = r"\times" if self.with_numbers else "" if second in ("x", "y") else r"\cdot"
                return f"{first} {times} {second}", _PRODUCT
            case ast.BinOp(left, ast.Div(), right):
                return rf"\frac{{{self.print(left)[0]}}}{{{self.print(right)[0]}}}", _PRODUCT
            case ast.BinOp(left, ast.Pow(), right):
                return f"{self.at_least(left, _ATOM)}^{self.print(right)[0]}", _POWER
            case ast.Call(ast.Name(name), arguments) if name in _CALLS and not _reads_a_column(node):
                return _CALLS[name].format(*(self.print(each)[0] for each in arguments)), _ATOM
            case ast.Call(ast.Name("min" | "max" as name), [column]) if not self.with_numbers:
                return rf"\{name}({self.print(column)[0]})", _ATOM
            case ast.Call(ast.Name("sum"), [term]) if not self.with_numbers:
                return rf"\Sigma {self.at_least(term, _PRODUCT)}", _PRODUCT
        text = self.leaf(node)
        return text, _POWER if text.startswith(r"\Sigma") or "^" in text else _ATOM


def _leaves(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name) or _reads_a_column(node):
        return [ast.unparse(node)]
    children = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return [leaf for child in children for leaf in _leaves(child)]


@cache
def _number_slots(case: Formula) -> tuple[Formula, ...]:
    return tuple(formula(text, case.columns) for text in dict.fromkeys(_leaves(case.tree)))


@cache
def _number_pattern(case: Formula, negative: tuple[bool, ...]) -> str:
    """The formula as a format string with a field for the size of each number; signs decide the brackets."""
    slots = [slot.text for slot in _number_slots(case)]

    def leaf(node: ast.expr) -> str:
        index = slots.index(ast.unparse(node))
        return f"{'-' if negative[index] else ''}@{index}@"

    latex = _Printer(leaf, with_numbers=True).print(case.tree)[0]
    return re.sub(r"@(\d+)@", r"{\1}", latex.replace("{", "{{").replace("}", "}}"))


class Equations:
    """Writes formulas with one set of symbols."""

    def __init__(self, symbols: Mapping[str, str]) -> None:
        self.symbols = symbols
        self._written: dict[Formula, str] = {}

    def in_symbols(self, case: Formula) -> str:
        if case not in self._written:
            printer = _Printer(lambda node: self.symbols.get(ast.unparse(node), ""), with_numbers=False)
            self._written[case] = printer.print(case.tree)[0]
        return self._written[case]

    def in_letters(self, whole: Formula, values: Values) -> str:
        return self.in_symbols(_case(whole, values))

    def worked(self, whole: Formula, values: Values, result: Real, places: int, symbol: str | None) -> str:
        """A line of true arithmetic: inputs get as many places as it takes to give the result shown.

        Without a `symbol`, the formula is not written in letters.
        """
        case = _case(whole, values)
        # Rounded inputs can't settle which way a tie goes, so a tie is written in full.
        longer, in_full = number_text(result, places + 1)
        places += (
            in_full and "." in longer and longer.endswith("5") and len(longer.partition(".")[2]) > places
        )
        shown, is_exact = number_text(result, places)
        texts, inputs_exact = input_texts({case: result}, values, places)
        pattern = _number_pattern(case, tuple([text.startswith("-") for text in texts]))
        numbers = pattern.format(*[text.removeprefix("-") for text in texts])

        sides = [("", symbol), ("=", self.in_symbols(case))] if symbol is not None else []
        is_bare = isinstance(case.tree, ast.Name) or (symbol is None and re.fullmatch(r"-\w+", case.text))
        if not is_bare:
            sides += [("=" if inputs_exact else r"\approx", numbers)]
        if "_tail(" in case.text and not scaled(result, places):
            sides += [("<", fixed_text(10.0**-places, places))]
        else:
            sides += [("=" if is_exact and inputs_exact else r"\approx", shown)]
        distinct: dict[str, str] = {}
        for relation, side in sides:
            if side:
                distinct.setdefault(side.replace(" ", ""), f"{relation} {side}" if distinct else side)
        return " ".join(distinct.values())


def working_places(value: Real, least: int = 2) -> int:
    """Places for a value that is carried on: two beyond `least`, but four to six significant digits."""
    return max(least, min(least + 2, places_for_digits(value, least + 4)), places_for_digits(value, 4))


def input_texts(results: Mapping[Formula, Real], values: Values, places: int) -> tuple[list[str], bool]:
    """The inputs that these formulas share, with digits enough to give their results; and whether in full."""
    slots = _number_slots(next(iter(results)))
    numbers: list[Value] = [
        values[slot.text] if slot.text in values else slot(values, Arithmetic.RATIONAL) for slot in slots
    ]
    for extra in range(_MOST_PLACES):
        written = [
            (str(each), True) if isinstance(each, int) else number_text(each, working_places(each) + extra)
            for each in numbers
        ]
        texts = [text for text, _ in written]
        if all(in_full for _, in_full in written):
            return texts, True
        try:
            printed = {
                **values,
                **{slot.text: parse_exact(text) for slot, text in zip(slots, texts, strict=True)},
            }
            if all(
                scaled(case(printed, Arithmetic.RATIONAL), places) == scaled(result, places)
                for case, result in results.items()
            ):
                break
        except NO_VALUE:
            continue
    return texts, False
