"""What the web pages promise: nothing leaks, nobody gets in, and nothing is lost."""

import html
import io
import re
import socket
import time
import urllib.parse
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

import slopewise
from slopewise import practice
from slopewise.checking import typed_answer
from slopewise.render import pdf
from slopewise.render.feedback import diagnosis_alone
from slopewise.web.app import make_app
from tests.classroom import problem, read_rows, refusal
from tests.server import put_online, running

# The slope is 7.14 and the intercept −33.29; r² is 0.53.
QUIZ = problem("line-from-moments", "{ cov = 50, var_x = 7, mean_x = 9, mean_y = 31 }") + problem(
    "r-squared-from-r", "{ r = 0.73 }"
)
SECRETS = re.compile(r"7\.1[34]|33\.[23]|0\.53|50/7|Worked solution")
RIGHT = {"1a": "7.14", "1b": "-33.29"}


class Web:
    def __init__(self, classroom):
        self.folder = classroom.out
        self.app = make_app(classroom.out)
        self.site = self.app.extensions["slopewise"]
        self.student, self.teacher = self.app.test_client(), self.app.test_client()
        self.teacher.get(f"/teacher/enter/{self.site.teacher_secret}")

    def open(self, **rules):
        self.access = put_online(self.folder, **rules)
        self.ana, self.ben = (f"/s/{each.link}" for each in self.access)

    def check(self, answers, used=0, who=None, number=1):
        return self.student.post(
            f"{who or self.ana}/{number}",
            data={"tries_used": used, **answers},
            headers={"Slopewise-Fragment": "1"},
        )

    def teach(self, path, **fields):
        """The page that the teacher ends on."""
        response = self.teacher.post(f"/teacher{path}", data={"form_secret": self.site.form_secret, **fields})
        self.site.jobs.wait_for(lambda: None)
        return html.unescape((self.teacher.get(response.location) if response.location else response).text)

    def scores(self):
        return [each.score for each in slopewise.regrade(self.folder, formats="none").present]


@pytest.fixture
def web(classroom):
    classroom.generate(QUIZ, roster="name\nAna\n<b>Ben</b>\n", formats="html")
    yield (made := Web(classroom))
    made.site.jobs.close()
    made.site.school.close()


def test_homework_names_the_error_but_shows_no_key_until_release(web):
    web.open(mode="homework", tries=4)
    seen = [web.student.get(web.ana).text, web.student.post(f"{web.ana}/1/save", data={"1a": "7"}).text]
    for used, answers in enumerate(
        [{"1a": "0.14", "1b": "31"}, {"1b": "95.29"}, {"1a": "12", "1b": "3"}, {"1a": "7.1"}]
    ):
        seen += [web.check(answers, used).text, web.student.get(web.ana).text]
    seen += [web.check({"2a": "0.73"}, number=2).text]
    assert "divided the variance" in seen[2]
    assert "No tries left" in seen[-2]
    assert [each for text in seen for each in SECRETS.findall(text)] == []
    web.teach("/a/-/release", released="yes")
    assert {"7.14", "Worked solution"} <= set(SECRETS.findall(web.student.get(web.ana).text))
    assert web.check({"2a": "0.53"}, 1, number=2).status_code == 409


def test_no_wrong_answer_to_any_exercise_is_told_the_key():

    for listing in slopewise.list_exercises():
        drawn = practice.drawn(listing.id, 1, "en")
        for index, part in enumerate(drawn.problem.parts):
            for wrong in part.wrong[:4]:
                marked = drawn.marked({part.id: typed_answer(drawn.problem, part, wrong.values)})
                said = diagnosis_alone(marked.telling, marked.parts[index].mark)
                keys = (
                    []
                    if part.option_texts
                    else [key for key in part.printed(part.keys) if len(key.strip("-0.")) > 1]
                )
                assert not re.search(r"The answer is|\*\*\w (is true|is false|goes with)", said)
                assert not any(key in said for key in keys), said


