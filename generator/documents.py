"""Writing the worksheets, the key and the solutions in each format."""

from collections.abc import Iterable, Iterator
from itertools import groupby, tee
from typing import TYPE_CHECKING

from slopewise.core.assignment import TEACHER_FOLDER, Assignment, Outline, PrintedSheet, Unread, part_ids
from slopewise.core.parallel import groups
from slopewise.core.problem import Problem
from slopewise.core.tables import csv_bytes
from slopewise.generator.answer_pages import with_answer_pages
from slopewise.generator.batch import Batch
from slopewise.render.markup import HTML, TYPST, WORD, to_text
from slopewise.render.pages import render_template, stream_template
from slopewise.render.pdf import Binder, typeset, typeset_each
from slopewise.render.telling import Telling
from slopewise.render.views import View, Views

if TYPE_CHECKING:
    from slopewise.render.word import Passage

# Problems typeset together: enough to share their fonts, few enough to stay small in memory.
_SOLUTIONS_AT_ONCE = 20
_KEYS_AT_ONCE = 2000


def _heading(views: Views, kind: str) -> View:
    if kind == "key":
        return views.common("key") | {"note": views.words.label("key.note")}
    return views.common("solution" if kind == "solutions" else "")


def _write_volume(batch: Batch) -> None:
    views, binder, problems = Views(batch.assignment, TYPST), Binder(), batch.problems_each
    common, size = views.common(), (batch.stop - batch.start) * problems
    sheets, for_typesetting = tee(map(with_answer_pages(views), batch.sheets("worksheet")))
    pdfs = typeset_each("worksheet", (common | {"sheet": sheet} for sheet in for_typesetting), size)
    for pdf, sheet in zip(pdfs, sheets, strict=True):
        batch.to_send(sheet, "pdf").write_bytes(pdf)
        is_odd = binder.add(pdf) % 2
        if is_odd and sheet["answer_pages"]:
            # Working on its back would show through in a scan.
            binder.add_blank()
        elif is_odd:
            owner = {"name": sheet["name"], "code": sheet["code"]}
            binder.add(typeset("spare", common | {"sheet": owner}, tagged=False))
    binder.save(batch.to_print("pdf"))

    for kind, at_once, path in (
        ("key", _KEYS_AT_ONCE, batch.key("pdf")),
        ("solutions", _SOLUTIONS_AT_ONCE, batch.solutions("pdf")),
    ):
        binder, heading = Binder(), _heading(views, kind)
        runs = groups(map(getattr(views, kind), batch.sheets(kind)), max(1, at_once // problems))
        documents = (heading | {"sheets": each} for each in runs)
        for pdf in typeset_each(kind, documents, size * (kind != "key"), tagged=False):
            binder.add(pdf)
        binder.save(path)


def write_pdf(batch: Batch) -> None:
    for volume in batch.volumes():
        _write_volume(volume)


def _html_views(assignment: Assignment, kind: str, sheets: Iterable[tuple[int, Unread]]) -> Iterator[View]:
    view = getattr(Views(assignment, HTML), kind)
    return (view(sheet.read(PrintedSheet)) for _, sheet in sheets)


def write_html(batch: Batch) -> None:
    views = Views(batch.assignment, HTML)
    common = views.common()

    def sent(sheet: View) -> View:
        page = render_template("pages/worksheet.html", **common, sheets=[sheet])
        batch.to_send(sheet, "html").write_bytes(page.encode())
        return sheet

    for kind, path in batch.joined("html"):
        sheets = batch.spread(_html_views, kind)
        sheets = map(sent, sheets) if kind == "worksheet" else sheets
        stream_template(path, f"pages/{kind}.html", **_heading(views, kind), sheets=sheets)


def _word_passages(
    assignment: Assignment, kind: str, sheets: Iterable[tuple[int, Unread]]
) -> Iterator["Passage"]:
    from slopewise.render.word import passages

    views = Views(assignment, WORD)
    return passages(
        kind,
        _heading(views, kind),
        ((index, getattr(views, kind)(sheet.read(PrintedSheet))) for index, sheet in sheets),
    )


def write_docx(batch: Batch) -> None:
    # Imported here, so that the other formats don't wait for zipfile.
    from slopewise.render.word import Layout

    views = Views(batch.assignment, WORD)
    own_file = Layout("worksheet", views.common(), counts_pages=True)

    def sent(passage: "Passage") -> "Passage":
        own_file.write(batch.to_send(passage.owner, "docx"), [passage])
        return passage

    for kind, path in batch.joined("docx"):
        made = batch.spread(_word_passages, kind)
        Layout(kind, _heading(views, kind)).write(path, map(sent, made) if kind == "worksheet" else made)


def data_file(telling: Telling, problem: Problem) -> bytes:
    header = [f"{axis}: {to_text(telling.story[f'{axis}_label'])}" for axis in "xy"]
    rows = (
        [telling.words.local(each) for each in row]
        for row in zip(problem.given["x"], problem.given["y"], strict=True)
    )
    # Spreadsheets expect semicolons where the comma is the decimal mark.
    return csv_bytes([header, *rows], ";" if telling.words.decimal_mark == "," else ",")


def write_data_files(batch: Batch) -> None:
    """Each sample too large to print, beside its student's sheet."""
    if not any(b'"data_file"' in line for line in batch.assignment.lines):
        return
    for sheet in batch.assignment.sheets(batch.start):
        for problem in (each for each in sheet.problems if each.data_file):
            path = batch.to_send({"name": sheet.name, "code": problem.data_file.removesuffix(".csv")}, "csv")
            path.write_bytes(data_file(Telling.of(batch.assignment, problem), problem))


def write_response_file(batch: Batch) -> None:
    outlines = list(batch.assignment.decoded(Outline, batch.start))
    owners = [(sheet.code, sheet.student.name if sheet.student else "") for sheet in outlines]
    ids = part_ids(outlines)
    width = 2 if any(name for _, name in owners) else 1
    rows = [[*("code", "name")[:width], *ids], *([*owner[:width], *[""] * len(ids)] for owner in owners)]
    batch.shared("responses", "csv", "empty, for the students' answers").write_bytes(csv_bytes(rows))


def write_form_setup(batch: Batch) -> None:
    outlines = list(batch.assignment.decoded(Outline))
    ids = part_ids(outlines)
    text = render_template(
        "form-setup.txt",
        title=batch.assignment.settings.title,
        problems=[list(parts) for _, parts in groupby(ids, key=lambda each: each[:-1])],
        differ=any(part_ids([sheet]) != ids for sheet in outlines),
    )
    name = f"{TEACHER_FOLDER}/form-setup.txt"
    batch.path(name).write_text(text + "\n", "utf-8")
    batch.main_files[name] = "how to collect the answers with Google or Microsoft Forms"


WRITERS = {"pdf": write_pdf, "html": write_html, "docx": write_docx}
