"""Overrides, changes of policy, voided problems, and filling in a gradebook."""

import csv
import json

import openpyxl
import pytest

import slopewise
from tests.classroom import LESSON, problem, read_rows, refusal, run
from tests.test_tables_of_people import INES, TOMAS, ZOE, workbook

QUIZ = problem("line-from-moments", LESSON) + problem("r-squared-from-r", "{ r = 0.6 }")


@pytest.fixture
def week(classroom):
    """Ana is right; Ben inverts the slope and follows through; Cy's slope is unreadable."""
    classroom.generate(QUIZ, roster="name,id\nAna Lima,01\nBen Ode,02\nCy Tan,03\nDee Fox,04\n")
    rows = [["3", "5", "0.36"], ["0.33", "18.35", "0.36"], ["2 or 3", "10", "0.6"]]
    run("grade", classroom.out, classroom.responses(rows), "--format", "html")
    return classroom.out


def scores(folder):
    return [f"{row['score']}/{row['out_of']}" for row in read_rows(folder / "marks/marks.csv")]


def test_an_override_survives_regrading_and_leaves_the_answers_alone(classroom, week):
    answers = (week / "marks/answers.json").read_bytes()
    printed = run("override", week, "ben ode", "1A", "0,5", "--reason", "right method on paper").stdout
    assert "Ben Ode" in printed
    assert "2 to 2.5 (1a)" in printed
    run("grade", week, classroom.root / "answers.csv")
    assert "No marks moved" in run("regrade", week).stdout
    assert scores(week) == ["3/3", "2.5/3", "0/3", "/"]
    assert (week / "marks/answers.json").read_bytes() == answers
    assert "right method on paper" in (week / "marks/report.html").read_text("utf-8")
    feedback = next((week / "marks/feedback").glob("Ben*")).read_text("utf-8")
    assert "Your teacher gave this mark" in feedback
    assert "on paper" not in feedback
    assert "no answers to 1" in run("override", week, "04", "2a", "1", "--reason", "oral").stdout
    run("override", week, "02", "1a", "--undo")
    assert scores(week)[1] == "2/3"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Ben Ode", "1a", "1"], "give a reason"),
        (["Ben Ode", "1a", "2", "--reason", "x"], "from 0 to 1"),
        (["Ben Ode", "7a", "1", "--reason", "x"], 'no part "7a"'),
        (["Bob", "1a", "1", "--reason", "x"], 'no student is "Bob"'),
        (["Ben Ode", "1a", "--undo"], "no override"),
        (["Ben Ode"], "Give the student, the part and the points"),
    ],
)
def test_a_faulty_override(week, arguments, words):
    assert words in refusal("override", week, *arguments)


def test_what_the_teacher_writes_into_the_review_file_is_taken_in(week):
    (row,) = read_rows(path := week / "marks/review.csv")
    assert (row["name"], row["part"], row["typed"], row["key"]) == ("Cy Tan", "1a", "2 or 3", "3.00")
    with path.open("w", newline="", encoding="cp1252") as file:
        csv.writer(file, delimiter=";").writerows([row, (row | {"meant": "2"}).values()])
    (cy,) = (each for each in slopewise.regrade(week).students if each.id == "03")
    assert [part.verdict for part in cy.parts] == ["incorrect", "follow_through", "incorrect"]
    assert read_rows(path) == []
    assert "2 or 3" in (week / "marks/answers.json").read_text("utf-8")


def test_a_drawing_is_marked_by_the_teacher(classroom):
    classroom.generate(problem("draw-the-line"), roster="name\nAna\nBen\n")
    drawing = next(part["id"] for part in classroom.parts if part["kind"] == "drawing")
    slopewise.grade(
        classroom.out, classroom.responses([["1"] + [""] * (len(classroom.parts) - 1)]), formats="none"
    )
    assert drawing in [row["part"] for row in read_rows(classroom.out / "marks/review.csv")]
    marks = classroom.write("drawings.csv", f"Name,Part,Mark\nAna,{drawing},1\nBen,{drawing},0.5\n")
    run("override", classroom.out, "--from", marks)
    assert [row[drawing] for row in read_rows(classroom.out / "marks/marks.csv")] == ["1", "0.5"]


def test_a_change_of_policy_shows_whose_marks_moved_and_is_remembered(week):
    (moved,) = slopewise.regrade(week, follow_through=False).moved
    assert (moved.student[:7], moved.before, moved.after, moved.parts) == ("Ben Ode", 2, 1, ["1b"])
    assert slopewise.regrade(week).moved == []
    assert scores(week)[1] == "1/3"


def test_the_band_can_be_switched_either_way_afterwards(classroom):
    """The intercept is 31 − (50/7) × 9 = −33.29, or −33.26 from a slope of 7.14."""
    given = "{ cov = 50, var_x = 7, mean_x = 9, mean_y = 31 }"
    for band in (True, False):
        classroom.generate(
            f"[marking]\nband = {json.dumps(band)}\n" + problem("line-from-moments", given, ["intercept"])
        )
        assert (
            slopewise.grade(classroom.out, classroom.responses([["-33.26"]]), formats="none")
            .students[0]
            .score
            == band
        )
        assert slopewise.regrade(classroom.out, band=not band).students[0].score == (not band)


