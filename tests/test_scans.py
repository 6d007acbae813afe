"""Answer pages: printing them, and reading them back from scans."""

import io
import json
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import slopewise
from slopewise.core import answer_grid
from slopewise.core.answer_grid import answer_pages
from slopewise.core.assignment import load_assignment
from slopewise.core.errors import InputError
from slopewise.core.page_tag import tag_of
from slopewise.core.problem import Verdict
from slopewise.core.progress import progress
from slopewise.grader import scans as reader
from slopewise.grader.marking import mark_problem
from slopewise.grader.scans import files, is_scan, read_scans
from slopewise.grader.typed import Context
from tests.classroom import LESSON, SLIDES, problem, read_rows, refusal
from tests.simulation import degrading, filling
from tests.simulation.degrading import encoded
from tests.simulation.filling import Paper, assignment_of, entries_for, place_of

STORED = Path(__file__).parent / "stored/answer-page-1"
EVERY_KIND = "".join(
    [
        problem("line-from-moments", LESSON, ["slope", "intercept", "line"]),
        problem("line-from-moments", ask=["slope"], choices=True),
        problem("what-r-says"),
        problem("functional-or-statistical"),
        problem("draw-the-line", f"{{ {SLIDES} }}", ["drawing"]),
        problem("slope-interval"),
        problem("r-squared-from-r"),
        problem("choose-the-response"),
    ]
)


@pytest.fixture(scope="module")
def quiz():
    return assignment_of(EVERY_KIND, 2, Path())


@pytest.fixture(scope="module")
def two_pages():
    return assignment_of(problem("predict", count=21), 3, Path())


def paper_of(assignment, sheet=0, page=1, seed=1, style="pen"):
    return Paper(assignment, assignment.sheet(sheet), page, np.random.default_rng(seed), style, dpi=150)


def scan(assignment, folder, picture):
    (folder / "page.png").write_bytes(encoded(picture, compress_level=1))
    return read_scans(folder / "page.png", assignment)


def only_answers(scanned):
    (answers,) = scanned.answers.values()
    return answers


def page_texts(path):
    with pypdfium2.PdfDocument(path) as document:
        return [page.get_textpage().get_text_range() for page in document]


def geometry(assignment):
    sheet = assignment.sheet(0)
    described = [answer_grid.CORNER_MARKS, answer_grid.QR_CODE, answer_grid.RADIUS]
    for page in answer_pages(sheet, assignment.settings):
        described.append([str(tag_of(sheet, page.number)), page.origin])
        for each in page.fields:
            grid = each.grid
            ends = [grid.bubbles[0], grid.bubbles[-1], grid.flag, grid.frame]
            described.append([each.part.id, each.role, each.x, each.y, len(grid.bubbles), *ends])
    return json.loads(json.dumps(described), parse_float=lambda text: round(float(text), 3))


@pytest.mark.parametrize(("count", "before"), [(1, "extra working"), (5, "Problem 5")])
def test_the_answer_page_is_on_a_leaf_of_its_own(classroom, count, before):
    sheets = classroom.generate(
        "answer_page = true\n" + problem("predict", count=count), sheets=2, formats="pdf"
    )
    students = classroom.out / "students"
    first, last_of_work, answer_page = page_texts(students / f"each/{sheets[0]['code']}.pdf")
    assert "copy your answers to the answer page" in " ".join(first.split())
    assert before in last_of_work
    assert "Answer page 1 of 1" in answer_page
    assert sheets[0]["code"] in answer_page
    together = page_texts(students / "print-all.pdf")
    assert [at for at, text in enumerate(together) if "Answer page" in text] == [2, 6]
    assert together[3::4] == ["", ""]
    scanned = read_scans(students / "print-all.pdf", load_assignment(classroom.out))
    assert scanned.answers == {each["code"]: {f"{n + 1}a": "" for n in range(count)} for each in sheets}
    assert scanned.doubts == []


def test_answer_pages_alone_come_with_any_format_but_none(classroom):
    quiz = 'answer_page = true\npaper = "letter"\n' + problem("predict")
    classroom.generate(quiz, roster="name\nAna #1\nBo\n", formats="html")
    alone = classroom.out / "students/answer-pages.pdf"
    assert ["Ana #1" in text for text in page_texts(alone)] == [True, False]
    assert len(read_scans(alone, load_assignment(classroom.out)).answers) == 2
    for text, formats in ((quiz, "none"), (problem("predict"), "html")):
        classroom.generate(text, formats=formats)
        assert not (classroom.out / "students/answer-pages.pdf").exists()
    assert "answer_page" in refusal(*classroom.command('answer_page = "yes"\n' + problem("predict")))


