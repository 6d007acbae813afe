"""Class lists and response files as teachers have them: from an LMS, a form or a spreadsheet."""

import csv
import datetime
import io
import json
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

import slopewise
from tests.classroom import LESSON, problem, read_rows, refusal, run

QUIZ = problem("line-from-moments", LESSON)  # The slope is 3 and the intercept 5.
ROSTER = (
    "name,id,email\nAna Lima,007,Ana@Example.invalid\n"
    "Ben Ode,07,ben@example.invalid\nCy Tan,0123,cy@example.invalid\n"
)
ZOE, TOMAS, INES, KIT = "Zoë Quillfeather", "Tomás O'Varley", "Ines Marrowby", "Kit Lanternly"


@pytest.fixture
def codes(classroom):
    return [sheet["code"] for sheet in classroom.generate(QUIZ, roster=ROSTER)]


def graded(classroom, content, *options, name="answers.csv"):
    result = run("grade", classroom.out, classroom.write(name, content), "--json", *options)
    students = json.loads(result.stdout)["students"]
    return {student["name"].split()[0]: student["score"] for student in students}, result.stderr


def workbook(*sheets):
    """A cell may be a pair of a value and its format."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for r, row in enumerate(rows):
                for c, cell in enumerate(row):
                    value, form = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(r, c, value, book.add_format({"num_format": form}))
    return out.getvalue()


def saved_otherwise(data):
    """The same table with other separators and encodings, under a title, and as a workbook."""
    text = next(
        t
        for e in ("utf-8-sig", "utf-16" if data[:2] == b"\xff\xfe" else "cp1252")
        if "\ufffd" not in (t := data.decode(e, "replace"))
    )
    separator = max(",;\t", key=text.splitlines()[0].count)
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    yield data
    for separator, encoding, title in (
        (";", "cp1252", []),
        ("\t", "utf-16", [["Spring term"], []]),
        (",", "utf-8", []),
    ):
        out = io.StringIO()
        csv.writer(out, delimiter=separator).writerows(
            [*title, [each.upper() for each in rows[0]], *rows[1:], []]
        )
        yield out.getvalue().encode(encoding)
    yield workbook([["Notes"]], rows)


@pytest.mark.parametrize(
    ("sample", "names", "first"),
    [
        ("moodle_gradebook.csv", [KIT, INES, TOMAS, ZOE], {"id": "003", "email": "student3@example.invalid"}),
        ("moodle_worksheet.csv", [ZOE, TOMAS, INES, KIT], {"email": "student0@example.invalid"}),
        ("moodle_overview.csv", [ZOE, TOMAS, INES, KIT], {"email": "student0@example.invalid"}),
        ("moodle_responses.csv", [ZOE, TOMAS, INES, KIT], {"email": "student0@example.invalid"}),
        (
            "canvas_gradebook_export.csv",
            [ZOE, TOMAS, INES],
            {"id": "000", "username": "zq1", "lms_id": "501"},
        ),
        (
            "canvas_gradebook_export_semicolon.csv",
            [ZOE, TOMAS, INES],
            {"id": "000", "username": "zq1", "lms_id": "501"},
        ),
        ("canvas_student_analysis.csv", [ZOE, TOMAS], {"id": "000", "lms_id": "501"}),
        ("blackboard_grade_centre.xls", [ZOE, TOMAS], {"id": "000", "username": "zq1"}),
        ("brightspace_grades_export.csv", [ZOE, TOMAS], {"id": "000", "username": "zq1"}),
        ("microsoft_forms_quiz_saved_by_excel.csv", [ZOE], {"email": "student0@example.invalid"}),
    ],
)
def test_an_lms_export_is_a_class_list(classroom, shared, sample, names, first):
    for data in saved_otherwise((shared / "lms/samples" / sample).read_bytes()):
        students = [sheet["student"] for sheet in classroom.generate(QUIZ, roster=data)]
        assert [each["name"] for each in students] == names
        assert students[0] == {"name": names[0], **first}


@pytest.mark.parametrize(
    "sample", ["brightspace_grades_import.csv", "moodle_grade_import.csv", "blackboard_questions.txt"]
)
def test_a_table_without_names_is_no_class_list(classroom, shared, sample):
    assert 'no column is headed "name"' in refusal(
        *classroom.command(QUIZ, roster=(shared / "lms/samples" / sample).read_bytes())
    )


@pytest.mark.parametrize(
    "sample",
    [
        "google_forms_quiz.csv",
        "google_forms_sheet.csv",
        "microsoft_forms_quiz_saved_by_excel.csv",
        "microsoft_forms_quiz.xlsx",
    ],
)
def test_a_forms_download_is_marked(classroom, shared, sample):
    """Each has one answer, 0.8, from student0, under a code that isn't ours."""
    quiz = problem("line-from-moments", "{ cov = 10, var_x = 8, mean_x = 2, mean_y = 4.5 }", ["slope"])
    classroom.generate(quiz, roster=(shared / "lms/samples/moodle_gradebook.csv").read_bytes())
    data = (shared / "lms/samples" / sample).read_bytes()
    for saved in [data] if sample.endswith("xlsx") else saved_otherwise(data):
        result = slopewise.grade(classroom.out, classroom.write("form", saved), store=False)
        assert [(each.name, each.misconceptions) for each in result.students] == [(ZOE, ["slope-inverted"])]
        assert ['no sheet has the code "slr-0001"' in each for each in result.warnings] == [True]


