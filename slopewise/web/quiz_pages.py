"""The teacher's pages for making sheets: the bank, a new quiz, downloads and exports."""

import csv
import io
import json
import secrets
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import count, groupby
from pathlib import Path
from typing import Any

from flask import Response, abort, request, send_file, url_for
from werkzeug import Response as AnyResponse

import slopewise
from slopewise import practice
from slopewise.core.assignment import MARKS_FOLDER, STUDENT_FOLDER, TEACHER_FOLDER
from slopewise.core.errors import InputError, counted
from slopewise.core.user_values import one_of, whole_number
from slopewise.exercises import topics
from slopewise.generator.exporting import LMS_FORMATS
from slopewise.generator.generating import Generated
from slopewise.generator.starters import ready_quiz, ready_quizzes
from slopewise.grader.reports.feedback_pages import TO_PRINT, volumes_to_print
from slopewise.render.markup import HTML
from slopewise.render.notation import notations
from slopewise.render.views import View, Views
from slopewise.render.wording import languages, wording
from slopewise.web.answer_forms import form_view
from slopewise.web.qr import qr_svg
from slopewise.web.school import Course
from slopewise.web.site import site
from slopewise.web.teaching import (
    Uploads,
    as_job,
    corrections,
    course_named,
    safe_name,
    teachers_page,
    teaching,
)

_EXPORTS_FOLDER = f"{TEACHER_FOLDER}/exports"
_ENDINGS = {"moodle": "xml", "blackboard": "txt", "json": "json"}
_PURPOSES = {
    "print-all": "Every worksheet, to print",
    "answer-pages": "Answer pages, to scan",
    "key": "The answer key",
    "solutions": "Worked solutions",
}


@teaching.get("")
def home() -> Response:
    school, address = site().school, site().address
    courses = sorted(school.courses(fresh=True).values(), key=lambda each: str(each.stamp), reverse=True)
    return teachers_page(
        "home",
        courses=courses,
        faults=school.faults,
        folder=school.root.resolve(),
        address=address,
        qr=address and qr_svg(address),
    )


@cache
def _bank() -> list[tuple[str, list[Any]]]:
    listed = groupby(slopewise.list_exercises(), key=lambda each: each.topic)
    return [(wording("en").topics[topic], list(found)) for topic, found in listed]


@teaching.get("/new")
def new_quiz() -> Response:
    named = {each: wording(each).label("language.name") for each in languages()}
    ready = {
        name: wording("en").topics.get(name, name.replace("-", " ").capitalize()) for name in ready_quizzes()
    }
    return teachers_page("new", bank=_bank(), ready=ready, notations=list(notations()), languages=named)


@teaching.get("/bank/<exercise>")
def preview(exercise: str) -> Response:
    if exercise not in topics():
        abort(404)
    drawn = practice.drawn(exercise, secrets.randbelow(10**12), "en")
    views, problem = Views(drawn.assignment, HTML), drawn.problem
    telling = views.telling(problem)
    names = dict.fromkeys(wrong.misconception for part in problem.parts for wrong in part.wrong)
    view = form_view(views, problem, {}, reveals=True) | {
        "heading": telling.exercise.title,
        "is_editable": False,
    }
    errors = [HTML.phrase(telling.misconception(name, "did")) for name in names]
    return teachers_page(
        "preview-piece" if request.headers.get("Slopewise-Fragment") else "preview",
        problem=view,
        errors=errors,
    )


def _picked_quiz() -> Iterator[str]:
    """The form as a quiz file. JSON's strings and lists are TOML's too."""
    form = request.form

    def line(name: str, value: object) -> str:
        return f"{name} = {json.dumps(value, ensure_ascii=False)}"

    yield from (
        line(name, " ".join(form[name].split()))
        for name in ("title", "language", "notation", "paper")
        if form.get(name, "").strip()
    )
    yield line("decimals", whole_number(form.get("decimals", "2"), "Decimal places", 0, 8))
    yield from (line(name, True) for name in ("shuffle", "formula_sheet", "answer_page") if name in form)
    picked = [each for _, found in _bank() for each in found if each.id in form.getlist("exercise")]
    if not picked:
        raise InputError("No exercise is ticked. Tick at least one, or choose a ready quiz or a quiz file.")
    for each in picked:
        yield from ("", "[[problem]]", line("exercise", each.id))
        yield line(
            "count", whole_number(form.get(f"count-{each.id}", "1"), f"The count of {each.title}", 1, 100)
        )
        if (asked := form.getlist(f"ask-{each.id}")) and set(asked) != set(each.ask):
            yield line("ask", asked)
        yield from [line("choices", True)] * (f"choices-{each.id}" in form)


def _one_column(cells: list[str]) -> bytes:
    csv.writer(out := io.StringIO(), quoting=csv.QUOTE_ALL).writerows([each] for each in cells)
    return out.getvalue().encode()


def _class_list(uploads: Uploads) -> dict[str, Any]:
    names = [each.strip() for each in request.form.get("names", "").splitlines() if each.strip()]
    if files := uploads.files("roster"):
        return {"roster": files[0], "columns": corrections()}
    if names:
        return {"roster": uploads.written("roster", "the names", _one_column(["name", *names]))}
    if not request.form.get("sheets"):
        raise InputError("Say who the sheets are for: choose a class list, type the names, or give a number.")
    return {"sheets": whole_number(request.form["sheets"], "The number of sheets", 1, 20_000)}


