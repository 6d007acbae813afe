"""Filling the HTML and SVG templates."""

from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from slopewise import templates

if TYPE_CHECKING:
    from jinja2 import Environment

# These come before keys, as in Jinja, so that `columns.items()` works even with a column named "items".
_DICT_METHODS = frozenset(dir(dict))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    class ForViews(Environment):
        def getattr(self, obj: Any, attribute: str) -> Any:
            """Views are dicts, whose keys Jinja would try only after raising an AttributeError."""
            if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
                return obj[attribute]
            try:
                return getattr(obj, attribute)
            except AttributeError:
                return self.getitem(obj, attribute)

        def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
            """Jinja's own are a ChainMap, which is slow to copy at each rendering."""
            return {**self.globals, **(d or {})}

    return ForViews(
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
