"""The manual's examples, run."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import slopewise
from tests.classroom import run

ROOT = Path(__file__).parents[1]
GUIDE = (ROOT / "docs/teachers.md").read_text("utf-8")


def test_the_python_examples():
    results = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def run_commands(page):
    commands = re.findall(r"^slopewise (.*)", "\n".join(re.findall(r"```sh\n(.*?)```", page, re.S)), re.M)
    for command in commands:
        yield command
        run(*shlex.split(command))


def test_the_teachers_week_and_an_lms_export(classroom, monkeypatch):
    monkeypatch.chdir(classroom.root)
    classroom.write("quiz.toml", re.search(r"```toml\n(.*?)```", GUIDE, re.S)[1])
    classroom.write("class.csv", "name\nAna Lima\n")
    classroom.write("data.csv", "hours,grade\n1,4\n4,6\n6,9\n")
    classroom.write("export.csv", "Name,Week 6\nAna Lima,\n")
    for command in run_commands(GUIDE + (ROOT / "docs/lms.md").read_text("utf-8")):
        if command.startswith("grade "):
            classroom.write("week6/responses.csv", "name,1a\nAna Lima,777\n")
    promised = re.findall(r"^\| `((?:students|teacher)/\S*)`", GUIDE, re.M)
    promised += [
        f"marks/{name}"
        for name in re.findall(
            r"`(\S+)`",
            "".join(re.findall(r"(?m)^\|[^|]*", GUIDE.split("| in `week6/marks`")[1].split("\n\n")[0])),
        )
    ]
    assert len(promised) == 15
    assert all((classroom.root / "week6" / name).exists() for name in promised)
    assert all((classroom.root / name).exists() for name in ("plot.png", "week6-reteach", "quiz.xml"))


def test_the_authors_commands(classroom, monkeypatch):
    monkeypatch.chdir(classroom.root)
    shutil.copytree(ROOT / "docs/example", "my-exercises")
    assert len(list(run_commands((ROOT / "docs/authors.md").read_text("utf-8")))) == 2


def test_every_form_in_the_students_guide_is_read():
    rows = re.findall(
        r"(?m)^\| (number|proportion|line|interval) \|(.*)", (ROOT / "docs/students.md").read_text("utf-8")
    )
    forms = [(kind, typed) for kind, cell in rows for typed in re.findall("`(.*?)`", cell)]
    assert len(forms) > 20
    for kind, typed in forms:
        key = (1, 2) if kind in ("line", "interval") else 1
        assert slopewise.check_answer(typed, key, kind).verdict != "unreadable", typed


def test_every_link_and_picture_exists():
    links = [
        (page, link)
        for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
        for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(links) > 20
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_the_catalogue_is_current():
    assert (ROOT / "docs/catalogue.md").read_text("utf-8") == run("list", "--markdown").stdout
