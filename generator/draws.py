"""One draw of a recipe's story and givens, before anyone asks whether it is fair."""

from collections.abc import Container
from dataclasses import dataclass
from hashlib import blake2b
from random import Random

from slopewise.core.assignment import Settings
from slopewise.core.errors import AuthorError
from slopewise.core.exercise import DIVISOR, Story
from slopewise.core.formula import Value, Values
from slopewise.core.numbers import parse_exact
from slopewise.generator.blocks import Recipe

# A digest of what makes two problems the same. A large class has too many to keep whole.
Identity = bytes


@dataclass(frozen=True)
class Draw:
    story: Story
    givens: dict[str, Value]
    identity: Identity


def identity(givens: Values, story: str, is_conceptual: bool) -> Identity:
    """The givens. Where nothing is calculated, another story makes another problem too."""
    written = [
        (name, [*map(str, value)] if isinstance(value, tuple) else str(value))
        for name, value in givens.items()
    ]
    return blake2b(repr([sorted(written), story * is_conceptual]).encode(), digest_size=16).digest()


def _exact(value: Value) -> Value:
    """An author's 2.5 is the decimal that will be printed, not a binary fraction."""
    if isinstance(value, float):
        return parse_exact(f"{value:.12g}")
    return tuple(map(_exact, value)) if isinstance(value, list | tuple) else value


def draw_once(recipe: Recipe, settings: Settings, rng: Random, avoid: Container[str] = ()) -> Draw:
    exercise, pinned = recipe.exercise, recipe.pinned
    story = rng.choice([each for each in recipe.stories if each.id not in avoid] or recipe.stories)
    if recipe.populations:
        pinned = pinned | recipe.populations[recipe.stories.index(story)].sample(rng, recipe.sample)
    drawn = {
        name: _exact(value) for name, value in (exercise.draw(rng, story, pinned) or {}).items()
    } | pinned
    for given in exercise.givens:
        if given.name not in drawn and not given.internal:
            raise AuthorError(f'Its draw function gives no value for "{given.name}".')
    givens = drawn | {DIVISOR: settings.divisor}
    is_conceptual = all(exercise.graph.steps[name].kind.is_chosen for name in recipe.ask)
    return Draw(story, givens, identity(givens, story.id, is_conceptual))
