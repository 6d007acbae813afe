"""The class report: gathered from each marked sheet in turn, and written as one page."""

from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median
from typing import Any

from slopewise.core.assignment import MARKS_FOLDER, in_order, quiz_place
from slopewise.core.files import read_bytes
from slopewise.core.marks import DOUBTFUL
from slopewise.core.numbers import short_text
from slopewise.core.problem import Part, Verdict
from slopewise.core.steps import Kind
from slopewise.grader.marked import MarkedPart, MarkedProblem, MarkedSheet
from slopewise.grader.reports import statistics
from slopewise.grader.reports.lookalikes import CLASS_RISK, Lookalikes
from slopewise.grader.results import Graded, StudentResult
from slopewise.grader.sitting import Sitting
from slopewise.render.markup import HTML, to_text
from slopewise.render.pages import render_template
from slopewise.render.views import View, short_answer

# An overlong answer is cut to this in feedback and tables; answers.json keeps all of it.
LONGEST_QUOTE = 520
# Rows of a list on the page; the CSV files have them all.
_MOST_ROWS = 300


@dataclass
class _Item:
    """One part of the quiz, across the sheets that have it."""

    label: str
    title: str
    step: str
    credits: list[float] = field(default_factory=list)
    rest_of_quiz: list[float] = field(default_factory=list)
    blank: int = 0
    errors: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Query:
    """An answer for the teacher to look at."""

    student: StudentResult
    part: str
    typed: str
    key: str
    out_of: float
    why: str
    # For a doubtful mark on a scan: the name of its picture in the assignment's folder.
    picture: str = ""


def _fixed(value: float, places: int = 2) -> str:
    return short_text(float(value), places).replace("-", "−")


class ClassReport:
    def __init__(self, folder: Path, sitting: Sitting, graded: Graded) -> None:
        self.folder = folder
        self.sitting = sitting
        self.graded = graded
        self.lookalikes = Lookalikes()
        self.to_review: list[Query] = []
        self._unexplained: list[Query] = []
        self._items: dict[tuple[int, str, str], _Item] = {}
        self._scores: list[dict[tuple[int, str], float]] = []
        self._lessons: dict[str, View] = {}
        self._keyed: set[str] = set()

    def _item(self, marked: MarkedProblem, part: Part) -> _Item:
        # Sheets that reteach have no numbering in common.
        place = 0 if self.sitting.assignment.header.reteaches else quiz_place(marked.problem)
        key = place, marked.problem.exercise, part.name
        if key not in self._items:
            step = part.name.replace("_", " ")
            self._items[key] = _Item(
                f"{place}{part.id[-1]}" if place else "",
                marked.telling.for_the_teacher().exercise.title,
                step,
            )
        return self._items[key]

    def add(self, marked: MarkedSheet, result: StudentResult) -> None:
        if not any(each.drawn for each in self.sitting.record.counted(result.code)):
            self._keyed.add(result.code)
            self.lookalikes.add_keys(marked.sheet)
            self.lookalikes.add_answers(marked)
        scores = {}
        for problem in marked.problems:
            counted = [each for each in problem.parts if each.points]
            earned = [float(each.credit * each.points) for each in counted]
            # Parts of one problem lean on each other, so a part is compared with the other problems.
            has_others = len(marked.problems) > 1
            for each, points in zip(counted, earned, strict=True):
                item = self._item(problem, each.mark.part)
                item.credits.append(float(each.credit))
                item.rest_of_quiz.append(result.score - (sum(earned) if has_others else points))
                scores[quiz_place(problem.problem), each.mark.part.id[-1]] = points
                if each.credit < 1:
                    item.blank += each.mark.verdict is Verdict.BLANK
                    item.errors.update(each.misconceptions)
                    self._note_fault(problem, each, result)
        self._scores.append(scores)

    def _note_fault(self, problem: MarkedProblem, marked: MarkedPart, result: StudentResult) -> None:
        mark, part, telling = marked.mark, marked.mark.part, problem.telling.for_the_teacher()
        for name in marked.misconceptions:
            is_alone = len(marked.misconceptions) == 1 and not any(
                e.seen_in for f in mark.findings for e in f.explanations
            )
            if name not in self._lessons or (is_alone and not self._lessons[name]["feedback"]):
                self._lessons[name] = {
                    "did": HTML.phrase(telling.misconception(name, "did")),
                    "fix": HTML.phrase(telling.misconception(name, "fix")),
                    "feedback": HTML.phrase(marked.words) if is_alone else "",
                    "typed": mark.typed.strip()[:80],
                    "part": part.id,
                }
        if marked.override:
            return
        if part.kind is Kind.DRAWING:
            queries, why = self.to_review, "a drawing: mark it from the paper"
        elif mark.verdict is Verdict.UNREADABLE:
            queries, why = self.to_review, to_text(telling.words.label(f"unreadable.{mark.reason}"))
        elif not part.option_texts and any(finding.recheck for finding in mark.findings):
            queries, why = self._unexplained, ""
        else:
            return
        typed = mark.typed.strip()[:LONGEST_QUOTE]
        held = reversed(self.sitting.record.counted(result.code)) if typed == DOUBTFUL else ()
        why, picture = next((each.doubts[part.id] for each in held if part.id in each.doubts), (why, ""))
        key = short_answer(telling, part)
        queries.append(
            Query(result, part.id, "" if picture else typed, key, float(part.points), why, picture)
        )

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
        by_part = len({place for scores in self._scores for place, _ in scores}) == 1
        rows: list[dict[object, float]] = []
        for scores in self._scores:
            rows.append(defaultdict(float))
            for (place, letter), points in scores.items():
                rows[-1][letter if by_part else place] += points
        columns = {column for row in rows for column in row}
        return statistics.reliability([[row[column] for column in columns] for row in rows])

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
                self.lookalikes.add_keys(sitting.assignment.sheet(index))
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
