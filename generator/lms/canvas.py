"""QTI 1.2 as Canvas reads it, for Classic and New Quizzes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, groupby
from tempfile import TemporaryFile

from slopewise.core.problem import Part
from slopewise.generator.lms.export_job import Archive, Job, archive, xml
from slopewise.generator.lms.questions import Question, Questions, with_pictures
from slopewise.generator.lms.single_questions import single_questions
from slopewise.render.markup import LMS, to_text
from slopewise.render.pages import render_template

_MOST_PLACES = 4
_LONGEST_TEXT = 16_000
_MOST_ERRORS_LISTED = 6
_FILES = "%24IMS-CC-FILEBASE%24/"


def _needs_choices(part: Part) -> str:
    if part.places > _MOST_PLACES:
        return f"Canvas rounds what is typed to {_MOST_PLACES} places"
    return "Canvas reads any word as 0, which would be right" if part.accept[0].holds(0) else ""


def _item(question: Question, questions: Questions) -> bytes:
    (part,), words = question.problem.parts, questions.words
    text = render_template("lms/single-question.html", question=question, words=words, base=_FILES, row="")
    if len(text) > _LONGEST_TEXT:
        questions.leave_out(question.problem, "its text is longer than Canvas allows", part)
        return b""
    errors = questions.common_errors(question.problem, part, _MOST_ERRORS_LISTED)
    return xml(
        "canvas-item.xml",
        question=question,
        text=text,
        errors=errors,
        words=words,
        base=_FILES,
        to_text=to_text,
    )


def _groups(job: Job, questions: Questions, package: Archive) -> Iterator[bytes]:
    for group, members in groupby(single_questions(job, questions, _needs_choices), key=lambda each: each[0]):
        opened = False
        for question in with_pictures((question for _, question in members), package.names):
            if item := _item(question, questions):
                if not opened:
                    number = question.problem.number
                    job.points[number] = job.points.get(number, 0) + question.points
                    yield xml(
                        "canvas-group.xml",
                        name=f"{job.identifier}_{group}",
                        title=group,
                        points=question.points,
                    )
                opened = True
                yield item
                for name, content in question.files.items():
                    package.add(name, content)
        yield b"</section>\n" * opened


def export_canvas(job: Job) -> None:
    questions, name, title = (
        Questions(job.assignment, LMS, LMS.phrase, has_replies=False),
        job.identifier,
        job.assignment.settings.title,
    )
    # A zip takes one member at a time, and the pictures go in while the quiz is being written.
    with archive(job) as package, TemporaryFile(dir=job.draft) as body:
        body.writelines(_groups(job, questions, package))
        body.seek(0)
        files = list(package.names)
        opening, closing = xml("canvas-quiz.xml", name=name, title=title).split(b"<!-- groups -->")
        package.stream(f"{name}/{name}.xml", chain([opening], iter(lambda: body.read(2**20), b""), [closing]))
        package.add(
            f"{name}/assessment_meta.xml",
            xml("canvas-settings.xml", name=name, title=title, points=sum(job.points.values(), Fraction(0))),
        )
        package.add("imsmanifest.xml", xml("canvas-manifest.xml", name=name, files=files))
    job.notes |= questions.left_out
