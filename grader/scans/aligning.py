"""Finding each grid exactly, since paper is never as flat as its four corners suggest."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from slopewise.core.answer_grid import RADIUS, Field, Grid
from slopewise.grader.scans.locating import to_pixels
from slopewise.grader.scans.pictures import Array

# In pixels: how far a grid is looked for, and then each patch of it.
_FAR, _NEAR = 28, 5
# A patch's size in millimetres. A number's grid has rings all over it, and so can be followed more closely.
_PATCH, _FINE_PATCH = 16, 12
_TRIES = 4
_RING_POINTS = 12


class Print(NamedTuple):
    """Points on a grid's printed lines, in its own millimetres."""

    # By bubble, with the flag last; and by side of the frame.
    rings: Array
    sides: Array
    sparse: Array
    # All the points, patch after patch, and where each patch begins and ends among them.
    patched: Array
    patches: list[slice]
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
    side = _FINE_PATCH if grid.boxes else _PATCH
    across, down = (max(2, round(size / side)) for size in (frame.width, frame.height))
    shares = np.clip((points - (frame.x, frame.y)) / (frame.width, frame.height), 0, 0.999)
    patch = (shares * (across, down)).astype(int) @ (1, across)
    patches = [points[patch == each] for each in np.unique(patch)]
    terms = _terms(grid, np.array([each.mean(axis=0) for each in patches]))
    # Damped, because the patches of a low grid are too close together to measure a stretch.
    fit = np.linalg.solve(terms.T @ terms + np.diag([0, *[0.01] * (terms.shape[1] - 1)]), terms.T)
    ends = pairwise(np.cumsum([0, *map(len, patches)]))
    return Print(rings, sides, sparse, np.vstack(patches), [slice(*each) for each in ends], fit)


def _terms(grid: Grid, points: Array) -> Array:
    """What a grid's bending is made of: a shift, stretches, a twist, a curve downwards, and ripples."""
    x, y = ((points - grid.frame.centre) / _PATCH).T
    ripples = [x * x, y * y * y, x * y * y, x * x * y] if grid.boxes else []
    return np.column_stack([np.ones(len(points)), x, y, x * y, y * y, *ripples])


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


class Lines(NamedTuple):
    sharp: Array
    # The rough search takes every second pixel, and could step over a sharp line.
    widened: Array


def thin_lines(ink: Array) -> Lines:
    """Capped, so that the student's heavier ink can't outweigh the print."""
    ridges = cv2.subtract(ink, cv2.blur(ink, (7, 7)))
    cap = max(8, int(np.percentile(ridges[::5, ::5], 95)))
    sharp = cv2.copyMakeBorder(np.minimum(ridges, cap), *(_FAR + _NEAR,) * 4, cv2.BORDER_CONSTANT)
    return Lines(sharp, cv2.GaussianBlur(sharp, (3, 3), 0))


def _around(lines: Array, points: Array, reach: int, step: int = 1) -> Array:
    """How much each of these pixels lies on a line, for each shift down and across."""
    windows = sliding_window_view(lines, (2 * reach + 1,) * 2)[:, :, ::step, ::step]
    last = (windows.shape[1] - 1, windows.shape[0] - 1)
    x, y = np.clip(np.rint(points).astype(int) + _FAR + _NEAR - reach, 0, last).T
    return np.asarray(windows[y, x])


def _rough_shifts(lines: Array, points: Array) -> Iterator[Array]:
    """The best first. A grid matches itself nearly as well one column along, so that may be the wrong one."""
    scores = _around(lines, points, _FAR, step=2).sum(axis=0, dtype=np.int32)
    for _ in range(_TRIES):
        row, column = divmod(int(scores.argmax()), len(scores))
        yield np.array([column, row]) * 2 - _FAR
        scores[max(row - 3, 0) : row + 4, max(column - 3, 0) : column + 4] = 0


def _peaks(scores: Array) -> Array:
    """For each square of scores, the middle of its peak across and down, to a fraction of a pixel."""
    count, side, _ = scores.shape
    rows, columns = np.clip(np.divmod(scores.reshape(count, -1).argmax(axis=1), side), 1, side - 2)
    peaks = sliding_window_view(scores, (3, 3), (1, 2))[np.arange(count), rows - 1, columns - 1]
    peaks = peaks - peaks.min(axis=(1, 2), keepdims=True)
    leans = np.column_stack([peaks.sum(axis=axis) @ (-1, 0, 1) for axis in (1, 2)])
    return np.asarray(
        np.column_stack([columns, rows]) + leans / np.maximum(peaks.sum(axis=(1, 2)), 1)[:, None]
    )


def _refined(lines: Array, placing: Placing) -> Placing:
    printed = print_of(placing.field.grid)
    around = _around(lines, placing.pixels(printed.patched), _NEAR)
    scores = np.array([around[patch].sum(axis=0, dtype=np.int32) for patch in printed.patches])
    return Placing(placing.field, placing.bending + printed.fit @ (_peaks(scores) - _NEAR))


def placings(lines: Lines, field: Field) -> Iterator[Placing]:
    """Where the grid may be, the likeliest first."""
    printed = print_of(field.grid)
    flat = Placing(field, np.zeros((len(printed.fit), 2)))
    for shift in _rough_shifts(lines.widened, flat.pixels(printed.sparse)):
        placing = _refined(lines.sharp, Placing(field, np.vstack([shift, flat.bending[1:]])))
        # A patch that is much stretched matches only vaguely until the stretch is roughly known.
        yield _refined(lines.sharp, placing) if abs(placing.bending[1:]).max() > 0.7 else placing
