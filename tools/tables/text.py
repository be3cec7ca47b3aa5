"""Keeping text as text in a CSV, and noticing when a spreadsheet has not.

A CSV has no cell types. Text that a spreadsheet would take for a formula, number or date goes out
behind an apostrophe, which survives any number of saves and comes off again on import.
"""

from __future__ import annotations

import re

from revit_mcp_stdio.tools.tables.cells import escape_controls, unescape_controls
from revit_mcp_stdio.tools.tables.numbers import readings

_MONTH = (
    r"(?:jan|jän|gen|ene|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yijg]|mei|jun|jui|giu|jul|lug"
    r"|aug|ao[uû]|ago|se[pt]|o[ckut]t|nov|d[eé][cz]|dic)[^\W\d]{0,6}"
)
_BOOLEAN = "true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso|vero|waar|onwaar"
_CONVERTED_WORD = re.compile(
    rf"{_BOOLEAN}|{_MONTH}[-./, ]*\d[-\d./,: ]*|[a-z]\d+[-./]\d+[-./]\d+", re.IGNORECASE
)
_DAY_AND_MONTH = re.compile(rf"\d\d?[-./ ]+{_MONTH}\.?(?:[-/ ]\d+)?|{_MONTH}[- ]\d\d", re.IGNORECASE)
_DATE_OR_TIME = re.compile(r"\d+(?:[-./:]\d+){1,2}(?:[ T]\d+:[\d:]+)?(?: ?[AP]M)?")
_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/A|NV|#+)|Err:\d+")


def guarded(text: str) -> str:
    """`text` as it is written in a CSV."""
    escaped = escape_controls(text)
    plain = escaped[:1].isalpha() and text == text.strip() and not _CONVERTED_WORD.fullmatch(text)
    return escaped if plain or not text else "'" + escaped


def unguarded(text: str) -> str:
    return unescape_controls(text.removeprefix("'"))


def damage(exported: str, found: str) -> str | None:
    """What a spreadsheet did, if `found` (with no apostrophe) looks like its work and no edit."""
    if _ERROR.fullmatch(found):
        return "a formula error"
    if _DAY_AND_MONTH.fullmatch(found):
        return "a date"
    if any(_same_number(exported, found, number) for number in readings(found)):
        return "a number"
    was_date = _DATE_OR_TIME.fullmatch(exported) or _CONVERTED_WORD.fullmatch(exported)
    if was_date and _DATE_OR_TIME.fullmatch(found) and _same_date(exported, found):
        return "a date"
    if exported.lower() == found.lower() and found in ("TRUE", "FALSE"):
        return "a truth value"
    if "?" in found and _lost_characters(exported, found):
        return "question marks"
    return None


def _same_number(exported: str, found: str, number: float) -> bool:
    if exported.startswith(("=", "+", "-")) and not readings(exported):
        return True  # It was worked out as a formula.
    tolerance = abs(number) * (1e-5 if "E+" in found else 1e-14)  # as in 1.23457E+11
    return any(abs(before - number) <= tolerance for before in readings(exported))


def _same_date(exported: str, found: str) -> bool:
    before, after = ({int(n) % 100 for n in re.findall(r"\d+", text)} for text in (exported, found))
    return before <= after


def _lost_characters(exported: str, found: str) -> bool:
    """Excel's plain "CSV" type saves `?` for each character outside the Windows code page."""
    return len(exported) == len(found) and all(
        old == new or (new == "?" and not old.isascii()) for old, new in zip(exported, found)
    )