def test_an_exam_reveals_nothing_and_counts_what_was_typed(web):
    web.open(mode="exam")
    assert web.check(RIGHT).status_code == 404
    web.student.post(f"{web.ben}/1/save", data={"1a": "7.14"})
    assert "Not handed in" in web.student.post(web.ana, data={"1a": "7 or 8"}).text
    page = web.student.post(web.ana, data={"1a": "0.14", "1b": "29.74"}, follow_redirects=True).text
    assert "Handed in" in page
    assert not re.search(r"orrect\b|out of|divided", page.replace("autocorrect", ""))
    assert web.student.post(f"{web.ana}/1/save", data=RIGHT).status_code == 409
    web.student.post(web.ana, data=RIGHT)
    assert web.scores() == [1, 1]
    web.teach(f"/a/-/online/{web.access[0].code}", action="reopen")
    web.student.post(web.ana, data=RIGHT)
    assert web.scores() == [2, 1]


def test_how_an_answer_is_read_does_not_depend_on_its_being_a_known_error(classroom):
    classroom.generate(
        problem(
            "intervals",
            "{ x = [1, 2, 3, 4, 5], y = [1, 1, 2, 2, 4], x_new = 4, level = 0.95 }",
            ["slope_interval"],
        ),
        sheets=2,
    )
    web = Web(classroom)
    web.open(mode="exam")
    margin, other = (
        web.student.post(f"{web.ana}/1/save", data={"1a": each}).json for each in ("0.61", "0.77")
    )
    web.site.jobs.close()
    web.site.school.close()
    assert margin["readings"] == other["readings"]


def test_times_and_extensions(web):
    now = time.time()
    web.open(mode="homework", opens=now + 100)
    assert "cov" not in web.student.get(web.ana).text
    assert web.check(RIGHT).status_code == web.student.get(f"{web.ana}/1/data.csv").status_code == 404
    web.open(mode="homework")
    web.teach(f"/a/-/online/{web.access[1].code}", closes="2099-01-01T09:00")
    web.teach("/a/-/release", released="yes")
    assert "already see the solutions" in web.teach(
        f"/a/-/online/{web.access[0].code}", closes="2099-01-01T09:00"
    )
    assert "Worked solution" in web.student.get(web.ana).text
    assert not SECRETS.search(web.student.get(web.ben).text)
    assert [web.check(RIGHT, who=each).status_code for each in (web.ana, web.ben)] == [409, 200]
    web.teach("/a/-/release", released="no")
    assert web.check(RIGHT).status_code == 409
    assert web.scores() == [2]


def test_only_a_readable_new_answer_uses_a_try(web):
    web.open(mode="homework", tries=2)
    assert "no try was used" in web.check({"1a": "7 or 8", "1b": "1"}).text
    assert "No try was used" in web.check({}).text
    with ThreadPoolExecutor(8) as pool:
        pages = list(
            pool.map(
                lambda _: (
                    web.app.test_client()
                    .post(f"{web.ana}/1", data={"tries_used": 0, "1a": "1"}, follow_redirects=True)
                    .text
                ),
                range(8),
            )
        )
    assert all("1 try left" in each for each in pages)
    assert "1 try left" in web.check({"1a": "1"}, 1).text
    assert "another page" in web.check({"1a": "2"}, 0).text
    assert "All right" in web.check(RIGHT, 1).text
    web.check({"1a": "9"}, 2)
    assert web.scores() == [2]


def test_an_older_tab_undoes_nothing(web):
    web.open(mode="exam")
    as_loaded = {"1a": "", "1b": "", "2a": "", "was-1a": "", "was-1b": "", "was-2a": ""}
    for change in ({"1a": "7.14"}, {"1b": "-33.29"}):
        web.student.post(f"{web.ana}/1/save", data=as_loaded | change)
    web.student.post(web.ana, data=as_loaded)
    assert web.scores() == [2]


