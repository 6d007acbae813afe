"""Fuzzed input, each stated limit, a full disk, other locales, and several cores."""

import errno
import io
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import slopewise
from slopewise.core import spool
from slopewise.core.codes import is_whole_code, tidy_code
from slopewise.core.errors import InputError
from slopewise.generator import ahead, batch, blocks
from slopewise.generator import quiz as quiz_file
from slopewise.generator.exporting import LMS_FORMATS, export_with_steps
from slopewise.generator.lms import export_job
from slopewise.generator.quiz import parse_quiz
from slopewise.generator.roster import read_roster
from slopewise.grader import class_marking
from slopewise.render import pdf
from slopewise.render.wording import languages
from tests.classroom import LESSON, Classroom, problem, refusal
from tests.test_documents import pages
from tests.test_interruptions import contents
from tests.test_tables_of_people import workbook

QUIZ = problem("line-from-moments", LESSON)


def texts_of(*pieces, most=14):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=most).map("".join)


ANSWERS = texts_of(
    *"0123456789.,;:=+-*/^()[]%± xye¦",
    "1e99",
    "9^9^9",
    "sqrt",
    " to ",
    " or ",
    "ŷ",
    r"\frac{",
    "}",
    "½",
    "²",
    "entre ",
)


@settings(max_examples=1500)
@given(ANSWERS, st.sampled_from(["number", "proportion", "line", "interval"]), st.sampled_from(languages()))
def test_no_typed_answer_breaks_the_grader_or_hits_an_unlikely_key(typed, kind, language):
    key = ("0.731946", "8.462087") if kind in ("line", "interval") else "0.731946"
    checked = slopewise.check_answer(typed, key, kind, decimals=6, language=language)
    assert checked.verdict != "correct"
    assert checked.feedback


@settings(max_examples=300)
@given(
    st.fractions(-1000, 1000, max_denominator=50),
    st.sampled_from(["{}", "a = {}", "≈ {} units", "{} or 7", "not {}", "{}{}"]),
)
def test_only_a_value_near_the_key_is_correct(value, form):
    typed = form.format(f"{float(value):.3f}", "e1")
    if slopewise.check_answer(typed, "7/3").verdict == "correct":
        assert abs(value * (10 if "e1" in typed else 1) - Fraction(7, 3)) < Fraction(1, 50)
        assert " or " not in typed
        assert "not" not in typed


TOML_VALUES = st.sampled_from(
    r""""predict"|"line-from-data"|"correlation"|0|-1|3|1e400|nan|true|""|[]|[[1]]|{}|["slope"]|"."|[1, 2]
{ x = [1, 2], y = 3 }|{ slope = inf }|{ r = 2 }|2027-01-02|"8/0"|"\u0000"|{ x = [] }""".replace(
        "\n", "|"
    ).split("|")
)
TOML_KEYS = st.sampled_from([*quiz_file._QUIZ_KEYS, *blocks.KEYS])
SETTINGS = st.dictionaries(TOML_KEYS, TOML_VALUES, max_size=2).map(
    lambda table: "".join(f"{k} = {v}\n" for k, v in table.items())
)


@settings(max_examples=800)
@given(SETTINGS, st.sampled_from(["predict", "line-from-data", "r-squared-from-r"]), SETTINGS)
def test_a_quiz_file_is_read_or_refused_with_its_name(top, exercise, inner):
    try:
        assert parse_quiz(
            f"{top}{problem(exercise)}{inner}", "quiz.toml", Path(__file__).parent / "absent"
        ).blocks
    except slopewise.InputError as error:
        assert str(error).startswith("quiz.toml")  # noqa: PT017


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("week"))
    room.generate(QUIZ, roster="name,id\nAna,1\n")
    return room


CELLS = st.sampled_from(
    [
        *("code", "name", "id", "email", "1a", "1b", "slope", "part", "answer", "problem", "attempt"),
        *("Timestamp", "Question 1", "Response 1", "Grade/0", "n correct", "ItemID", "Points Possible"),
        *("Ana", "1", "3", "CODE", "PROBLEM", "PROBLEM (a)", "part 1: 3; part 2: "),
        *("", '"', "\x00", "99999999999999999999", "1/1/1 25:61", "²", "-"),
    ]
)


