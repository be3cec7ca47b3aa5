"""Reading delimited text: commas, semicolons, tabs or bars, in UTF-8 or UTF-16."""

from __future__ import annotations

import codecs
import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress, groupby, islice
from typing import IO

from ....protocol.errors import invalid
from . import cells
from .cells import Row, Sheet

DELIMITERS = "\t;|,"  # Those that text holds least often come first, and win a tie.
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s', re.IGNORECASE)
_HEAD_CHARACTERS = 100_000


def read(file: IO[bytes], name: str, encoding: str | None) -> list[Sheet]:
    marked = json.detect_encoding(file.read(4))
    file.seek(0)
    is_unicode = marked != "utf-8"
    rows = _rows(file, name, marked if is_unicode else encoding or marked)
    return [Sheet("", cells.within_limit(rows), is_unicode)]


def _rows(file: IO[bytes], name: str, encoding: str) -> Iterator[Row]:
    number = 0
    try:
        with io.TextIOWrapper(file, encoding=encoding, newline="") as text:
            for number, record in enumerate(_records(text), 1):
                if "".join(record).strip():
                    yield Row(number, dict(compress(enumerate(record), record)), len(record))
    except LookupError as error:
        raise invalid(f"No encoding is named {encoding!r}. Try one such as cp1252.") from error
    except UnicodeError as error:
        raise invalid(
            f"{name} is not {codecs.lookup(encoding).name.upper()} text, so its letters cannot "
            'be read safely. Excel\'s plain "CSV" is in a code page: name it in `encoding`, such '
            'as cp1252 in western Europe and the Americas, or save as "CSV UTF-8" or .xlsx.'
        ) from error
    except csv.Error as error:
        raise invalid(
            f"Row {number + 1} is not valid CSV ({error}). Look for a stray quotation mark: "
            "inside a quoted cell, each one is written twice."
        ) from error


def _records(text: IO[str]) -> Iterator[list[str]]:
    head = text.read(_HEAD_CHARACTERS)
    text.seek(0)
    if declared := _DECLARED.match(head):
        text.readline()
        yield []
    delimiter = declared[1] if declared else max(DELIMITERS, key=lambda one: _fit(head, one))
    later = [cell for record in _body(head, delimiter) for cell in record[1:2] if cell]
    is_spaced = bool(later) and all(cell.startswith(" ") for cell in later)  # As in "a, b".
    yield from csv.reader(text, delimiter=delimiter, skipinitialspace=is_spaced, strict=True)


def _body(head: str, delimiter: str) -> list[list[str]]:
    """The longest run of lines that `delimiter` splits.

    A decimal comma, or a list within a cell, is in the rows but not in the header above them.
    """
    records = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter)
    filled = islice((one for one in records if "".join(one).strip()), 2 * cells.MAX_TITLE_ROWS)
    runs = [list(run) for is_split, run in groupby(filled, lambda one: len(one) > 1) if is_split]
    return max(runs, key=len, default=[])


def _fit(head: str, delimiter: str) -> tuple[int, int]:
    body = _body(head, delimiter)
    return len(body), max(Counter(map(len, body)).values(), default=0)
