"""What a table file holds, whichever its format."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, Union

from ....protocol.errors import ToolError
from ..units import ONE_GROUP
from .formats import Format, plain

MAX_ROWS = 100_000
MAX_BYTES = 200 * 2**20
MAX_CELL_LENGTH = 32_767  # Excel cuts longer text.
MAX_TITLE_ROWS = 100
# 8.000 is eight thousand where a comma starts the decimals.
MAY_BE_THOUSANDS = re.compile("-?" + ONE_GROUP % ".")


class Formatted(NamedTuple):
    """A workbook's number that is shown as something else: a date, a percentage, `007`."""

    number: float
    format: Format


class Unreadable(NamedTuple):
    """A cell that holds no value, such as `#REF!`."""

    cause: str
    text: str = ""


Cell = Union[str, float, bool, Formatted, Unreadable]


class Row(NamedTuple):
    number: int
    cells: dict[int, Cell]  # The filled ones, by column, from 0.
    width: int = 0  # In a CSV, the number of cells with the empty ones.
    doubts: Mapping[int, str] = {}  # By column: why a cell may not hold what anyone typed.

    def overruns(self, header: Row) -> bool:
        """Whether a CSV's row has a value past its header's last cell."""
        return 0 < header.width <= max(self.cells)

    def overrun_fault(self) -> str:
        return (
            f"Row {self.number} has more cells than the header. "
            "Put quotation marks around a value that holds the delimiter, or remove a spare one."
        )


class Sheet(NamedTuple):
    name: str
    rows: Iterator[Row]  # Read as they are asked for, so that no table is held whole.
    is_unicode: bool = True  # False for a CSV that does not say so: it may have lost letters.


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row}"


@functools.lru_cache(maxsize=256)
def column_letters(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


def folded(header: Cell) -> str:
    """A header without the letter case, spacing and letter forms (m², full width) that vary."""
    return " ".join(unicodedata.normalize("NFKC", str(header)).casefold().split())


def squeezed(header: Cell) -> str:
    return re.sub("[ _]", "", folded(header))


def is_headed(cell: Cell, header: str) -> bool:
    return squeezed(cell) == squeezed(header)


def shown(cell: Cell) -> str:
    """The text that a cell stands for: `101`, `007`, `50%`, or a date as `2026-03-01`."""
    if isinstance(cell, Formatted):
        return cell.format.text(cell.number)
    if isinstance(cell, Unreadable):
        return cell.text
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell if isinstance(cell, str) else plain(cell)


def row_with(rows: list[Row], headers: Collection[str]) -> int | None:
    """The first of the rows that hold most of `headers`. A title may hold one of them too."""
    wanted = set(map(squeezed, headers))
    held = [len(wanted.intersection(map(squeezed, row.cells.values()))) for row in rows]
    if not any(held):
        return None
    best = [index for index, count in enumerate(held) if count == max(held)]
    widest = max(len(rows[index].cells) for index in best)
    return next(index for index in best if 2 * len(rows[index].cells) > widest)


def header_index(rows: list[Row], expected: Collection[str] = ()) -> int:
    """The row with the `expected` headers, or else the first that heads the cells below it."""
    if expected and (found := row_with(rows, expected)) is not None:
        return found
    for index, row in enumerate(rows):
        rest = rows[index + 1 :]
        # Titles start in the first column, and a column of row labels often has no header.
        first = min((min(one.cells) for one in rest), default=0)
        below = [column for one in rest for column in one.cells if column != first]
        widest = max((len(one.cells) for one in rest), default=0)
        is_over_most = sum(column in row.cells for column in below) >= 0.8 * len(below)
        if rest and is_over_most and 2 * len(row.cells) >= widest:
            return index
    return 0


def within_limit(rows: Iterator[Row], at_least: int = 0) -> Iterator[Row]:
    """A sheet's rows, of which there are known to be `at_least`.

    Its top can be read whatever its length, to see whether it is the sheet that is wanted.
    """
    top = list(islice(rows, MAX_TITLE_ROWS))
    yield from top
    room = header_index(top) + 1 + MAX_ROWS
    if at_least <= room:
        yield from islice(rows, room - len(top))
    if at_least > room or next(rows, None):
        raise ToolError(
            "too_large", f"A table holds at most {MAX_ROWS:,} rows. Split it into smaller files."
        )


def check_rows(
    count: int, counted: str = "rows are asked for", remedy: str = "Ask for less."
) -> None:
    """Before a table is made."""
    if count > MAX_ROWS:
        raise ToolError(
            "too_large", f"{count:,} {counted}, and a table holds at most {MAX_ROWS:,}. {remedy}"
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
    if text.isprintable() and "_x" not in text:  # Far quicker to tell than by the pattern.
        return text
    return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescape_controls(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text
