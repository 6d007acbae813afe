"""Finding an answer page in a picture, and making it upright, flat and evenly lit."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from slopewise.core.answer_grid import CORNER_MARKS, HEIGHT, QR_CODE, WIDTH
from slopewise.core.page_tag import PageTag, parse_tag
from slopewise.grader.scans.pictures import Array

# Of the flattened page: pixels to a millimetre, and millimetres kept around the measured area.
SCALE = 6
MARGIN = 6

_MARK_CENTRES = np.array([mark.centre for mark in CORNER_MARKS], np.float32)
_QR_CORNERS = np.array(QR_CODE.corners, np.float32)
_QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
# How far, in millimetres, the corner marks may put the QR code from where it is.
_MOST_MISFIT = 4.0
_LEAST_PIXELS_PER_MM = 3.8
# In millimetres outwards from a corner mark's centre: its surroundings, and points of the margin in them.
_INNERMOST, _OUTERMOST = -30, 10
_BLANK_MARGIN = np.array(
    [(x, y) for x, y in product(range(_INNERMOST, _OUTERMOST), repeat=2) if max(x, y) >= 5 and (x + y) % 2]
)
_OUTWARDS = np.sign(_MARK_CENTRES - _MARK_CENTRES.mean(axis=0))
# The share of that margin that specks and staples may darken, and what a second square counts for.
_MOST_CLUTTER, _RIVAL_CLUTTER = 0.04, 0.05
# In millimetres: wider than a block of four filled bubbles, and than a single one.
_BROAD_SHADOW, _NARROW_SHADOW = 9, 4.5
# A narrow patch with less than this share of the light around it may be ink.
_DEEPEST_NARROW_SHADOW = 0.7


class Sighting(NamedTuple):
    tag: PageTag
    qr_corners: Array


class Flat(NamedTuple):
    """The page from 0 for paper to 255 for printed black, and as it looks."""

    ink: Array
    picture: Array


def to_pixels(millimetres: Array) -> Array:
    return np.asarray((millimetres + MARGIN) * SCALE)


def _paper(grey: Array, down: float, across: float) -> Array:
    """How the picture would look without any dark patch too small to hold a rectangle of this size."""
    return cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((int(down) | 1, int(across) | 1), np.uint8))


def _evenly_lit(grey: Array, reach: int) -> Array:
    """Dividing by the paper around each point removes shadows, and anything else wider than `reach`."""
    return cv2.divide(grey, _paper(cv2.blur(grey, (3, 3)), reach, reach), scale=255)


def _without_shadows(upright: Array) -> Array:
    """Also removes those as narrow as a finger's, if they are longer and paler than a blot of ink."""
    # Half the size shows the light as well, in a quarter of the time.
    smooth = np.ascontiguousarray(cv2.blur(upright, (3, 3))[::2, ::2])
    broad, narrow = _BROAD_SHADOW * SCALE / 2, _NARROW_SHADOW * SCALE / 2
    strips = cv2.min(_paper(smooth, broad, narrow), _paper(smooth, narrow, broad))
    least = cv2.convertScaleAbs(_paper(smooth, broad, broad), alpha=_DEEPEST_NARROW_SHADOW)
    return cv2.divide(upright, cv2.resize(cv2.max(strips, least), upright.shape[::-1]), scale=255)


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


def _squares(even: Array, factor: int) -> Array:
    """The x, y and area of each solid dark square that could be a corner mark."""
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
    squares = _squares(*_small_and_even(grey))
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


def _dark_shares(even: Array, points: Array) -> Array:
    x, y = np.clip(np.rint(points).astype(int), 0, np.subtract(even.shape[::-1], 1)).T
    return np.asarray((even[y, x] < 190).mean(axis=0))


def _rivals(places: Array, areas: Array, chosen: Array) -> Array:
    """For each chosen square, how many others about as large are in its surroundings."""
    offsets = places - places[chosen, None]
    near = ((offsets > _INNERMOST) & (offsets < _OUTERMOST)).all(axis=2)
    return np.asarray((near & (areas > 0.7 * areas[chosen, None])).sum(axis=1) - 1)


