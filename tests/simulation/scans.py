"""Answer pages as students fill them in, and as scanners and phones then see them."""

import io
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from string import ascii_uppercase

import cv2
import numpy as np
import pypdfium2
from PIL import Image

from slopewise.core.answer_grid import RADIUS, answer_pages
from slopewise.core.numbers import fixed_text, parse_exact
from slopewise.core.steps import Kind
from slopewise.generator.ahead import add_sheets
from slopewise.generator.answer_pages import answer_view, typeset_answer_pages
from slopewise.generator.quiz import parse_quiz
from slopewise.generator.sheets import empty_assignment
from slopewise.grader.typed import Context, read_interval, read_line, read_number, read_points
from slopewise.render.markup import TYPST
from slopewise.render.views import Views

CLEAN_STYLES = ("pen", "pencil")
STYLES = (*CLEAN_STYLES, "ticks", "crosses", "sloppy", "partial")
# What can go wrong with one answer. Each may be read as meant or sent to review, but not misread.
MISHAPS = (
    "erased",
    "half-erased",
    "faint",
    "doubled",
    "unbubbled",
    "skipped",
    "corrected",
    "circled",
    "struck",
)


def assignment_of(quiz, sheets, folder, seed="1"):
    parsed = parse_quiz("answer_page = true\n" + quiz, "quiz", folder)
    assignment = empty_assignment(parsed, seed)
    add_sheets(assignment, parsed, [None] * sheets)
    return assignment


def printed(assignment, sheet):
    views = Views(assignment, TYPST)
    return typeset_answer_pages(views, [answer_view(views, sheet)])


def rendered(pdf, index, dpi):
    with pypdfium2.PdfDocument(pdf) as document:
        return np.array(document[index].render(scale=dpi / 72, grayscale=True).to_numpy())


