"""Every exercise in every language, with numbers as that language writes them."""

import re
from collections import Counter
from fractions import Fraction
from zipfile import ZipFile

import pytest

import slopewise
from slopewise.render.decimal_comma import with_decimal_comma
from slopewise.render.wording import languages
from tests import translations
from tests.classroom import LESSON, Classroom, problem
from tests.test_documents import WHOLE_BANK, pages, visible
from tests.test_tables_of_people import workbook

OTHERS = [each for each in languages() if each != "en"]
# Common in our English, and words in none of the other languages.
ENGLISH = re.compile(
    # Spreadsheets have SLOPE and INTERCEPT in Indonesia too.
    r"\b(?!(?-i:SLOPE|INTERCEPT))(?:the|and|of|is|are|with|that|this|you|your|what|which|from|each|its|to|line|slope|intercept|value|answer|"
    r"mean|sample|places|points?|find|new|true|against|sheet|page|name|code|working|score|check)\b",
    re.I,
)
CREDITS = re.compile(r"<em>[^<]*(?:CC |[Dd]omain|dom[ií]nio|publik|\d{4})[^<]*</em>")


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_is_whole_and_current(language):
    assert list(translations.faults(language)) == []


@pytest.mark.parametrize("language", OTHERS[:1])
def test_a_missing_or_stale_message_or_a_wrong_placeholder_is_caught(language):
    english = translations.messages("en") | {
        "messages/sheet/new": "New",
        "messages/sheet/problem": "Problem {{ n }}",
    }
    assert sorted(translations.faults(language, english)) == [
        "messages/sheet/new: missing",
        "messages/sheet/problem: placeholders differ: n, number",
        "messages/sheet/problem: the English has changed since it was translated",
    ]


def as_written(part, value):
    """With a decimal comma, and a semicolon between the ends of an interval."""
    if "options" in part:
        return value
    numbers = [Fraction(each) for each in (value if isinstance(value, list) else [value])]
    texts = [f"{float(each):.{part['decimals']}f}".replace(".", ",") for each in numbers]
    if part["kind"] == "drawing":
        return " ".join(
            f"({x}; {float(numbers[0] * x + numbers[1]):.3f})".replace(".", ",") for x in (0, 5000)
        )
    return {"line": "ŷ = {}x + {}", "interval": "({}; {})"}.get(part["kind"], "{}").format(*texts)


@pytest.fixture(scope="module", params=OTHERS)
def bank(request, tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("bank"))
    room.generate(
        f'language = "{request.param}"\nformula_sheet = true\n{WHOLE_BANK}', sheets=3, formats="html"
    )
    parts = [[part for each in sheet["problems"] for part in each["parts"]] for sheet in room.sheets]
    rows = [[as_written(part, part["key"]) for part in parts[0]]]
    rows += [
        [
            as_written(p, next((w["value"] for w in p["wrong"][turn::2]), None) or p["key"])
            for p in parts[turn + 1]
        ]
        for turn in (0, 1)
    ]
    room.graded = slopewise.grade(room.out, room.responses(rows), formats="html")
    return room


def test_the_key_as_the_language_writes_it_earns_full_marks(bank):
    assert [
        (part.name, part.typed) for part in bank.graded.students[0].parts if part.verdict != "correct"
    ] == []


def test_no_english_and_no_decimal_point_is_left(bank):
    for path in (*bank.out.glob("[st]*/*.html"), *bank.out.glob("marks/feedback/*")):
        path.write_text(
            re.sub("</(td|th|span|text|mn|li|p|b)>", r" \g<0>", CREDITS.sub("", path.read_text("utf-8"))),
            "utf-8",
        )
        text = visible(path) + " ".join(re.findall(r'img" aria-label="([^"]*)', path.read_text("utf-8")))
        text = re.sub(r"\S+\.csv", "", text)
        assert Counter(ENGLISH.findall(text)) == {}, path
        assert re.findall(r".{0,30}(?<![\w.])\d+\.\d.{0,10}", text) == [], path


def test_lms_files_are_in_the_language_but_their_answer_fields_keep_the_point(bank):
    exported = slopewise.export_with_steps(bank.out, "moodle", bank.root / "quiz.xml", max_mb=99)
    text = exported.files[0].read_text("utf-8")
    assert "{,}" in text
    assert "-1234.56" in text
    assert all(re.fullmatch(r"-?[\d.]+:[\d.]+", each) for each in re.findall(r"NUMERICAL:=([^#]*)#", text))
    shown = " ".join(re.findall(r"CDATA\[(.*?)\]\]>", text, re.S))
    assert Counter(ENGLISH.findall(re.sub(r"<[^>]+>|\S+\.csv|\\\w+", " ", CREDITS.sub("", shown)))) == {}


