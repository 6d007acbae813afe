"""Marking one student's answers to one problem: a pure function of the stored problem and the text."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from slopewise.core.assignment import Marking
from slopewise.core.band import Spread, fixed
from slopewise.core.graph import Graph
from slopewise.core.marks import Finding, Mark, Remark
from slopewise.core.numbers import parse_float, quick_to_compare, scaled
from slopewise.core.problem import Part, Problem, Verdict, is_coarse_rounding
from slopewise.core.steps import YES, Kind
from slopewise.grader import diagnosis
from slopewise.grader.attempt import Answer, Attempt, Carried
from slopewise.grader.drawings import judge_drawing
from slopewise.grader.follow_through import Way, is_worth_asking, own_ways
from slopewise.grader.reading import read_answers
from slopewise.grader.typed import Context, NotStraight, Unreadable, is_blank

_FULL, _NONE = Fraction(1), Fraction(0)
_BEST_FIRST = list(Verdict)
_POINT_SHIFTS = [Fraction(10) ** shift for shift in (-3, -2, -1, 1, 2, 3)]
# A larger or tinier answer is no step in anyone's working, and would overflow the steps after it.
_TINIEST, _WILDEST = Fraction(1 / 1e28), int(1e28)


def mark_problem(
    graph: Graph, problem: Problem, typed: Mapping[str, str], marking: Marking, context: Context
) -> list[Mark]:
    """A mark for each part, in the problem's order. `typed` is keyed by part id."""
    marks: dict[str, Mark] = {}
    answers: list[Answer] = []
    for index in _working_order(graph, tuple([part.name for part in problem.parts])):
        part = problem.parts[index]
        text = typed.get(part.id, "")
        if is_blank(text):
            marks[part.id] = Mark(part, text, Verdict.BLANK, _NONE)
            continue
        try:
            answers += read_answers(graph, part, text, context)
        except Unreadable as error:
            marks[part.id] = Mark(part, text, Verdict.UNREADABLE, _NONE, reason=error.reason)
        except NotStraight:
            curve = Finding((part.name,), (), Verdict.INCORRECT, _NONE, remark=Remark.NOT_STRAIGHT)
            marks[part.id] = Mark(part, text, Verdict.INCORRECT, _NONE, (curve,))

    attempt = Attempt(graph, problem, answers)
    for answer in answers:
        kind = answer.part.kind
        judge = _judge_choice if kind.is_chosen else judge_drawing if kind is Kind.DRAWING else _judge_numbers
        finding, unrounded = judge(attempt, answer, marking)
        attempt.findings[answer] = finding
        if kind is not Kind.DRAWING and answer is not answers[-1]:
            _carry(attempt, answer, unrounded, accepted=finding.verdict is Verdict.CORRECT)

    for part in problem.parts:
        findings = tuple(finding for answer, finding in attempt.findings.items() if answer.part is part)
        # A row of a matching, or one of a line's two boxes, may have been left out.
        wanted = part.rows or graph.numbers(part.name)
        if findings and (part.rows or sum(len(each.steps) for each in findings) < len(wanted)):
            found = {finding.steps[0]: finding for finding in findings}
            remark = None if part.rows else Remark.BOX_MISSING
            findings = tuple(
                found.get(n) or Finding((n,), (), Verdict.INCORRECT, _NONE, remark=remark) for n in wanted
            )
        if findings:
            verdict = max((each.verdict for each in findings), key=_BEST_FIRST.index)
            marks[part.id] = Mark(part, typed[part.id], verdict, _credit(part, findings), findings)
    return [marks[part.id] for part in problem.parts]


def _credit(part: Part, findings: Sequence[Finding]) -> Fraction:
    if len(findings) == 1 and not part.offered:
        return findings[0].credit
    lost = sum(1 - each.credit for each in findings if each.credit != 1)
    if not lost:
        return _FULL
    if part.offered:
        return _NONE
    # Each wrong tick cancels a right one, so ticking everything earns little or nothing.
    return max(
        _NONE, 1 - Fraction(lost, part.keys.count(YES) if part.kind is Kind.MULTIPLE else len(findings))
    )


