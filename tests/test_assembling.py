"""Topics, pools, shuffling, real data, formula sheets and ready quizzes."""

import json
from fractions import Fraction

import pytest

import slopewise
from slopewise.exercises.stories import stories
from slopewise.generator.samples import data_sets
from slopewise.generator.starters import ready_quizzes
from tests.classroom import problem, read_rows, refusal, run
from tests.test_documents import pages, visible
from tests.test_keys import assert_keys_match

POOL = '[[problem]]\npool = ["predict", "line-from-moments", "r-squared-from-r"]\ncount = 2\n'
ROWS = [(hours, 40 + 3 * hours + hours * hours * 7 % 23) for hours in range(1, 61)]


def exercises(sheet):
    return tuple(each["exercise"] for each in sheet["problems"])


def test_a_pool_gives_different_exercises_for_the_same_total_and_grades(classroom):
    sheets = classroom.generate(POOL, sheets=40)
    assert len({exercises(sheet) for sheet in sheets}) == 6
    assert list(read_rows(classroom.out / "responses.csv")[0]) == ["code", "1a", "1b", "2a", "2b"]
    keys = [{p["id"]: p["key"] for each in sheet["problems"] for p in each["parts"]} for sheet in sheets]
    rows = [
        ",".join([s["code"], *(k.get(i, "") for i in ("1a", "1b", "2a", "2b"))])
        for s, k in zip(sheets, keys, strict=True)
    ]
    run("grade", classroom.out, classroom.write("answers.csv", "\n".join(["code,1a,1b,2a,2b", *rows])))
    marks = read_rows(classroom.out / "marks/marks.csv")
    assert {(row["score"], row["out_of"]) for row in marks} == {("4", "4")}
    assert [row["1b"] != "" for row in marks] == ["1b" in each for each in keys]


def test_an_answer_under_a_part_that_the_sheet_lacks_is_reported(classroom):
    sheets = classroom.generate(POOL, sheets=9)
    code = next(sheet["code"] for sheet in sheets if exercises(sheet)[0] == "predict")
    answers = classroom.write("answers.csv", f"code,1a,1b,2a,2b\n{code},1,2,,\n")
    assert f"{code} has no part 1b" in run("grade", classroom.out, answers).stderr


def test_a_topic_at_one_difficulty(classroom):
    sheets = classroom.generate('[[problem]]\ntopic = "correlation"\ndifficulty = 1\n', sheets=30)
    easy = {
        each.id for each in slopewise.list_exercises() if (each.topic, each.difficulty) == ("correlation", 1)
    }
    assert {exercises(sheet)[0] for sheet in sheets} == easy


def test_shuffling_changes_only_the_order(classroom):
    names = ("inverse-predict", "predict", "r-squared-from-r")
    orders = {
        exercises(sheet)
        for sheet in classroom.generate("shuffle = true\n" + "".join(map(problem, names)), sheets=40)
    }
    assert len(orders) == 6
    assert {tuple(sorted(order)) for order in orders} == {names}


@pytest.mark.parametrize("story", stories())
def test_every_story_carries_a_short_and_a_long_exercise(classroom, story):
    quiz = problem("predict", story=story) + problem("intervals", story=story)
    (sheet,) = classroom.generate(quiz, formats="html")
    assert [each["story"] for each in sheet["problems"]] == [story] * 2
    assert classroom.warnings == ""


@pytest.mark.parametrize("name", data_sets())
def test_a_sample_of_real_data_is_its_rows_with_their_credit(classroom, name):
    rows = {(Fraction(row["x"]), Fraction(row["y"])) for row in read_rows(data_sets()[name])}
    sheets = classroom.generate(problem("line-from-data", data=name), sheets=3, formats="html")
    assert_keys_match(sheets)
    for given in (sheet["problems"][0]["given"] for sheet in sheets):
        assert set(zip(map(Fraction, given["x"]), map(Fraction, given["y"]), strict=True)) <= rows
    assert "Data: " in visible(classroom.out / "students/print-all.html")


@pytest.fixture
def own_data(classroom):
    heading = "Hours {{ 7*7 }} *a* | $x$ <b>"
    classroom.write("marks.csv", f"id;{heading};#grade\n" + "".join(f"{x};{x};{y}\n" for x, y in ROWS))
    return heading, problem("line-from-data", data="marks.csv", columns=[heading, "#grade"])


