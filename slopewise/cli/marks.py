"""The commands that follow the students' answers."""

from typing import TYPE_CHECKING, Any

import click

import slopewise
from slopewise.cli.options import (
    column_option,
    feedback_formats_option,
    repeats_option,
    seed_option,
    sheet_formats_option,
)
from slopewise.cli.output import say, say_columns, say_json, say_made, say_moved, say_summary, say_taken, warn
from slopewise.core.errors import InputError, counted

if TYPE_CHECKING:
    from slopewise.grader.results import Graded

_folder = click.argument("folder", metavar="DIR")


@click.command()
@_folder
@click.argument("responses")
@column_option("1a", "Slope")
@repeats_option
@feedback_formats_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON and store nothing.")
def grade(as_json: bool, **options: Any) -> None:
    """Mark a response file, and write marks, feedback and the class report under DIR."""
    graded = slopewise.grade(store=not as_json, **options)
    if as_json:
        warn(graded.warnings)
        say_json(graded.as_json())
        return
    say_taken(graded.columns, graded.unused_columns)
    warn(graded.warnings)
    say_summary(graded)
    say_moved(graded)
    say()
    say_columns(graded.files)


def _say_regraded(graded: "Graded") -> None:
    warn(graded.warnings)
    moved = f"The marks of {len(graded.moved):,} moved." if graded.moved else "No marks moved."
    say(
        f"Regraded {counted(len(graded.present), 'student')}, and brought the feedback and report up to "
        f"date. {moved}"
    )
    say_moved(graded)


@click.command()
@_folder
@click.option(
    "--void", multiple=True, metavar="PROBLEM", help="Don't count this problem (3), part (3b) or exercise."
)
@click.option("--restore", multiple=True, metavar="PROBLEM", help="Count a voided one again.")
@click.option("--band/--no-band", default=None, help="Whether to accept what early rounding gives.")
@click.option(
    "--follow-through/--no-follow-through",
    default=None,
    help="Whether right work on a wrong answer earns marks.",
)
@click.option("--imprecise-credit", metavar="SHARE", help="The credit for too few places, from 0 to 1.")
@repeats_option
@click.option(
    "--withdraw", multiple=True, metavar="FILE", help="Stop counting a response file that was graded."
)
@feedback_formats_option
def regrade(**options: Any) -> None:
    """Mark again under other rules, and show whose marks moved.

    This also takes in any points that you have written into marks/review.csv.
    """
    _say_regraded(slopewise.regrade(**options))


@click.command()
@_folder
@click.argument("student", required=False)
@click.argument("part", required=False)
@click.argument("points", required=False)
@click.option("--reason", default="", help="Needed: why, for your record. The student doesn't see it.")
@click.option(
    "--meant", default="", metavar="ANSWER", help="Mark this in place of what was typed; leave out POINTS."
)
@click.option("--undo", is_flag=True, help="Take back the mark that you gave; leave out POINTS.")
@click.option(
    "--from", "table", metavar="FILE", help="Many at once, from columns code, part, points and reason."
)
def override(
    folder: str,
    student: str | None,
    part: str | None,
    points: str | None,
    reason: str,
    meant: str,
    undo: bool,
    table: str | None,
) -> None:
    """Give a part's mark by hand. STUDENT is a code, id, email or name."""
    if table and not (student or undo):
        _say_regraded(slopewise.override_from(folder, table))
    elif student and part and not table and [points is not None, bool(meant), undo].count(True) == 1:
        _say_regraded(slopewise.override(folder, student, part, points, reason or "taken back" * undo, meant))
    else:
        raise InputError(
            f'Give the student, the part and the points, as in: slopewise override {folder} "Ana Lima" 2b '
            f'0.5 --reason "right on paper". Or give --from FILE.'
        )


@click.command()
@_folder
@click.argument("export", metavar="EXPORT")
@click.option("--column", metavar="HEADING", help="The column to fill, by its heading or letter.")
@click.option("--out-of", metavar="N", help="Scale the marks to this, where the export doesn't say.")
@click.option("--out", metavar="FILE", help="The file to write. By default it goes in DIR/marks.")
def gradebook(**options: Any) -> None:
    """Fill the marks into a gradebook exported from Moodle, Canvas, Blackboard or Brightspace."""
    filled = slopewise.gradebook(**options)
    warn(filled.warnings)
    scale = (
        f"out of {filled.out_of}"
        if filled.out_of
        else "as points; if the LMS has another maximum, give --out-of"
    )
    say(f'Filled {counted(filled.students, "mark")} into "{filled.column}", {scale}.')
    say(f"Import {filled.path} into the gradebook.")


@click.command()
@_folder
@click.option("--out", metavar="DIR2", help='The folder to make. By default DIR with "-reteach" added.')
@click.option("--topics", default=3, show_default=True, help="The most exercises that a student goes over.")
@click.option("--problems", default=2, show_default=True, help="Fresh problems after each worked example.")
@seed_option
@sheet_formats_option
def reteach(**options: Any) -> None:
    """Make second sheets, each aimed at its student's own errors."""
    say_made(slopewise.reteach(**options))
