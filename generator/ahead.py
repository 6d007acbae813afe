"""Drawing a large class on several cores, with the very problems that one core would draw.

Whether a draw may be dealt depends on all the sheets before it, but whether it is fair doesn't, and that
is most of the work. So workers draw the sheets ahead as if each had the class to itself, and pass on what
they found of each draw. The real drawing then looks those findings up.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from slopewise.core.assignment import Assignment, Student
from slopewise.core.parallel import groups, in_parallel, worker_count
from slopewise.core.progress import tracked
from slopewise.generator.dealing import Findings
from slopewise.generator.quiz import Origin, Quiz, parse_quiz
from slopewise.generator.sheets import SheetMaker, empty_assignment

# Problems in all, from which drawing takes long enough to repay the workers' extra effort.
_LONG = 8000
_PROBLEMS_AT_ONCE = 400


@lru_cache(maxsize=1)
def _quiz(text: str, origin: Origin) -> Quiz:
    return parse_quiz(text, *origin)


def _findings(text: str, origin: Origin, seed: str, places: list[int]) -> Findings:
    quiz = _quiz(text, origin)
    maker = SheetMaker(empty_assignment(quiz, seed), quiz)
    maker.findings.is_recording = True
    for place in places:
        maker.add(None, place)
    maker.findings.is_recording = False
    return maker.findings


def _with_findings(maker: SheetMaker, count: int) -> Iterator[None]:
    """Yields once for each new sheet, with the maker's findings ready for it."""
    quiz, start = maker.quiz, len(maker.assignment.lines)
    size = sum(block.count for block in quiz.blocks)
    runs = list(groups(range(start, start + count), max(1, _PROBLEMS_AT_ONCE // size)))
    if size * count < _LONG or worker_count() == 1:
        yield from [None] * count
        return
    drawing = partial(_findings, quiz.text, quiz.origin, maker.assignment.header.seed)
    for found, places in zip(in_parallel(drawing, runs, is_long=True), runs, strict=True):
        maker.findings.known = found.known
        yield from [None] * len(places)


def add_sheets(assignment: Assignment, quiz: Quiz, students: Sequence[Student | None]) -> list[str]:
    """Add a sheet for each student. Returns notes for the teacher."""
    maker = SheetMaker(assignment, quiz)
    for _, student in zip(
        _with_findings(maker, len(students)),
        tracked(students, len(students), "Drawing problems"),
        strict=True,
    ):
        maker.add(student)
    populations = (each for recipe in maker.dealers for each in recipe.populations)
    skipped_rows = dict.fromkeys(warning for each in populations for warning in each.data.warnings)
    return [*skipped_rows, *(note for dealer in maker.dealers.values() for note in dealer.notes())]
