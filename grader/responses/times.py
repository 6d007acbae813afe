"""The order in which one student's submissions were made."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import cached_property

_DAY_AND_MONTH = re.compile(r"\s*(\d\d?)[-/.](\d\d?)[-/.]\d")


class Clock:
    """Reads a column of times, whose own dates may show whether the day or the month comes first."""

    def __init__(self, column: Iterable[str]) -> None:
        self._column = column

    @cached_property
    def _day_first(self) -> tuple[bool, ...]:
        pairs = [(int(m[1]), int(m[2])) for text in self._column if (m := _DAY_AND_MONTH.match(text))]
        if any(first > 12 for first, _ in pairs):
            return (True,)
        return (False,) if not pairs or any(second > 12 for _, second in pairs) else (False, True)

    def order(self, times: Sequence[str]) -> list[int] | None:
        """The places of these times from earliest to latest; None if that is in doubt."""
        from dateutil.parser import parse

        def moment(text: str, day_first: bool) -> datetime:
            if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):  # A spreadsheet's count of days.
                return datetime(1899, 12, 30) + timedelta(float(text.replace(",", ".")))
            return parse(text[:80], dayfirst=day_first and bool(_DAY_AND_MONTH.match(text)), ignoretz=True)

        try:
            readings = [[moment(text, day_first) for text in times] for day_first in self._day_first]
        except (ValueError, OverflowError):
            return None
        first, *others = (sorted(range(len(times)), key=moments.__getitem__) for moments in readings)
        return first if all(other == first for other in others) else None
