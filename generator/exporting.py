"""Exporting a stored assignment."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from slopewise.core.assignment import ASSIGNMENT_FILE, MARKS_FOLDER, STUDENT_FOLDER, load_assignment
from slopewise.core.errors import InputError
from slopewise.core.files import PathLike, write_file, writing
from slopewise.core.numbers import short_text
from slopewise.core.user_values import exact_number, one_of
from slopewise.generator.json_export import json_pieces

LMS_FORMATS = ("moodle", "canvas", "qti21", "scorm", "blackboard")
_WITH_CHOICES = ("canvas", "blackboard")


@dataclass(frozen=True)
class Exported:
    # The file asked for comes first.
    files: list[Path]
    # What was left out or changed, and why.
    warnings: list[str]
    # How to import it, the settings that show its feedback, and what the format drops.
    steps: str


def _check_target(source: Path, target: Path) -> None:
    place = target.resolve()
    if place == (source / ASSIGNMENT_FILE).resolve() or place.parent == (source / MARKS_FOLDER).resolve():
        raise InputError(f"{target} is the assignment itself, or among its marks. Choose another --out.")
    if place.is_relative_to((source / STUDENT_FOLDER).resolve()):
        raise InputError(
            f"{target} is among the students' files, and an export has the answers. Choose another --out."
        )
    if target.is_dir():
        raise InputError(f"{target} is a folder. Give --out the name of a file.")


def _move_beside(draft: Path, target: Path) -> list[Path]:
    """The finished files, put in place. A folder counts as one."""
    names = sorted((path.name for path in draft.iterdir()), key=lambda name: (len(name), name))
    for path in sorted(draft.rglob("*")):
        final = target.parent / path.relative_to(draft)
        if path.is_dir():
            final.mkdir(exist_ok=True)
        else:
            path.replace(final)
    return [target.parent / name for name in names]


def _leftovers(target: Path, written: list[Path]) -> list[str]:
    numbered = re.compile(rf"{re.escape(target.stem)}-\d+{re.escape(target.suffix)}")
    stale = sorted(
        path.name for path in target.parent.iterdir() if numbered.fullmatch(path.name) and path not in written
    )
    return [
        f"{', '.join(stale[:5])} beside it came from another export. Don't import them with this one."
    ] * bool(stale)


def export_with_steps(
    folder: PathLike, to: str, out: PathLike, choices: bool = False, max_mb: str | float = 2
) -> Exported:
    """Write the assignment, answers included, to the file `out` in the format `to`.

    `choices` asks numbers as multiple choice, for Canvas or Blackboard. A Moodle export goes on in
    further files once one reaches `max_mb` megabytes.
    """
    form, source, target = one_of(to, "--to", ["json", *LMS_FORMATS]), Path(folder), Path(out)
    if choices and form not in _WITH_CHOICES:
        raise InputError(
            f"--choices is for {' and '.join(_WITH_CHOICES)}. For other formats, put choices = true in the "
            f"quiz file."
        )
    if (megabytes := exact_number(max_mb, "--max-mb")) <= 0:
        raise InputError(f"--max-mb is {max_mb}. Give the size that your Moodle lets you upload, such as 20.")
    assignment = load_assignment(source)
    _check_target(source, target)
    if form == "json":
        write_file(target, json_pieces(assignment))
        return Exported([target], [], "")
    if assignment.header.reteaches:
        raise InputError(
            f"Each sheet in {source} is meant for one student, but an LMS would deal their problems at "
            f"random. Send the files in students/each instead."
        )

    from slopewise.generator.lms.export_job import Job
    from slopewise.render.pages import render_template

    exporter: Callable[[Job], None] = getattr(
        import_module(f"slopewise.generator.lms.{form}"), f"export_{form}"
    )
    with writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".slopewise-", dir=target.parent) as draft:
            job = Job(assignment, Path(draft), target, choices, int(megabytes * 10**6))
            exporter(job)
            if not job.points:
                raise InputError(
                    f"Nothing in {source} can be exported to {form}. {' '.join(job.notes.in_order())}"
                )
            files = _move_beside(job.draft, target)
    steps = render_template(
        f"lms/steps/{form}.txt",
        title=assignment.settings.title,
        folder=source,
        files=files,
        points={number: short_text(points, 4) for number, points in job.points.items()},
        choices=choices,
    )
    return Exported(files, [*job.notes.in_order(), *_leftovers(target, files)], steps)


def export(folder: PathLike, to: str, out: PathLike, choices: bool = False, max_mb: str | float = 2) -> Path:
    """As `export_with_steps`, but returns just the path."""
    return export_with_steps(folder, to, out, choices, max_mb).files[0]
