"""A teacher's folder, driven through the command line."""

import csv
import json
from itertools import count

from click.testing import CliRunner

from slopewise.cli import main

LESSON = "{ cov = 12, var_x = 4, mean_x = 5, mean_y = 20 }"
SLIDES = "x = [1, 2, 3, 4, 5], y = [1, 1, 2, 2, 4]"


def run(*arguments, status=0):
    result = CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def refusal(*arguments):
    """The message of a command that must fail as a user's mistake."""
    result = run(*arguments, status=2)
    assert result.stdout == ""
    return result.stderr


def problem(exercise, given=None, ask=None, **more):
    lines = ["[[problem]]", f'exercise = "{exercise}"']
    lines += [f"given = {given}"] if given else []
    lines += [
        f"{key} = {json.dumps(value)}" for key, value in {"ask": ask, **more}.items() if value is not None
    ]
    return "\n".join(lines) + "\n"


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Classroom:
    def __init__(self, root):
        self.root = root
        self.out = root / "week"
        self._numbers = count(1)

    def write(self, name, content):
        path = self.root / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def command(self, quiz, *options, sheets=1, roster=None, formats="none", seed=1):
        who = ["--roster", self.write("class.csv", roster)] if roster else ["--sheets", sheets]
        quiz_file = self.write("quiz.toml", quiz)
        return ["generate", quiz_file, "--out", self.out, *who, "--format", formats, "--seed", seed, *options]

    def generate(self, quiz, *options, **keywords):
        """Makes the assignment and returns its sheets as exported."""
        if "--add" not in options and "--replace" not in options:
            self.out = self.root / f"week{next(self._numbers)}"
        self.warnings = run(*self.command(quiz, *options, **keywords)).stderr
        return self.export()

    def export(self):
        run("export", self.out, "--to", "json", "--out", self.root / "export.json")
        self.sheets = json.loads((self.root / "export.json").read_text("utf-8"))["sheets"]
        return self.sheets

    @property
    def parts(self):
        return [part for each in self.sheets[0]["problems"] for part in each["parts"]]

    def responses(self, rows, name="answers.csv"):
        """A file in which the sheets, in order, have these answers."""
        with (self.root / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["code", *(part["id"] for part in self.parts)])
            writer.writerows([sheet["code"], *row] for sheet, row in zip(self.sheets, rows, strict=False))
        return self.root / name

    def grade(self, rows):
        return json.loads(run("grade", self.out, self.responses(rows), "--json").stdout)["students"]

    def mark(self, *answers):
        """The first sheet's marked parts."""
        return self.grade([answers])[0]["parts"]

    def verdicts(self, *answers):
        """Each part's verdict, followed by any misconceptions named."""
        return [" ".join([part["verdict"], *part["misconceptions"]]) for part in self.mark(*answers)]
