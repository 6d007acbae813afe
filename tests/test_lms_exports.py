"""Each export, validated against its schema and marked by a scorer that shares nothing with it."""

import base64
import re
import unicodedata
from collections import Counter
from zipfile import ZipFile

import pytest
from lxml import etree

import slopewise
from tests.classroom import LESSON, Classroom, problem, refusal, run
from tests.lms import scorers
from tests.lms.cases import cases

AWKWARD_TITLE = '<b>A & B</b> ]]> {1:NM:=1} a/b "q" </script>'
# No LMS can follow through, not even from a line's slope to its intercept.
BANK = f"title = '{AWKWARD_TITLE}'\n[marking]\nfollow_through = false\n" + "".join(
    problem(each.id) for each in slopewise.list_exercises()
)
ENDINGS = {"moodle": "xml", "qti21": "zip", "canvas": "zip", "scorm": "zip", "blackboard": "txt"}


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("bank"))
    room.generate(
        BANK
        + problem("line-from-data", choices=True)
        + problem("intervals", choices=["mean_interval"], ask=["s", "mean_interval"])
    )
    room.cases = list(cases(room.out, room.sheets))
    return room


def export(room, form, **options):
    return slopewise.export_with_steps(room.out, form, room.root / f"{form}.{ENDINGS[form]}", **options)


def squeezed(text):
    return re.sub(r"[^a-z]", "", unicodedata.normalize("NFKC", text).lower())


def check_marks_and_diagnoses(tried, score):
    """A number alone is sometimes given another error than the grader's, which weighs how near each is."""
    assert len(Counter(case.why for case in tried)) == 7
    results = [(case, *score(case)) for case in tried]
    # One box alone can't tell an interval's end with too few places from the same end of a known error.
    exact = [each for each in results if (each[0].part["kind"], each[0].why) != ("interval", "rough")]
    assert [
        (c.part["name"], c.why, c.boxes, share) for c, share, _ in exact if abs(share - c.credit) > 1e-5
    ] == []
    named = [
        any(squeezed(did)[:25] in squeezed(said) for did in c.named)
        for c, _, said in results
        if c.why == "wrong" and c.named and c.part["kind"] != "multiple"
    ]
    assert len(named) > 500
    assert sum(named) > 0.95 * len(named)


def test_moodle_gives_the_graders_marks(bank):
    exported = export(bank, "moodle", max_mb=0.5)
    assert len(exported.files) > 1
    assert all(path.stat().st_size < 500_000 for path in exported.files)
    assert exported.warnings == [
        f"Part {c['id']} (drawing) of draw-the-line is left out: an LMS can't mark a drawing."
        for c in bank.parts
        if c["kind"] == "drawing"
    ]
    check_marks_and_diagnoses(bank.cases, scorers.Moodle(exported.files).score)
    for root in (scorers.parsed(path.read_bytes()) for path in exported.files):
        assert re.fullmatch(
            rf"\$course\$/top/{re.escape(AWKWARD_TITLE.translate(str.maketrans('/<>', '∕‹›')))}/Problem \d\d",
            root[0].findtext("category/text"),
        )
        for area in root.xpath("//questiontext | //generalfeedback"):
            embedded = {each.get("name"): base64.b64decode(each.text) for each in area.iter("file")}
            assert set(re.findall(r'@@PLUGINFILE@@/([^"]+)', area[0].text)) == set(embedded)
            assert all(
                content.startswith(b"\x89PNG") for name, content in embedded.items() if name.endswith("png")
            )
            assert not re.search(r'alt=""|\$|<math', area[0].text)


def test_qti21_gives_the_graders_marks(bank):
    check_marks_and_diagnoses(bank.cases, scorers.Qti21(export(bank, "qti21").files[0]).score)


def all_or_nothing(case):
    """What a format earns that has neither half marks for too few places nor percentages."""
    return case.why not in ("rough", "percent") and not (
        case.why == "wrong" and case.credit % 0.5 and "options" not in case.part
    )


def test_canvas_gives_the_graders_marks_and_no_marks_to_a_known_error(bank):
    exported = export(bank, "canvas")
    scorer, firsts = scorers.Canvas(exported.files[0]), {}
    for each in bank.sheets[0]["problems"]:
        sizes = [{"line": 2, "interval": 2, "drawing": 0}.get(part["kind"], 1) for part in each["parts"]]
        firsts |= {part["id"]: sum(sizes[:index]) for index, part in enumerate(each["parts"])}
    as_choices = {re.search(r"of (\d+)", each)[1] for each in exported.warnings if "multiple choice" in each}
    tried = [case for case in bank.cases if all_or_nothing(case) and case.part["id"][:-1] not in as_choices]
    assert len(tried) > 1500
    assert [
        case for case in tried if abs(scorer.score(case, firsts[case.part["id"]])[0] - case.credit) > 1e-5
    ] == []
    assert {group.findtext(".//selection_number") for group in scorer.groups} == {"1"}


