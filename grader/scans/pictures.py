"""The pages of PDF and picture files as grey pictures, one at a time."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image

from slopewise.core.errors import InputError
from slopewise.grader.scans.files import MOST_MEGAPIXELS, is_pdf

# OpenCV's own annotations don't keep track of an array's type.
Array = NDArray[Any]

_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP")
# Pillow reports damage in all these ways.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, pypdfium2.PdfiumError)


class Picture(NamedTuple):
    grey: Array
    # False for a scan in pure black and white, which drops faint marks without a trace.
    has_greys: bool


def _too_large(place: str) -> InputError:
    return InputError(f"{place} is over the limit of {MOST_MEGAPIXELS} megapixels. Scan at 200 or 300 dpi.")


def _check_size(place: str, size: tuple[int, int]) -> None:
    if size[0] * size[1] > MOST_MEGAPIXELS * 10**6:
        raise _too_large(place)


@contextmanager
def _opened(path: Path, place: str) -> Iterator[Any]:
    """Opened afresh for each page, since an open PDF keeps every picture that it has read."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with pypdfium2.PdfDocument(path) if is_pdf(path) else Image.open(path, formats=_FORMATS) as file:
                yield file
    except Image.DecompressionBombError:
        raise _too_large(place) from None
    except _DAMAGE:
        raise InputError(
            f"{place} can't be opened: it is damaged, locked with a password, or not what its name says. "
            "Scan or save it again."
        ) from None


def page_count(path: Path) -> int:
    with _opened(path, str(path)) as file:
        if is_pdf(path):
            return len(file)
        _check_size(str(path), file.size)
        # A phone's JPEG may hold further frames, which are previews and depth maps.
        return int(file.n_frames) if file.format == "TIFF" else 1


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L")


def _decoded(picture: Image.Image, place: str, pixels: int) -> Picture:
    _check_size(place, picture.size)
    factor = max(1, max(picture.size) // pixels)
    picture.draft("L", (max(1, picture.width // factor), max(1, picture.height // factor)))
    grey = _grey(picture)
    return Picture(np.asarray(grey.reduce(max(1, max(grey.size) // pixels))), picture.mode != "1")


def _is_one_jpeg(page: Any) -> bool:
    """As most scanners write a page, with nothing drawn over it."""
    first, *others = [*islice(page.get_objects(max_depth=1), 2)] or [None]
    return (
        isinstance(first, pypdfium2.PdfImage)
        and not others
        and first.get_filters() == ["DCTDecode"]
        and not pypdfium2.raw.FPDFPage_GetAnnotCount(page)
    )


def _rendered(page: Any, place: str, pixels: int) -> Picture:
    if _is_one_jpeg(page):
        # Decoding it at a reduced size takes a third of the time of rendering the page.
        with Image.open(io.BytesIO(next(page.get_objects()).get_data()), formats=["JPEG"]) as jpeg:
            if jpeg.mode != "CMYK":
                return _decoded(jpeg, place, pixels)
    pictures = list(page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    for picture in pictures:
        _check_size(place, picture.get_px_size())
    grey = np.array(page.render(scale=pixels / max(page.get_size()), grayscale=True).to_numpy())
    return Picture(grey, {picture.get_metadata().bits_per_pixel for picture in pictures} != {1})


def load_page(path: Path, index: int, place: str, pixels: int) -> Picture:
    """The page with its longer side from `pixels` to twice that, if it has as many."""
    with _opened(path, place) as file:
        if is_pdf(path):
            return _rendered(file[index], place, pixels)
        file.seek(index)
        return _decoded(file, place, pixels)
