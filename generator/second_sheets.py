"""Sheets aimed at each student's own errors: a worked example, then fresh problems that would expose them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from slopewise.core.assignment import Assignment, Sheet, Student
from slopewise.core.problem import Example, Problem
from slopewise.generator.blocks import USUAL_SAMPLE, Recipe, unpinned
from slopewise.generator.dealing import OnSheet
from slopewise.generator.quiz import Quiz
from slopewise.generator.samples import LARGEST_PRINTED_SAMPLE
from slopewise.generator.sheets import SheetMaker, identity_of

# Some errors show only on some numbers, as a lost sign needs a negative slope.
_MOST_DRAWS = 40


@dataclass(frozen=True)
class Need:
    """A problem to practise again, and the errors that were made in it."""

    problem: Problem
    misconceptions: tuple[str, ...] = ()
    # False for errors that others in the class made.
    is_own: bool = True


@lru_cache(maxsize=64)
def _with_printed_data(recipe: Recipe) -> Recipe:
    return replace(recipe, sample=USUAL_SAMPLE) if recipe.sample > LARGEST_PRINTED_SAMPLE else recipe


class SecondSheetMaker:
    def __init__(
        self, assignment: Assignment, quiz: Quiz, problems_each: int, earlier_codes: set[str]
    ) -> None:
        self.maker = SheetMaker(assignment, quiz)
        # So that the first sheets' answers are never taken for answers to these.
        self.maker.codes |= earlier_codes
        self.problems_each = problems_each
        self._recipes: dict[tuple[str, tuple[str, ...]], Recipe] = {}

    def _recipe(self, problem: Problem) -> Recipe:
        """The quiz's own, but with new numbers in place of any that were pinned."""
        quiz, asked = self.maker.quiz, tuple(part.name for part in problem.parts)
        if (problem.exercise, asked) not in self._recipes:
            recipes = [
                each
                for block in quiz.blocks
                for each in block.recipes
                if each.exercise.id == problem.exercise
            ]
            recipe = max(recipes, key=lambda each: (each.ask == asked, set(asked) <= set(each.ask)))
            self._recipes[problem.exercise, asked] = unpinned(recipe, quiz.sources)
        return self._recipes[problem.exercise, asked]

    def _exposing(
        self, recipe: Recipe, wanted: Sequence[str], sheet: Sheet, rng: Random, on_sheet: OnSheet
    ) -> Problem:
        """The fresh problem that exposes most of the errors, and above all the first."""
        best = None
        for _ in range(_MOST_DRAWS):
            trial = OnSheet(set(on_sheet.problems), set(on_sheet.stories))
            problem = self.maker.problem(recipe, None, sheet, rng, trial)
            problem.targets = tuple(
                name for name in wanted if any(part.exposes(name) for part in problem.parts)
            )
            exposed = [name in problem.targets for name in wanted]
            if best is None or exposed > best[0]:
                best = exposed, problem, trial
            if all(exposed):
                break
        assert best
        on_sheet.problems, on_sheet.stories = best[2].problems, best[2].stories
        return best[1]

    def add(self, student: Student | None, needs: Sequence[Need], seen: Sequence[Problem]) -> None:
        """`seen` are the student's earlier problems, which don't come again."""
        sheet, rng = self.maker.start(student)
        on_sheet = OnSheet(problems=set(map(identity_of, seen)))
        for need in needs:
            recipe, wanted = self._recipe(need.problem), list(need.misconceptions)
            example = self._exposing(_with_printed_data(recipe), wanted, sheet, rng, on_sheet)
            for turn in range(self.problems_each):
                problem = self._exposing(recipe, wanted, sheet, rng, on_sheet)
                wanted.sort(key=lambda name: name in problem.targets)
                problem.example = None if turn else Example(example, need.misconceptions, need.is_own)
                problem.targets = problem.targets if need.is_own else ()
                sheet.problems.append(problem)
        self.maker.assignment.add(sheet)