class Paper:
    """A printed page to write on, in the page's own millimetres."""

    def __init__(self, assignment, sheet, number, rng, style="pen", dpi=200):
        self.page = answer_pages(sheet, assignment.settings)[number - 1]
        self.picture = rendered(printed(assignment, sheet), number - 1, dpi)
        self.scale, self.rng, self.style = dpi / 25.4, rng, style
        self.is_pencil = style == "pencil" or (style != "pen" and rng.random() < 0.3)
        self.darkness = rng.uniform(0.5, 0.75) if self.is_pencil else rng.uniform(0.7, 0.95)
        self.nib = rng.uniform(0.35, 0.55)

    def fields(self, part_id):
        return [each for each in self.page.fields if each.part.id == part_id]

    def _ink(self, centre, reach, draw, strength):
        x, y = (np.add(centre, self.page.origin) * self.scale).tolist()
        left, top = max(0, int(x - reach * self.scale)), max(0, int(y - reach * self.scale))
        patch = self.picture[top : int(y + reach * self.scale), left : int(x + reach * self.scale)]
        mask = np.zeros(patch.shape, np.uint8)
        draw(mask, np.array([x - left - 0.5, y - top - 0.5]))
        grain = self.rng.normal(1, 0.25 if self.is_pencil else 0.05, patch.shape)
        ink = np.clip(self.darkness * strength * self.rng.uniform(0.92, 1.05) * grain, 0, 1)
        patch[:] = patch * (1 - mask / 255 * ink)

    def stroke(self, centre, points, strength=1.0, width=None):
        def draw(mask, middle):
            path = ((middle + np.array(points) * self.scale) * 16).astype(np.int32)
            thickness = max(1, round((width or self.nib) * self.scale) - 1)
            cv2.polylines(mask, [path], False, 255, thickness, cv2.LINE_AA, 4)

        self._ink(centre, np.abs(points).max() + 2, draw, strength)

    def write(self, centre, character):
        centre = centre + self.rng.normal(0, 0.25, 2)
        if character == ".":
            return self.stroke(centre, [(0, 1.2), (0.1, 1.3)], width=0.6)
        if character == "-":
            return self.stroke(centre, [(-0.9, 0), (0.9, 0.1)])

        def draw(mask, middle):
            font, thickness = cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, max(1, round(self.nib * self.scale) - 1)
            size = cv2.getFontScaleFromHeight(font, round(self.rng.uniform(3, 4) * self.scale), thickness)
            (width, height), _ = cv2.getTextSize(character, font, size, thickness)
            corner = (middle + np.array([-width, height]) / 2).astype(int).tolist()
            cv2.putText(mask, character, corner, font, size, 255, thickness, cv2.LINE_AA)

        return self._ink(centre, 4, draw, 1)

    def mark(self, centre, strength=1.0, style=None):
        rng, style = self.rng, style or self.style
        centre = centre + rng.normal(0, 0.3 if style == "sloppy" else 0.13, 2)
        if style == "ticks":
            tick = np.array([(-1.1, -0.1), (-0.3, 0.8), (1.5, -1.5)]) * rng.uniform(0.9, 1.2)
            self.stroke(centre, tick + rng.normal(0, 0.1, (3, 2)), strength)
        elif style == "crosses":
            for side in (1, -1):
                arm = np.array([(-side, -1), (side, 1)]) * rng.uniform(1.0, 1.4)
                self.stroke(centre, arm + rng.normal(0, 0.12, (2, 2)), strength)
        else:
            # Back and forth across the bubble, as a hand shades it.
            radius = RADIUS * rng.uniform(*((0.9, 1.3) if style == "sloppy" else (0.8, 1.0)))
            end = rng.uniform(-0.2, 0.5) if style == "partial" else 0.95
            levels = np.arange(-0.95, end, 0.2 if style == "sloppy" else 0.11)
            path = np.c_[np.sqrt(1 - levels**2) * (-1) ** np.arange(len(levels)), levels] * radius
            turn = rng.uniform(0, 2 * np.pi)
            self.stroke(
                centre, path @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]], strength, 0.5
            )

    def enter(self, part_id, *entries, write=True, bubble=True):
        """For each of the part's grids, a character for each group, or a space for none."""
        for each, entry in zip(self.fields(part_id), entries, strict=True):
            for group, character in enumerate(entry):
                if character != " " and write and each.grid.boxes:
                    self.write(np.add(each.grid.boxes[group].centre, (each.x, each.y)), character)
                if character != " " and bubble:
                    self.mark(place_of(each, group, character))


def place_of(field, group, label):
    spot = next(s for s in (*field.grid.bubbles, field.grid.flag) if (s.group, s.label) == (group, label))
    return np.array([field.x + spot.x, field.y + spot.y])


def entries_for(part, values):
    """What a student with this key or wrong answer puts in each grid."""
    if part.kind is Kind.MULTIPLE:
        return ["".join(c if c in part.letters(values) else " " for c in ascii_uppercase[: len(part.rows)])]
    if part.kind.is_chosen or part.offered:
        return ["".join(filter(str.isalpha, part.letters(values)))]
    if part.kind is Kind.DRAWING:
        slope, intercept = map(parse_exact, values)
        run = 1 + int(Fraction(part.least_run))
        return [text for x in (0, run) for text in (str(x), fixed_text(slope * x + intercept, 2))]
    return list(part.printed(values))


def says(text, part, entries):
    """Whether the typed grader takes this text for these entries, with either decimal mark."""
    if not text or not "".join(entries).strip():
        return not text and not "".join(entries).strip()
    if part.kind is Kind.MATCHING:
        return text == " ".join(f"{row}{c}" for row, c in enumerate(entries[0], 1) if c != " ")
    if part.kind.is_chosen or part.offered:
        return text == ", ".join(entries[0].replace(" ", ""))
    numbers = [Fraction(each.strip()) for each in entries]
    read = {
        Kind.LINE: lambda context: list(read_line(text, context)),
        Kind.INTERVAL: lambda context: list(read_interval(text, context)),
        Kind.DRAWING: lambda context: [each for point in read_points(text, context) for each in point],
    }.get(part.kind, lambda context: [read_number(text, context).value])
    return all(
        read(Context(mark)) == (sorted(numbers) if part.kind is Kind.INTERVAL else numbers) for mark in ".,"
    )