def test_a_part_typed_after_the_last_check_counts_and_keying_in_starts_from_it(web):
    web.open(mode="homework")
    web.check({"1a": "7.14"})
    web.student.post(f"{web.ana}/1/save", data={"1a": "7.", "1b": "-33.29"})
    assert web.scores() == [2]
    page = web.teacher.get(f"/teacher/a/-/key-in?student={web.access[0].code}").text
    assert re.findall(r'name="\d[ab]" value="([^"]*)"', page) == ["7.14", "-33.29", ""]


def test_a_student_reaches_only_their_own_sheet(web):
    web.open(mode="homework")
    ana, ben = web.access
    web.check({"1a": "123.456"})
    assert not re.search(rf"123\.456|Ana|{ana.link}|{ana.access_code}|<b>Ben", web.student.get(web.ben).text)
    for guess in (ana.code, ana.access_code, ana.link[:-1] + "!", "'" * 22):
        assert web.student.get(f"/s/{guess}").status_code == 404
    assert web.student.post("/", data={"code": ana.code}).status_code == 403
    assert web.student.post("/", data={"code": ben.access_code.lower().replace("-", " ")}).location == web.ben
    web.teach(f"/a/-/online/{ana.code}", action="renew")
    assert web.student.get(web.ana).status_code == 404


def test_every_teachers_page_needs_the_link_and_every_form_its_secret(web):
    web.open(mode="homework")
    web.student.get(web.ana)
    web.student.get("/teacher/enter/wrong")
    rules = [
        each
        for each in web.app.url_map.iter_rules()
        if each.rule.startswith("/teacher") and "secret" not in each.arguments
    ]
    assert len(rules) > 20
    for rule in rules:
        path = re.sub("<[^>]+>", "-", re.sub("<any[^>]+>", "csv", rule.rule))
        method = "post" if "POST" in rule.methods else "get"
        assert (
            getattr(web.student, method)(path, data={"form_secret": web.site.form_secret}).status_code == 403
        )
        assert method == "get" or web.teacher.post(path).status_code == 403
    web.teach("/leave")
    assert web.teacher.get("/teacher").status_code == 403


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://elsewhere.invalid"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_a_form_from_another_site_is_refused(web, headers):
    web.open(mode="homework")
    assert web.student.post(f"{web.ana}/1", data=RIGHT, headers=headers).status_code == 403


def test_hosts_headers_and_sizes(web):
    web.open(mode="homework")
    assert web.student.get("/", headers={"Host": "elsewhere.invalid"}).status_code == 400
    headers = web.student.get(web.ana).headers
    assert re.match(
        r"default-src 'none'; script-src 'self'; style-src 'self';", headers["Content-Security-Policy"]
    )
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "same-origin")
    assert [web.check({"1a": "1" * size}).status_code for size in (3000, 300_000)] == [413, 413]
    too_large = web.teacher.post(
        "/teacher/a/-/answers",
        content_type="multipart/form-data; boundary=x",
        environ_overrides={"CONTENT_LENGTH": str(300 * 2**20)},
    )
    assert "over the limit of 200 MB" in too_large.text


def test_guessing_is_limited_without_locking_out_the_class(web):
    web.open(mode="homework")
    ana, ben = web.access

    def enter(code):
        return web.student.post("/", data={"code": code}).status_code

    assert [enter(f"{ana.access_code[:4]}-AAAA-AAA{i}") for i in range(11)] == [403] * 10 + [429]
    assert [enter(f"{i:04}-AAAA-AAAA") for i in range(120)][-1] == 429
    assert enter(ana.access_code) == 429
    assert [enter(ben.access_code) for _ in range(20)] == [303] * 20
    assert web.student.get(web.ana).status_code == 200


