"""Answers to try in an LMS, each with the mark that the grader gives it."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from slopewise.core.assignment import Sheet, load_assignment
from slopewise.grader.marked import MarkedSheet
from slopewise.render.markup import to_text


@dataclass
class Case:
    code: str
    part: dict
    # "right", "rounded", "rough", "percent", "edge", "outside" or "wrong".
    why: str
    # For each of the part's boxes: a typed number, a letter, or a list of letters.
    boxes: list
    # Where those boxes start among the problem's, and how many it has in all.
    first: int
    total: int
    credit: float
    # The start of the sentence that names each error that the grader found.
    named: list


def _rounded(value, places):
    return f"{Decimal(Fraction(value).numerator) / Fraction(value).denominator:.{places}f}"


def _as_list(value):
    return value if isinstance(value, list) else [value]


def _chosen(part, letters):
    if part["kind"] == "matching":
        return [each[-1] for each in letters.split()]
    return [letters.split(", ")] if part["kind"] == "multiple" else [letters]


def _answers(part):
    if "options" in part:
        yield "right", _chosen(part, part["key"])
        yield from (("wrong", _chosen(part, each["value"])) for each in part["wrong"] if each["value"])
        if part["kind"] == "multiple":
            yield "wrong", [list("ABCDEFGH"[: len(part["options"])])]
        return
    places, keys = part["decimals"], [_rounded(each, part["decimals"]) for each in _as_list(part["key"])]
    yield "right", keys
    yield from (("wrong", [_rounded(v, places) for v in _as_list(each["value"])]) for each in part["wrong"])
    if part["kind"] == "proportion":
        yield "percent", [f"{Decimal(keys[0]) * 100:f}"]
    for slot, ends in enumerate(part["accept"] if len(keys) > 1 else [part["accept"]]):
        unit = Decimal(1).scaleb(-places)
        tries = [("rough", _rounded(_as_list(part["key"])[slot], max(0, places - 1)))]
        for end, inwards in zip(map(Decimal, ends), (1, -1), strict=True):
            tries += [("edge", f"{end:f}"), ("outside", f"{end - inwards * unit / 10**5:f}")]
            tries += [("rounded", _rounded(end + inwards * unit / 2, places))]
        yield from ((why, [*keys[:slot], text, *keys[slot + 1 :]]) for why, text in tries)


def _typed(part, boxes):
    if part["kind"] == "matching":
        return " ".join(f"{row}{letter}" for row, letter in enumerate(boxes, 1))
    form = {"line": "y = ({})x + ({})", "interval": "({}; {})"}.get(part["kind"], "{}")
    return ", ".join(boxes[0]) if part["kind"] == "multiple" else form.format(*boxes)


def cases(folder, sheets):
    """`sheets` are as `export --to json` gives them."""
    assignment = load_assignment(folder)
    for exported in (each for sheet in sheets for each in sheet["problems"]):
        alone = Sheet("", None, [assignment.problem(exported["code"])])
        parts = [each for each in exported["parts"] if each["kind"] != "drawing"]
        sizes = [len(next(_answers(part))[1]) for part in parts]
        for index, part in enumerate(parts):
            for why, boxes in _answers(part):
                if part["kind"] == "interval" and Decimal(boxes[0]) >= Decimal(boxes[1]):
                    continue
                (marked,) = MarkedSheet(assignment, alone, {part["id"]: _typed(part, boxes)}).problems
                (mark,) = (each.mark for each in marked.parts if each.mark.part.id == part["id"])
                named = [to_text(marked.telling.misconception(each, "did")) for each in mark.misconceptions]
                yield Case(
                    exported["code"],
                    part,
                    why,
                    boxes,
                    sum(sizes[:index]),
                    sum(sizes),
                    float(mark.credit),
                    named,
                )
