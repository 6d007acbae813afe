"""Feedback, the class report, and second sheets."""

import re
from fractions import Fraction
from random import Random

import numpy
import openpyxl
import pytest

import slopewise
from slopewise.checking import typed_answer
from slopewise.core.assignment import load_assignment
from slopewise.render import pdf
from tests.classroom import LESSON, problem, refusal, run
from tests.test_documents import AWKWARD, pages, visible

DRAWN = problem("line-from-moments", count=4) + problem("line-from-data", ask=["slope", "r"])


def parts_of(sheet):
    return [part for each in sheet["problems"] for part in each["parts"]]


def typed(part, misconception=None):
    value = next(
        (each["value"] for each in part["wrong"] if each["misconception"] == misconception), part["key"]
    )
    return value if "options" in part else f"{float(Fraction(value)):.{part['decimals']}f}"


def report(classroom, rows):
    slopewise.grade(classroom.out, classroom.responses(rows), formats="none")
    return " ".join(visible(classroom.out / "marks/report.html").split())


def test_feedback_has_the_problem_the_error_the_follow_through_and_the_solution(classroom):
    classroom.generate(problem("line-from-moments", LESSON), roster="name\nAna\nBen\n")
    slopewise.grade(classroom.out, classroom.responses([["0.33", "18.35"], ["3", "5"]]))
    ana = {path.suffix: path for path in (classroom.out / "marks/feedback").glob("Ana*")}
    for text in (" ".join(pages(ana[".pdf"])), visible(ana[".html"])):
        for words in (
            "1 out of 2",
            "0.33",
            "You divided the variance",
            "follows correctly from your answer to 1a",
            "Worked solution",
        ):
            assert words in " ".join(text.split())
    assert [page.split()[1:2] for page in pages(classroom.out / "marks/feedback-to-print.pdf")] == [
        ["Ana"],
        [],
        ["Ben"],
        [],
    ]


def test_names_answers_and_reasons_stay_text_in_all_that_grading_writes(classroom):
    classroom.generate(problem("line-from-moments", LESSON), roster="name\n" + "\n".join(AWKWARD))
    slopewise.grade(classroom.out, classroom.responses([[name, "1"] for name in AWKWARD]))
    slopewise.override(classroom.out, "=1+1", "1b", 1, "<script>alert(1)</script>")
    marks = classroom.out / "marks"
    assert len(list((marks / "feedback").iterdir())) == 2 * len(AWKWARD)
    printed = " ".join(pages(marks / "feedback-to-print.pdf"))
    assert all(printed.count(name) >= 2 and name in visible(marks / "report.html") for name in AWKWARD)
    assert "<script>" not in (marks / "report.html").read_text("utf-8")
    cells = [row[1] for row in openpyxl.load_workbook(marks / "marks.xlsx").active.iter_rows(min_row=2)]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in AWKWARD]
    assert not re.search(r"(?m)(^|,)=", "".join(path.read_text("utf-8") for path in marks.glob("*.csv")))


def test_a_name_with_no_font_is_reported(classroom, monkeypatch):
    own_fonts_only = pdf._compiler
    monkeypatch.setattr(pdf, "_compiler", lambda template, system_fonts: own_fonts_only(template, False))
    classroom.generate(problem("predict"), roster="name\nZoë Ångström\n李明\nИван\n", formats="pdf")
    assert re.findall(r'can print (.*?), so .* font "(.*?)"', classroom.warnings) == [
        ("李明", "Noto Sans CJK")
    ]


def test_the_report_opens_with_what_to_reteach(classroom):
    sheets = classroom.generate(DRAWN, roster="name\nAna\nBen\nCy\nDee\n")
    habits = ["intercept-is-ybar", "slope-inverted", "intercept-is-ybar"]
    rows = [
        [typed(part, habit) for part in parts_of(sheet)] for sheet, habit in zip(sheets, habits, strict=False)
    ]
    rows[0][-1], rows[2][-1] = "about a half?", "7777"
    text = report(classroom, rows)
    assert re.search(
        r"What to reteach 2 of 3 They took the mean.*Ana \(.*Cy \(.*1 of 3 They divided.*Ben \(.*Scores", text
    )
    assert re.search(r"nothing explains.*5bCy \(\S+\)7777.*to review.*5bAna \(\S+\)about a half\?", text)
    assert "No answers from Dee" in text.replace("fromDee", "from Dee")
    assert "Cronbach" not in text


