"""What the teacher's pages share: who may see them, their frame, uploads, and long jobs."""

import re
import secrets
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, redirect, request, session, url_for
from werkzeug import Response as AnyResponse

from slopewise.core.errors import InputError, SlopewiseError
from slopewise.render.wording import wording
from slopewise.web.school import Course
from slopewise.web.site import page, site

teaching = Blueprint("teacher", __name__, url_prefix="/teacher")

MOST_UPLOAD_MEGABYTES = 200
MOST_FILES = 1000
# Most jobs end in this time, and then no page of progress is shown.
_PATIENCE_SECONDS = 2


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


@teaching.before_request
def _admit() -> None:
    if request.endpoint == "teacher.sign_in":
        return
    if not session.get("is_teacher"):
        abort(403, "Open the teacher's link that Slopewise printed when it started. It is new at each start.")
    request.max_content_length = MOST_UPLOAD_MEGABYTES * 2**20
    request.max_form_memory_size, request.max_form_parts = 2**21, 2 * MOST_FILES + 3000
    if request.method == "POST" and not _is_same(request.form.get("form_secret", ""), site().form_secret):
        abort(
            403,
            "This form is from before Slopewise was restarted. Go back, reload the page and send it again.",
        )


@teaching.get("/enter/<secret>")
def sign_in(secret: str) -> AnyResponse:
    if not _is_same(secret, site().teacher_secret):
        abort(
            403 if site().guesses.take(request.remote_addr) else 429, "This isn't the current teacher's link."
        )
    session["is_teacher"] = True
    return redirect(url_for(".home"))


@teaching.post("/leave")
def sign_out() -> AnyResponse:
    session.clear()
    return redirect("/", 303)


def teachers_page(template: str, status: int = 200, **values: object) -> Response:
    shared = {
        "form_secret": site().form_secret,
        "url_for": url_for,
        "endpoint": request.endpoint,
        "course": None,
    }
    return page(
        f"teacher/{template}", wording("en"), status, **shared | {"told": session.pop("told", "")} | values
    )


def course_named(name: str) -> Course:
    return site().school.courses(fresh=True).get(name) or abort(404)


def back_to(endpoint: str, told: str, **values: Any) -> AnyResponse:
    """After a change: the page again, with a word on what was done."""
    session["told"] = told[:600]
    return redirect(url_for(endpoint, **values), 303)


@teaching.errorhandler(SlopewiseError)
def _refused(error: SlopewiseError) -> Response:
    return teachers_page("result", 400, title="That didn't work", error=str(error), origin="")


def safe_name(text: str) -> str:
    """For a file or folder on any system."""
    name = re.sub(r"[^\w. ()-]+", " ", re.split(r"[/\\]", text)[-1]).strip(". -")[-50:].strip(". -")
    return f"_{name}" if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?|replaced-.*", name) else name


class Uploads:
    """The request's files in a scratch folder, which lasts until their job ends."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="slopewise-"))

    def files(self, field: str) -> list[Path]:
        sent = [each for each in request.files.getlist(field) if each.filename]
        if len(sent) > MOST_FILES:
            raise InputError(f"That is more than {MOST_FILES:,} files. Send them in several goes.")
        (folder := self.folder / field).mkdir(exist_ok=True)
        paths = []
        for number, each in enumerate(sent):
            path = folder / (safe_name(each.filename or "") or "upload")
            paths.append(path.with_name(f"{number} {path.name}") if path.exists() else path)
            each.save(paths[-1])
        return paths

    def written(self, field: str, name: str, content: bytes) -> Path:
        (folder := self.folder / field).mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
        return folder / name

    def plain(self, message: str) -> str:
        """With each upload under the name that the teacher knows."""
        return re.sub(rf"{re.escape(str(self.folder))}[/\\](?:[^/\\\s]+[/\\])?", "", message)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def corrections() -> dict[str, str]:
    lines = [each for each in request.form.get("columns", "").splitlines() if each.strip()]
    if not all("=" in each for each in lines):
        raise InputError('Write each column as what it holds, "=" and its heading, as in: 1a = Slope')
    return {role.strip(): heading.strip() for role, _, heading in (each.partition("=") for each in lines)}


def as_job(
    title: str, origin: str, prepare: Callable[[Uploads], Callable[[], dict[str, Any]]]
) -> AnyResponse:
    """`prepare` reads the request, and returns the work, which gives what teacher/result.html shows."""
    uploads = Uploads()
    try:
        work = prepare(uploads)
    except BaseException:
        uploads.remove()
        raise

    def run() -> dict[str, Any]:
        try:
            result = work()
        except SlopewiseError as error:
            return {"error": uploads.plain(str(error))}
        finally:
            uploads.remove()
        return result | {"warnings": [*map(uploads.plain, result.get("warnings", ()))]}

    name = site().jobs.start(title, origin, run)
    wait([site().jobs.started[name].future], _PATIENCE_SECONDS)
    return redirect(url_for(".job", name=name), 303)


@teaching.get("/jobs/<name>")
def job(name: str) -> Response:
    found = site().jobs.started.get(name) or abort(404)
    if not found.future.done():
        return teachers_page("progress", title=found.title, step=found.step)
    result = found.future.result()
    return teachers_page(
        "result", 400 if "error" in result else 200, **{"title": found.title, "origin": found.origin} | result
    )
