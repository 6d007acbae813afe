"""The worked solution: each step on the way to the parts, with its arithmetic."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase

from slopewise.core.arithmetic import Arithmetic
from slopewise.core.formula import Formula, formula
from slopewise.core.problem import Part, Problem
from slopewise.core.steps import Kind
from slopewise.render.equations import input_texts, number_text, working_places
from slopewise.render.markup import TEXT
from slopewise.render.telling import Telling, in_prose, markdown_table

_LONGEST_TABLE = 20


@dataclass(frozen=True)
class Line:
    step: str
    words: str
    working: str


@dataclass(frozen=True)
class WorkedSolution:
    # The columns and their totals, or nothing.
    table: str
    lines: list[Line]


@cache
def _summand(whole: Formula) -> Formula | None:
    """What a step adds up, if it is just a sum over the data."""
    match whole.tree:
        case ast.Call(ast.Name("sum"), [term]):
            return formula(ast.unparse(term))
    return None


def _sums_table(telling: Telling, sums: Mapping[str, Formula], columns: Sequence[str]) -> str:
    """A column for each sum's terms, after any columns of data that aren't summed themselves."""
    summed = {term.text for term in sums.values()}
    terms = [*(formula(name) for name in columns if name not in summed), *sums.values()]
    shared = {name: telling.values[name] for term in terms for name in term.inputs}
    rows = [
        shared | dict(zip(columns, row, strict=True))
        for row in zip(*(telling.givens[name] for name in columns), strict=True)
    ]
    header = [f"${telling.equations.in_symbols(term)}$" for term in terms]
    body = [["", *(_cell(term(row, Arithmetic.RATIONAL)) for term in terms)] for row in rows]
    totals = [f"**{_cell(telling.values[name])}**" for name in sums]
    last = [f"**{telling.words.label('solution.total')}**", *[""] * (len(terms) - len(sums)), *totals]
    return markdown_table(["", *header], [*body, last])


def _cell(value: float) -> str:
    text = in_prose(value)
    return in_prose(float(value)) if "/" in text else text


def _pair_working(telling: Telling, name: str, places: int | None) -> str:
    step, values = telling.graph.steps[name], telling.values
    if places is None:
        places = max(working_places(values[each]) for each in step.numbers)
    written = telling.written(step.kind, [number_text(values[each], places)[0] for each in step.numbers])
    if step.kind is not Kind.INTERVAL:
        return written
    centre, margin = telling.graph.main[step.numbers[0]].inputs
    ends = {telling.graph.main[end]: values[end] for end in step.numbers}
    (middle, reach), _ = input_texts(ends, values, places)
    symbols = telling.symbols
    return rf"{symbols[centre]} \pm {symbols[margin]} \approx {middle} \pm {reach} \approx {written}"


def _row_lines(telling: Telling, part: Part) -> Iterator[Line]:
    """Each statement or row, with its verdict or match and the reason."""
    for index, (row, key) in enumerate(zip(part.rows, part.keys, strict=True)):
        if part.kind is Kind.MULTIPLE:
            tag, text, verdict = (
                ascii_uppercase[index],
                part.option_texts[index],
                telling.words.label(f"solution.{key}"),
            )
        else:
            tag, text = str(index + 1), part.row_texts[index]
            verdict = part.option_texts[part.options.index(key)].rstrip(".") + "."
        reason = telling.fill(telling.step(part.name).get("why", {}).get(row, ""))
        yield Line(row, f"**{tag}** {text}", f"{verdict} {reason}".strip())


def worked_solution(
    telling: Telling, asked: Mapping[str, int | None], parts: Sequence[Part] = ()
) -> WorkedSolution:
    """`asked` has the places of each step wanted, or None for those of the working."""
    graph, values = telling.graph, telling.values
    with_rows = {part.name: part for part in parts if part.rows}
    numbers = {name: with_rows[name].rows if name in with_rows else graph.numbers(name) for name in asked}
    path = graph.path(number for each in numbers.values() for number in each)
    carried_on = {name for step in path if not graph.steps[step].options for name in graph.main[step].inputs}
    # These are printed with the part that they make up.
    inner = {
        each
        for name in asked
        if name in with_rows or graph.steps[name].kind is Kind.INTERVAL
        for each in numbers[name]
    }
    sums = {name: term for name in path if (term := _summand(graph.main[name]))}
    columns = sorted({name for term in sums.values() for name in term.inputs} & graph.solution.columns)
    sizes = {len(telling.givens[name]) for name in columns}
    in_table = len(sizes) == 1 and max(sizes) <= _LONGEST_TABLE
    least = max(
        (places for name, places in asked.items() if places and not graph.steps[name].least_places), default=2
    )

    lines = []
    for name in dict.fromkeys(each for part in asked for each in (*graph.path(numbers[part]), part)):
        step = graph.steps[name]
        is_in_table = in_table and name in sums and graph.solution.columns.issuperset(sums[name].inputs)
        if name in inner or (name not in asked and (is_in_table or telling.step(name).get("hidden"))):
            continue
        if name in with_rows:
            lines += [Line(name, telling.step_words(name, "how"), ""), *_row_lines(telling, with_rows[name])]
            continue
        if step.numbers:
            working = rf"$\displaystyle {_pair_working(telling, name, asked[name])}$"
        elif step.kind is Kind.CHOICE:
            working = telling.entry(name, "options", values[name])
        else:
            places = asked.get(name)
            if places is None or (name in carried_on and not step.least_places):
                places = step.least_places or working_places(values[name], least)
            equation = telling.equations.worked(
                graph.main[name], values, values[name], places, telling.symbols.get(name, "")
            )
            working = rf"$\displaystyle {equation}$"
        lines.append(Line(name, telling.step_words(name, "how"), working))
    return WorkedSolution(_sums_table(telling, sums, columns) if in_table else "", lines)


def solution_of(telling: Telling, problem: Problem) -> WorkedSolution:
    return worked_solution(telling, {part.name: part.places for part in problem.parts}, problem.parts)


def as_text(solution: WorkedSolution, tags: Mapping[str, str]) -> Sequence[str]:
    """Lines for a terminal, with a tag such as "(a)" beside the steps that have one."""
    out = [TEXT.blocks(solution.table), ""] if solution.table else []
    for line in solution.lines:
        out.append(f"{tags.get(line.step, ''):4}{TEXT.phrase(line.words)}")
        out += [f"      {TEXT.phrase(line.working)}"] if line.working else []
    return out
