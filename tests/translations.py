"""Whether each translation is whole, current, and has the English one's placeholders.

python -m tests.translations pt-BR            lists what is wrong
python -m tests.translations pt-BR --current  records that it follows today's English
"""

import json
import re
import sys
import tomllib
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, TemplateSyntaxError, nodes

ROOT = Path(__file__).parents[1]
# Any sentence may use the story's words, and agree with them, as its grammar needs.
_FREE = {"story", "agree", "case"}
_NUMBER = re.compile(r"(?<![\w.])\d+\.\d+")


def _leaves(table, path):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{path}/{key}")
        else:
            yield f"{path}/{key}", value


def messages(language):
    """Every entry, by a name such as "steps/slope/ask"."""
    bank, found = ROOT / "exercises/wording" / language, {}
    for path in sorted(bank.rglob("*.toml")):
        found.update(
            _leaves(
                tomllib.loads(path.read_text("utf-8")), path.relative_to(bank).parts[0].removesuffix(".toml")
            )
        )
    for path in sorted(bank.glob("exercises/*.md")):
        markdown, _, toml = path.read_text("utf-8").partition("\n+++\n")
        title, _, statement = markdown.strip().partition("\n")
        found.update(
            _leaves({"title": title, "statement": statement.strip()} | tomllib.loads(toml), path.stem)
        )
    for path in sorted((ROOT / "templates/wording" / language).glob("*.toml")):
        found.update(_leaves(tomllib.loads(path.read_text("utf-8")), path.stem))
    return found


def placeholders(text):
    """What a template reads: its variables, their attributes, and the names that it passes to functions."""
    tree = Environment(comment_start_string="{##").parse(text)
    found = {each.name for each in tree.find_all(nodes.Name) if each.ctx == "load"}
    found -= {each.name for each in tree.find_all(nodes.Name) if each.ctx == "store"}
    for each in tree.find_all(nodes.Getattr):
        if isinstance(each.node, nodes.Name) and each.node.name in found:
            found.add(f"{each.node.name}.{each.attr}")
    for call in (each for each in tree.find_all(nodes.Call) if isinstance(each.node, nodes.Name)):
        found.update(f"{call.node.name}.{each.value}" for each in call.args if isinstance(each, nodes.Const))
    return {each for each in found if each.partition(".")[0] not in _FREE} | set(re.findall("<[xy]>", text))


def _digest(value):
    return sha256(json.dumps(value).encode()).hexdigest()[:6]


def _record(language):
    """Has a digest of each English entry as it was when translated."""
    return ROOT / "exercises/wording" / language / "translated-from.json"


def faults(language, english=None):
    english, translated = english or messages("en"), messages(language)
    sources = json.loads(_record(language).read_text("utf-8")) if _record(language).exists() else {}
    yield from (
        f"{name}: not in English"
        for name in translated.keys() - english.keys()
        if not name.endswith("_gender")
    )
    for name, source in english.items():
        if name not in translated:
            yield f"{name}: missing"
            continue
        if sources.get(name) != _digest(source):
            yield f"{name}: the English has changed since it was translated"
        text = translated[name]
        if type(text) is not type(source) or (isinstance(source, bool) and text != source):
            yield f"{name}: must be like {source!r}"
        elif isinstance(source, str):
            try:
                if differing := placeholders(source) ^ placeholders(text):
                    yield f"{name}: placeholders differ: {', '.join(sorted(differing))}"
            except TemplateSyntaxError as error:
                yield f"{name}: {error}"
            if set(_NUMBER.findall(source)) != set(_NUMBER.findall(text)):
                yield f"{name}: its decimals differ; write them with a point"


if __name__ == "__main__":
    if "--current" in sys.argv:
        digests = {name: _digest(value) for name, value in messages("en").items()}
        _record(sys.argv[1]).write_text(json.dumps(digests, indent=0) + "\n", "utf-8")
    print("\n".join(faults(sys.argv[1])) or "No faults.")
