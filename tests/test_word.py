"""Word files, read back as the zipped XML that they are."""

import posixpath
import re
import struct
import unicodedata
import zlib
from collections import Counter
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest

from slopewise.core.errors import WordingError
from slopewise.render.markup import WORD
from tests.classroom import Classroom, problem
from tests.test_documents import AWKWARD, LONG_AND_SHORT, PINNED, WHOLE_BANK

SHARED_FILES = ("students/print-all", "teacher/key", "teacher/solutions")


def parsed(xml):
    """With the namespaces dropped from its names."""
    root = fromstring(xml)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
    return root


def converted(runs):
    return parsed(f'<root xmlns:w="w" xmlns:m="m">{runs}</root>')


def text_of(element):
    return "".join(each.text or "" for each in element.iter("t"))


def style_of(paragraph):
    return paragraph.find("pPr/pStyle").get("val")


class Document:
    def __init__(self, path):
        with ZipFile(path) as archive:
            self.entries = archive.infolist()
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.parts = {name: parsed(data) for name, data in self.files.items() if not name.endswith(".png")}
        self.body = self.parts["word/document.xml"].find("body")
        self.targets = {
            each.get("Id"): posixpath.join("word", each.get("Target"))
            for each in self.parts["word/_rels/document.xml.rels"]
        }
        self.sections = list(self.body.iter("sectPr"))
        self.text = "\n".join(text_of(each) for part in self.parts.values() for each in part.iter("p"))

    def header(self, section):
        return text_of(self.parts[self.targets[section.find("headerReference").get("id")]])

    def styled(self, style):
        return [each for each in self.body.iter("p") if style_of(each) == style]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("bank"))
    room.generate("formula_sheet = true\n" + WHOLE_BANK, formats="docx,html")
    room.documents = {name: Document(room.out / f"{name}.docx") for name in SHARED_FILES}
    return room


@pytest.mark.parametrize("name", SHARED_FILES)
def test_everything_referred_to_is_in_the_package(bank, name):
    document = bank.documents[name]
    assert len(document.entries) == len(document.files)
    used = {each.get("embed") for each in document.body.iter("blip")}
    used |= {each.get("id") for section in document.sections for each in section if "Reference" in each.tag}
    assert used | {"styles", "settings"} == set(document.targets)
    in_word = {name for name in document.files if name.startswith("word/") and "document.xml" not in name}
    assert set(document.targets.values()) == in_word
    typed = {each.get("PartName") for each in document.parts["[Content_Types].xml"].iter("Override")}
    assert typed == {f"/{name}" for name in document.parts if re.fullmatch(r"(word|docProps)/\w+\.xml", name)}
    defined = {each.get("styleId") for each in document.parts["word/styles.xml"].iter("style")}
    named = (each for part in document.parts.values() for each in part.iter() if each.tag.endswith("Style"))
    assert {each.get("val") for each in named} <= defined


@pytest.mark.parametrize("name", ["students/print-all", "teacher/solutions"])
def test_tables_are_as_word_requires(bank, name):
    body = bank.documents[name].body
    for table in body.iter("tbl"):
        for row in table.findall("tr"):
            spans = [cell.find("tcPr/gridSpan") for cell in row.findall("tc")]
            assert sum(1 if each is None else int(each.get("val")) for each in spans) == len(table[1])
        assert sum(int(column.get("w")) for column in table.find("tblGrid")) <= 9750
        is_headed = table.find("tblPr/tblStyle").get("val") == "NumberTable"
        assert (table.find("tr/trPr/tblHeader") is not None) == is_headed
    assert all(cell[-1].tag == "p" for cell in body.iter("tc"))
    assert "tbl tbl" not in " ".join(each.tag for each in body)


@pytest.mark.parametrize("name", ["students/print-all", "teacher/solutions"])
def test_every_formula_of_the_bank_is_an_equation_with_nothing_lost(bank, name):
    def symbols(text):
        return [each for each in unicodedata.normalize("NFKC", text) if each.isalnum() or each in "=≈≠+−×÷±"]

    # A page sets a row of givens as several formulas.
    page = re.sub(
        r'(?<=class="in-a-row">).*?(?=</span>)',
        lambda row: row[0].replace("</math> <math>", ""),
        (bank.out / f"{name}.html").read_text("utf-8"),
    )
    expected = [re.sub(r"<[^>]+>|&\w+;|ˆ", "", each) for each in re.findall(r"<math.*?</math>", page, re.S)]
    document = bank.documents[name]
    found = [text_of(each) for each in document.body.iter("oMath")]
    assert len(found) > 300
    assert list(map(symbols, found)) == list(map(symbols, expected))
    kinds = Counter(each.tag for each in document.body.iter())
    assert (kinds["f"], kinds["rad"]) == (page.count("<mfrac"), page.count("<msqrt"))
    assert kinds["acc"] + kinds["bar"] == page.count("<mover")
    assert not re.search(r"[$\\]|731\d{5}", document.text)


