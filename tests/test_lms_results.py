"""Moodle's and Canvas's downloads, laid out as those systems write them."""

import csv
import io

import pytest

import slopewise
from tests.classroom import LESSON, problem, read_rows, refusal, run
from tests.test_tables_of_people import INES, TOMAS, ZOE, saved_otherwise

# The slope is 1.25 and the intercept 2, as in the sample downloads.
SAMPLE = problem("line-from-moments", "{ cov = 10, var_x = 8, mean_x = 2, mean_y = 4.5 }")
MOODLE = ["Last name", "First name", "Email address", "State", "Completed", "Grade/10.00"]


def table(classroom, *rows):
    csv.writer(out := io.StringIO()).writerows(rows)
    return classroom.write("download.csv", out.getvalue())


def codes(classroom, number=0):
    return [sheet["problems"][number]["code"] for sheet in classroom.sheets]


def verdicts(graded):
    return {
        each.name: [" ".join([part.verdict, *part.misconceptions]) for part in each.parts]
        for each in graded.present
    }


def with_our_codes(classroom, shared, sample):
    classroom.generate(SAMPLE, sheets=3)
    data = (shared / "lms/samples" / sample).read_bytes()
    for number, code in enumerate(codes(classroom), 1):
        for words, letter in ((". Find the slope", " (a)"), (". Find the intercept", " (b)"), ("", "")):
            data = data.replace(f"slr-000{number}{words}".encode(), f"{code.lower()}{letter}".encode())
    return data


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        (
            "moodle_responses.csv",
            {
                ZOE: ["incorrect slope-inverted", "correct"],
                TOMAS: ["incorrect slope-sign-lost", "unreadable"],
            },
        ),
        ("moodle_responses_newer_headers.csv", {ZOE: ["incorrect slope-inverted", "correct"]}),
        ("canvas_student_analysis.csv", {ZOE: ["incorrect"]}),
        ("canvas_new_quizzes_student_analysis.csv", {ZOE: ["incorrect slope-inverted", "correct"]}),
    ],
)
def test_the_sample_downloads(classroom, shared, sample, expected):
    for data in saved_otherwise(with_our_codes(classroom, shared, sample)):
        graded = slopewise.grade(classroom.out, classroom.write("download", data), store=False)
        assert verdicts(graded) == expected
        assert any(INES in each for each in graded.absent) == (sample == "moodle_responses.csv")


@pytest.mark.parametrize(
    ("sample", "words"),
    [
        ("moodle_responses.csv", "none of its questions has a problem code of this assignment"),
        ("canvas_student_analysis.csv", "none of its questions has a problem code of this assignment"),
        ("moodle_overview.csv", "Results > Responses"),
        ("blackboard_test_results.csv", "Blackboard's download"),
    ],
)
def test_a_download_that_cannot_be_marked_says_why(classroom, shared, sample, words):
    classroom.generate(SAMPLE)
    assert words in refusal("grade", classroom.out, shared / "lms/samples" / sample)


@pytest.mark.parametrize("more", [[], ["Right answer 1"]])
def test_a_download_without_question_text_says_which_box_to_tick(classroom, more):
    classroom.generate(SAMPLE)
    row = [
        "Lima",
        "Ana",
        "a@example.invalid",
        "Finished",
        "",
        "5",
        *["part 1: 1; part 2: 2"] * (1 + len(more)),
    ]
    assert 'tick "question text"' in refusal(
        "grade", classroom.out, table(classroom, [*MOODLE, "Response 1", *more], row)
    )


