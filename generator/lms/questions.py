"""What every LMS template is given: a question, its boxes, and what each answer earns and is told."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from slopewise.core.boxes import Entry, answer_table, box_count
from slopewise.core.numbers import Exact
from slopewise.core.parallel import groups
from slopewise.core.problem import Part, Problem
from slopewise.core.steps import YES, Kind
from slopewise.generator.documents import data_file
from slopewise.generator.lms.export_job import Job
from slopewise.render.markup import Convert, Markup
from slopewise.render.plot import figure_svg
from slopewise.render.raster import to_pngs
from slopewise.render.telling import Telling, markdown_table
from slopewise.render.views import View, Views, is_blank_paper
from slopewise.render.wording import ExerciseWording, has_fields

_MOST_ERRORS_NAMED = 2
_QUESTIONS_DRAWN_AT_ONCE = 100
_PIXELS_PER_INCH = 127
_SYMBOL = re.compile(r"\{\{ *sym\.\w+ *\}\}")


class Reply(Struct, gc=False):
    """What a number from `low` to `high` earns, and is told."""

    low: Decimal
    high: Decimal
    credit: Exact
    feedback: str


class Option(NamedTuple):
    letter: str
    # In Markdown, and empty in a matching, whose options are listed once for all its rows.
    text: str
    is_right: bool
    feedback: str


@dataclass
class Box:
    # "number", "choice" or "multiple".
    kind: str
    label: str
    points: Fraction
    # For a number: the key as printed, and the replies in the order to try them.
    key: str = ""
    replies: list[Reply] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    # Its place in the question, from 1.
    number: int = 0

    def worth(self, answer: Reply | Option) -> Fraction:
        """In points. Each wrong tick cancels a right one."""
        if isinstance(answer, Reply):
            return answer.credit * self.points
        share = self.points / sum(each.is_right for each in self.options)
        return share if answer.is_right else -share * (self.kind == "multiple")


@dataclass
class Question:
    problem: Problem
    telling: Telling
    # For lms/pieces.html: the statement with its reference matter, each part with its boxes, and the
    # solution.
    statement: View
    parts: list[View]
    solution: View
    # The pictures and data that it refers to, by file name.
    files: dict[str, bytes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.boxes: list[Box] = [box for part in self.parts for box in part["boxes"]]
        self.points = sum((box.points for box in self.boxes), Fraction(0))
        for number, box in enumerate(self.boxes, 1):
            box.number = number

    @property
    def title(self) -> str:
        return self.telling.exercise.title

    def percent(self, box: Box) -> Fraction:
        return 100 * box.points / self.points


def _is_worded_alike(telling: Telling, misconception: str) -> bool:
    """In all of an exercise's problems: its wording has no fields but symbols."""
    tables = telling.words.misconceptions, telling.exercise.table("misconceptions")
    texts = (table.get(misconception, {}).get(key, "") for table in tables for key in ("did", "fix"))
    return not any(has_fields(_SYMBOL.sub("", text)) for text in texts)


