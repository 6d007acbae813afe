"""Finding each grid exactly, since paper is never as flat as its four corners suggest."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from slopewise.core.answer_grid import RADIUS, Field, Grid
from slopewise.grader.scans.locating import to_pixels
from slopewise.grader.scans.pictures import Array

# In pixels: how far a grid is looked for, and then each patch of it.
_FAR, _NEAR = 28, 5
# A patch's size in millimetres.
_PATCH = 16
_TRIES = 4
_RING_POINTS = 12


class Print(NamedTuple):
    """Points on a grid's printed lines, in its own millimetres."""

    # By bubble, with the flag last; and by side of the frame.
    rings: Array
    sides: Array
    sparse: Array
    patches: list[Array]
    # Takes the patches' shifts to the bending that best explains them.
    fit: Array


def centres(grid: Grid) -> Array:
    """Of the bubbles, with the flag last."""
    return np.array([(spot.x, spot.y) for spot in (*grid.bubbles, grid.flag)], np.float32)


@cache
def print_of(grid: Grid) -> Print:
    turns = np.arange(_RING_POINTS) * 2 * np.pi / _RING_POINTS
    rings = centres(grid)[:, None] + RADIUS * np.c_[np.cos(turns), np.sin(turns)]
    corners = grid.frame.corners
    sides = np.array([np.linspace(corners[side - 1], corners[side], 40) for side in range(4)])
    points = np.vstack([rings.reshape(-1, 2), sides.reshape(-1, 2)])
    sparse = np.vstack([rings.reshape(-1, 2)[:: 7 if grid.boxes else 1], sides.reshape(-1, 2)])
    frame = grid.frame
    across, down = (max(2, round(size / _PATCH)) for size in (frame.width, frame.height))
    shares = np.clip((points - (frame.x, frame.y)) / (frame.width, frame.height), 0, 0.999)
    patch = (shares * (across, down)).astype(int) @ (1, across)
    patches = [points[patch == each] for each in np.unique(patch)]
    terms = _terms(grid, np.array([each.mean(axis=0) for each in patches]))
    # Damped, because the patches of a low grid are too close together to measure a stretch.
    fit = np.linalg.solve(terms.T @ terms + np.diag([0, *[0.01] * (terms.shape[1] - 1)]), terms.T)
    return Print(rings, sides, sparse, patches, fit)


def _terms(grid: Grid, points: Array) -> Array:
    """What a grid's bending is made of: a shift, stretches, a twist and a curve downwards."""
    x, y = ((points - grid.frame.centre) / _PATCH).T
    return np.column_stack([np.ones(len(points)), x, y, x * y, y * y])


class Placing(NamedTuple):
    field: Field
    # The pixels across and down for each of the terms.
    bending: Array

    def pixels(self, points: Array) -> Array:
        """Where these points of the grid are on the flattened page."""
        field = self.field
        return np.asarray(
            to_pixels(points + np.array([field.x, field.y])) + _terms(field.grid, points) @ self.bending
        )


def thin_lines(ink: Array) -> Array:
    """Capped, so that the student's heavier ink can't outweigh the print."""
    ridges = cv2.subtract(ink, cv2.blur(ink, (7, 7)))
    cap = max(8, int(np.percentile(ridges[::5, ::5], 95)))
    return cv2.copyMakeBorder(np.minimum(ridges, cap), *(_FAR + _NEAR,) * 4, cv2.BORDER_CONSTANT)


def _scores(lines: Array, points: Array, reach: int, step: int = 1) -> Array:
    """How much these pixels lie on lines, for each shift down and across."""
    windows = sliding_window_view(lines, (2 * reach + 1,) * 2)[:, :, ::step, ::step]
    last = (windows.shape[1] - 1, windows.shape[0] - 1)
    x, y = np.clip(np.rint(points).astype(int) + _FAR + _NEAR - reach, 0, last).T
    scores: Array = windows[y, x].sum(axis=0, dtype=np.int32)
    return scores


def _rough_shifts(lines: Array, points: Array) -> Iterator[Array]:
    """The best first. A grid matches itself nearly as well one column along, so that may be the wrong one."""
    scores = _scores(lines, points, _FAR, step=2)
    for _ in range(_TRIES):
        row, column = divmod(int(scores.argmax()), len(scores))
        yield np.array([column, row]) * 2 - _FAR
        scores[max(row - 3, 0) : row + 4, max(column - 3, 0) : column + 4] = 0


def _fine_shift(lines: Array, points: Array) -> Array:
    """The middle of the peak, to a fraction of a pixel."""
    scores = _scores(lines, points, _NEAR)
    row, column = np.clip(divmod(int(scores.argmax()), len(scores)), 1, len(scores) - 2)
    peak = scores[row - 1 : row + 2, column - 1 : column + 2]
    peak = peak - peak.min()
    lean = np.array([peak[:, 2].sum() - peak[:, 0].sum(), peak[2].sum() - peak[0].sum()])
    shift: Array = np.array([column, row]) - _NEAR + lean / max(peak.sum(), 1)
    return shift


def _refined(lines: Array, placing: Placing) -> Placing:
    printed = print_of(placing.field.grid)
    shifts = np.array([_fine_shift(lines, placing.pixels(each)) for each in printed.patches])
    return Placing(placing.field, placing.bending + printed.fit @ shifts)


def placings(lines: Array, field: Field) -> Iterator[Placing]:
    """Where the grid may be, the likeliest first."""
    printed = print_of(field.grid)
    flat = Placing(field, np.zeros((len(printed.fit), 2)))
    for shift in _rough_shifts(lines, flat.pixels(printed.sparse)):
        placing = _refined(lines, Placing(field, np.vstack([shift, flat.bending[1:]])))
        # A patch that is much stretched matches only vaguely until the stretch is roughly known.
        yield _refined(lines, placing) if abs(placing.bending[1:]).max() > 0.7 else placing