@lru_cache(maxsize=1024)
def _working_order(graph: Graph, parts: tuple[str, ...]) -> tuple[int, ...]:
    """The parts' places in the paper's order, except that a part comes after those it is worked from."""
    waiting, ordered = dict(enumerate(parts)), []

    def needs(part: str, other: str) -> bool:
        step = graph.steps[part]
        if graph.numbers(part) == graph.numbers(other):
            return step.kind is Kind.DRAWING and graph.steps[other].kind is Kind.LINE
        sources = set(step.numbers).union(*(graph.upstream[n] for n in graph.numbers(part)))
        if step.kind is Kind.CHOICE:
            sources.update(name for route in graph.routes[part] for name in route.inputs)
        return sources.issuperset(graph.numbers(other))

    while waiting:
        ready = next(
            i for i, part in waiting.items() if not any(needs(part, other) for other in waiting.values())
        )
        del waiting[ready]
        ordered.append(ready)
    return tuple(ordered)


def _carry(attempt: Attempt, answer: Answer, unrounded: float | None, accepted: bool) -> None:
    for step, value in zip(answer.steps, answer.values, strict=True):
        if not isinstance(value, str) and value and not _TINIEST <= abs(value) <= _WILDEST:
            continue
        spread = _stands_for(answer, unrounded, accepted) if len(answer.steps) == 1 else fixed(float(value))
        attempt.carried.setdefault(step, []).append(Carried(answer, step, spread, accepted))


def _stands_for(answer: Answer, unrounded: float | None, accepted: bool) -> Spread:
    """The typed value, together with the unrounded ones that the student may have gone on with."""
    typed, name, places = answer.values[0], answer.steps[0], answer.part.places
    if isinstance(typed, str):
        return fixed(typed)
    value = float(typed)
    others = []
    if unrounded is not None:
        others += [unrounded, *(scaled(unrounded, more) / 10**more for more in (places + 1, places + 2))]
    if not accepted and typed.denominator > 1 and 10**places % typed.denominator == 0:
        others += [value - 0.5 / 10**places, value + 0.5 / 10**places]
    others.sort(key=lambda each: abs(each - value))
    lanes = {f"{name}{'+' if other > value else '-'}": other for other in others if other != value}
    return Spread(value, min([value, *others]), max([value, *others]), lanes)


def _judge_choice(attempt: Attempt, answer: Answer, marking: Marking) -> tuple[Finding, None]:
    finding = Finding(answer.steps, answer.values, Verdict.CORRECT, _FULL)
    if answer.values[0] == answer.part.keys[answer.slots[0]]:
        return finding, None
    ways = [way for way in own_ways(attempt, answer.steps[0]) if way.spread.value == answer.values[0]]
    if any(not way.wrong_parts and any(not e.answer.part.kind.is_chosen for e in way.uses) for way in ways):
        return finding, None
    ways = sorted((way for way in ways if way.wrong_parts), key=lambda way: not way.possible)
    finding = replace(finding, verdict=Verdict.INCORRECT, credit=_NONE)
    if not ways:
        return replace(finding, explanations=diagnosis.diagnose_choice(attempt, answer)), None
    finding = replace(finding, follows=ways[0].wrong_parts)
    if refusal := _refusal(ways[:1], marking):
        return replace(finding, remark=refusal), None
    return replace(finding, verdict=Verdict.FOLLOW_THROUGH, credit=_FULL), None


def _refusal(ways: Sequence[Way], marking: Marking) -> Remark | None:
    if not any(way.wrong_parts for way in ways):
        return None
    if not marking.follow_through:
        return Remark.NO_FOLLOW_THROUGH
    return None if all(way.possible for way in ways) else Remark.IMPOSSIBLE


