"""What every page handler shares: the open assignments, the secrets, the limits, and how a page is made."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime

from flask import Response, current_app, request

from slopewise.render.pages import render_template
from slopewise.render.wording import Wording, languages, wording
from slopewise.web.jobs import Jobs
from slopewise.web.limits import Limit
from slopewise.web.school import School


@dataclass
class Site:
    school: School
    jobs: Jobs
    # Where students go, with no slash at the end; empty while only this computer can reach it.
    address: str
    has_practice: bool
    # New at each start, so that nothing on the disk opens the teacher's pages.
    teacher_secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    form_secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    # Wrong guesses at one access code, and at any from one address. Right ones don't count.
    guesses_at_a_code: Limit = field(default_factory=lambda: Limit(10, 300))
    guesses: Limit = field(default_factory=lambda: Limit(100, 60))
    saves: Limit = field(default_factory=lambda: Limit(600, 60))
    practice: Limit = field(default_factory=lambda: Limit(3000, 60))


def site() -> Site:
    found: Site = current_app.extensions["slopewise"]
    return found


def students_address() -> str:
    return site().address or request.host_url.rstrip("/")


def visitors_words() -> Wording:
    """For a page that belongs to no assignment: in the language asked for, or else the browser's."""
    asked = request.args.get("language")
    return wording(
        asked if asked in languages() else request.accept_languages.best_match(languages(), "en") or "en"
    )


def clock_time(moment: float) -> str:
    return datetime.fromtimestamp(moment).astimezone().strftime("%Y-%m-%d %H:%M %Z")


def page(template: str, words: Wording, status: int = 200, **values: object) -> Response:
    return Response(
        render_template(f"web/{template}.html", say=words.label, language=words.language, **values), status
    )