def test_a_voided_problem_counts_for_nobody(week):
    assert "Ana Lima" in run("regrade", week, "--void", "2").stdout
    assert scores(week) == ["2/2", "1/2", "0/2", "/"]
    assert "r-for-r2" not in slopewise.regrade(week, restore=2, void="r-squared-from-r").holders()
    run("regrade", week, "--restore", "r-squared-from-r", "--void", "1(a)")
    assert scores(week) == ["2/2", "2/2", "0/2", "/"]
    assert 'no problem "9"' in refusal("regrade", week, "--void", "9")


def test_on_shuffled_sheets_the_quizs_own_number_is_voided(classroom):
    sheets = classroom.generate("shuffle = true\n" + QUIZ, sheets=8)
    assert len({sheet["problems"][0]["exercise"] for sheet in sheets}) == 2
    slopewise.grade(classroom.out, classroom.responses([["1"]] * 8), formats="none")
    for student in slopewise.regrade(classroom.out, void=2).students:
        assert [part.name for part in student.parts if not part.points] == ["r_squared"]


def test_every_submission_is_kept_so_the_policy_can_change_and_a_file_can_be_taken_back(classroom, week):
    late = classroom.responses([["1", "1", "1"], ["3", "5", "0.36"]], "late.csv")
    assert "other answers from 2 students" in run("grade", week, late).stderr
    assert scores(week)[:2] == ["0/3", "3/3"]
    run("regrade", week, "--repeats", "best")
    assert scores(week)[:2] == ["3/3", "3/3"]
    run("regrade", week, "--withdraw", late)
    assert scores(week)[:2] == ["3/3", "2/3"]


@pytest.fixture
def marked(classroom, shared):
    """Zoë has 2 of 3 and Tomás 3; Ines is absent."""
    roster = [f"{name},00{i},student{i}@example.invalid" for i, name in enumerate([ZOE, TOMAS, INES])]
    classroom.generate('title = "Regression 1"\n' + QUIZ, roster="\n".join(["name,id,email", *roster]))
    slopewise.grade(classroom.out, classroom.responses([["3", "5", ""], ["3", "5", "0.36"]]), formats="none")
    return shared / "lms/samples"


@pytest.mark.parametrize(
    ("sample", "encoding", "changes"),
    [
        ("canvas_gradebook_export.csv", "utf-8", {"Stats A,7.50": "Stats A,6.67"}),
        ("canvas_gradebook_export_semicolon.csv", "utf-8", {"Stats A;7,50": "Stats A;6,67"}),
        ("blackboard_grade_centre.xls", "utf-16", {'"7.50"': '"6.67"', '"Needs Grading"': '"10.00"'}),
        ("brightspace_grades_export.csv", "utf-8", {"7.5,#": "6.67,#", "Tomás,,": "Tomás,10.00,"}),
        (
            "moodle_gradebook.csv",
            "utf-8",
            {",-,,3.33,": ",-,,2.00,", "1@example.invalid,-,,0.00": "1@example.invalid,-,,3.00"},
        ),
        (
            "moodle_worksheet.csv",
            "utf-8",
            {
                "0@example.invalid,,": "0@example.invalid,,6.67",
                "1@example.invalid,,": "1@example.invalid,,10.00",
            },
        ),
    ],
)
def test_only_the_marks_change_in_a_gradebook(classroom, marked, sample, encoding, changes):
    expected = (marked / sample).read_bytes().decode(encoding)
    for old, new in changes.items():
        assert expected.count(old) == 1
        expected = expected.replace(old, new)
    assert slopewise.gradebook(classroom.out, marked / sample).path.read_bytes() == expected.encode(encoding)


def test_a_gradebook_says_what_it_left_and_never_guesses_the_column(classroom, marked):
    assert (
        'is excused, so "EX" stays'
        in run("gradebook", classroom.out, marked / "canvas_gradebook_export.csv").stderr
    )
    other = classroom.write("other.csv", "Student,ID,SIS User ID,Section,Essay (7)\nZ,9,000,A,4\n")
    assert "--column and its heading or letter (E: Essay)" in refusal("gradebook", classroom.out, other)
    assert "the export itself" in refusal("gradebook", classroom.out, other, "--column", "E", "--out", other)
    filled = slopewise.gradebook(classroom.out, other, column="essay", out_of=30)
    assert filled.path.read_text("utf-8").endswith("Z,9,000,A,20.00\n")
    assert any(TOMAS in each and "no row" in each for each in filled.warnings)


def test_a_gradebook_in_a_workbook(classroom, marked):
    rows = [["ID number", "Quiz: Regression 1 (Real)"], ["000", "-"], ["002", "-"]]
    export = classroom.write("grades.xlsx", workbook(rows))
    assert [[*row.values()] for row in read_rows(slopewise.gradebook(classroom.out, export).path)] == [
        ["000", "2.00"],
        rows[2],
    ]
    slopewise.gradebook(classroom.out, export, out=classroom.root / "filled.xlsx")
    assert [*openpyxl.load_workbook(classroom.root / "filled.xlsx").active.values][1:] == [
        ("000", 2),
        ("002", "-"),
    ]
