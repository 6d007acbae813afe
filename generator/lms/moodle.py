"""Moodle XML: one cloze question a problem, in a category for each problem of the quiz."""

import math
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache

from slopewise.core.assignment import Unread
from slopewise.generator.lms.export_job import Job, Written, plain, read_problem, xml
from slopewise.generator.lms.questions import Box, Question, Questions, with_pictures
from slopewise.render.markup import LMS, LMS_WITHOUT_TEX

_OPENING, _CLOSING = b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n', b"</quiz>\n"
# Moodle splits a category's name at a slash, and strips tags from it.
_IN_A_CATEGORY = str.maketrans("/<>", "∕‹›")
_ENTITIES = str.maketrans({"&": "&amp;"} | {character: f"&#{ord(character)};" for character in "{}~#\\"})
# Moodle compares binary fractions, in which an end of the range can fall a hair outside it.
_HAIR = Decimal("1e-14")
# Decimals multiply much faster than they divide.
_HALF = Decimal("0.5")


@lru_cache(maxsize=4096)
def _escaped(html: str) -> str:
    """Moodle decodes entities once, and then drops a backslash that stands before } or #."""
    return re.sub(r"\\(?=[}#])", r"\\\\", html.strip()).translate(_ENTITIES)


def _numerical(box: Box, otherwise: str) -> Iterator[str]:
    for index, reply in enumerate(box.replies):
        middle, reach = (reply.low + reply.high) * _HALF, (reply.high - reply.low) * _HALF
        credit, feedback = reply.credit, _escaped(reply.feedback)
        if index == 0 and middle != Decimal(box.key):
            # Moodle shows the first right value as the answer, and a range's middle isn't the key.
            yield f"={box.key}:0#{feedback}"
        if credit and reach and abs(middle) > 10:
            reach += _HAIR.scaleb(middle.adjusted())
        share = "%0%" if not credit else "=" if credit == 1 else f"%{plain(100 * credit)}%"
        yield f"{share}{plain(middle)}:{plain(reach)}#{feedback}"
    yield f"%0%*#{_escaped(otherwise)}"


def _cloze(box: Box, weight: int, otherwise: str) -> str:
    if box.kind == "number":
        return f"{{{weight}:NUMERICAL:{'~'.join(_numerical(box, otherwise))}}}"
    # The letters identify the options in the Responses report. Maths isn't typeset in a drop-down list.
    kind = (
        "MULTIRESPONSE"
        if box.kind == "multiple"
        else "MULTICHOICE_V"
        if box.options[0].text
        else "MULTICHOICE"
    )
    texts = (f"{each.letter}. {LMS.phrase(each.text)}" if each.text else each.letter for each in box.options)
    options = (
        f"{'=' * each.is_right}{_escaped(text)}#{_escaped(each.feedback)}"
        for each, text in zip(box.options, texts, strict=True)
    )
    return f"{{{weight}:{kind}:{'~'.join(options)}}}"


def _question(question: Question, words: dict[str, str]) -> bytes:
    # Weights must be whole numbers.
    shares = [box.points / question.points for box in question.boxes]
    scale, otherwise = (
        math.lcm(*(each.denominator for each in shares)),
        LMS_WITHOUT_TEX.phrase(words["wrong"]),
    )
    in_solution = {figure["file"] for figure in question.solution["plots"]}
    in_statement = {figure["file"] for figure in question.statement["figures"]} | {question.problem.data_file}
    files = [(name, b64encode(content).decode()) for name, content in question.files.items()]
    return xml(
        "moodle-question.xml",
        question=question,
        words=words,
        cloze=lambda box: _cloze(box, int(box.points / question.points * scale), otherwise),
        statement_files=[each for each in files if each[0] in in_statement],
        solution_files=[each for each in files if each[0] in in_solution],
    )


def _write(job: Job, problems: Iterable[Unread]) -> Iterator[Written]:
    # Moodle doesn't typeset TeX in the pop-up that holds a box's feedback.
    questions = Questions(job, LMS, LMS_WITHOUT_TEX.phrase)
    for each in with_pictures(questions.whole(map(read_problem, problems))):
        yield Written(
            each.problem.number, each.problem.code, each.points, _question(each, questions.words), {}
        )


def export_moodle(job: Job) -> None:
    title = job.assignment.settings.title.translate(_IN_A_CATEGORY)
    pieces, size, place, files = list[bytes](), 0, 0, 1
    for number, _, points, text, _ in job.written(_write, job.problems()):
        job.points[number] = max(points, job.points.get(number, points))
        if pieces and size + len(text) + 1000 > job.most_bytes:
            job.numbered(files).write_bytes(b"".join([_OPENING, *pieces, _CLOSING]))
            pieces, size, place, files = [], 0, 0, files + 1
        if number != place:
            text, place = xml("moodle-category.xml", title=title, number=f"{number:02}") + text, number
        pieces.append(text)
        size += len(text)
    job.numbered(files).write_bytes(b"".join([_OPENING, *pieces, _CLOSING]))
