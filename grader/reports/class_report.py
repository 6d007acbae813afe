"""The class report: gathered from each marked sheet in turn, and written as one page."""

from array import array
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean, median
from typing import Any

from slopewise.core.assignment import MARKS_FOLDER, in_order
from slopewise.core.files import read_bytes
from slopewise.core.marks import DOUBTFUL
from slopewise.core.numbers import short_text
from slopewise.grader.reports import statistics
from slopewise.grader.reports.evidence import Evidence, EvidenceTaker, PartScore, Query, betters
from slopewise.grader.reports.lookalikes import CLASS_RISK, Lookalikes, keys_of
from slopewise.grader.results import Graded, StudentResult
from slopewise.grader.sitting import Sitting
from slopewise.render.pages import render_template
from slopewise.render.views import View

# Rows of a list on the page; the CSV files have them all.
_MOST_ROWS = 300


@dataclass
class _Item:
    """One part of the quiz, across the sheets that have it."""

    label: str
    title: str
    step: str
    credits: "array[float]" = field(default_factory=lambda: array("d"))
    rest_of_quiz: "array[float]" = field(default_factory=lambda: array("d"))
    blank: int = 0
    errors: Counter[str] = field(default_factory=Counter)


def _fixed(value: float, places: int = 2) -> str:
    return short_text(float(value), places).replace("-", "−")