@settings(max_examples=1200)
@given(st.lists(st.lists(CELLS, min_size=1, max_size=6), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_a_table_is_marked_or_refused(week, rows, separator):
    (sheet,) = week.sheets
    text = (
        "\n".join(map(separator.join, rows))
        .replace("CODE", sheet["code"])
        .replace("PROBLEM", sheet["problems"][0]["code"])
    )
    path = week.write("fuzzed.csv", text)
    with suppress(slopewise.InputError):
        assert all(each.name for each in read_roster(path, {}).students)
    with suppress(slopewise.InputError):
        students = slopewise.grade(week.out, path, store=False).students
        assert all(
            part.typed.strip() == "3"
            for each in students
            for part in each.parts
            if part.credit and part.name == "slope"
        )


@settings(max_examples=150)
@given(st.integers(0, 5400), st.integers(0, 40), st.binary(max_size=8))
def test_a_damaged_workbook_is_marked_or_refused(week, start, length, junk):
    damaged = bytearray(workbook([["id", "1a"], [1, (3, "0%")]]))
    damaged[start : start + length] = junk
    with suppress(slopewise.InputError):
        assert (
            len(slopewise.grade(week.out, week.write("fuzzed.xlsx", bytes(damaged)), store=False).students)
            <= 1
        )


@given(
    st.text(max_size=12) | st.from_regex(r"[a-z2-9]{4}-?[a-z2-9]{2}", fullmatch=True),
    st.integers(0, 5),
    st.sampled_from("ACDF234"),
)
def test_a_code_one_character_from_a_whole_one_is_not_whole(typed, place, symbol):
    symbols = tidy_code(typed).replace("-", "")
    other = symbols[:place] + symbol + symbols[place + 1 :]
    assert other == symbols or not (is_whole_code(tidy_code(typed)) and is_whole_code(tidy_code(other)))


def test_tables_past_their_limits_are_refused(week):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", b"0" * 51 * 2**20)
    assert "limit of 50 MB" in refusal("grade", week.out, week.write("a.zip", bomb.getvalue()))
    assert "limit of 50 MB" in refusal("grade", week.out, week.write("a.csv", b"0" * 51 * 2**20))
    assert "1,000,000 rows" in refusal("grade", week.out, week.write("a.csv", b"code,1a" + b"\n" * 1_000_001))
    far_corner = workbook([["code"], *[[]] * 100_000, [*[None] * 300, "x"]])
    assert "20,000,000 cells" in refusal("grade", week.out, week.write("a.xlsx", far_corner))


@pytest.mark.parametrize(
    ("quiz", "options", "words"),
    [
        (problem("predict", count=101), {}, "1 to 100"),
        (problem("predict", count=100), {"sheets": 2001}, "200,000 problems"),
        (f'title = "{"x" * 201}"\n{QUIZ}', {}, "Shorten it to 200"),
        ("#" * 2**20 + f"\n{QUIZ}", {}, "limit of 1 MB"),
        (QUIZ, {"roster": "name\n" + "x" * 151}, "over 150 characters"),
        (problem("line-from-data", data="engel", sample=1001), {}, "to 1,000"),
        ("x = " + "[" * 5000, {}, "isn't valid TOML"),
    ],
    ids=range(7),
)
def test_a_quiz_past_a_limit_is_refused(classroom, quiz, options, words):
    assert words in refusal(*classroom.command(quiz, **options))
    assert not classroom.out.exists()


@pytest.mark.parametrize("room_left", [0, 3])
def test_a_full_disk_loses_nothing(classroom, monkeypatch, room_left):
    classroom.generate(QUIZ, sheets=4, formats="html")
    slopewise.grade(classroom.out, classroom.responses([["3", "5"]]), formats="html")
    commands = [
        ["grade", classroom.out, classroom.responses([["1", "1"]] * 4, "late.csv")],
        classroom.command(QUIZ, "--replace", sheets=4, formats="html"),
    ]
    before, real_open = contents(classroom.out), Path.open
    for command in commands:
        left = iter(range(room_left))

        def open_on_a_full_disk(path, mode="r", *arguments, left=left, **options):
            if "w" in mode and next(left, None) is None:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real_open(path, mode, *arguments, **options)

        monkeypatch.setattr(Path, "open", open_on_a_full_disk)
        assert "disk has room" in refusal(*command)
        assert contents(classroom.out) == before


def test_the_demo_needs_no_utf8_locale(tmp_path):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-X", "warn_default_encoding", "-m", "slopewise", "demo"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | plain, capture_output=True, check=False)
    assert (done.returncode, "Elif Yılmaz".encode() in done.stdout) == (0, True), done.stderr.decode()
    assert b"slopewise" not in b"".join(
        line.rpartition(b"site-packages")[2] for line in done.stderr.splitlines()
    )


def test_several_cores_and_a_spooled_class_give_the_same_files_as_one(classroom, monkeypatch):
    quiz = (
        "shuffle = true\n"
        + problem("r-squared-from-r", count=5)
        + problem("line-from-data", choices=True)
        + problem("line-from-data")
        + problem("draw-the-line")
        + '[[problem]]\ntopic = "correlation"\n'
    )
    found = []
    for cores in ("1", "2"):
        monkeypatch.setenv("SLOPEWISE_CORES", cores)
        classroom.generate(quiz, sheets=12, formats="pdf,html,docx")
        answers = [[str(row % 3), "0.5", "what?", "B"] for row in range(7)]
        graded = slopewise.grade(classroom.out, classroom.responses(answers))
        notes = [
            export_with_steps(classroom.out, to, classroom.out / "lms" / to).warnings for to in LMS_FORMATS
        ]
        # A joined PDF has a random identifier.
        files = {
            path: pages(classroom.out / path) if path.suffix == ".pdf" and len(path.parts) == 2 else content
            for path, content in contents(classroom.out).items()
        }
        found.append((files, graded.as_json(), graded.descriptions, notes))
        for module in (ahead, batch, class_marking, export_job, pdf):
            monkeypatch.setattr(module, "_LONG", 1)
        for module in (ahead, batch, export_job):
            monkeypatch.setattr(module, "_PROBLEMS_AT_ONCE", 20)
        monkeypatch.setattr(class_marking, "_PARTS_AT_ONCE", 1)
        monkeypatch.setattr(spool, "_MOST_IN_MEMORY", 1)
    assert all(notes)
    assert found[0] == found[1]


@pytest.mark.parametrize("cores", ["1", "2"])
def test_damage_deep_in_a_sheet_is_named_by_its_line(classroom, monkeypatch, cores):
    classroom.generate(QUIZ, sheets=3)
    responses, path = classroom.responses([["1"]] * 3), classroom.out / "teacher/assignment.jsonl"
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:2], lines[2].replace(b'"places":2', b'"places":"two"'), *lines[3:]]))
    monkeypatch.setenv("SLOPEWISE_CORES", cores)
    for module in (class_marking, export_job):
        monkeypatch.setattr(module, "_LONG", 1)
    with pytest.raises(InputError, match="line 3: the file is damaged"):
        slopewise.grade(classroom.out, responses)
    with pytest.raises(InputError, match="line 3: the file is damaged"):
        slopewise.export(classroom.out, "moodle", classroom.out / "quiz.xml")