def test_the_whole_bank_fits_its_grids_and_its_pages():
    bank = assignment_of("".join(problem(each.id) for each in slopewise.list_exercises()), 1, Path())
    sheet = bank.sheet(0)
    pages = answer_pages(sheet, bank.settings)
    fields = [each for page in pages for each in page.fields]
    assert [*dict.fromkeys(each.part.id for each in fields)] == [part.id for part in sheet.parts]
    for page in pages:
        spans = [(f.x, f.x + f.grid.width, f.y, f.y + f.grid.height) for f in page.fields]
        assert all(right < 186.01 and bottom < 253 for _, right, _, bottom in spans)
        assert all(
            a[1] < b[0] or b[1] < a[0] or a[3] < b[2] or b[3] < a[2] for a, b in combinations(spans, 2)
        )
    numeric = {each.part.id: each for each in fields if each.grid.boxes}.values()
    (columns,) = {len(each.grid.boxes) for each in numeric}
    assert all(len(text) <= columns for each in numeric for text in entries_for(each.part, each.part.keys))
    wrong = [text for f in numeric for each in f.part.wrong for text in entries_for(f.part, each.values)]
    assert np.mean([len(text) <= columns for text in wrong]) > 0.97


def test_a_page_holds_twenty_numbers(two_pages):
    assert [len(page.fields) for page in answer_pages(two_pages.sheet(0), two_pages.settings)] == [20, 1]


@pytest.mark.parametrize(
    ("given", "answer"),
    [("cov = -123456789012, var_x = 1", "-123456789012.00"), ("cov = 0.000000012, var_x = 1", "0.000000012")],
)
def test_pinned_large_and_tiny_numbers_get_wider_grids(tmp_path, given, answer):
    pinned = problem("line-from-moments", f"{{ {given}, mean_x = 5, mean_y = 20 }}", ["slope"])
    assignment = assignment_of(pinned, 1, tmp_path)
    paper = paper_of(assignment)
    paper.enter("1a", answer)
    assert only_answers(scan(assignment, tmp_path, paper.picture)) == {"1a": answer}


def test_a_page_printed_in_the_first_layout_still_scans():
    assignment = load_assignment(STORED)
    expected = json.loads((STORED / "expected.json").read_text("utf-8"))
    assert geometry(assignment) == expected["geometry"]
    assert read_scans(STORED / "scan.webp", assignment).answers == expected["answers"]


def test_keys_filled_in_earn_full_marks_with_either_decimal_mark(quiz, tmp_path):
    paper, sheet = paper_of(quiz), quiz.sheet(0)
    for part in sheet.parts:
        paper.enter(part.id, *entries_for(part, part.keys))
    answers = only_answers(scan(quiz, tmp_path, paper.picture))
    assert answers["1c"] == "y = 3.00x + 5.00"
    for each in sheet.problems:
        for mark in ".,":
            marks = mark_problem(quiz.graph(each), each, answers, quiz.settings.marking, Context(mark))
            assert {each.verdict for each in marks} == {Verdict.CORRECT}


def test_numbers_are_written_so_that_they_have_one_reading(two_pages, tmp_path):
    texts = {
        "1.234": "1.2340",
        "-012.500": "-12.5000",
        "0.125": "0.125",
        "-.5": "-0.5",
        "  7.": "7",
        "000": "0",
        "999999999": "999999999",
        "1 2": "[?]",
        "1.2.3": "[?]",
        "-": "[?]",
        " .": "[?]",
        "": "",
    }
    paper = paper_of(two_pages)
    for number, entry in enumerate(texts, 1):
        paper.enter(f"{number}a", entry)
    assert [*only_answers(scan(two_pages, tmp_path, paper.picture)).values()][: len(texts)] == [
        *texts.values()
    ]


def test_doubtful_marks_go_to_the_teacher_with_a_picture(two_pages, tmp_path):
    reasons = {
        "faint": "faint",
        "doubled": "two bubbles",
        "unbubbled": "no bubble under it",
        "skipped": "no bubble under it",
        "corrected": "corrected",
        "circled": "",
        "struck": "",
    }
    paper = paper_of(two_pages)
    parts = two_pages.sheet(0).parts
    for part, mishap in zip(parts, reasons, strict=False):
        filling.enter_with_mishap(paper, part, ["-12.5"], mishap)
    paper.enter("8a", "12.5")
    paper.mark(place_of(paper.fields("8a")[0], 4, "7"), strength=0.5)
    paper.enter("9a", "12.5")
    hidden = place_of(paper.fields("9a")[0], 3, "5") + paper.page.origin
    x, y = (hidden * paper.scale).astype(int)
    paper.picture[y - 14 : y + 14, x - 14 : x + 14] = 255
    paper.enter("10a", "12.5")
    scanned = scan(two_pages, tmp_path, paper.picture)
    assert [*only_answers(scanned).values()][:11] == [*["[?]"] * 9, "12.5", ""]
    for doubt, reason in zip(scanned.doubts, [*reasons.values(), "half erased", "hidden"], strict=True):
        assert reason in doubt.why
    crop = np.asarray(Image.open(io.BytesIO(scanned.doubts[2].png)))
    written, unwritten = crop[46:70, 90:106], crop[46:70, 182:198]
    assert written.min() < 128 < unwritten.min()


