"""Gathering the pages of a class, in any order, and accounting for those that give no answers."""

from collections.abc import Iterator
from pathlib import Path

from slopewise.core.answer_grid import LAYOUT, answer_pages
from slopewise.core.assignment import Assignment, Outline, Sheet, in_order
from slopewise.core.errors import InputError, counted
from slopewise.core.marks import DOUBTFUL
from slopewise.core.page_tag import PageTag, fingerprint
from slopewise.core.progress import tracked
from slopewise.grader.scans.files import check_page_count, is_pdf, nothing_to_read
from slopewise.grader.scans.locating import Sighting, find_tags, has_corner_marks, is_blank
from slopewise.grader.scans.page_reading import Reading, read_page
from slopewise.grader.scans.pictures import Picture, load_page, page_count
from slopewise.grader.scans.results import Doubt, Scanned, UnclearPage, UnusablePage

# The longer side of a picture: 150 dpi is enough, unless the page is small in a photo.
_QUICK_PIXELS, _FULL_PIXELS = 1750, 3000
_MOST_NAMED = 20


def _owner(sheet: Sheet | Outline) -> str:
    return f"{sheet.student.name} ({sheet.code})" if sheet.student else f"sheet {sheet.code}"


def _said(text: str) -> str:
    return "is in doubt" if text == DOUBTFUL else f'says "{text}"' if text else "is blank"


class _Pile:
    def __init__(self, assignment: Assignment, warnings: list[str]) -> None:
        self.assignment = assignment
        self.warnings = warnings
        self.indexes = {sheet.code: index for index, sheet in enumerate(assignment.outlines)}
        self.answers: dict[str, dict[str, str]] = {}
        self.doubts: dict[tuple[str, str], Doubt] = {}
        # Where each sheet's pages were first found, with "" for those not yet.
        self.places: dict[str, list[str]] = {}
        self.without_greys: list[str] = []

    def add(self, path: Path, index: int, place: str) -> None:
        try:
            try:
                self._add_picture(load_page(path, index, place, _QUICK_PIXELS), place)
            except UnclearPage:
                self._add_picture(load_page(path, index, place, _FULL_PIXELS), place)
        except UnusablePage as error:
            self.warnings.append(f"{place}: {error}")

    def _add_picture(self, picture: Picture, place: str) -> None:
        grey = picture.grey
        sightings = find_tags(grey)
        if not sightings and has_corner_marks(grey):
            raise UnclearPage("its QR code can't be read")
        if not sightings and not is_blank(grey):
            raise UnusablePage("no answer page was found here.")
        # All are read before any is kept, so that a second try adds nothing twice.
        for sheet, tag, readings in [self._read(picture, each) for each in sightings]:
            self._keep(sheet, tag, readings, place)
            if not picture.has_greys:
                self.without_greys.append(place)

    def _read(self, picture: Picture, sighting: Sighting) -> tuple[Sheet, PageTag, list[Reading]]:
        tag = sighting.tag
        if tag.layout > LAYOUT:
            raise UnusablePage("this page was made by a newer Slopewise. Upgrade Slopewise to read it.")
        if tag.code in self.indexes:
            sheet = self.assignment.sheet(self.indexes[tag.code])
            pages = answer_pages(sheet, self.assignment.settings)
            if tag.fingerprint == fingerprint(sheet) and 1 <= tag.page <= len(pages):
                readings = read_page(picture, sighting.qr_corners, pages[tag.page - 1], _owner(sheet))
                return sheet, tag, readings
        raise UnusablePage(f"this answer page (code {tag.code}) is from another assignment.")

    def _keep(self, sheet: Sheet, tag: PageTag, readings: list[Reading], place: str) -> None:
        answers = self.answers.setdefault(sheet.code, {})
        places = self.places.setdefault(sheet.code, [""] * len(answer_pages(sheet, self.assignment.settings)))
        first = places[tag.page - 1]
        places[tag.page - 1] = first or place
        differing = []
        for reading in readings:
            earlier = answers.setdefault(reading.part, reading.text)
            why = f"{place}: {reading.why}." if reading.why else ""
            if earlier != reading.text:
                differing.append(reading.part)
                why = f"The page came twice: {first} {_said(earlier)}, and {place} {_said(reading.text)}."
            if why and (sheet.code, reading.part) not in self.doubts:
                answers[reading.part] = DOUBTFUL
                self.doubts[sheet.code, reading.part] = Doubt(sheet.code, reading.part, why, reading.png())
        if first:
            outcome = f"They differ in {', '.join(differing)}, left in doubt." if differing else "They agree."
            self.warnings.append(
                f"{place}: answer page {tag.page} of {_owner(sheet)} is repeated from {first}. {outcome}"
            )

    def _missing(self, path: Path) -> Iterator[str]:
        for sheet in self.assignment.outlines:
            places = self.places.get(sheet.code, [])
            for number in (number for number, place in enumerate(places, 1) if not place):
                yield (
                    f"Answer page {number} of {_owner(sheet)} is missing, though another of that sheet is in "
                    f"{next(filter(None, places))}."
                )
        if absent := [_owner(sheet) for sheet in self.assignment.outlines if sheet.code not in self.places]:
            more = f" and {len(absent) - _MOST_NAMED:,} more" if len(absent) > _MOST_NAMED else ""
            yield (
                f"{path}: every answer page is missing for {counted(len(absent), 'sheet')}: "
                f"{', '.join(absent[:_MOST_NAMED])}{more}."
            )

    def finished(self, path: Path, pages: int) -> Scanned:
        """In the order of the sheets and their parts, whatever that of the pages."""
        answers = {
            code: {part: self.answers[code][part] for part in in_order(self.answers[code])}
            for code in self.indexes
            if code in self.answers
        }
        keys = ((code, part) for code, parts in answers.items() for part in parts)
        doubts = [self.doubts[key] for key in keys if key in self.doubts]
        warnings = [*self.warnings, *self._missing(path)]
        if self.without_greys:
            warnings.append(
                f"Scanned in black and white: {counted(len(self.without_greys), 'page')}, starting with "
                f"{self.without_greys[0]}. That can drop a faint mark or blacken an erased one, so scan in "
                "grey or colour if you can."
            )
        return Scanned(answers, doubts, pages, warnings)


def collect(path: Path, files: list[Path], assignment: Assignment, warnings: list[str]) -> Scanned:
    pages: list[tuple[Path, int, str]] = []
    for file in files:
        try:
            count = page_count(file)
        except InputError as error:
            warnings.append(str(error))
            continue
        check_page_count(path, len(pages) + count)
        is_paged = count > 1 or is_pdf(file)
        pages += [(file, at, f"{file.name}, page {at + 1}" if is_paged else file.name) for at in range(count)]
    pile = _Pile(assignment, warnings)
    unopened = 0
    for page in tracked(pages, len(pages), "Reading the scans"):
        try:
            pile.add(*page)
        except InputError as error:
            warnings.append(str(error))
            unopened += 1
    if unopened == len(pages):
        raise nothing_to_read(path, warnings)
    return pile.finished(path, len(pages))
