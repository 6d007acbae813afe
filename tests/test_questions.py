"""Choosing, matching and drawing: what is offered, what may be typed, and how it is marked."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from slopewise.grader.typed import Unreadable, read_choice, read_matches, read_selection
from tests.classroom import LESSON, problem

LETTERS = "ABCDE"
POINTS = "{ x = [1, 2, 3, 4, 5], y = [10, 10, 20, 20, 40] }"  # y = 7x - 1


@pytest.mark.parametrize("typed", ["A, C", "a and c", "AC", "c;a", "(A) (C)", "A + C."])
def test_ways_to_tick(typed):
    assert read_selection(typed, 5) == {0, 2}


@pytest.mark.parametrize("typed", ["A or C", "A, F", "not A", "bad", "A, A", "A-C", "1, 3", "A?"])
def test_unclear_ticks(typed):
    with pytest.raises(Unreadable):
        read_selection(typed, 5)


@pytest.mark.parametrize(
    "typed", ["1B 2A 3C", "2-a, 1-b, 3-c", "BAC", "b, a, c", "1: B; 2: A; 3: C", "B1 A2 C3"]
)
def test_ways_to_match(typed):
    assert read_matches(typed, 3, 3) == {0: 1, 1: 0, 2: 2}


@pytest.mark.parametrize("typed", ["1B 4A", "BA", "1B 1A 3C", "1B 2A 3D", "1B 2A 3C or 1A", "1B A 3C"])
def test_unclear_matches(typed):
    with pytest.raises(Unreadable):
        read_matches(typed, 3, 3)


def test_each_wrong_tick_cancels_a_right_one(classroom):
    for sheet in classroom.generate(problem("what-r-says"), sheets=12):
        classroom.sheets = [sheet]
        true = sheet["problems"][0]["parts"][0]["key"].split(", ")
        false = [letter for letter in LETTERS if letter not in true]
        (one_too_many,) = classroom.mark(", ".join([*true, false[0]]))
        assert one_too_many["credit"] == pytest.approx(1 - 1 / len(true))
        assert one_too_many["verdict"] == "incorrect"
        assert len(one_too_many["misconceptions"]) == 1
        assert one_too_many["feedback"].startswith(f"{false[0]} is false. You ")
        assert classroom.mark(",".join(false))[0]["credit"] == 0


def test_statements_are_true_of_the_printed_correlation(classroom):
    for sheet in classroom.generate(problem("what-r-says"), sheets=30):
        (drawn,) = sheet["problems"]
        r, (part,) = float(drawn["given"]["r"]), drawn["parts"]
        for letter, text in zip(LETTERS, part["options"], strict=True):
            if "tends to go with" in text:
                assert (letter in part["key"]) == (("with a higher" in text) == (r > 0))
            elif other := re.search(r"(stronger|weaker) than one with r = −?([\d.]+\d)", text):
                assert (letter in part["key"]) == ((other[1] == "stronger") == (abs(r) > float(other[2])))


def test_each_row_of_a_matching_carries_its_share(classroom):
    classroom.generate(problem("match-r-to-plots"))
    first, second, *rest = re.findall("[A-D]", classroom.parts[0]["key"])
    assert classroom.mark("".join([second, first, *rest]))[0]["credit"] == 0.5
    (unfinished,) = classroom.mark(f"{first}: 1, {second}: 2, {rest[0]}: 3")
    assert (unfinished["verdict"], unfinished["credit"], unfinished["misconceptions"]) == (
        "incorrect",
        0.75,
        [],
    )


def test_semicolons_in_answers_do_not_become_the_separator(classroom):
    sheets = classroom.generate(problem("match-r-to-plots"), sheets=5)
    keys = [[sheet["problems"][0]["parts"][0]["key"].replace(" ", "; ")] for sheet in sheets]
    assert [student["score"] for student in classroom.grade(keys)] == [1] * 5


def test_a_verdict_follows_from_the_interval_typed(classroom):
    given = "{ n = 17, slope = -1.9, se_slope = 1.2, level = 0.99 }"
    classroom.generate(problem("slope-interval", given, ["t_critical", "slope_interval", "verdict"]))
    options = classroom.parts[2]["options"]
    reject = next(
        a for a, text in zip("ABCDEF", options, strict=False) if re.match("Reject.* 0 is outside", text)
    )
    assert classroom.verdicts("2.947", "(-3.10, -0.70)", reject)[2] == "follow_through"
    assert classroom.mark("1.341", "(-5.44, 1.64)", reject)[2]["credit"] == 0


def test_a_number_as_multiple_choice(classroom):
    sheets = classroom.generate(problem("line-from-moments", LESSON, choices=["slope"]), sheets=40)
    places = Counter(sheet["problems"][0]["parts"][0]["key"] for sheet in sheets)
    assert sorted(places) == list("ABCD")
    assert max(places.values()) < 20
    known = {
        "0.33": "slope-inverted",
        "6.00": "slope-over-sd",
        "0.75": "slope-sd-squared-again",
        "12.00": "slope-is-cov",
    }
    known |= {"4.00": "slope-ratio-of-means", "−3.00": "slope-sign-lost", "5.00": "line-swapped"}
    slope, intercept = classroom.parts
    assert (slope["kind"], intercept["kind"]) == ("choice", "number")
    for letter, text in zip("ABCD", slope["options"], strict=True):
        expected = "correct" if text == "3.00" else f"incorrect {known[text]}"
        assert classroom.verdicts(letter, "")[0] == classroom.verdicts(text, "")[0] == expected
        if text not in ("3.00", "4.00"):
            assert (
                classroom.verdicts(letter, str(20 - 5 * float(text.replace("−", "-"))))[1] == "follow_through"
            )


def test_a_wrong_line_among_options_earns_nothing_for_its_right_slope(classroom):
    sheets = classroom.generate(problem("line-from-moments", LESSON, ["line"], choices=True), sheets=8)
    for letter in "ABCD":
        marks = classroom.grade([[letter]] * 8)
        assert [each["score"] for each in marks] == [
            s["problems"][0]["parts"][0]["key"] == letter for s in sheets
        ]


def test_a_step_with_no_known_errors_still_gets_four_options(classroom):
    classroom.generate(problem("line-from-data", POINTS, ["sum_xy"], choices=True))
    (part,) = classroom.parts
    assert len(set(part["options"])) == 4
    assert Fraction(part["options"]["ABCD".index(part["key"])]) == 370


@pytest.mark.parametrize(
    ("line", "points", "verdict", "credit"),
    [
        ("", "(1, 6) and (5, 34)", "correct", 1),
        ("", "P(0; -0,5), Q = (5; 34,5)", "correct", 1),
        ("", "(1, 6), (5, 30)", "incorrect", 0.5),
        ("", "(1, 27), (5, 55)", "incorrect intercept-is-ybar", 0),
        ("y = 5x + 9", "(1, 14), (5, 34)", "follow_through", 1),
        ("y = 0x + 20", "(1, 20), (5, 20)", "incorrect", 0),
        ("", "(3, 20), (3.1, 20.7)", "unreadable", 0),
        ("", "(3, 20)", "unreadable", 0),
    ],
)
def test_a_drawing_is_marked_through_two_points(classroom, line, points, verdict, credit):
    classroom.generate(problem("draw-the-line", POINTS))
    assert classroom.verdicts(line, points)[1].startswith(verdict)
    assert classroom.mark(line, points)[1]["credit"] == credit


def test_the_sheet_has_empty_graph_paper_and_the_key_the_finished_plot(classroom):
    classroom.generate(problem("draw-the-line", POINTS), formats="html")
    sheet, key = (
        (classroom.out / name).read_text("utf-8") for name in ("students/print-all.html", "teacher/key.html")
    )
    assert re.findall('img" aria-label="([^"]*)"', sheet) == ["Empty graph paper for y against x."]
    assert "(1, 10), (2, 10), (3, 20), (4, 20), (5, 40), with the least-squares line" in key


def test_an_option_is_named_by_its_words_only_if_they_fit_no_other():
    signs = {"less": "<", "unequal": "≠", "equal": "=", "third": "Plot 3", "odd": "!", "odder": "!!"}
    assert [read_choice(each, signs) for each in ("<", "≠", "=", "3", "plot 3")] == [
        *list(signs)[:4],
        "third",
    ]
    for unclear in ("!", "*", "(a) ≠"):
        with pytest.raises(Unreadable):
            read_choice(unclear, signs)
