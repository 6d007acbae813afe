"""Worksheets, keys and solutions, read back from their files."""

import html
import re
import unicodedata

import pypdfium2
import pytest

import slopewise
from tests.classroom import problem

WHOLE_BANK = "".join(problem(each.id) for each in slopewise.list_exercises())
LONG_AND_SHORT = problem("slope-test") + problem("predict") + problem("intervals")
PINNED = problem("line-from-moments", "{ cov = 50, var_x = 7, mean_x = 9, mean_y = 31 }")  # 7.14 and -33.29
AWKWARD = [
    "=1+1",
    "<b>x</b>",
    "#set page(width: 1pt)",
    "$5 and $6",
    "../a",
    "Zoë O'Neil-Ångström",
    "Sam",
    "Sam",
]


def pages(path):
    with pypdfium2.PdfDocument(path) as document:
        return [unicodedata.normalize("NFKC", page.get_textpage().get_text_range()) for page in document]


def visible(path):
    text = re.sub(r"<style>.*</style>|<[^>]+>", "", path.read_text("utf-8"), flags=re.S)
    return html.unescape(text)


def test_every_page_has_its_owner_and_each_student_starts_a_leaf(classroom):
    sheets = classroom.generate(LONG_AND_SHORT, roster="name\nAna Lima\nBen Ode\nCy Tan\n", formats="pdf")
    printed = pages(classroom.out / "students/print-all.pdf")
    owners = [
        [s["code"] for s in sheets if s["code"] in page and s["student"]["name"] in page] for page in printed
    ]
    assert all(len(each) == 1 for each in owners)
    assert owners[::2] == owners[1::2]
    for sheet in sheets:
        (own,) = (classroom.out / "students/each").glob(f"*{sheet['code']}.pdf")
        assert pages(own) == printed[owners.index([sheet["code"]]) :][: len(pages(own))]


def test_a_sheet_of_one_page_gets_a_spare_back(classroom):
    classroom.generate(PINNED, sheets=2, formats="pdf")
    assert ["extra working" in page for page in pages(classroom.out / "students/print-all.pdf")] == [
        False,
        True,
    ] * 2


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_no_problem_is_split_over_pages(classroom, paper, size):
    (sheet,) = classroom.generate(f'paper = "{paper}"\n' + problem("slope-test") + WHOLE_BANK, formats="pdf")
    path = classroom.out / "students/print-all.pdf"
    found = [text for page in pages(path) for text in re.split(r"Problem \d+", page)[1:]]
    assert [len(re.findall(r"^\([a-i]\) ", text, re.M)) for text in found] == [
        len(p["parts"]) for p in sheet["problems"]
    ]
    with pypdfium2.PdfDocument(path) as document:
        assert tuple(map(round, document[0].get_size())) == size


def test_a_long_table_loses_nothing(classroom):
    x, y = list(range(1001, 1201)), [5000 + 3 * i + i * i % 17 for i in range(200)]
    classroom.generate(problem("line-from-data", f"{{ x = {x}, y = {y} }}"), formats="pdf")
    assert set(map(str, x + y)) <= set(" ".join(pages(classroom.out / "students/print-all.pdf")).split())


def test_answers_are_for_the_teacher_only(classroom):
    classroom.generate(PINNED, formats="pdf,html")
    texts = {
        path: " ".join(pages(path)) if path.suffix == ".pdf" else path.read_text("utf-8")
        for path in classroom.out.rglob("*.*")
        if path.suffix in (".pdf", ".html", ".csv")
    }
    assert len(texts) == 9
    for path, text in texts.items():
        assert ("33.29" in text) == ("7.14" in text) == (path.parent.name == "teacher"), path


def test_names_and_titles_stay_text(classroom):
    title = "#panic() <script>alert(1)</script> *bold* $x$ \\ {{ 7*7 }}"
    classroom.generate(
        f"title = '{title}'\n" + PINNED, roster="name\n" + "\n".join(AWKWARD), formats="pdf,html"
    )
    for name in ("students/print-all", "teacher/key", "teacher/solutions"):
        for text in (" ".join(pages(classroom.out / f"{name}.pdf")), visible(classroom.out / f"{name}.html")):
            assert all(each in " ".join(text.split()) for each in [*AWKWARD, title]), name
    assert len(list((classroom.out / "students/each").iterdir())) == 2 * len(AWKWARD)
    assert ",'=1+1," in (classroom.out / "responses.csv").read_text("utf-8-sig")


def test_pages_are_self_contained_and_typeset(classroom):
    classroom.generate(WHOLE_BANK, formats="html")
    solutions = (classroom.out / "teacher/solutions.html").read_text("utf-8")
    assert not re.search(r"<script|<link|src=|url\(", solutions)
    assert "<mfrac>" in solutions
    assert solutions.count('role="img"') >= 5
    assert "$" not in visible(classroom.out / "teacher/solutions.html")


def test_a_t_table_comes_only_when_needed(classroom):
    classroom.generate(problem("slope-test", "{ alpha = 0.03, alternative = 'two-sided' }"), formats="html")
    table = visible(classroom.out / "students/print-all.html")
    assert "0.015" in table
    assert "2.3533.182" in table  # Neighbours in the row of 3 degrees of freedom.
    classroom.generate(problem("slope-test", ask=["t"]), formats="html")
    assert "Critical values" not in visible(classroom.out / "students/print-all.html")


@pytest.mark.parametrize(
    ("notation", "form", "answer"),
    [
        ("ax+b", "a x + b", "ŷ = 7.14x − 33.29"),
        ("a+bx", "a + b x", "ŷ = −33.29 + 7.14x"),
        ("b0+b1x", "b_0 + b_1 x", "ŷ = −33.29 + 7.14x"),
        ("mx+c", "m x + c", "ŷ = 7.14x − 33.29"),
    ],
)
def test_wording_follows_the_notation(classroom, notation, form, answer):
    (sheet,) = classroom.generate(f'notation = "{notation}"\n{PINNED}ask = ["line"]', formats="html")
    assert form in sheet["problems"][0]["text"]
    assert answer in visible(classroom.out / "teacher/key.html")
