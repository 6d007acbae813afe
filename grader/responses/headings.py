"""Which part of a sheet a heading, or a cell in a "part" column, refers to."""

import re
from collections.abc import Iterable, Sequence

from slopewise.core.assignment import Outline, ProblemOutline, part_ids
from slopewise.core.tables import folded

_LEAD = r"(?:q|question|problem|part|answer|problema|questao|pregunta|soal)?"
_BARE_ID = re.compile(rf"{_LEAD}0*(\d{{1,3}})(?:part)?([a-z]?)")
# With words after it, as in "1a. The slope". "1. A scatter plot" is not part 1a.
_ID_AND_TITLE = re.compile(rf"\W*{_LEAD}\W*0*(\d{{1,3}})(?:\.?| ?\(| (?=[a-z]\)))([a-z])(?![^\W_])", re.I)
_LETTER = re.compile(r"(?:part|answer)?([a-z])")
# The columns that Google Forms and Microsoft Forms add beside each question.
_ABOUT_AN_ANSWER = re.compile(
    r"^(?:points|feedback|pontos|puntos|comentários|comentarios) ?[-–] |\[[^\[\]]+\]$|"
    r"^\S+ (?:score|points|marks?|feedback)$",
    re.I,
)


def is_about_an_answer(heading: str) -> bool:
    return bool(_ABOUT_AN_ANSWER.search(heading.strip()[:500]))


class PartNames:
    """A label is a part's id, a step's name such as "slope", or a letter in brackets."""

    def __init__(self, outlines: Sequence[Outline]) -> None:
        self.ids = part_ids(outlines)
        steps = {part.name for sheet in outlines for each in sheet.problems for part in each.parts}
        self._steps = {folded(name): name for name in steps}
        self._steps |= {short.replace("squared", "2"): name for short, name in self._steps.items()}
        self._letters = {each[-1] for each in self.ids}

    def _only_part(self, number: str) -> str | None:
        return f"{number}a" if f"{number}a" in self.ids and f"{number}b" not in self.ids else None

    def numbered_title(self, heading: str) -> str | None:
        """The part of a problem that has only one, from a title such as "2. What share is explained?"."""
        match = re.match(rf"{_LEAD} ?(\d{{1,3}})[.):] ", heading, re.I)
        return self._only_part(match[1]) if match and not is_about_an_answer(heading) else None

    def label(self, heading: str) -> str | None:
        if is_about_an_answer(heading):
            return None
        short = folded(heading[:200])
        if (match := _BARE_ID.fullmatch(short)) and not re.search(r"\d\W\d", heading):
            return match[1] + match[2] if match[2] else self._only_part(match[1])
        if match := _ID_AND_TITLE.match(heading[:200]):
            return match[1] + match[2].lower()
        if short in self._steps:
            return self._steps[short]
        return f"({match[1]})" if (match := _LETTER.fullmatch(short)) and match[1] in self._letters else None


def is_part_id(label: str) -> bool:
    return label[0].isdigit()


def parts_labelled(label: str, problems: Iterable[ProblemOutline]) -> list[str]:
    return [
        part.id
        for each in problems
        for part in each.parts
        if label in (part.id, part.name, f"({part.id[-1]})")
    ]
