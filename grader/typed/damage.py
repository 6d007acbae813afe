"""What a spreadsheet makes of an answer such as 3/4, 1-5 or -x+2, which can't then be known."""

import re

_MONTH = (
    r"(?:jan|ene|fe[bv]|m[aä]r|mrz|a[pb]r|ma[yi]|mei|ju[nl]|aug|ag[ou]|se[pt]|o[ckuo]t|nov|d[ei][czs])\.?"
)
_CLOCK = r"\d\d?:\d\d:\d\d(?:\.\d+)?(?: ?[ap]m)?"
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|{_DAY}([-/.]){_DAY}\2\d\d(?:\d\d)?"
    rf"|{_DAY}(?:[-/]|\. ?){_MONTH}(?:[-/]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}})"
    rf"(?:[ t]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?|{_CLOCK}",
    re.I,
)
_ERROR = re.compile(r"#[A-ZÀ-Ú¡¿/0_]{3,14}[!?]|#N/[ADV]|Err:\d{3}")


def spreadsheet_damage(typed: str) -> str:
    """The id of the message that says what happened to the answer, or nothing."""
    text = typed.strip()
    if not 4 <= len(text) <= 40:
        return ""
    return "date" if _DATE.fullmatch(text) else "formula" if _ERROR.fullmatch(text) else ""
