"""Self-contained questions with one answer each, for Canvas and Blackboard."""

from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random

from msgspec.structs import replace

from slopewise.core.problem import Part, Problem
from slopewise.generator.lms.export_job import Job
from slopewise.generator.lms.questions import Question, Questions
from slopewise.generator.options import as_multiple_choice, offered_texts
from slopewise.render.splitting import split_parts


def _as_choice(questions: Questions, problem: Problem, part: Part) -> Part:
    telling = questions.views.telling(problem)
    offered = as_multiple_choice(telling.graph, part, (), Random(f"{problem.code}/{part.id}"))
    return replace(offered, option_texts=offered_texts(telling, offered), label="")


def single_questions(
    job: Job, questions: Questions, needs_choices: Callable[[Part], str]
) -> Iterator[tuple[str, Question]]:
    """Each question with the name of its group, from which a student gets one; a group's come together.

    `needs_choices` says why the LMS can't mark a number, or nothing if it can.
    """
    for number, variants in groupby(job.problems(), key=lambda each: each.number):
        found: dict[str, list[tuple[Problem, Part, Part]]] = {}
        for problem in variants:
            questions.askable(problem)
            for part, source in split_parts(job.assignment, problem):
                group = str(number) if number in job.assignment.pooled_places else part.id
                found.setdefault(group, []).append((problem, part, source))
        for group, members in found.items():
            for problem, part, source in members:
                if not part.option_texts and (job.choices or (why := needs_choices(part))):
                    if not job.choices:
                        job.notes[
                            f"Some variants of {part.id} are asked as multiple choice, because {why}."
                        ] = None
                    part = _as_choice(questions, problem, part)
                solved = replace(problem, parts=(replace(source, id=part.id),))
                yield group, questions.question(replace(problem, parts=(part,)), solved)
        if number in job.assignment.pooled_places:
            job.notes[
                f"Problem {number} is a pool, so each student gets one question of it, for all its points."
            ] = None
