"""Writing and reading .csv."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.tables import cells, numbers
from revit_mcp_stdio.tools.tables.cells import Row, Sheet, Value
from revit_mcp_stdio.tools.tables.text import guarded

_DELIMITERS = ",;\t|"
_NEEDS_QUOTES = re.compile(r'[,;\t"\n]')  # A spreadsheet may split at any delimiter, not only ours.
_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")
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


def read(path: Path) -> list[Sheet]:
    # Bytes that are not UTF-8 are kept only so that the refusal can name their cell.
    with open(path, encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        head = file.read(_HEAD_CHARACTERS)
        if "\0" in head:
            raise _not_utf8("The file holds NUL bytes, as UTF-16 does. It")
        file.seek(0)
        rows = list(islice(_rows(file, _delimiter(head)), cells.MAX_FILE_ROWS + 1))
    if len(rows) > cells.MAX_FILE_ROWS:
        raise cells.too_many_rows()
    return [Sheet("", rows)]


def _not_utf8(where: str) -> ToolError:
    return ToolError(
        "invalid_arguments",
        f"{where} is not UTF-8 text, so its letters cannot be read safely. "
        'In Excel, save the file as "CSV UTF-8" or as .xlsx.',
    )


def _delimiter(text: str) -> str:
    """The one beside our own header, so titles, `sep=` lines and decimal commas cannot mislead.

    It ends in a space if the file puts one after each delimiter.
    """
    mark, header = f"([{_DELIMITERS}] ?)", "revit[ _]?check"
    found = re.search(f'{mark}[ "]*{header}|{header}[ "]*{mark}', text, re.IGNORECASE)
    return found[1] or found[2] if found else ","


def _rows(file: IO[str], delimiter: str) -> Iterator[Row]:
    number = 0
    try:
        records = csv.reader(
            file,
            delimiter=delimiter[0],
            skipinitialspace=delimiter.endswith(" "),
            strict=True,
        )
        for number, record in enumerate(records, 1):
            line = "".join(record)
            if _NOT_UTF8.search(line):
                column = next(i for i, cell in enumerate(record) if _NOT_UTF8.search(cell))
                raise _not_utf8(f"Cell {cells.cell_name(number, column)}")
            if line.strip():
                yield Row(number, dict(enumerate(record)))
    except csv.Error as error:
        raise ToolError(
            "invalid_arguments",
            f"Row {number + 1} is not valid CSV ({error}). Look for a stray quotation mark: "
            "inside a quoted cell, each one is written twice.",
        ) from error
