"""Writing .csv."""

from __future__ import annotations

import codecs
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import IO

from ...revit.slots import Value
from . import numbers
from .text import guarded, protected

# A spreadsheet may split at any delimiter, not only ours.
_NEEDS_QUOTES = re.compile(r'[,;\t"\r\n]')


def write(
    file: IO[bytes], headers: Sequence[str], rows: Iterable[Sequence[Value]], plain: bool
) -> None:
    # Most columns repeat a few values.
    field = lru_cache(maxsize=4096)(partial(_field, protected if plain else guarded))
    file.write(codecs.BOM_UTF8)  # Excel reads UTF-8 only by this mark.
    for row in chain([headers], rows):
        file.write(",".join(map(field, row)).encode(errors="backslashreplace") + b"\r\n")


def marked_when_plain(rows: Iterable[Sequence[Value]]) -> int:
    """How many cells get an apostrophe."""
    return sum(
        count
        for value, count in Counter(chain.from_iterable(rows)).items()
        if value is not None
        and (protected(value) != value if isinstance(value, str) else numbers.needs_text(value))
    )


def _field(guard: Callable[[str], str], value: Value) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return ("'" if numbers.needs_text(value) else "") + numbers.spelled(value)
    text = guard(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