def made_view(made: Generated, name: str) -> View:
    """For the page of a finished job."""
    return {
        "summary": f"Made {counted(made.sheets, 'sheet')}.",
        "warnings": made.warnings,
        "columns": made.columns,
        "made": name,
    }


def unused_folder(title: str) -> Path:
    name = safe_name(title.replace("/", " ").replace("\\", " ")[:45]) or "quiz"
    paths = (site().school.root / (name if number == 1 else f"{name} {number}") for number in count(1))
    return next(
        path
        for path in paths
        if not path.exists() and path.name not in (STUDENT_FOLDER, TEACHER_FOLDER, MARKS_FOLDER)
    )


@teaching.post("/new")
def make_quiz() -> AnyResponse:
    def prepare(uploads: Uploads) -> Callable[[], View]:
        files, ready = uploads.files("quiz"), request.form.get("ready")
        if files:
            quiz, title = files[0], files[0].stem
        else:
            text = ready_quiz(ready) if ready else "\n".join([*_picked_quiz(), ""]).encode()
            quiz, title = uploads.written("quiz", "the quiz", text), ready or "quiz"
        options: View = _class_list(uploads) | {"formats": ["pdf", "html", *request.form.getlist("formats")]}
        folder = unused_folder(request.form.get("title", "").strip() or title)
        return lambda: made_view(slopewise.generate(quiz, folder, trusted=False, **options), folder.name)

    return as_job("Making the sheets", url_for(".new_quiz"), prepare)


def _downloads(course: Course) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for stem, purpose in _PURPOSES.items():
        for path in sorted(
            each
            for folder in (STUDENT_FOLDER, TEACHER_FOLDER)
            for each in (course.folder / folder).glob(f"{stem}*")
        ):
            late = path.stem.removeprefix(stem).replace("-from-", ", from sheet ")
            found.setdefault(purpose + late, []).append(path.relative_to(course.folder).as_posix())
    others = {
        "One file a student, to send": "students/each",
        "An empty table for the answers": "responses.csv",
        "How to set up a form": "teacher/form-setup.txt",
    }
    return found | {purpose: [name] for purpose, name in others.items() if (course.folder / name).exists()}


@teaching.get("/a/<name>")
def sheets(name: str) -> Response:
    course = course_named(name)
    return teachers_page("sheets", course=course, downloads=_downloads(course), formats=LMS_FORMATS)


def _zipped(paths: Iterable[Path], root: Path) -> io.BytesIO:
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in paths:
            archive.write(path, path.relative_to(root))
    out.seek(0)
    return out


@teaching.get("/a/<name>/files/<path:file>")
def download(name: str, file: str) -> Response:
    course = course_named(name)
    if file == "quiz.toml":
        return send_file(io.BytesIO(course.assignment.header.quiz.encode()), "text/plain", True, file)
    root, path = course.folder.resolve(), (course.folder / file.replace("\0", "?")).resolve()
    inside = path.relative_to(root).parts if path.is_relative_to(root) else ()
    if not inside or inside[0] not in (STUDENT_FOLDER, TEACHER_FOLDER, MARKS_FOLDER, "responses.csv"):
        abort(404)
    if inside[0] == MARKS_FOLDER:
        site().jobs.wait_for(partial(site().jobs.publish, course))
    if not path.exists():
        abort(404)
    volumes = volumes_to_print(root) if path == root / TO_PRINT else []
    if path.is_dir() or len(volumes) > 1:
        zipped = _zipped(volumes or sorted(path.rglob("*")), path.parent)
        return send_file(zipped, as_attachment=True, download_name=f"{path.stem}.zip")
    return send_file(path, as_attachment=True, conditional=False)


@teaching.post("/a/<name>/add")
def add_students(name: str) -> AnyResponse:
    course = course_named(name)

    def prepare(uploads: Uploads) -> Callable[[], View]:
        quiz = uploads.written("quiz", "the quiz", course.assignment.header.quiz.encode())
        formats = [
            each
            for each in ("pdf", "html", "docx")
            if any((course.folder / STUDENT_FOLDER).glob(f"*.{each}"))
        ]
        options: View = _class_list(uploads) | {"formats": formats or ["none"]}
        return lambda: made_view(
            slopewise.generate(quiz, course.folder, add=True, trusted=False, **options), name
        )

    return as_job("Adding students", url_for(".sheets", name=name), prepare)


@teaching.post("/a/<name>/export")
def export(name: str) -> AnyResponse:
    course, form = course_named(name), one_of(request.form.get("to"), "The format", [*LMS_FORMATS, "json"])
    choices = "choices" in request.form and form in ("canvas", "blackboard")
    target = course.folder / _EXPORTS_FOLDER / f"{form}.{_ENDINGS.get(form, 'zip')}"
    most = request.form.get("max_mb") or "2"

    def work() -> View:
        exported = slopewise.export_with_steps(course.folder, form, target, choices, most)
        steps = exported.steps.replace(f"{target.parent}/", "").replace(f"{target.parent}\\", "")
        files = [path.relative_to(course.folder).as_posix() for path in exported.files]
        return {
            "summary": "The export is ready. It has the answers inside.",
            "warnings": exported.warnings,
            "steps": steps,
            "files": files,
            "course": course,
        }

    return as_job("Exporting", url_for(".sheets", name=name), lambda uploads: work)
