"""An assignment as the JSON that docs/python.md describes."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from slopewise.core.assignment import Assignment, Sheet
from slopewise.core.numbers import json_number
from slopewise.core.problem import Part, Problem, Range
from slopewise.render.markup import to_text


def _ends(within: Range | None) -> list[str] | None:
    return [f"{end:f}".rstrip("0").rstrip(".") for end in within] if within else None


def _one_or_both(values: Sequence[object]) -> object:
    return values[0] if len(values) == 1 else values


def _part(part: Part) -> dict[str, Any]:
    entry = {
        "id": part.id,
        "name": part.name,
        "kind": part.kind,
        "decimals": part.places,
        "points": json_number(part.points),
        "prompt": part.prompt,
    }
    if part.option_texts:
        chosen = ((each.misconception, part.letters(each.values)) for each in part.wrong)
        return entry | {
            "kind": "choice" if part.offered else part.kind,
            **({"rows": [to_text(text) for text in part.row_texts]} if part.row_texts else {}),
            "options": [to_text(text) for text in part.option_texts],
            "key": part.letters(part.keys),
            "wrong": [{"misconception": name, "value": letters} for name, letters in chosen if letters],
        }
    if part.leeway:
        entry["leeway"] = part.leeway
    wrong = [
        {
            "misconception": each.misconception,
            "value": _one_or_both(each.values),
            "range": _one_or_both([_ends(within) for within in each.ranges]),
        }
        for each in part.wrong
    ]
    exact = {"radical": part.radical} if part.radical else {}
    accept = _one_or_both([_ends(within) for within in part.accept])
    return entry | {"key": _one_or_both(part.keys), **exact, "accept": accept, "wrong": wrong}


def _problem(problem: Problem) -> dict[str, Any]:
    settings = dict(problem.settings)
    return {
        "code": problem.code,
        "exercise": problem.exercise,
        "story": problem.story,
        "text": problem.text,
        "figures": [figure.alt for figure in problem.figures],
        "divisor": settings.pop("divisor"),
        "working_decimals": problem.working_places,
        "given": problem.given | settings,
        "parts": [_part(part) for part in problem.parts],
    }


def _sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "code": sheet.code,
        "student": sheet.student,
        "problems": [_problem(each) for each in sheet.problems],
    }


def json_pieces(assignment: Assignment) -> Iterator[bytes]:
    encode = msgspec.json.encode
    yield b'{"title":%b,"seed":%b,"sheets":[' % (
        encode(assignment.settings.title),
        encode(assignment.header.seed),
    )
    for index, sheet in enumerate(assignment.sheets()):
        yield (b",\n" if index else b"\n") + encode(_sheet(sheet))
    yield b"\n]}\n"