class Questions:
    """`feedback` converts what a box says back, which some systems can't typeset.

    Unless the system `has_replies` to particular wrong numbers, a box has only its right range.
    """

    def __init__(self, job: Job, markup: Markup, feedback: Convert, has_replies: bool = True) -> None:
        self.has_replies = has_replies
        self.assignment, self.notes = job.assignment, job.notes
        # Where each part is a question, they all show the same few figures.
        self.views = Views(job.assignment, markup, lru_cache(maxsize=16)(figure_svg))
        self.feedback = feedback
        self.say = self.views.words.label
        self.words = {
            name: self.views.words.verbatim(f"lms.{name}")
            for name in self.views.words.messages["lms"]
            if name != "keep_places"
        } | {"solution": self.say("report.solution"), "formulas": self.say("sheet.formulas")}
        # What is said of errors whatever the numbers. The quiz's wording bounds it, not the class.
        self._said: dict[tuple[ExerciseWording, tuple[str, ...]], str] = {}

    def leave_out(self, problem: Problem, why: str, part: Part | None = None) -> None:
        what = f"Part {part.id} ({part.name}) of" if part else f"Problem {problem.number},"
        self.notes[f"{what} {problem.exercise}{'' if part else ','} is left out: {why}."] = problem.number

    def _named(self, telling: Telling, misconceptions: tuple[str, ...]) -> str:
        """One number is little evidence, so an error is only ever suggested."""
        names = misconceptions[:_MOST_ERRORS_NAMED]
        if said := self._said.get((telling.exercise, names)):
            return said
        sentences = []
        for index, name in enumerate(names):
            did, fix = telling.misconception(name, "did"), telling.misconception(name, "fix")
            sentences.append(f"{self.say('feedback.also' if index else 'feedback.maybe', did=did)}. {fix}.")
        said = self.feedback(" ".join(sentences) or self.say("lms.wrong"))
        if all(_is_worded_alike(telling, name) for name in names):
            self._said[telling.exercise, names] = said
        return said

    def common_errors(self, telling: Telling, part: Part, most: int) -> list[tuple[str, str]]:
        """For a system with one reply to all wrong numbers: the likeliest as printed, with what to say."""
        variants, found = telling.graph.variants, dict[str, str]()
        for wrong in sorted(part.wrong, key=lambda each: part.name not in variants[each.variant].formulas):
            if len(found) == most or part.option_texts:
                break
            found.setdefault(
                telling.words.local(part.printed(wrong.values)[0]),
                self._named(telling, (wrong.misconception,)),
            )
        return list(found.items())

    def _number(self, telling: Telling, part: Part, slot: int) -> Box:
        def said(entry: Entry) -> str:
            if entry.misconceptions:
                return self._named(telling, entry.misconceptions)
            return self.feedback(self.say(f"feedback.{entry.verdict}", places=part.places))

        table = answer_table(part, slot, self.assignment.settings.marking.imprecise_credit)
        replies = [
            Reply(each.within.low, each.within.high, each.credit, said(each))
            for each in islice(table, None if self.has_replies else 1)
        ]
        name = self.say(f"boxes.{part.kind}_{slot + 1}") if len(part.keys) > 1 else ""
        label = self.views.markup.phrase(f"{name[:1].upper()}{name[1:]}:" if name else part.label)
        return Box("number", label, part.points / len(part.keys), part.printed(part.keys)[slot], replies)

    def _chosen(self, telling: Telling, part: Part, slot: int) -> Box:
        def picks(values: Sequence[str], index: int) -> bool:
            if part.kind is Kind.MULTIPLE:
                return values[index] == YES
            if part.offered:
                return part.printed(values) == part.offered[index]
            return values[slot] == part.options[index]

        options = []
        is_matching = part.kind is Kind.MATCHING
        for index, (letter, text) in enumerate(zip(ascii_uppercase, part.option_texts, strict=False)):
            is_right = picks(part.keys, index)
            errors = tuple(
                dict.fromkeys(
                    each.misconception for each in part.wrong if not is_right and picks(each.values, index)
                )
            )
            said = self.feedback(self.say("feedback.correct")) if is_right else self._named(telling, errors)
            options.append(Option(letter, "" if is_matching else text, is_right, said))
        kind = "multiple" if part.kind is Kind.MULTIPLE else "choice"
        return Box(kind, str(slot + 1) if is_matching else "", part.points / box_count(part), options=options)

    def _part(self, telling: Telling, part: Part) -> View:
        box = self._chosen if part.option_texts else self._number
        view = self.views.part(part) | {
            "boxes": [box(telling, part, slot) for slot in range(box_count(part))]
        }
        if part.kind is Kind.INTERVAL and not part.offered:
            view["hint"] = self.views.part(replace(part, kind=Kind.NUMBER))["hint"]
        return view

    def _statement(self, problem: Problem) -> View:
        view = self.views.on_its_own(problem)
        if table := view["t_table"]:
            view["t_table"] = table | {
                "table": self.views.markup.blocks(markdown_table(table["header"], table["rows"]))
            }
        figures = [
            each
            for each, figure in zip(view["figures"], problem.figures, strict=True)
            if not is_blank_paper(figure)
        ]
        has_numbers = any(not part.option_texts for part in problem.parts)
        keep = (
            self.say("lms.keep_places", places=problem.working_places)
            if has_numbers and problem.working_places
            else ""
        )
        return view | {
            "figures": figures,
            "has_numbers": has_numbers,
            "keep_places": keep,
        }

    def askable(self, problem: Problem) -> tuple[Part, ...]:
        for part in (each for each in problem.parts if not box_count(each)):
            self.leave_out(problem, "an LMS can't mark a drawing", part)
        return tuple(filter(box_count, problem.parts))

    def question(self, telling: Telling, problem: Problem, solved: Problem | None) -> Question:
        """With all the problem's parts, and the solution of `solved` if there is to be one."""
        return Question(
            problem,
            telling,
            self._statement(problem),
            [self._part(telling, part) for part in problem.parts],
            self.views.solution(telling, solved) if solved else {},
            {problem.data_file: data_file(telling, problem)} if problem.data_file else {},
        )

    def whole(self, problems: Iterable[Problem]) -> Iterator[Question]:
        for problem in problems:
            if parts := self.askable(problem):
                asked = replace(problem, parts=parts)
                yield self.question(self.views.telling(asked), asked, asked)


def with_pictures(questions: Iterable[Question], packed: Container[str] = ()) -> Iterator[Question]:
    """Each question with its figures as PNG files, except those that are `packed` already.

    Each figure gains its file's name and its width.
    """
    for group in groups(questions, _QUESTIONS_DRAWN_AT_ONCE):
        figures = [
            (each, figure)
            for each in group
            for figure in (*each.statement["figures"], *each.solution["plots"])
        ]
        wanted = {}
        for _, figure in figures:
            name = f"plot-{sha256(figure['svg'].encode()).hexdigest()[:12]}-{figure['width_mm']}.png"
            figure["file"], figure["pixels"] = name, round(figure["width_mm"] * _PIXELS_PER_INCH / 25.4)
            if name not in packed:
                wanted[name] = figure["svg"], figure["width_mm"]
        drawn = dict(zip(wanted, to_pngs(list(wanted.values()), _PIXELS_PER_INCH), strict=True))
        for question, figure in figures:
            if figure["file"] in drawn:
                question.files[figure["file"]] = drawn[figure["file"]]
        yield from group
