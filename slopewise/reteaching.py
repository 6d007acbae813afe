"""A second assignment from the errors that grading found, which needs both the grader and the generator."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from slopewise.core.assignment import Student
from slopewise.core.changes import locked, made_if_missing
from slopewise.core.errors import InputError
from slopewise.core.files import PathLike
from slopewise.core.problem import Problem
from slopewise.core.progress import tracked
from slopewise.core.user_values import formats_in, whole_number
from slopewise.generator.documents import WRITERS
from slopewise.generator.generating import Generated, earlier_work, new_seed, stored_quiz, write_assignment
from slopewise.generator.second_sheets import Need, SecondSheetMaker
from slopewise.generator.sheets import empty_assignment
from slopewise.grader.marked import MarkedProblem, MarkedSheet, total
from slopewise.grader.overrides import current
from slopewise.render.wording import wording

# More warnings than this above one example are not read.
_MOST_ERRORS_IN_A_PROBLEM = 3
_CLASS_TOPICS = 2


def _errors(marked: MarkedProblem) -> Iterator[str]:
    return (name for part in marked.parts for name in part.misconceptions)


def _own_needs(marked: MarkedSheet) -> list[Need]:
    """Problems with named errors, the student's most repeated first; then others that lost marks."""
    held = marked.errors()
    frequency = Counter(
        name for each in marked.problems for name in dict.fromkeys(_errors(each)) if name in held
    )
    needs: dict[str, Need] = {}
    for name, _ in frequency.most_common():
        having = [each.problem for each in marked.problems if name in _errors(each)]
        problem = next((each for each in having if each.exercise in needs), having[0])
        need = needs.get(problem.exercise, Need(problem))
        needs[problem.exercise] = Need(need.problem, (*need.misconceptions, name)[:_MOST_ERRORS_IN_A_PROBLEM])
    for each in marked.problems:
        score, out_of = total(each.parts)
        if score < out_of:
            needs.setdefault(each.problem.exercise, Need(each.problem))
    return list(needs.values())


def _class_needs(everyones: Iterable[list[Need]]) -> list[Need]:
    """For those with no errors of their own to mend: the class's commonest."""
    frequency: Counter[str] = Counter()
    problems: dict[str, Problem] = {}
    for need in (need for needs in everyones for need in needs):
        frequency.update(need.misconceptions)
        problems = dict.fromkeys(need.misconceptions, need.problem) | problems
    by_exercise: dict[str, Need] = {}
    for name, _ in frequency.most_common():
        by_exercise.setdefault(problems[name].exercise, Need(problems[name], (name,), is_own=False))
    return list(by_exercise.values())[:_CLASS_TOPICS]


def reteach(
    folder: PathLike,
    out: PathLike | None = None,
    topics: int = 3,
    problems: int = 2,
    seed: int | str | None = None,
    formats: str | Iterable[str] = ("pdf", "html"),
) -> Generated:
    """Make a new assignment in `out`, by default the folder's name with "-reteach" added.

    For each of up to `topics` exercises that a student got wrong, their sheet has a worked example
    and that many fresh `problems`.
    """
    root, chosen = Path(folder), formats_in(formats, WRITERS)
    topics, problems = whole_number(topics, "--topics", 1, 10), whole_number(problems, "--problems", 1, 10)
    sitting = current(root)
    named = root if root.name not in ("", "..") else root.resolve()
    target = Path(out) if out else named.with_name(f"{named.name}-reteach")
    needs = {
        each.sheet.code: _own_needs(each)[:topics] for each in sitting.everyone_marked() if not each.is_absent
    }
    if not needs:
        raise InputError(f'Nobody in {root} has been marked yet. Run "slopewise grade" first.')
    common = _class_needs(needs.values()) or next(filter(None, needs.values()), [])
    if not common:
        raise InputError(f"Everyone marked in {root} has full marks, so there is nothing to reteach.")

    quiz = stored_quiz(sitting.assignment, root)
    assignment = empty_assignment(quiz, new_seed(seed))
    settings = sitting.assignment.settings
    if not sitting.assignment.header.reteaches:
        settings = replace(
            settings, title=wording(settings.language).verbatim("sheet.second_title", title=settings.title)
        )
    assignment.header = replace(
        assignment.header, reteaches=True, settings=replace(settings, marking=sitting.marking)
    )
    with made_if_missing(target), locked(target):
        if earlier := earlier_work(target):
            raise InputError(
                f"{target} already holds an assignment or its files ({earlier[0]}). Choose another --out."
            )
        maker = SecondSheetMaker(assignment, quiz, problems, sitting.assignment.codes())
        people = {code: person for code, person in sitting.listed_people().items() if person or code in needs}
        for code, person in tracked(people.items(), len(people), "Drawing problems"):
            # An unnamed sheet's owner is known by its code.
            student = person or Student(code)
            maker.add(student, needs.get(code) or common[:topics], sitting.own_sheet(code).problems)
        made = write_assignment(target, assignment, 0, quiz, chosen)
    if others := [sitting.label(code) for code in people if not needs.get(code)]:
        listed = ", ".join(others[:10]) + (f" and {len(others) - 10} more" if len(others) > 10 else "")
        made.warnings.append(
            f"These have no errors on record, so their sheets take up the class's commonest: {listed}."
        )
    return made
