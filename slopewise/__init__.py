"""Regression worksheets that differ for each student, and a grader that names the error.

Each command is a function here. Modules load on first use, so importing this is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slopewise.checking import check
    from slopewise.core.errors import AuthorError, InputError, SlopewiseError
    from slopewise.core.problem import Verdict
    from slopewise.core.progress import progress
    from slopewise.generator.exporting import export, export_with_steps
    from slopewise.generator.generating import generate
    from slopewise.generator.listing import catalogue, list_exercises
    from slopewise.generator.showing import show
    from slopewise.generator.solving import solve
    from slopewise.generator.starters import new
    from slopewise.grader.grading import enter, grade, override, override_from, regrade
    from slopewise.grader.reports.gradebook import gradebook
    from slopewise.grader.single_answer import check_answer
    from slopewise.reteaching import reteach
    from slopewise.sample_class import demo
    from slopewise.web.serving import serve

_HOMES = {
    "AuthorError": "core.errors",
    "InputError": "core.errors",
    "SlopewiseError": "core.errors",
    "Verdict": "core.problem",
    "catalogue": "generator.listing",
    "check": "checking",
    "check_answer": "grader.single_answer",
    "demo": "sample_class",
    "enter": "grader.grading",
    "export": "generator.exporting",
    "export_with_steps": "generator.exporting",
    "generate": "generator.generating",
    "grade": "grader.grading",
    "gradebook": "grader.reports.gradebook",
    "list_exercises": "generator.listing",
    "new": "generator.starters",
    "override": "grader.grading",
    "override_from": "grader.grading",
    "progress": "core.progress",
    "regrade": "grader.grading",
    "reteach": "reteaching",
    "serve": "web.serving",
    "show": "generator.showing",
    "solve": "generator.solving",
}

__all__ = [
    "AuthorError",
    "InputError",
    "SlopewiseError",
    "Verdict",
    "catalogue",
    "check",
    "check_answer",
    "demo",
    "enter",
    "export",
    "export_with_steps",
    "generate",
    "grade",
    "gradebook",
    "list_exercises",
    "new",
    "override",
    "override_from",
    "progress",
    "regrade",
    "reteach",
    "serve",
    "show",
    "solve",
]


def __getattr__(name: str) -> object:
    # `list` is the command's own name, kept out of __all__ so that it can't hide the built-in.
    name = "list_exercises" if name == "list" else name
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
