"""Self-contained questions with one answer each, for Canvas and Blackboard."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from tempfile import TemporaryFile
from typing import IO

from msgspec.structs import replace

from slopewise.core.problem import Part, Problem
from slopewise.core.progress import tracked
from slopewise.generator.lms.export_job import Job
from slopewise.generator.lms.questions import Question, Questions
from slopewise.generator.options import as_multiple_choice, offered_texts
from slopewise.render.splitting import as_numbered_in_quiz, split_parts
from slopewise.render.telling import Telling


def _as_asked(
    job: Job, telling: Telling, problem: Problem, part: Part, needs_choices: Callable[[Part], str]
) -> Part:
    why = "" if part.option_texts or job.choices else needs_choices(part)
    if why:
        job.notes[f"Some variants of {part.id} are asked as multiple choice, because {why}."] = None
    elif part.option_texts or not job.choices:
        return part
    offered = as_multiple_choice(telling.graph, part, (), Random(f"{problem.code}/{part.id}"))
    return replace(offered, option_texts=offered_texts(telling, offered), label="")


def single_questions(
    job: Job, questions: Questions, place: int, needs_choices: Callable[[Part], str], with_solutions: bool
) -> Iterator[Question]:
    """Those for one place in the quiz, variant by variant, so that its parts share their working.

    `needs_choices` says why the LMS can't mark a number, or nothing if it can.
    """
    assignment, variants = job.assignment, job.assignment.variants[place]
    if is_pool := place in assignment.pooled_places:
        job.notes[
            f"Problem {place} is a pool, so each student gets one question of it, for all its points."
        ] = None
    first = as_numbered_in_quiz(assignment.problem(variants[0].code))
    groups = {part.id for part, _ in split_parts(assignment, first)}
    for outline in tracked(variants, len(variants), f"Exporting {place}"):
        problem = as_numbered_in_quiz(assignment.problem(outline.code))
        telling = questions.views.telling(problem)
        questions.askable(problem)
        for part, source in split_parts(assignment, problem):
            if is_pool or part.id in groups:
                asked = _as_asked(job, telling, problem, part, needs_choices)
                solved = replace(problem, parts=(replace(source, id=part.id),)) if with_solutions else None
                yield questions.question(telling, replace(problem, parts=(asked,)), solved)


def group_of(job: Job, question: Question) -> str:
    """The name of its group, from which a student gets one question."""
    problem = question.problem
    return str(problem.number) if problem.number in job.assignment.pooled_places else problem.parts[0].id


@contextmanager
def piles(job: Job) -> Iterator[dict[str, IO[bytes]]]:
    """A scratch file for each name used, in which to sort questions that might not fit in memory."""
    with ExitStack() as files:
        yield defaultdict(lambda: files.enter_context(TemporaryFile(dir=job.draft)))
