"""Blackboard's tab-separated upload: every question, and the same again as one pool for each part."""

from collections.abc import Iterable, Iterator

from slopewise.core.assignment import Unread
from slopewise.core.parallel import groups
from slopewise.generator.lms.export_job import Job, Written, plain
from slopewise.generator.lms.questions import Box, Question, Questions
from slopewise.generator.lms.single_questions import by_place, group_of, piles, single_questions
from slopewise.render.markup import LMS_WITHOUT_TEX
from slopewise.render.pages import render_template

# What Blackboard Ultra advises for one upload.
_MOST_LINES = 250


def _answer(box: Box) -> Iterator[str]:
    if box.kind == "number":
        low, high = box.replies[0].low, box.replies[0].high
        yield from (plain((low + high) / 2), plain((high - low) / 2))
    for option in box.options:
        yield LMS_WITHOUT_TEX.phrase(option.text) or option.letter
        yield "correct" if option.is_right else "incorrect"


def _lines(question: Question, questions: Questions) -> Iterator[tuple[str, str]]:
    """One for each box, with its label: Blackboard's matching can't give two rows the same letter."""
    if question.statement["figures"] or question.files:
        questions.leave_out(question.problem, "Blackboard's upload takes no pictures or files")
        return
    for box in question.boxes:
        row = box.label if len(question.boxes) > 1 else ""
        asked = questions.say("boxes.row", row=row) if row else ""
        text = render_template(
            "lms/single-question.html", question=question, words=questions.words, base="", row=asked
        )
        kind = {"number": "NUM", "choice": "MC", "multiple": "MA"}[box.kind]
        yield row, "\t".join(" ".join(field.split()) for field in (kind, text, *_answer(box))) + "\r\n"


def _write(job: Job, variants: Iterable[Unread]) -> Iterator[Written]:
    questions = Questions(job, LMS_WITHOUT_TEX, str, has_replies=False)
    for question in single_questions(job, questions, variants, lambda part: "", with_solutions=False):
        group = group_of(job, question)
        for row, line in _lines(question, questions):
            pool = f"{group}-{row}" if row and not group.isdigit() else group
            yield Written(question.problem.number, pool, question.points, line.encode(), {})


def export_blackboard(job: Job) -> None:
    folder = job.draft / f"{job.name.stem}-pools"
    folder.mkdir()

    def pooled_lines(written: Iterable[Written]) -> Iterator[bytes]:
        with piles(job) as pools:
            for each in written:
                pools[each.name].write(each.content)
                job.points.setdefault(each.number, each.points)
            for name, pool in pools.items():
                pool.seek(0)
                for number, lines in enumerate(groups(pool, _MOST_LINES), 1):
                    (folder / f"{name}{f' ({number})' * (number > 1)}.txt").write_bytes(b"".join(lines))
                    yield from lines

    all_lines = (line for _, written in by_place(job, _write) for line in pooled_lines(written))
    for number, lines in enumerate(groups(all_lines, _MOST_LINES), 1):
        job.numbered(number).write_bytes(b"".join(lines))
