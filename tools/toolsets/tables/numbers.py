"""Numbers as people and spreadsheets spell them."""

from __future__ import annotations

import functools
import math
import re

from ...core.spreadsheets.cells import MAY_BE_THOUSANDS
from ...revit.units import quantity, tidy

MARKS = ".,"  # Either can start the decimals.

# Excel saves a CSV as it is displayed, and its General format shows ten digits at most.
_DIGITS = 9
_TEXT_FROM = 1e11

_GROUPING = str.maketrans(dict.fromkeys("\u00a0\u202f\u2009'\u2019", " ") | {"\u2212": "-"})
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # From East Asian keyboards.
_DIGITS_AND_MARKS = re.compile(r"([\d.,]+)")
_SPELLINGS = {
    mark: re.compile(
        rf"[-+]?(?:\d*(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
        rf"|[1-9]\d{{0,2}}(?:[ {group}]\d{{3}})+(?:[{mark}]\d*)?)"
    )
    for mark, group in (".,", ",.")
}


def readings(text: str, decimal_marks: str = MARKS, unit: str | None = None) -> list[float]:
    """Each number that `text` can mean in `unit`: none, one, or two for `1.234`."""
    text = text.translate(_HALF_WIDTH).strip()
    bare = text.removesuffix(unit or "").strip()
    found = {mark: _plain(bare, mark) for mark in MARKS}
    if unit and set(found.values()) == {None}:
        found = {mark: _in_another_unit(text, mark, unit) for mark in MARKS}
    return sorted({number for mark in decimal_marks if (number := found[mark]) is not None})


def _plain(text: str, mark: str) -> float | None:
    text = text.translate(_GROUPING)
    if not _SPELLINGS[mark].fullmatch(text):
        return None
    try:
        number = float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
    except ValueError:  # a sign or a mark with no digit
        return None
    return number if math.isfinite(number) else None


def _in_another_unit(text: str, mark: str, unit: str) -> float | None:
    """`3,2 m` or `3'-6"`. Each number is respelled first, since only we know the decimal mark."""
    parts = _DIGITS_AND_MARKS.split(text)
    plain = [_plain(part, mark) for part in parts[1::2]]
    if None in plain:
        return None
    parts[1::2] = (f"{number:.15g}" for number in plain)
    size = quantity("".join(parts), unit)
    return None if size is None else float(tidy(size))


def spelled(number: float) -> str:
    """`number` as exported: whole numbers in full, others to nine digits, never ambiguous."""
    if isinstance(number, int) or abs(number) >= 10 ** (_DIGITS - 1) or number == int(number):
        return str(round(number))
    return _with_decimals(number)


@functools.lru_cache(maxsize=4096)  # A model repeats few sizes many times.
def _with_decimals(number: float) -> str:
    # No exponent: a spreadsheet that reads one saves the number back with three digits.
    decimals = _DIGITS - (len(str(int(abs(number)))) if abs(number) >= 1 else 0)
    text = f"{number:.{decimals}f}".rstrip("0").rstrip(".")
    return text + "0" if MAY_BE_THOUSANDS.fullmatch(text) else text


def is_rounded(exported: float, found: float) -> bool:
    """Whether `found` is `exported` with fewer decimals."""
    decimals = len(spelled(found).partition(".")[2].rstrip("0"))
    return "." in spelled(exported) and 0 < abs(exported - found) <= 0.5000001 / 10**decimals


def lost_its_mark(exported: float, found: float) -> bool:
    """Where `.` groups thousands, a spreadsheet reads 1.2340 as 12340."""
    return "." in spelled(exported) and found == int(spelled(exported).replace(".", ""))


def needs_text(number: float) -> bool:
    """Whether a spreadsheet would shorten `number` to something like 1.23457E+11."""
    return abs(number) >= _TEXT_FROM