def test_difficulty_discrimination_and_reliability_agree_with_numpy(classroom):
    sheets, rng = classroom.generate(problem("predict", count=5), sheets=40), Random(3)
    right = numpy.array(
        [[rng.random() < skill for _ in range(5)] for skill in numpy.linspace(0.1, 0.95, 40)], dtype=float
    )
    rows = [
        [typed(part) if ok else "?" for part, ok in zip(parts_of(s), row, strict=True)]
        for s, row in zip(sheets, right, strict=True)
    ]
    text = report(classroom, rows)
    covariance = numpy.cov(right.T)
    alpha = 5 / 4 * (1 - covariance.trace() / covariance.sum())
    assert float(re.search(r"α\) is ([\d.]+)", text)[1]) == pytest.approx(alpha, abs=0.005)
    for index in range(5):
        r = numpy.corrcoef(right[:, index], right.sum(axis=1) - right[:, index])[0, 1]
        assert re.search(rf"{index + 1}aprediction\D+40{round(100 * right[:, index].mean())}%{r:.2f}", text)


def test_answers_that_fit_another_sheet_are_listed_and_guesses_are_not(classroom):
    sheets, rng = (
        classroom.generate(DRAWN, roster="name\n" + "\n".join(f"S{i}" for i in range(60))),
        Random(1),
    )
    # Guesses as plausible as can be: each is the key of some sheet or other.
    rows = [[typed(parts_of(rng.choice(sheets))[index]) for index in range(10)] for _ in sheets]
    assert "None beyond chance" in report(classroom, rows)
    rows[7] = [typed(part) for part in parts_of(sheets[30])]
    found = re.findall(
        r"(S\d+) \(\S+\) gave \d+ numbers.*?right for the sheet of (S\d+)", report(classroom, rows)
    )
    assert found == [("S7", "S30")]


@pytest.fixture
def retaught(classroom):
    quiz = problem("line-from-moments", LESSON) + problem("r-squared-from-r", "{ r = 0.6 }")
    classroom.first = classroom.generate(quiz, roster="name\nAna\nBen\nCy\nDee\nEve\n")
    rows = [["0.33", "18.35", "0.6"], ["3", "5", "0.6"], ["3", "5", "0.6"], ["3", "5", "0.36"]]
    slopewise.grade(classroom.out, classroom.responses(rows), formats="none")
    assert "Dee" in run("reteach", classroom.out, "--seed", 1, "--format", "html,pdf,docx").stderr
    classroom.out = classroom.out.with_name(f"{classroom.out.name}-reteach")
    return classroom.export()


def test_each_second_sheet_has_an_example_and_fresh_problems_for_its_own_errors(classroom, retaught):
    assert [[each["exercise"][:4] for each in sheet["problems"]] for sheet in retaught[:2]] == [
        ["line"] * 2 + ["r-sq"] * 2,
        ["r-sq"] * 2,
    ]
    assert not {sheet["code"] for sheet in retaught} & {sheet["code"] for sheet in classroom.first}
    for each in retaught[0]["problems"]:
        assert each["given"] not in [old["given"] for old in classroom.first[0]["problems"]]
        assert {wrong["misconception"] for wrong in each["parts"][0]["wrong"]} & {
            "slope-inverted",
            "r-for-r2",
        }
    ana, dee = (
        visible(next((classroom.out / "students/each").glob(f"{name}*.html"))) for name in ("Ana", "Dee")
    )
    assert ana.count("Worked example") == ana.count("Last time, it seems that you") == 2
    assert "Last time" not in dee
    assert "in this class, some gave the correlation" in dee


def test_the_second_report_shows_which_errors_went_away(classroom, retaught):
    ana, ben, cy = retaught[:3]
    rows = [f"{ana['code']},{part['id']},{typed(part)}" for part in parts_of(ana)]
    rows += [f"{ben['code']},{part['id']},{typed(part, 'r-for-r2')}" for part in parts_of(ben)]
    graded = slopewise.grade(
        classroom.out,
        classroom.write("second.csv", "\n".join(["code,part,answer", *rows, f"{cy['code']},1a,77.7"])),
    )
    assert {
        each.misconception: [
            [name[:2] for name in names] for names in (each.gone, each.remains, each.unclear)
        ]
        for each in graded.outcomes
    } == {
        "r-for-r2": [["An"], ["Be"], ["Cy"]],
        "slope-inverted": [["An"], [], []],
    }
    assert "Which errors went away" in visible(classroom.out / "marks/report.html")


def test_every_exercise_can_be_retaught(classroom):
    classroom.generate("".join(problem(each.id) for each in slopewise.list_exercises()))
    assert "grade" in refusal("reteach", classroom.out)

    problems = load_assignment(classroom.out).sheet(0).problems
    for start in range(0, len(problems), 10):
        row = [
            typed_answer(
                each, part, part.wrong[0].values if part.wrong and start <= index < start + 10 else part.keys
            )
            for index, each in enumerate(problems)
            for part in each.parts
        ]
        slopewise.grade(classroom.out, classroom.responses([row]), formats="none")
        made = slopewise.reteach(
            classroom.out, classroom.root / f"again-{start}", topics=10, problems=1, seed=1, formats="html"
        )
        second = load_assignment(made.folder).sheet(0).problems
        assert len(second) >= 3
        assert all(each.targets or not each.example.misconceptions for each in second)
