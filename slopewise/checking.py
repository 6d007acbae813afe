"""An author's stress test: draw an exercise many times, print it, answer it and report what is amiss."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from slopewise.core.assignment import Assignment, Sheet
from slopewise.core.errors import InputError
from slopewise.core.exercise import Exercise
from slopewise.core.fairness import Fault, Rule
from slopewise.core.numbers import fixed_text, parse_exact
from slopewise.core.problem import Part, Problem, Verdict
from slopewise.core.steps import Kind
from slopewise.exercises import topics
from slopewise.exercises.own_folder import blamed
from slopewise.generator.quiz import quiz_of_one
from slopewise.generator.sheets import SheetMaker, empty_assignment
from slopewise.generator.showing import question_lines
from slopewise.grader.marked import MarkedSheet
from slopewise.grader.reports.feedback_pages import feedback_view
from slopewise.render.markup import HTML, TYPST, to_text
from slopewise.render.pdf import typeset
from slopewise.render.solution import as_text, solution_of
from slopewise.render.telling import Telling
from slopewise.render.vetting import vet
from slopewise.render.views import Views

MOST_DRAWS = 10_000
_TYPESET_SHEETS = 2
# Of each part's known wrong answers, this many are typed in for one problem; later problems take the next.
_WRONG_ANSWERS_TRIED = 4
# Fewer draws than this say little about which option tends to be right.
_DRAWS_TO_JUDGE_OPTIONS = 40
# How much better than guessing a habit may do. Options in a fixed order are seldom right equally often.
_TOLERATED_EDGE = 0.12
_BLEMISHES = {
    "a leftover placeholder": re.compile(r"\{ ?[a-z{%]|\bNone\b(?! [a-z])|[\\$]|Fraction\(|\d\.\d{13}"),
    "two signs in a row": re.compile(r"[+−] [−+] ?\d"),
    # Not after a label, as in "Line 1 joins", nor at the end of a sum.
    "a wrong plural": re.compile(
        r"(?:^|(?<=[a-z] ))(?<![Ll]ine )(?<![Pp]lot )(?<![Ss]tep )"
        r"1 (?!was|has|goes|plus|minus|less|means|species)[a-z]{2,}s\b"
    ),
    "a doubled word or mark": re.compile(r"\b([a-z]{2,}) \1\b|(?<!\.)\.\.(?!\.)| [,.](?!\d)"),
}


@dataclass(frozen=True)
class Report:
    exercise: str
    draws: int
    distinct: int
    # The share of draws thrown away as unfair, and how often for each reason.
    redraw_rate: float
    redraws: dict[str, int]
    # Pairs of misconceptions that gave the same answer every time, so that feedback names both.
    colliding: list[tuple[str, str]]
    # Misconceptions behind the parts asked by default that no draw exposed.
    never_shown: list[str]
    # Draws thrown away as implausible, and impossible answers that got through.
    implausible: list[str]
    # What must be mended.
    errors: list[str]


def typed_answer(problem: Problem, part: Part, values: Sequence[str]) -> str:
    """What a student types to give these keys or wrong values."""
    if part.option_texts:
        return part.letters(values)
    numbers = [parse_exact(each) for each in values]
    if part.kind is Kind.DRAWING:
        x = problem.givens()["x"]
        return ", ".join(
            f"({fixed_text(at, 6)}; {fixed_text(numbers[0] * at + numbers[1], 6)})" for at in (min(x), max(x))
        )
    if part.kind is Kind.PROPORTION:
        return f"{fixed_text(100 * parse_exact(fixed_text(numbers[0], part.places)), part.places)}%"
    form = {Kind.LINE: "y = {}x + {}", Kind.INTERVAL: "{} to {}"}.get(part.kind, "{}")
    return form.format(*(fixed_text(each, part.places) for each in numbers))


def _blemishes(text: str, where: str) -> Iterator[tuple[str, str]]:
    for name, pattern in _BLEMISHES.items():
        if match := pattern.search(text):
            yield f"{where} has {name}", " ".join(text[max(0, match.start() - 30) : match.end() + 30].split())


def _marking_errors(assignment: Assignment, sheet: Sheet, turn: int) -> Iterator[tuple[str, str]]:
    """Each fault as a complaint and an example."""
    (problem,) = sheet.problems
    keys = {part.id: typed_answer(problem, part, part.keys) for part in problem.parts}
    for mark in (each.mark for each in MarkedSheet(assignment, sheet, keys).parts()):
        if mark.verdict is not Verdict.CORRECT:
            yield f'The key of "{mark.part.name}" is marked {mark.verdict}', mark.typed
    for index, part in enumerate(problem.parts):
        stride = -(-len(part.wrong) // _WRONG_ANSWERS_TRIED) or 1
        for wrong in part.wrong[turn % stride :: stride]:
            if not (typed := typed_answer(problem, part, wrong.values)):
                continue
            marked = MarkedSheet(assignment, sheet, {part.id: typed})
            mark, words = marked.problems[0].parts[index].mark, marked.problems[0].parts[index].words
            if mark.credit == 1:
                yield f'In "{part.name}", {wrong.misconception} earns full marks', typed
            elif wrong.misconception not in mark.misconceptions and not _shows_earlier(
                problem, index, wrong.variant
            ):
                yield f'In "{part.name}", {wrong.misconception} is not named', typed
            yield from _blemishes(to_text(words), f"The feedback for {wrong.misconception}")
            if turn < _TYPESET_SHEETS:
                feedback_view(Views(assignment, HTML), marked)


def _shows_earlier(problem: Problem, index: int, variant: int) -> bool:
    """Whether another part, here left blank, is the place to name this error."""
    others = (part for each, part in enumerate(problem.parts) if each != index)
    return any(wrong.variant == variant for part in others for wrong in part.wrong)


def _text_errors(assignment: Assignment, problem: Problem) -> Iterator[tuple[str, str]]:
    yield from _blemishes("\n".join(question_lines(problem)), "The question")
    solution = solution_of(Telling.of(assignment, problem), problem)
    yield from _blemishes("\n".join(as_text(solution, {})), "The solution")
    for part in problem.parts:
        if len(set(part.option_texts)) < len(part.option_texts):
            yield f'Two options of "{part.name}" read the same', " | ".join(map(to_text, part.option_texts))
        if part.kind is Kind.CHOICE and len(part.options) < 2:
            yield f'"{part.name}" has no wrong option on offer', to_text(part.prompt)


def _giveaways(problems: Sequence[Problem]) -> Iterator[tuple[str, str]]:
    """Ways to pick the right option without knowing the subject."""
    for parts in zip(*(problem.parts for problem in problems), strict=True):
        if parts[0].kind is not Kind.CHOICE or len(parts) < _DRAWS_TO_JUDGE_OPTIONS:
            continue
        wins: Counter[str] = Counter()
        for part in parts:
            lengths, right = (
                [len(to_text(text)) for text in part.option_texts],
                part.options.index(part.keys[0]),
            )
            rivals = lengths[:right] + lengths[right + 1 :]
            wins["the longest option"] += all(lengths[right] > each for each in rivals)
            wins["the shortest option"] += all(lengths[right] < each for each in rivals)
            wins[f"option {part.letters(part.keys)}"] += 1
        chance = sum(1 / len(part.options) for part in parts) / len(parts)
        luck = 2.5 * (chance * (1 - chance) / len(parts)) ** 0.5
        for habit, count in wins.items():
            if count / len(parts) > chance + _TOLERATED_EDGE + luck:
                yield f'In "{parts[0].name}", {habit} is too often right', f"{count} times in {len(parts)}"


def _colliding(problems: Sequence[Problem]) -> list[tuple[str, str]]:
    together: Counter[tuple[str, str]] = Counter()
    for problem in problems:
        answers: dict[int, list[object]] = {}
        names = {wrong.variant: wrong.misconception for part in problem.parts for wrong in part.wrong}
        for part in problem.parts:
            for wrong in part.wrong:
                answers.setdefault(wrong.variant, []).append(
                    (part.name, typed_answer(problem, part, wrong.values))
                )
        pairs = combinations(sorted(answers, key=names.__getitem__), 2)
        together.update(
            {(names[a], names[b]) for a, b in pairs if names[a] != names[b] and answers[a] == answers[b]}
        )
    return sorted(pair for pair, count in together.items() if count == len(problems))


def _never_shown(exercise: Exercise, problems: Sequence[Problem]) -> list[str]:
    graph = exercise.graph
    numeric = (name for name in exercise.ask if not graph.steps[name].kind.is_chosen)
    reachable = {*graph.path(each for name in numeric for each in graph.numbers(name))}
    reachable.update(each for name in exercise.ask for each in graph.numbers(name))
    shown = {wrong.misconception for problem in problems for part in problem.parts for wrong in part.wrong}
    return sorted({each.id for each in graph.variants if reachable & each.formulas.keys()} - shown)


def _implausible(exercise: Exercise, problems: Sequence[Problem], unfair: Counter[Fault]) -> list[str]:
    impossible = {
        number: key
        for problem in problems
        for part in problem.parts
        if not part.kind.is_chosen
        for number, key in zip(exercise.graph.numbers(part.name), part.keys, strict=True)
        if not exercise.graph.is_possible(number, float(parse_exact(key)))
    }
    thrown = unfair[Fault(Rule.PLAUSIBLE)]
    found = [
        f'"{name}" came out as {key}, which its step says is impossible' for name, key in impossible.items()
    ]
    return found + ([f"{thrown} draws were thrown away as implausible"] if thrown else [])


def _check_one(name: str, draws: int, seed: str) -> Report:
    quiz = quiz_of_one(name)
    (recipe,) = quiz.blocks[0].recipes
    exercise, assignment = recipe.exercise, empty_assignment(quiz, seed)
    with blamed(exercise.source):
        vet(exercise, quiz.sources.words)
        maker = SheetMaker(assignment, quiz)
        sheets = [maker.add(None) for _ in range(draws)]
        problems = [sheet.problems[0] for sheet in sheets]
        errors = dict(_giveaways(problems))
        for turn, sheet in enumerate(sheets):
            errors.update(_text_errors(assignment, sheet.problems[0]))
            errors.update(_marking_errors(assignment, sheet, turn))
        views = Views(assignment, TYPST)
        typeset("worksheet", views.common() | {"sheet": views.worksheet(sheets[0])})
        typeset(
            "solutions",
            views.common() | {"sheets": [views.solutions(each) for each in sheets[:_TYPESET_SHEETS]]},
        )
    dealer = maker.dealers[recipe]
    unfair = Counter(dealer.unfair.values())
    return Report(
        exercise.id,
        draws,
        len(dealer.mine),
        unfair.total() / (unfair.total() + len(dealer.mine)),
        {str(fault): count for fault, count in unfair.most_common()},
        _colliding(problems),
        _never_shown(exercise, problems),
        _implausible(exercise, problems, unfair),
        [f"{complaint}: {example}" for complaint, example in errors.items()],
    )


def check(exercise: str | None = None, draws: int = 100, seed: int | str = 1) -> list[Report]:
    """Report on one exercise, by its id or the path of its .py file, or else on the whole bank."""
    if not 1 <= draws <= MOST_DRAWS:
        raise InputError(f"--draws is {draws}. Give a number from 1 to {MOST_DRAWS:,}.")
    return [_check_one(name, draws, str(seed)) for name in ([exercise] if exercise else topics())]
