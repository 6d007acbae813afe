"""Exact values of steps: rationals where they exist, SymPy radicals where they don't."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from slopewise.core.arithmetic import NO_VALUE, Arithmetic
from slopewise.core.formula import Value, Values
from slopewise.core.graph import Graph

KEY_DIGITS = 20


class Key(Struct, frozen=True):
    # "8/5" where rational, else KEY_DIGITS significant digits; for a choice, the option's name.
    text: str
    # "7*sqrt(15)/30", where the key is a radical.
    radical: str | None = None


def rational_values(graph: Graph, givens: Values, names: Iterable[str]) -> dict[str, Value]:
    """Each step as a rational if any of its routes gives one (r² does, though r doesn't), else a float."""
    values, rational = dict(givens), Arithmetic.RATIONAL
    for name in names:
        try:
            values[name] = value = graph.main[name].by_name[rational](values)
        except NO_VALUE:
            value = values.get(name)
        if isinstance(value, float):
            for route in graph.routes[name][1:]:
                with suppress(*NO_VALUE):
                    if route.is_rational and not isinstance(other := route(values, rational), float):
                        values[name] = other
                        break
    return values


def _as_float(value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(map(float, value))
    return value if isinstance(value, str) else float(value)


def as_floats(values: Values) -> dict[str, Value]:
    return {name: _as_float(value) for name, value in values.items()}


def exact_keys(graph: Graph, rational: Values, names: Iterable[str]) -> dict[str, Key]:
    """The keys of these steps. SymPy takes over from the last rational values before each."""
    keys = {name: Key(str(rational[name])) for name in names}
    irrational = [name for name in keys if isinstance(rational[name], float)]
    if irrational:
        import sympy

        known = {name: value for name, value in rational.items() if not isinstance(value, float)}
        radicals = graph.evaluate(known, graph.path(irrational, frozenset(known)), Arithmetic.RADICAL)
        for name in irrational:
            value = sympy.sympify(radicals[name], strict=True)
            if value.is_Rational:
                keys[name] = Key(str(value))
            else:
                digits = sympy.sstr(value.evalf(KEY_DIGITS), full_prec=True)
                keys[name] = Key(digits, None if value.has(sympy.Float) else str(value))
    return keys