def enter_with_mishap(paper, part, entries, mishap):
    rng, first = paper.rng, paper.fields(part.id)[0]
    used = [(group, label) for group, label in enumerate(entries[0]) if label != " "]
    group, label = used[rng.integers(len(used))]
    # Another bubble, in or next to the answer, where it would change the reading if it counted.
    near = [s for s in first.grid.bubbles if s.group <= used[-1][0] + 1 and (s.group, s.label) not in used]
    near = [s for s in near if s.group == group or mishap != "doubled"]
    other = (near or [first.grid.flag])[rng.integers(max(1, len(near)))]
    here, there = place_of(first, group, label), place_of(first, other.group, other.label)
    if mishap == "unbubbled":
        paper.enter(part.id, *entries, bubble=False)
    elif mishap == "circled":
        turns = np.linspace(0, 2 * np.pi, 20)
        for each, entry in zip(paper.fields(part.id), entries, strict=True):
            for at in (at for at, character in enumerate(entry) if character != " "):
                ring = np.c_[np.cos(turns), np.sin(turns)] * rng.uniform(2.1, 2.8)
                paper.stroke(place_of(each, at, entry[at]), ring)
    elif mishap in ("faint", "skipped"):
        paper.enter(part.id, *entries, bubble=False)
        rest = entries[0][:group] + " " + entries[0][group + 1 :]
        paper.enter(part.id, rest, *entries[1:], write=False)
        if mishap == "faint":
            paper.mark(here, rng.uniform(0.3, 0.6))
    else:
        paper.enter(part.id, *entries)
        if mishap in ("erased", "half-erased"):
            paper.mark(there, rng.uniform(0.03, 0.15) if mishap == "erased" else rng.uniform(0.2, 0.55))
        elif mishap == "doubled":
            paper.mark(there)
        elif mishap == "corrected":
            paper.mark(there)
            paper.mark(there, style="crosses")
            paper.mark(place_of(first, 0, "!"))
        elif mishap == "struck":
            frame = first.grid.frame
            half = np.array([frame.width, frame.height]) * 0.4
            paper.stroke(np.add(frame.centre, (first.x, first.y)), [-half, half])
            return None
    return entries


@dataclass
class Meant:
    part: object
    # None for an answer that was struck out, which only a teacher can judge.
    entries: list | None
    # The page's style, or the mishap.
    how: str


def fill_in(paper, mishap_rate=0.0):
    """Right answers, known wrong ones and a few blanks. Returns what was meant, by part id."""
    rng, meant = paper.rng, {}
    for part_id, group in groupby(paper.page.fields, lambda each: each.part.id):
        fields = list(group)
        part, room = fields[0].part, len(fields[0].grid.boxes) or 26
        choices = [part.keys, *(each.values for each in part.wrong)]
        entries = entries_for(part, choices[rng.integers(len(choices))] if rng.random() < 0.4 else part.keys)
        if not entries[0].strip() or max(map(len, entries)) > room:
            entries = entries_for(part, part.keys)
        how = paper.style
        if rng.random() < 0.06:
            entries, how = [""] * len(fields), "blank"
        elif rng.random() < mishap_rate:
            impossible = {"doubled"} if part.kind is Kind.MULTIPLE else set()
            impossible |= set() if fields[0].grid.boxes else {"unbubbled", "skipped"}
            how = str(rng.choice([each for each in MISHAPS if each not in impossible]))
            entries = enter_with_mishap(paper, part, entries, how)
        else:
            paper.enter(part_id, *entries, write=rng.random() < 0.85)
        meant[part_id] = Meant(part, entries, how)
    return meant