def test_in_canvas_multiple_choice_each_option_keeps_its_feedback(classroom):
    classroom.generate(problem("line-from-moments", LESSON, ["slope"]), sheets=6)
    for item in scorers.Canvas(export(classroom, "canvas", choices=True).files[0]).items.values():
        options = {each.findtext(".//mattext")[3:]: each.get("ident") for each in item.iter("response_label")}
        assert item.xpath(".//respcondition[setvar]//varequal/text()") == [options["3.00"]]
        said = {
            text: item.findtext(f"itemfeedback[@ident='{ident}_fb']//mattext")
            for text, ident in options.items()
        }
        assert all("This is what you get if you" in each for text, each in said.items() if text != "3.00")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("{ slope = 2, intercept = -6, x_new = 3 }", "any word as 0"),
        ("{ slope = 0.00001, intercept = 0, x_new = 3 }", "4 places"),
    ],
)
def test_what_canvas_would_mismark_is_asked_as_a_choice(classroom, given, words):
    classroom.generate(problem("predict", given))
    exported = export(classroom, "canvas")
    assert words in exported.warnings[0]
    assert [each.findtext(".//fieldentry") for each in scorers.Canvas(exported.files[0]).items.values()] == [
        "multiple_choice_question"
    ]


def test_blackboard_gives_the_graders_marks_and_names_what_it_leaves_out(bank):
    exported = export(bank, "blackboard")
    scorer = scorers.Blackboard(exported.files[:-1])
    absent = {each["exercise"] for each in bank.sheets[0]["problems"] if each["code"] not in scorer.questions}
    assert absent == {
        re.search(r", (\S+), is left out", each)[1] for each in exported.warnings if "pictures" in each
    }
    tried = [
        c
        for c in bank.cases
        if all_or_nothing(c)
        and c.code in scorer.questions
        and (c.part["kind"] != "multiple" or c.credit in (0, 1))
    ]
    assert len(tried) > 1500
    assert [case for case in tried if abs(scorer.score(case)[0] - case.credit) > 1e-5] == []
    assert (
        scorers.Blackboard(sorted(exported.files[-1].iterdir())).questions.keys() == scorer.questions.keys()
    )


