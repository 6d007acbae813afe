"""How hard each part was, how well it told students apart, and how reliable the scores are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, variance

# Below these numbers of students, the figures say more about chance than about the quiz.
FEWEST_FOR_DISCRIMINATION = 10
FEWEST_FOR_RELIABILITY = 20


def discrimination(credits: Sequence[float], rest_of_quiz: Sequence[float]) -> float | None:
    """The correlation of a part's credit with the score on all other problems."""
    if len(credits) < FEWEST_FOR_DISCRIMINATION or len(set(credits)) == 1:
        return None
    try:
        return correlation(credits, [round(each, 9) for each in rest_of_quiz])
    except StatisticsError:
        return None


@dataclass(frozen=True)
class Reliability:
    # Cronbach's alpha.
    alpha: float
    # Of one student's score, in points.
    standard_error: float


def reliability(scores: Sequence[Sequence[float]]) -> Reliability | None:
    """`scores` has a row for each student and a column for each item."""
    if len(scores) < FEWEST_FOR_RELIABILITY or (items := len(scores[0])) < 2:
        return None
    whole = variance([round(sum(row), 9) for row in scores])
    if not whole:
        return None
    alpha = items / (items - 1) * (1 - sum(map(variance, zip(*scores, strict=True))) / whole)
    return Reliability(alpha, math.sqrt(whole * (1 - min(1, max(0, alpha)))))


def histogram(shares: Sequence[float], bins: int = 10) -> list[int]:
    """Counts of scores from 0 to 1. Full marks go in the last bin."""
    counts = [0] * bins
    for share in shares:
        counts[min(bins - 1, int(share * bins + 1e-9))] += 1
    return counts