def test_moodle_students_get_follow_through_a_report_and_a_gradebook(classroom):
    classroom.generate(
        "shuffle = true\n"
        + problem("line-from-moments", LESSON, ["line"])
        + problem("r-squared-from-r", "{ r = 0.6 }"),
        sheets=4,
    )
    line, share = (
        [p["code"] for s in classroom.sheets for p in s["problems"] if p["exercise"][0] == first]
        for first in "lr"
    )

    def row(name, grade, variant, *answers):
        return [
            "Lee",
            name,
            f"{name}@example.invalid",
            "Finished",
            "",
            grade,
            f"PROBLEM CODE: {line[variant]}",
            answers[0],
            share[3 - variant],
            answers[1],
        ]

    download = table(
        classroom,
        [*MOODLE, "Question 1", "Response 1", "Question 2", "Response 2"],
        row("Ana", "5.00", 0, "part 1: 0.33; part 2: 18.35", "part 1: 0.36"),
        row("Ben", "2.50", 0, "parte 1: ; parte 2: 5", "parte 1: 0,36"),
        row("Cy", "10.00", 2, "part 1: 3; part 2: 5", "part 1: 36"),
    )
    printed = run("grade", classroom.out, download).stdout
    assert "7.5 here, 5 there, out of 10; 1a follow-through" in printed
    assert '7.5 here, 2.5 there, out of 10; 2a typed as "0,36"' in printed
    assert "10 here" not in printed
    run("grade", classroom.out, download)
    assert [
        (each["name"], each["1a"], each["2a"]) for each in read_rows(classroom.out / "marks/marks.csv")
    ] == [
        ("Ana Lee", "0.5", "1"),
        ("Ben Lee", "0.5", "1"),
        ("Cy Lee", "1", "1"),
    ]
    assert "This box has no number" in next((classroom.out / "marks/feedback").glob("Ben*.html")).read_text(
        "utf-8"
    )
    export = classroom.write("grades.csv", "Email address,Quiz: Week 6 (Real)\nben@example.invalid,-\n")
    assert slopewise.gradebook(classroom.out, export, out_of=10).path.read_text("utf-8").endswith(",7.50\n")
    assert slopewise.reteach(classroom.out, formats="html").sheets == 3


def test_choices_come_back_by_their_letters(classroom):
    classroom.generate(
        "".join(problem(each.id) for each in slopewise.list_exercises() if each.topic == "correlation"),
        roster="name,email\nAna,a@example.invalid\n",
    )
    assert {"choice", "multiple", "matching"} <= {part["kind"] for part in classroom.parts}
    header, row = [*MOODLE], ["Lima", "Ana", "A@example.invalid", "Finished", "", "10"]
    for number, each in enumerate(classroom.sheets[0]["problems"], 1):
        boxes = []
        for part in each["parts"]:
            if part["kind"] == "matching":
                boxes += [pair[-1] for pair in part["key"].split()]
            elif "options" in part:
                boxes.append(
                    "; ".join(
                        f"{c}. {part['options'][ord(c) - 65]}" for c in reversed(part["key"].split(", "))
                    )
                )
            else:
                boxes.append(part["accept"][0])
        header += [f"Question {number}", f"Response {number}"]
        row += [
            f"Problem code: {each['code']}",
            "; ".join(f"part {n}: {text}" for n, text in enumerate(boxes, 1)),
        ]
    graded = slopewise.grade(classroom.out, table(classroom, header, row), store=False)
    assert [(each.code, each.score == each.out_of) for each in graded.students] == [
        (classroom.sheets[0]["code"], True)
    ]
    assert (graded.lms_differences, graded.warnings) == ([], [])


def test_canvas_halves_of_a_line_are_marked_on_the_variant_that_each_came_from(classroom):
    first, second = classroom.generate(problem("line-from-moments", ask=["line"]), sheets=2)
    (slope, _), (_, intercept) = (sheet["problems"][0]["parts"][0]["key"] for sheet in (first, second))
    headings = [
        each
        for code in codes(classroom)
        for letter in "ab"
        for each in (f"91: Problem code: {code} ({letter})\nFind", "0.5")
    ]
    download = table(
        classroom,
        ["name", "id", "attempt", *headings, "n correct", "n incorrect", "score"],
        ["Ana", "1", "2", f"B. {slope}", "0.5", "", "", "", "", intercept, "0.0", 1, 1, 0.5],
        ["Ana", "1", "1", "", "0", "", "0", "", "", "", "", 0, 2, 0],
        ["Ben", "2", "1", "", "", "", "", "", "", intercept, "0.5", 1, 0, 0.5],
    )
    graded = slopewise.grade(classroom.out, download)
    assert verdicts(graded) == {"Ana": ["correct", "correct"], "Ben": ["blank", "correct"]}
    assert [each.out_of for each in graded.students] == [1, 1]
    assert [(each.lms, each.ours, list(each.parts)) for each in graded.lms_differences] == [(0.5, 1, ["1b"])]
    # In the quiz both halves are part 1a.
    assert [each.out_of for each in slopewise.regrade(classroom.out, void="1a").students] == [0, 0]
    assert "every part voided" in refusal("gradebook", classroom.out, download)
