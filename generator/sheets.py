"""Putting sheets together: dealt problems, their words and their codes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from fractions import Fraction
from random import Random
from string import ascii_lowercase

from msgspec.structs import replace

from slopewise.core.assignment import FORMAT, Assignment, Header, Sheet, Student
from slopewise.core.codes import new_code
from slopewise.core.exact import as_floats
from slopewise.core.problem import Part, Problem
from slopewise.core.steps import Kind
from slopewise.core.user_values import located
from slopewise.exercises.own_folder import OWN_TOPIC, blamed
from slopewise.generator.blocks import Block, Recipe
from slopewise.generator.dealing import Dealer, Findings, OnSheet
from slopewise.generator.draws import Draw, Identity, identity
from slopewise.generator.options import arranged, as_multiple_choice, offered_texts
from slopewise.generator.quiz import Quiz
from slopewise.generator.samples import LARGEST_PRINTED_SAMPLE
from slopewise.render.telling import Telling


def empty_assignment(quiz: Quiz, seed: str) -> Assignment:
    return Assignment(Header(FORMAT, seed, quiz.text, quiz.settings, [], quiz.sources.own_wording))


def _picked(block: Block, rng: Random) -> Iterator[Recipe]:
    """One student's recipes: none comes twice until all have come."""
    size = len(block.recipes)
    for start in range(0, block.count, size):
        yield from rng.sample(block.recipes, min(size, block.count - start)) if size > 1 else block.recipes


def identity_of(problem: Problem) -> Identity:
    return identity(problem.givens(), problem.story, all(part.kind.is_chosen for part in problem.parts))


class SheetMaker:
    """Adds sheets to an assignment, each unlike those already there."""

    def __init__(self, assignment: Assignment, quiz: Quiz) -> None:
        self.assignment = assignment
        self.quiz = quiz
        self.codes: set[str] = set()
        self.dealers: dict[Recipe, Dealer] = {}
        self.findings = Findings()
        self._solutions: dict[Recipe, int] = {}
        self.dealt: dict[str, Counter[Identity]] = defaultdict(Counter)
        for sheet in assignment.sheets():
            self.codes.update([sheet.code], (problem.code for problem in sheet.problems))
            for problem in sheet.problems:
                self.dealt[problem.exercise][identity_of(problem)] += 1

    def start(self, student: Student | None, place: int | None = None) -> tuple[Sheet, Random]:
        """The next sheet, or the one at this place in the class, empty; and its own stream of chance."""
        rng = Random(
            f"{self.assignment.header.seed}/{len(self.assignment.lines) if place is None else place}"
        )
        return Sheet(new_code(rng, self.codes), student, []), rng

    def add(self, student: Student | None, place: int | None = None) -> Sheet:
        (sheet, rng), on_sheet = self.start(student, place), OnSheet()
        picks = ((recipe, block.points) for block in self.quiz.blocks for recipe in _picked(block, rng))
        order = list(enumerate(picks, 1))
        if self.quiz.shuffle:
            rng.shuffle(order)
        for slot, (recipe, points) in order:
            sheet.problems.append(self.problem(recipe, points, sheet, rng, on_sheet))
            sheet.problems[-1].slot = slot if self.quiz.shuffle else 0
        self.assignment.add(sheet)
        return sheet

    def problem(
        self, recipe: Recipe, points: Fraction | None, sheet: Sheet, rng: Random, on_sheet: OnSheet
    ) -> Problem:
        """One to come next on the sheet."""
        exercise = recipe.exercise
        with located(recipe.place), blamed(exercise.source) if exercise.topic == OWN_TOPIC else nullcontext():
            problem, draw = self._dealer(recipe).deal(rng, on_sheet)
            return self._finished(problem, draw, recipe, points, sheet, rng)

    def _dealer(self, recipe: Recipe) -> Dealer:
        if recipe not in self.dealers:
            solutions, solution = self.assignment.header.solutions, recipe.exercise.graph.solution
            if solution not in solutions:
                solutions.append(solution)
            self._solutions[recipe] = solutions.index(solution)
            self.dealers[recipe] = Dealer(
                recipe, self.assignment.settings, self.dealt[recipe.exercise.id], self.findings
            )
        return self.dealers[recipe]

    def _finished(
        self, problem: Problem, draw: Draw, recipe: Recipe, points: Fraction | None, sheet: Sheet, rng: Random
    ) -> Problem:
        number, exercise = len(sheet.problems) + 1, recipe.exercise
        problem = replace(
            problem, solution=self._solutions[recipe], story=draw.story.id, code=new_code(rng, self.codes)
        )
        if recipe.sample > LARGEST_PRINTED_SAMPLE:
            problem.data_file = f"{sheet.code}-{number}.csv"
        telling = Telling.of(self.assignment, problem, draw.givens)
        share = points / len(problem.parts) if points else Fraction(1)
        parts: list[Part] = []
        for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
            if part.name in recipe.choices:
                part = as_multiple_choice(telling.graph, part, parts, rng)
            parts.append(_worded(telling, arranged(telling.graph, part, rng), f"{number}{letter}", share))
        problem.parts, problem.text = tuple(parts), telling.statement()
        for field, figures in (("figures", exercise.figures), ("solved_figures", exercise.solved_figures)):
            if figures:
                setattr(
                    problem, field, tuple(map(telling.figure, figures(draw.story, as_floats(telling.values))))
                )
        return problem


def _worded(telling: Telling, part: Part, part_id: str, points: Fraction) -> Part:
    name = part.name
    rows = tuple(telling.entry(name, "rows", row) for row in part.rows)
    if part.offered:
        options = offered_texts(telling, part)
    else:
        options = (
            rows
            if part.kind is Kind.MULTIPLE
            else tuple(telling.entry(name, "options", o) for o in part.options)
        )
    return replace(
        part,
        id=part_id,
        points=points,
        prompt=telling.step_words(name, "ask"),
        label="" if options else telling.label(name),
        unit=telling.unit(name),
        option_texts=options,
        row_texts=rows if part.kind is Kind.MATCHING else (),
    )
