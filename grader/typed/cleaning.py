"""One spelling for everything that keyboards, word processors and LaTeX write in several ways."""

import re
import unicodedata
from itertools import accumulate

from slopewise.grader.typed.language import Unreadable, pattern

LONGEST = 500
DEEPEST = 30

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SYMBOLS = str.maketrans(
    dict.fromkeys("−‐‑‒–—―➖", "-")
    | dict.fromkeys("×⋅·∙•∗✕✖", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≈≃≅~∼", "=")
    | dict.fromkeys("≤⩽", "<")
    | dict.fromkeys("≥⩾", ">")
    | dict.fromkeys("’‘`", "'")
    | {
        "٫": ".",
        "٪": "%",
        "√": " sqrt ",
        "ŷ": "y",
        "ȳ": "y",
        "\u0302": "",
        "\u0304": "",
        "∴": " ",
        "{": "(",
        "}": ")",
    }
)
_LATEX = [
    (re.compile(before), after)
    for before, after in (
        (r"\\[()\[\]]|\\left|\\right|\\[,;! ]", " "),
        (r"\{,\}", ","),
        (r"\\(?:hat|widehat|bar|text|mathrm|boxed)\s*\{([^{}]*)\}", r"\1"),
        (r"\\(?:hat|widehat)\s", ""),
        (r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"((\1)/(\2))"),
        (r"\\cdot|\\times", "*"),
        (r"\\pm", "±"),
        (r"\\approx", "="),
        (r"\\leq?\b", "<"),
        (r"\\(sqrt|beta|mu|%|\$)", r"\1"),
    )
]


def is_blank(typed: str) -> bool:
    return len(typed) <= LONGEST and all(c.isspace() or unicodedata.category(c) == "Cf" for c in typed)


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    # NFKC alone would join 3½ into 31/2.
    return f" {character}" if "FRACTION" in unicodedata.name(character, "") else character


def normalised(typed: str) -> str:
    if len(typed) > LONGEST:
        raise Unreadable("too-long")
    if len(typed) > DEEPEST and max(accumulate((c in "([{（") - (c in ")]}）") for c in typed)) > DEEPEST:
        raise Unreadable("too-deep")
    if "?" in typed:
        raise Unreadable("hedged")
    text = typed
    if not text.isascii():
        # NFKC would also flatten 3² into 32, and read the º of "20º" as a letter.
        text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+", lambda match: f"^{match[0].translate(_SUPERSCRIPTS)}", text)
        text = re.sub(r"(?<=\d)[₀-₉]|[\u2460-\u24ff]", "?", text).replace("º", "°").replace("ˆ", "^")
        text = unicodedata.normalize("NFKC", "".join(map(_plain_character, text)))
    text = re.sub(r"(?<=\d) ?M\b", " million", text).lower()
    if "\\" in text or "{," in text:
        text = re.sub(r"(?<=\d)(?=\\[dt]?frac\{\d+\}\{\d+\})", "?", text)  # A mixed number, or a product?
        for before, after in _LATEX:
            text = before.sub(after, text)
    # A raised dot between digits is a decimal point in some schools and a product in others.
    text = re.sub(r"(?<=\d)·(?=\d+(?![\d^]))", "?", text)
    text = text.translate(_SYMBOLS).replace("**", "^").replace("<=", "<").replace(">=", ">")
    text = re.sub(r"(?:\b(?:r|us|[acs]))?[$€£¥₹]", "", text)
    text = pattern(r"<currencies>\.?(?= ?-?\d)| ?\(<settings> ?= ?[\d.]+\)").sub("", text)
    text = " ".join(text.split())
    text = pattern(r" ?,? ?\(?(?:(?:rounded |correct )?to )?\b\d ?<precision>\)?\.?$").sub("", text)
    text = pattern(r"\+ ?/ ?-|<plus_or_minus>").sub("±", text)
    text = pattern(r" ?<percent>").sub("%", text)
    text = pattern(r"<minus> (?=[\d.])").sub("-", text)
    text = pattern(r"(?<=[^\W\d]|\d)(?<![ \d.]\d)(?<!^\d) <equals> (?=.*\d)").sub(" = ", text)
    return text.strip("\"' ").rstrip(".,; ")


def cleaned(typed: str) -> str:
    """A numeric answer, normalised and without the part's own letter in front."""
    return re.sub(r"^(?:\([a-z]\)|\d*[a-z]\)) (?![=:])", "", normalised(typed))
