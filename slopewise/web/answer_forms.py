"""A problem as a form: reading its fields, and what it may show of them. No key goes into these views."""

from collections.abc import Iterator
from fractions import Fraction

from flask import abort, request
from msgspec.structs import replace

from slopewise.core.figure import Curve, Figure, straight
from slopewise.core.marks import Answers
from slopewise.core.numbers import short_text
from slopewise.core.problem import Part, Problem
from slopewise.core.steps import Kind
from slopewise.grader.marked import MarkedProblem, reading_context, total
from slopewise.grader.reading import read_answers
from slopewise.grader.reports.feedback_pages import mark_view
from slopewise.grader.typed import NotStraight, Unreadable, is_blank
from slopewise.render.feedback import diagnosis_alone, how_to_type
from slopewise.render.markup import HTML, to_text
from slopewise.render.telling import Telling
from slopewise.render.views import View, Views

LONGEST_ANSWER = 2000
_PLACES_SHOWN = 8


def _field(part: Part) -> str:
    form = request.form
    if part.kind is Kind.MATCHING:
        chosen = ((row, form.get(f"{part.id}-{row}", "")) for row in range(1, len(part.rows) + 1))
        return " ".join(f"{row}{letter}" for row, letter in chosen if letter)
    return ", ".join(form.getlist(part.id)) if part.kind is Kind.MULTIPLE else form.get(part.id, "")


def answers_sent(problem: Problem) -> Answers:
    answers = {part.id: _field(part) for part in problem.parts}
    if any(len(text) > LONGEST_ANSWER for text in answers.values()):
        abort(413)
    return answers


def with_changes(saved: Answers, sent: Answers) -> Answers:
    """A page says what each field held when last saved, so an older tab undoes nothing done in another."""
    return {
        part: saved.get(part, "") if text == request.form.get(f"was-{part}") else text
        for part, text in sent.items()
    }


def _numbers(telling: Telling, part: Part, text: str) -> list[Fraction]:
    # Without its known wrong answers, a part is read in a way that says nothing of them.
    answers = read_answers(telling.graph, replace(part, wrong=()), text, reading_context(telling))
    return [value for answer in answers for value in answer.values]


def reading(telling: Telling, part: Part, text: str) -> tuple[bool, str]:
    """Whether the text can be read; and as what, or why not, in HTML."""
    if is_blank(text):
        return True, ""
    try:
        numbers = _numbers(telling, part, text)
    except Unreadable as error:
        return False, HTML.phrase(how_to_type(telling, part, error.reason))
    except NotStraight:
        return False, HTML.phrase(telling.words.label("remarks.not-straight"))
    if part.option_texts:
        return True, ""
    if len(numbers) < len(part.keys):
        return False, HTML.phrase(how_to_type(telling, part, "form"))
    texts = [short_text(each, _PLACES_SHOWN) for each in numbers]
    if part.kind is Kind.DRAWING:
        written = r",\ ".join(telling.written(Kind.INTERVAL, pair) for pair in (texts[:2], texts[2:]))
    else:
        written = telling.written(part.kind, texts)
    return True, HTML.phrase(telling.words.say("web.read_as", answer=f"${written}$"))


def readings(telling: Telling, problem: Problem, answers: Answers) -> dict[str, tuple[bool, str]]:
    return {part.id: reading(telling, part, answers.get(part.id, "")) for part in problem.parts}


def _own_lines(marked: MarkedProblem) -> Iterator[tuple[float, float]]:
    """The student's slope and intercept, however they were asked for."""
    typed: dict[str, Fraction] = {}
    for part in marked.parts:
        for finding in part.mark.findings:
            if part.mark.part.kind is Kind.DRAWING and len(finding.typed) == 4:
                x, y, far_x, far_y = finding.typed
                slope = (far_y - y) / (far_x - x)
                typed |= {"slope": slope, "intercept": y - slope * x}
            elif not part.mark.part.kind.is_chosen:
                typed |= dict(zip(finding.steps, finding.typed, strict=False))
    if {"slope", "intercept"} <= typed.keys() and max(abs(typed["slope"]), abs(typed["intercept"])) < 1e15:
        yield float(typed["slope"]), float(typed["intercept"])


def own_line_plot(views: Views, marked: MarkedProblem, with_right_line: bool) -> View | None:
    telling = marked.telling
    x, y = telling.givens.get("x"), telling.givens.get("y")
    line = next(_own_lines(marked), None)
    if line is None or not isinstance(x, tuple) or not isinstance(y, tuple):
        return None
    points = tuple((float(a), float(b)) for a, b in zip(x, y, strict=True))
    ends, heights = (float(min(x)), float(max(x))), [b for _, b in points]
    curves = [Curve(((a, b), (a, line[0] * a + line[1])), "thin") for a, b in points] + [
        Curve(straight(*line, *ends))
    ]
    if with_right_line:
        curves.append(
            Curve(
                straight(float(telling.values["slope"]), float(telling.values["intercept"]), *ends), "dashed"
            )
        )
    # Room for a line that misses, but not so much that the data shrink to a streak.
    low, high, room = min(heights), max(heights), 3 * (max(heights) - min(heights)) or 1
    reached = [min(max(height, low - room), high + room) for _, height in straight(*line, *ends)]
    caption = telling.words.label("web.own_and_right_line" if with_right_line else "web.own_line")
    across, up = (to_text(telling.story[f"{axis}_label"]) or axis for axis in "xy")
    y_range = (min(low, *reached) - room / 60, max(high, *reached) + room / 60)
    figure = Figure(
        "own", points, curves=tuple(curves), y_range=y_range, alt=caption, x_label=across, y_label=up
    )
    return {"figures": views.pictures([figure]), "caption": caption}


def form_view(
    views: Views,
    problem: Problem,
    answers: Answers,
    marked: MarkedProblem | None = None,
    reveals: bool = False,
) -> View:
    """The problem with these answers filled in, and the marks of `marked`: with keys only if it `reveals`."""
    telling = marked.telling if marked else views.telling(problem)
    read = readings(telling, problem, answers)
    parts = []
    for index, part in enumerate(problem.parts):
        typed, mark = answers.get(part.id, ""), None
        if marked and reveals:
            mark = mark_view(views, marked.parts[index])
        elif marked:
            mark = mark_view(views, marked.parts[index], diagnosis_alone(telling, marked.parts[index].mark))
        is_stale = bool(marked and marked.parts[index].mark.typed != typed and not reveals)
        chosen = typed.replace(",", " ").split()
        parts.append(
            views.part(part)
            | {"typed": typed, "chosen": chosen, "read": read[part.id], "mark": mark, "is_stale": is_stale}
        )
    view = views.on_its_own(problem) | {
        "number": problem.number,
        "parts": parts,
        "plot": None,
        "solution": None,
    }
    has_numbers = any(not part.option_texts for part in problem.parts)
    view["keep_places"] = views.words.label("lms.keep_places", places=problem.working_places) * (
        has_numbers and problem.working_places > 0
    )
    if marked:
        score, out_of = (short_text(each, 2) for each in total(marked.parts))
        view["points"] = views.words.label("report.score", score=score, out_of=out_of)
        view["plot"] = own_line_plot(
            views, marked, reveals and {"slope", "intercept"} <= telling.values.keys()
        )
    return view | {"solution": views.solution(telling, problem) if reveals else None}
