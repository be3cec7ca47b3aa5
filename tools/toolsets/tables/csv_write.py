"""Writing .csv."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import IO

from ...revit.slots import Value
from . import numbers
from .text import guarded, protected

# A spreadsheet may split at any delimiter, not only ours.
_NEEDS_QUOTES = re.compile(r'[,;\t"\r\n]')


def write(
    file: IO[bytes], headers: Sequence[str], rows: Iterable[Sequence[Value]], plain: bool
) -> None:
    guard = protected if plain else guarded
    file.write(_line(headers, guard).encode("utf-8-sig"))  # Excel reads UTF-8 only by this mark.
    file.writelines(_line(row, guard).encode(errors="backslashreplace") for row in rows)


def _line(values: Sequence[Value], guard: Callable[[str], str]) -> str:
    return ",".join(_field(value, guard) for value in values) + "\r\n"


def _field(value: Value, guard: Callable[[str], str]) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return ("'" if numbers.needs_text(value) else "") + numbers.spelled(value)
    text = guard(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
