"""Practice, with no account. What a visitor got wrong is kept only in their own cookie."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, jsonify, redirect, request, session, url_for
from werkzeug import Response as AnyResponse

from slopewise import practice
from slopewise.core.marks import Answers
from slopewise.core.problem import Problem, Verdict
from slopewise.exercises import TOPICS, topics
from slopewise.grader.marked import MarkedProblem
from slopewise.grader.record import has_answers
from slopewise.render.markup import HTML
from slopewise.render.solution import solution_of
from slopewise.render.telling import Telling
from slopewise.render.views import View, Views, letter
from slopewise.web.answer_forms import answers_sent, form_view, readings
from slopewise.web.site import page, site, visitors_words

practising = Blueprint("practice", __name__, url_prefix="/practice")

_ERRORS_KEPT = 12


@practising.before_request
def _admit() -> None:
    if not site().has_practice:
        abort(404)
    if not site().practice.take(request.remote_addr):
        abort(429)


@practising.get("")
def topic_list(alert: str = "") -> Response:
    words = visitors_words()
    return page("student/topics", words, topics={name: words.topics[name] for name in TOPICS}, alert=alert)


@practising.get("/<topic>")
def next_problem(topic: str) -> AnyResponse:
    if topic not in TOPICS:
        abort(404)
    language, last = visitors_words().language, request.args.get("after", "")
    found = practice.next_problem(topic, session.get("errors", []), last, language, site().school.is_set)
    if found is None:
        return topic_list("web.none_left")
    drawn, error = found
    return redirect(
        url_for(
            ".problem", exercise=drawn.problem.exercise, seed=drawn.seed, language=language, aim=error or None
        )
    )


def _drawn(exercise: str, seed: int) -> tuple[practice.Drawn, str]:
    """The problem, or with ?steps= one of its parts in steps; and the name of that part."""
    if exercise not in topics() or seed >= 10**12:
        abort(404)
    language, part = visitors_words().language, request.args.get("steps", "")
    whole = practice.drawn(exercise, seed, language)
    if site().school.is_set(whole.problem):
        abort(redirect(url_for(".next_problem", topic=topics()[exercise], language=language)))
    if part and (
        part not in {each.name for each in whole.problem.parts} or not practice.steps_behind(whole, part)
    ):
        abort(404)
    return (practice.in_steps(exercise, seed, language, part) if part else whole), part


def _hints(telling: Telling, problem: Problem) -> Iterator[tuple[str, str]]:
    """The worked solution a line at a time. What is asked for gets its formula, but not its value."""
    asked = {
        name for part in problem.parts for name in (part.name, *part.rows, *telling.graph.numbers(part.name))
    }
    rows = {row for part in problem.parts for row in part.rows}
    for line in (each for each in solution_of(telling, problem).lines if each.step not in rows):
        working, step = line.working, telling.graph.steps[line.step]
        if not asked.isdisjoint({line.step, *telling.graph.upstream.get(line.step, ())}):
            has_formula = line.step in telling.graph.main and not step.kind.is_chosen
            formula = (
                telling.equations.in_letters(telling.graph.main[line.step], telling.values)
                if has_formula
                else ""
            )
            symbol = telling.symbols.get(line.step)
            working = (
                rf"$\displaystyle {f'{symbol} = ' if symbol else ''}{formula}$"
                if formula and formula != symbol
                else ""
            )
        if line.words or working:
            yield HTML.phrase(line.words), HTML.phrase(telling.words.local(working))


def _remember(marked: MarkedProblem) -> None:
    """An error joins the list when it is made, and leaves it when a part that would expose it is right."""
    made = [name for part in marked.parts for name in part.misconceptions]
    right = [each.mark.part for each in marked.parts if each.mark.verdict is Verdict.CORRECT]
    # Correcting the very problem that it was made in doesn't show that it is mended.
    is_fresh = session.get("erred_in") != marked.problem.code
    kept = [
        name
        for name in session.get("errors", [])
        if name not in made and not (is_fresh and any(p.exposes(name) for p in right))
    ]
    session["errors"] = [*kept, *dict.fromkeys(made)][-_ERRORS_KEPT:]
    if made:
        session["erred_in"] = marked.problem.code


def _slip_words(views: Views, marked: MarkedProblem) -> str:
    wrong = (
        each.mark.part for each in marked.parts if each.mark.verdict in (Verdict.INCORRECT, Verdict.IMPRECISE)
    )
    first = next(wrong, None)
    return (
        views.words.label("web.first_slip", part=letter(first)) if first else views.words.label("web.no_slip")
    )


def _view(drawn: practice.Drawn, in_steps: bool, answers: Answers) -> View:
    views, problem, action = Views(drawn.assignment, HTML), drawn.problem, request.form.get("action")
    telling = views.telling(problem)
    is_readable = all(each for each, _ in readings(telling, problem, answers).values())
    is_checked = action == "solve" or (action == "check" and is_readable and has_answers(answers))
    marked = drawn.marked(answers) if is_checked else None
    if marked and action == "check":
        _remember(marked)
    view = form_view(views, problem, answers, marked, reveals=action == "solve")
    hints = list(_hints(telling, problem))
    shown = min(len(hints), max(0, request.form.get("hints", 0, int)) + (action == "hint"))
    wrong = (
        [each.mark.part for each in marked.parts if each.mark.verdict is Verdict.INCORRECT] if marked else []
    )
    status = views.words.label("web.all_right") if marked and marked.is_right else ""
    aim = request.args.get("aim", "")
    return view | {
        "heading": telling.exercise.title,
        "is_editable": action != "solve",
        "hints": hints[:shown],
        "has_more_hints": shown < len(hints),
        "slips": [
            (each.name, letter(each))
            for each in wrong
            if not in_steps and practice.steps_behind(drawn, each.name)
        ],
        "status": _slip_words(views, marked) if marked and in_steps else status,
        "notice": "",
        "aim": HTML.phrase(views.words.say("web.aimed", did=telling.misconception(aim, "did")))
        if practice.exposes(problem, aim)
        else "",
    }


@practising.route("/<exercise>/<int:seed>", methods=["GET", "POST"])
def problem(exercise: str, seed: int) -> Response:
    (drawn, part), words = _drawn(exercise, seed), visitors_words()
    here = url_for(".problem", exercise=exercise, seed=seed, language=words.language)
    return page(
        "student/practice-problem" if request.headers.get("Slopewise-Fragment") else "student/practice",
        words,
        problem=_view(drawn, bool(part), answers_sent(drawn.problem)),
        title=words.topics[topics()[exercise]],
        in_steps=bool(part),
        here=here,
        action=request.full_path,
        read=url_for(".read", exercise=exercise, seed=seed, language=words.language, steps=part or None),
        onward=url_for(".next_problem", topic=topics()[exercise], after=exercise, language=words.language),
    )


@practising.post("/<exercise>/<int:seed>/read")
def read(exercise: str, seed: int) -> Response:
    drawn, _ = _drawn(exercise, seed)
    return jsonify(
        readings=readings(
            Telling.of(drawn.assignment, drawn.problem), drawn.problem, answers_sent(drawn.problem)
        )
    )
