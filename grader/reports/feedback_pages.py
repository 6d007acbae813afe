"""Each student's feedback, as a web page and as a PDF."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import msgspec

from slopewise.core.assignment import MARKS_FOLDER, Assignment
from slopewise.core.changes import Change
from slopewise.core.files import file_stem
from slopewise.core.numbers import short_text
from slopewise.core.parallel import groups
from slopewise.core.problem import Verdict
from slopewise.core.progress import tracked
from slopewise.core.spool import Spool
from slopewise.grader.marked import MarkedPart, MarkedSheet, total
from slopewise.grader.reports.evidence import LONGEST_QUOTE
from slopewise.grader.results import StudentResult
from slopewise.render.markup import HTML, TYPST, to_text
from slopewise.render.pages import render_template
from slopewise.render.pdf import Binder, sheets_in_a_volume, typeset_each
from slopewise.render.views import View, Views

FORMATS = ("pdf", "html")
FOLDER = f"{MARKS_FOLDER}/feedback"
TO_PRINT = f"{MARKS_FOLDER}/feedback-to-print.pdf"


def volumes_to_print(folder: Path) -> list[Path]:
    """In their order. Only a large class has more than one."""
    return sorted(
        folder.glob(TO_PRINT.replace(".pdf", "*.pdf")), key=lambda path: (len(path.name), path.name)
    )


def _score(views: Views, parts: Iterable[MarkedPart]) -> str:
    score, out_of = (short_text(each, 2) for each in total(parts))
    return views.words.label("report.score", score=score, out_of=out_of)


def mark_view(views: Views, marked: MarkedPart, words: str | None = None) -> View:
    """`words` stand in for the full feedback."""
    mark, part = marked.mark, marked.mark.part
    typed = mark.typed.strip()[:LONGEST_QUOTE]
    if part.option_texts and mark.findings and not part.rows:
        chosen = part.letters([str(value) for finding in mark.findings for value in finding.typed])
        typed = f"{chosen}: {to_text(part.option_text(chosen))}"
    tone = verdict = str(mark.verdict)
    if not marked.points:
        tone, verdict = "blank", "void"
    elif marked.override:
        tone, verdict = (
            "correct" if marked.credit == 1 else "imprecise" if marked.credit else "incorrect",
            "overridden",
        )
    elif mark.verdict is Verdict.INCORRECT and mark.credit:
        verdict = "partly"
    has_words = mark.verdict not in (Verdict.CORRECT, Verdict.BLANK) or verdict in ("void", "overridden")
    return views.part(part) | {
        "verdict": tone,
        "verdict_words": views.words.label(f"verdicts.{verdict}"),
        "score": views.words.local("/".join(short_text(each, 2) for each in total([marked])))
        if marked.points
        else "",
        "typed": typed,
        "feedback": views.markup.phrase(marked.words if words is None else words) if has_words else "",
    }


def feedback_view(views: Views, marked: MarkedSheet) -> View:
    """With the worked solution of each problem that went wrong."""
    problems = [
        views.heading(each.problem)
        | {
            "points": _score(views, each.parts),
            "marks": [mark_view(views, part) for part in each.parts],
            "solution": None if each.is_right else views.solution(each.telling, each.problem),
        }
        for each in marked.problems
    ]
    return views.common("report") | {
        "your_answer": views.words.label("report.your_answer"),
        "solution_title": views.words.label("report.solution"),
        "sheets": [
            views.owner(marked.sheet) | {"score": _score(views, marked.parts()), "problems": problems}
        ],
    }


@cache
def _release() -> bytes:
    return version("slopewise").encode()


def _file_name(result: StudentResult, form: str) -> str:
    return f"{FOLDER}/{file_stem(result.name, result.code)}.{form}"


class _Feedback(NamedTuple):
    # Of what it says.
    digest: str
    problems: int
    # By format, unless its file already says this: the web page, or what the PDF is to be typeset from.
    fresh: dict[str, bytes]


def _feedback(
    assignment: Assignment,
    folder: Path,
    formats: Sequence[str],
    last_digests: Mapping[str, str],
    marked: MarkedSheet,
    result: StudentResult,
) -> _Feedback:
    codes, fresh = [each.problem.code for each in marked.problems], {}
    digest = sha256(_release() + msgspec.json.encode([result, codes])).hexdigest()[:16]
    for form in formats:
        if digest == last_digests.get(result.code) and (folder / _file_name(result, form)).is_file():
            continue
        view = feedback_view(Views(assignment, HTML if form == "html" else TYPST), marked)
        fresh[form] = (
            render_template("pages/feedback.html", **view).encode()
            if form == "html"
            else msgspec.json.encode(view)
        )
    return _Feedback(digest, len(codes), fresh)


class FeedbackFiles:
    """Writes only the feedback that has changed, so that one late paper or override costs little."""

    def __init__(
        self,
        assignment: Assignment,
        folder: Path,
        change: Change,
        formats: Sequence[str],
        last_digests: Mapping[str, str],
    ) -> None:
        self.folder = folder
        self.change = change
        self.formats = formats
        self.take = partial(_feedback, assignment, folder, formats, last_digests)
        self.digests: dict[str, str] = {}
        # Where each current file is: in the draft if it is new.
        self._files: dict[str, Path] = {}
        # The PDFs wait until all are known, since few of them wouldn't be worth every core.
        self._waiting, self._waiting_paths = Spool(), list[Path]()
        self._problems = 0
        (change.draft / FOLDER).mkdir(parents=True)

    def add(self, result: StudentResult, feedback: _Feedback) -> None:
        self.digests[result.code] = feedback.digest
        self._problems = max(self._problems, feedback.problems)
        for form in self.formats:
            name, content = _file_name(result, form), feedback.fresh.get(form)
            self._files[name] = path = (self.change.draft if content else self.folder) / name
            if content and form == "html":
                path.write_bytes(content)
            elif content:
                self._waiting.append(content)
                self._waiting_paths.append(path)

    def finish(self, codes: Iterable[str]) -> None:
        """Typesets and joins the PDFs, and retires feedback that no longer holds. `codes` are everyone's."""
        count, ours = len(self._waiting), set(codes)
        typeset = typeset_each("feedback", map(msgspec.json.decode, self._waiting), count * self._problems)
        for pdf, path in zip(
            tracked(typeset, count, "Typesetting feedback"), self._waiting_paths, strict=True
        ):
            path.write_bytes(pdf)
        for path in (self.folder / FOLDER).glob("*"):
            name = f"{FOLDER}/{path.name}"
            if name not in self._files and path.stem[-7:] in ours and path.suffix[1:] in FORMATS:
                self.change.retired.append(name)
        self.change.retired += (f"{MARKS_FOLDER}/{path.name}" for path in volumes_to_print(self.folder))
        pdfs = [path for path in self._files.values() if path.suffix == ".pdf"]
        # With its marks and solutions, a problem takes twice the room that it did on the worksheet.
        size = sheets_in_a_volume(2 * self._problems)
        for number, volume in enumerate(groups(tracked(pdfs, len(pdfs), "Joining feedback"), size)):
            binder = Binder()
            for path in volume:
                if binder.add(path.read_bytes()) % 2:
                    binder.add_blank()
            binder.save(
                self.change.draft
                / TO_PRINT.replace(".pdf", f"{f'-from-{number * size + 1}' * bool(number)}.pdf")
            )
