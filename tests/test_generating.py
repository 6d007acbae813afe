"""Rosters, codes and the assignment folder."""

import re
from itertools import combinations
from random import Random

import pytest
import xlsxwriter

from slopewise.core.codes import new_code
from slopewise.generator import documents
from tests.classroom import problem, read_rows, refusal, run

QUIZ = problem("line-from-moments") + problem("r-squared-from-r")
CLASS = [{"name": "João Peña", "id": "007"}, {"name": "Lima, Ana", "id": "012"}]


def students(sheets):
    return [sheet["student"] for sheet in sheets]


@pytest.mark.parametrize(
    "roster",
    [
        'name,id\nJoão Peña,007\n"Lima, Ana",012\n',
        "ID;Name\r\n007;João Peña\r\n012;Lima, Ana\r\n".encode("cp1252"),
        "name\tid\nJoão Peña\t007\nLima, Ana\t012\n".encode("utf-16"),
        "\ufeffClass 6B, spring\n\n Full Name ; Student ID ;\n João  Peña ; 007;\n;;\nLima, Ana;012;\n\n",
        "sep=;\nname;id\nJoão Peña;007\nLima, Ana;012",
    ],
)
def test_rosters_as_people_save_them(classroom, roster):
    assert students(classroom.generate(QUIZ, roster=roster)) == CLASS


def test_a_roster_in_a_workbook(classroom):
    with xlsxwriter.Workbook(classroom.root / "class.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(1, 1, ["First name", "Surname", "ID"])
        sheet.write_row(2, 1, ["João", "Peña", 20270001])
    roster = (classroom.root / "class.xlsx").read_bytes()
    assert students(classroom.generate(QUIZ, roster=roster)) == [{"name": "João Peña", "id": "20270001"}]


@pytest.mark.parametrize(
    ("roster", "words"),
    [
        ("Ana\nBen\n", 'headed "name"'),
        ("name,id\n", "no students"),
        ("name,id\nAna,1\n,2\n", "row 3 has no name"),
        ("name,id\nAna,1\nBen,1\n", "also in row 2"),
        ("name,id\nLima, Ana,1\n", "double quotes"),
        ('name,id\n"Ana,1\nBen,2\n', "unclosed quote"),
    ],
)
def test_a_faulty_roster(classroom, roster, words):
    message = refusal(*classroom.command(QUIZ, roster=roster))
    assert "class.csv" in message
    assert words in message


def test_codes_differ_by_more_than_a_typo_and_are_safe_in_a_spreadsheet():
    rng, taken = Random(1), set()
    codes = [new_code(rng, taken).replace("-", "") for _ in range(20_000)]
    assert all(re.fullmatch(r"[A-Z]\d[^01OILSB58ZGUE]{4}", code) for code in codes)
    for place in range(6):
        assert len({code[:place] + code[place + 1 :] for code in codes}) == len(codes)
    known = set(codes)
    for code in codes[:2000]:
        for i, j in combinations(range(6), 2):
            swapped = code[:i] + code[j] + code[i + 1 : j] + code[i] + code[j + 1 :]
            assert swapped == code or swapped not in known


def test_a_seed_repeats_the_sheets(classroom):
    first = classroom.generate(QUIZ, sheets=3, seed=5)
    assert classroom.generate(QUIZ, sheets=3, seed=5) == first
    assert classroom.generate(QUIZ, sheets=3, seed=6) != first
    assert students(first) == [None] * 3


def test_without_a_seed_one_is_chosen_and_reported(classroom):
    command = classroom.command(QUIZ)[:-2]
    seed = re.search(r"seed (\d+)", run(*command).stdout)[1]
    assert (
        classroom.generate(QUIZ, seed=seed)[0]["code"]
        == read_rows(classroom.root / "week/responses.csv")[0]["code"]
    )


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def test_an_assignment_is_replaced_only_when_asked_and_then_kept(classroom):
    first = classroom.generate(QUIZ)
    before = snapshot(classroom.out)
    assert "--replace" in refusal(*classroom.command(QUIZ, seed=2))
    assert snapshot(classroom.out) == before
    assert classroom.generate(QUIZ, "--replace", seed=2) != first
    assert snapshot(classroom.out / "replaced-1") == before


def test_a_failure_midway_leaves_the_earlier_assignment_whole(classroom, monkeypatch):
    def full_disk(batch):
        raise OSError(28, "No space left on device")

    classroom.generate(QUIZ)
    before = snapshot(classroom.out)
    monkeypatch.setitem(documents.WRITERS, "html", full_disk)
    assert "No space left" in refusal(*classroom.command(QUIZ, "--replace", formats="html"))
    assert snapshot(classroom.out) == before


def test_a_late_student_changes_nobody_elses_sheet_or_files(classroom):
    first = classroom.generate(QUIZ, roster="name\nAna\nBen\n", formats="html")
    before = snapshot(classroom.out)
    later = classroom.generate(
        problem("predict"), "--add", roster="name\nAbe\nBen\nAna\nBen\n", formats="html"
    )
    assert later[:2] == first
    assert students(later[2:]) == [{"name": "Abe"}, {"name": "Ben"}]
    assert later[2]["problems"][0]["exercise"] == "line-from-moments"
    assert "quiz file has changed" in classroom.warnings
    after = snapshot(classroom.out)
    assert [path.name for path in before if after[path] != before[path]] == ["assignment.jsonl"]
    assert [row["name"] for row in read_rows(classroom.out / "responses-from-3.csv")] == ["Abe", "Ben"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "--roster"),
        (["--sheets", 0], "from 1 to"),
        (["--sheets", 10**9], "from 1 to"),
        (["--sheets", 1, "--format", "pfd"], 'Did you mean "pdf"'),
        (["--sheets", 1, "--add"], "not an assignment folder"),
        (["--roster", "nowhere.csv"], "nowhere.csv can't be read"),
    ],
)
def test_faulty_options(classroom, options, words):
    assert words in refusal("generate", classroom.write("quiz.toml", QUIZ), "--out", classroom.out, *options)


def test_an_export_cannot_land_among_the_students_files_or_on_the_assignment(classroom):
    classroom.generate(QUIZ)
    for name in ("students/key.json", "teacher/assignment.jsonl"):
        assert "another --out" in refusal(
            "export", classroom.out, "--to", "json", "--out", classroom.out / name
        )