def test_half_of_a_line_and_two_options_are_doubts(quiz, tmp_path):
    paper = paper_of(quiz)
    paper.enter("1c", "3", "")
    paper.enter("2a", "A")
    paper.enter("2a", "B")
    paper.enter("4a", "A  B")
    scanned = scan(quiz, tmp_path, paper.picture)
    assert [doubt.part for doubt in scanned.doubts] == ["1c", "2a"]
    assert only_answers(scanned)["4a"] == "1A 4B"


@pytest.mark.parametrize(("seed", "style"), [*enumerate(filling.STYLES)])
def test_degraded_pages_are_never_misread(quiz, tmp_path, seed, style):
    paper, tally = paper_of(quiz, seed=seed, style=style), filling.Tally()
    meant = filling.fill_in(paper, mishap_rate=0.25)
    picture = degrading.degraded(
        paper.picture, paper.rng, [*degrading.TUNING.values()][seed % len(degrading.TUNING)]
    )
    tally.add(meant, only_answers(scan(quiz, tmp_path, picture)))
    assert tally.misread == []
    assert tally.reviewed[style] <= (0 if style in filling.CLEAN_STYLES else tally.total[style] / 2)


def test_a_black_and_white_scan_is_not_trusted_to_show_a_blank(quiz, tmp_path):
    paper = paper_of(quiz)
    paper.enter("1a", "3")
    picture = paper.picture > 170
    (tmp_path / "scan.pdf").write_bytes(encoded(picture, "PDF", resolution=150))
    for scanned in (scan(quiz, tmp_path, picture), read_scans(tmp_path / "scan.pdf", quiz)):
        assert [only_answers(scanned)[part] for part in ("1a", "2a")] == ["3", "[?]"]
        assert "black and white" in scanned.warnings[-1]


def test_a_black_and_white_scan_is_not_trusted_to_show_all_that_apply(quiz, tmp_path):
    paper = paper_of(quiz)
    part = next(each.part.id for each in paper.page.fields if each.part.kind == "multiple")
    paper.enter(part, "A")
    paper.mark(place_of(paper.fields(part)[0], 1, "B"), strength=0.2)
    assert only_answers(scan(quiz, tmp_path, paper.picture > 150))[part] == "[?]"


@pytest.mark.parametrize(("strength", "read"), [(0, "12.5"), (0.3, "[?]")])
def test_a_stain_is_no_mark_but_a_faint_mark_on_it_is_a_doubt(two_pages, tmp_path, strength, read):
    paper = paper_of(two_pages)
    paper.enter("1a", "12.5", write=False)
    spot = place_of(paper.fields("1a")[0], 4, "5")
    paper.mark(spot, strength)
    # A soft band that slants through that bubble.
    aside = np.indices(paper.picture.shape).sum(axis=0) / paper.scale - sum(spot + paper.page.origin)
    stained = (paper.picture * (1 - 0.15 * np.exp(-(aside**2) / 10))).astype(np.uint8)
    assert only_answers(scan(two_pages, tmp_path, stained))["1a"] == read


def test_a_mark_that_a_copier_has_darkened_is_still_a_doubt(quiz, tmp_path):
    paper = paper_of(quiz)
    paper.darkness = 1.1
    part = next(each.part.id for each in paper.page.fields if each.part.kind == "multiple")
    paper.enter("1a", "3.25")
    paper.enter(part, "A")
    paper.mark(place_of(paper.fields(part)[0], 1, "B"), strength=0.72)
    assert [only_answers(scan(quiz, tmp_path, paper.picture))[each] for each in ("1a", part)] == [
        "3.25",
        "[?]",
    ]


def test_a_blank_is_not_trusted_among_very_light_marks(two_pages, tmp_path):
    paper = paper_of(two_pages)
    paper.darkness = 0.2
    paper.enter("1a", "12.5")
    scanned = scan(two_pages, tmp_path, paper.picture)
    assert set(only_answers(scanned).values()) == {"[?]"}
    assert "too light" in scanned.doubts[1].why


