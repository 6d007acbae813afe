"""SCORM 1.2: a practice page that needs no network, and one script of data for each sheet."""

import json

from slopewise import templates
from slopewise.core.progress import tracked
from slopewise.generator.lms.export_job import Job, archive, plain, xml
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


def export_scorm(job: Job) -> None:
    assignment, questions = job.assignment, Questions(job.assignment, HTML, HTML.phrase)
    total = len(assignment.lines)
    with archive(job) as package:
        for index, sheet in enumerate(tracked(assignment.sheets(), total, "Exporting")):
            found = list(questions.whole(sheet.problems))
            problems = json.dumps([_problem(each, questions.words) for each in found], separators=(",", ":"))
            # A script, since a page opened from a folder may not fetch data.
            package.add(f"sheets/{index}.js", f"showSheet({problems});\n".encode())
            for question in found:
                job.points.setdefault(question.problem.number, question.points)
                for name, content in question.files.items():
                    package.add(name, content)
        words = {name: HTML.phrase(text) for name, text in questions.words.items()}
        page = render_template(
            "lms/scorm/index.html", **questions.views.common() | {"words": words, "sheets": total}
        )
        package.add("index.html", page.encode())
        for script in ("practice.js", "lms.js"):
            package.add(script, (templates.FOLDER / "lms/scorm" / script).read_bytes())
        title = assignment.settings.title
        package.add(
            "imsmanifest.xml",
            xml("scorm/manifest.xml", name=job.identifier, title=title, files=list(package.names)),
        )
    job.notes |= questions.left_out