def _candidates(
    even: Array, factor: int, squares: Array, qr_corners: Array, most_clutter: float
) -> list[Array]:
    """For each corner, the likeliest squares. So small a code gives only a rough idea of a far corner."""
    affine = np.linalg.lstsq(np.c_[_QR_CORNERS, np.ones(4)], qr_corners)[0]
    rough = np.vstack([affine.T, (0, 0, 1)])
    size = np.log(squares[:, 2] / _mark_areas(rough)[0])
    places = _mapped(squares[:, :2], np.linalg.inv(rough))
    found = []
    for centre, outwards in zip(_MARK_CENTRES, _OUTWARDS, strict=True):
        reach = 6 + 0.4 * np.linalg.norm(centre - QR_CODE.centre)
        miss = np.linalg.norm(places - centre, axis=1) / reach
        possible = np.flatnonzero((miss < 1) & (abs(size) < 1.1))
        margin = (_BLANK_MARGIN * outwards) @ affine[:2]
        clutter = _dark_shares(even, (squares[possible, None, :2] + margin) / factor)
        clutter += _RIVAL_CLUTTER * _rivals(places * outwards, squares[:, 2], possible)
        order = np.argsort((miss + abs(size))[possible] + 10 * clutter)
        found.append(squares[possible[order[clutter[order] <= most_clutter][:3]]])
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


def _fits(candidates: list[Array], qr_corners: Array) -> Iterator[Array]:
    """The closest first. The QR code stands in for one corner that is torn, stapled or bent away."""
    for count in (4, 3):
        fits = []
        for used in combinations(range(4), count):
            for picked in product(*(candidates[corner] for corner in used)):
                chosen = dict(zip(used, picked, strict=True))
                if (transform := _transform(chosen, qr_corners)) is not None:
                    fits.append((_misfit(transform, chosen, qr_corners), transform))
        fits.sort(key=lambda fit: fit[0])
        yield from (transform for misfit, transform in fits[:2] if misfit < _MOST_MISFIT)


def locations(grey: Array, qr_corners: Array) -> Iterator[Array]:
    """Transforms from millimetres to the picture, the likeliest first. Only the grids can confirm one."""
    even, factor = _small_and_even(grey)
    squares = _squares(even, factor)
    if not len(squares):
        return
    # A front camera mirrors the page, and the code's corners then run the other way.
    either_way = (qr_corners, qr_corners[[0, 3, 2, 1]])
    tried: list[Array] = []
    # Blank paper lies outside a corner mark, and more pattern outside a square of a cloth or a keyboard.
    for most_clutter, corners in product((_MOST_CLUTTER, np.inf), either_way):
        for transform in _fits(_candidates(even, factor, squares, corners, most_clutter), corners):
            if not any(np.array_equal(transform, each) for each in tried):
                tried.append(transform)
                yield transform


def is_too_small(transform: Array) -> bool:
    return bool(np.sqrt(_mark_areas(transform).min()) / CORNER_MARKS[0].width < _LEAST_PIXELS_PER_MM)


def flatten(grey: Array, transform: Array) -> Flat:
    to_millimetres = np.array([[1 / SCALE, 0, -MARGIN], [0, 1 / SCALE, -MARGIN], [0, 0, 1]])
    width, height = to_pixels(np.array([WIDTH, HEIGHT]) + MARGIN).astype(int)
    upright = cv2.warpPerspective(
        grey,
        transform @ to_millimetres,
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    even = _without_shadows(upright)
    (left, top), _, (right, bottom), _ = to_pixels(_QR_CORNERS).astype(int)
    black, paper = np.percentile(even[top:bottom, left:right], 10), np.median(even[::7, ::7])
    levels = np.clip((paper - np.arange(256)) * 255 / max(paper - black, 64), 0, 255)
    return Flat(cv2.LUT(even, levels.astype(np.uint8)), even)
