"""Finding an answer page in a picture, and making it upright, flat and evenly lit."""

from itertools import combinations, product
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from slopewise.core.answer_grid import CORNER_MARKS, HEIGHT, QR_CODE, WIDTH
from slopewise.core.page_tag import PageTag, parse_tag
from slopewise.grader.scans.pictures import Array
from slopewise.grader.scans.results import UnclearPage

# Of the flattened page: pixels to a millimetre, and millimetres kept around the measured area.
SCALE = 6
MARGIN = 6

_MARK_CENTRES = np.array([mark.centre for mark in CORNER_MARKS], np.float32)
_QR_CORNERS = np.array(QR_CODE.corners, np.float32)
_QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
# How far, in millimetres, the corner marks may put the QR code from where it is.
_MOST_MISFIT = 4.0
_LEAST_PIXELS_PER_MM = 3.8


class Sighting(NamedTuple):
    tag: PageTag
    qr_corners: Array


class Flat(NamedTuple):
    """The page from 0 for paper to 255 for printed black, and as it looks."""

    ink: Array
    picture: Array


def to_pixels(millimetres: Array) -> Array:
    return np.asarray((millimetres + MARGIN) * SCALE)


def _evenly_lit(grey: Array, reach: int) -> Array:
    """Dividing by the paper around each point removes shadows, and anything else wider than `reach`."""
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, np.ones((reach | 1,) * 2, np.uint8))
    return cv2.divide(grey, paper, scale=255)


