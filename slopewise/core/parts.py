"""The parts of a worked draw: each one's key, accepted range and known wrong answers."""

from msgspec.structs import replace

from slopewise.core.arithmetic import Arithmetic
from slopewise.core.errors import AuthorError
from slopewise.core.exact import exact_keys
from slopewise.core.formula import Value
from slopewise.core.graph import Variant
from slopewise.core.numbers import parse_exact
from slopewise.core.problem import Part, Range, WrongAnswer, range_around
from slopewise.core.steps import Kind
from slopewise.core.working import Working, same
from slopewise.core.wrong_answers import wrong_ranges

# A drawn point may be off by this share of the spread of y; two must be this share of x apart.
_PENCIL_SHARE = 0.025
_LEAST_RUN_SHARE = 0.2


def build_parts(working: Working) -> tuple[Part, ...]:
    keys = exact_keys(working.graph, working.rational, working.numbers)
    exact_mistakes: dict[Variant, dict[str, Value]] = {}
    parts = []
    for name in working.asked:
        step, places, numbers = (
            working.graph.steps[name],
            working.part_places[name],
            working.graph.numbers(name),
        )
        texts = tuple(keys[number].text for number in numbers)
        if step.kind.is_chosen:
            parts.append(_chosen_part(working, name, texts))
            continue
        accept = tuple(
            range_around(parse_exact(text), *working.accepted_reach(number, places), places)
            for number, text in zip(numbers, texts, strict=True)
        )
        wrong = _wrong_answers(working, name, exact_mistakes)
        radical = None if step.numbers else keys[name].radical
        part = Part(name, step.kind, places, texts, accept, wrong, radical)
        parts.append(_on_graph_paper(working, part) if step.kind is Kind.DRAWING else part)
    return tuple(parts)


def _chosen_part(working: Working, name: str, keys: tuple[str, ...]) -> Part:
    step, numbers = working.graph.steps[name], working.graph.numbers(name)
    results = {
        variant: tuple(values[each] for each in numbers) for variant, values in working.reaching(name).items()
    }
    for values in (keys, *results.values()):
        for each, value in zip(numbers, values, strict=True):
            if value not in working.graph.steps[each].options:
                raise AuthorError(
                    f'In the step "{each}" a rule gives {value!r}, which is not one of its options.'
                )
    blank = (None,) * len(keys)
    wrong = tuple(
        WrongAnswer(v.id, v.index, values, blank) for v, values in results.items() if values != keys
    )
    return Part(name, step.kind, 0, keys, (), wrong, options=step.options, rows=step.numbers)


def _on_graph_paper(working: Working, part: Part) -> Part:
    """A drawing's tolerance, and only those wrong lines that a pencil could tell from the right one."""
    x, y = working.values["x"], working.values["y"]
    leeway, run = (max(y) - min(y)) * _PENCIL_SHARE, (max(x) - min(x)) * _LEAST_RUN_SHARE

    def shows(wrong: WrongAnswer) -> bool:
        slope, intercept = (
            parse_exact(a) - parse_exact(b) for a, b in zip(wrong.values, part.keys, strict=True)
        )
        return any(abs(slope * end + intercept) > 2 * leeway for end in (min(x), max(x)))

    return replace(
        part, wrong=tuple(filter(shows, part.wrong)), leeway=f"{leeway:.3g}", least_run=f"{run:.3g}"
    )


def _distinct_errors(working: Working, name: str) -> list[Variant]:
    """Those that give this part a wrong answer. Two ways of making one error count once if they agree."""
    numbers, spreads = working.graph.numbers(name), working.mistake_spreads
    first, last = numbers[0], numbers[-1]
    distinct: dict[object, Variant] = {}
    for variant, values in working.reaching(name).items():
        if (
            first in spreads[variant]
            and last in spreads[variant]
            and not working.would_pass(name, variant, values)
        ):
            if variant.id in working.graph.repeated_ids:
                distinct.setdefault((variant.id, round(values[first], 11), round(values[last], 11)), variant)
            else:
                distinct[variant.id] = variant
    return list(distinct.values())


def _ranges(working: Working, name: str, number: str, variants: list[Variant]) -> list[Range | None]:
    """For each error, the range of one of the part's numbers; None where it leaves that number right."""
    places, spreads = working.part_places[name], working.mistake_spreads
    if working.graph.steps[name].kind is Kind.INTERVAL:
        # Both ends of an interval must match, which chance seldom manages.
        return [*wrong_ranges([spreads[each][number] for each in variants], None, places)]
    key, mistakes = working.values[number], working.mistakes
    changing = {each: spreads[each][number] for each in variants if not same(mistakes[each][number], key)}
    found = dict(zip(changing, wrong_ranges(list(changing.values()), key, places), strict=True))
    return list(map(found.get, variants))


def _wrong_answers(
    working: Working, name: str, exact: dict[Variant, dict[str, Value]]
) -> tuple[WrongAnswer, ...]:
    variants = _distinct_errors(working, name)
    if not variants:
        return ()
    graph, numbers, rational = working.graph, working.graph.numbers(name), Arithmetic.RATIONAL
    for variant in variants:
        if variant not in exact:
            exact[variant] = graph.mistaken(
                working.rational, variant, working.plan.variants[variant], rational
            )
    texts = ([str(exact[each].get(number, "")) for each in variants] for number in numbers)
    ranges = (_ranges(working, name, number, variants) for number in numbers)
    return tuple(
        WrongAnswer(variant.id, variant.index, values, within)
        for variant, values, within in zip(
            variants, zip(*texts, strict=True), zip(*ranges, strict=True), strict=True
        )
        if all(values)
    )
