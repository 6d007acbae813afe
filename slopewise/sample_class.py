"""The demo: a whole week for an invented class whose answers hold typical errors."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from slopewise import templates
from slopewise.core.arithmetic import Arithmetic
from slopewise.core.assignment import Assignment, load_assignment, part_ids
from slopewise.core.errors import InputError
from slopewise.core.exact import as_floats, rational_values
from slopewise.core.files import PathLike, write_file
from slopewise.core.formula import Values
from slopewise.core.numbers import fixed_text
from slopewise.core.problem import Part, Problem
from slopewise.core.steps import Kind
from slopewise.core.tables import csv_bytes
from slopewise.generator.generating import Generated, generate
from slopewise.grader.grading import grade
from slopewise.grader.publishing import REPORT_FILE
from slopewise.grader.reports.gradebook import gradebook
from slopewise.grader.results import Graded
from slopewise.reteaching import reteach

_SEED = 6
# The errors that each student makes, in roster order. The last student is absent.
_HABITS = (
    ("slope-inverted", "r-for-r2"),
    ("intercept-is-ybar", "ci-for-pi"),
    (),
    ("slope-inverted", "accepts-null"),
    ("r-for-r2", "s-divisor", "predict-no-intercept"),
    ("line-swapped", "inverse-forward"),
    ("r-for-r2", "z-for-t"),
    ("intercept-added", "ci-for-pi", "r2-one-minus-r"),
    (),
    ("intercept-is-ybar", "tails-critical", "inverse-sign"),
    ("r-for-r2", "ci-for-pi"),
)
# The errors that outlast the second sheet.
_STUBBORN = ("ci-for-pi", "line-swapped")


@dataclass(frozen=True)
class Demo:
    folder: Path
    generated: Generated
    graded: Graded
    # The files to open, in the order of the week, and what each is.
    files: dict[Path, str]
    # The marks of the second sheets.
    retaught: Graded


def _worked_with(assignment: Assignment, problem: Problem, habits: tuple[str, ...]) -> Values:
    """Every step as a student gets it who makes the first of these errors that the problem allows."""
    graph = assignment.graph(problem)
    values = as_floats(rational_values(graph, problem.givens(), graph.main))
    numbers = tuple(number for part in problem.parts for number in graph.numbers(part.name))
    for habit in habits:
        for variant, spoiled in graph.plan(numbers).variants.items():
            wrong = graph.mistaken(values, variant, spoiled, Arithmetic.FLOAT) if variant.id == habit else {}
            if all(number in wrong for number in numbers):
                return wrong
    return values


def _typed(rng: Random, part: Part, steps: tuple[str, ...], values: Values) -> str:
    """The answer in one of the ways that students write it, now and then carelessly."""
    if part.kind is Kind.CHOICE:
        return part.letters([values[part.name]])
    first, *rest = (fixed_text(values[step], part.places) for step in steps)
    if part.kind is Kind.LINE:
        return f"{rng.choice(['y', 'ŷ', 'y-hat'])} = {first}x + {rest[0]}".replace("+ -", "- ")
    if part.kind is Kind.INTERVAL:
        return rng.choice(["({}, {})", "{} to {}", "[{}; {}]"]).format(first, rest[0])
    if part.kind is Kind.PROPORTION and rng.random() < 0.5:
        return f"{fixed_text(100 * values[part.name], part.places - 1)}%"
    rough = fixed_text(values[part.name], part.places - 1)
    forms = {
        first: 70,
        f"≈ {first}": 8,
        f"{first} {part.unit} ": 16,
        rough: 3,
        f"{first} or {rough}5?": 1.5,
        "": 1.5,
    }
    return rng.choices(list(forms), list(forms.values()))[0].strip()


def _answers(assignment: Assignment, everyones_habits: Iterable[tuple[str, ...]]) -> bytes:
    rng, ids = Random(_SEED), part_ids(assignment.outlines)
    rows = [["code", "name", *ids]]
    for sheet, habits in zip(assignment.sheets(), everyones_habits, strict=False):
        typed: dict[str, str] = {}
        for problem in sheet.problems:
            values, graph = _worked_with(assignment, problem, habits), assignment.graph(problem)
            typed |= {part.id: _typed(rng, part, graph.numbers(part.name), values) for part in problem.parts}
        rows.append([sheet.code, sheet.name, *(typed.get(each, "") for each in ids)])
    return csv_bytes(rows)


def demo(folder: PathLike | None = None) -> Demo:
    """Run the week in a new or empty folder: by default slopewise-demo, numbered if that is taken."""
    if folder is None:
        names = (Path("slopewise-demo" if number == 1 else f"slopewise-demo-{number}") for number in count(1))
        folder = next(path for path in names if not path.exists())
    root = Path(folder)
    if root.is_dir() and any(root.iterdir()):
        raise InputError(f"{root} isn't empty. Give the demo a new or empty folder.")
    quiz, roster, export = root / "quiz.toml", root / "class.csv", root / "lms-gradebook.csv"
    for path, sample in ((quiz, "demo.toml"), (roster, "demo-class.csv"), (export, "demo-gradebook.csv")):
        write_file(path, (templates.FOLDER / "quizzes" / sample).read_bytes())
    generated = generate(quiz, root, roster=roster, seed=_SEED, formats="pdf,html,docx")
    write_file(answers := root / "answers.csv", _answers(load_assignment(root), _HABITS))
    graded = grade(root, answers)
    filled = gradebook(root, export)

    second = reteach(root, root / "reteach", topics=2, seed=_SEED, formats="pdf").folder
    remaining = (tuple(each for each in habits if each in _STUBBORN) for habits in _HABITS)
    write_file(second / "answers.csv", _answers(load_assignment(second), remaining))
    regraded = grade(second, second / "answers.csv", formats="html")
    files = {
        quiz: "the quiz, as a teacher writes it",
        roster: "the invented class",
        **{path: purpose for path, purpose in generated.files.items() if path.suffix in (".pdf", ".txt")},
        answers: "what the class answered",
        root / REPORT_FILE: "the class report: what to reteach",
        min((root / "marks/feedback").glob("*.pdf")): "one student's feedback",
        root / "marks/marks.xlsx": "their marks",
        filled.path: "the marks in the LMS's own gradebook, to import",
        min((second / "students/each").glob("*.pdf")): "a second sheet, aimed at one student's errors",
        second / REPORT_FILE: "which errors went away",
    }
    return Demo(root, generated, graded, files, regraded)
