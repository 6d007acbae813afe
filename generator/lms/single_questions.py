"""Self-contained questions with one answer each, for Canvas and Blackboard."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import groupby
from random import Random
from tempfile import TemporaryFile
from typing import IO

from msgspec.structs import replace

from slopewise.core.assignment import Unread
from slopewise.core.problem import Part, Problem
from slopewise.generator.lms.export_job import Job, Written, read_problem
from slopewise.generator.lms.questions import Question, Questions
from slopewise.generator.options import as_multiple_choice, offered_texts
from slopewise.render.splitting import split_parts
from slopewise.render.telling import Telling


def _as_asked(
    job: Job, telling: Telling, problem: Problem, part: Part, needs_choices: Callable[[Part], str]
) -> Part:
    why = "" if part.option_texts or job.choices else needs_choices(part)
    if why:
        job.notes[f"Some variants of {part.id} are asked as multiple choice, because {why}."] = problem.number
    elif part.option_texts or not job.choices:
        return part
    offered = as_multiple_choice(telling.graph, part, (), Random(f"{problem.code}/{part.id}"))
    return replace(offered, option_texts=offered_texts(telling, offered), label="")


def single_questions(
    job: Job,
    questions: Questions,
    variants: Iterable[Unread],
    needs_choices: Callable[[Part], str],
    with_solutions: bool,
) -> Iterator[Question]:
    """Variant by variant, so that its parts share their working.

    `needs_choices` says why the LMS can't mark a number, or nothing if it can.
    """
    for problem in map(read_problem, variants):
        telling = questions.views.telling(problem)
        questions.askable(problem)
        for part, source in split_parts(job.assignment, problem):
            if problem.number in job.assignment.pooled_places or part.id in job.groups:
                asked = _as_asked(job, telling, problem, part, needs_choices)
                solved = replace(problem, parts=(replace(source, id=part.id),)) if with_solutions else None
                yield questions.question(telling, replace(problem, parts=(asked,)), solved)


def by_place(
    job: Job, write: Callable[[Job, Iterable[Unread]], Iterator[Written]]
) -> Iterator[tuple[int, Iterator[Written]]]:
    """What `write` makes of the variants of each place in the quiz."""
    assignment = job.assignment
    for place, variants in assignment.variants.items():
        if place in assignment.pooled_places:
            note = f"Problem {place} is a pool, so each student gets one question of it, for all its points."
            job.notes[note] = place
        first = read_problem(assignment.unread_problem(variants[0].code))
        job.groups.update(part.id for part, _ in split_parts(assignment, first))
    return groupby(job.written(write, job.problems()), key=lambda each: each.number)


def group_of(job: Job, question: Question) -> str:
    """The name of its group, from which a student gets one question."""
    problem = question.problem
    return str(problem.number) if problem.number in job.assignment.pooled_places else problem.parts[0].id


@contextmanager
def piles(job: Job) -> Iterator[dict[str, IO[bytes]]]:
    """A scratch file for each name used, in which to sort questions that might not fit in memory."""
    with ExitStack() as files:
        yield defaultdict(lambda: files.enter_context(TemporaryFile(dir=job.draft)))
