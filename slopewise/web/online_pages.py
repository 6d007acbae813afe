"""The teacher's pages for a sheet answered online: its rules, access slips and extensions."""

import io
from datetime import datetime
from typing import Literal

from flask import Response, abort, request, send_file
from msgspec.structs import replace
from werkzeug import Response as AnyResponse

from slopewise.core.errors import InputError
from slopewise.core.tables import csv_bytes
from slopewise.core.user_values import whole_number
from slopewise.grader.online import Rules, Work
from slopewise.grader.record import has_answers
from slopewise.render.pdf import typeset
from slopewise.web.qr import qr_svg
from slopewise.web.site import clock_time, site, students_address
from slopewise.web.teaching import back_to, course_named, teachers_page, teaching

_MOST_TRIES = 20
_MODES: dict[str, Literal["off", "homework", "exam"]] = {"off": "off", "homework": "homework", "exam": "exam"}


def _moment(field: str) -> float | None:
    """A time on this computer's clock."""
    text = request.form.get(field, "")
    try:
        return datetime.fromisoformat(text).timestamp() if text else None
    except (ValueError, OverflowError, OSError):
        raise InputError(f'"{text[:40]}" isn\'t a date and time. Write it as 2027-03-01 09:00.') from None


def _for_field(moment: float | None) -> str:
    return datetime.fromtimestamp(moment).isoformat(timespec="minutes") if moment else ""


@teaching.get("/a/<name>/online")
def online(name: str) -> Response:
    course = course_named(name)
    rules, rows = course.store.rules() if course.is_online else Rules(), []
    if course.is_online:
        access, work, sitting = (
            course.store.access(list(course.places)),
            course.store.work(),
            course.sitting(),
        )
        for code, each in access.items():
            own = work.get(code, Work())
            started = sum(map(has_answers, own.drafts.values()))
            rows.append(
                {
                    "label": sitting.label(code),
                    "access": each,
                    "started": started,
                    "tries": sum(map(len, own.tries.values())),
                    "closes": _for_field(each.closes),
                }
            )
    times = {
        "opens": _for_field(rules.opens),
        "closes": _for_field(rules.closes),
        "now": clock_time(datetime.now().timestamp()),
    }
    return teachers_page(
        "online",
        course=course,
        rules=rules,
        times=times,
        rows=rows,
        address=students_address(),
        is_local=not site().address,
    )


@teaching.post("/a/<name>/online")
def set_rules(name: str) -> AnyResponse:
    course, opens, closes = course_named(name), _moment("opens"), _moment("closes")
    if opens and closes and closes < opens:
        raise InputError("It would close before it opens. Correct one of the times.")
    mode, tries = (
        _MODES.get(request.form.get("mode", "")) or abort(400),
        whole_number(request.form.get("tries"), "Tries", 1, _MOST_TRIES),
    )
    course.store.access(list(course.places))
    course.store.set_rules(replace(course.store.rules(), mode=mode, tries=tries, opens=opens, closes=closes))
    return back_to(".online", "Saved.", name=name)


@teaching.post("/a/<name>/release")
def release(name: str) -> AnyResponse:
    store, released = course_named(name).store, request.form.get("released") == "yes"
    # Hiding them again mustn't reopen the sheet to those who have seen them.
    rules, now = store.rules(), datetime.now().timestamp() - 60
    closes = min(rules.closes or now, now) if released else rules.closes
    store.set_rules(replace(rules, released=released, closes=closes))
    return back_to(
        ".online",
        "Students now see their marks and solutions."
        if released
        else "They are hidden again. The sheet stays closed until you change its closing time.",
        name=name,
    )


@teaching.post("/a/<name>/online/<code>")
def change_access(name: str, code: str) -> AnyResponse:
    course, action = course_named(name), request.form.get("action")
    if code not in course.places:
        abort(404)
    if action == "renew":
        course.store.renew_access(code)
    elif action == "reopen" and course.store.rules().mode == "exam":
        course.store.reopen(code)
    else:
        closes, held = _moment("closes"), course.store.access([code])[code].closes
        if closes and course.store.rules().released and (held or 0) < datetime.now().timestamp():
            raise InputError(
                "This student can already see the solutions. If they should still have more time, hide the "
                "marks and solutions, set the extension, and release them again."
            )
        course.store.extend(code, closes)
    told = {
        "renew": "has a new link and access code; the old ones no longer work",
        "reopen": "can change their answers again",
    }
    return back_to(
        ".online",
        f"{course.sitting(code).label(code)} {told.get(action or '', 'has their closing time saved')}.",
        name=name,
    )


@teaching.get("/a/<name>/slips.<any(pdf,csv):kind>")
def slips(name: str, kind: str) -> Response:
    course, address = course_named(name), students_address()
    access, say = course.store.access(list(course.places)), course.views.words.label
    people = [
        (each.student, access[each.code], f"{address}/s/{access[each.code].link}")
        for each in course.assignment.outlines
    ]
    if kind == "csv":
        rows = (
            [
                own.code,
                *(getattr(student, field, "") for field in ("name", "id", "email")),
                own.access_code,
                link,
            ]
            for student, own, link in people
        )
        content = csv_bytes([["code", "name", "id", "email", "access_code", "link"], *rows])
    else:
        view = course.views.common() | {
            "scan": course.views.words.verbatim("web.slip_scan", address=address),
            "private": say("web.slip_private"),
            "slips": [
                {
                    "name": student.name if student else "",
                    "code": own.code,
                    "access_code": own.access_code,
                    "qr": qr_svg(link),
                }
                for student, own, link in people
            ],
        }
        content = site().jobs.wait_for(lambda: typeset("slips", view, tagged=False))
    return send_file(io.BytesIO(content), as_attachment=True, download_name=f"access-slips.{kind}")
