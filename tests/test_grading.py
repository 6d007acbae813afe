"""Response files, and what `grade` writes."""

import json
import shutil
from pathlib import Path

import pytest

import slopewise
from tests.classroom import LESSON, problem, read_rows, refusal, run

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def codes(classroom):
    sheets = classroom.generate(
        problem("line-from-moments", LESSON), roster="name,id\nAna,01\n=Ben,02\nCy,03\n"
    )
    return [sheet["code"] for sheet in sheets]


def scores(classroom, text):
    result = run("grade", classroom.out, classroom.write("answers.csv", text), "--json")
    return [student["score"] for student in json.loads(result.stdout)["students"]], result.stderr


def marks(classroom):
    return [row["score"] for row in read_rows(classroom.out / "marks/marks.csv")]


@pytest.mark.parametrize(
    "layout",
    [
        'code,1a,1b\n{0},3,5\n{1},"0,33",20\n',
        "Code;1A;1B\r\n{0};3,00;5,00\r\n{1};0,33;20\r\n",
        "Week 6 answers\n\nname\t1(b)\tQ1a\tSheet code\nAna\t5\t3\t{0}\n\t\t\t\nBen\t20\t0,33\t{1}\n",
        "\ufeffcode, 1a, 1b,\n {0} , 3 , 5 ,\n{1},0.33,20,\n",
    ],
)
def test_response_files_as_people_save_them(classroom, codes, layout):
    assert scores(classroom, layout.format(codes[0].lower(), codes[1].replace("-", " "))) == ([2, 0], "")


def test_one_typeset_minus_does_not_change_the_encoding(classroom, codes):
    classroom.write("answers.csv", f"code,1a,1b\n{codes[0]},−3,35\n")
    assert slopewise.grade(classroom.out, classroom.root / "answers.csv").students[0].parts[0].typed == "−3"


def test_unknown_and_repeated_codes_are_reported_by_row(classroom, codes):
    typo = codes[2][:-1] + "0"
    found, warnings = scores(
        classroom, f"code,1a,1b\n{codes[0]},1,1\n{typo},3,5\n{codes[1]},3,\n{codes[0]},3,5\n,3,5\n"
    )
    assert found == [2, 1]
    assert f'row 3: no sheet has the code "{typo}"' in warnings
    assert f"Did you mean {codes[2]}?" in warnings
    assert f"row 5: the code {codes[0]} is repeated from row 2" in warnings
    assert "row 6: there is no code" in warnings


@pytest.mark.parametrize("answers", ["3,5,5", "3,5,"])
def test_a_row_shifted_by_a_decimal_comma_is_not_marked(classroom, codes, answers):
    found, warnings = scores(classroom, f"code,1a,1b\n{codes[0]},{answers}\n{codes[1]},3,5\n")
    assert found == [2]
    assert "row 2" in warnings


def test_a_missing_column_and_a_huge_answer_stop_nobody(classroom, codes):
    found, warnings = scores(classroom, f"code,1a\n{codes[0]},{'9' * 200_000}\n{codes[1]},3\n")
    assert found == [0, 1]
    assert "no column for 1b" in warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("seat,1a\n4,3\n", 'headed "code"'),
        ("code,steepness\nX,3\n", "1a, 1b"),
        ("code,score,out_of,1a\nX,1,2,1\n", "a table of marks"),
        ("code,1a,1A\n", "two columns"),
        ("", "empty"),
    ],
)
def test_an_unusable_response_file(classroom, codes, text, words):
    assert words in refusal("grade", classroom.out, classroom.write("answers.csv", text))


def test_a_name_that_belongs_to_another_code_is_reported(classroom, codes):
    found, warnings = scores(classroom, f"code,name,1a,1b\n{codes[0]},cy,3,5\n{codes[2]},Cyrus,3,\n")
    assert found == [2, 1]
    assert warnings.count("Warning") == 1
    assert f"row 2: the row says cy, but {codes[0]} is the sheet of Ana" in warnings


def test_json_stores_nothing(classroom, codes):
    assert classroom.grade([["3", "5"]])[0]["score"] == 2
    assert not (classroom.out / "marks").exists()