@pytest.mark.parametrize(
    "line",
    [
        'folder = "{}"\n[[problem]]\nexercise = "predict"',
        '[[problem]]\nexercise = "line-from-data"\ndata = "{}/d.csv"',
        '[[problem]]\nexercise = "{}/trap.py"',
    ],
)
def test_an_uploaded_quiz_loads_no_code_and_reads_no_file(web, tmp_path, line):
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'sprung')!r}, 'w')")
    (tmp_path / "d.csv").write_text("x,y\n" + "".join(f"{i},{i * i}\n" for i in range(20)))
    page = web.teach(
        "/new", sheets="1", quiz=(io.BytesIO(line.format(tmp_path.as_posix()).encode()), "../../q.toml")
    )
    assert re.search(r">q\.toml[:,].*(can't use a folder or a file|no exercise)", page)
    assert not (tmp_path / "sprung").exists()
    assert list(web.site.school.courses(fresh=True)) == ["-"]


@pytest.mark.parametrize(
    "path",
    ["../quiz.toml", "students/../../quiz.toml", "%2e%2e/quiz.toml", "teacher/nothing", "students/%00"],
)
def test_downloads_stay_inside_the_assignment(web, path):
    assert web.teacher.get(f"/teacher/a/-/files/{path}").status_code == 404


def test_practice_never_serves_a_problem_that_is_on_a_sheet(classroom, web):
    given = practice.drawn("r-squared-from-r", 5, "en").problem.given["r"]
    assert web.student.get("/practice/r-squared-from-r/5").status_code == 200
    slopewise.generate(
        classroom.write("q.toml", problem("r-squared-from-r", f"{{ r = {given} }}")),
        classroom.out / "next",
        sheets=1,
        formats="none",
    )
    for path in ("5", "5/read", "5?steps=r_squared"):
        assert (
            web.student.post(f"/practice/r-squared-from-r/{path}", data={"action": "solve"}).status_code
            == 302
        )


def test_feedback_in_several_volumes_downloads_whole(classroom, web, monkeypatch):
    monkeypatch.setattr(pdf, "_SHEETS_IN_A_VOLUME", 1)
    slopewise.grade(classroom.out, classroom.responses([["1"], ["2"]]))
    with web.teacher.get("/teacher/a/-/files/marks/feedback-to-print.pdf") as download:
        names = zipfile.ZipFile(io.BytesIO(download.data)).namelist()
    assert names == ["feedback-to-print.pdf", "feedback-to-print-from-2.pdf"]


def test_the_pages_and_the_command_line_share_their_marks(classroom, web):
    web.open(mode="homework")
    web.check(RIGHT)
    slopewise.grade(classroom.out, classroom.responses([["", "", ""], ["7.14", "7 or 8", "0.53"]]))
    assert re.findall(r"(\d) / 3", web.teacher.get("/teacher/a/-/marks").text) == ["2", "2"]
    web.teach(f"/a/-/override/{web.access[1].code}/1b", review="yes", meant="-33.29")
    with web.teacher.get("/teacher/a/-/files/marks/marks.csv") as download:
        assert download.data == (classroom.out / "marks/marks.csv").read_bytes()
    assert [row["score"] for row in read_rows(classroom.out / "marks/marks.csv")] == ["2", "3"]
    assert "3/3 to 2/2" in web.teach(
        "/a/-/regrade", repeats="last", band="y", follow_through="y", imprecise_percent="50", void="2"
    )
    assert web.scores() == [2, 2]


def test_an_acknowledged_answer_survives_a_kill(classroom):
    classroom.generate(QUIZ, sheets=20)
    access = put_online(classroom.out, mode="homework")
    body = urllib.parse.urlencode({"tries_used": 0, **RIGHT}).encode()
    with running(classroom.out) as server:
        assert server.address.startswith("http://127.0.0.1:")
        for each in access:
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"{server.address}/s/{each.link}/1", body
            ).close()
    assert [each.score for each in slopewise.regrade(classroom.out, formats="none").students] == [2] * 20


def test_a_port_in_use_and_a_faulty_address(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Give another" in refusal("serve", tmp_path, "--port", taken.getsockname()[1])
    assert "https://quiz.example.org" in refusal("serve", tmp_path, "--public-url", "http://x/quiz")