def encoded(picture, form="PNG", **options):
    out = io.BytesIO()
    Image.fromarray(picture).save(out, form, **options)
    return out.getvalue()


@dataclass
class Tally:
    """Answers by how they were filled in: how many, how many went to review, and those misread."""

    total: Counter = field(default_factory=Counter)
    reviewed: Counter = field(default_factory=Counter)
    misread: list = field(default_factory=list)

    def add(self, meant, answers, place=""):
        for part_id, each in meant.items():
            self.total[each.how] += 1
            if answers[part_id] == "[?]":
                self.reviewed[each.how] += 1
            elif each.entries is None or not says(answers[part_id], each.part, each.entries):
                self.misread.append((each.how, place, part_id, each.entries, answers[part_id]))


# Degradations: each takes a picture and a source of chance, and gives a picture.


def _coordinates(picture):
    """From -1 to 1 across and down."""
    height, width = picture.shape
    return np.linspace(-1, 1, width, dtype=np.float32)[None], np.linspace(-1, 1, height, dtype=np.float32)[
        :, None
    ]


def _lit(picture, light):
    return np.clip(picture * light, 0, 255).astype(np.uint8)


def _displaced(picture, across, down):
    """By this many millimetres at each point."""
    y, x = np.indices(picture.shape, np.float32)
    scale = np.float32(len(picture) / 297)
    moved = ((x + across * scale).astype(np.float32), (y + down * scale).astype(np.float32))
    return cv2.remap(picture, *moved, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _turned(picture, degrees, scale, background):
    height, width = picture.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, scale)
    return cv2.warpAffine(picture, turn, (width, height), borderValue=background)


def shrunk_to_fit(picture, rng):
    return _turned(picture, 0, rng.uniform(0.88, 1), 255)


def skewed(picture, rng):
    return _turned(picture, rng.uniform(-3, 3), 1, 235)


def any_way_up(picture, rng):
    return np.ascontiguousarray(np.rot90(picture, rng.integers(4)))


def curled(picture, rng):
    x, y = _coordinates(picture)
    across, down = rng.uniform(-1.5, 1.5, 2)
    return _displaced(picture, across * (1 - x**2) + 0 * y, down * (1 - x**2) * (0.5 + y / 2))


def on_a_desk(picture, rng, tilt=0.05, degrees=8):
    height, width = picture.shape
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    turn = np.radians(rng.uniform(-degrees, degrees))
    moved = corners - corners[2] / 2 + rng.uniform(-tilt, tilt, (4, 2)) * corners[2]
    moved = moved @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]
    moved += 0.04 * width - moved.min(axis=0)
    size = (moved.max(axis=0) + 0.04 * width).astype(int).tolist()
    transform = cv2.getPerspectiveTransform(corners, moved.astype(np.float32))
    return cv2.warpPerspective(picture, transform, size, borderValue=int(rng.integers(30, 200)))


def shadowed(picture, rng):
    x, y = _coordinates(picture)
    turn = rng.uniform(0, 2 * np.pi)
    edge = np.tanh((x * np.cos(turn) + y * np.sin(turn) + rng.uniform(-0.6, 0.6)) * rng.uniform(2, 25))
    return _lit(picture, rng.uniform(0.75, 0.95) * (1 - rng.uniform(0.1, 0.25) * (1 + edge)))


def blurred(picture, rng):
    return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.04, 0.16) * max(picture.shape) / 297)


def noisy(picture, rng):
    noise = rng.standard_normal(picture.shape, np.float32) * rng.uniform(1, 7)
    return _lit(picture + noise, 1)


def compressed(picture, rng, qualities=(45, 90)):
    return np.asarray(Image.open(io.BytesIO(encoded(picture, "JPEG", quality=int(rng.integers(*qualities))))))


