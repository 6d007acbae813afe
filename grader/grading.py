"""The teacher's commands on marks: grade, regrade and override."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from slopewise.core.assignment import load_assignment
from slopewise.core.changes import changing
from slopewise.core.columns import Corrections
from slopewise.core.errors import InputError, counted, suggestion
from slopewise.core.files import PathLike, write_file
from slopewise.core.marks import Answers
from slopewise.core.user_values import formats_in, located, one_of, share
from slopewise.grader.class_marking import mark_class
from slopewise.grader.overrides import Overrider, opened
from slopewise.grader.policy import void_target
from slopewise.grader.publishing import publish
from slopewise.grader.record import (
    REPEATS,
    Decisions,
    Record,
    Submission,
    has_answers,
    load_decisions,
)
from slopewise.grader.reports.feedback_pages import FORMATS
from slopewise.grader.responses import Responses, read_responses
from slopewise.grader.results import Graded
from slopewise.grader.sitting import Sitting

KEYED_IN = "keyed in"
_MOST_NAMED = 20


def _settle(decisions: Decisions, repeats: str | None, formats: str | Iterable[str] | None) -> None:
    if repeats is not None:
        decisions.repeats = one_of(repeats, "--repeats", REPEATS)
    if formats is not None:
        decisions.feedback_formats = formats_in(formats, FORMATS)


def _some(codes: list[str]) -> str:
    return ", ".join(codes[:_MOST_NAMED]) + (", ..." if len(codes) > _MOST_NAMED else "")


def _take_in(record: Record, responses: Responses, source: str) -> Iterator[str]:
    """Add a file's answers to those already graded, and say where the two meet."""
    repeated = []
    for code, fresh in responses.by_code.items():
        earlier = [
            each for each in record.counted(code) if each.source != source and has_answers(each.answers)
        ]
        answered = [each.answers for each in fresh if has_answers(each.answers)]
        if any(
            earlier[-1].answers.get(part, text) != text
            for each in answered[-1:] * bool(earlier)
            for part, text in each.items()
        ):
            repeated.append(code)
        record.add(code, fresh)
    if repeated:
        yield (
            f"{source} has other answers from {counted(len(repeated), 'student')} than an earlier file: "
            f"{_some(repeated)}. The {record.decisions.repeats} submission counts (see --repeats)."
        )
    left_out = [
        code
        for code in record.submissions
        if code not in responses.by_code
        and any(each.source == source and has_answers(each.answers) for each in record.counted(code))
    ]
    if left_out:
        yield (
            f"{counted(len(left_out), 'student')} from an earlier copy of {source} had no row in this one, "
            f'and keep those answers: {_some(left_out)}. To drop them, run "slopewise regrade" with '
            f'--withdraw "{source}", '
            "then grade the file again."
        )


def _read(sitting: Sitting, source: Path, columns: Corrections) -> Graded:
    responses = read_responses(source, sitting, columns)
    warnings = [*responses.warnings, *_take_in(sitting.record, responses, source.name)]
    sitting.record.pictures |= responses.pictures
    sitting.refresh()
    return Graded(warnings=warnings, columns=responses.columns, unused_columns=responses.unused)


def grade(
    folder: PathLike,
    responses: PathLike,
    store: bool = True,
    columns: Corrections | None = None,
    repeats: str | None = None,
    formats: str | Iterable[str] | None = None,
) -> Graded:
    """Mark a response file.

    With `store`, its answers join those graded before, and everyone's marks and feedback are written
    under the folder. Without, only this file is marked and nothing is written.
    """
    root, source = Path(folder), Path(responses)
    if store:
        with opened(root) as sitting:
            _settle(sitting.record.decisions, repeats, formats)
            return publish(root, sitting, _read(sitting, source, columns or {}))
    sitting = Sitting(load_assignment(root), Record({}, load_decisions(root)))
    _settle(sitting.record.decisions, repeats, formats)
    graded = _read(sitting, source, columns or {})
    sitting.overrides = {
        code: parts for code, parts in sitting.overrides.items() if sitting.record.counted(code)
    }
    return mark_class(sitting, graded)


