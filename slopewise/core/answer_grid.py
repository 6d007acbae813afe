"""Where everything is on an answer page, in millimetres. The printer and the scan reader both follow it.

Papers already printed must keep scanning, so nothing here may move. A new arrangement needs a new
LAYOUT, with this one kept for the pages whose QR codes name it.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from string import ascii_uppercase, digits
from typing import NamedTuple

from slopewise.core.assignment import Settings, Sheet
from slopewise.core.errors import InputError
from slopewise.core.numbers import fixed_text, parse_exact
from slopewise.core.problem import Part, Problem
from slopewise.core.steps import Kind

LAYOUT = 1

MINUS, POINT = "-", "."


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Clockwise from the top left."""
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


class Spot(NamedTuple):
    """A bubble or a caption, by its centre."""

    label: str
    x: float
    y: float
    # At most one bubble of a group is filled: a column of a number, or a row of options.
    group: int = 0


# Places are measured from the top left of this area, which is centred on either paper.
WIDTH, HEIGHT = 186.0, 259.0
_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_MARK = 5.0
CORNER_MARKS = tuple(Box(x, y, _MARK, _MARK) for x, y in Box(0, 0, WIDTH - _MARK, HEIGHT - _MARK).corners)
QR_CODE = Box(156.0, 9.0, 24.0, 24.0)
RADIUS = 1.55

_TOP, _BOTTOM = 37.5, 252.5
_ACROSS_GAP, _DOWN_GAP = 2.5, 1.0
_HEADING, _BOXES, _PADDING = 4.4, 5.4, 0.5
_PITCH, _OPTION_PITCH = 3.8, 4.7
_NARROWEST = 35.2
# The most columns at five, four, three, two and one grid across.
_COLUMN_COUNTS = (9, 11, 15, 23, 48)
_DRAWING_PLACES = 2
_ROLES = {
    Kind.LINE: ("slope", "intercept"),
    Kind.INTERVAL: ("low", "high"),
    Kind.DRAWING: ("x1", "y1", "x2", "y2"),
}


@dataclass(frozen=True, eq=False)
class Grid:
    """The bubbles for one number or choice, placed from the top left of the heading above them."""

    frame: Box
    bubbles: tuple[Spot, ...]
    # To write a number in, one above each column.
    boxes: tuple[Box, ...] = ()
    captions: tuple[Spot, ...] = ()

    @property
    def width(self) -> float:
        return self.frame.width

    @property
    def height(self) -> float:
        return self.frame.y + self.frame.height

    @property
    def flag(self) -> Spot:
        """The bubble with which a student asks the teacher to look at a correction."""
        return Spot("!", self.width - _PADDING - _PITCH / 2, _HEADING / 2 - 0.2)


class Field(NamedTuple):
    part: Part
    # Which of the part's numbers it takes, if there are several.
    role: str
    grid: Grid
    x: float
    y: float


class Page(NamedTuple):
    number: int
    # Where the measured area begins on the paper.
    origin: tuple[float, float]
    fields: tuple[Field, ...]


@cache
def number_grid(columns: int, numerals: str = digits) -> Grid:
    """A column for each character. The first has the minus sign where the others have the point."""
    top = _HEADING + _BOXES + _PADDING
    bubbles = tuple(
        Spot(label, _PADDING + (column + 0.5) * _PITCH, top + (row + 0.5) * _PITCH, column)
        for column in range(columns)
        for row, label in enumerate((POINT if column else MINUS) + numerals)
    )
    width = columns * _PITCH + 2 * _PADDING
    edges = [0, *(_PADDING + column * _PITCH for column in range(1, columns)), width]
    boxes = tuple(Box(left, _HEADING, right - left, _BOXES) for left, right in pairwise(edges))
    height = _BOXES + (len(numerals) + 1) * _PITCH + 2 * _PADDING
    return Grid(Box(0, _HEADING, width, height), bubbles, boxes)


