"""Quizzes to start from: a commented one, one for each topic, and a few longer ones."""

from pathlib import Path

from slopewise import templates
from slopewise.core.assignment import Settings
from slopewise.core.errors import InputError
from slopewise.core.files import PathLike, write_file
from slopewise.core.user_values import one_of
from slopewise.exercises import TOPICS, find_exercise, topics
from slopewise.render.pages import render_template
from slopewise.render.wording import wording

_FOLDER = templates.FOLDER / "quizzes/ready"


def ready_quizzes() -> list[str]:
    return [*(path.stem for path in sorted(_FOLDER.glob("*.toml"))), *TOPICS]


def _topic_quiz(topic: str) -> str:
    words = wording(Settings().language)
    found = sorted(
        (find_exercise(name) for name, its in topics().items() if its == topic),
        key=lambda each: each.difficulty,
    )
    titles = {each.id: words.exercise(each.id).title for each in found}
    return render_template("quizzes/topic.toml", title=words.topics[topic], exercises=titles)


def ready_quiz(name: str) -> bytes:
    name = one_of(name, "--from", ready_quizzes())
    return _topic_quiz(name).encode() if name in TOPICS else (_FOLDER / f"{name}.toml").read_bytes()


def new(quiz: PathLike, start_from: str = "starter") -> Path:
    """Write a quiz to edit: the commented starter, a topic's, "final-exam", "lesson" or "slides"."""
    path, text = Path(quiz), ready_quiz(start_from)
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name, or delete it first.")
    write_file(path, text)
    return path
