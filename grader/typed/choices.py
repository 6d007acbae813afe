"""A typed choice: its letter, its words, or both if they agree."""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from slopewise.grader.typed.cleaning import normalised
from slopewise.grader.typed.language import Unreadable, pattern, words


def _essence(text: str) -> str:
    text = pattern(r"^<picture_words> (?=\d$)").sub("", text)
    text = pattern(r"<choice_fillers>").sub("", text.replace("h_0", "h0"))
    # Signs and decimal points are what tell numeric options apart.
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"(\.\d*?)0+(?!\d)", r"\1", text)
    return re.sub(r"[^\w<>=≠.+-]|\.(?!\d)|(?<![\d.])0(?=\.)|-(?![ ]?[\d.])", "", text)


def read_choice(typed: str, options: Mapping[str, str]) -> str:
    """The name of the option chosen. `options` has each name and its printed text, in order."""
    text = pattern(r",? <because>.*").sub("", normalised(typed))
    by_letter = dict(zip(ascii_lowercase, options, strict=False))
    if text in by_letter:
        return by_letter[text]
    meanings: dict[str, set[str]] = {}
    for name, printed in options.items():
        for form in (printed, *words(f"options.{name}")):
            meanings.setdefault(_essence(normalised(form.replace("?", ""))), set()).add(name)
    by_words = {essence: names.pop() for essence, names in meanings.items() if essence and len(names) == 1}
    for form in (text, re.sub(r"^[a-z]\w{0,9} ?= ?(?=[-\d(])", "", text)):  # "a = 3.00" for the option "3.00"
        if _essence(form) in by_words:
            return by_words[_essence(form)]
    match = pattern(r"(?:<choice_fillers>[ :=]*)*[(\[]?([a-z])(?:[)\].:, -]+(.*))?").fullmatch(text)
    if match and match[1] in by_letter:
        name = by_letter[match[1]]
        if not match[2] or by_words.get(_essence(match[2])) == name:
            return name
    raise Unreadable


def _letters(text: str, options: int) -> list[int]:
    if not re.fullmatch(r"[a-z]+", text) or max(text) >= ascii_lowercase[options]:
        raise Unreadable
    return [ascii_lowercase.index(letter) for letter in text]


def _without_joins(text: str, options: int) -> str:
    def dropped(join: re.Match[str]) -> str:
        """In Portuguese "e" is a join, and may be an option too. As an option it would come in its order."""
        if len(join[0]) > 1 or join[0] >= ascii_lowercase[options]:
            return " "
        before, after = text[: join.start()], text[join.end() :]
        if not re.search(r"[a-z] $", before) or not re.match(r" \w", after):
            return join[0]
        if after[1] > join[0]:
            raise Unreadable("several")
        return " "

    return re.sub(
        r"[\s,;.&+/()\[\]]", "", pattern(r"<choice_fillers>").sub(" ", pattern(r"<joins>").sub(dropped, text))
    )


def read_selection(typed: str, options: int) -> set[int]:
    """The places of the letters in "A, C", "a and c" or "AC"."""
    text = normalised(typed)
    letters = _letters(_without_joins(text, options), options)
    # Run together out of order, they are more likely a word, such as "bad".
    if len(set(letters)) < len(letters) or (text.isalpha() and len(text) > 2 and letters != sorted(letters)):
        raise Unreadable
    return set(letters)


def read_matches(typed: str, rows: int, options: int) -> dict[int, int]:
    """The place of each answered row's letter, from "1B 2A 3C", "A: 2, B: 1, 3" or "B, A, C"."""
    text = re.sub(r"[-:=>→]", "", _without_joins(normalised(typed), options))
    if re.fullmatch(r"(?:\d+[a-z])+|(?:[a-z]\d+)+", text):
        groups = re.findall(r"\d+[a-z]" if text[0].isdigit() else r"[a-z]\d+", text)
        pairs = [(int(row) - 1, max(group)) for group in groups for row in group if row.isdigit()]
    elif len(text) == rows:
        pairs = list(enumerate(text))
    else:
        raise Unreadable("rows-unclear")
    matches = {row: _letters(letter, options)[0] for row, letter in pairs}
    if len(matches) < len(pairs) or not matches.keys() <= set(range(rows)):
        raise Unreadable("rows-unclear")
    return matches
