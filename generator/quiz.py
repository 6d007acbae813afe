"""Reading a quiz file, and saying exactly what is wrong with one."""

import tomllib
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from slopewise.core import user_values as read
from slopewise.core.assignment import Marking, Settings
from slopewise.core.errors import InputError
from slopewise.core.files import decode, read_bytes
from slopewise.generator.blocks import KEYS, MOST_DECIMALS, MOST_PROBLEMS, Block, read_block
from slopewise.generator.sources import Sources
from slopewise.render.notation import notations
from slopewise.render.wording import known_language, wording

LONGEST_TITLE = 200
PAPERS = ("a4", "letter")

_QUIZ_KEYS = (
    *("title", "language", "notation", "decimals", "divisor", "paper", "shuffle", "formula_sheet", "folder"),
    *("decimal_mark", "answer_page", "marking", "problem"),
)


# What `parse_quiz` takes besides the text, so that another process can read the same quiz.
Origin = tuple[str, Path, bool, bool]


@dataclass(frozen=True)
class Quiz:
    text: str
    settings: Settings
    blocks: list[Block]
    # Whether each student gets the problems in a different order.
    shuffle: bool
    sources: Sources
    origin: Origin = ("", Path(), False, True)


def _marking(entry: object) -> Marking:
    table = read.table_of(entry, "[marking]", Marking.__struct_fields__, top_keys=_QUIZ_KEYS)
    for name in ("band", "follow_through"):
        read.true_or_false(table.get(name, True), name)
    if "imprecise_credit" in table:
        table["imprecise_credit"] = read.share(table["imprecise_credit"], "imprecise_credit")
    return Marking(**table)


def _settings(table: dict[str, Any]) -> Settings:
    default = Settings()
    language = known_language(table.get("language", default.language))
    title = " ".join(str(table.get("title", wording(language).say("sheet.title"))).split())
    if len(title) > LONGEST_TITLE:
        raise InputError(f"the title has {len(title):,} characters. Shorten it to {LONGEST_TITLE}.")
    return Settings(
        title,
        language,
        read.one_of(table.get("notation", default.notation), "notation", notations()),
        read.one_of(table.get("divisor", default.divisor), "divisor", ("n-1", "n")),
        read.one_of(table.get("paper", default.paper), "paper", PAPERS),
        _marking(table.get("marking", {})),
        read.true_or_false(table.get("formula_sheet", False), "formula_sheet"),
        decimal_mark=read.one_of(table["decimal_mark"], "decimal_mark", (".", ","))
        if "decimal_mark" in table
        else "",
        answer_page=read.true_or_false(table.get("answer_page", False), "answer_page"),
    )


def parse_quiz(text: str, source: str, base: Path, is_stored: bool = False, trusted: bool = True) -> Quiz:
    """`source` names the quiz in messages, and the files that it names are found from `base`."""
    with read.located(source):
        try:
            table = read.table_of(tomllib.loads(text, parse_float=Decimal), "a quiz", _QUIZ_KEYS)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"this isn't valid TOML: {error}. Put text in straight double quotes, write decimals with a "
                "point and paths with /, and start each problem with [[problem]]."
            ) from None
        settings = _settings(table)
        decimals = read.whole_number(table.get("decimals", 2), "decimals", 0, MOST_DECIMALS)
        shuffle = read.true_or_false(table.get("shuffle", False), "shuffle")
        sources = Sources(base, settings.language, is_stored, trusted)
        if "folder" in table:
            sources.open_folder(str(table["folder"]))
        entries = table.get("problem", [])
        entries = entries if isinstance(entries, list) else [entries]
        if not entries:
            raise InputError(
                'the quiz has no problems. Add [[problem]] and then exercise = "line-from-data".'
            )
    blocks: list[Block] = []
    for number, entry in enumerate(entries, 1):
        with read.located(place := f"{source}, problem {number}"):
            blocks.append(
                read_block(
                    read.table_of(entry, "a problem", KEYS, top_keys=_QUIZ_KEYS), place, decimals, sources
                )
            )
            if sum(block.count for block in blocks) > MOST_PROBLEMS:
                raise InputError(
                    f"a sheet can hold {MOST_PROBLEMS} problems. Lower a count, or split the quiz."
                )
    return Quiz(text, settings, blocks, shuffle, sources, (source, base, is_stored, trusted))


def read_quiz(path: Path, trusted: bool = True) -> Quiz:
    text = decode(read_bytes(path, most_megabytes=1), path)
    # Text pasted from a web page or a document has no-break spaces, which TOML refuses.
    return parse_quiz(
        "\n".join(text.replace("\u00a0", " ").splitlines()), str(path), path.parent, trusted=trusted
    )


def quiz_of_one(exercise: str, language: str = "en") -> Quiz:
    """A quiz of one problem from an exercise in the bank, or from the path of a teacher's own."""
    path, settings = Path(exercise), Settings(language=language)
    sources = Sources(path.parent, settings.language)
    if path.suffix == ".py":
        if not path.is_file():
            raise InputError(f"There is no file {path}. Check the name and the folder.")
        sources.open_folder(".")
        exercise = path.stem.replace("_", "-")
    block = read_block({"exercise": exercise}, exercise, 2, sources)
    return Quiz("", settings, [block], False, sources)