def test_a_mark_under_an_empty_box_is_a_doubt(two_pages, tmp_path):
    paper = paper_of(two_pages)
    paper.enter("1a", "2.23")
    paper.enter("1a", "    4", write=False)
    paper.enter("2a", "2.23", write=False)
    assert [*only_answers(scan(two_pages, tmp_path, paper.picture)).values()][:2] == ["[?]", "2.23"]


def test_a_torn_corner_or_a_mirror_image_is_no_obstacle(two_pages, tmp_path):
    paper = paper_of(two_pages)
    paper.enter("20a", "4.5")
    torn = paper.picture.copy()
    torn[:150, :115] = 255
    for picture in (torn, np.fliplr(paper.picture)):
        assert only_answers(scan(two_pages, tmp_path, picture))["20a"] == "4.5"


def assert_read_in_full(assignment, folder, seed, steps):
    paper, tally = paper_of(assignment, seed=seed), filling.Tally()
    meant = filling.fill_in(paper)
    tally.add(
        meant, only_answers(scan(assignment, folder, degrading.degraded(paper.picture, paper.rng, steps)))
    )
    assert (tally.misread, tally.reviewed.total()) == ([], 0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("background", [degrading.on_a_patterned_cloth, degrading.among_clutter])
def test_squares_beside_the_page_are_not_taken_for_its_corners(two_pages, tmp_path, background, seed):
    assert_read_in_full(two_pages, tmp_path, seed, [background])


@pytest.mark.parametrize("seed", range(3))
def test_a_lost_corner_is_not_replaced_from_the_background(quiz, tmp_path, seed):
    assert_read_in_full(quiz, tmp_path, seed, [degrading.without_a_corner, degrading.on_a_patterned_cloth])


@pytest.mark.parametrize("seed", range(3))
def test_the_shadows_of_fingers_are_not_taken_for_marks(two_pages, tmp_path, seed):
    assert_read_in_full(two_pages, tmp_path, seed, [degrading.dog_eared, degrading.under_a_hand])


@pytest.mark.parametrize(("length", "width", "strength"), [(0.1, 7, 0.25), (9, 7, 1)])
def test_a_blot_is_not_taken_for_a_shadow(quiz, tmp_path, length, width, strength):
    paper = paper_of(quiz)
    paper.enter("1a", "12.5")
    paper.stroke(place_of(paper.fields("2a")[0], 0, "B"), [(0, 0), (length, 0)], strength, width)
    assert only_answers(scan(quiz, tmp_path, paper.picture))["2a"] == "[?]"


def test_a_folder_accounts_for_every_file_and_page(two_pages, quiz, tmp_path):
    codes = [sheet.code for sheet in two_pages.outlines]
    assert quiz.outlines[0].code == codes[0]
    first, again, second, other = (paper_of(two_pages, *at) for at in ((0, 1), (0, 1), (0, 2), (1, 2)))
    for paper, part, entry in (
        (first, "1a", "1"),
        (again, "1a", "2"),
        (second, "21a", "3"),
        (other, "21a", "4"),
    ):
        paper.enter(part, entry)
    smudged = first.picture.copy()
    smudged[150:330, 980:1150] = 255
    blank = np.full_like(smudged, 250)
    upside_down = Image.fromarray(np.rot90(first.picture, 2))
    written_on = blank.copy()
    written_on[500:700] = first.picture[200:400]
    contents = {
        "a.PDF": encoded(
            second.picture, "PDF", save_all=True, append_images=[Image.fromarray(blank), upside_down]
        ),
        "b.JPG": encoded(again.picture, "JPEG"),
        "c.tiff": encoded(written_on, "TIFF", save_all=True, append_images=[Image.fromarray(other.picture)]),
        "d.webp": encoded(paper_of(quiz).picture, "WEBP", method=0),
        "e.png": encoded(smudged),
        "f.png": b"not a picture",
        "g.HEIC": b"",
        "notes.txt": b"",
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    steps = []
    with progress(lambda _, done, total: steps.append((done, total))):
        scanned = read_scans(tmp_path, two_pages)

    assert (scanned.pages, steps[-1]) == (8, (8, 8))
    assert scanned.answers == {
        codes[0]: {f"{n}a": "" for n in range(1, 21)} | {"1a": "[?]", "21a": "3"},
        codes[1]: {"21a": "4"},
    }
    (doubt,) = scanned.doubts
    assert doubt.why == 'The page came twice: a.PDF, page 3 says "1", and b.JPG says "2".'
    expected = [
        "g.HEIC is a HEIC photo",
        "notes.txt wasn't read",
        "f.png can't be opened",
        f"b.JPG: answer page 1 of sheet {codes[0]} is repeated from a.PDF, page 3. They differ in 1a",
        "c.tiff, page 1: no answer page",
        f"d.webp: this answer page (code {codes[0]}) is from another assignment",
        "e.png: this answer page is unreadable",
        f"Answer page 1 of sheet {codes[1]} is missing",
        f"missing for 1 sheet: sheet {codes[2]}",
    ]
    for warning, words in zip(scanned.warnings, expected, strict=True):
        assert words in warning
    assert sorted(each.name for each in tmp_path.iterdir()) == sorted(contents)


def test_a_page_of_a_newer_layout_is_not_read(two_pages, tmp_path, monkeypatch):
    monkeypatch.setattr("slopewise.core.page_tag.LAYOUT", 2)
    scanned = scan(two_pages, tmp_path, paper_of(two_pages, page=2).picture)
    assert scanned.answers == {}
    assert "Upgrade Slopewise" in scanned.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("absent.pdf", None, "There is no file"),
        ("empty.pdf", b"", "damaged"),
        ("text.jpg", b"code,1a", "damaged"),
        ("cut.png", encoded(np.random.default_rng(1).integers(0, 255, (99, 99), np.uint8))[:500], "damaged"),
        ("photo.heic", b"", "Export it as JPEG"),
        ("", None, "has no PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_by_name(quiz, tmp_path, name, content, words):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=words) as error:
        read_scans(tmp_path / name, quiz)
    assert name in str(error.value)


def test_limits_are_stated(quiz, tmp_path, monkeypatch):
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    with pytest.raises(InputError, match="80 megapixels"):
        read_scans(tmp_path / "huge.png", quiz)
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(3):
            document.new_page(595, 842)
        document.save(tmp_path / "long.pdf")
    monkeypatch.setattr(files, "MOST_PAGES", 2)
    with pytest.raises(InputError, match="over 2 pages"):
        read_scans(tmp_path / "long.pdf", quiz)
    monkeypatch.setattr(files, "MOST_MEGABYTES", 0)
    with pytest.raises(InputError, match="limit of 0 MB"):
        read_scans(tmp_path / "long.pdf", quiz)


def test_scans_need_an_answer_page_and_the_extra(quiz, monkeypatch):
    with pytest.raises(InputError, match="answer_page = true"):
        read_scans(STORED / "scan.webp", load_assignment(STORED.parent / "format-1"))
    monkeypatch.setattr(reader, "_LIBRARIES", ("not_installed",))
    with pytest.raises(InputError, match=r'python -m pip install "\.\[scan\]"'):
        read_scans(STORED / "scan.webp", quiz)


def test_telling_a_scan_from_a_table_loads_no_picture_library(tmp_path):
    assert all(map(is_scan, (tmp_path, Path("a.PDF"), Path("a.Jpeg"), Path("a.tif"), Path("a.heic"))))
    assert not any(map(is_scan, (Path("a.csv"), Path("a.xlsx"))))
    code = "import sys, slopewise.grader.scans; print({'cv2', 'numpy', 'PIL', 'pypdfium2'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_scans_are_graded_like_typed_answers_and_a_doubt_waits_for_the_teacher(classroom):
    classroom.generate(
        "answer_page = true\n" + problem("line-from-moments", LESSON), roster="name\nAna\nBen\nCy\n"
    )
    assignment, folder = load_assignment(classroom.out), classroom.root / "scans"
    folder.mkdir()
    for sheet, answers in enumerate([("0.33", "18.35"), ("3", "5 0")]):
        paper = paper_of(assignment, sheet)
        for part, entry in zip(("1a", "1b"), answers, strict=True):
            paper.enter(part, entry)
        (folder / f"{sheet}.png").write_bytes(encoded(paper.picture, compress_level=1))
    graded = slopewise.grade(classroom.out, folder, formats="html")
    assert [[part.verdict for part in each.parts] for each in graded.students] == [
        ["incorrect", "follow_through"],
        ["correct", "unreadable"],
    ]
    assert any("Cy" in each for each in graded.warnings + graded.absent)
    (row,) = read_rows(classroom.out / "marks/review.csv")
    assert "gap" in row["why"]
    assert (classroom.out / row["typed"]).read_bytes().startswith(b"\x89PNG")
    slopewise.regrade(classroom.out)
    assert 'src="data:image/png;base64,iVBOR' in (classroom.out / "marks/report.html").read_text("utf-8")
    assert (
        slopewise.override(classroom.out, "Ben", "1b", None, "a stray mark", meant="5").students[1].score == 2
    )
