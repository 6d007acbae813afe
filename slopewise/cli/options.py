"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
seed_option = click.option(
    "--seed", metavar="S", help="The same seed gives the same sheets. Random if left out."
)
sheet_formats_option = click.option(
    "--format", "formats", default="pdf,html", show_default=True, help="Any of pdf, html and docx, or none."
)
feedback_formats_option = click.option(
    "--format", "formats", help="Feedback as pdf, html, both (at first) or none. Remembered."
)
repeats_option = click.option(
    "--repeats",
    metavar="WHICH",
    help="Which of a student's submissions counts: last (at first), first or best. Remembered.",
)


def _corrections(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in value for value in values):
        raise click.BadParameter(
            'write what the column holds, "=" and its heading, as in --column "id=Student no".'
        )
    return {role.strip(): heading for role, _, heading in (value.partition("=") for value in values)}


def column_option(role: str, heading: str) -> Callable[[Any], Any]:
    return click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="WHAT=HEADING",
        callback=_corrections,
        help=f"Which column holds what, by heading or letter: {role}={heading}, id=C, or email= for none.",
    )
