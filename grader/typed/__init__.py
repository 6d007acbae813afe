"""Reading what students type. Nothing here sees the key, so no answer is read to fit it."""

from slopewise.grader.typed.choices import read_choice, read_matches, read_selection
from slopewise.grader.typed.cleaning import is_blank
from slopewise.grader.typed.damage import spreadsheet_damage
from slopewise.grader.typed.expression import NotStraight
from slopewise.grader.typed.intervals import read_interval, read_points
from slopewise.grader.typed.language import Context, Unreadable, reading_in
from slopewise.grader.typed.lines import read_line
from slopewise.grader.typed.numbers import read_number

__all__ = [
    "Context",
    "NotStraight",
    "Unreadable",
    "is_blank",
    "read_choice",
    "read_interval",
    "read_line",
    "read_matches",
    "read_number",
    "read_points",
    "read_selection",
    "reading_in",
    "spreadsheet_damage",
]
