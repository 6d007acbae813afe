"""A student and a teacher in real Chromium, by keyboard alone, with every page checked by axe-core."""

import csv
import os
import re
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest
from playwright.sync_api import expect

from slopewise import practice
from tests.classroom import LESSON, SLIDES, problem
from tests.server import put_online, running

SIZES = {"phone": {"width": 360, "height": 700}, "desktop": {"width": 1280, "height": 850}}


class Visitor:
    def __init__(self, page, axe, size):
        self.page, self.axe, self.size, self.faults = page, axe, size, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on(
            "console", lambda message: "Content Security" in message.text and self.faults.append(message.text)
        )
        page.on("dialog", lambda dialog: dialog.accept())

    def tab_to(self, target):
        target.wait_for()
        self.page.wait_for_load_state()
        for _ in range(200):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    def press(self, name, role="button", key="Enter"):
        self.tab_to(self.page.get_by_role(role, name=name).first)
        self.page.keyboard.press(key)

    def follow(self, name, role="link"):
        with self.page.expect_navigation():
            self.press(name, role)

    def unfold(self, text):
        self.tab_to(self.page.locator("summary", has_text=text).first)
        self.page.keyboard.press("Enter")

    def type(self, field, text):
        self.tab_to(self.page.locator(f"[name='{field}']").first)
        if self.page.evaluate("document.activeElement.tagName") == "INPUT":
            self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def upload(self, field, path):
        self.tab_to(self.page.locator(f"[name={field}]"))
        self.page.set_input_files(f"[name={field}]", path)

    def download(self, name):
        with self.page.expect_download() as started:
            self.press(name, "link")
        return Path(started.value.path())

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible(timeout=30_000)

    def inspect(self, name, text):
        self.sees(text)
        self.page.evaluate(self.axe)
        found = self.page.evaluate("axe.run()")["violations"]
        if folder := os.environ.get("SLOPEWISE_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{self.size}-{name}.png", full_page=True)
        assert [(each["id"], each["nodes"][0]["html"][:200]) for each in found] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert self.faults == []


@pytest.fixture(params=SIZES)
def visitor(request, browser, node_modules):
    context = browser.new_context(viewport=SIZES[request.param])
    yield Visitor(
        context.new_page(), (node_modules / "axe-core/axe.min.js").read_text("utf-8"), request.param
    )
    context.close()


def test_a_student_does_homework_and_an_exam(classroom, visitor):
    quiz = (
        'title = "Week 6: the regression line"\n'
        + problem("line-from-moments", LESSON)
        + problem("line-from-data", f"{{ {SLIDES} }}", ["line"])
    )
    classroom.generate(
        quiz + problem("match-r-to-plots") + problem("slope-test", ask=["decision"]),
        roster="name\nAna Lima\n",
    )
    (access,), page = put_online(classroom.out, mode="homework"), visitor.page
    with running(classroom.out) as server:
        page.goto(server.address)
        visitor.inspect("front", "Open your sheet")
        visitor.type("code", access.access_code.lower() + "\n")
        visitor.type("1a", "1/3 or 3")
        visitor.sees("more than one answer")
        page.keyboard.press("Enter")
        visitor.sees("no try was used")
        visitor.type("1a", "0,33")
        visitor.type("1b", "18.35")
        expect(page.locator("#read-1b")).to_contain_text("Read as 18.35")
        page.reload()
        expect(page.locator("[name='1a']")).to_have_value("0,33")
        visitor.press("Check")
        visitor.sees("2 tries left")
        visitor.type("2a", "y = 0.7x + 2\n")
        visitor.sees("The thin lines are its residuals")
        visitor.type("3a-1", "B")
        visitor.press(re.compile("^A"), "radio", "Space")
        expect(page.locator("#problem-4 .saving")).to_have_text("Saved")
        visitor.inspect("homework", "You divided the variance")
        put_online(classroom.out, mode="homework", released=True)
        page.reload()
        expect(page.locator("[name='3a-1']")).to_have_value("B")
        visitor.inspect("released", "Worked solution")

    classroom.generate(quiz)
    (access,) = put_online(classroom.out, mode="exam")
    with running(classroom.out) as server:
        page.goto(f"{server.address}/s/{access.link}")
        visitor.type("1a", "3\n")
        visitor.inspect("exam", "Read as 3")
        page.keyboard.press("Backspace")
        expect(page.locator("#read-1a")).to_be_empty()
        page.reload()
        expect(page.locator("[name='1a']")).to_have_value("")
        visitor.press("Hand in")
        visitor.inspect("handed-in", "Handed in")


def test_what_was_just_typed_is_sent_with_the_warning_about_leaving(classroom, browser):
    classroom.generate(problem("line-from-moments", LESSON))
    (access,) = put_online(classroom.out, mode="exam")
    with running(classroom.out) as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.address}/s/{access.link}")
        # With no timers, the pause after typing never ends.
        page.evaluate("void (setTimeout = () => 0)")
        page.locator("[name='1a']").press("3")
        page.on("dialog", lambda dialog: dialog.dismiss())
        with page.expect_event("dialog"):
            page.evaluate("location.reload()")
        expect(page.locator("#read-1a")).to_contain_text("Read as 3")