def black_and_white(picture, rng):
    return picture > rng.uniform(150, 190)


def photocopied(picture, rng):
    """Fatter or thinner lines, a steep tone curve and specks of toner."""
    soft = cv2.GaussianBlur(picture, (0, 0), 0.08 * len(picture) / 297)
    curve = 255 / (1 + np.exp((rng.uniform(140, 185) - np.arange(256)) / rng.uniform(25, 45)))
    copy = cv2.LUT(soft, curve.astype(np.uint8))
    for x, y in rng.integers(0, picture.shape[::-1], (150, 2)).tolist():
        cv2.circle(copy, (x, y), round(rng.uniform(0.05, 0.25) * len(picture) / 297), 40, -1)
    return copy


def stapled(picture, rng):
    x, y = _coordinates(picture)
    return np.where((x + 1) * 105 + (y + 1) * 148 < rng.uniform(25, 42), 215, picture).astype(np.uint8)


def showing_through(picture, rng):
    back = np.roll(np.fliplr(picture), rng.integers(-60, 60, 2), (0, 1))
    return _lit(
        picture, 1 - rng.uniform(0.04, 0.12) * (1 - cv2.GaussianBlur(back, (0, 0), 2) / np.float32(255))
    )


def fed_unevenly(picture, rng):
    """The rollers slip, and dust on the glass leaves a streak."""
    x, y = _coordinates(picture)
    slip = rng.uniform(0.3, 0.9) * np.sin(y * rng.uniform(3, 8) + rng.uniform(0, 6))
    streak = 1 - rng.uniform(0.1, 0.35) * (abs(x - rng.uniform(-1, 1)) < 0.0012)
    return _lit(_displaced(_turned(picture, rng.uniform(-2, 2), 1, 250), 0 * x * y, slip + 0 * x), streak)


def folded(picture, rng):
    x, y = _coordinates(picture)
    from_fold = y - rng.uniform(-0.4, 0.4)
    ridge = rng.uniform(-2, 2) * np.exp(-abs(from_fold) * 3)
    light = (1 - 0.12 * (from_fold > 0)) * (1 - 0.2 * np.exp(-abs(from_fold) * 300))
    return _lit(_displaced(picture, ridge * x, ridge / 2 + 0 * x), light)


def through_a_cheap_lens(picture, rng):
    x, y = _coordinates(picture)
    bulge = rng.uniform(-2.5, 2.5) * (x**2 + y**2)
    return _lit(_displaced(picture, bulge * x, bulge * y), 1 - rng.uniform(0.1, 0.25) * (x**2 + y**2))


def at_any_angle(picture, rng):
    return on_a_desk(picture, rng, tilt=0.08, degrees=180)


def shaken(picture, rng):
    trail = np.zeros((15, 15), np.float32)
    x, y = np.rint(rng.uniform(-0.2, 0.2, 2) * max(picture.shape) / 330).astype(int).tolist()
    cv2.line(trail, (7 - x, 7 - y), (7 + x, 7 + y), 1)
    return cv2.filter2D(picture, -1, trail / trail.sum())


def with_glare(picture, rng):
    x, y = _coordinates(picture)
    middle = rng.uniform(-0.7, 0.7, 2)
    veil = rng.uniform(0.2, 0.55) * np.exp(-((x - middle[0]) ** 2 + (y - middle[1]) ** 2) / 0.08)
    return _lit(picture * 0.8 * (1 - veil) + 255 * veil, 1)


