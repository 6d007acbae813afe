"""QTI 2.1: one item a problem, and a test that picks one variant of each."""

from slopewise.generator.lms.export_job import Job, archive, xml
from slopewise.generator.lms.questions import Questions, with_pictures
from slopewise.render.markup import QTI


def export_qti21(job: Job) -> None:
    questions, settings = Questions(job.assignment, QTI, QTI.phrase), job.assignment.settings
    sections: dict[int, list[tuple[str, list[str]]]] = {}
    with archive(job) as package:
        for question in with_pictures(questions.whole(job.problems())):
            number, name = question.problem.number, f"item_{question.problem.code.replace('-', '')}"
            item = xml(
                "qti21-item.xml",
                question=question,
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
