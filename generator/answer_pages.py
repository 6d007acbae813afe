"""Printing the answer pages that are scanned."""

from collections.abc import Callable
from functools import cache

from slopewise.core import answer_grid
from slopewise.core.answer_grid import MINUS, POINT, QR_CODE, Field, Grid, Page, answer_pages, number_grid
from slopewise.core.assignment import STUDENT_FOLDER, Sheet
from slopewise.core.page_tag import PageTag, tag_of
from slopewise.core.parallel import groups
from slopewise.generator.batch import Batch
from slopewise.render.markup import TYPST
from slopewise.render.pages import render_template
from slopewise.render.pdf import Binder, typeset
from slopewise.render.views import View, Views

_SHEETS_AT_ONCE = 20
# Room around a grid's picture for the width of its lines.
_BLEED = 0.5
# The end of a grid's heading is taken by its flag.
_FLAG_ROOM = 6.5
_EXAMPLE, _EXAMPLE_NUMERALS, _EXAMPLE_PLACE = "-1.30", "0123", (131.0, 6.5)
_DIGIT_SIZE, _POINT_SIZE = 2.1, 3.6
# Of the monospaced font, in ems.
_ADVANCE = 0.602


def _labels(grid: Grid, glyphs: dict[str, str]) -> list[tuple[str, float, float, float, float]]:
    """The characters inside a number's bubbles, as one spaced-out run of text for each."""
    runs = []
    for label in dict.fromkeys(spot.label for spot in grid.bubbles if grid.boxes):
        first, *others = (spot for spot in grid.bubbles if spot.label == label)
        size, drop = (_POINT_SIZE, 0.25) if label == POINT else (_DIGIT_SIZE, 0.75)
        width = size * _ADVANCE
        spacing = others[0].x - first.x - width if others else 0
        text = glyphs.get(label, label) * (1 + len(others))
        runs.append((text, first.x - width / 2, first.y + drop, spacing, size))
    return runs


@cache
def _grid_svg(grid: Grid, decimal_mark: str, filled_with: str = "") -> str:
    glyphs = {MINUS: "−", POINT: decimal_mark}
    written = [
        (glyphs.get(spot.label, spot.label), grid.boxes[spot.group], spot)
        for spot in grid.bubbles
        if filled_with and filled_with[spot.group] == spot.label
    ]
    return render_template(
        "paper/grid.svg",
        grid=grid,
        radius=answer_grid.RADIUS,
        bleed=_BLEED,
        labels=_labels(grid, glyphs),
        written=written,
    )


def _placed(grid: Grid, x: float, y: float, alt: str) -> View:
    return {"x": x - _BLEED, "y": y - _BLEED, "width": grid.width + 2 * _BLEED, "alt": alt}


def _qr_code(tag: PageTag) -> View:
    import segno

    # Trying all eight masks would take longer than the rest of the page.
    code = segno.make_qr(str(tag), error="q", mask=3)
    svg = code.svg_inline(border=0, omitsize=True).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
    return {"svg": svg, "x": QR_CODE.x, "y": QR_CODE.y, "width": QR_CODE.width, "alt": tag.code}


def _field(views: Views, field: Field, grids: list[Grid]) -> View:
    part = field.part
    message = "choice" if part.offered else str(part.kind) if part.kind.is_chosen else field.role
    return {
        "id": part.id,
        "words": views.words.label(f"answer_page.{message}") if message else "",
        "heading": (field.x, field.y + 0.3),
        "room": field.grid.width - _FLAG_ROOM,
        "grid": _placed(field.grid, field.x, field.y, part.id) | {"svg": grids.index(field.grid)},
    }


def _page(views: Views, sheet: Sheet, page: Page, pages: int) -> View:
    def say(name: str, **values: int) -> str:
        return views.words.label(f"answer_page.{name}", **values)

    grids = list(dict.fromkeys(field.grid for field in page.fields))
    example = number_grid(len(_EXAMPLE), _EXAMPLE_NUMERALS)
    return {
        "title": say("title", page=page.number, pages=pages),
        "how": [say("how_numbers"), say("how_marks"), say("how_to_correct")],
        "origin": page.origin,
        "corner_marks": answer_grid.CORNER_MARKS,
        "qr": _qr_code(tag_of(sheet, page.number)),
        "example": _placed(example, *_EXAMPLE_PLACE, say("example"))
        | {"svg": _grid_svg(example, views.words.decimal_mark, _EXAMPLE)},
        "grids": [_grid_svg(grid, views.words.decimal_mark) for grid in grids],
        "fields": [_field(views, field, grids) for field in page.fields],
    }


def answer_view(views: Views, sheet: Sheet) -> View:
    pages = answer_pages(sheet, views.settings) if views.settings.answer_page else []
    return views.owner(sheet) | {"answer_pages": [_page(views, sheet, page, len(pages)) for page in pages]}


def with_answer_pages(views: Views) -> Callable[[Sheet], View]:
    def worksheet(sheet: Sheet) -> View:
        return views.worksheet(sheet) | answer_view(views, sheet)

    return worksheet


def typeset_answer_pages(views: Views, sheets: list[View]) -> bytes:
    return typeset("answers", views.common() | {"answer_sheets": sheets}, tagged=False)


def write_answer_pages(batch: Batch) -> None:
    views = Views(batch.assignment, TYPST)
    for volume in batch.volumes():
        binder = Binder()
        for group in groups(volume.sheets("answer pages"), _SHEETS_AT_ONCE):
            binder.add(typeset_answer_pages(views, [answer_view(views, sheet) for sheet in group]))
        binder.save(
            volume.shared(
                f"{STUDENT_FOLDER}/answer-pages", "pdf", "the answer pages alone, to print single-sided"
            )
        )