def sent_by_chat(picture, rng):
    """Shrunk, sharpened and compressed hard."""
    scale = min(1, rng.uniform(1600, 2048) / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    sharp = cv2.addWeighted(small, 1.7, cv2.GaussianBlur(small, (0, 0), 1.5), -0.7, 0)
    return compressed(sharp, rng, (30, 60))


def _clouds(picture, rng, cells):
    """Smooth chance of about size 1, with this many bumps each way."""
    return cv2.resize(
        rng.standard_normal(cells, np.float32), picture.shape[::-1], interpolation=cv2.INTER_CUBIC
    )


def low_on_toner(picture, rng):
    strength = np.clip(rng.uniform(0.75, 0.95) + 0.07 * _clouds(picture, rng, (2, 14)), 0.4, 1)
    return _lit(255 - (255 - picture) * strength, 1)


def punched(picture, rng):
    scale, holed = len(picture) / 297, picture.copy()
    for level in np.array([28, 108, 188, 268]) + rng.uniform(-5, 5):
        cv2.circle(holed, (round(rng.uniform(6, 9) * scale), round(level * scale)), round(3 * scale), 20, -1)
    return holed


def out_of_proportion(picture, rng):
    return cv2.resize(picture, None, fx=rng.uniform(0.92, 1.06), fy=1, interpolation=cv2.INTER_CUBIC)


def lifted_off_the_glass(picture, rng):
    x, y = _coordinates(picture)
    lift = np.exp((x * rng.choice([-1, 1]) - 1) * rng.uniform(4, 9)) + 0 * y
    return _lit(_displaced(picture, rng.uniform(-2, 2) * lift, lift * y), 1 - 0.5 * lift)


def whitened_by_an_app(picture, rng):
    smooth = cv2.bilateralFilter(picture, 5, 30, 3)
    even = smooth / np.maximum(cv2.blur(smooth, (len(picture) // 12,) * 2), np.float32(1))
    return _lit((even - 0.25) / rng.uniform(0.7, 0.8), 255)


def crumpled(picture, rng):
    size = rng.uniform(0.15, 0.45)
    bent = _displaced(picture, size * _clouds(picture, rng, (8, 6)), size * _clouds(picture, rng, (8, 6)))
    return _lit(bent, 0.92 - 0.07 * abs(_clouds(picture, rng, (14, 10))))


def partly_out_of_focus(picture, rng):
    _, y = _coordinates(picture)
    share = (1 + y * rng.choice([-1, 1])) / 2
    soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.12, 0.25) * max(picture.shape) / 330)
    return _lit(soft * share + picture * (1 - share), 1)


def in_dim_light(picture, rng):
    light = picture * np.float32(rng.uniform(0.3, 0.55))
    grain = cv2.GaussianBlur(rng.standard_normal(picture.shape, np.float32), (0, 0), 0.8)
    return _lit(light + grain * np.sqrt(light) * rng.uniform(0.4, 1), 1)


def on_stained_recycled_paper(picture, rng):
    x, y = _coordinates(picture)
    middle = rng.uniform(-0.7, 0.7, 2)
    from_cup = np.hypot((x - middle[0]) * 105, (y - middle[1]) * 148) - 35
    stain = 1 - rng.uniform(0.05, 0.2) * np.exp(-(from_cup**2) / 4)
    return _lit(picture, stain * (0.85 + 0.02 * _clouds(picture, rng, (500, 350))))


def in_sixteen_greys(picture, _):
    return picture // 16 * 17


# What the reader's thresholds were chosen on.
TUNING = {
    "scanner": (shrunk_to_fit, skewed, blurred, noisy, any_way_up, compressed),
    "phone": (shrunk_to_fit, curled, on_a_desk, shadowed, blurred, noisy, any_way_up, compressed),
    "black and white": (skewed, noisy, black_and_white, any_way_up),
    "photocopy": (shrunk_to_fit, photocopied, stapled, skewed, any_way_up),
    "sheet feeder": (showing_through, fed_unevenly, noisy, any_way_up, compressed),
    "folded, by phone": (folded, at_any_angle, through_a_cheap_lens, shaken, noisy, compressed),
    "glare, by chat": (curled, with_glare, on_a_desk, blurred, any_way_up, sent_by_chat),
    "flatbed, low toner": (low_on_toner, punched, lifted_off_the_glass, out_of_proportion, any_way_up),
    "scanning app": (curled, shadowed, skewed, blurred, noisy, whitened_by_an_app, compressed),
    "crumpled, dim light": (crumpled, on_a_desk, partly_out_of_focus, in_dim_light, any_way_up, compressed),
    "stained, 16 greys": (shrunk_to_fit, on_stained_recycled_paper, skewed, in_sixteen_greys, any_way_up),
}


def printed_by_inkjet(picture, rng):
    """Ink spreads, and a blocked nozzle leaves pale lines across the page."""
    spread = np.minimum(picture, cv2.GaussianBlur(picture, (0, 0), 0.1 * len(picture) / 297))
    spread[:: int(rng.integers(40, 120))] |= 192
    return spread


def sheared(picture, rng):
    x, y = _coordinates(picture)
    return _displaced(picture, rng.uniform(-4, 4) * y + 0 * x, rng.uniform(-2, 2) * x + 0 * y)


def with_another_gamma(picture, rng):
    return cv2.LUT(picture, (255 * np.linspace(0, 1, 256) ** rng.uniform(0.65, 1.8)).astype(np.uint8))


def dog_eared(picture, rng):
    x, y = _coordinates(picture)
    lift = np.exp(2.5 * (x * rng.choice([-1, 1]) + y * rng.choice([-1, 1]) - 2))
    return _lit(
        _displaced(picture, rng.uniform(2, 5) * lift * x, rng.uniform(2, 5) * lift * y), 1 - 0.3 * lift
    )


def under_a_hand(picture, rng):
    """The shadows of fingers."""
    shade, scale = np.zeros((297, 210), np.float32), rng.uniform(0.2, 0.45)
    x, y = rng.integers(40, 170, 2).tolist()
    for finger in range(4):
        cv2.line(shade, (x + 24 * finger - 36, y), (x + 12 * finger, 297), scale, 14)
    return _lit(
        picture, 1 - cv2.resize(cv2.GaussianBlur(shade, (0, 0), rng.uniform(1.5, 4)), picture.shape[::-1])
    )


def under_flickering_light(picture, rng):
    _, y = _coordinates(picture)
    return _lit(picture, 0.8 + rng.uniform(0.05, 0.15) * np.sin(y * rng.uniform(10, 35)))


def on_a_patterned_cloth(picture, rng):
    border = len(picture) // 8
    y, x = np.indices(np.add(picture.shape, 2 * border), sparse=True)
    square = int(rng.uniform(4, 12) * len(picture) / 297)
    cloth = np.where((x // square % 2) & (y // square % 2), 40, 190).astype(np.uint8)
    cloth[border:-border, border:-border] = picture
    return _turned(cloth, rng.uniform(-9, 9), 1, 190)


def resized_roughly(picture, rng):
    scale = min(1, rng.uniform(1800, 2600) / max(picture.shape))
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST)


def saved_as_webp(picture, rng):
    saved = encoded(picture, "WEBP", quality=int(rng.integers(40, 80)), method=0)
    return np.asarray(Image.open(io.BytesIO(saved)).convert("L"))


# Written after the thresholds were fixed. Once the reader is tuned on these, others must take their place.
HELD_OUT = {
    "inkjet, sheared": (shrunk_to_fit, printed_by_inkjet, sheared, noisy, any_way_up, compressed),
    "other gamma, resized": (skewed, blurred, with_another_gamma, resized_roughly, any_way_up),
    "dog-eared, hand's shadow": (dog_eared, under_a_hand, on_a_desk, blurred, noisy, compressed),
    "cloth, flicker, WebP": (
        on_a_patterned_cloth,
        under_flickering_light,
        blurred,
        any_way_up,
        saved_as_webp,
    ),
}


def degraded(picture, rng, steps):
    for step in steps:
        picture = step(picture, rng)
    return picture
