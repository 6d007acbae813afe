"""Figures as grey PNG files, the one kind of picture that every word processor shows."""

import struct
import zlib
from collections.abc import Sequence

from slopewise.render.pdf import typeset
from slopewise.render.xml_text import xml_bytes


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _grey_png(pixels: bytes, width: int, height: int, stride: int) -> bytes:
    # A zero before each row says that it is unfiltered.
    rows = b"\0" + b"\0".join([pixels[start : start + width] for start in range(0, height * stride, stride)])
    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    chunks = _chunk(b"IHDR", header), _chunk(b"IDAT", zlib.compress(rows, 1)), _chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def to_pngs(figures: Sequence[tuple[str, int]], pixels_per_inch: int) -> list[bytes]:
    """Takes each SVG with its width in millimetres. Going by way of PDF is faster than Typst's own PNG."""
    if not figures:
        return []

    import pypdfium2

    pdf = typeset("figures", [(xml_bytes(svg).decode(), width) for svg, width in figures], tagged=False)
    with pypdfium2.PdfDocument(pdf) as document:
        bitmaps = (page.render(scale=pixels_per_inch / 72, grayscale=True) for page in document)
        return [_grey_png(bytes(each.buffer), each.width, each.height, each.stride) for each in bitmaps]