def outline(element):
    """An equation in brief: each structure with its settings and arguments, and upright text in quotes."""
    if element.tag == "r":
        return text_of(element) if element.find("rPr/nor") is None else f'"{text_of(element)}"'
    if element.tag.endswith("Pr"):
        return " ".join(each.get("val", "") for each in element.iter()).strip()
    if element.tag in ("oMath", "e", "num", "den", "deg", "sub", "sup", "lim", "fName"):
        return "".join(map(outline, element))
    return f"{element.tag}<{'; '.join(map(outline, element))}>"


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{a - 1.5}{\sqrt{n}}", "f<a−1.5; rad<1; ; n>>"),
        (r"\sqrt[3]{x}", "rad<3; x>"),
        (r"\hat{y}_i - \overline{xy}", "sSub<acc<\u0302; y>; i>−bar<top; xy>"),
        (r"\bar{x}", "acc<\u0305; x>"),
        (r"s_x^2", "sSubSup<s; x; 2>"),
        (r"(x - (-3))^2", "sSup<d<x−d<−3>>; 2>"),
        (r"\left|\frac{a}{b}\right|", "d<| |; f<a; b>>"),
        (r"[0, 1)", "d<[ ); 0,1>"),
        (r"\sum_{i=1}^n x_i y + 2", "nary<∑ undOvr 0 0; i=1; n; sSub<x; i>y>+2"),
        (r"\sum x = 4", "nary<∑ undOvr 1 1; ; ; x>=4"),
        (r"\Sigma x", '"Σ"x'),
        (r"\operatorname{cov}(x, y)", 'func<"cov"; d<x,y>>'),
        (r"\mathrm{SE}_{\text{a<b}}", 'sSub<"SE"; "a<b">'),
        (r"a \qquad b", 'a"\u2003\u2003"b'),
        (r"a =", 'a"\u00a0="'),
        (r"\binom{n}{k}", "d<f<noBar; n; k>>"),
        (r"\begin{cases} 1 & x \\ 2 \end{cases}", 'd<{; m<1 left   1 left; mr<1; x>; mr<2; "\u200b">>>'),
    ],
)
def test_equations_have_the_structure_of_their_latex(latex, expected):
    assert outline(converted(WORD.phrase(f"${latex}$"))[0]) == expected


def test_a_mistake_in_the_latex_is_reported():
    with pytest.raises(WordingError, match="isn't valid LaTeX"):
        WORD.phrase(r"$\frak{$")


def test_emphasis_nests():
    runs = converted(WORD.phrase("a *b **c** d* {e} <f>"))
    assert [(text_of(run), [flag.tag for flag in run.findall("rPr/*")]) for run in runs] == [
        ("a ", []),
        ("b ", ["i"]),
        ("c", ["b", "i"]),
        (" d", ["i"]),
        (" {e} <f>", []),
    ]


def widths(value):
    """Of a two-column table with the value in its second."""
    table = converted(WORD.blocks(f"| a | b |\n|---|---|\n| 1 | {value} |"))
    return [int(column.get("w")) for column in table.iter("gridCol")]


def test_columns_fit_the_numbers_that_fill_them():
    assert widths(1234567.25)[0] == widths(1)[0] == widths(1)[1] < widths(1234567.25)[1] / 2


@pytest.mark.parametrize("digits", [2, 3, 5, 9])
def test_a_number_stays_on_one_line_in_a_wide_font(digits):
    # DejaVu Serif's digits are 1303/2048 of the type size, here 10 points; each margin is 5 points.
    needed = (digits * 10 * 1303 / 2048 + 2 * 5) * 20
    assert widths("8" * digits)[1] > needed


def test_a_worksheet_has_every_problem_box_and_option(bank):
    document, problems = bank.documents["students/print-all"], bank.sheets[0]["problems"]
    *headings, formulas, t_table = map(text_of, document.styled("Heading1"))
    assert len(headings) == len(problems)
    assert (formulas, t_table[:20]) == ("Formulas", "Critical values of t")
    assert len(document.styled("AnswerBox")) == len(document.styled("Hint")) == len(bank.parts)
    page = (bank.out / "students/print-all.html").read_text("utf-8")
    lists = document.styled("Option") + document.styled("ShortOptions")
    assert sum(len(each.findall("r/rPr/rStyle")) for each in lists) == page.count("<li>")


def test_only_working_space_may_be_parted_from_its_problem(bank):
    document = bank.documents["students/print-all"]
    tables = [each for each in document.body.findall("tbl") if each.find(".//trHeight") is not None]
    assert len(tables) == len(bank.sheets[0]["problems"])
    for *parts, _, working in (table.findall("tr") for table in tables):
        assert all(each.find("pPr/keepNext") is not None for part in parts for each in part.iter("p"))
        assert working.find(".//keepNext") is None
    assert all(each.find("pPr/keepNext") is not None for each in document.styled("Statement"))


