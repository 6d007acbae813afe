"""What a quiz can draw on: the bank, the teacher's own folder, and data files."""

from hashlib import sha256
from pathlib import Path

from slopewise.core.assignment import OwnWording
from slopewise.core.errors import InputError, suggestion
from slopewise.core.exercise import Exercise, Story
from slopewise.core.user_values import located
from slopewise.exercises import find_exercise, topics
from slopewise.exercises.checks import points_fit_a_line
from slopewise.exercises.own_folder import OWN_TOPIC, OwnFolder, blamed
from slopewise.exercises.stories import stories
from slopewise.generator.data import read_data
from slopewise.generator.samples import OWN_DATA, Population, data_set, data_sets, own_data_words, population
from slopewise.render.vetting import vet
from slopewise.render.wording import wording


class Sources:
    """Paths in a quiz count from `base`. In a stored quiz they lead to the assignment's own copies."""

    def __init__(self, base: Path, language: str, is_stored: bool = False, trusted: bool = True) -> None:
        self.trusted = trusted
        self.base = base
        self.is_stored = is_stored
        self.own_wording = OwnWording()
        self.words = wording(language, self.own_wording)
        self.folder: OwnFolder | None = None
        self._folder_copy = ""
        self._data_files: dict[str, Path] = {}

    @staticmethod
    def _copy_name(written: str) -> str:
        return f"{sha256(written.encode()).hexdigest()[:8]}-{Path(written).name}"

    def _locate(self, written: str) -> Path:
        if not self.trusted:
            raise InputError(
                f'an uploaded quiz can\'t use a folder or a file of its own ("{written[:60]}"). Choose from '
                f'the bank, or make these sheets with "slopewise generate".'
            )
        return self.base / (self._copy_name(written) if self.is_stored else written)

    def open_folder(self, written: str) -> None:
        written = written.replace("\\", "/")
        self.folder, self._folder_copy = OwnFolder(self._locate(written)), self._copy_name(written)
        self.own_wording.stories.update(self.folder.story_words())
        for name, story in self.folder.stories.items():
            self.own_wording.stories[name]["x_scale"] = str(story.x.scale)

    def topics(self) -> dict[str, str]:
        """Each exercise's topic. A teacher's exercise takes the place of one with its name."""
        return topics() | dict.fromkeys(self.folder.modules if self.folder else (), OWN_TOPIC)

    def stories(self) -> dict[str, Story]:
        return stories() | (self.folder.stories if self.folder else {})

    def exercise(self, name: str) -> Exercise:
        name = name.strip().lower()
        if name not in self.topics():
            raise InputError(f'There is no exercise "{name}". {suggestion(name, self.topics())}')
        if not self.folder or name not in self.folder.modules:
            return find_exercise(name)
        exercise = self.folder.exercise(name)
        if name not in self.own_wording.exercises:
            self.own_wording.exercises[name] = self.folder.wording(name)
            with blamed(exercise.source):
                vet(exercise, self.words)
        return exercise

    def population(self, written: str, columns: list[str] | None) -> Population:
        """One of the bank's data sets, or the teacher's file."""
        if written.lower() in data_sets():
            return data_set(written.lower())
        if not Path(written).suffix:
            fix = suggestion(written, data_sets())
            raise InputError(f'there is no data set "{written}". {fix} A file of your own needs its ending.')
        written = written.replace("\\", "/")
        path = self._data_files[self._copy_name(written)] = self._locate(written)
        x, y = columns or (None, None)
        data = read_data(path, x, y, options=("columns", "columns"))
        with located(str(path)):
            points_fit_a_line({"x": data.x, "y": data.y})
        name = f"data-{sha256(repr((written, columns)).encode()).hexdigest()[:8]}"
        self.own_wording.stories[name] = own_data_words(self.words.stories[OWN_DATA], data)
        return population(name, data)

    def files(self) -> dict[str, Path]:
        """The teacher's files in use, under the names of their copies."""
        own = self.folder.files() if self.folder else []
        return self._data_files | {f"{self._folder_copy}/{path.name}": path for path in own}
