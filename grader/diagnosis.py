"""Naming the error: the simplest explanation of a wrong answer, given all the student's other answers."""

from collections.abc import Iterator

from msgspec import Struct

from slopewise.core.arithmetic import Arithmetic
from slopewise.core.band import Spread, spread_mistake, spread_out
from slopewise.core.formula import Values
from slopewise.core.graph import Variant
from slopewise.core.marks import Explanation
from slopewise.core.numbers import parse_float
from slopewise.core.problem import WIDENING, Range, Verdict
from slopewise.core.steps import YES, Kind
from slopewise.core.working import same
from slopewise.core.wrong_answers import NEAR_KEY_SHARE, crowding, is_near, wrong_ranges
from slopewise.grader.attempt import Answer, Attempt

# A match near the key is taken as sure only if its range covers less than this share of the key.
_SURE_SHARE = 0.005


class Match(Struct, frozen=True):
    variant: Variant
    # What the error gives, unrounded, and the range of its first number.
    results: tuple[float, ...]
    within: Range
    # The numbers that went into the wrong formula.
    values: Values
    # An error from an earlier part that this answer carries as well.
    together_with: Variant | None = None


def _from_table(attempt: Attempt, answer: Answer) -> Iterator[Match]:
    for wrong in answer.part.wrong:
        if answer.known_errors.get(wrong.variant) and (within := wrong.ranges[answer.slots[0]]):
            results = tuple(parse_float(wrong.values[slot]) for slot in answer.slots)
            yield Match(attempt.graph.variants[wrong.variant], results, within, attempt.values)


def _on_own_numbers(attempt: Attempt, answer: Answer, earlier: Variant | None = None) -> Iterator[Match]:
    """The errors that give this answer when made on the student's earlier answers, and after `earlier`."""
    graph, held = attempt.graph, attempt.held(answer)
    plan = graph.plan(answer.steps, frozenset(held))
    if not plan.variants:
        return
    values = attempt.own_values(held)
    spreads = spread_out(graph, values, plan.steps, attempt.places, every_route=False, held=held)
    if earlier:
        spreads = spread_mistake(graph, spreads, earlier, plan.variants[earlier], attempt.places)
        values = graph.mistaken(values, earlier, plan.variants[earlier], Arithmetic.FLOAT)
    results: dict[Variant, list[Spread]] = {}
    for variant, spoiled in plan.variants.items():
        if earlier and not earlier.formulas.keys().isdisjoint({*variant.formulas, *spoiled}):
            continue
        wrong = spread_mistake(graph, spreads, variant, spoiled, attempt.places)
        if all(step in wrong for step in answer.steps) and not all(
            same(wrong[step].value, values.get(step)) for step in answer.steps
        ):
            results[variant] = [wrong[step] for step in answer.steps]

    key = attempt.values[answer.steps[0]] if len(answer.steps) == 1 else None
    ranges = [
        wrong_ranges([each[slot] for each in results.values()], key, answer.part.places)
        for slot in range(len(answer.steps))
    ]
    for (variant, found), *within in zip(results.items(), *ranges, strict=True):
        if all(map(Range.holds, within, answer.compared)):
            yield Match(variant, tuple(each.value for each in found), within[0], values, earlier)


def _support(attempt: Attempt, answer: Answer, variant: Variant) -> int | None:
    """How many of the other answers bear the error out; None if one rules it out."""
    is_own = variant.formulas.keys() <= set(answer.steps)
    bypasses_answers = variant in attempt.graph.plan(answer.steps, frozenset(attempt.held(answer))).variants
    # Matching both ends of an interval outweighs having got another part right.
    is_strong = is_own or (len(answer.steps) > 1 and bypasses_answers)
    support = 0
    for other in attempt.answers:
        agrees = other.known_errors.get(variant.index) if other is not answer else None
        if agrees is False and not is_strong:
            # A later right answer rules out an error made out of sight, but not one made in this very step.
            is_hidden = variant.formulas.keys().isdisjoint(answer.steps)
            if other in attempt.findings or (is_hidden and other.is_accepted):
                return None
        if agrees:
            support += 1
        elif agrees is False and not is_own and other.steps[0] in variant.formulas:
            support -= 1
    return support


def _earlier_errors(attempt: Attempt) -> dict[Variant, str]:
    """The errors found so far, each with the part where it first showed."""
    return {
        each.variant: answer.part.id
        for answer, finding in reversed(attempt.findings.items())
        for each in finding.explanations
    }


def _best(attempt: Attempt, answer: Answer, matches: list[Match]) -> list[tuple[Match, int]]:
    """The matches that the other answers support most, one for each misconception, closest first."""
    if not matches:
        return []
    scale: int = 10**answer.part.places

    def distance(match: Match) -> float:
        return max(abs(a - float(b)) for a, b in zip(match.results, answer.values, strict=True)) * scale

    ranked = [
        (match, support)
        for match in sorted(matches, key=distance)
        if (support := _support(attempt, answer, match.variant)) is not None
    ]
    most = max((support for _, support in ranked), default=0)
    best = [match for match, support in ranked if support == most]
    if best and distance(best[0]) <= 0.501:
        # An error that rounds to the answer beats those that reach it only by truncating or drifting.
        best = [
            match
            for match in best
            if distance(match) <= 0.501
            or (
                distance(match) <= 1.5
                and (match.within.high - match.within.low) * scale > 2 * WIDENING + 0.01
            )
        ]
    distinct: dict[str, Match] = {}
    for match in best:
        distinct.setdefault(match.variant.id, match)
    return [(match, most) for match in distinct.values()]