@pytest.mark.parametrize("language", OTHERS)
def test_pdf_and_word_files_have_decimal_commas(classroom, language):
    quiz = problem("predict", "{ slope = -1.25, intercept = 3.5, x_new = 2.2 }")
    classroom.generate(f'language = "{language}"\n{quiz}', formats="pdf,docx")
    assert re.search(r"−1,25x ?\+ ?3,5.*0,75", " ".join(pages(classroom.out / "teacher/solutions.pdf")), re.S)
    with ZipFile(classroom.out / "teacher/solutions.docx") as document:
        assert b"1,25" in document.read("word/document.xml")


@pytest.mark.parametrize(
    ("settings", "shown", "typed"),
    [
        ('decimal_mark = ","', "1,125", "1,125"),
        *([('language = "es"\ndecimal_mark = "."', "1.125", "1.125")] * ("es" in OTHERS)),
    ],
)
def test_the_decimal_mark_can_be_set_apart_from_the_language(classroom, settings, shown, typed):
    classroom.generate(
        f"{settings}\ndecimals = 3\n" + problem("predict", "{ slope = 1.125, intercept = 0, x_new = 1 }"),
        formats="html",
    )
    assert shown in visible(classroom.out / "students/print-all.html")
    assert classroom.verdicts(typed) == ["correct"]


def test_numbers_from_a_workbook_or_an_lms_are_not_taken_for_thousands(classroom):
    (sheet,) = classroom.generate(
        'decimal_mark = ","\ndecimals = 3\n'
        + problem("predict", "{ slope = 1.125, intercept = 0, x_new = 1 }")
    )
    code = sheet["problems"][0]["code"]
    moodle = f"Email address,Grade/1.00,Question 1,Response 1\na@example.invalid,1,{code},part 1: 1.125\n"
    for content in (workbook([["code", "1a"], [sheet["code"], 1.125]]), moodle):
        assert (
            slopewise.grade(classroom.out, classroom.write("answers", content), store=False).students[0].score
            == 1
        )


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            "from 1.5 to 2, or (1.5, 2) and (3, 4); plots 1, 2 and 3",
            "from 1,5 to 2, or (1,5; 2) and (3; 4); plots 1, 2 and 3",
        ),
        (
            r"$(0.5,\ 2)$, $x_1, x_2$ and $$ a = 5, \qquad b = 2.25. $$",
            r"$(0{,}5;\ 2)$, $x_1, x_2$ and $$ a = 5; \qquad b = 2{,}25. $$",
        ),
        (r"PM2.5, CC BY 4.0 at 10.0.0.1, \$1.50.", r"PM2.5, CC BY 4.0 at 10.0.0.1, \$1,50."),
    ],
)
def test_what_becomes_a_decimal_comma(written, expected):
    assert with_decimal_comma(written) == with_decimal_comma(expected) == expected


WORDS = {
    "pt-BR": [
        "entre 1,2 e 3,4",
        "de 1,2 a 3,4",
        "de 1,2 até 3,4",
        "36 por cento",
        "talvez 0,36",
        "0,36 ou 0,4",
        "0,36 mil",
    ],
    "es": [
        "entre 1,2 y 3,4",
        "de 1,2 a 3,4",
        "desde 1,2 hasta 3,4",
        "36 por ciento",
        "quizás 0,36",
        "0,36 o 0,4",
        "0,36 millones",
    ],
    "id": [
        "antara 1,2 dan 3,4",
        "1,2 sampai 3,4",
        "dari 1,2 hingga 3,4",
        "36 persen",
        "mungkin 0,36",
        "0,36 atau 0,4",
        "0,36 juta",
    ],
}


@pytest.mark.parametrize("language", [each for each in WORDS if each in OTHERS])
def test_each_languages_own_words_are_read(language):
    intervals, shares = WORDS[language][:3], WORDS[language][3:]
    assert [
        slopewise.check_answer(each, ("1.2", "3.4"), "interval", language=language).verdict
        for each in intervals
    ] == ["correct"] * 3
    assert [
        slopewise.check_answer(each, "0.36", "proportion", language=language).verdict for each in shares
    ] == ["correct"] + ["unreadable"] * 3


@pytest.mark.parametrize("language", OTHERS[:1])
def test_the_teachers_report_stays_in_english(classroom, language):
    classroom.generate(f'language = "{language.upper()}"\n' + problem("line-from-moments", LESSON))
    slopewise.grade(classroom.out, classroom.responses([["0,33", "5"]]), formats="none")
    assert "They divided the variance" in visible(classroom.out / "marks/report.html")
