"""The grammar, through check_answer. The labels are model-labelled."""

import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slopewise import InputError, Verdict, check_answer

KEYS = {"number": "3", "proportion": "9/25", "line": ("3", "5"), "interval": ("1.5", "2.5")}

# Each line is a kind, a verdict and typed answers, between bars.
CASES = r"""
number|correct|3 points per hour|a = cov/var = 12/4 = 3|b1 = 3|β₁ ≈ 3|The slope is 3|3.00 (2 d.p.)|=12/4|12÷4
number|correct|3 dollars per 1000 km|3ºC|3 m/s^2|R$ 3,00|\frac{12}{4}|√9|9^0.5|3 (hours)|ŷ(4) = 3|t_0.025 = 3
number|correct|(a) 3|'3|٣|0.3 x 10^1|30×10⁻¹|when x = 4, y = 17 - 7*2|12/4 (3)|2 ⅞ + 1/8|about 3 hours
number|correct|5.4 = 1.6x + 0.6, so x = 3|102.4 - 4.14*24 = 3|3 (df = 4)|R-squared: 3|USD 3
line|correct|b0=5 b1=3|m = 3; b = 5
line|unreadable|y = 3 + 5
interval|correct|(1.5, 2.5) °C
number|unreadable|x = 4, x = 3|2x = 8, y = 3
number|incorrect|minus 3|﹣3|-$3|3½|3,000|3%|30|2.98
number|unreadable|not 3|3 or 4|maybe 3|3?|3 thousand|3k|3M|3 quadrillion|less than 3|<3|3+|3 or so|at least 3
number|unreadable|3 squared|3!|3 and a half|6-3|3 to 4|3 4|1, 6|3x|3π|1 e10|1/0|nan|a = 5, b = 3|a != 3|-a = 3
number|unreadable|2x = 3|__import__("os")|sin(3)|3 ± 1|±3|3 I think|half of 3|2027-03-04|04-Mar|3 below zero
number|unreadable|12/3 = 3|3 (4)|slope is not 3|three|3 fewer|3₂|3 out of 10|(3)|--3|=
number|blank| |​
proportion|correct|36|36 per cent|0.36 = 36%|36% of the variation in y is explained|.36 or 36%
proportion|unreadable|36% unexplained|0.36 (63%)
line|correct|\hat{y} = 3x + 5|y' = 3x+5|E(Y) = 5+3X|y = 3x + 5 + e|predicted score = 5 + 3(hours)
line|correct|3x - y + 5 = 0|x = (y-5)/3
line|correct|slope 3, intercept 5|y = ax + b = 3x + 5|The line is y = 3x + 5|ŷᵢ = 3xᵢ + 5|𝑦 = 3𝑥 + 5
line|incorrect|y = 5|y = 3x|y = 3/x + 5|y = 3x + -5|y = 3x*x + 5
line|unreadable|5|3, 5|y = 3x + b|y > 3x+5|not y=3x+5|y = 3x+5 maybe|y=3x5|y=4x+5=3x+5|y = 3z + 5|y = 3x ± 5
interval|correct|(1,5, 2,5)|(1,5,2,5)|1.5–2.5|from 1.5 to 2.5 hours|]1.5;2.5[|2 +- 0.5|2 ± 2*0.25 = (1.5, 2.5)
interval|correct|95% CI (1.5, 2.5)|2.5 > y > 1.5|lower = 1.5, upper = 2.5|($1.50, $2.50)|β ∈ (3/2, 5/2)
interval|correct|(2.5, 1.5)|CI 95%: [1.5; 2.5]
number|unreadable|3 per 10|3 per thousand
number|correct|3 per thousand dollars|3 kg per 100 m
interval|unreadable|1,5|(1,5,3)|2 ±|1.5 or 2.5|not (1.5, 2.5)|2 ± -0.5|2.5 < y < 1.5|1.5 -2.5
interval|unreadable|(1.5, 2.5) thousand
"""
ROWS = [
    (*row[:2], typed) for line in CASES.strip().split("\n") for row in [line.split("|")] for typed in row[2:]
]