def test_a_student_practises(tmp_path, visitor):
    page, (slope, *_) = visitor.page, practice.drawn("line-from-data", 7, "en").problem.parts
    inverted = next(each.values[0] for each in slope.wrong if each.misconception == "slope-inverted")
    with running(tmp_path) as server:
        page.goto(server.address)
        visitor.follow("All topics")
        visitor.inspect("topics", "Nothing is recorded")
        visitor.follow("Finding the line")
        visitor.sees("Show the solution")
        page.goto(f"{server.address}/practice/line-from-data/7")
        for count in (1, 2, 3):
            visitor.press("Hint")
            expect(page.locator(".hints li")).to_have_count(count)
        visitor.type("1a", f"{float(Fraction(inverted)):.4f}\n")
        visitor.inspect("practice", "divided the variance")
        visitor.follow("Find the slip")
        visitor.type("1a", "999\n")
        visitor.inspect("steps", "Your first slip is in (a)")
        visitor.follow("Next problem")
        visitor.sees("a chance to mend an earlier error")
        visitor.press("Show the solution")
        visitor.inspect("solution", "Worked solution")


def test_a_teacher_goes_through_the_week(classroom, visitor):
    page = visitor.page
    with running(classroom.root / "school") as server:
        page.goto(server.teacher)
        visitor.inspect("empty", "There are none yet")
        visitor.follow("Make a quiz")
        visitor.type("title", "Week 6")
        visitor.unfold("Finding the line")
        visitor.press("The line from covariance", "checkbox", "Space")
        visitor.press("Preview: The line from covariance", "link")
        visitor.inspect("preview", "Worked solution")
        page.keyboard.press("Escape")
        visitor.upload(
            "roster", classroom.write("class.csv", "Name;Student ID\nAna Lima;01\nBen Ode;02\nCy Tan;03\n")
        )
        visitor.inspect("new", "How many")
        visitor.follow("Make the sheets", "button")
        visitor.inspect("made", "Made 3 sheets")
        visitor.follow("Go to the sheets")
        visitor.inspect("sheets", "On paper")
        assert visitor.download("Every worksheet, to print, PDF").read_bytes().startswith(b"%PDF")
        visitor.follow("Export", "button")
        visitor.inspect("export", "To import it")
        assert b'type="cloze"' in visitor.download("moodle.xml").read_bytes()

        visitor.follow("Online")
        visitor.press("Off", "radio", "ArrowDown")
        visitor.follow("Save", "button")
        visitor.inspect("online", "Letting students in")
        assert visitor.download("Access slips").read_bytes().startswith(b"%PDF")

        classroom.out = classroom.root / "school/Week 6"
        ana = classroom.export()[0]["problems"][0]["parts"][0]
        inverted = next(each["value"] for each in ana["wrong"] if each["misconception"] == "slope-inverted")
        visitor.follow("Answers")
        visitor.upload("responses", classroom.write("form.csv", f"id,1a,1b\n01,{inverted},\n09,1,1\n"))
        visitor.inspect("answers", "From a file")
        visitor.follow("Mark", "button")
        visitor.inspect("graded", "form.csv, row 3: 09 isn't on the class list")
        visitor.follow("Answers")
        visitor.follow("Key in answers")
        visitor.type("student", "ben\n")
        visitor.inspect("key-in", "Type each answer as it is written")
        page.keyboard.type("2 or 3\n5\n")
        visitor.sees("Unreadable: 1a")

        visitor.follow("Report")
        visitor.inspect("report", "They divided the variance")
        visitor.follow("Review")
        visitor.inspect("review", "2 or 3")
        visitor.type("points", "1\n")
        visitor.sees("Nothing is waiting")
        visitor.follow("Marks")
        visitor.follow("Ana Lima")
        visitor.unfold("Change the mark for 1b")
        visitor.tab_to(page.locator("details[open] [name=points]"))
        page.keyboard.type("0.5")
        page.keyboard.press("Tab")
        page.keyboard.type("right on paper\n")
        visitor.inspect("student", "0.5 out of")
        visitor.follow("Marks")
        visitor.inspect("marks", "Marking rules")
        assert (
            next(csv.DictReader(visitor.download("CSV").read_text("utf-8-sig").splitlines()))["score"]
            == "0.5"
        )
        with zipfile.ZipFile(visitor.download("One file a student")) as feedback:
            assert len(feedback.namelist()) == 4
        visitor.upload("export", classroom.write("grades.csv", "ID number,Quiz: Week 6 (Real)\n01,-\n02,-\n"))
        visitor.follow("Fill it in", "button")
        assert b"01,0.50" in visitor.download("grades-filled.csv").read_bytes()
        visitor.follow("Marks")
        visitor.follow("Make second sheets", "button")
        visitor.follow("Go to the sheets")
        visitor.follow("Assignments")
        visitor.inspect("home", "Week 6 (second sheet)")


def test_the_report_follows_the_class(classroom, browser):
    classroom.generate(problem("line-from-moments", LESSON))
    (access,), page = put_online(classroom.out, mode="homework"), browser.new_page()
    with running(classroom.out) as server:
        page.goto(server.teacher)
        page.goto(f"{server.address}/teacher/a/-/report")
        expect(page.get_by_text("No answer showed a known error")).to_be_visible()
        page.request.post(f"{server.address}/s/{access.link}/1", form={"tries_used": "0", "1a": "0.33"})
        expect(page.get_by_text("They divided the variance")).to_be_visible(timeout=20_000)
    page.close()
