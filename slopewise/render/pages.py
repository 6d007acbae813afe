"""Filling the HTML and SVG templates."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from slopewise import templates

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(templates.FOLDER),
        autoescape=lambda name: not str(name).endswith(".txt"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render_template(name: str, /, **values: object) -> str:
    return _environment().get_template(name).render(values)


def stream_template(path: Path, name: str, /, **values: object) -> None:
    """Write a page too long to hold in memory."""
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(_environment().get_template(name).generate(values))
