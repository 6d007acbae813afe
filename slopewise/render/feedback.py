"""What a student is told about a mark, as Markdown."""

from collections.abc import Iterator
from string import ascii_uppercase

from msgspec.structs import replace

from slopewise.core.arithmetic import NO_VALUE
from slopewise.core.formula import Formula, Values
from slopewise.core.marks import Explanation, Finding, Mark
from slopewise.core.numbers import places_for_digits
from slopewise.core.problem import Part, Verdict
from slopewise.core.steps import Kind
from slopewise.render.telling import Telling

_EARNS_THE_MARK = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)


def how_to_type(telling: Telling, part: Part, reason: str) -> str:
    """For an answer that couldn't be read."""
    why = telling.words.label(f"unreadable.{reason}")
    if reason == "doubtful":
        return why
    return f"{why} {telling.words.label(f'type.{Kind.CHOICE if part.offered else part.kind}')}"


def feedback(telling: Telling, mark: Mark) -> str:
    say = telling.words.label
    if mark.verdict is Verdict.CORRECT:
        return say("feedback.correct")
    if mark.verdict is Verdict.BLANK:
        return say("feedback.blank")
    if mark.verdict is Verdict.UNREADABLE:
        return how_to_type(telling, mark.part, mark.reason)

    sentences: list[str] = []
    for index, finding in enumerate(mark.findings):
        about = list(_about(telling, mark, finding))
        if mark.part.rows:
            about = [] if finding.verdict is Verdict.CORRECT else [_row_heading(telling, mark, index), *about]
        elif len(mark.findings) > 1 and about:
            coefficient = say(f"boxes.{mark.part.kind}_{index + 1}")
            if finding.verdict is Verdict.CORRECT:
                about = [say("feedback.coefficient_right", coefficient=coefficient)]
            elif not any(len(each.variant.formulas) > 1 for each in finding.explanations):
                about.insert(0, say("feedback.coefficient", coefficient=coefficient))
        sentences += about
    if mark.verdict not in _EARNS_THE_MARK and not _shows_the_answer(telling, mark):
        sentences.append(telling.words.say("feedback.answer", answer=telling.answer(mark.part)))
    return telling.words.local(" ".join(sentences))


def diagnosis_alone(telling: Telling, mark: Mark) -> str:
    """For a student who may try again: what went wrong, with no key and no arithmetic that leads to one."""
    if mark.verdict in (Verdict.CORRECT, Verdict.BLANK, Verdict.UNREADABLE):
        return feedback(telling, mark)
    say, sentences = telling.words.say, []
    for index, finding in enumerate(mark.findings):
        said = list(
            _about(telling, mark, replace(finding, explanations=(), recheck=None), with_reasons=False)
        )
        for turn, each in enumerate(each for each in finding.explanations if each.seen_in != mark.part.id):
            did, fix = (telling.misconception(each.variant.id, key) for key in ("did", "fix"))
            if each.seen_in:
                said.append(say("feedback.seen", part=each.seen_in, did=did, sure=each.sure))
            else:
                said.append(f"{say(_opening(each, not turn), did=did)}.")
                # The right idea would be the right option.
                said += [] if mark.part.kind.is_chosen else [f"{fix}."]
        if finding.recheck:
            said += [
                say("feedback.unexplained"),
                say("web.recheck", step=_step_name(telling, finding.recheck[0])),
            ]
        if mark.part.rows:
            said = said if finding.verdict is not Verdict.CORRECT else []
        elif len(mark.findings) > 1 and said:
            said.insert(
                0, say("feedback.coefficient", coefficient=say(f"boxes.{mark.part.kind}_{index + 1}"))
            )
        sentences += [each for each in said if not mark.part.rows or each not in sentences]
    return " ".join(sentences)


def _opening(explanation: Explanation, is_first: bool) -> str:
    return f"feedback.{'did' if explanation.sure else 'maybe' if is_first else 'also'}"


def _row_heading(telling: Telling, mark: Mark, index: int) -> str:
    part = mark.part
    if part.kind is Kind.MULTIPLE:
        return telling.words.label(f"feedback.row_{part.keys[index]}", letter=ascii_uppercase[index])
    right = ascii_uppercase[part.options.index(part.keys[index])]
    return telling.words.label("feedback.row_match", row=index + 1, letter=right)


