"""Numbers as people and spreadsheets spell them."""

from __future__ import annotations

import math
import re

MARKS = ".,"  # Either can start the decimals.

# Excel saves a CSV as it is displayed, and its General format shows ten digits at most.
_DIGITS = 9
_TEXT_FROM = 1e11

_GROUPING = str.maketrans(dict.fromkeys("\u00a0\u202f\u2009'\u2019", " ") | {"\u2212": "-"})
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # From East Asian keyboards.
_SPELLINGS = {
    mark: re.compile(
        rf"[-+]?(?:\d*(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
        rf"|[1-9]\d{{0,2}}(?:[ {group}]\d{{3}})+(?:[{mark}]\d*)?)"
    )
    for mark, group in (".,", ",.")
}


def readings(text: str, decimal_marks: str = MARKS, unit: str | None = None) -> list[float]:
    """Each number that `text` can mean: none, one, or two for `1.234`."""
    text = text.translate(_HALF_WIDTH).strip().removesuffix(unit or "").strip().translate(_GROUPING)
    found = set()
    for mark in decimal_marks:
        if _SPELLINGS[mark].fullmatch(text):
            plain = re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")
            try:
                found.add(float(plain))
            except ValueError:  # a sign or a mark with no digit
                continue
    return sorted(number for number in found if math.isfinite(number))


def spelled(number: float) -> str:
    """`number` as exported: whole numbers in full, others to nine digits, never ambiguous."""
    if abs(number) >= 10 ** (_DIGITS - 1) or number == int(number):
        return str(round(number))
    # No exponent: a spreadsheet that reads one saves the number back with three digits.
    decimals = _DIGITS - (len(str(int(abs(number)))) if abs(number) >= 1 else 0)
    text = f"{number:.{decimals}f}".rstrip("0").rstrip(".")
    return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text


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