class _Number:
    """One typed number against the key's range, and against the ranges that follow from earlier answers."""

    def __init__(self, attempt: Attempt, answer: Answer, index: int, marking: Marking) -> None:
        self.value, self.accept, self.places = answer.values[index], answer.accept[index], answer.part.places
        self.compared = answer.compared[index]
        self.is_accepted = self.accept.holds(self.compared)
        ways = [] if self.is_accepted else own_ways(attempt, answer.steps[index])
        # Ways that rest on right answers alone come first, then those that can earn credit.
        ways.sort(key=lambda way: (bool(way.wrong_parts), not way.possible))
        key = float(self.accept.low + self.accept.high) / 2
        self.ranges = [(way, way.range(self.places, marking.band, key)) for way in ways]
        self.way = next((way for way, within in self.ranges if within.holds(self.compared)), None)

    def is_imprecise(self, marking: Marking) -> bool:
        creditable = (within for way, within in self.ranges if not _refusal([way], marking))
        return any(is_coarse_rounding(self.value, each, self.places) for each in (self.accept, *creditable))

    def is_rough(self) -> bool:
        """Right, or a right value rounded to as little as one digit. A share of 0.67 is not roughly all."""
        if abs(self.value) == 1 and max(abs(self.accept.low), abs(self.accept.high)) < 1:
            return False
        return self.is_accepted or is_coarse_rounding(self.value, self.accept, self.places, digits=1)

    def slip(self) -> Remark | None:
        """A slip that can befall any number, from the key or from the student's own working."""
        if not self.value:
            return None
        opposite = quick_to_compare(-self.value)
        if self.accept.holds(opposite) or any(within.holds(opposite) for _, within in self.ranges):
            return Remark.SIGN_SLIP
        shifted = (self.value * shift for shift in _POINT_SHIFTS)
        return Remark.POINT_SLIP if any(map(self.accept.holds, shifted)) else None


def _judge_numbers(attempt: Attempt, answer: Answer, marking: Marking) -> tuple[Finding, float | None]:
    """The finding, and the unrounded value that the answer matches, if any."""
    key = parse_float(answer.part.keys[answer.slots[0]])
    if answer.is_accepted:
        return Finding(answer.steps, answer.values, Verdict.CORRECT, _FULL), key

    numbers = [_Number(attempt, answer, index, marking) for index in range(len(answer.steps))]
    ways = [number.way for number in numbers if number.way]
    follows = tuple(sorted({part for way in ways for part in way.wrong_parts}))
    remark = _refusal(ways, marking)
    if follows and not remark and len(ways) == len(numbers) and not is_worth_asking(attempt, answer, ways):
        remark = Remark.NOT_WORTH_ASKING
    earned = [n.is_accepted or bool(n.way and not (remark and n.way.wrong_parts)) for n in numbers]
    credit = Fraction(sum(earned), len(earned))
    unrounded = ways[0].spread.value if ways else None
    if all(earned):
        verdict = Verdict.FOLLOW_THROUGH if follows else Verdict.CORRECT
        return Finding(answer.steps, answer.values, verdict, _FULL, follows), unrounded

    finding = Finding(answer.steps, answer.values, Verdict.INCORRECT, credit, follows, remark=remark)
    explanations, results = diagnosis.diagnose(attempt, answer)
    is_rough = all(number.is_rough() for number in numbers)
    if explanations:
        hedged = tuple(replace(each, sure=each.sure and not is_rough) for each in explanations)
        return replace(finding, explanations=hedged), results[0]
    rough = [
        not full and not remark and n.is_imprecise(marking) for n, full in zip(numbers, earned, strict=True)
    ]
    finding = replace(finding, credit=credit + marking.imprecise_credit * sum(rough) / len(rough))
    if all(full or coarse for full, coarse in zip(earned, rough, strict=True)):
        is_the_key = is_coarse_rounding(answer.values[0], answer.accept[0], answer.part.places)
        return replace(finding, verdict=Verdict.IMPRECISE), key if is_the_key else None
    slips = {number.slip() for number, full in zip(numbers, earned, strict=True) if not full}
    if remark := remark or (Remark.TOO_ROUGH if is_rough else slips.pop() if len(slips) == 1 else None):
        return replace(finding, remark=remark), unrounded
    name, values = diagnosis.first_to_recheck(attempt, answer)
    wrong_steps = {step for step, entries in attempt.carried.items() if not entries[-1].accepted}
    on_own_answers = not wrong_steps.isdisjoint(attempt.graph.upstream[name])
    recheck = name, values if on_own_answers else attempt.values
    return replace(finding, recheck=recheck, on_own_answers=on_own_answers), None
