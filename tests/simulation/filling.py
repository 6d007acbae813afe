"""Answer pages as students fill them in, and whether they are read as meant."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from string import ascii_uppercase

import cv2
import numpy as np
import pypdfium2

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

        self._ink(centre, np.abs(points).max() + max(2, width or 0), draw, strength)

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