@pytest.mark.parametrize(("kind", "verdict", "typed"), ROWS)
def test_spellings(kind, verdict, typed):
    assert check_answer(typed, KEYS[kind], kind=kind).verdict == verdict


def test_every_reference_row(shared):
    rows = [
        json.loads(line) for line in (shared / "cases/typed-answers.jsonl").read_text("utf-8").splitlines()
    ]
    verdicts = [check_answer(row["typed"], row["key"], row["kind"], row["decimals"]).verdict for row in rows]
    assert len(rows) >= 120
    assert [row for row, verdict in zip(rows, verdicts, strict=True) if verdict != row["expect"]] == []


@pytest.mark.parametrize(
    ("typed", "language", "value"),
    [("1,234", "en", "1234"), ("1,234", "pt-BR", "1.234"), ("1.234", "id", "1234"), ("0,123", "en", "0.123")],
)
def test_the_language_settles_a_lone_separator_whatever_the_key(typed, language, value):
    for key in ("1234", "1.234", "0.123", "123"):
        assert (check_answer(typed, key, decimals=3, language=language).verdict == "correct") == (
            key == value
        )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("3" + " " * 500, "500 characters"),
        ("(" * 31 + "3" + ")" * 31, "brackets"),
        ("9^9^9", "too large"),
        ("((9^99)^99)^99", "too large"),
        ("1e999999999", "too large"),
        ("9" * 400, "too large"),
    ],
)
def test_limits(typed, words):
    checked = check_answer(typed, "3")
    assert checked.verdict == "unreadable"
    assert words in checked.feedback


def test_just_inside_the_limits():
    assert check_answer("(" * 30 + "3" + ")" * 30, "3").verdict == "correct"
    assert check_answer("3." + "0" * 498, "3").verdict == "correct"


def test_a_swapped_line_is_diagnosed():
    checked = check_answer("y = 0.6x + 1.6", ("8/5", "3/5"), kind="line")
    assert (checked.verdict, checked.credit, checked.misconceptions) == ("incorrect", 0, ["line-swapped"])
    assert "swapped the slope and the intercept" in checked.feedback


@pytest.mark.parametrize(
    "arguments",
    [
        {"key": "abc"},
        {"key": "1/0"},
        {"kind": "lines"},
        {"kind": "line"},
        {"decimals": -1},
        {"language": "xx"},
    ],
)
def test_a_callers_mistake(arguments):
    with pytest.raises(InputError):
        check_answer(**{"typed": "1", "key": "1", **arguments})


@given(st.integers(-(10**8), 10**8), st.sampled_from([".", ","]), st.sampled_from(["", " kg", "."]))
def test_any_grouped_number_is_read_as_written(hundredths, mark, tail):
    whole, cents = divmod(abs(hundredths), 100)
    digits = f"{whole:,}".replace(",", "." if mark == "," else ",")
    typed = f"{'−' if hundredths < 0 else ''}{digits}{mark}{cents:02}{tail}"
    assert check_answer(typed, Fraction(hundredths, 100)).verdict == "correct"
    assert check_answer(typed, Fraction(hundredths + 1, 100)).verdict != "correct"


PIECES = [
    *"0123456789xy.,;:+-*/^()[]=<>%± ²½√e",
    " or ",
    " to ",
    "sqrt",
    " per ",
    "slope ",
    "\\frac{",
    "}",
    "10^",
]


@settings(max_examples=600)
@given(
    st.one_of(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.text()),
    st.sampled_from(list(KEYS)),
)
def test_any_text_gets_a_verdict_and_feedback(typed, kind):
    checked = check_answer(typed, KEYS[kind], kind=kind)
    assert checked.verdict in list(Verdict)
    assert checked.feedback.endswith(".")