@cache
def _option_grid(options: int, rows: int, pick_many: bool) -> Grid:
    """`rows` is 0 for a single row without a number."""
    letters = {letter: 7.5 + place * _OPTION_PITCH for place, letter in enumerate(ascii_uppercase[:options])}
    levels = [_HEADING + 5.6 + row * _OPTION_PITCH for row in range(rows or 1)]
    bubbles = tuple(
        Spot(letter, x, y, place if pick_many else row)
        for row, y in enumerate(levels)
        for place, (letter, x) in enumerate(letters.items())
    )
    captions = (
        *(Spot(letter, x, _HEADING + 2.1) for letter, x in letters.items()),
        *(Spot(str(row + 1), 3.0, levels[row]) for row in range(rows)),
    )
    width = max(_NARROWEST, bubbles[-1].x + 3)
    return Grid(Box(0, _HEADING, width, levels[-1] + 2.9 - _HEADING), bubbles, captions=captions)


def _numbers_to_fit(problem: Problem, part: Part) -> tuple[str, ...]:
    if part.kind.is_chosen or part.offered:
        return ()
    if part.kind is Kind.DRAWING:
        data = (value for axis in "xy" for value in problem.given.get(axis, ()))
        return tuple(fixed_text(parse_exact(value), _DRAWING_PLACES) for value in data)
    return part.printed(part.keys)


def _columns(sheet: Sheet) -> int:
    """The same for the whole sheet, with room for a sign, so that no grid hints at its own answer."""
    needed = max(
        (
            len(number.lstrip(MINUS)) + 1
            for problem in sheet.problems
            for part in problem.parts
            for number in _numbers_to_fit(problem, part)
        ),
        default=0,
    )
    if needed > _COLUMN_COUNTS[-1]:
        raise InputError(
            f"Sheet {sheet.code} has an answer of {needed} characters, and an answer page has room for "
            f"{_COLUMN_COUNTS[-1]}. Give smaller numbers, or remove answer_page from the quiz."
        )
    return next(count for count in _COLUMN_COUNTS if count >= needed)


def _grids(part: Part, columns: int) -> list[tuple[str, Grid]]:
    if part.kind is Kind.MULTIPLE:
        return [("", _option_grid(len(part.rows), 0, True))]
    if part.kind.is_chosen or part.offered:
        return [("", _option_grid(len(part.offered or part.options), len(part.rows), False))]
    return [(role, number_grid(columns)) for role in _ROLES.get(part.kind, ("",))]


def _fits(start: float, size: float, end: float) -> bool:
    return start + size <= end + 1e-6


class _Flow(NamedTuple):
    """A page being filled in rows, each a line of stacks."""

    fields: tuple[Field, ...] = ()
    row_top: float = _TOP

    @property
    def bottom(self) -> float:
        return max(each.y + each.grid.height for each in self.fields)

    def _next_place(self, grid: Grid) -> tuple[float, float, float]:
        """Under the last grid, else to its right, else on a new row. Also gives the top of that row."""
        if not self.fields:
            return 0.0, _TOP, _TOP
        last, top = self.fields[-1], self.row_top
        under = last.y + last.grid.height + _DOWN_GAP
        row_end = min(top + number_grid(_COLUMN_COUNTS[0]).height, _BOTTOM)
        if _fits(under, grid.height, row_end) and _fits(last.x, grid.width, WIDTH):
            return last.x, under, top
        right = max(each.x + each.grid.width for each in self.fields if each.y >= top) + _ACROSS_GAP
        if _fits(right, grid.width, WIDTH):
            return right, top, top
        top = self.bottom + _DOWN_GAP
        return 0.0, top, top

    def adding(self, part: Part, columns: int) -> "_Flow":
        flow = self
        for role, grid in _grids(part, columns):
            x, y, row_top = flow._next_place(grid)
            flow = _Flow((*flow.fields, Field(part, role, grid, x, y)), row_top)
        return flow


def answer_pages(sheet: Sheet, settings: Settings) -> list[Page]:
    """The parts in order, left to right, with short grids stacked. No part is split between pages."""
    flows, columns = [_Flow()], _columns(sheet)
    for part in sheet.parts:
        longer = flows[-1].adding(part, columns)
        if _fits(0, longer.bottom, _BOTTOM):
            flows[-1] = longer
        else:
            flows.append(_Flow().adding(part, columns))
    paper_width, paper_height = _PAPERS[settings.paper]
    origin = (paper_width - WIDTH) / 2, (paper_height - HEIGHT) / 2
    return [Page(number, origin, flow.fields) for number, flow in enumerate(flows, 1)]
