"""One answer page's parts: the answer in each, or why it is in doubt."""

from itertools import groupby, islice
from typing import NamedTuple

import cv2
import numpy as np

from slopewise.core.answer_grid import Field, Page
from slopewise.core.marks import DOUBTFUL
from slopewise.grader.scans.deciding import filled_bubbles, hand_of
from slopewise.grader.scans.locating import Flat, flatten, is_too_small, locations, to_pixels
from slopewise.grader.scans.measuring import Measures, measure
from slopewise.grader.scans.pictures import Array, Picture
from slopewise.grader.scans.results import InDoubt, UnclearPage
from slopewise.grader.scans.spelling import spelled

# Millimetres shown around each grid.
_SURROUND = 2.5
# Other corner marks are tried, this many times in all, until this share of the grids is found.
_TRIES, _ENOUGH_FOUND = 4, 0.8
# With no more than this share found, the page is refused.
_LEAST_FOUND = 0.5


class Reading(NamedTuple):
    part: str
    text: str
    why: str
    crops: list[Array]

    def png(self) -> bytes:
        """The part's grids side by side, in sixteen greys, which keeps a class's doubts small."""
        height = min(len(crop) for crop in self.crops)
        joined = np.hstack([crop[:height] for crop in self.crops])
        return cv2.imencode(".png", joined // 16 * 17, [cv2.IMWRITE_PNG_COMPRESSION, 3])[1].tobytes()


def _crop(picture: Array, field: Field) -> Array:
    start = np.array([field.x, field.y]) - _SURROUND
    end = start + np.array([field.grid.width, field.grid.height]) + 2 * _SURROUND
    (left, top), (right, bottom) = to_pixels(np.array([start, end])).astype(int)
    return picture[top:bottom, left:right]


def _best_view(grey: Array, qr_corners: Array, page: Page, owner: str) -> tuple[Flat, list[Measures | None]]:
    """Something beside the page can pass for a corner mark, but then the grids aren't where they belong."""
    best, most, why = None, _LEAST_FOUND, "its corner squares can't be found"
    for transform in islice(locations(grey, qr_corners), _TRIES):
        if is_too_small(transform):
            why = "it is too small in the picture"
            continue
        why = "its grids are blurred or out of place"
        flat = flatten(grey, transform)
        measures = measure(flat.ink, page.fields)
        if (found := 1 - measures.count(None) / len(measures)) > most:
            best, most = (flat, measures), found
        if most >= _ENOUGH_FOUND:
            break
    if best is None:
        raise UnclearPage(why, owner)
    return best


def read_page(picture: Picture, qr_corners: Array, page: Page, owner: str) -> list[Reading]:
    """Raises UnclearPage."""
    flat, measures = _best_view(picture.grey, qr_corners, page, owner)
    hand = hand_of([each for each in measures if each], picture.has_greys)
    readings = []
    for part_id, group in groupby(zip(page.fields, measures, strict=True), lambda pair: pair[0].part.id):
        pairs = list(group)
        crops = [_crop(flat.picture, field) for field, _ in pairs]
        try:
            filled = [filled_bubbles(field.grid, each, hand) for field, each in pairs]
            readings.append(Reading(part_id, spelled(pairs[0][0].part, filled), "", crops))
        except InDoubt as doubt:
            readings.append(Reading(part_id, DOUBTFUL, str(doubt), crops))
    return _without_trust_in_blanks(readings) if hand.is_too_light else readings


def _without_trust_in_blanks(readings: list[Reading]) -> list[Reading]:
    why = "it looks blank, but the marks on this page are too light to be sure"
    return [each if each.text else each._replace(text=DOUBTFUL, why=why) for each in readings]