def _shows_the_answer(telling: Telling, mark: Mark) -> bool:
    """Whether the right formula that ends the feedback has already worked out the key."""
    if (
        mark.part.offered
        or mark.part.kind not in (Kind.NUMBER, Kind.PROPORTION)
        or len(mark.findings[0].explanations) != 1
    ):
        return False
    (only,) = mark.findings[0].explanations
    return list(only.variant.formulas) == [mark.part.name] and not only.seen_in and not only.on_own_answers


def _about(telling: Telling, mark: Mark, finding: Finding, with_reasons: bool = True) -> Iterator[str]:
    say = telling.words.say
    source = ""
    if finding.follows:
        source = say("feedback.source", parts=finding.follows, own_slope=finding.follows == (mark.part.id,))
    if finding.verdict is Verdict.CORRECT:
        yield say("feedback.correct")
    elif finding.verdict is Verdict.FOLLOW_THROUGH:
        yield say("feedback.follow_through", source=source)
    elif finding.verdict is Verdict.IMPRECISE:
        yield say("feedback.imprecise", places=mark.part.places)
    elif (
        mark.part.kind is Kind.INTERVAL
        and len(finding.steps) > 1
        and mark.credit >= 0.5
        and not finding.follows
    ):
        yield say("feedback.one_end")
    if finding.remark:
        yield say(f"remarks.{finding.remark}", source=source)
    for index, explanation in enumerate(finding.explanations):
        if explanation.seen_in != mark.part.id:
            yield _explained(telling, mark, explanation, is_first=index == 0)
    if (
        with_reasons
        and mark.part.kind is Kind.CHOICE
        and finding.verdict is Verdict.INCORRECT
        and not finding.explanations
    ):
        yield telling.step_words(mark.part.name, "how")
    if finding.recheck:
        yield say("feedback.unexplained")
        name, values = finding.recheck
        if working := _right_way(telling, mark, name, values):
            message = "feedback.recheck_own" if finding.on_own_answers else "feedback.recheck"
            yield say(message, step=_step_name(telling, name), working=working)


def _explained(telling: Telling, mark: Mark, explanation: Explanation, is_first: bool) -> str:
    variant = explanation.variant
    did, fix = (telling.misconception(variant.id, key) for key in ("did", "fix"))
    if explanation.seen_in:
        return telling.words.say("feedback.seen", part=explanation.seen_in, did=did, sure=explanation.sure)
    sentence = telling.words.say(_opening(explanation, is_first), did=did)
    (name, wrong), *others = variant.formulas.items()
    if others or mark.part.kind.is_chosen:
        return f"{sentence}. {fix}."
    wrong_way = _working(telling, mark, name, wrong, explanation.values, None)
    right_way = _right_way(telling, mark, name, explanation.values)
    step = _step_name(telling, name)
    if name not in telling.graph.numbers(mark.part.name) and step.split(" ", 1)[-1] not in did:
        sentence += telling.words.say("feedback.in_step", step=step)
    return f"{_followed_by(sentence, wrong_way)} {_followed_by(fix, right_way)}"


def _step_name(telling: Telling, name: str) -> str:
    return telling.step_words(name, "name") or telling.words.label("feedback.this_step")


def _followed_by(sentence: str, working: str) -> str:
    return f"{sentence}: ${working}$." if working else f"{sentence}."


def _right_way(telling: Telling, mark: Mark, name: str, values: Values) -> str:
    # A key that is simply given, as in check_answer, has no working and no words.
    formula = telling.graph.main[name]
    if not telling.step(name) or formula.text in telling.givens.keys() - telling.symbols.keys():
        return ""
    return _working(telling, mark, name, formula, values, telling.symbols.get(name, ""))


def _working(
    telling: Telling, mark: Mark, name: str, formula: Formula, values: Values, symbol: str | None
) -> str:
    try:
        result = formula(values)
    except NO_VALUE:
        return ""
    is_asked = name in telling.graph.numbers(mark.part.name)
    places = max(mark.part.places, places_for_digits(result, 2 if is_asked else 3))
    places = max(places, telling.graph.steps[name].least_places)
    return telling.equations.worked(formula, values, result, places, symbol)