def test_workers_end_with_a_command_that_is_killed():
    script = """
from functools import partial
from itertools import count
from slopewise.core.parallel import in_parallel
for each in in_parallel(partial(map, abs), count(), is_long=True):
    print(each, flush=True)
"""
    environment = os.environ | {"SLOPEWISE_CORES": "2"}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    ) as process:
        assert process.stdout.readline().strip() == b"0"
        process.kill()
        # The workers share its output, which ends only when they all have.
        process.communicate(timeout=30)


def test_a_large_class_is_printed_in_volumes(classroom, monkeypatch):
    monkeypatch.setattr(pdf, "_SHEETS_IN_A_VOLUME", 2)
    sheets = classroom.generate(QUIZ, sheets=3, formats="pdf")
    graded = slopewise.grade(classroom.out, classroom.responses([["1"]] * 3))
    assert [path.name for path in graded.files][-2:] == [
        "feedback-to-print.pdf",
        "feedback-to-print-from-3.pdf",
    ]
    for stem in ("students/print-all", "teacher/key", "teacher/solutions", "marks/feedback-to-print"):
        volumes = [" ".join(pages(classroom.out / f"{stem}{suffix}.pdf")) for suffix in ("", "-from-3")]
        assert [[sheet["code"] in each for sheet in sheets] for each in volumes] == [
            [True, True, False],
            [False, False, True],
        ]
