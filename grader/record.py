"""What an assignment's folder remembers of grading: every answer as it came, and the teacher's decisions."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from slopewise.core.assignment import MARKS_FOLDER, Marking, Student
from slopewise.core.errors import InputError
from slopewise.core.files import read_bytes
from slopewise.core.marks import Answers
from slopewise.grader.online import ONLINE_FILE, OnlineStore, Work
from slopewise.grader.typed import is_blank

ANSWERS_FILE = f"{MARKS_FOLDER}/answers.json"
DECISIONS_FILE = f"{MARKS_FOLDER}/decisions.json"
REVIEW_FILE = f"{MARKS_FOLDER}/review.csv"
ANSWERS_FORMAT = 2
DECISIONS_FORMAT = 1
REPEATS = ("last", "first", "best")


_Shape = TypeVar("_Shape", bound=Struct)


def has_answers(answers: Answers) -> bool:
    return not all(map(is_blank, answers.values()))


class Submission(Struct, omit_defaults=True):
    # The response file that it came from.
    source: str
    answers: Answers
    # As the file writes it.
    time: str = ""
    # Whom the file names, where the sheet has no name.
    who: Student | None = None
    # Where an LMS chose the problems: the code of each part's.
    drawn: dict[str, str] = field(default_factory=dict)
    # Whether it asked each number as a question of its own, as Canvas does.
    is_split: bool = False
    # Its own score and maximum, and its points for each part if it tells them.
    lms_score: tuple[float, float] | None = None
    lms_points: dict[str, float] = field(default_factory=dict)
    # For each part that a scan left in doubt: why, and the file with its picture.
    doubts: dict[str, tuple[str, str]] = field(default_factory=dict)
    # Kept, but no longer counted: the file was corrected or taken back.
    withdrawn: bool = False


class Override(Struct, omit_defaults=True):
    code: str
    part: str
    # With neither these nor `meant`, it takes an earlier override back.
    points: Fraction | None
    reason: str
    time: str
    # The answer that the teacher had before them.
    typed: str = ""
    # What the teacher reads that answer as, to be marked in its place.
    meant: str = ""


class Given(Struct):
    """A student's points when last graded, and a digest of the feedback then written."""

    points: dict[str, float]
    digest: str
    out_of: float = 0


class Decisions(Struct):
    format: int = DECISIONS_FORMAT
    # None while the quiz file's own rules stand.
    marking: Marking | None = None
    repeats: str = REPEATS[0]
    voided: list[str] = field(default_factory=list)
    # In the order made; the last for a part stands.
    overrides: list[Override] = field(default_factory=list)
    feedback_formats: list[str] = field(default_factory=lambda: ["pdf", "html"])
    given: dict[str, Given] = field(default_factory=dict)

    def standing_overrides(self) -> dict[str, dict[str, Override]]:
        """By student's code, then by part."""
        standing: dict[str, dict[str, Override]] = {}
        for each in {(each.code, each.part): each for each in self.overrides}.values():
            if each.points is not None or each.meant:
                standing.setdefault(each.code, {})[each.part] = each
        return standing


class _Version(Struct):
    format: int


class _AnswersOfFormat1(Struct):
    submissions: dict[str, Submission]


class _Answers(Struct):
    format: int
    submissions: dict[str, list[Submission]]


@dataclasses.dataclass
class Record:
    # By student's code, earliest first.
    submissions: dict[str, list[Submission]]
    decisions: Decisions
    # What was answered on the web, which has its own store and counts as earlier than any file.
    online: Mapping[str, Work] = dataclasses.field(default_factory=dict)
    # Pictures of doubtful marks that aren't stored yet, by their names in the folder.
    pictures: dict[str, bytes] = dataclasses.field(default_factory=dict)

    def counted(self, code: str) -> list[Submission]:
        online = (
            [Submission("", answers) for answers in self.online[code].counted()]
            if code in self.online
            else []
        )
        return online + [each for each in self.submissions.get(code, ()) if not each.withdrawn]

    def add(self, code: str, fresh: Sequence[Submission]) -> None:
        """One student's rows of one file. Those of an earlier copy of the file are taken to be corrected."""
        held = self.submissions.setdefault(code, [])
        times = {each.time for each in fresh}
        earlier = [
            each for each in self.counted(code) if each.source == fresh[0].source and each.time in times
        ]
        if earlier == fresh:
            return
        covered = {part for each in fresh for part in each.answers}
        for old in earlier:
            if old in fresh or not has_answers(old.answers):
                held.remove(old)
                continue
            # A file with only some of the columns leaves the other parts as they were.
            if rest := {part: text for part, text in old.answers.items() if part not in covered}:
                held.append(replace(old, answers=rest))
            old.withdrawn = True
        held += fresh

    def files(self) -> Iterable[tuple[str, bytes]]:
        yield from self.pictures.items()
        for name, content in (
            (ANSWERS_FILE, _Answers(ANSWERS_FORMAT, self.submissions)),
            (DECISIONS_FILE, self.decisions),
        ):
            yield name, msgspec.json.format(msgspec.json.encode(content, enc_hook=str))


def _decoded(path: Path, shapes: dict[int, type[_Shape]]) -> _Shape:
    data = read_bytes(path)
    try:
        version = msgspec.json.decode(data, type=_Version).format
        if version not in shapes:
            raise InputError(f"{path} was made by a newer Slopewise. Upgrade Slopewise to open it.")
        return msgspec.json.decode(data, type=shapes[version], dec_hook=lambda kind, text: Fraction(text))
    except (msgspec.DecodeError, ValueError) as error:
        raise InputError(
            f"{path} is damaged ({error}). Restore it from a backup, or move it away and grade again."
        ) from None


def load_decisions(folder: Path) -> Decisions:
    path = folder / DECISIONS_FILE
    return _decoded(path, {DECISIONS_FORMAT: Decisions}) if path.exists() else Decisions()


def load_files(folder: Path) -> Record:
    """The record without what was answered on the web."""
    path = folder / ANSWERS_FILE
    shapes: dict[int, type[Struct]] = {1: _AnswersOfFormat1, ANSWERS_FORMAT: _Answers}
    stored = _decoded(path, shapes) if path.exists() else None
    if isinstance(stored, _AnswersOfFormat1):
        return Record({code: [each] for code, each in stored.submissions.items()}, load_decisions(folder))
    return Record(stored.submissions if isinstance(stored, _Answers) else {}, load_decisions(folder))


def load_record(folder: Path) -> Record:
    record = load_files(folder)
    if (folder / ONLINE_FILE).exists():
        with closing(OnlineStore(folder)) as store:
            record.online = store.work()
    return record