def _small_and_even(grey: Array) -> tuple[Array, int]:
    """Enough to see corner marks in, and how many times smaller it is."""
    factor = max(1, min(max(grey.shape) // 800, min(grey.shape)))
    small = cv2.resize(grey, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    return _evenly_lit(small, max(small.shape) // 20), factor


def is_blank(grey: Array) -> bool:
    """Ignores the edges, where scanners leave shadows and teachers punch holes."""
    even, _ = _small_and_even(grey)
    down, across = (side // 14 for side in even.shape)
    middle = even[down : len(even) - down, across : even.shape[1] - across]
    return bool(np.mean(middle < 170) < 2e-4)


def _decoded(grey: Array) -> list[Sighting]:
    sightings = []
    for code in zxingcpp.read_barcodes(grey, formats=_QR_ONLY, try_invert=False):
        if tag := parse_tag(code.text):
            at = code.position
            corners = [
                (each.x, each.y) for each in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            ]
            sightings.append(Sighting(tag, np.array(corners, np.float32)))
    return sightings


def find_tags(grey: Array) -> list[Sighting]:
    if sightings := _decoded(grey):
        return sightings
    even = _evenly_lit(grey, max(grey.shape) // 20)
    smooth = cv2.GaussianBlur(even, (0, 0), 0.8)
    sharp = cv2.addWeighted(smooth, 2.5, cv2.GaussianBlur(even, (0, 0), 2.5), -1.5, 0)
    return _decoded(smooth) or _decoded(sharp)


def _squares(grey: Array) -> Array:
    """The x, y and area of each solid dark square that could be a corner mark."""
    even, factor = _small_and_even(grey)
    dark = cv2.morphologyEx((even < 150).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    least = (max(even.shape) / 200) ** 2
    squares = []
    for outline in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # Outlines of holes run the other way, and so have the other sign.
        area = -cv2.contourArea(outline, oriented=True)
        if area > least:
            (x, y), (width, height), _ = cv2.minAreaRect(outline)
            if area > 0.76 * width * height and 0.55 < width / height < 1.8:
                area += width + height + 1
                squares.append(((x + 0.5) * factor - 0.5, (y + 0.5) * factor - 0.5, area * factor**2))
    return np.array(squares, np.float32).reshape(-1, 3)


def has_corner_marks(grey: Array) -> bool:
    """Whether three squares or more lie as far apart as a page's corners do."""
    squares = _squares(grey)
    if len(squares) < 3:
        return False
    spread = cv2.contourArea(cv2.convexHull(np.ascontiguousarray(squares[:, :2])))
    return bool(spread > 0.05 * grey.size)


def _mapped(points: Array, transform: Array) -> Array:
    return cv2.perspectiveTransform(points[None], transform).reshape(-1, 2)


def _mark_areas(transform: Array) -> Array:
    return np.array(
        [cv2.contourArea(_mapped(np.array(mark.corners, np.float32), transform)) for mark in CORNER_MARKS]
    )


def _candidates(squares: Array, qr_corners: Array) -> list[Array]:
    """For each corner, the likeliest squares. So small a code gives only a rough idea of a far corner."""
    affine = np.linalg.lstsq(np.c_[_QR_CORNERS, np.ones(4)], qr_corners)[0]
    rough = np.vstack([affine.T, (0, 0, 1)])
    size = np.log(squares[:, 2] / _mark_areas(rough)[0])
    places = _mapped(squares[:, :2], np.linalg.inv(rough))
    found = []
    for centre in _MARK_CENTRES:
        reach = 6 + 0.4 * np.linalg.norm(centre - QR_CODE.centre)
        miss = np.linalg.norm(places - centre, axis=1) / reach
        possible = np.flatnonzero((miss < 1) & (abs(size) < 1.1))
        found.append(squares[possible[np.argsort((miss - size)[possible])[:3]]])
    return found


def _misfit(transform: Array, chosen: dict[int, Array], qr_corners: Array) -> float:
    """In millimetres, with a mark of the wrong size counted as one out of place."""
    if np.linalg.cond(transform) > 1e10:
        return np.inf
    seen = np.array([qr_corners, *(np.tile(square[:2], (4, 1)) for square in chosen.values())])
    printed = np.array([_QR_CORNERS, *(np.tile(_MARK_CENTRES[corner], (4, 1)) for corner in chosen)])
    misses = _mapped(seen.reshape(-1, 2), np.linalg.inv(transform)) - printed.reshape(-1, 2)
    sizes = _mark_areas(transform)[list(chosen)] / [square[2] for square in chosen.values()]
    return float(np.linalg.norm(misses, axis=1).max() + 4 * abs(np.log(sizes + 1e-9)).max())


def _transform(chosen: dict[int, Array], qr_corners: Array) -> Array | None:
    printed, seen = _MARK_CENTRES[list(chosen)], np.array([square[:2] for square in chosen.values()])
    if len(chosen) < len(CORNER_MARKS):
        printed, seen = np.vstack([printed, _QR_CORNERS]), np.vstack([seen, qr_corners])
    return cv2.findHomography(printed, seen)[0]


def _locate(grey: Array, qr_corners: Array) -> Array | None:
    """From millimetres to the picture. The QR code stands in for one corner that is torn or stapled."""
    squares = _squares(grey)
    if not len(squares):
        return None
    candidates = _candidates(squares, qr_corners)
    for corners in ([(0, 1, 2, 3)], combinations(range(4), 3)):
        fits = []
        for used in corners:
            for picked in product(*(candidates[corner] for corner in used)):
                chosen = dict(zip(used, picked, strict=True))
                if (transform := _transform(chosen, qr_corners)) is not None:
                    fits.append((_misfit(transform, chosen, qr_corners), transform))
        if close := [fit for fit in fits if fit[0] < _MOST_MISFIT]:
            return min(close, key=lambda fit: fit[0])[1]
    return None


def flatten(grey: Array, qr_corners: Array, owner: str) -> Flat:
    transform = _locate(grey, qr_corners)
    if transform is None:
        # A front camera mirrors the page, and the code's corners then run the other way.
        transform = _locate(grey, qr_corners[[0, 3, 2, 1]])
    if transform is None:
        raise UnclearPage("its corner squares can't be found", owner)
    if np.sqrt(_mark_areas(transform).min()) / CORNER_MARKS[0].width < _LEAST_PIXELS_PER_MM:
        raise UnclearPage("it is too small in the picture", owner)
    to_millimetres = np.array([[1 / SCALE, 0, -MARGIN], [0, 1 / SCALE, -MARGIN], [0, 0, 1]])
    width, height = to_pixels(np.array([WIDTH, HEIGHT]) + MARGIN).astype(int)
    upright = cv2.warpPerspective(
        grey,
        transform @ to_millimetres,
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    even = _evenly_lit(upright, 9 * SCALE)
    (left, top), _, (right, bottom), _ = to_pixels(_QR_CORNERS).astype(int)
    black, paper = np.percentile(even[top:bottom, left:right], 10), np.median(even[::7, ::7])
    levels = np.clip((paper - np.arange(256)) * 255 / max(paper - black, 64), 0, 255)
    return Flat(cv2.LUT(even, levels.astype(np.uint8)), even)
