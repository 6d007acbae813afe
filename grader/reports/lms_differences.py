"""Where an LMS's marks differ from ours, and why."""

import re
from collections.abc import Iterator

from slopewise.core.boxes import BETWEEN_BOXES
from slopewise.core.problem import Verdict
from slopewise.core.steps import Kind
from slopewise.grader.marked import MarkedPart, MarkedSheet
from slopewise.grader.record import Submission
from slopewise.grader.results import Difference, StudentResult

# An LMS rounds its scores to two places.
_ROUNDING = 0.0101
_PLAIN_NUMBER = re.compile(r"\s*(?:[-+]?\d*\.?\d+)?\s*")


def _likely_reason(marked: MarkedPart) -> str:
    mark = marked.mark
    if marked.override or not marked.points:
        return "your override" if marked.override else "voided"
    if any(each.verdict is Verdict.FOLLOW_THROUGH for each in mark.findings):
        return "follow-through"
    if not mark.part.option_texts and not all(map(_PLAIN_NUMBER.fullmatch, mark.typed.split(BETWEEN_BOXES))):
        return f'typed as "{mark.typed.strip()[:30]}"'
    for finding in (each for each in mark.findings if each.verdict is Verdict.CORRECT and mark.part.accept):
        if not all(any(each.holds(value) for each in mark.part.accept) for value in finding.typed):
            return "" if mark.part.kind is Kind.PROPORTION else "right from their own rounding"
    return ""


def lms_difference(handed_in: Submission, marked: MarkedSheet, result: StudentResult) -> Iterator[Difference]:
    if not handed_in.lms_score:
        return
    score, out_of = handed_in.lms_score
    reasons = {each.mark.part.id: _likely_reason(each) for each in marked.parts()}
    if handed_in.lms_points:
        parts = {
            each.mark.part.id: reasons[each.mark.part.id] or str(each.mark.verdict).replace("_", " ")
            for each in marked.parts()
            if abs(handed_in.lms_points[each.mark.part.id] - float(each.credit * each.points)) > _ROUNDING
        }
    else:
        parts = {part: reason for part, reason in reasons.items() if reason}
    if abs(result.share * out_of - score) > _ROUNDING or (handed_in.lms_points and parts):
        yield Difference(
            result.label, round(score, 2), round(result.share * out_of, 2), round(out_of, 2), parts
        )
