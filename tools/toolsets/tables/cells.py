"""What a table file holds, whichever its format."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple, Union

from ....protocol.errors import ToolError
from ...revit.slots import MAX_ROWS

MAX_BYTES = 200 * 2**20
MAX_CELL_LENGTH = 32_767  # Excel cuts longer text.
MAX_TITLE_ROWS = 100

ID_HEADER = "id"
CHECK_HEADER = "revitCheck"


class Formatted(NamedTuple):
    """A workbook's number that is shown as something else: a date, a percentage, `007`."""

    number: float
    shown_as: str


class Unreadable(NamedTuple):
    """A cell that holds no value, such as `#REF!`."""

    cause: str


Cell = Union[str, float, bool, Formatted, Unreadable]


class Row(NamedTuple):
    number: int
    cells: dict[int, Cell]  # The filled ones, by column, from 0.
    width: int = 0  # In a CSV, the number of cells with the empty ones.
    doubts: Mapping[int, str] = {}  # By column: why a cell may not hold what anyone typed.


class Sheet(NamedTuple):
    name: str
    rows: Iterator[Row]  # Read as they are asked for, so that no table is held whole.
    is_unicode: bool = True  # False for a CSV that does not say so: it may have lost letters.


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row}"


def column_letters(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


def folded(header: Cell) -> str:
    """A header without the letter case, spacing and letter forms (m², full width) that vary."""
    return " ".join(unicodedata.normalize("NFKC", str(header)).casefold().split())


def is_headed(cell: Cell, header: str) -> bool:
    return re.sub("[ _]", "", folded(cell)) == header.lower()


def header_index(rows: list[Row]) -> int | None:
    """Where the header is, under any title."""
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if any(is_headed(cell, CHECK_HEADER) for cell in row.cells.values()):
            return index
    return None


def within_limit(rows: Iterator[Row], at_least: int = 0) -> Iterator[Row]:
    """A sheet's rows, of which there are known to be `at_least`.

    Its top can be read whatever its length, to see whether it is the sheet that is wanted.
    """
    top = list(islice(rows, MAX_TITLE_ROWS))
    yield from top
    room = (header_index(top) or 0) + 1 + MAX_ROWS
    if at_least <= room:
        yield from islice(rows, room - len(top))
    if at_least > room or next(rows, None):
        raise ToolError(
            "too_large", f"A table holds at most {MAX_ROWS:,} rows. Split it into smaller files."
        )


def too_many_bytes() -> ToolError:
    return ToolError(
        "too_large",
        f"A table holds at most {MAX_BYTES >> 20} MiB unpacked. Split it into smaller files.",
    )


# ECMA-376's ST_Xstring: `_x0001_` stands for a character that XML cannot hold.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{1,4})")
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")


def escape_controls(text: str) -> str:
    return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescape_controls(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
