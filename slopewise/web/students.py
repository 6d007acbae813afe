"""A student's own sheet: homework with a few tries at each problem, or an exam."""

import time
from dataclasses import dataclass
from functools import cached_property

from flask import Blueprint, Response, abort, jsonify, redirect, request
from werkzeug import Response as AnyResponse

from slopewise.core.assignment import Sheet
from slopewise.core.codes import tidy_access_code
from slopewise.core.marks import Answers
from slopewise.core.numbers import short_text
from slopewise.core.problem import Problem
from slopewise.generator.documents import data_file
from slopewise.grader.marked import MarkedProblem, MarkedSheet, total
from slopewise.grader.online import Access, Work
from slopewise.grader.record import has_answers
from slopewise.render.views import View
from slopewise.render.wording import languages, wording
from slopewise.web.answer_forms import answers_sent, form_view, readings, with_changes
from slopewise.web.school import Course
from slopewise.web.site import clock_time, page, site, visitors_words

students = Blueprint("students", __name__)

_LINK_LENGTH = 22
# An answer sent as the clock strikes is still taken.
_GRACE_SECONDS = 5


@dataclass
class Desk:
    """One student before their sheet, at this moment."""

    course: Course
    access: Access

    def __post_init__(self) -> None:
        self.rules = self.course.store.rules()
        self.sheet = self.course.sheet(self.access.code)
        self.say = self.course.views.words.label
        now, extension = time.time(), self.access.closes
        self.closes = extension or self.rules.closes
        self.has_opened = self.rules.mode != "off" and now >= (self.rules.opens or 0)
        # Solutions wait for a student whose extension is still running.
        is_extended = extension is not None and now <= extension + _GRACE_SECONDS
        self.is_released = self.has_opened and self.rules.released and not is_extended
        is_late = self.closes is not None and now > self.closes + _GRACE_SECONDS
        self.is_open = self.has_opened and not self.is_released and not is_late
        self.most_tries = self.rules.tries if self.rules.mode == "homework" else 1

    @cached_property
    def work(self) -> Work:
        return self.course.store.work(self.sheet.code).get(self.sheet.code, Work())

    def save(self, drafts: dict[int, Answers], tries: dict[int, int]) -> None:
        self.course.store.save(self.sheet.code, drafts, tries.items())
        site().jobs.touch(self.course)
        vars(self).pop("work", None)

    def problem(self, number: int) -> Problem:
        if not self.has_opened or not 1 <= number <= len(self.sheet.problems):
            abort(404)
        return self.sheet.problems[number - 1]

    def tries(self, problem: Problem) -> list[Answers]:
        return self.work.tries.get(problem.number, [])

    def answers(self, problem: Problem) -> Answers:
        """As they stand after this request."""
        return with_changes(self.work.drafts.get(problem.number, {}), answers_sent(problem))

    def last_marked(self, problem: Problem) -> MarkedProblem | None:
        if self.rules.mode != "homework" or not (tries := self.tries(problem)):
            return None
        decisions = self.course.record().decisions
        alone = Sheet(self.sheet.code, None, [problem])
        return MarkedSheet(
            self.course.assignment, alone, tries[-1], decisions.marking, decisions.voided
        ).problems[0]

    def takes_answers(self, problem: Problem) -> bool:
        return self.is_open and len(self.tries(problem)) < self.most_tries

    def view(self, problem: Problem, notice: str = "") -> View:
        tries, marked = self.tries(problem), self.last_marked(problem)
        is_editable = self.takes_answers(problem) and not (marked and marked.is_right)
        answers = self.work.drafts.get(problem.number, {}) if is_editable or not tries else tries[-1]
        status = ""
        if self.rules.mode == "homework" and self.is_open:
            left = self.most_tries - len(tries)
            status = self.say("web.tries_left", tries=left) if left > 0 else self.say("web.no_tries")
        return form_view(self.course.views, problem, answers, marked) | {
            "is_editable": is_editable,
            "tries_used": len(tries),
            "status": self.say("web.all_right") if marked and marked.is_right else status,
            "notice": self.say(notice) if notice else "",
        }

    def released_views(self) -> tuple[list[View], str]:
        """With everything that the teacher has decided since, and the score."""
        marked = self.course.sitting(self.sheet.code).marked(self.sheet.code)
        answers = {each.mark.part.id: each.mark.typed for each in marked.parts()}
        fixed = {"is_editable": False, "tries_used": 0, "status": "", "notice": ""}
        views = [
            form_view(self.course.views, each.problem, answers, each, reveals=True) | fixed
            for each in marked.problems
        ]
        score, out_of = (short_text(each, 2) for each in total(marked.parts()))
        return views, self.say("report.score", score=score, out_of=out_of)

    def _opening_words(self) -> str:
        if not self.has_opened:
            is_coming = self.rules.mode != "off" and self.rules.opens
            return (
                self.say("web.opens", time=clock_time(self.rules.opens or 0))
                if is_coming
                else self.say("web.not_open")
            )
        if self.rules.mode == "exam" and self.work.tries:
            return self.say("web.handed_in")
        if not self.is_open:
            return self.say("web.closed")
        counts = self.say(f"web.counts_{self.course.record().decisions.repeats}") * (self.most_tries > 1)
        words = (
            self.say("web.exam")
            if self.rules.mode == "exam"
            else f"{self.say('web.homework', tries=self.most_tries)} {counts}"
        )
        return f"{words} {self.say('web.closes', time=clock_time(self.closes))}" if self.closes else words

    def respond(self, template: str, status: int = 200, **values: object) -> Response:
        return page(
            template,
            self.course.views.words,
            status,
            link=f"/s/{self.access.link}",
            is_exam=self.rules.mode == "exam",
            **values,
        )

    def whole_page(self, notices: dict[int, str], status: int = 200, alert: str = "") -> Response:
        if self.is_released:
            problems, opening = self.released_views()
        else:
            shown = self.sheet.problems if self.has_opened else []
            problems, opening = (
                [self.view(each, notices.get(each.number, "")) for each in shown],
                self._opening_words(),
            )
        title = self.course.assignment.settings.title
        return self.respond(
            "student/sheet",
            status,
            title=title,
            sheet=self.sheet,
            opening=opening,
            problems=problems,
            alert=alert,
        )


