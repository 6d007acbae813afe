"""The commands and their options."""

import io
import sys
from contextlib import nullcontext
from typing import Any

import click

import slopewise
from slopewise.cli.marks import grade, gradebook, override, regrade, reteach
from slopewise.cli.options import column_option, json_option, seed_option, sheet_formats_option
from slopewise.cli.output import (
    ProgressBar,
    say,
    say_columns,
    say_json,
    say_listings,
    say_made,
    say_outcomes,
    say_report,
    say_summary,
    warn,
)
from slopewise.core.errors import SlopewiseError, counted
from slopewise.core.progress import progress


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # Names and maths must survive a pipe whatever the locale.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            with progress(ProgressBar()) if sys.stderr.isatty() else nullcontext():
                return super().invoke(ctx)
        except SlopewiseError as error:
            say(f"Error: {error}", to_stderr=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="slopewise")
def main() -> None:
    """Regression worksheets that differ for each student, and a grader that names the error.

    Start with "slopewise demo".
    """


@main.command()
@click.argument("folder", metavar="[DIR]", required=False)
def demo(folder: str | None) -> None:
    """Run the whole week on a sample class."""
    result = slopewise.demo(folder)
    say(f"Made {counted(result.generated.sheets, 'worksheet')} for an invented class, with answers.")
    say_summary(result.graded)
    say_outcomes(result.retaught)
    say("\nOpen these, in this order:")
    say_columns(result.files)
    say("\nFor a quiz of your own:  slopewise new quiz.toml")


@main.command("list")
@json_option
@click.option("--markdown", is_flag=True, help="Print the whole catalogue, with stories and data sets.")
def list_exercises(as_json: bool, markdown: bool) -> None:
    """List the exercises."""
    if as_json:
        say_json({"exercises": [vars(listing) for listing in slopewise.list_exercises()]})
    elif markdown:
        say(slopewise.catalogue().rstrip())
    else:
        say_listings(slopewise.list_exercises())


@main.command()
@click.argument("exercise")
@click.option("--seed", help="The same seed shows the same problem.")
def show(exercise: str, seed: str | None) -> None:
    """Show one problem with its solution and known errors."""
    say(slopewise.show(exercise, seed))


@main.command()
@click.argument("quiz", metavar="QUIZ.toml")
@click.option(
    "--from", "start_from", default="starter", metavar="NAME", help="A topic, final-exam, lesson or slides."
)
def new(quiz: str, start_from: str) -> None:
    """Write a commented starter quiz, or a ready one."""
    path = slopewise.new(quiz, start_from)
    say(f"Wrote {path}. Edit it, then run:  slopewise generate {path} --roster class.csv --out week6")


@main.command()
@click.argument("quiz", metavar="QUIZ.toml")
@click.option("--out", required=True, metavar="DIR", help="The folder to make.")
@click.option("--roster", metavar="FILE", help='The class list: a "name" column, or an LMS\'s gradebook.')
@click.option("--sheets", type=int, metavar="N", help="Make this many unnamed sheets instead.")
@column_option("name", "Pupil")
@seed_option
@sheet_formats_option
@click.option("--add", is_flag=True, help="Add late students to DIR; nobody else's sheet changes.")
@click.option("--replace", is_flag=True, help="Start again, moving the earlier assignment into a subfolder.")
def generate(**options: Any) -> None:
    """Make a different worksheet for each student."""
    say_made(slopewise.generate(**options))


@main.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--to", required=True, metavar="FORMAT", help="moodle, canvas, qti21, scorm, blackboard or json."
)
@click.option("--out", required=True, metavar="FILE", help="The file to write.")
@click.option("--choices", is_flag=True, help="For Canvas or Blackboard: ask numbers as multiple choice.")
@click.option(
    "--max-mb",
    default="2",
    show_default=True,
    metavar="N",
    help="For Moodle: start another file past this size.",
)
def export(**options: Any) -> None:
    """Export an assignment, with its answers, for an LMS."""
    exported = slopewise.export_with_steps(**options)
    warn(exported.warnings)
    first, *others = exported.files
    say(f"Wrote {first}{f' and {len(others)} more beside it' if others else ''}. The answers are inside.")
    say(f"\n{exported.steps}" if exported.steps else "Keep it from students.")


for command in (grade, regrade, override, gradebook, reteach):
    main.add_command(command)


@main.command()
@click.argument("data", metavar="DATA.csv")
@click.option("--x", metavar="COL", help="The column to predict from, by heading or number.")
@click.option("--y", metavar="COL", help="The column to predict.")
@click.option("--at", metavar="X", help="Also predict at this x.")
@click.option("--level", default="0.95", show_default=True, help="The confidence level.")
@click.option("--notation", default="ax+b", show_default=True, help="Or a+bx, b0+b1x, mx+c.")
@click.option("--plot", metavar="FILE", help="Save the plot as .png, .svg or .pdf.")
@json_option
def solve(as_json: bool, **options: Any) -> None:
    """Print a worked regression of two columns."""
    solved = slopewise.solve(**options)
    warn(solved.warnings)
    if as_json:
        say_json(solved.quantities)
    else:
        say(solved.text)


@main.command()
@click.argument("exercise", required=False)
@click.option("--draws", default=100, show_default=True, help="How many problems to draw.")
@click.option("--seed", default="1", show_default=True)
@json_option
def check(as_json: bool, **options: Any) -> None:
    """Stress-test an exercise (an id or a .py file), or the whole bank."""
    reports = slopewise.check(**options)
    if as_json:
        say_json({"exercises": [vars(report) for report in reports]})
    else:
        for report in reports:
            say_report(report)
    if any(report.errors for report in reports):
        sys.exit(1)


@main.command()
@click.argument("folder", metavar="[DIR]", default=".")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one."
)
@click.option(
    "--network", is_flag=True, help="Let the classroom's network in, and show its address as a QR code."
)
@click.option("--public-url", metavar="URL", help="The https:// address of a proxy in front of it.")
@click.option(
    "--no-practice", "practice", flag_value=False, default=True, help="Offer no practice, as during an exam."
)
def serve(**options: Any) -> None:
    """Serve pages for students and teachers.

    DIR is an assignment, or a folder that holds assignments. New ones are made inside it.
    """
    slopewise.serve(announce=say, **options)