def _withdraw(record: Record, written: str) -> None:
    held = [each for found in record.submissions.values() for each in found if not each.withdrawn]
    name, sources = Path(written).name, {each.source: None for each in held}
    if name not in sources:
        raise InputError(
            f'No answers came from a file called "{name}". {suggestion(name, sources) if sources else ""}'
        )
    for each in held:
        each.withdrawn = each.source == name


def _listed(values: str | int | Iterable[str | int]) -> list[str]:
    return [str(values)] if isinstance(values, str | int) else [*map(str, values)]


def regrade(
    folder: PathLike,
    band: bool | None = None,
    follow_through: bool | None = None,
    imprecise_credit: str | float | None = None,
    repeats: str | None = None,
    void: str | int | Iterable[str | int] = (),
    restore: str | int | Iterable[str | int] = (),
    withdraw: str | Iterable[str] = (),
    formats: str | Iterable[str] | None = None,
) -> Graded:
    """Mark the stored answers again. What is given holds from now on; `.moved` says whose marks did."""
    root = Path(folder)
    with opened(root) as sitting:
        assignment, decisions = sitting.assignment, sitting.record.decisions
        _settle(decisions, repeats, formats)
        credit = None if imprecise_credit is None else share(str(imprecise_credit), "--imprecise-credit")
        rules = {"band": band, "follow_through": follow_through, "imprecise_credit": credit}
        if changed := {name: value for name, value in rules.items() if value is not None}:
            decisions.marking = replace(sitting.marking, **changed)
        for target in (void_target(assignment, each) for each in _listed(restore)):
            if target not in decisions.voided:
                raise InputError(
                    f"{target} isn't voided. Those that are: {', '.join(decisions.voided) or 'none'}."
                )
            decisions.voided.remove(target)
        decisions.voided = [
            *dict.fromkeys([*decisions.voided, *(void_target(assignment, each) for each in _listed(void))])
        ]
        for each in _listed(withdraw):
            _withdraw(sitting.record, each)
        sitting.refresh()
        return publish(root, sitting, Graded())


def _stored(root: Path, sitting: Sitting, refresh: bool) -> Graded:
    if refresh:
        return publish(root, sitting, Graded())
    with changing(root) as change:
        for name, content in sitting.record.files():
            write_file(change.draft / name, content)
    return Graded()


def enter(folder: PathLike, student: str, answers: Answers, refresh: bool = True) -> Graded:
    """Record one student's paper, as typed in by the teacher. Doing so again corrects it.

    Without `refresh`, the marks and feedback under the folder wait for the next `regrade`.
    """
    root = Path(folder)
    with opened(root) as sitting:
        with located(str(root)):
            code = Overrider(sitting).code_of(student.strip())
        if strays := answers.keys() - {part.id for part in sitting.own_sheet(code).parts}:
            raise InputError(f"{root}: {sitting.label(code)} has no part {', '.join(sorted(strays)[:5])}.")
        sitting.record.add(code, [Submission(KEYED_IN, dict(answers))])
        return _stored(root, sitting, refresh)


def override(
    folder: PathLike,
    student: str,
    part: str,
    points: str | float | Fraction | None,
    reason: str,
    meant: str = "",
    refresh: bool = True,
) -> Graded:
    """Give one part's points by hand, or have what the student `meant` marked; with neither, take that back.

    `student` is a code, id, email or name.
    """
    root = Path(folder)
    with opened(root) as sitting:
        with located(str(root)):
            overrider = Overrider(sitting)
            sitting.override(
                [overrider.make(overrider.code_of(student.strip()), part, points, reason, meant)]
            )
        return _stored(root, sitting, refresh)


def override_from(folder: PathLike, table: PathLike) -> Graded:
    """Give marks by hand from a table of code (or id, email or name), part, points and reason."""
    root = Path(folder)
    with opened(root) as sitting:
        overrides = list(Overrider(sitting).from_table(Path(table)))
        if not overrides:
            raise InputError(f"{table}: no row has its points filled in.")
        sitting.override(overrides)
        return publish(root, sitting, Graded())