def check_package(package, manifest):
    listed = {each.get("href") for each in scorers.parsed(manifest).iter("file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}


def test_qti21_is_valid(bank, shared):
    items, packaging = (
        etree.XMLSchema(file=shared / "lms/xsd/qti21" / each)
        for each in ("qtiv2p1/imsqti_v2p1.xsd", "imscp_v1p1.xsd")
    )
    with ZipFile(export(bank, "qti21").files[0]) as package:
        check_package(package, package.read("imsmanifest.xml"))
        for name in (each for each in package.namelist() if each.endswith(".xml")):
            (packaging if name == "imsmanifest.xml" else items).assertValid(
                root := etree.fromstring(package.read(name))
            )
            assert set(root.xpath("//@src")) <= set(package.namelist())


def test_qti12_is_valid(bank, shared):
    with ZipFile(export(bank, "canvas").files[0]) as package:
        check_package(package, package.read("imsmanifest.xml"))
        (name,) = (each for each in package.namelist() if re.fullmatch(r"(\w+)/\1\.xml", each))
        # The DTD knows no namespace, and leaves the content of this extension to each vendor.
        quiz = etree.fromstring(
            re.sub(rb' xmlns="[^"]+"|<selection_extension>.*?</selection_extension>', b"", package.read(name))
        )
    etree.DTD(shared / "lms/xsd/qti12/ims_qtiasiv1p2p1.dtd").assertValid(quiz)
    assert quiz[0].get("title") == AWKWARD_TITLE


def test_scorm_is_valid(bank, shared):
    with ZipFile(export(bank, "scorm").files[0]) as package:
        check_package(package, manifest := package.read("imsmanifest.xml"))
    etree.XMLSchema(file=shared / "lms/xsd/scorm12/all.xsd").assertValid(etree.fromstring(manifest))


def unpacked(room):
    with ZipFile(export(room, "scorm").files[0]) as package:
        package.extractall(room.root / "scorm")
    return room.root / "scorm"


def test_the_offline_page_gives_the_graders_marks(bank, browser):
    page = browser.new_page()
    page.goto((unpacked(bank) / "index.html").as_uri())
    assert page.inner_text("h1") == AWKWARD_TITLE
    page.wait_for_selector("form")
    codes = [each["code"] for each in bank.sheets[0]["problems"]]
    entries = [
        [
            codes.index(case.code),
            [
                (case.first + i, [str(ord(c) - 65) for c in each] if "options" in case.part else [each])
                for i, each in enumerate(case.boxes)
            ],
        ]
        for case in bank.cases
    ]
    found = page.evaluate(
        "entries => entries.map(([p, boxes]) => boxes.map(([b, typed]) => lookUp(problems[p].boxes[b], "
        "typed)))",
        entries,
    )
    results = {
        id(case): (
            sum(each[0] for each in boxes) / len(boxes),
            re.sub("<[^>]+>", "", " ".join(each[1] for each in boxes)),
        )
        for case, boxes in zip(bank.cases, found, strict=True)
    }
    check_marks_and_diagnoses(bank.cases, lambda case: results[id(case)])


def test_the_package_reports_its_score_to_an_lms_and_resumes(classroom, browser, node_modules):
    classroom.generate(
        problem("line-from-moments", LESSON) + problem("r-squared-from-r", "{ r = 0.6 }"), sheets=2
    )
    folder, page = unpacked(classroom), browser.new_page()
    script = (node_modules / "scorm-again/dist/scorm12.min.js").read_text("utf-8")
    player = f"""<script>{script}</script><script>
      API = new (window.Scorm12API || Scorm12API)({{logLevel: 5}}); errors = [];
      API.loadFromJSON(JSON.parse(localStorage.saved || '{{"cmi": {{"core": {{"student_id": "s1"}}}}}}'), "");
      const set = API.LMSSetValue.bind(API);
      API.LMSSetValue = (name, value) => set(name, value) === "true" || errors.push(name);
    </script><iframe src="index.html" width="900" height="900"></iframe>"""
    (folder / "player.html").write_text(player, "utf-8")
    page.route("**/*", lambda route: route.fulfill(path=folder / route.request.url.split("/", 3)[3]))
    page.goto("http://localhost/player.html")
    sheet = page.frame_locator("iframe")

    def check(number, *answers):
        form = sheet.locator("form").nth(number)
        for box, answer in zip(form.locator("input").all() or [form.locator("input")], answers, strict=True):
            box.fill(answer)
        form.get_by_role("button").click()
        return form.inner_text(), page.evaluate("[API.cmi.core.score.raw, API.cmi.core.lesson_status]")

    sheet.locator("form").first.wait_for()
    text, stored = check(0, "1/3", "5")
    assert ("Type one number" in text, stored) == (True, ["", "incomplete"])
    text, stored = check(0, "0,33", "5")
    assert ("divided the variance" in text, stored) == (True, ["33.33", "incomplete"])
    assert check(0, "3", "5")[1] == ["33.33", "incomplete"]
    assert check(1, "36")[1] == ["66.67", "completed"]
    assert page.evaluate("errors") == []
    assert len(page.evaluate("API.cmi.suspend_data")) <= 4096
    page.evaluate("localStorage.saved = JSON.stringify({cmi: {suspend_data: API.cmi.suspend_data}})")
    page.reload()
    assert sheet.locator("input").first.input_value() == "3"
    sheet.get_by_text("New numbers").click()
    sheet.locator("#score", has_text="0%").wait_for()
    assert page.evaluate("API.cmi.core.score.raw") == "66.67"


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("moodle", "Specific feedback"),
        ("canvas", "--choices"),
        ("qti21", "OpenOLAT"),
        ("scorm", "not for exams"),
        ("blackboard", "question bank"),
    ],
)
def test_an_export_prints_its_steps_and_is_repeatable(classroom, form, words):
    classroom.generate(
        "shuffle = true\n" + problem("line-from-data") + '[[problem]]\ntopic = "correlation"\n', sheets=4
    )
    printed = run(
        "export", classroom.out, "--to", form, "--out", path := classroom.root / "a/quiz.out"
    ).stdout
    assert all(
        each in printed for each in ("To import it", "So that students see the feedback", "drops", words)
    )
    assert (
        slopewise.export(classroom.out, form, classroom.root / "b/quiz.out").read_bytes() == path.read_bytes()
    )


def test_an_export_with_nothing_in_it_is_refused(classroom):
    classroom.generate(problem("match-r-to-plots"))
    assert "takes no pictures" in refusal(
        "export", classroom.out, "--to", "blackboard", "--out", classroom.root / "q.txt"
    )
    assert not list(classroom.root.glob("q*.txt"))
