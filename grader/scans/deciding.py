"""Which bubbles of a grid are filled. Between clearly empty and clearly filled, nothing is guessed."""

from typing import NamedTuple

import numpy as np

from slopewise.core.answer_grid import POINT, Grid, Spot
from slopewise.grader.scans.aligning import centres
from slopewise.grader.scans.measuring import POINT_AREA, Measures, distances
from slopewise.grader.scans.pictures import Array
from slopewise.grader.scans.results import InDoubt

# A bubble with less cover than this is empty: the first on a clean scan, up to the second on a rough one.
_TRACE = (0.06, 0.12)
# Nothing is printed inside an option's bubble, so less shows there.
_OPTION_TRACE, _OPTION_STROKE = 0.03, 0.11
# Beside a clear mark for the same digit or choice, this share of it is only what an eraser leaves.
_RESIDUE_SHARE = 0.15
# A clear mark is at least this much, and this share of the student's usual mark.
_LEAST_COVER, _LEAST_TONE = 0.14, 0.33
_COVER_SHARE = 0.5
# More of it where the usual mark is fully black: a copier that does that darkens erased marks too.
_TONE_SHARES = (0.93, 0.99), (0.72, 0.9)
# With rings paler than this, a pencil's thin strokes may not show.
_PALEST_PRINT = 0.18
# The most that glare and stains are allowed to explain.
_LEAST_STRENGTH, _DEEPEST_STAIN = 0.7, 0.2
# A narrow stain is darker in a bubble than beside it.
_STAIN_PEAK = 1.6
# Ink this dark is the student's, if there are this many square millimetres of it.
_WRITING, _STRAY, _LINE_SHARE = 0.18, 0.1, 0.4
_SIGN_AREA, _DIGIT_AREA, _STRAY_AREA = 0.3, 0.6, 0.5
# How far from its bubble's centre a mark may spill, in millimetres.
_SPILL = 3.1


class Hand(NamedTuple):
    """What is usual on one page."""

    # The least cover that counts at all.
    trace: float
    cover: float
    tone: float
    frame: float
    shows_faint_marks: bool
    # Whether most marks are barely there, so that the lightest may not show at all.
    is_too_light: bool


def hand_of(grids: list[Measures], has_greys: bool) -> Hand:
    cover = np.concatenate([each.cover for each in grids])
    tone = np.concatenate([each.tone for each in grids])
    marks = (cover >= _LEAST_COVER) & (tone >= _LEAST_TONE)
    # Empty bubbles vary as much upwards as downwards, and no mark disturbs the lower half.
    low, middle = np.percentile(cover, [5, 50])
    trace = float(np.clip(middle + 3.5 * (middle - low), *_TRACE)) if middle < _TRACE[0] else _TRACE[0]
    return Hand(
        trace,
        float(np.median(cover[marks])) if marks.any() else 0,
        float(np.percentile(tone[marks], 60)) if marks.any() else 0,
        float(np.percentile([each.frame for each in grids], 60)),
        has_greys,
        bool((cover >= trace).sum() > 2 * marks.sum() + 2),
    )


def _clear_marks(measures: Measures, hand: Hand) -> Array:
    """What is left of an erased pen mark can be darker than a pencil's best, so the page sets the bar."""
    # Glare fades the print as much as the marks.
    strength = np.clip(measures.strength, _LEAST_STRENGTH, 1)
    fading = np.minimum(1, measures.frame / hand.frame * strength)
    beside_best = np.clip(measures.strength / measures.strength[measures.tone.argmax()], _LEAST_STRENGTH, 1)
    best = min(hand.tone, measures.tone.max()) * beside_best
    cover = np.maximum(_LEAST_COVER, _COVER_SHARE * hand.cover * fading)
    tone = np.maximum(_LEAST_TONE, np.interp(hand.tone, *_TONE_SHARES) * np.maximum(hand.tone * fading, best))
    return np.asarray((measures.cover >= cover) & (measures.tone >= tone))


def _touched(grid: Grid, measures: Measures, hand: Hand, filled: Array) -> Array:
    """The bubbles with anything in them that might be meant."""
    stain = np.minimum(_STAIN_PEAK * measures.stain, _DEEPEST_STAIN)
    groups = np.array([*(spot.group for spot in grid.bubbles), -1])
    is_rival = (groups[:, None] == groups) & filled

    def shows(ink: Array, least: float) -> Array:
        strongest_rival = (is_rival * ink).max(axis=1)
        return np.asarray(ink - stain >= np.maximum(least, _RESIDUE_SHARE * strongest_rival))

    if grid.boxes:
        return np.asarray(filled | shows(measures.cover, hand.trace))
    return np.asarray(filled | shows(measures.cover, _OPTION_TRACE) | shows(measures.tone, _OPTION_STROKE))


def _check_against_boxes(measures: Measures, spots: dict[int, Spot]) -> None:
    """The writing isn't read, but it shows which columns were meant."""
    areas = (measures.boxes > _WRITING).sum(axis=1) * POINT_AREA
    written = {column for column, area in enumerate(areas) if area > (_DIGIT_AREA if column else _SIGN_AREA)}
    if written - spots.keys():
        raise InDoubt("a box is written in, but no bubble under it is filled")
    # A written point can be too small or too low to see.
    if written and any(not areas[column] and spot.label != POINT for column, spot in spots.items()):
        raise InDoubt("a bubble is filled under an empty box")


def _has_stray_ink(grid: Grid, measures: Measures, filled: Array) -> bool:
    # The printed lines bleed into the spaces between them, and the more so the heavier they come out.
    inked = measures.between > max(_STRAY, _LINE_SHARE * measures.lines) + np.median(measures.between)
    away = distances(measures.between_places[inked], centres(grid)[filled]) > _SPILL
    return bool(away.sum() * POINT_AREA > _STRAY_AREA)


def filled_bubbles(grid: Grid, measures: Measures | None, hand: Hand) -> dict[int, Spot]:
    """The filled bubble of each group that has one. Raises InDoubt."""
    if measures is None:
        raise InDoubt("the grid is creased, hidden or washed out")
    filled = _clear_marks(measures, hand)
    touched = _touched(grid, measures, hand, filled)
    if touched[-1]:
        raise InDoubt("the student marked it as corrected")
    spots = {grid.bubbles[index].group: grid.bubbles[index] for index in np.flatnonzero(filled)}
    if len(spots) < filled.sum():
        raise InDoubt("two bubbles are filled where one should be")
    if (touched & ~filled).any():
        raise InDoubt("a mark is faint, partial or half erased")
    if _has_stray_ink(grid, measures, filled):
        raise InDoubt("there is ink outside the bubbles")
    _check_against_boxes(measures, spots)
    if not spots and measures.lines < _PALEST_PRINT:
        raise InDoubt("it looks blank, but the picture is too washed out to be sure")
    if (
        not hand.shows_faint_marks
        and not grid.boxes
        and len(spots) < len({spot.group for spot in grid.bubbles})
    ):
        raise InDoubt("a black-and-white scan may hide a faint mark where it looks empty")
    return spots