def test_each_student_gets_their_own_sample_of_a_teachers_file(classroom, own_data):
    heading, quiz = own_data
    sheets = classroom.generate(quiz, sheets=6, formats="html,pdf")
    assert len({json.dumps(sheet["problems"][0]["given"]) for sheet in sheets}) == 6
    assert heading in visible(classroom.out / "students/print-all.html")
    assert heading in " ".join(pages(classroom.out / "students/print-all.pdf")[0].split())
    (classroom.root / "marks.csv").write_text(
        f"id;{heading};#grade\n" + "".join(f"1;{x};{x % 7}\n" for x in range(9))
    )
    late = classroom.generate(quiz, "--add")[-1]["problems"][0]["given"]
    assert set(zip(map(int, late["x"]), map(int, late["y"]), strict=True)) <= set(ROWS)


def test_a_large_sample_comes_as_a_file_beside_the_sheet(classroom, own_data):
    (sheet,) = classroom.generate(own_data[1] + "sample = 40", roster="name\nAna\n", formats="html")
    (path,) = (classroom.out / "students/each").glob("*.csv")
    given = sheet["problems"][0]["given"]
    assert path.name == f"Ana-{sheet['code']}-1.csv"
    assert [list(row.values()) for row in read_rows(path)] == [
        list(pair) for pair in zip(given["x"], given["y"], strict=True)
    ]
    assert path.name.removeprefix("Ana-") in visible(classroom.out / "students/print-all.html")


@pytest.mark.parametrize(
    ("quiz", "words"),
    [
        ('[[problem]]\ntopic = "corelation"', 'Did you mean "correlation"'),
        ('[[problem]]\ntopic = "units"\nexercise = "predict"', "Keep one"),
        ('[[problem]]\nexercise = "predict"\ndifficulty = 3', "that difficulty"),
        (problem("predict", data="marks.csv"), "can't use data"),
        (problem("line-from-data", data="nowhere.csv"), "nowhere.csv can't be read"),
        (problem("line-from-data", data="marks.csv"), "with columns"),
        (problem("line-from-data", data="marks.csv", columns=["1", "3"], sample=61), "60 rows"),
        (problem("line-from-data", sample=9), "goes with data"),
        (problem("line-from-moments", choices=["slop"]), 'Did you mean "slope"'),
        (problem("inverse-predict", story="advertising"), "doesn't suit"),
    ],
)
def test_refusals(classroom, own_data, quiz, words):
    assert words in refusal(*classroom.command(quiz))


def test_the_formula_sheet_has_what_the_sheet_needs_in_its_notation(classroom):
    classroom.generate(
        'formula_sheet = true\nnotation = "mx+c"\n' + problem("line-from-moments", count=2), formats="html"
    )
    formulas = visible(classroom.out / "students/print-all.html").split("Formulas")[1]
    assert formulas.strip().startswith("m=cov")
    assert formulas.count("=") == 2
    assert "c=y" in formulas


@pytest.mark.parametrize("name", ready_quizzes())
def test_every_ready_quiz_makes_sheets(classroom, name):
    path = classroom.root / "ready.toml"
    run("new", path, "--from", name)
    text = path.read_text("utf-8")
    (sheet,) = classroom.generate(text)
    assert len(sheet["problems"]) >= text.count("\n[[problem]]") > 0


def test_the_bank_is_as_deep_as_the_readme_says():
    listings = slopewise.list_exercises()
    assert len(listings) >= 40
    assert len({name for each in listings for name in each.misconceptions}) >= 120
    assert len(stories()) >= 25
    assert len(data_sets()) >= 6


def test_the_formula_sheet_does_not_hint_at_a_sign_or_a_tail(classroom):
    quiz = (
        "formula_sheet = true\n" + problem("r-from-r-squared") + problem("slope-test") + problem("intervals")
    )
    classroom.generate(quiz, sheets=8, formats="html")
    sheets = [
        visible(path).split("Formulas")[1].split("Critical")[0]
        for path in (classroom.out / "students/each").iterdir()
    ]
    assert len(set(sheets)) == 1
    assert "±" in sheets[0]
