"""SCORM 1.2: a practice page that needs no network, and one script of data for each sheet."""

import json
from collections.abc import Iterable, Iterator
from fractions import Fraction

from slopewise import templates
from slopewise.core.assignment import Sheet, Unread
from slopewise.core.progress import tracked
from slopewise.generator.lms.archive import archive
from slopewise.generator.lms.export_job import Job, plain, xml
from slopewise.generator.lms.questions import Box, Question, Questions
from slopewise.render.markup import HTML
from slopewise.render.pages import render_template


def _box(box: Box) -> dict[str, object]:
    return {
        "kind": box.kind,
        "points": float(box.points),
        "replies": [
            [plain(each.low), plain(each.high), float(each.credit), each.feedback] for each in box.replies
        ],
        "options": [[each.is_right, each.feedback] for each in box.options],
    }


def _problem(question: Question, words: dict[str, str]) -> dict[str, object]:
    html = render_template("lms/scorm/problem.html", question=question, words=words, phrase=HTML.phrase)
    return {"html": html, "boxes": [*map(_box, question.boxes)]}


def _write(
    job: Job, sheets: Iterable[Unread]
) -> Iterator[tuple[bytes, dict[int, Fraction], dict[str, bytes]]]:
    """Each sheet's script, the points of its problems, and its data files."""
    questions = Questions(job, HTML, HTML.phrase)
    for sheet in sheets:
        found = list(questions.whole(sheet.read(Sheet).problems))
        problems = json.dumps([_problem(each, questions.words) for each in found], separators=(",", ":"))
        files = {name: content for each in found for name, content in each.files.items()}
        # A script, since a page opened from a folder may not fetch data.
        yield (
            f"showSheet({problems});\n".encode(),
            {each.problem.number: each.points for each in found},
            files,
        )


def export_scorm(job: Job) -> None:
    assignment, questions = job.assignment, Questions(job, HTML, HTML.phrase)
    total = len(assignment.lines)
    unread = map(assignment.unread, tracked(range(total), total, "Exporting"))
    sheets = job.written(_write, unread, len(assignment.variants))
    with archive(job) as package:
        for index, (script, points, files) in enumerate(sheets):
            package.add_all({f"sheets/{index}.js": script, **files})
            job.points |= {number: each for number, each in points.items() if number not in job.points}
        words = {name: HTML.phrase(text) for name, text in questions.words.items()}
        page = render_template(
            "lms/scorm/index.html", **questions.views.common() | {"words": words, "sheets": total}
        )
        package.add("index.html", page.encode())
        for name in ("practice.js", "lms.js"):
            package.add(name, (templates.FOLDER / "lms/scorm" / name).read_bytes())
        title = assignment.settings.title
        package.add(
            "imsmanifest.xml",
            xml("scorm/manifest.xml", name=job.identifier, title=title, files=list(package.names)),
        )
