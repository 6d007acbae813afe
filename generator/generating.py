"""Making an assignment folder, adding late students to one, or replacing one."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from slopewise.core.assignment import (
    ASSIGNMENT_FILE,
    MARKS_FOLDER,
    SOURCES_FOLDER,
    STUDENT_FOLDER,
    TEACHER_FOLDER,
    Assignment,
    Outline,
    Student,
    load_assignment,
)
from slopewise.core.changes import changing, locked, made_if_missing
from slopewise.core.columns import Corrections
from slopewise.core.errors import InputError
from slopewise.core.files import PathLike, read_bytes, write_file
from slopewise.core.user_values import formats_in
from slopewise.generator.ahead import add_sheets
from slopewise.generator.answer_pages import write_answer_pages
from slopewise.generator.batch import Batch
from slopewise.generator.documents import (
    WRITERS,
    write_data_files,
    write_form_setup,
    write_response_file,
)
from slopewise.generator.quiz import Quiz, parse_quiz, read_quiz
from slopewise.generator.roster import Roster, newcomers, read_roster
from slopewise.generator.sheets import empty_assignment
from slopewise.render.pdf import font_warnings

MOST_SHEETS = 20_000
MOST_PROBLEMS_IN_ALL = 200_000


@dataclass(frozen=True)
class Generated:
    folder: Path
    # How many sheets this call made.
    sheets: int
    seed: str
    # The files to open, and what each is for.
    files: dict[Path, str]
    warnings: list[str]
    # The heading of the class list's column that was taken for each thing.
    columns: dict[str, str] = field(default_factory=dict)


def _students(roster: PathLike | None, sheets: int | None, columns: Corrections) -> Roster | int:
    if (roster is None) == (sheets is None):
        raise InputError("Give either --roster FILE, for named sheets, or --sheets N, for unnamed ones.")
    if roster is not None:
        return read_roster(Path(roster), columns)
    if not isinstance(sheets, int) or not 1 <= sheets <= MOST_SHEETS:
        raise InputError(f"--sheets is {sheets}. Give a number from 1 to {MOST_SHEETS:,}.")
    return sheets


def _check_size(quiz: Quiz, sheets: int, source: object) -> None:
    problems = sheets * sum(block.count for block in quiz.blocks)
    if sheets > MOST_SHEETS or problems > MOST_PROBLEMS_IN_ALL:
        raise InputError(
            f"{source}: {sheets:,} sheets with {problems:,} problems in all is over the limit of "
            f"{MOST_SHEETS:,} sheets or {MOST_PROBLEMS_IN_ALL:,} problems. Split the class."
        )


def earlier_work(folder: Path) -> list[str]:
    owned = [folder / name for name in (STUDENT_FOLDER, TEACHER_FOLDER, MARKS_FOLDER, "responses.csv")]
    return [path.name for path in (*owned, *folder.glob("responses-from-*.csv")) if path.exists()]


def new_seed(seed: int | str | None) -> str:
    return str(secrets.randbelow(10**18) if seed is None else seed)


def stored_quiz(assignment: Assignment, folder: Path) -> Quiz:
    return parse_quiz(
        assignment.header.quiz, f"the quiz stored in {folder}", folder / SOURCES_FOLDER, is_stored=True
    )


def write_assignment(
    folder: Path, assignment: Assignment, start: int, quiz: Quiz, formats: Sequence[str]
) -> Generated:
    """Write the sheets from `start` on into a locked folder. A new assignment moves any earlier one aside."""
    warnings: list[str] = []
    with changing(folder) as change:
        batch = Batch(assignment, start, change.draft)
        for write in (
            *(WRITERS[name] for name in formats),
            *([write_answer_pages] if formats and assignment.settings.answer_page else []),
            write_data_files,
            write_response_file,
            write_form_setup,
        ):
            write(batch)
        for name, source in quiz.sources.files().items():
            write_file(change.draft / SOURCES_FOLDER / name, read_bytes(source))
        write_file(change.draft / ASSIGNMENT_FILE, assignment.as_file())
        if "pdf" in formats or (formats and assignment.settings.answer_page):
            names = (sheet.student.name for sheet in assignment.decoded(Outline, start) if sheet.student)
            warnings += font_warnings([assignment.settings.title, *names])
        if not start and (earlier := earlier_work(folder)):
            change.retired = earlier
            change.shelf = next(
                name for number in count(1) if not (folder / (name := f"replaced-{number}")).exists()
            )
            warnings.append(f"The earlier assignment is now in {folder / change.shelf}.")
    files = {folder / name: purpose for name, purpose in sorted(batch.main_files.items())}
    return Generated(folder, len(assignment.lines) - start, assignment.header.seed, files, warnings)


def generate(
    quiz: PathLike,
    out: PathLike,
    roster: PathLike | None = None,
    sheets: int | None = None,
    seed: int | str | None = None,
    formats: str | Iterable[str] = ("pdf", "html"),
    add: bool = False,
    replace: bool = False,
    columns: Corrections | None = None,
    trusted: bool = True,
) -> Generated:
    """Make a sheet for each student on the roster, or that many unnamed `sheets`, in the folder `out`.

    `add` gives sheets to late students in an existing assignment. `replace` starts again, and moves
    the earlier assignment into a subfolder. A quiz that isn't `trusted` may name no folder or file.
    """
    folder, chosen = Path(out), formats_in(formats, WRITERS)
    if add and replace:
        raise InputError("Give --add or --replace, not both.")
    parsed, listed = read_quiz(Path(quiz), trusted), _students(roster, sheets, columns or {})
    students: Sequence[Student | None] = listed.students if isinstance(listed, Roster) else [None] * listed
    warnings, taken = (listed.warnings, listed.columns) if isinstance(listed, Roster) else ([], {})
    with made_if_missing(folder), locked(folder):
        if add:
            assignment = load_assignment(folder)
            if parsed.text != assignment.header.quiz:
                warnings.append(
                    f"The quiz file has changed since {folder} was made. The new sheets follow the quiz as "
                    f"it was then, so that the whole class has the same questions."
                )
            parsed = stored_quiz(assignment, folder)
            if isinstance(listed, Roster):
                students, doubts = newcomers(
                    listed.students, (each.student for each in assignment.decoded(Outline) if each.student)
                )
                warnings += doubts
            if not students:
                return Generated(
                    folder,
                    0,
                    assignment.header.seed,
                    {},
                    [*warnings, f"Everyone in {roster} already has a sheet."],
                )
        elif (earlier := earlier_work(folder)) and not replace:
            raise InputError(
                f"{folder} already holds an assignment or its files ({earlier[0]}). Choose another --out, "
                "give --add for late students, or give --replace to start again."
            )
        else:
            assignment = empty_assignment(parsed, new_seed(seed))
        start = len(assignment.lines)
        _check_size(parsed, start + len(students), roster or quiz)
        warnings += add_sheets(assignment, parsed, students)
        made = write_assignment(folder, assignment, start, parsed, chosen)
    return Generated(folder, made.sheets, made.seed, made.files, warnings + made.warnings, taken)
