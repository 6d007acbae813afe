"""Writing the worksheets, the key and the solutions as Word files."""

from typing import TYPE_CHECKING

from slopewise.render.markup import WORD
from slopewise.render.views import Views

if TYPE_CHECKING:
    from slopewise.generator.documents import Batch


def write_docx(batch: "Batch") -> None:
    # Imported here, so that the other formats don't wait for zipfile.
    from slopewise.render.word import Layout, Passage, passages

    views = Views(batch.assignment, WORD)
    common = views.common()
    own_file = Layout("worksheet", common, counts_pages=True)

    def sent(passage: Passage) -> Passage:
        own_file.write(batch.to_send(passage.owner, "docx"), [passage])
        return passage

    worksheets = passages("worksheet", common, batch.each(views.worksheet))
    Layout("worksheet", common).write(batch.to_print("docx"), map(sent, worksheets))
    for kind, heading, view, path in (
        ("key", views.common("key") | {"note": views.words.label("key.note")}, views.key, batch.key("docx")),
        ("solutions", views.common("solution"), views.solutions, batch.solutions("docx")),
    ):
        Layout(kind, heading).write(path, passages(kind, heading, batch.each(view)))
