"""QTI 2.1: one item a problem, and a test that picks one variant of each."""

from collections.abc import Iterable, Iterator

from slopewise.core.assignment import Unread
from slopewise.generator.lms.archive import archive
from slopewise.generator.lms.export_job import Job, Written, plain, read_problem, xml
from slopewise.generator.lms.questions import Box, Questions, with_pictures
from slopewise.render.markup import QTI
from slopewise.render.wording import words_of


def _replies(box: Box) -> list[tuple[int, str, str, str, str]]:
    """Each one's number, ends, points if any, and feedback. There are too many for a template to work out."""
    return [
        (
            number,
            plain(each.low),
            plain(each.high),
            plain(box.worth(each)) if each.credit else "",
            each.feedback,
        )
        for number, each in enumerate(box.replies, 1)
    ]


def _write(job: Job, problems: Iterable[Unread]) -> Iterator[Written]:
    questions = Questions(job, QTI, QTI.phrase)
    for question in with_pictures(questions.whole(map(read_problem, problems))):
        name = f"item_{question.problem.code.replace('-', '')}"
        item = xml(
            "qti21-item.xml",
            question=question,
            replies={box.number: _replies(box) for box in question.boxes},
            name=name,
            words=questions.words,
            phrase=QTI.phrase,
            language=job.assignment.settings.language,
        )
        yield Written(question.problem.number, name, question.points, item, question.files)


def export_qti21(job: Job) -> None:
    words, settings = words_of(job.assignment), job.assignment.settings
    sections: dict[int, list[tuple[str, list[str]]]] = {}
    with archive(job) as package:
        for number, name, points, item, files in job.written(_write, job.problems()):
            package.add_all({f"{name}.xml": item, **files})
            sections.setdefault(number, []).append((name, list(files)))
            job.points[number] = max(points, job.points.get(number, points))
        titles = {number: words.label("sheet.problem", number=number) for number in sections}
        whole = {"sections": sections, "name": job.identifier, "title": settings.title}
        package.add(
            "test.xml", xml("qti21-test.xml", titles=titles, points=sum(job.points.values()), **whole)
        )
        package.add("imsmanifest.xml", xml("qti21-manifest.xml", **whole))