@pytest.mark.parametrize("name", SHARED_FILES)
def test_figures_are_drawn_and_described(bank, name):
    document = bank.documents[name]
    drawings = list(document.body.iter("inline"))
    assert len(drawings) == (bank.out / f"{name}.html").read_text("utf-8").count('role="img"') > 0
    assert len({each.find("docPr").get("id") for each in drawings}) == len(drawings)
    for drawing in drawings:
        assert len(drawing.find("docPr").get("descr")) > 10
        png = document.files[document.targets[drawing.find(".//blip").get("embed")]]
        width, height = struct.unpack(">II", png[16:24])
        across, up = (int(drawing.find("extent").get(each)) for each in ("cx", "cy"))
        assert width / height == pytest.approx(across / up, rel=0.01)
        pixels = zlib.decompress(png[41:-16])
        assert len(pixels) == (width + 1) * height
        assert 0.5 < pixels.count(255) / len(pixels) < 0.99


@pytest.mark.parametrize(("paper", "size"), [("a4", ("11906", "16838")), ("letter", ("12240", "15840"))])
def test_each_student_has_a_section_that_starts_a_leaf(classroom, paper, size):
    quiz = f'paper = "{paper}"\n' + LONG_AND_SHORT
    sheets = classroom.generate(quiz, roster="name\nAna Lima\nBen Ode\nCy Tan\n", formats="docx")
    whole, bodies = Document(classroom.out / "students/print-all.docx"), []
    for sheet, section in zip(sheets, whole.sections, strict=True):
        (path,) = (classroom.out / "students/each").glob(f"*{sheet['code']}.docx")
        own = Document(path)
        header = f"Name  {sheet['student']['name']}Code  {sheet['code']}"
        assert whole.header(section) == own.header(*own.sections) == header
        assert (section.find("type").get("val"), section.find("pgNumType").get("start")) == ("oddPage", "1")
        assert (section.find("pgSz").get("w"), section.find("pgSz").get("h")) == size
        fields = [each.get("instr") for each in own.parts["word/footer.xml"].iter("fldSimple")]
        assert fields == ["PAGE", "NUMPAGES"]
        bodies.append(text_of(own.body))
    assert text_of(whole.body) == "".join(bodies)
    assert whole.parts["word/styles.xml"].find(".//lang").get("val") == "en"


def test_a_class_drawn_in_several_lots_keeps_each_picture_with_its_sheet(classroom):
    sheets = classroom.generate(problem("draw-the-line"), sheets=14, formats="docx")
    whole = Document(classroom.out / "students/print-all.docx")
    for sheet, picture in zip(sheets, whole.body.iter("blip"), strict=True):
        own = Document(classroom.out / f"students/each/{sheet['code']}.docx")
        pictures = [data for name, data in own.files.items() if name.endswith(".png")]
        assert pictures == [whole.files[whole.targets[picture.get("embed")]]]
    key = Document(classroom.out / "teacher/key.docx")
    assert [text_of(each).strip() for each in key.styled("Heading2")] == [each["code"] for each in sheets]
    assert len(key.styled("Title")) == 1


def test_answers_are_for_the_teacher_only(classroom):
    classroom.generate(PINNED, formats="docx")
    paths = list(classroom.out.rglob("*.docx"))
    assert len(paths) == 4
    for path in paths:
        everything = b"".join(Document(path).files.values())
        assert (b"33.29" in everything) == (b"7.14" in everything) == (path.parent.name == "teacher"), path


def test_names_and_titles_stay_text(classroom):
    title = "</w:t> <!-- body --> & *bold* $x$ {{ 7*7 }}"
    names = [*AWKWARD, "王小明", "ليلى حسن"]
    roster = "name\n" + "\n".join([*names, "Bell\x07Ringer\uffff"])
    classroom.generate(
        f'title = "{title}\\u0001\\uFFFE"\n' + PINNED, roster=roster.encode("utf-8-sig"), formats="docx"
    )
    for name in SHARED_FILES:
        document = Document(classroom.out / f"{name}.docx")
        assert all(each in document.text for each in [*names, "Ringer", title]), name
        assert document.parts["docProps/core.xml"].find("title").text.startswith(title)
        runs = (run for part in document.parts.values() for run in part.iter("r"))
        assert [text_of(run) for run in runs if run.find("rPr/rtl") is not None] == ["ليلى حسن"]
    assert len([Document(path) for path in (classroom.out / "students/each").iterdir()]) == len(names) + 1


def test_the_same_seed_gives_the_same_bytes(classroom):
    def made():
        classroom.generate(problem("line-from-data"), sheets=2, formats="docx")
        return {path.name: path.read_bytes() for path in classroom.out.rglob("*.docx")}

    assert made() == made()
    entries = Document(classroom.out / "teacher/solutions.docx").entries
    assert {each.date_time for each in entries} == {(1980, 1, 1, 0, 0, 0)}
