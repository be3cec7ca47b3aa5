"""A workbook's number formats: what kind each is, and the text that a cell stands for."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

DATE, PERCENTAGE, STYLED = "a date", "a percentage", "a formatted number"

_DATE_IDS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_BUILT_IN = {0: "General", 1: "0", 2: "0.00", 9: "0%", 10: "0.00%", 49: "@"}
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general', re.IGNORECASE)
_WORDS = r'(?:"[^"]*"|\\.|[- ])*'
_DIGITS_IN_WORDS = re.compile(rf"({_WORDS})(?:(0+)(?:\.(0+))?|General)({_WORDS})")
_DAYS_TO_1904 = 1462


class Format(NamedTuple):
    kind: str
    code: str
    from_1904: bool = False

    @property
    def suffix(self) -> str:
        """The words after the number, such as a unit."""
        return re.sub(r'["\\]', "", re.split(r"[0#]|General", self.code.split(";")[0])[-1]).strip()

    def text(self, number: float) -> str:
        """With the zeros and words that the format adds, and every digit that it hides."""
        if self.kind == DATE:
            return _date(number + _DAYS_TO_1904 * (self.from_1904 and number >= 1))
        if self.kind == PERCENTAGE:
            return f"{number * 100:.15g}%"
        found = _DIGITS_IN_WORDS.fullmatch(self.code)
        if not found:
            return plain(number)
        before, zeros, decimals, after = (re.sub(r'["\\]', "", one) for one in found.groups(""))
        whole, _, fraction = plain(abs(number)).partition(".")
        digits = f"{whole.zfill(len(zeros))}.{fraction.ljust(len(decimals), '0')}".rstrip(".")
        return f"{'-' * (number < 0)}{before}{digits}{after}".strip()


def plain(number: float) -> str:
    return f"{Decimal(f'{number:.15g}'):f}"  # A spreadsheet keeps 15 digits.


def format_of(format_id: int, codes: dict[int, str], from_1904: bool) -> Format | None:
    """None for a format that shows a number as it is."""
    if format_id in _DATE_IDS and format_id not in codes:
        return Format(DATE, "", from_1904)
    code = codes.get(format_id, _BUILT_IN.get(format_id, "#"))
    if code.lower() in ("", "general", "@", "0"):
        return None
    signs = _LITERALS.sub("", code).lower()
    kind = DATE if re.search("[dmyhs]", signs) else PERCENTAGE if "%" in signs else STYLED
    return Format(kind, code, from_1904)


def _date(days: float) -> str:
    try:
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(days * 86_400))
    except OverflowError:
        return plain(days)
    if 0 <= days < 1:
        return moment.time().isoformat()
    return moment.isoformat(" ").removesuffix(" 00:00:00")
