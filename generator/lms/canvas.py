"""QTI 1.2 as Canvas reads it, for Classic and New Quizzes."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from tempfile import TemporaryFile
from typing import IO

from slopewise.core.assignment import Unread
from slopewise.core.problem import Part
from slopewise.generator.lms.archive import Archive, archive
from slopewise.generator.lms.export_job import Job, Written, xml
from slopewise.generator.lms.questions import Question, Questions, with_pictures
from slopewise.generator.lms.single_questions import by_place, group_of, piles, single_questions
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
    errors = questions.common_errors(question.telling, part, _MOST_ERRORS_LISTED)
    return xml(
        "canvas-item.xml",
        question=question,
        text=text,
        errors=errors,
        words=words,
        base=_FILES,
        to_text=to_text,
    )


def _from_start(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(lambda: file.read(2**20), b"")


def _write(job: Job, variants: Iterable[Unread]) -> Iterator[Written]:
    questions, packed = Questions(job, LMS, LMS.phrase, has_replies=False), set[str]()
    asked = single_questions(job, questions, variants, _needs_choices, with_solutions=True)
    for question in with_pictures(asked, packed):
        if item := _item(question, questions):
            packed.update(question.files)
            yield Written(
                question.problem.number, group_of(job, question), question.points, item, question.files
            )


def _groups(job: Job, package: Archive, written: Iterable[Written]) -> Iterator[bytes]:
    with piles(job) as sections:
        for place, group, points, item, files in written:
            if group not in sections:
                job.points[place] = job.points.get(place, 0) + points
                opening = xml(
                    "canvas-group.xml", name=f"{job.identifier}_{group}", title=group, points=points
                )
                sections[group].write(opening)
            sections[group].write(item)
            package.add_all(files)
        for group in sorted(sections):
            yield from _from_start(sections[group])
            yield b"</section>\n"


def export_canvas(job: Job) -> None:
    name, title = job.identifier, job.assignment.settings.title
    # A zip takes one member at a time, and the pictures go in while the quiz is being written.
    with archive(job) as package, TemporaryFile(dir=job.draft) as body:
        opening, closing = xml("canvas-quiz.xml", name=name, title=title).split(b"<!-- groups -->")
        body.write(opening)
        for _, written in by_place(job, _write):
            body.writelines(_groups(job, package, written))
        body.write(closing)
        files = list(package.names)
        package.add_file(f"{name}/{name}.xml", body)
        package.add(
            f"{name}/assessment_meta.xml",
            xml("canvas-settings.xml", name=name, title=title, points=sum(job.points.values(), Fraction(0))),
        )
        package.add("imsmanifest.xml", xml("canvas-manifest.xml", name=name, files=files))
