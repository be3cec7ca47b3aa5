"""Writing and reading .csv."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import IO

from ....protocol.errors import ToolError
from ...revit.slots import Value
from . import cells, numbers
from .cells import Row, Sheet
from .text import guarded

_NEEDS_QUOTES = re.compile(r'[,;\t"\n]')  # A spreadsheet may split at any delimiter, not only ours.
_BESIDE_HEADER = re.compile(r'([,;\t] ?)[ "]*revit[ _]?check|revit[ _]?check[ "]*([,;\t] ?)', re.I)
_HEAD_CHARACTERS = 1_000_000  # The header is in here, under any title.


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


def read(file: IO[bytes], name: str) -> list[Sheet]:
    is_unicode = file.read(3) == codecs.BOM_UTF8
    file.seek(0)
    return [Sheet("", cells.within_limit(_rows(file, name)), is_unicode)]


def _records(text: IO[str]) -> Iterator[list[str]]:
    """Split as beside our own header, so titles, `sep=` lines and decimal commas cannot mislead."""
    found = _BESIDE_HEADER.search(text.read(_HEAD_CHARACTERS))
    separator = found[1] or found[2] if found else ","
    text.seek(0)
    return csv.reader(text, delimiter=separator[0], skipinitialspace=" " in separator, strict=True)


def _rows(file: IO[bytes], name: str) -> Iterator[Row]:
    number = 0
    try:
        with io.TextIOWrapper(file, encoding="utf-8-sig", newline="") as text:
            for number, record in enumerate(_records(text), 1):
                if "".join(record).strip():
                    yield Row(number, dict(compress(enumerate(record), record)), len(record))
    except UnicodeDecodeError as error:
        raise ToolError(
            "invalid_arguments",
            f"{name} is not UTF-8 text, so its letters cannot be read safely. "
            'In Excel, save the file as "CSV UTF-8" or as .xlsx.',
        ) from error
    except csv.Error as error:
        raise ToolError(
            "invalid_arguments",
            f"Row {number + 1} is not valid CSV ({error}). Look for a stray quotation mark: "
            "inside a quoted cell, each one is written twice.",
        ) from error