@pytest.mark.parametrize(
    "layout",
    [
        "Email Address,1a,1b\nana@example.INVALID,3,5\nBEN@example.invalid,3,\n",
        "Student ID,1(a) The slope,Problem 1 (b): intercept\n007,3,5\n07,3,\n",
        'Name,Slope,Intercept\n"lima, ANA",3,5\nben ode,3,\n',
        "code,part,answer\n{0},1a,3\n{1},1A,3\n{0},intercept,5\n",
        "id;problem;part;response\n007;1;a;3\n007;1;(b);5\n07;1;slope;3,00\n",
        "Timestamp,Sheet code (top right),1a,1a [Score],1b,1b [Feedback]\n3/3/2026 9:00,{0},3,0 / "
        "1,5,\n3/3/2026 9:01,{1},3,,,\n",
        "ID,Start time,Completion time,Email,Name,Name2,Code,1a,Points - 1a,1b\n07,,,anonymous,,Ana "
        "Lima,{0},3,,5\n007,,,anonymous,,,{1},3,,\n",
        "ID,Enter the code at the top,1a,1b\n1,{0},3,5\n2,{1},3,\n",
        "Problem code,a,b\n{2},3,5\n{3},3,\n",
    ],
)
def test_other_layouts_give_the_marks_of_the_plain_file(classroom, codes, layout):
    text = layout.format(*codes[:2], *(sheet["problems"][0]["code"].lower() for sheet in classroom.sheets))
    assert graded(classroom, text) == ({"Ana": 2, "Ben": 1}, "")


def test_a_zipped_download(classroom, codes):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("Week 6.csv", f"code,1a,1b\n{codes[0]},3,5\n")
    assert graded(classroom, out.getvalue(), name="Week 6.csv.zip") == ({"Ana": 2}, "")


def test_the_columns_taken_are_printed_and_can_be_corrected(classroom, codes):
    path = classroom.write("answers.csv", f"Ticket,Steepness,1b,Mood\n{codes[0]},3,5,fine\n")
    assert "give --column 1a=HEADING" in run("grade", classroom.out, path, "--json").stderr
    options = ["--column", "code=ticket", "--column", "1A=B", "--format", "none"]
    printed = run("grade", classroom.out, path, *options).stdout
    assert 'Columns taken: code = "Ticket", 1a = "Steepness", 1b.\nNot used: "Mood".' in printed
    assert "2  Ana Lima" in printed
    assert 'Did you mean "Steepness"' in refusal("grade", classroom.out, path, "--column", "1a=Stepness")
    (sheet,) = classroom.generate(QUIZ, "--column", "name=Kid", "--column", "id=", roster="Kid,id\nDee,4\n")
    assert sheet["student"] == {"name": "Dee"}


def test_doubtful_rows_are_reported_and_never_given_to_the_wrong_student(classroom, codes):
    elsewhere = classroom.generate(QUIZ, seed=2)[0]["code"]
    classroom.generate(QUIZ, roster=ROSTER)
    rows = [
        f"{codes[1]},,ana@example.invalid,3,5",
        f"{elsewhere},,ana@example.invalid,3,5",
        ",7,,3,5",
        ",,anna@example.invalid,3,5",
        ",123,,3,",
    ]
    scores, warnings = graded(classroom, "\n".join(["code,id,email,1a,1b", *rows]))
    assert scores == {"Cy": 1}
    for expected in (
        f"row 2: the row is from Ana Lima (007), sheet {codes[0]}, but {codes[1]} is the sheet of Ben Ode",
        f"row 3: {elsewhere} is a code from another assignment",
        "row 4: the row fits Ana Lima (007)",
        "row 5: anna@example.invalid isn't on the class list, so the row wasn't marked. Is it Ana Lima",
        'row 6: no id is exactly "123"',
    ):
        assert expected in warnings


def test_namesakes_are_told_apart_by_id_and_never_by_guess(classroom):
    sheets = classroom.generate(QUIZ, roster="name,id\nSam Lee,1\nSam Lee,2\n")
    result = slopewise.grade(
        classroom.out, classroom.write("a.csv", "name,id,1a,1b\nSam Lee,,3,5\nSam Lee,2,3,\n")
    )
    assert [(each.code, each.score) for each in result.students] == [(sheets[1]["code"], 1)]
    assert "row 2: the row fits" in result.warnings[0]


