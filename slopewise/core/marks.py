"""What the grader decides about an answer. The words that tell the student are made elsewhere."""

from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from slopewise.core.formula import Value, Values
from slopewise.core.graph import Variant
from slopewise.core.problem import Part, Verdict

# A student's raw text for each part id.
Answers = dict[str, str]
# In place of an answer whose marks on a scanned page aren't clear.
DOUBTFUL = "[?]"


class Remark(StrEnum):
    SIGN_SLIP = "sign-slip"
    POINT_SLIP = "point-slip"
    TOO_ROUGH = "too-rough"
    NOT_STRAIGHT = "not-straight"
    BOX_MISSING = "box-missing"
    OFF_THE_LINE = "off-the-line"
    # Three reasons why an answer that follows from the student's own earns nothing.
    IMPOSSIBLE = "impossible"
    NOT_WORTH_ASKING = "not-worth-asking"
    NO_FOLLOW_THROUGH = "no-follow-through"


class Explanation(Struct, frozen=True):
    """A misconception that gives the student's answer."""

    variant: Variant
    # The numbers that the student put into the wrong formula.
    values: Values
    # False where the match could well be chance.
    sure: bool
    # The earlier part in which the same error already showed.
    seen_in: str = ""
    # Whether `values` come from the student's earlier answers and not from the givens alone.
    on_own_answers: bool = False


class Finding(Struct, frozen=True):
    """The judgement of one number, one choice, or both ends of an interval."""

    steps: tuple[str, ...]
    typed: tuple[Value, ...]
    verdict: Verdict
    credit: Fraction
    # The parts whose answers this one follows from.
    follows: tuple[str, ...] = ()
    explanations: tuple[Explanation, ...] = ()
    remark: Remark | None = None
    # Where nothing explains the answer: the first step to recheck, and the numbers that go into it.
    recheck: tuple[str, Values] | None = None
    on_own_answers: bool = False


class Mark(Struct, frozen=True):
    part: Part
    typed: str
    verdict: Verdict
    credit: Fraction
    findings: tuple[Finding, ...] = ()
    # Why an answer is unreadable: the id of a message.
    reason: str = ""

    @property
    def misconceptions(self) -> list[str]:
        found = (each.variant.id for finding in self.findings for each in finding.explanations)
        return list(dict.fromkeys(found))
