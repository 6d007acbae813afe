"""The application: its pages, and the checks and headers that every request gets."""

import secrets
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, request
from werkzeug.exceptions import HTTPException

from slopewise import templates
from slopewise.core.errors import SlopewiseError
from slopewise.web import marking_pages, online_pages, quiz_pages  # noqa: F401 (they add their routes)
from slopewise.web.jobs import Jobs
from slopewise.web.practising import practising
from slopewise.web.school import School
from slopewise.web.site import Site, page, visitors_words
from slopewise.web.students import students
from slopewise.web.teaching import MOST_UPLOAD_MEGABYTES, teaching

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
# A whole exam's answers fit many times over.
_MOST_STUDENT_BYTES = 256 * 1024
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # A student's address is their secret.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_STYLES = ("pages/style.css", "report/style.css", "web/static/app.css")


def _refuse_other_sites() -> None:
    """Browsers say where a form comes from. The teacher's forms carry a secret as well."""
    origin, relation = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    is_foreign = (
        relation not in ("same-origin", "none")
        if relation
        else origin and urlsplit(origin).netloc != request.host
    )
    if request.method == "POST" and is_foreign:
        abort(403, "This form was sent from another site.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers["Cache-Control"] = (
        "max-age=600" if request.endpoint in ("static", "styles") else "no-store"
    )
    return response


def _explain(error: Exception) -> Response:
    """A student is told nothing of files or of the server."""
    words, status = visitors_words(), error.code or 500 if isinstance(error, HTTPException) else 500
    message = words.label({404: "web.not_found", 429: "web.slow_down"}.get(status, "web.failed"))
    if isinstance(error, HTTPException) and status in (400, 403):
        message = error.description or message
    if status == 413 and request.blueprint == "teacher":
        message = f"That upload is over the limit of {MOST_UPLOAD_MEGABYTES} MB. Send it in several goes."
    if isinstance(error, SlopewiseError):
        current_app.logger.error("%s", error)
    return page("student/error", words, status, message=message)


@cache
def _style_sheet() -> str:
    return "\n".join((templates.FOLDER / name).read_text("utf-8") for name in _STYLES)


def make_app(
    folder: Path, address: str = "", hosts: Sequence[str] = (), practice: bool = True, port: int = 0
) -> Flask:
    """`address` is where students go, and `hosts` the names by which it may be reached besides loopback's."""
    app = Flask(__name__, static_folder=templates.FOLDER / "web/static")
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        TRUSTED_HOSTS=[*LOOPBACK_NAMES, *hosts],
        MAX_CONTENT_LENGTH=_MOST_STUDENT_BYTES,
        # Browsers share cookies between a computer's ports.
        SESSION_COOKIE_NAME=f"slopewise-{port}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=address.startswith("https:"),
    )
    school = School(folder)
    app.extensions["slopewise"] = Site(school, Jobs(school), address, practice)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    for kind in (HTTPException, SlopewiseError):
        app.register_error_handler(kind, _explain)
    app.add_url_rule("/style.css", "styles", lambda: Response(_style_sheet(), mimetype="text/css"))
    for blueprint in (students, practising, teaching):
        app.register_blueprint(blueprint)
    return app
