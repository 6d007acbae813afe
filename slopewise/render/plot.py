"""Figures as SVG, in black and grey so that they survive a photocopier."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from slopewise.core.figure import Curve, Figure, Point, straight
from slopewise.core.formula import Values
from slopewise.core.numbers import Real, short_text
from slopewise.render.pages import render_template

_MOST_TICKS = 6
_NOTE_OFFSETS = {
    "right": (6, 4, "start"),
    "left": (-6, 4, "end"),
    "above": (0, -7, "middle"),
    "below": (0, 15, "middle"),
}


@dataclass(frozen=True)
class _Scale:
    ticks: list[float]
    start: int
    end: int

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)

    def labelled(self, decimal_mark: str) -> list[tuple[float, str]]:
        places = max(0, -math.floor(math.log10(self.ticks[1] - self.ticks[0]) + 1e-6))
        return [
            (self(tick), short_text(tick, places).replace("-", "−").replace(".", decimal_mark))
            for tick in self.ticks
        ]

    def squares(self) -> list[float]:
        """Fine lines between the ticks, each at a round value."""
        step = self.ticks[1] - self.ticks[0]
        parts = 2 if f"{step:e}".startswith("2") else 5
        return [self(tick + step * part / parts) for tick in self.ticks[:-1] for part in range(1, parts)]


def _ticks(values: Sequence[float], most: int, padded: bool) -> list[float]:
    """Round numbers that enclose the values, with a little room to spare if `padded`."""
    low, high = min(values), max(values)
    room = (high - low) * 0.04 * padded if high > low else max(abs(high) * 0.1, 1.0)
    low, high = (low if 0 <= low < room and high > low else low - room), high + room
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(power * each for each in (1, 2, 5, 10, 20) if (high - low) / (power * each) <= most)
    return [step * each for each in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def figure_svg(figure: Figure, decimal_mark: str = ".") -> str:
    is_squared = figure.axes == "squared"
    width, height, most = (520, 380, 12) if is_squared else (320, 226, _MOST_TICKS)
    left = {"bare": 22, "x": 12}.get(figure.axes, 48)
    right = width - (22 if any(curve.label for curve in figure.curves) else 12)
    top, bottom = (22 if figure.caption else 10), height - (22 if figure.axes == "bare" else 36)
    everything = [*figure.points, *figure.ringed, *(note.at for note in figure.notes)]
    everything += [
        point for shape in (*(curve.points for curve in figure.curves), *figure.shades) for point in shape
    ]
    across = _Scale(
        _ticks(figure.x_range or [x for x, _ in everything], most, not figure.x_range), left, right
    )
    up = _Scale(_ticks(figure.y_range or [y for _, y in everything], most, not figure.y_range), bottom, top)

    def placed(points: Iterable[Point]) -> list[Point]:
        return [(across(x), up(y)) for x, y in points]

    def path(points: Iterable[Point]) -> str:
        return "M" + "L".join(f"{x} {y}" for x, y in placed(points))

    notes = [
        (*placed([note.at])[0], *_NOTE_OFFSETS[note.side], note.text.replace(".", decimal_mark))
        for note in figure.notes
    ]
    notes += [
        (*placed(curve.points)[-1], *_NOTE_OFFSETS["right"], curve.label)
        for curve in figure.curves
        if curve.label
    ]
    return render_template(
        "plot.svg",
        figure=figure,
        frame={"width": width, "height": height, "left": left, "right": right, "top": top, "bottom": bottom},
        x_ticks=across.labelled(decimal_mark) if figure.axes != "bare" else [],
        y_ticks=up.labelled(decimal_mark) if figure.axes in ("both", "squared") else [],
        squares=(across.squares(), up.squares()) if is_squared else None,
        # Points that land on one spot are drawn once, which bounds the size of a large sample's plot.
        points=list(dict.fromkeys((round(x * 2) / 2, round(y * 2) / 2) for x, y in placed(figure.points))),
        ringed=placed(figure.ringed),
        curves=[(curve.style, path(curve.points)) for curve in figure.curves],
        shades=[path(shade) for shade in figure.shades],
        notes=notes,
    )


def fit_figure(values: Values, usual_x: Sequence[Real] = ()) -> Figure | None:
    """The line with whatever `values` holds besides: data, a point on it, intervals. None if nothing."""
    if not {"slope", "intercept"} <= values.keys():
        return None
    has_data = isinstance(values.get("x"), tuple) and isinstance(values.get("y"), tuple)
    points = (
        tuple((float(x), float(y)) for x, y in zip(values["x"], values["y"], strict=True)) if has_data else ()
    )
    at = next((float(values[name]) for name in ("x_new", "x_needed") if name in values), None)
    if not points and at is None:
        return None
    slope, intercept = float(values["slope"]), float(values["intercept"])
    xs = [x for x, _ in points] or [*map(float, usual_x)] or [0.0, 2 * (at or 1.0)]
    xs += [] if at is None else [at]
    curves = [Curve(straight(slope, intercept, min(xs), max(xs)))]
    if at is None:
        return Figure("fit", points, curves=tuple(curves))
    if "prediction_interval_low" in values:
        ends = (float(values[f"prediction_interval_{end}"]) for end in ("low", "high"))
        curves.append(Curve(tuple((at, end) for end in ends), "dashed"))
    if "mean_interval_low" in values:
        ends = (float(values[f"mean_interval_{end}"]) for end in ("low", "high"))
        curves.append(Curve(tuple((at, end) for end in ends), "thick"))
    return Figure("fit", points, ((at, slope * at + intercept),), tuple(curves))