def _is_sure(attempt: Attempt, answer: Answer, match: Match) -> bool:
    """Whether this one answer is evidence enough, or the match could well be chance."""
    step, places = attempt.graph.steps[answer.steps[0]], answer.part.places
    if any(abs(a - float(b)) * 10**places > 1 for a, b in zip(match.results, answer.values, strict=True)):
        return False
    if len(answer.steps) > 1:
        return True
    is_bounded = not attempt.graph.is_possible(step.name, 2.0) and attempt.graph.is_possible(step.name, 1.0)
    if abs(answer.values[0]) * 10**places < 10 or (is_bounded and places <= 2):
        return False
    key = attempt.values[step.name]
    return not is_near(match.results[0], key) or float(
        match.within.high - match.within.low
    ) < _SURE_SHARE * abs(key)


def _is_lost_in_a_crowd(attempt: Attempt, answer: Answer, match: Match) -> bool:
    key = parse_float(answer.part.keys[answer.slots[0]])
    if len(answer.steps) > 1 or not is_near(match.results[0], key):
        return False
    ranges = (wrong.ranges[answer.slots[0]] for wrong in answer.part.wrong)
    middles = (float(each.low + each.high) / 2 for each in ranges if each)
    return crowding(middles, key, answer.part.places) > NEAR_KEY_SHARE


def _errors_in_skipped_parts(attempt: Attempt, answer: Answer) -> set[int]:
    """The errors that an earlier part would have shown, had it been answered."""
    answered = {each.part.id for each in attempt.answers}
    upstream = attempt.graph.upstream[answer.steps[0]]
    skipped = (part for part in attempt.problem.parts if part.id not in answered and part.name in upstream)
    return {wrong.variant for part in skipped for wrong in part.wrong}


def diagnose(attempt: Attempt, answer: Answer) -> tuple[tuple[Explanation, ...], tuple[float, ...]]:
    """The errors that explain the answer equally well, and the unrounded values that it then stands for.

    A second error is considered only on top of one that an earlier part has shown by itself.
    """
    earlier = _earlier_errors(attempt)
    matches = list(_from_table(attempt, answer))
    best = _best(attempt, answer, matches)
    # After right answers the table's ranges are the student's own, give or take their rounding.
    if any(not best or not entries[-1].accepted for entries in attempt.carried.values()):
        best = _best(attempt, answer, [*matches, *_on_own_numbers(attempt, answer)])
    if best and _is_lost_in_a_crowd(attempt, answer, best[0][0]):
        skipped = _errors_in_skipped_parts(attempt, answer)
        best = [(each, support) for each, support in best if support > 0 or each.variant.index not in skipped]
    if not best:
        unseen = attempt.graph.plan(answer.steps, frozenset(attempt.held(answer))).variants
        pairs = [m for each in earlier if each in unseen for m in _on_own_numbers(attempt, answer, each)]
        best = _best(attempt, answer, pairs)
    if not best:
        return (), ()
    explanations = [
        Explanation(
            match.variant,
            match.values,
            len(best) == 1 and (support > 0 or _is_sure(attempt, answer, match)),
            earlier.get(match.variant, ""),
            match.values is not attempt.values,
        )
        for match, support in best
    ]
    if carried_over := best[0][0].together_with:
        explanations.append(Explanation(carried_over, attempt.values, True, earlier[carried_over]))
    return tuple(explanations), best[0][0].results


def diagnose_choice(attempt: Attempt, answer: Answer) -> tuple[Explanation, ...]:
    """The errors behind a wrong option, on the true numbers or else on the student's own."""
    graph, part, name, (slot,), (chosen,) = (
        attempt.graph,
        answer.part,
        answer.steps[0],
        answer.slots,
        answer.values,
    )
    variants = [graph.variants[wrong.variant] for wrong in part.wrong if wrong.values[slot] == chosen]
    if not variants:
        values = attempt.own_values(attempt.held(answer))
        variants = [
            variant
            for variant in graph.variants
            if name in variant.formulas
            and graph.mistaken(values, variant, (), Arithmetic.FLOAT).get(name) == chosen
        ]
    by_id = {variant.id: variant for variant in variants}
    # Choosing words that state a misconception leaves no doubt; a guess on a scale, or a missed tick, does.
    sure = len(by_id) == 1 and (chosen == YES if part.kind is Kind.MULTIPLE else graph.steps[name].shuffled)
    return tuple(Explanation(each, attempt.values, sure) for each in by_id.values())


def first_to_recheck(attempt: Attempt, answer: Answer) -> tuple[str, Values]:
    """The earliest step behind this answer that no right answer vouches for."""
    graph, held = attempt.graph, attempt.held(answer)
    vouched = {"n"}.union(
        *(
            graph.upstream[other.steps[0]]
            for other, finding in attempt.findings.items()
            if finding.verdict is Verdict.CORRECT
        )
    )
    path = graph.path(answer.steps, frozenset(held))
    name = next(each for each in path if each not in vouched or each in answer.steps)
    return name, attempt.own_values(held)
