"""What the page and paper templates are given: finished text in their own markup, and no arithmetic."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from slopewise.core.assignment import Assignment, Sheet
from slopewise.core.figure import Figure
from slopewise.core.numbers import fixed_text, parse_exact, short_text, simplest
from slopewise.core.problem import Example, Part, Problem
from slopewise.core.steps import Kind
from slopewise.exercises.stories import stories
from slopewise.render import reference
from slopewise.render.markup import Markup, to_text
from slopewise.render.plot import figure_svg, fit_figure
from slopewise.render.solution import solution_of
from slopewise.render.telling import Telling
from slopewise.render.wording import words_of

View = dict[str, Any]

_SHORT_OPTION = 18


def letter(part: Part) -> str:
    return f"({part.id[-1]})"


def short_answer(telling: Telling, part: Part) -> str:
    return part.letters(part.keys) if part.option_texts else to_text(telling.answer(part))


def is_blank_paper(figure: Figure) -> bool:
    return figure.axes == "squared" and not figure.points and not figure.curves


def _figures_to_repeat(problem: Problem) -> list[Figure]:
    """Beside a solution: not empty graph paper, nor a lone figure that the solution draws again."""
    is_redrawn = len(problem.figures) == len(problem.solved_figures) == 1
    return [each for each in problem.figures if not is_redrawn and not is_blank_paper(each)]


class Views:
    """Views of one assignment in one markup. Names and titles stay plain, to be printed as text."""

    def __init__(
        self, assignment: Assignment, markup: Markup, draw: Callable[[Figure, str], str] = figure_svg
    ) -> None:
        self._draw = draw
        self.assignment = assignment
        self.settings = assignment.settings
        self.words = words = words_of(assignment)
        self.markup = markup
        if words.decimal_mark != ".":
            self.markup = Markup(
                lambda text: markup.phrase(words.local(text)), lambda text: markup.blocks(words.local(text))
            )

    def telling(self, problem: Problem) -> Telling:
        return Telling.of(self.assignment, problem)

    def common(self, kind: str = "") -> View:
        """What every document has. `kind` is the section of the messages that titles it."""
        labels = ("name", "code", "page", "of", "instructions", "spare_page", "formulas")
        words = {name: self.words.label(f"sheet.{name}") for name in labels}
        if self.settings.answer_page:
            words["instructions"] = self.words.label("answer_page.instructions")
        return {
            "title": self.settings.title,
            "subtitle": self.words.label(f"{kind}.title") if kind else "",
            "language": self.settings.language,
            "paper": self.settings.paper,
            "words": words,
        }

    def pictures(self, figures: Sequence[Figure]) -> list[View]:
        """Each figure with its width on paper: graph paper is large, and three in a row are small."""
        width, mark = {1: 84, 3: 56, 5: 56, 6: 56}.get(len(figures), 68), self.words.decimal_mark
        return [
            {
                "svg": self._draw(each, mark),
                "alt": each.alt,
                "width_mm": 138 if each.axes == "squared" else width,
            }
            for each in figures
        ]

    def owner(self, sheet: Sheet) -> View:
        return {"name": sheet.name, "code": sheet.code}

    def heading(self, problem: Problem, on_worksheet: bool = False) -> View:
        points = short_text(sum(simplest(part.points) for part in problem.parts), 2)
        return {
            "heading": self.words.label("sheet.problem", number=problem.number),
            "points": self.words.label("sheet.points", points=points),
            "text": self.markup.blocks(problem.text),
            "figures": self.pictures(problem.figures if on_worksheet else _figures_to_repeat(problem)),
        }

    def worksheet(self, sheet: Sheet) -> View:
        paths = [(problem, self._path(problem)) for problem in sheet.problems]
        return (
            self.owner(sheet)
            | {"problems": [self._question(*each) for each in paths]}
            | self._reference(paths)
        )

    def _reference(self, paths: Sequence[tuple[Problem, list[str]]]) -> View:
        worked = [(self.telling(problem), path) for problem, path in paths if self.settings.formula_sheet]
        formulas = dict.fromkeys(reference.formulas(worked))
        return {
            "t_table": self._t_table(paths),
            "formulas": [self.markup.phrase(rf"$\displaystyle {each}$") for each in formulas],
        }

    def on_its_own(self, problem: Problem) -> View:
        """A problem with the reference matter that a sheet has at its end."""
        return (
            self.heading(problem, on_worksheet=True)
            | self._reference([(problem, self._path(problem))])
            | {
                "example": self._example(problem.example) if problem.example else None,
                "data_file": problem.data_file,
            }
        )

    def _path(self, problem: Problem) -> list[str]:
        graph = self.assignment.graph(problem)
        return graph.path(
            number for part in problem.parts for number in part.rows or graph.numbers(part.name)
        )

    def _question(self, problem: Problem, path: list[str]) -> View:
        steps = self.assignment.graph(problem).steps
        sums = sum(not steps[name].options for name in path)
        message = "sheet.keep_places" if sums > 1 and problem.working_places else "sheet.working"
        lines = sum(2 + len(part.option_texts) + len(part.row_texts) for part in problem.parts)
        return self.heading(problem, on_worksheet=True) | {
            "example": self._example(problem.example) if problem.example else None,
            "parts": [self.part(part) for part in problem.parts],
            "working": self.words.label(message, places=problem.working_places) if sums else "",
            "space_mm": min(14 + 5 * sums, 85) if sums else 2,
            # Whether it might not fit a page together with all that space.
            "long": sums + lines > 24 or problem.text.count("\n") > 10 or bool(problem.figures),
        }

    def _example(self, example: Example) -> View:
        telling = self.telling(example.problem)
        warnings = (
            self.words.say(
                "sheet.you_did" if example.is_own else "sheet.common_error",
                **{key: telling.misconception(name, key) for key in ("did", "fix")},
            )
            for name in example.misconceptions
        )
        return self.solved(example.problem) | {
            "heading": self.words.label("sheet.example", number=example.problem.number),
            "points": "",
            "warnings": [*map(self.markup.phrase, warnings)],
        }

    def part(self, part: Part) -> View:
        form = "choice" if part.offered else str(part.kind)
        rows = [(str(row), text) for row, text in enumerate(part.row_texts, 1)]
        # "1 Plot 1" says nothing, and standing above "A ..." it would suggest a match.
        are_just_numbers = all(text.split()[1:] == [tag] for tag, text in rows)
        hint = self.words.label(f"hints.{form}", places=part.places)
        return {
            "id": part.id,
            "letter": letter(part),
            "kind": form,
            "prompt": self.markup.phrase(part.prompt),
            "label": self.markup.phrase(part.label),
            "hint": f"{to_text(part.unit)}, {hint}" if part.unit and not part.offered else hint,
            "rows": [] if are_just_numbers else [(tag, self.markup.phrase(text)) for tag, text in rows],
            "row_count": len(rows),
            "short_rows": all(len(to_text(text)) < _SHORT_OPTION for text in part.row_texts),
            "options": [*zip(ascii_uppercase, map(self.markup.phrase, part.option_texts), strict=False)],
            "short_options": all(len(to_text(text)) < _SHORT_OPTION for text in part.option_texts),
        }

    def _t_table(self, paths: Sequence[tuple[Problem, list[str]]]) -> View | None:
        needing = [
            self.telling(problem)
            for problem, path in paths
            if reference.needs_t_table(self.assignment.graph(problem).main[name].text for name in path)
        ]
        if not needing:
            return None
        areas, rows = reference.t_table(needing)
        return {
            "title": self.markup.phrase(self.words.label("sheet.t_table")),
            "note": self.words.label("sheet.t_table_note"),
            "header": [self.words.label("sheet.df"), *map(self.words.local, areas)],
            "rows": [[*map(self.words.local, row)] for row in rows],
        }

    def _solved_figures(self, telling: Telling, problem: Problem) -> Sequence[Figure]:
        """The exercise's own, or else the data and line of a problem that has no picture but graph paper."""
        if problem.solved_figures or not all(map(is_blank_paper, problem.figures)):
            return problem.solved_figures
        story = stories().get(problem.story)
        shown = {*problem.given, "slope", "intercept", *self._path(problem)}
        drawn = {name: value for name, value in telling.values.items() if name in shown}
        figure = fit_figure(drawn, (story.x.low, story.x.high) if story else ())
        if figure is None:
            return ()
        x, y = (to_text(telling.story[f"{axis}_label"]) or axis for axis in "xy")
        return [replace(figure, x_label=x, y_label=y, alt=self.words.label("solution.plot", x=x, y=y))]

    def solution(self, telling: Telling, problem: Problem) -> View:
        worked = solution_of(telling, problem)
        parts = {part.name: part for part in problem.parts}
        lines = []
        for line in worked.lines:
            part = parts.get(line.step)
            words = line.words
            if part:
                adds_nothing = words.lower().rstrip(".") in part.prompt.lower()
                words = f"**{letter(part)}** {part.prompt} {'' if adds_nothing else words}"
            # The working of a line or an interval already ends in the answer as it is asked for.
            answer = (
                short_answer(telling, part) if part and (part.option_texts or len(part.keys) == 1) else ""
            )
            working = line.working
            if part and part.kind is Kind.CHOICE:
                # Words need the whole width, where arithmetic needs a column of its own.
                words, working = f"**{letter(part)}** {part.prompt} *{working.rstrip('.')}.* {line.words}", ""
            lines.append((self.markup.phrase(words), self.markup.phrase(working), answer))
        return {
            "table": self.markup.blocks(worked.table) if worked.table else "",
            "lines": lines,
            "plots": self.pictures(self._solved_figures(telling, problem)),
        }

    def solved(self, problem: Problem) -> View:
        return self.heading(problem) | self.solution(self.telling(problem), problem)

    def solutions(self, sheet: Sheet) -> View:
        return self.owner(sheet) | {"problems": [*map(self.solved, sheet.problems)]}

    def key(self, sheet: Sheet) -> View:
        answers, drawings = [], list[Figure]()
        for problem in sheet.problems:
            telling = self.telling(problem)
            answers += [(part.id, short_answer(telling, part), self._leeway(part)) for part in problem.parts]
            if any(part.kind is Kind.DRAWING for part in problem.parts):
                drawings += self._solved_figures(telling, problem)
        return self.owner(sheet) | {
            "answers": answers,
            "figures": [p | {"width_mm": 56} for p in self.pictures(drawings)],
        }

    def _leeway(self, part: Part) -> str:
        """The accepted answers at the places asked, where they go beyond the key's two neighbours."""
        if part.option_texts or part.kind is Kind.DRAWING:
            return ""
        scale = 10**part.places
        spans = [(math.ceil(each.low * scale), math.floor(each.high * scale)) for each in part.accept]
        keys = [round(parse_exact(key) * scale) for key in part.keys]
        if all(key - 1 <= low and high <= key + 1 for key, (low, high) in zip(keys, spans, strict=True)):
            return ""
        texts = [
            [fixed_text(Fraction(end, scale), part.places).replace("-", "−") for end in span]
            for span in spans
        ]
        return "; ".join(self.words.say("key.range", low=low, high=high) for low, high in texts)