def test_marks_summary_and_feedback(classroom, codes):
    summary = run(
        "grade", classroom.out, classroom.responses([["0.33", "18.35"], ["<img src=x>", "5"], ["", ""]])
    ).stdout
    assert "1 student  divided the variance of x by the covariance (slope-inverted)" in summary
    assert f"No answers from\n  Cy ({codes[2]})" in summary
    assert [list(row.values())[1:] for row in read_rows(classroom.out / "marks/marks.csv")] == [
        ["Ana", "01", "1", "2", "0", "1"],
        ["'=Ben", "02", "1", "2", "0", "1"],
        ["Cy", "03", "", "", "", ""],
    ]
    ana, ben = (path.read_text("utf-8") for path in sorted((classroom.out / "marks/feedback").glob("*.html")))
    assert "You divided the variance" in ana
    assert "follows correctly from your answer to 1a" in ana
    assert "&lt;img src=x&gt;" in ben
    assert "Ana" not in ben


def test_a_late_file_adds_to_the_marks(classroom, codes):
    run("grade", classroom.out, classroom.responses([["3", "5"], ["3", ""]]))
    run("grade", classroom.out, classroom.responses([["", ""], ["", ""], ["3", "5"]], "late.csv"))
    assert marks(classroom) == ["2", "1", "2"]


def test_correcting_a_file_takes_its_answers_back(classroom, codes):
    run("grade", classroom.out, classroom.responses([["3", "5"], ["", ""]]))
    run("grade", classroom.out, classroom.responses([["", ""], ["3", "5"]]))
    assert marks(classroom) == ["", "2", ""]
    assert [path.name[:3] for path in (classroom.out / "marks/feedback").iterdir()] == ["Ben", "Ben"]


def edit_assignment(classroom, old, new):
    path = classroom.out / "teacher/assignment.jsonl"
    path.write_bytes(path.read_bytes().replace(old, new))


def test_sheets_keep_their_stored_formulas_and_grade_says_so(classroom, codes):
    edit_assignment(classroom, b'["mean_y - slope * mean_x"]', b'["mean_y - slope * mean_x + 1"]')
    found, warnings = scores(classroom, f"code,1a,1b\n{codes[0]},2,11\n")
    assert found == [1]
    assert "formulas of line-from-moments have changed" in warnings


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [(b'"format":1', b'"format":99', "newer Slopewise"), (b'"parts"', b'"pa', "line 2")],
)
def test_an_assignment_that_cannot_be_opened(classroom, codes, old, new, words):
    edit_assignment(classroom, old, new)
    assert words in refusal("grade", classroom.out, classroom.responses([["3", "5"]]))


def test_stored_choices_figures_and_own_exercises_of_format_1_still_give_their_marks(tmp_path):
    folder = shutil.copytree(STORED / "format-1-questions", tmp_path / "week")
    (student,) = slopewise.grade(folder, folder / "answers.csv").students
    assert [part.credit for part in student.parts] == pytest.approx([0, 0, 2 / 3, 0.75, 1])
    assert [part.misconceptions for part in student.parts[:2]] == [["z-reversed"], ["slope-is-cov"]]
    assert "You subtracted the score" in next((folder / "marks/feedback").glob("*.html")).read_text("utf-8")


def test_an_assignment_of_format_1_still_gives_its_marks(tmp_path):
    folder = shutil.copytree(STORED / "format-1", tmp_path / "week")
    graded = slopewise.grade(folder, folder / "late.csv")
    assert [[part.verdict for part in student.parts] for student in graded.students] == [
        ["incorrect", "follow_through", "correct", "correct", "correct"],
        ["correct", "incorrect", "incorrect", "follow_through", "incorrect"],
    ]
    assert graded.holders().keys() >= {"slope-inverted", "intercept-is-ybar", "t-over-s", "ci-for-pi"}


def test_answers_of_format_2_with_decisions_and_online_work_still_give_their_marks(tmp_path):
    """The best submission counts and problem 3 is void. The second student has overrides; the third was
    online.
    """
    graded = slopewise.regrade(shutil.copytree(STORED / "format-2", tmp_path / "week"))
    assert [(each.score, each.out_of) for each in graded.students] == [(3, 3), (2.25, 3), (3, 3)]
    assert graded.moved == []
