"""Drawing fair problems, a different one for each student."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random

from slopewise.core.arithmetic import Undefined
from slopewise.core.assignment import Settings, decoded_problem, encoded
from slopewise.core.errors import InputError, counted
from slopewise.core.exercise import ImpossibleGivens
from slopewise.core.fairness import Fault, Rule, faults, is_crowded, narrow_bands
from slopewise.core.formula import Values
from slopewise.core.numbers import exact_text
from slopewise.core.parts import build_parts
from slopewise.core.problem import Problem
from slopewise.core.working import Working
from slopewise.exercises.own_folder import OWN_TOPIC
from slopewise.generator.blocks import Recipe
from slopewise.generator.draws import Draw, Identity, draw_once
from slopewise.render.vetting import vet_routes

MOST_FAILURES = 200
# After this many failures, a draw may pass by asking for more places.
_FAILURES_BEFORE_MORE_PLACES = 100
# And after this many, one more in every part: with a small slope, errors differ only further down.
_FAILURES_BEFORE_MORE_DECIMALS = 150
# With pinned givens that no draw makes fair, the best of this many is taken.
_CANDIDATES = 5
# Drawing this many times the number of problems seen, and none new, means there are no more.
_PATIENCE = 14
_DRAWS_FOR_A_NEW_STORY = 40
_USUAL_DECIMALS = 2
_TRIAL_DRAWS = 60
_WORKABLE_SHARE = 0.15


@dataclass
class OnSheet:
    """What the sheet being dealt already has."""

    problems: set[Identity] = field(default_factory=set)
    stories: set[str] = field(default_factory=set)


@dataclass
class Findings:
    """What examining each draw gave, a fault or an encoded problem, where another process has done it."""

    known: dict[tuple[str, str, Identity, bool, int], Fault | bytes] = field(default_factory=dict)
    is_recording: bool = False


class Dealer:
    """Deals the problems of one recipe. `dealt` counts the class's problems of that exercise."""

    def __init__(
        self, recipe: Recipe, settings: Settings, dealt: Counter[Identity], findings: Findings | None = None
    ) -> None:
        self.findings = findings or Findings()
        self.recipe = recipe
        self.settings = settings
        self.dealt = dealt
        givens = recipe.exercise.givens
        self.all_pinned = bool(recipe.pinned) and all(
            each.name in recipe.pinned or each.internal for each in givens
        )
        # Once pinned givens prove to rule out a fair draw, later students don't search again.
        self.takes_any = self.all_pinned
        # How many others may already have a problem; 0 until the exercise runs out.
        self.sharing = 0
        self.mine: set[Identity] = set()
        self.unfair: dict[Identity, Fault] = {}
        self.tolerated: dict[Fault, None] = {}
        self._pinned_results: dict[Identity, tuple[list[Fault], Problem]] = {}
        self.decimals = recipe.decimals
        # Real data are never friendly, so they may ask for more places from the start.
        self.failures_before_more_places = 0 if recipe.populations else _FAILURES_BEFORE_MORE_PLACES
        if recipe.exercise.measured.isdisjoint(recipe.pinned):
            self._settle_decimals()

    def _draw(self, rng: Random, avoid: Container[str]) -> Draw:
        return draw_once(self.recipe, self.settings, rng, avoid)

    def _fresh_draws(self, rng: Random, on_sheet: OnSheet) -> Iterator[Draw]:
        """Problems that nobody has, or else those that fewest have. Ends when only unfair ones are left."""
        spares: dict[Identity, Draw] = {}
        repeats = 0
        for attempt in count():
            draw = self._draw(rng, on_sheet.stories if attempt < _DRAWS_FOR_A_NEW_STORY else ())
            if draw.identity not in self.unfair:
                if self.dealt[draw.identity] <= self.sharing and draw.identity not in on_sheet.problems:
                    yield draw
                    continue
                spares[draw.identity] = draw
            repeats += 1
            if repeats > _PATIENCE * (len(spares) + min(len(self.unfair), MOST_FAILURES) + 2):
                break
        for draw in sorted(
            spares.values(), key=lambda each: (each.identity in on_sheet.problems, self.dealt[each.identity])
        ):
            self.sharing = self.dealt[draw.identity]
            yield draw

    def _work(self, givens: Values, more_decimals: int = 0) -> Working:
        exercise = self.recipe.exercise
        exercise.check(givens)
        try:
            working = Working(
                exercise.graph,
                givens,
                self.recipe.ask,
                self.decimals + more_decimals,
                self.settings.marking.band,
            )
        except Undefined as error:
            raise ImpossibleGivens(
                f"with these givens {error} has no value, because a variable has zero variance or a formula "
                "divides by zero. Change the givens, or ask for other steps."
            ) from None
        if exercise.topic == OWN_TOPIC and not self.mine:
            vet_routes(working.graph, working.values)
        return working

    def _examine(self, draw: Draw, may_add_places: bool, more_decimals: int = 0) -> Working | Fault:
        try:
            working = self._work(draw.givens, more_decimals)
        except ImpossibleGivens:
            return Fault(Rule.DEFINED)
        if not self.recipe.exercise.plausible(draw.story, working.values):
            return Fault(Rule.PLAUSIBLE)
        if may_add_places:
            narrow_bands(working, thrifty=False)
        # Avoiding small answers would tip a test's decision towards rejecting.
        elif len(working.numeric) == len(working.asked) and is_crowded(working):
            return Fault(Rule.UNCROWDED)
        return next(faults(working), working)

    def _outcome(self, draw: Draw, may_add_places: bool, more_decimals: int) -> Problem | Fault:
        key = (
            f"{self.recipe.place} {self.recipe.exercise.id}",
            draw.story.id,
            draw.identity,
            may_add_places,
            more_decimals,
        )
        if known := self.findings.known.get(key):
            return decoded_problem(known) if isinstance(known, bytes) else known
        examined = self._examine(draw, may_add_places, more_decimals)
        outcome = self._problem(examined) if isinstance(examined, Working) else examined
        if self.findings.is_recording:
            self.findings.known[key] = encoded(outcome) if isinstance(outcome, Problem) else outcome
        return outcome

    def _fair_share(self, may_add_places: bool) -> float:
        """The share of draws that are fair. It doesn't depend on the quiz's seed."""
        rng = Random(0)
        results = [self._examine(self._draw(rng, ()), may_add_places) for _ in range(_TRIAL_DRAWS)]
        return sum(isinstance(each, Working) for each in results) / _TRIAL_DRAWS

    def _settle_decimals(self) -> None:
        """With very few places an exercise's errors may never be told apart, so the whole class gets more."""
        while self.decimals < _USUAL_DECIMALS and self._fair_share(may_add_places=False) < _WORKABLE_SHARE:
            if self._fair_share(may_add_places=True) >= _WORKABLE_SHARE:
                self.failures_before_more_places = 0
                return
            self.decimals += 1

    def _fair(self, rng: Random, on_sheet: OnSheet) -> tuple[Draw, Problem] | None:
        failures: Counter[Fault] = Counter()
        for draw in self._fresh_draws(rng, on_sheet):
            failed = failures.total()
            result = self._outcome(
                draw,
                failed >= self.failures_before_more_places,
                int(failed >= _FAILURES_BEFORE_MORE_DECIMALS),
            )
            if isinstance(result, Problem):
                return draw, result
            self.unfair[draw.identity] = result
            failures[result] += 1
            if failures.total() == MOST_FAILURES:
                break
        if self.recipe.pinned or self.recipe.populations:
            return None
        fault = (failures or Counter(self.unfair.values())).most_common(1)[0][0]
        raise InputError(
            f"no fair problem came up in {MOST_FAILURES} draws. The rule that failed most often: "
            f"{fault}. Raise decimals, or ask for other steps."
        )

    def _as_pinned(self, draw: Draw) -> tuple[list[Fault], Problem]:
        if draw.identity not in self._pinned_results:
            working = self._work(draw.givens)
            narrow_bands(working, thrifty=not self.recipe.populations)
            self._pinned_results[draw.identity] = (
                list(faults(working, excuse_fading=False)),
                self._problem(working),
            )
        return self._pinned_results[draw.identity]

    def _least_unfair(self, rng: Random, on_sheet: OnSheet) -> tuple[Draw, Problem]:
        fresh = (
            iter([self._draw(rng, on_sheet.stories)]) if self.all_pinned else self._fresh_draws(rng, on_sheet)
        )
        candidates: list[tuple[Draw, list[Fault], Problem]] = []
        refusal = None
        for _, draw in zip(range(MOST_FAILURES), fresh, strict=False):
            try:
                candidates.append((draw, *self._as_pinned(draw)))
            except ImpossibleGivens as error:
                refusal = error
            if len(candidates) == _CANDIDATES or (candidates and self.sharing):
                break
        if not candidates:
            raise refusal or AssertionError
        draw, found, problem = min(candidates, key=lambda candidate: len(candidate[1]))
        self.tolerated.update(dict.fromkeys(found))
        return draw, problem

    def _problem(self, working: Working) -> Problem:
        decimals, givens = working.decimals, working.givens
        places = {name: each for name, each in working.places.items() if each != decimals}
        graph = working.graph
        # An answer that later steps use is part of the working too; a table's value is as the table has it.
        used = {name for step in graph.path(working.numbers) for name in graph.main[step].inputs}
        carried = [
            each
            for name, each in places.items()
            if (name in used or name not in working.numbers) and not graph.steps[name].least_places
        ]
        return Problem(
            exercise=self.recipe.exercise.id,
            solution=0,
            story="",
            given={
                name: tuple(map(exact_text, value)) if isinstance(value, tuple) else exact_text(value)
                for name, value in givens.items()
                if not isinstance(value, str)
            },
            settings={name: value for name, value in givens.items() if isinstance(value, str)},
            parts=build_parts(working),
            decimals=decimals,
            places=places,
            working_places=max([decimals, *carried]),
        )

    def deal(self, rng: Random, on_sheet: OnSheet) -> tuple[Problem, Draw]:
        """A problem without its words yet."""
        result = None if self.takes_any else self._fair(rng, on_sheet)
        if result is None:
            self.takes_any = True
            self.unfair.clear()
            result = self._least_unfair(rng, on_sheet)
        draw, problem = result
        self.dealt[draw.identity] += 1
        self.mine.add(draw.identity)
        on_sheet.problems.add(draw.identity)
        on_sheet.stories.add(draw.story.id)
        return problem, draw

    def notes(self) -> Iterator[str]:
        """What the teacher should know about the problems dealt."""
        place = self.recipe.place
        if self.decimals > self.recipe.decimals:
            yield (
                f"{place}: it asks for {counted(self.decimals, 'decimal place')}, "
                f"not {self.recipe.decimals}, because with fewer its known errors can't be told apart."
            )
        most = max((self.dealt[identity] for identity in self.mine), default=0)
        if most > 1 and not self.all_pinned:
            yield (
                f"{place}: {self.recipe.exercise.id} has too few different problems for this class "
                f"({counted(len(self.mine), 'problem')} used). They are spread evenly, "
                f"and at most {most} students share one."
            )
        hidden: dict[Rule, dict[str, None]] = {}
        for fault in self.tolerated:
            hidden.setdefault(fault.rule, {})[" and ".join(fault.misconceptions) or fault.step] = None
        for rule, (message, most_listed) in _PINNED_NOTES.items():
            if found := list(hidden.get(rule, ())):
                more = f"; and {len(found) - most_listed} more" if len(found) > most_listed else ""
                yield f"{place}: {message}: {'; '.join(found[:most_listed])}{more}."


_PINNED_NOTES = {
    Rule.EXPOSED: ("these numbers hide some errors, which give the right answer or nearly so", 100),
    Rule.DISTINCT: ("on these numbers some errors give the same wrong answer, so feedback names both", 2),
    Rule.CLEAR_CUT: ("on these numbers early rounding can change the right option of", 26),
    Rule.NARROW: ("on these numbers early rounding moves the answer by more than 5% in", 26),
}
