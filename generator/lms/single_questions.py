"""Self-contained questions with one answer each, for Canvas and Blackboard."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from slopewise.core.problem import Part, Problem
from slopewise.core.progress import tracked
from slopewise.generator.lms.export_job import Job
from slopewise.generator.lms.questions import Question, Questions
from slopewise.generator.options import as_multiple_choice, offered_texts
from slopewise.render.splitting import as_numbered_in_quiz, split_parts


def _as_asked(
    job: Job, questions: Questions, problem: Problem, part: Part, needs_choices: Callable[[Part], str]
) -> Part:
    why = "" if part.option_texts or job.choices else needs_choices(part)
    if why:
        job.notes[f"Some variants of {part.id} are asked as multiple choice, because {why}."] = None
    elif part.option_texts or not job.choices:
        return part
    telling = questions.views.telling(problem)
    offered = as_multiple_choice(telling.graph, part, (), Random(f"{problem.code}/{part.id}"))
    return replace(offered, option_texts=offered_texts(telling, offered), label="")


def single_questions(
    job: Job, questions: Questions, needs_choices: Callable[[Part], str]
) -> Iterator[tuple[str, Question]]:
    """Each question with the name of its group, from which a student gets one; a group's come together.

    `needs_choices` says why the LMS can't mark a number, or nothing if it can.
    """
    assignment = job.assignment
    for number, variants in assignment.variants.items():
        is_pool = number in assignment.pooled_places
        if is_pool:
            job.notes[
                f"Problem {number} is a pool, so each student gets one question of it, for all its points."
            ] = None
        first = as_numbered_in_quiz(assignment.problem(variants[0].code))
        questions.askable(first)
        # A large class's variants don't fit in memory, so they are read again for each group.
        for group in [str(number)] if is_pool else [part.id for part, _ in split_parts(assignment, first)]:
            for outline in tracked(variants, len(variants), f"Exporting {group}"):
                problem = as_numbered_in_quiz(assignment.problem(outline.code))
                questions.askable(problem)
                for part, source in split_parts(assignment, problem):
                    if is_pool or part.id == group:
                        asked = _as_asked(job, questions, problem, part, needs_choices)
                        solved = replace(problem, parts=(replace(source, id=part.id),))
                        yield group, questions.question(replace(problem, parts=(asked,)), solved)
