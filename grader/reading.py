"""From the text typed for a part to the values that are judged."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from slopewise.core.boxes import BETWEEN_BOXES
from slopewise.core.graph import Graph
from slopewise.core.marks import DOUBTFUL
from slopewise.core.problem import Part, Range
from slopewise.core.steps import NO, YES, Kind
from slopewise.grader.attempt import Answer
from slopewise.grader.typed import (
    Context,
    Unreadable,
    read_choice,
    read_interval,
    read_line,
    read_matches,
    read_number,
    read_points,
    read_selection,
    reading_in,
    spreadsheet_damage,
)
from slopewise.render.markup import to_text


def _as_proportion(part: Part, bare: Fraction) -> Fraction:
    """A bare number above 1 is a percentage, unless it is a known wrong answer as it stands."""
    if bare <= 1:
        return bare
    as_typed = Answer(part, (0,), (part.name,), (bare,))
    is_known_error = any(as_typed.known_errors.values()) and not part.accept[0].holds(bare / 100)
    return bare if is_known_error else bare / 100


def _read_interval(part: Part, steps: tuple[str, ...], text: str, context: Context) -> Answer:
    """One number is no interval, but it can be a known error: the margin given on its own."""
    try:
        return Answer(part, (0, 1), steps, read_interval(text, context))
    except Unreadable as error:
        with suppress(Unreadable):
            margin = read_number(text, replace(context, either_sign=True)).value
            answer = Answer(part, (0, 1), steps, (-margin, margin))
            if any(answer.known_errors.values()) and not any(map(Range.holds, part.accept, answer.values)):
                return answer
        raise error from None


def _read_chosen(part: Part, text: str) -> list[Answer]:
    if part.kind is Kind.CHOICE:
        options = dict(zip(part.options, map(to_text, part.option_texts), strict=True))
        return [Answer(part, (0,), (part.name,), (read_choice(text, options),))]
    if part.kind is Kind.MULTIPLE:
        ticked = read_selection(text, len(part.rows))
        values = {slot: YES if slot in ticked else NO for slot in range(len(part.rows))}
    else:
        matches = read_matches(text, len(part.rows), len(part.options))
        values = {slot: part.options[index] for slot, index in sorted(matches.items())}
    return [Answer(part, (slot,), (part.rows[slot],), (value,)) for slot, value in values.items()]


def _from_numbers(part: Part, steps: tuple[str, ...], numbers: tuple[Fraction, ...]) -> list[Answer]:
    """A line's coefficients are judged one by one, and an interval's ends together."""
    if part.kind is Kind.LINE:
        return [Answer(part, (slot,), (steps[slot],), (numbers[slot],)) for slot in (0, 1)]
    return [Answer(part, tuple(range(len(steps))), steps, numbers)]


def _read_boxes(part: Part, steps: tuple[str, ...], text: str, context: Context) -> list[Answer]:
    """Two numbers typed in a box each. One that is blank or unreadable loses its half of the credit."""
    numbers, fault = {}, Unreadable()
    for slot, box in enumerate(text.split(BETWEEN_BOXES.strip(), 1)):
        try:
            numbers[slot] = read_number(box.strip(), context).value
        except Unreadable as error:
            fault = error
    if not numbers:
        raise fault
    if len(numbers) == 1:
        return [Answer(part, (slot,), (steps[slot],), (value,)) for slot, value in numbers.items()]
    return _from_numbers(part, steps, (numbers[0], numbers[1]))


def _read(graph: Graph, part: Part, text: str, context: Context) -> list[Answer]:
    steps = graph.numbers(part.name)
    if text == DOUBTFUL:
        raise Unreadable("doubtful")
    if damage := spreadsheet_damage(text):
        raise Unreadable(damage)
    if part.kind.is_chosen:
        return _read_chosen(part, text)
    if part.offered:
        index = int(read_choice(text, {f"{i:02}": to_text(each) for i, each in enumerate(part.option_texts)}))
        return _from_numbers(part, steps, tuple(map(Fraction, part.offered[index])))
    if part.unit or graph.steps[part.name].either_sign:
        context = replace(context, unit=part.unit.lower(), either_sign=graph.steps[part.name].either_sign)
    if BETWEEN_BOXES.strip() in text and part.kind in (Kind.LINE, Kind.INTERVAL):
        return _read_boxes(part, steps, text, context)
    if part.kind is Kind.LINE:
        return _from_numbers(part, steps, read_line(text, context))
    if part.kind is Kind.DRAWING:
        first, second = read_points(text, context)
        if abs(first[0] - second[0]) < Fraction(part.least_run):
            raise Unreadable("too-close")
        return _from_numbers(part, steps, (*first, *second))
    if part.kind is Kind.INTERVAL:
        return [_read_interval(part, steps, text, context)]
    value, is_percent = read_number(text, context)
    if part.kind is Kind.PROPORTION and not is_percent:
        value = _as_proportion(part, value)
    return [Answer(part, (0,), steps, (value,))]


def read_answers(graph: Graph, part: Part, text: str, context: Context) -> list[Answer]:
    """Raises Unreadable, or NotStraight for a curve typed as a line."""
    with reading_in(context.language):
        return _read(graph, part, text, context)
