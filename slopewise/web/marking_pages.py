"""The teacher's pages for answers and marks."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from flask import Response, abort, request, url_for
from werkzeug import Response as AnyResponse

import slopewise
from slopewise.core.errors import InputError, counted
from slopewise.core.numbers import short_text
from slopewise.core.problem import Part
from slopewise.grader.class_marking import mark_class
from slopewise.grader.overrides import Overrider
from slopewise.grader.record import REPEATS, has_answers
from slopewise.grader.reports.class_report import ClassReport
from slopewise.grader.results import Graded
from slopewise.render.markup import to_text
from slopewise.render.views import View
from slopewise.web.answer_forms import LONGEST_ANSWER, form_view
from slopewise.web.quiz_pages import made_view, unused_folder
from slopewise.web.school import Course
from slopewise.web.site import site
from slopewise.web.teaching import (
    Uploads,
    as_job,
    back_to,
    corrections,
    course_named,
    safe_name,
    teachers_page,
    teaching,
)


@lru_cache(maxsize=2)
def _report_at(course: Course, version: Hashable) -> View:
    sitting, graded = course.sitting(), Graded()
    report = ClassReport(course.folder, sitting, graded)
    mark_class(sitting, graded, report)
    return report.view()


def _report(course: Course) -> View:
    return _report_at(course, course.version())


def _graded_view(graded: Graded, course: Course) -> View:
    summary = f"{counted(len(graded.present), 'student')} marked, {len(graded.absent)} with no answers."
    shown = {"columns": graded.columns, "unused": graded.unused_columns, "moved": graded.moved}
    return {"summary": summary, "warnings": graded.warnings, "course": course, "is_graded": True, **shown}


@teaching.get("/a/<name>/answers")
def answers(name: str) -> Response:
    course = course_named(name)
    sitting = course.sitting()
    held = (each for found in sitting.record.submissions.values() for each in found if not each.withdrawn)
    people = {code: sitting.label(code) for code in course.places}
    return teachers_page(
        "answers", course=course, people=people, sources=[*dict.fromkeys(each.source for each in held)]
    )


@teaching.post("/a/<name>/answers")
def grade(name: str) -> AnyResponse:
    course = course_named(name)

    def prepare(uploads: Uploads) -> Callable[[], View]:
        files, columns = uploads.files("responses"), corrections()
        if not files:
            raise InputError("Choose a response file, or scans of the answer pages.")
        # Several are scans, which go by their folder's name.
        batch = files[0].parent.with_name(
            f"{safe_name(files[0].stem)}_and_{len(files) - 1}_more".replace(" ", "_")
        )
        source = files[0] if len(files) == 1 else files[0].parent.rename(batch)
        return lambda: _graded_view(slopewise.grade(course.folder, source, columns=columns), course)

    return as_job("Marking", url_for(".answers", name=name), prepare)


def _prompt(part: Part) -> View:
    return {
        "id": part.id,
        "name": part.name.replace("_", " "),
        "kind": "letter" if part.option_texts else part.kind,
        "title": to_text(part.prompt),
    }


@teaching.get("/a/<name>/key-in")
def key_in(name: str) -> AnyResponse:
    course, wanted = course_named(name), request.args.get("student", "").strip()
    sitting = course.sitting()
    try:
        code = Overrider(sitting).code_of(wanted) if wanted else ""
    except InputError:
        found = [code for code in course.places if wanted.casefold() in sitting.label(code).casefold()]
        if len(found) != 1:
            return back_to(
                ".key_in", f'{"No" if not found else "More than one"} sheet fits "{wanted[:60]}".', name=name
            )
        code = found[0]
    # What already counts is filled in, so that saving doesn't blank it.
    handed_in = sitting.handed_in(code)
    typed = {} if handed_in.drawn else handed_in.answers
    return teachers_page(
        "key-in",
        course=course,
        code=code if code in course.places else "",
        people={each: sitting.label(each) for each in course.places},
        parts=[*map(_prompt, course.sheet(code).parts)] if code in course.places else [],
        typed=typed,
        done=sum(
            any(has_answers(each.answers) for each in sitting.record.counted(one)) for one in course.places
        ),
    )


@teaching.post("/a/<name>/key-in/<code>")
def keyed_in(name: str, code: str) -> AnyResponse:
    course = course_named(name)
    parts = course.sheet(code).parts if code in course.places else abort(404)
    slopewise.enter(
        course.folder,
        code,
        {each.id: request.form.get(each.id, "")[:LONGEST_ANSWER] for each in parts},
        refresh=False,
    )
    site().jobs.touch(course)
    result = course.sitting(code).marked(code).result()
    unreadable = ", ".join(each.id for each in result.parts if each.verdict == "unreadable")
    return back_to(
        ".key_in",
        f"{result.label}: {result.score:.4g} out of {result.out_of:.4g}."
        + f" Unreadable: {unreadable}." * bool(unreadable),
        name=name,
    )


@teaching.get("/a/<name>/report")
def report(name: str) -> Response:
    course = course_named(name)
    version = str(hash(course.version()))
    if request.headers.get("Slopewise-Version") == version:
        return Response(status=204)
    template = "report-piece" if "Slopewise-Version" in request.headers else "report"
    return teachers_page(template, **_report(course), course=course, version=version)


@teaching.get("/a/<name>/review")
def review(name: str) -> Response:
    course = course_named(name)
    view = _report(course)
    return teachers_page("review", course=course, queries=view["to_review"], picture=view["picture"])


@teaching.post("/a/<name>/override/<code>/<part>")
def override(name: str, code: str, part: str) -> AnyResponse:
    course, form = course_named(name), request.form
    is_undo = "undo" in form
    points, meant = (
        (None, "") if is_undo else (form.get("points", "").strip() or None, form.get("meant", "").strip())
    )
    if not is_undo and points is None and not meant:
        raise InputError("Fill in what the student meant, or the points.")
    reason = form.get("reason", "").strip() or (
        "taken back" if is_undo else "reviewed by hand" * ("review" in form)
    )
    slopewise.override(course.folder, code, part, points, reason, meant[:LONGEST_ANSWER], refresh=False)
    site().jobs.touch(course)
    if "review" in form:
        return back_to(".review", f"{part} is marked.", name=name)
    return back_to(".student", f"The mark for {part} is saved.", name=name, code=code)


@teaching.get("/a/<name>/students/<code>")
def student(name: str, code: str) -> Response:
    course = course_named(name)
    sitting = course.sitting(code)
    marked = sitting.marked(code) if code in sitting.people else abort(404)
    typed = {each.mark.part.id: each.mark.typed for each in marked.parts()}
    problems = [
        form_view(course.views, each.problem, typed, each, reveals=True) | {"is_editable": False}
        for each in marked.problems
    ]
    return teachers_page(
        "student",
        course=course,
        result=marked.result(),
        problems=problems,
        worth={each.mark.part.id: short_text(each.mark.part.points, 4) for each in marked.parts()},
        overrides=sitting.overrides.get(code, {}),
    )


@teaching.get("/a/<name>/marks")
def marks(name: str) -> Response:
    course = course_named(name)
    view, sitting = _report(course), course.sitting()
    results = {each.code: each for each in view["graded"].present}
    rows = [(code, sitting.label(code), results.get(code)) for code in sitting.listed_people()]
    rules = {each: view[each] for each in ("marking", "voided", "repeats", "imprecise_percent")}
    return teachers_page(
        "marks", course=course, rows=rows, has_marks=bool(results), policies=REPEATS, **rules
    )


@teaching.post("/a/<name>/regrade")
def regrade(name: str) -> AnyResponse:
    course, form = course_named(name), request.form
    options: dict[str, Any] = {"withdraw": form["withdraw"]} if "withdraw" in form else {}
    if "repeats" in form:
        void = form.get("void", "").replace(",", " ").split()
        options = {
            "band": "band" in form,
            "follow_through": "follow_through" in form,
            "imprecise_credit": f"{form.get('imprecise_percent', '').strip()}/100",
            "repeats": form["repeats"],
            "void": void,
            "restore": course.record().decisions.voided,
        }

    def work() -> View:
        # What students have done since the last grading isn't a mark that moved.
        jobs.publish(course)
        return _graded_view(slopewise.regrade(course.folder, **options), course) | {"says_none_moved": True}

    jobs = site().jobs
    return as_job("Regrading", url_for(".marks", name=name), lambda uploads: work)


@teaching.post("/a/<name>/gradebook")
def gradebook(name: str) -> AnyResponse:
    course, form = course_named(name), request.form

    def prepare(uploads: Uploads) -> Callable[[], View]:
        files, column, out_of = (
            uploads.files("export"),
            form.get("column") or None,
            form.get("out_of") or None,
        )
        if not files:
            raise InputError("Choose the gradebook that you exported from your LMS.")

        def work() -> View:
            filled = slopewise.gradebook(course.folder, files[0], column, out_of)
            marks = counted(filled.students, "mark")
            summary = f'Filled {marks} into "{filled.column}". Import this file into the gradebook.'
            return {
                "summary": summary,
                "warnings": filled.warnings,
                "files": [filled.path.relative_to(course.folder).as_posix()],
                "course": course,
            }

        return work

    return as_job("Filling in the gradebook", url_for(".marks", name=name), prepare)


@teaching.post("/a/<name>/reteach")
def reteach(name: str) -> AnyResponse:
    course = course_named(name)
    folder = unused_folder(f"{course.assignment.settings.title[:35]} reteach")
    return as_job(
        "Making second sheets",
        url_for(".marks", name=name),
        lambda uploads: lambda: made_view(slopewise.reteach(course.folder, folder), folder.name),
    )
