"""A worked regression of any two columns."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from slopewise.core.assignment import Settings
from slopewise.core.errors import InputError
from slopewise.core.exact import exact_keys
from slopewise.core.exercise import DIVISOR
from slopewise.core.files import PathLike, write_file
from slopewise.core.formula import Value
from slopewise.core.graph import graph_of, resolve
from slopewise.core.numbers import Exact, exact_text
from slopewise.core.user_values import as_share, exact_number, located, one_of
from slopewise.exercises.checks import points_fit_a_line, shares_are_usable
from slopewise.exercises.steps.inference import CRITICAL_VALUE, P_VALUE, STANDARD_ERRORS, T
from slopewise.exercises.steps.intervals import INTERVALS_AT_X, SLOPE_INTERVAL
from slopewise.exercises.steps.line import PREDICTION
from slopewise.exercises.steps.regression import FIT
from slopewise.generator.data import Data, read_data
from slopewise.render.notation import notations
from slopewise.render.pdf import typeset
from slopewise.render.plot import figure_svg, fit_figure
from slopewise.render.solution import as_text, worked_solution
from slopewise.render.telling import Telling
from slopewise.render.wording import wording

_STEPS = (*FIT, *STANDARD_ERRORS, T, *CRITICAL_VALUE, P_VALUE, *SLOPE_INTERVAL, PREDICTION, *INTERVALS_AT_X)
_WORKED = (
    *("line", "r", "r_squared", "ssr", "sse", "t", "p_value", "slope_interval"),
    *("prediction", "mean_interval", "prediction_interval"),
)


@dataclass(frozen=True)
class Solved:
    warnings: list[str]
    _data: Data = field(repr=False)
    _telling: Telling = field(repr=False)

    def _has(self, name: str) -> bool:
        return all(number in self._telling.values for number in self._telling.graph.numbers(name))

    @cached_property
    def quantities(self) -> dict[str, str | list[str]]:
        """Each quantity as exact text: "7/10" where rational, else 20 significant digits."""
        graph, values = self._telling.graph, self._telling.values
        keys = exact_keys(graph, values, filter(self._has, graph.main))
        ends = {end for name in graph.steps if name.endswith("_interval") for end in graph.numbers(name)}
        return {name: exact_text(values[name]) for name in ("level", "x_new") if name in values} | {
            name: [keys[each].text for each in step.numbers] if step.numbers else keys[name].text
            for name, step in graph.steps.items()
            if self._has(name) and name not in ends
        }

    @cached_property
    def text(self) -> str:
        """The worked solution."""
        solution = worked_solution(self._telling, dict.fromkeys(filter(self._has, _WORKED)))
        level = exact_text(100 * self._telling.givens["level"])
        heading = (
            f"Regression of {self._data.y_name} (y) on {self._data.x_name} (x). "
            f"The test of the slope is two-sided, and intervals are at {level}%."
        )
        return "\n".join([heading, "", *as_text(solution, {})])

    def save_plot(self, path: PathLike) -> None:
        """Save the scatter plot and its line as .png, .svg or .pdf."""
        form = Path(path).suffix.lower()
        if form not in (".png", ".svg", ".pdf"):
            raise InputError(f"{path}: a plot's name must end in .png, .svg or .pdf.")
        x, y = (re.sub(r"[\x00-\x1f]", " ", name) for name in (self._data.x_name, self._data.y_name))
        figure = fit_figure(self._telling.values)
        assert figure is not None
        svg = figure_svg(
            replace(figure, x_label=x, y_label=y, alt=self._telling.words.say("solution.plot", x=x, y=y))
        )
        write_file(
            Path(path),
            svg.encode() if form == ".svg" else typeset("picture", svg, "png" if form == ".png" else "pdf"),
        )


def _option(value: object, name: str) -> Exact:
    text = str(value).strip().removesuffix("%")
    # "1,500" is left to be refused: it could be either.
    return exact_number(re.sub(r"^(-?\d*),(?!\d{3}$)(\d+)$", r"\1.\2", text), name)


def _is_within(value: Exact, column: tuple[Exact, ...]) -> bool:
    return any(each <= value for each in column) and any(each >= value for each in column)


def solve(
    data: PathLike,
    x: str | None = None,
    y: str | None = None,
    at: Fraction | float | str | None = None,
    level: Fraction | float | str = "0.95",
    notation: str = "ax+b",
    plot: PathLike | None = None,
) -> Solved:
    """Fit y on x from a table, with a prediction `at` one x if asked, and save the `plot` if asked."""
    settings = Settings(notation=one_of(notation, "--notation", notations()))
    givens: dict[str, Value] = {"level": as_share(_option(level, "--level")), "alternative": "two-sided"}
    shares_are_usable(givens)
    if at is not None:
        givens["x_new"] = _option(at, "--at")
    table = read_data(Path(data), x, y)
    givens |= {"x": table.x, "y": table.y, DIVISOR: settings.divisor}
    with located(str(data)):
        points_fit_a_line(givens)

    graph = graph_of(resolve({*givens, "x_new"}, frozenset("xy"), _STEPS))
    telling = Telling(graph, givens, settings, wording(settings.language))
    warnings = list(table.warnings)
    if "r" not in telling.values:
        warnings.append(f"{data}: every y is the same, so there is no correlation and no t test.")
    elif "t" not in telling.values:
        warnings.append(f"{data}: the points lie exactly on a line, so there is no t test.")
    if at is not None and not _is_within(givens["x_new"], table.x):
        warnings.append(f"--at {at} is outside the data, so the prediction is an extrapolation.")
    solved = Solved(warnings, table, telling)
    if plot is not None:
        solved.save_plot(plot)
    return solved
