"""What the commands print."""

import json
import re
import textwrap
import time
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from slopewise.core.errors import counted

if TYPE_CHECKING:
    from slopewise.checking import Report
    from slopewise.generator.generating import Generated
    from slopewise.generator.listing import Listing
    from slopewise.grader.results import Graded

# The files have the rest.
_MOST_LISTED = 10
_MOST_SCORES = 40
_WIDTH = 100


def say(text: str = "", to_stderr: bool = False) -> None:
    """Print text in which no user's control character can command the terminal."""
    click.echo(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), err=to_stderr)


def say_json(value: object) -> None:
    click.echo(json.dumps(value))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}", to_stderr=True)


def say_columns(rows: Mapping[str, str] | Mapping[Path, str]) -> None:
    width = max((len(str(name)) for name in rows), default=0)
    for name, text in rows.items():
        say(f"  {name!s:{width}}  {text}")


def _section(heading: str, lines: list[str], most: int = _MOST_LISTED) -> None:
    if lines:
        say(f"\n{heading}")
        for line in lines[:most]:
            say(f"  {line}")
        if len(lines) > most:
            say(f"  and {len(lines) - most:,} more")


def say_taken(columns: Mapping[str, str], unused: Sequence[str] = ()) -> None:
    """Which column was taken for what. A heading that says it all isn't repeated."""
    if columns:
        taken = (
            role if heading == role else f'{role} = "{heading[:40]}"' for role, heading in columns.items()
        )
        say(textwrap.fill(f"Columns taken: {', '.join(taken)}.", _WIDTH, subsequent_indent="  "))
        rest = ", ".join(f'"{heading[:40]}"' for heading in unused[:20]) + (
            ", ..." if len(unused) > 20 else ""
        )
        say(textwrap.fill(f"{f'Not used: {rest}. ' * bool(rest)}To correct that, see --column.", _WIDTH))
        say()


def say_made(made: "Generated") -> None:
    say_taken(made.columns)
    warn(made.warnings)
    say(f"Made {counted(made.sheets, 'sheet')} in {made.folder} (seed {made.seed}).")
    say_columns(made.files)


def say_moved(graded: "Graded") -> None:
    _section("Marks that moved", [*map(str, graded.moved)], _MOST_SCORES)


def say_outcomes(graded: "Graded") -> None:
    _section(
        "After reteaching",
        [
            f"{len(each.gone):3} gone, {len(each.remains)} still there, {len(each.unclear)} unclear  "
            f"{graded.descriptions[each.misconception]}"
            for each in graded.outcomes
        ],
    )


def say_summary(graded: "Graded") -> None:
    present = graded.present
    if not present:
        say("No answers were found, so nobody was marked.")
        return
    is_level = len({student.out_of for student in present}) == 1
    scores = [student.score if is_level else round(100 * student.share) for student in present]
    scale = f"out of {present[0].out_of:.4g}" if is_level else "in percent"
    say(
        f"Marked {counted(len(present), 'student')} {scale}: "
        f"mean {sum(scores) / len(scores):.1f}, lowest {min(scores):.4g}, highest {max(scores):.4g}."
    )
    if len(present) <= _MOST_SCORES:
        _section(
            "Scores",
            [f"{s:6.4g}  {each.label}" for s, each in zip(scores, present, strict=True)],
            _MOST_SCORES,
        )
    say_outcomes(graded)
    _section(
        "Commonest errors",
        [
            f"{counted(len(students), 'student'):>12}  {graded.descriptions[name]} ({name})"
            for name, students in graded.holders().items()
        ],
    )
    _section(
        "Unreadable answers, which got no marks",
        [f"{student.label}, {part.id}: {part.typed[:60]!r}" for student, part in graded.unreadable()],
    )
    _section(
        "Marks that differ from the LMS's",
        [
            f"{each.student}: {each.ours:g} here, {each.lms:g} there, out of {each.out_of:g}"
            + "".join(f"; {part} {reason}" for part, reason in list(each.parts.items())[:4])
            for each in graded.lms_differences
        ],
        _MOST_SCORES,
    )
    _section("No answers from", graded.absent)


class ProgressBar:
    """On a terminal, once a job has run long enough for someone to wonder."""

    def __init__(self) -> None:
        self._next_draw = time.monotonic() + 0.5
        self._is_drawn = False

    def __call__(self, label: str, done: int, total: int) -> None:
        if done == total:
            if self._is_drawn:
                click.echo(f"\r{'':78}\r", err=True, nl=False)
            self._is_drawn = False
        elif time.monotonic() >= self._next_draw:
            self._next_draw, self._is_drawn = time.monotonic() + 0.1, True
            click.echo(
                f"\r{label:24} [{'#' * (30 * done // total):-<30}] {done:,} of {total:,}", err=True, nl=False
            )


def say_listings(listings: "list[Listing]") -> None:
    width = max(len(each.id) for each in listings)
    for topic, found in groupby(listings, key=lambda each: each.topic):
        say(topic)
        for each in found:
            say(f"  {each.id:{width}}  {'*' * each.difficulty:3}  {each.title}")
    say("\nMore stars are harder. To see one:  slopewise show EXERCISE")


def say_report(report: "Report") -> None:
    say(
        f"{report.exercise}: {counted(len(report.errors), 'error')}; {report.distinct} distinct problems in "
        f"{report.draws}; {report.redraw_rate:.0%} of draws redrawn"
    )
    findings = {
        "ERROR": report.errors,
        "never shown": report.never_shown,
        "always collide": [" and ".join(pair) for pair in report.colliding],
        "implausible": report.implausible,
        "redrawn": [f"{count} times: {reason}" for reason, count in report.redraws.items()][:3],
    }
    for heading, lines in findings.items():
        for line in lines:
            say(f"  {heading}: {line}")
