"""A command that is killed, or that meets another, leaves the folder whole."""

import shutil
import subprocess
import sys

import pytest

import slopewise
from slopewise.core.changes import settle
from tests.classroom import LESSON, problem, read_rows

QUIZ = problem("line-from-moments", LESSON)
# Runs a command, and dies with no cleaning up just before its Nth write or rename.
KILLED = """
import os, sys
from slopewise.cli import main
left = int(sys.argv.pop(1))
def watch(event, arguments):
    global left
    is_write = event == "open" and ".slopewise" in str(arguments[0]) and arguments[1] in ("w", "a")
    if (is_write or event == "os.rename") and "pycache" not in str(arguments[0]):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(watch)
main()
"""


def contents(folder):
    files = (
        path
        for path in folder.rglob("*")
        if path.is_file() and ".slopewise" not in str(path.relative_to(folder))
    )
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.mark.parametrize("command", ["grade", "replace", "add"])
def test_a_killed_command_leaves_the_old_state_or_the_new(classroom, command):
    classroom.generate(QUIZ, roster="name\nAna\nBen\n", formats="html")
    slopewise.grade(classroom.out, classroom.responses([["3", "5"]]), formats="html")
    arguments = {
        "grade": lambda: ["grade", classroom.out, classroom.responses([["", ""], ["1", "2"]])],
        "replace": lambda: classroom.command(QUIZ, "--replace", formats="html", seed=2),
        "add": lambda: classroom.command(QUIZ, "--add", formats="html"),
    }[command]()
    earlier = shutil.copytree(classroom.out, classroom.root / "earlier")

    def state_after(writes):
        shutil.rmtree(classroom.out)
        shutil.copytree(earlier, classroom.out)
        status = subprocess.run(
            [sys.executable, "-c", KILLED, str(writes), *map(str, arguments)], capture_output=True
        ).returncode
        settle(classroom.out)
        return status, contents(classroom.out)

    (status, new), old = state_after(10**6), contents(earlier)
    assert status == 0
    killed = [state for status, state in map(state_after, range(1, 24, 3)) if status == 9]
    assert all(state in (old, new) for state in killed)
    assert old in killed
    assert new in killed


def test_two_commands_at_once_lose_nothing(classroom):
    classroom.generate(QUIZ, sheets=3)
    files = [classroom.responses([["", ""]] * index + [["3", "5"]], f"{index}.csv") for index in range(3)]
    commands = [[sys.executable, "-m", "slopewise", "grade", classroom.out, path] for path in files]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [each.wait() for each in running] == [0, 0, 0]
    assert [row["score"] for row in read_rows(classroom.out / "marks/marks.csv")] == ["2", "2", "2"]


def test_long_jobs_tell_their_progress(classroom):
    heard = []
    with slopewise.progress(lambda *step: heard.append(step)):
        slopewise.generate(classroom.write("quiz.toml", QUIZ), classroom.out, sheets=2, formats="html")
    assert heard[:3] == [
        ("Drawing problems", 1, 2),
        ("Drawing problems", 2, 2),
        ("Writing the worksheet", 1, 2),
    ]