class ClassReport:
    def __init__(self, folder: Path, sitting: Sitting, graded: Graded) -> None:
        self.folder = folder
        self.sitting = sitting
        self.graded = graded
        self.take = EvidenceTaker()
        self.lookalikes = Lookalikes()
        self.to_review: list[Query] = []
        self._unexplained: list[Query] = []
        self._items: dict[tuple[int, str, str], _Item] = {}
        # By place and letter, then by student.
        self._points: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
        self._lessons: dict[str, View] = {}
        self._keyed: set[str] = set()

    def _item(self, score: PartScore) -> _Item:
        # Sheets that reteach have no numbering in common.
        place = 0 if self.sitting.assignment.header.reteaches else score.place
        key = place, score.exercise, score.step
        if key not in self._items:
            label = f"{place}{score.letter}" if place else ""
            self._items[key] = _Item(label, score.title, score.step.replace("_", " "))
        return self._items[key]

    def add(self, result: StudentResult, evidence: Evidence) -> None:
        held = self.sitting.record.counted(result.code)
        if not any(each.drawn for each in held):
            self._keyed.add(result.code)
            self.lookalikes.add(result.code, evidence.keys, evidence.strays)
        for score in evidence.scores:
            item = self._item(score)
            item.credits.append(score.credit)
            item.rest_of_quiz.append(score.rest_of_quiz)
            item.blank += score.is_blank
            if score.errors:
                item.errors.update(score.errors)
            self._points[score.place, score.letter][result.code] = score.points
        for name, lesson in evidence.lessons.items():
            if betters(self._lessons, name, bool(lesson["feedback"])):
                self._lessons[name] = lesson
        doubts = {part: doubt for each in held for part, doubt in each.doubts.items()}
        for query in evidence.queries:
            if query.typed == DOUBTFUL and query.part in doubts:
                why, picture = doubts[query.part]
                query = replace(query, typed="" if picture else query.typed, why=why, picture=picture)
            (self.to_review if query.why else self._unexplained).append(query)

    def _picture(self, name: str) -> str:
        """As an address that holds it, so that the report stays one file."""
        png, path = (
            self.sitting.record.pictures.get(name),
            self.folder / MARKS_FOLDER / "doubtful" / Path(name).name,
        )
        png = png or (read_bytes(path) if path.is_file() else b"")
        return f"data:image/png;base64,{b64encode(png).decode()}"

    def _reliability(self) -> statistics.Reliability | None:
        """Over problems, or over parts where the quiz has only one problem."""
        if self.sitting.assignment.header.reteaches:
            return None
        by_part = len({place for place, _ in self._points}) == 1
        codes = [each.code for each in self.graded.present]
        columns: dict[object, list[float]] = {}
        for (place, letter), points in self._points.items():
            column = columns.setdefault(letter if by_part else place, [0.0] * len(codes))
            for row, code in enumerate(codes):
                column[row] += points.get(code, 0)
        return statistics.reliability([*zip(*columns.values(), strict=True)])

    def _item_rows(self) -> Iterator[View]:
        for _, item in sorted(self._items.items(), key=lambda entry: (*entry[0][:2], entry[1].label)):
            r = statistics.discrimination(item.credits, item.rest_of_quiz)
            commonest = item.errors.most_common(1)
            yield vars(item) | {
                "students": len(item.credits),
                "percent": round(100 * fmean(item.credits)),
                "discrimination": "" if r is None else f"{r:.2f}".replace("-", "−"),
                "is_suspect": r is not None and r < 0,
                "error": self._lessons[commonest[0][0]]["did"] if commonest else "",
            }

    def _scores_view(self) -> View:
        present = self.graded.present
        shares, counts = (
            [each.share for each in present],
            statistics.histogram([each.share for each in present]),
        )
        heights = [round(110 * count / max(counts)) for count in counts]
        bars = [
            {"x": 8 + 46 * index, "top": 130 - height, "height": height, "count": count, "low": 10 * index}
            for index, (count, height) in enumerate(zip(counts, heights, strict=True))
        ]
        percents = {
            "mean": fmean(shares),
            "median": median(shares),
            "lowest": min(shares),
            "highest": max(shares),
        }
        return {"bars": bars, **{name: round(100 * share) for name, share in percents.items()}}

    def _reteach_rows(self) -> Iterator[View]:
        for name, students in self.graded.holders().items():
            parts = in_order(
                part.id for each in students for part in each.parts if name in part.misconceptions
            )
            percent = round(100 * len(students) / len(self.graded.present))
            yield self._lessons[name] | {"id": name, "students": students, "parts": parts, "percent": percent}

    def _outcome_rows(self) -> Iterator[View]:
        for each in self.graded.outcomes:
            holders = len(each.gone) + len(each.remains) + len(each.unclear)
            did = self.graded.descriptions[each.misconception]
            yield vars(each) | {
                "did": did,
                "holders": holders,
                "percent": round(100 * len(each.gone) / holders),
            }

    def _lookalike_rows(self) -> Iterator[View]:
        sitting = self.sitting
        for index, outline in enumerate(sitting.assignment.outlines):
            if outline.code not in self._keyed:
                self.lookalikes.add(outline.code, keys_of(sitting.assignment.sheet(index)))
        for each in self.lookalikes.found():
            yield vars(each) | {"student": sitting.label(each.code), "owner": sitting.label(each.other)}

    def view(self) -> dict[str, Any]:
        sitting, graded = self.sitting, self.graded
        decisions, settings = sitting.record.decisions, sitting.assignment.settings
        found = self._reliability()
        standing = [each for parts in sitting.overrides.values() for each in parts.values()]
        return {
            "title": settings.title,
            "graded": graded,
            "present": len(graded.present),
            "most_rows": _MOST_ROWS,
            "reteach": list(self._reteach_rows()),
            "scores": self._scores_view() if graded.present else None,
            "items": list(self._item_rows()),
            "fewest": (statistics.FEWEST_FOR_DISCRIMINATION, statistics.FEWEST_FOR_RELIABILITY),
            "reliability": found and {"alpha": _fixed(found.alpha), "error": _fixed(found.standard_error, 1)},
            "unexplained": sorted(self._unexplained, key=lambda each: (int(each.part[:-1]), each.part)),
            "to_review": self.to_review,
            "picture": self._picture,
            "lookalikes": list(self._lookalike_rows()),
            "classes_per_false_alarm": f"{round(1 / CLASS_RISK):,}",
            "overrides": [
                (sitting.label(each.code), each, "" if each.points is None else _fixed(float(each.points)))
                for each in standing
            ],
            "voided": decisions.voided,
            "repeats": decisions.repeats,
            "marking": sitting.marking,
            "imprecise_percent": round(100 * sitting.marking.imprecise_credit),
            "outcomes": list(self._outcome_rows()),
            "is_shuffled": any(each.slot for sheet in sitting.assignment.outlines for each in sheet.problems),
        }

    def page(self) -> bytes:
        return render_template("report/page.html", **self.view()).encode()
