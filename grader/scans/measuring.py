"""How much ink is in each bubble and box of a grid, and between them. 0 is paper and 1 is black."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from slopewise.core.answer_grid import MINUS, POINT, RADIUS, Box, Field, Grid
from slopewise.grader.scans.aligning import Lines, Placing, centres, placings, print_of, thin_lines
from slopewise.grader.scans.pictures import Array

# In millimetres: between the points that are looked at, and from them to any printed line.
_STEP = 0.25
_CLEARANCE, _RING_CLEARANCE, _BOX_CLEARANCE = 0.45, 0.55, 0.7
_CAPTION_RADIUS = 1.7
# Opposite corners come together.
_GAPS = 1.9 * np.array([(-1, -1), (1, 1), (-1, 1), (1, -1)])
_NEIGHBOURS = 9
POINT_AREA = _STEP**2
# On crumpled paper a side of a frame strays a little from its line.
_WOBBLES = np.array([-0.2, 0, 0.2]).reshape(-1, 1, 1, 1)


class Measures(NamedTuple):
    # For each bubble, with the flag last: the mean of the student's ink, and its darkest strokes.
    cover: Array
    tone: Array
    # And around each: how dark a stain has made the paper, and what share of the print's strength glare has
    # left.
    stain: Array
    strength: Array
    # The ink at points of each box, and at points between the bubbles, with those points' places.
    boxes: Array
    between: Array
    between_places: Array
    # How dark the printed rings and the frame came out.
    lines: float
    frame: float


class _Probes(NamedTuple):
    bubbles: Array
    boxes: Array
    between: Array
    # Bubbles with the same number have the same thing printed in them.
    kinds: Array
    # For each bubble: the bare paper off its four corners, and the bubbles nearest to it.
    gaps: Array
    neighbours: Array


def _lattice(box: Box, inset: float) -> Array:
    x, y = np.mgrid[inset : box.width - inset : _STEP, inset : box.height - inset : _STEP]
    return np.column_stack([x.ravel() + box.x, y.ravel() + box.y])


def distances(points: Array, others: Array) -> Array:
    """From each point to the nearest of the others."""
    nearest: Array = np.full(len(points), np.inf)
    for x, y in others:
        nearest = np.minimum(nearest, (points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2)
    return nearest**0.5


@cache
def _probes(grid: Grid) -> _Probes:
    disc = _lattice(Box(-1, -1, 2.01, 2.01), 0)
    disc = disc[np.hypot(*disc.T) <= RADIUS - _CLEARANCE]
    inside = _lattice(grid.frame, _BOX_CLEARANCE)
    captions = np.array([(spot.x, spot.y) for spot in grid.captions]).reshape(-1, 2)
    clear = distances(inside, centres(grid)) > RADIUS + _RING_CLEARANCE
    clear &= distances(inside, captions) > _CAPTION_RADIUS
    boxes = np.empty((0, 1, 2))
    if grid.boxes:
        # Handwriting hangs below its boxes.
        clear &= inside[:, 1] > grid.bubbles[0].y
        one = grid.boxes[1]
        shape = _lattice(one, _BOX_CLEARANCE) - one.centre
        boxes = np.array([shape + box.centre for box in grid.boxes])
    # The minus sign and the flag are each the only one of their kind, and are most like the point.
    labels = [spot.label.replace(MINUS, POINT) if grid.boxes else POINT for spot in grid.bubbles] + [POINT]
    places = centres(grid)[:, None]
    return _Probes(
        places + disc,
        boxes,
        inside[clear],
        np.unique(labels, return_inverse=True)[1],
        places + _GAPS,
        np.linalg.norm(places - places[:, 0], axis=2).argsort(kind="stable")[:, :_NEIGHBOURS],
    )


def _sampled(ink: Array, points: Array, placing: Placing) -> Array:
    if not points.size:
        return np.empty(points.shape[:-1])
    pixels = placing.pixels(points.reshape(-1, 2)).astype(np.float32)
    # OpenCV takes under 32,767 points in a row.
    pieces = np.array_split(pixels, len(pixels) // 30_000 + 1)
    rows = [cv2.remap(ink, each[None, :, 0], each[None, :, 1], cv2.INTER_LINEAR)[0] for each in pieces]
    return np.asarray(np.concatenate(rows) / np.float32(255)).reshape(points.shape[:-1])


def _without_print(patches: Array, kinds: Array) -> Array:
    """Each bubble less the look of an empty one of its kind, taken from the palest in the same grid."""
    means = patches.mean(axis=1)
    palest = np.array([means[kinds == kind].min() for kind in range(kinds.max() + 1)])
    # Where every bubble of a kind is marked, as in 999999999, there is no empty one to go by.
    limit = min(float(np.median(palest)) + 0.1, 0.4 if len(palest) > 1 else 0.12)
    # Printed digits come out less alike than bare paper does.
    alike = 0.06 if len(palest) > 1 else 0.015
    empty = np.zeros((len(palest), patches.shape[1]), np.float32)
    for kind in np.flatnonzero(palest < limit):
        empty[kind] = patches[(kinds == kind) & (means < palest[kind] + alike)].mean(axis=0)
    return np.asarray((patches - empty[kinds]) / np.maximum(1 - empty[kinds], 0.5))


def _stains(gaps: Array) -> Array:
    """A stain runs on past a bubble on two opposite sides, and a mark doesn't."""
    across = gaps.reshape(-1, 2, 2).min(axis=2).max(axis=1)
    return np.asarray(np.maximum(across - np.median(across), 0))


def _is_found(ink: Array, grid: Grid, placing: Placing) -> bool:
    """A grid that is a row out has no frame, and glare that hides a mark hides its ring too."""
    printed = print_of(grid)
    rings = _sampled(ink, printed.rings, placing).mean(axis=1)
    usual = np.percentile(rings, 30)
    near_sides = _sampled(ink, printed.sides + _WOBBLES, placing).max(axis=0)
    sides = np.sort(near_sides, axis=1)[:, near_sides.shape[1] // 4]
    return bool(usual > 0.08 and rings.min() > 0.45 * usual and sides.min() > 0.4 * min(usual, 0.4))


def _measured(ink: Array, lines: Lines, field: Field) -> Measures | None:
    grid = field.grid
    placing = next((each for each in placings(lines, field) if _is_found(ink, grid, each)), None)
    if placing is None:
        return None
    probes = _probes(grid)
    own = np.sort(_without_print(_sampled(ink, probes.bubbles, placing), probes.kinds), axis=1)
    rings = _sampled(ink, print_of(grid).rings, placing)
    nearby = np.median(rings.mean(axis=1)[probes.neighbours], axis=1)
    return Measures(
        own.mean(axis=1),
        own[:, -own.shape[1] // 6 :].mean(axis=1),
        _stains(_sampled(ink, probes.gaps, placing)),
        nearby / np.median(nearby),
        _sampled(ink, probes.boxes, placing),
        _sampled(ink, probes.between, placing),
        probes.between,
        float(np.median(rings)),
        float(np.mean(_sampled(ink, print_of(grid).sides, placing))),
    )


def measure(ink: Array, fields: tuple[Field, ...]) -> list[Measures | None]:
    """None for a grid whose own print doesn't show where it should."""
    lines = thin_lines(ink)
    return [_measured(ink, lines, field) for field in fields]
