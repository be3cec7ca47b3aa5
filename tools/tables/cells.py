"""What a table file holds, whichever its format."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple, Union

from revit_mcp_stdio.protocol.errors import ToolError

MAX_ROWS = 100_000
MAX_BYTES = 200 * 2**20
MAX_CELL_LENGTH = 32_767  # Excel cuts longer text.
MAX_TITLE_ROWS = 100
MAX_FILE_ROWS = MAX_ROWS + MAX_TITLE_ROWS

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
Value = Union[str, int, float, None]


class Row(NamedTuple):
    number: int
    cells: dict[int, Cell]  # by column, from 0


class Sheet(NamedTuple):
    name: str
    rows: list[Row]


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


def is_header(row: Row) -> bool:
    return any(is_headed(cell, CHECK_HEADER) for cell in row.cells.values())


def too_many_rows() -> ToolError:
    return ToolError(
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
