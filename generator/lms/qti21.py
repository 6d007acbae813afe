"""QTI 2.1: one item a problem, and a test that picks one variant of each."""

from slopewise.generator.lms.export_job import Job, archive, plain, xml
from slopewise.generator.lms.questions import Box, Questions, with_pictures
from slopewise.render.markup import QTI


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


def export_qti21(job: Job) -> None:
    questions, settings = Questions(job.assignment, QTI, QTI.phrase), job.assignment.settings
    sections: dict[int, list[tuple[str, list[str]]]] = {}
    with archive(job) as package:
        for question in with_pictures(questions.whole(job.problems())):
            number, name = question.problem.number, f"item_{question.problem.code.replace('-', '')}"
            item = xml(
                "qti21-item.xml",
                question=question,
                replies={box.number: _replies(box) for box in question.boxes},
                name=name,
                words=questions.words,
                phrase=QTI.phrase,
                language=settings.language,
            )
            package.add(f"{name}.xml", item)
            for file, content in question.files.items():
                package.add(file, content)
            sections.setdefault(number, []).append((name, list(question.files)))
            job.points[number] = max(question.points, job.points.get(number, question.points))
        titles = {number: questions.say("sheet.problem", number=number) for number in sections}
        whole = {"sections": sections, "name": job.identifier, "title": settings.title}
        package.add(
            "test.xml", xml("qti21-test.xml", titles=titles, points=sum(job.points.values()), **whole)
        )
        package.add("imsmanifest.xml", xml("qti21-manifest.xml", **whole))
    job.notes |= questions.left_out
