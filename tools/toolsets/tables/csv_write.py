"""Writing .csv."""

from __future__ import annotations

import codecs
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import IO

from ...core.spreadsheets.apostrophes import guarded, protection_under
from ...core.spreadsheets.csv_read import DELIMITERS
from ...revit.slots import Value
from . import numbers
from .plain import Size

# A spreadsheet may split at any delimiter, not only ours.
_NEEDS_QUOTES = re.compile(f'[{DELIMITERS}"\r\n]')


def write(
    file: IO[bytes], headers: Sequence[str], rows: Iterable[Sequence[Value]], plain: bool
) -> None:
    file.write(codecs.BOM_UTF8)  # Excel reads UTF-8 only by this mark.
    guards = [protection_under(header) if plain else guarded for header in headers]
    # Most columns repeat a few values.
    fields = [lru_cache(maxsize=1024, typed=True)(partial(_field, guard)) for guard in guards]
    for row in chain([headers], rows):
        line = ",".join([field(value) for field, value in zip(fields, row)])
        file.write(line.encode(errors="backslashreplace") + b"\r\n")


def marked_when_plain(headers: Sequence[str], rows: Iterable[Sequence[Value]]) -> int:
    """How many cells get an apostrophe."""
    return sum(
        count
        for guard, column in zip(map(protection_under, headers), zip(*rows))
        for value, count in Counter(column).items()
        if (text := _text(guard, value)).startswith("'") and text != value
    )


def _text(guard: Callable[[str], str], value: Value) -> str:
    if value is None:
        return ""
    if isinstance(value, Size):
        value = round(value, value.decimals)
    if not isinstance(value, str):
        return ("'" if numbers.needs_text(value) else "") + numbers.spelled(value)
    return guard(value)


def _field(guard: Callable[[str], str], value: Value) -> str:
    text = _text(guard, value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