def _desk(link: str) -> Desk:
    """A link is too long to guess, so a right one is never held up by others' wrong ones."""
    found = site().school.holder(link) if len(link) == _LINK_LENGTH else None
    if found is None:
        abort(404 if site().guesses.take(request.remote_addr) else 429)
    if request.method == "POST" and not site().saves.take(link):
        abort(429)
    return Desk(*found)


def _front_page(status: int = 200, alert: str = "") -> Response:
    words = visitors_words()
    others = {each: wording(each).label("language.name") for each in languages()}
    return page(
        "student/front", words, status, alert=alert, has_practice=site().has_practice, languages=others
    )


@students.get("/")
def front() -> Response:
    return _front_page()


@students.post("/")
def enter() -> AnyResponse:
    """Guesses are counted by the code's first four characters, so one student's slips lock out no other."""
    code = tidy_access_code(request.form.get("code", ""))
    key = request.remote_addr, code[:4]
    if not site().guesses_at_a_code.take(key):
        return _front_page(429, "web.too_many")
    if len(code) == 14 and (found := site().school.holder(code)):
        site().guesses_at_a_code.give_back(key)
        return redirect(f"/s/{found[1].link}", 303)
    return (
        _front_page(403, "web.wrong_code")
        if site().guesses.take(request.remote_addr)
        else _front_page(429, "web.too_many")
    )


@students.get("/s/<link>")
def sheet(link: str) -> Response:
    return _desk(link).whole_page({})


@students.get("/s/<link>/<int:number>/data.csv")
def data(link: str, number: int) -> Response:
    desk = _desk(link)
    if not (problem := desk.problem(number)).data_file:
        abort(404)
    headers = {"Content-Disposition": f"attachment; filename={problem.data_file}"}
    return Response(
        data_file(desk.course.views.telling(problem), problem), mimetype="text/csv", headers=headers
    )


@students.post("/s/<link>/<int:number>/save")
def save(link: str, number: int) -> tuple[Response, int]:
    desk = _desk(link)
    sent = answers_sent(problem := desk.problem(number))
    if not desk.takes_answers(problem):
        return jsonify(error=desk.say("web.not_open" if not desk.is_open else "web.no_tries")), 409
    desk.save({number: desk.answers(problem)}, {})
    return jsonify(readings=readings(desk.course.views.telling(problem), problem, sent), saved=sent), 200


def _why_no_try(desk: Desk, problem: Problem, answers: Answers) -> str:
    tries = desk.tries(problem)
    is_current = request.form.get("tries_used") == str(len(tries))
    if tries and answers == tries[-1]:
        return "web.unchanged" if is_current else "repeat"
    if not is_current:
        return "web.checked_elsewhere"
    if not has_answers(answers):
        return "web.nothing_typed"
    read = readings(desk.course.views.telling(problem), problem, answers)
    return "" if all(is_readable for is_readable, _ in read.values()) else "web.no_try_used"


@students.post("/s/<link>/<int:number>")
def check(link: str, number: int) -> AnyResponse:
    """The form says how many tries it knew of, so a double click or a retry uses one."""
    desk = _desk(link)
    answers = desk.answers(problem := desk.problem(number))
    if desk.rules.mode != "homework":
        abort(404)
    notice = "" if desk.is_open else "web.not_open"
    if desk.takes_answers(problem) and not ((marked := desk.last_marked(problem)) and marked.is_right):
        notice = _why_no_try(desk, problem, answers)
        desk.save({number: answers}, {} if notice else {number: len(desk.tries(problem)) + 1})
        notice = notice.removeprefix("repeat")
    status = 409 if notice == "web.not_open" else 200
    if request.headers.get("Slopewise-Fragment") and not desk.is_released:
        return desk.respond("student/problem", status, problem=desk.view(problem, notice))
    return (
        desk.whole_page({number: notice}, status) if notice else redirect(f"/s/{link}#problem-{number}", 303)
    )


@students.post("/s/<link>")
def hand_in(link: str) -> AnyResponse:
    desk = _desk(link)
    if desk.rules.mode != "exam":
        abort(404)
    if not desk.is_open:
        return desk.whole_page({}, 409)
    if not desk.work.tries:
        drafts = {each.number: desk.answers(each) for each in desk.sheet.problems}
        read = (
            readings(desk.course.views.telling(each), each, drafts[each.number])
            for each in desk.sheet.problems
        )
        is_readable = all(is_readable for each in read for is_readable, _ in each.values())
        desk.save(drafts, dict.fromkeys(drafts, 1) if is_readable else {})
        if not is_readable:
            return desk.whole_page({}, alert=desk.say("web.not_handed_in"))
    return redirect(f"/s/{link}", 303)