@pytest.mark.parametrize(
    "cell", ["04-Mar", "Mar-04", "3/4/2026", "2026-03-04 00:00:00", "01. Mai", "#NAME?", "1:30:00"]
)
def test_an_answer_that_a_spreadsheet_spoiled_is_reported(classroom, codes, cell):
    result = slopewise.grade(
        classroom.out, classroom.write("a.csv", f"code,1a,1b\n{codes[0]},{cell},5\n"), store=False
    )
    assert [part.verdict for part in result.students[0].parts] == ["unreadable", "correct"]
    assert "row 2: in 1a, a spreadsheet" in result.warnings[0]


SHARES = problem("r-squared-from-r", "{ r = 0.1 }") + problem("r-squared-from-r", "{ r = 0.6 }")


def check_formats(classroom, path):
    """Ana typed 1% and 3600%, and Cy's 3/4 became a date. Both ids are numbers shown with leading zeros."""
    classroom.generate(SHARES, roster=ROSTER)
    result = slopewise.grade(classroom.out, path, store=False)
    assert [[(part.typed, part.verdict) for part in each.parts] for each in result.students] == [
        [("1%", "correct"), ("3600%", "incorrect")],
        [("2026-03-04", "unreadable"), ("0.36", "correct")],
    ]
    assert len(result.warnings) == 1


def test_a_workbooks_cells_are_read_as_they_are_shown(classroom):
    rows = [
        ["id", "1a", "2a"],
        [(7, "000"), (0.01, "0%"), (36, "0.00%")],
        [(123, "0000"), (datetime.date(2026, 3, 4), "d-mmm"), (0.36, '0.0"%"')],
    ]
    check_formats(classroom, classroom.write("answers.xlsx", workbook(rows)))


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_so_are_those_of_other_workbooks(classroom, kind):
    """These are the workbook above, saved by LibreOffice."""
    check_formats(classroom, Path(__file__).parent / f"workbooks/formats.{kind}")


@pytest.mark.parametrize(
    ("times", "options", "score"),
    [
        (["", "", ""], [], 0),
        (["", "", ""], ["--repeats", "first"], 1),
        (["", "", ""], ["--repeats", "best"], 2),
        (
            ["2026/03/03 1:12:40 PM GMT+1", "2026/03/03 9:12:40 AM GMT+1", "2026/03/03 10:00:00 AM GMT+1"],
            [],
            1,
        ),
        (["28/02/2026 09:00", "02/03/2026 09:00", "01/03/2026 09:00"], [], 2),
        (["3/1/2026 9:00", "2/28/2026 9:00", "2/3/2026 9:00"], ["--repeats", "first"], 0),
    ],
)
def test_repeated_submissions_follow_the_policy(classroom, codes, times, options, score):
    rows = (
        f"{time},{codes[0]},{answers}\n" for time, answers in zip(times, ["3,", "3,5", "1,1"], strict=True)
    )
    scores, warnings = graded(classroom, "Timestamp,code,1a,1b\n" + "".join(rows), *options)
    assert scores == {"Ana": score}
    assert f"The {options[-1] if options else 'last'} submission counts" in warnings


def test_unnamed_sheets_take_their_names_from_the_responses(classroom):
    code = classroom.generate(QUIZ, sheets=2)[1]["code"]
    slopewise.grade(
        classroom.out, classroom.write("a.csv", f"name,code,1a,1b\nDee,{code},3,5\n"), formats="none"
    )
    assert [(row["name"], row["score"]) for row in read_rows(classroom.out / "marks/marks.csv")] == [
        ("", ""),
        ("Dee", "2"),
    ]


def test_a_second_tab_is_reported(classroom, codes):
    scores, warnings = graded(
        classroom, workbook(*([["code", "1a", "1b"], [code, 3, 5]] for code in codes[:2]))
    )
    assert scores == {"Ana": 2}
    assert 'only the tab "Sheet1" was read, and not Sheet2' in warnings


def test_a_code_that_is_nearly_another_students_is_not_marked_by_id(classroom, codes):
    scores, warnings = graded(classroom, f"code,id,1a,1b\n{codes[0][:-1]}0,0123,3,5\n")
    assert scores == {}
    assert f"nearly {codes[0]}" in warnings


def test_a_numbered_title_heads_a_problem_of_one_part(classroom):
    (sheet,) = classroom.generate(SHARES, roster="name\nAna\n")
    assert graded(classroom, f"code,1. What share?,2) And now?\n{sheet['code']},0.01,0.36\n") == (
        {"Ana": 2},
        "",
    )


def test_a_corrected_id_is_no_new_student(classroom, codes):
    assert len(classroom.generate(QUIZ, "--add", roster=ROSTER.replace("0123", "0124"))) == 3
    assert "Cy Tan (0124) already has a sheet as Cy Tan (0123)" in classroom.warnings
