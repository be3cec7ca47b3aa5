"""Writing .csv."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import IO

from ...revit.slots import Value
from . import numbers
from .text import guarded

_NEEDS_QUOTES = re.compile(r'[,;\t"\n]')  # A spreadsheet may split at any delimiter, not only ours.


def write(file: IO[bytes], headers: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    file.write(_line(headers).encode("utf-8-sig"))  # Excel reads UTF-8 only after this mark.
    file.writelines(_line(row).encode() for row in rows)


def _line(values: Sequence[Value]) -> str:
    return ",".join(map(_field, values)) + "\r\n"


def _field(value: Value) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return ("'" if numbers.needs_text(value) else "") + numbers.spelled(value)
    text = guarded(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
