"""Any workbook or delimited file as headers and rows. Start with `read_grid`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from ....protocol.errors import ToolError, invalid
from ..destinations import SPREADSHEET_ENDINGS, full_path
from . import cells, csv_read, xlsx_read
from .apostrophes import Origin
from .cells import Row, Sheet, Unreadable
from .check_column import CHECK_HEADER, column_hash, fields_meant, origin_of


@dataclass(frozen=True)
class Grid:
    sheet: str  # Empty for a delimited file.
    title: list[Row]  # What is above the header.
    header: Row
    rows: list[Row]  # The filled ones, each with its number in the file.
    other_sheets: list[str]  # Those that hold something.
    is_unicode: bool

    @property
    def headers(self) -> dict[int, str]:
        """By column, from 0."""
        return {i: " ".join(cells.shown(cell).split()) for i, cell in self.header.cells.items()}

    def column(self, header: str) -> int | None:
        """Where `header` is, whatever its letter case and spacing."""
        found = [index for index, text in self.headers.items() if cells.is_headed(text, header)]
        if len(found) > 1:
            letters = " and ".join(map(cells.column_letters, found))
            raise invalid(f"Columns {letters} are each headed {header!r}. Rename one.")
        return found[0] if found else None

    def is_shifted(self, row: Row) -> bool:
        """As by a delimiter in a value with no quotes. The cell that it pushes out may be empty."""
        if not 0 < self.header.width < row.width:
            return False
        is_split = any(str(cell).startswith(" ") for cell in row.cells.values())  # At "a, b".
        return row.overruns(self.header) or is_split or row.width > self._width

    @cached_property
    def _width(self) -> int:
        """Some programs end every row but the header with a delimiter."""
        widths = Counter(row.width for row in (self.header, *self.rows))
        return max(self.header.width, widths.most_common(1)[0][0])

    def origin(self, row: Row, column: int) -> Origin:
        check, cell = (row.cells.get(index, "") for index in (self._check_column, column))
        return origin_of(cell, check, not self.sheet, self._column_hashes.get(column, ()))

    @cached_property
    def _column_hashes(self) -> dict[int, set[str]]:
        return {
            index: {column_hash(*meant) for meant in fields_meant(header)}
            for index, header in self.headers.items()
        }

    @cached_property
    def _check_column(self) -> int:
        found = (i for i, header in self.headers.items() if cells.is_headed(header, CHECK_HEADER))
        return next(found, -1)

    def text(self, row: Row, column: int | None) -> str:
        """Trimmed, and empty for no column. Refuses a shifted row, and an error such as `#REF!`."""
        if self.is_shifted(row):
            raise invalid(row.overrun_fault())
        if column is None:
            return ""
        cell = row.cells.get(column, "")
        if isinstance(cell, Unreadable):
            name = cells.cell_name(row.number, column)
            raise invalid(f"Cell {name} {cell.cause}.")
        return self.origin(row, column).unmarked(cells.shown(cell).strip()).strip()


def read_grid(
    path: str,
    sheet: str | None = None,
    encoding: str | None = None,
    expected: Collection[str] = (),
    header_row: int | None = None,
) -> Grid:
    """The sheet so named, else the first with an `expected` header, else the first table."""
    with opened(table_path(path), encoding) as sheets:
        tops = [list(islice(one.rows, cells.MAX_TITLE_ROWS)) for one in sheets]
        filled = [index for index in named(sheets, sheet) if tops[index]]
        if not filled:
            raise invalid(f"{sheet or Path(path).name} is empty.")
        headed = [i for i in filled if cells.row_with(tops[i], expected) is not None]
        tables = [i for i in filled if sum(len(row.cells) > 1 for row in tops[i]) > 1]
        chosen = (headed or tables or filled)[0]
        rows = [*tops[chosen], *sheets[chosen].rows]
    at = cells.header_index(tops[chosen], expected)
    if header_row:
        at = next((index for index, row in enumerate(rows) if row.number == header_row), -1)
        if at < 0:
            raise invalid(f"Row {header_row} is empty, so it is no header.")
    others = [one.name for index, one in enumerate(sheets) if index != chosen and tops[index]]
    name, _, is_unicode = sheets[chosen]
    return Grid(name, rows[:at], rows[at], rows[at + 1 :], others, is_unicode)


def named(sheets: Sequence[Sheet], name: str | None) -> list[int]:
    """The indexes of the sheets that `name` allows. A delimited file's one sheet fits any."""
    found = [
        index
        for index, sheet in enumerate(sheets)
        if name is None or cells.folded(sheet.name) in ("", cells.folded(name))
    ]
    if name is not None and not found:
        names = ", ".join(repr(sheet.name) for sheet in sheets)
        raise invalid(f"No sheet is named {name!r}. The file has {names}.")
    return found


def table_path(text: str) -> Path:
    path = full_path(text)
    if path.suffix.lower() not in SPREADSHEET_ENDINGS:
        raise invalid(f"path must end in .xlsx or .csv: {path.name!r}.")
    return path


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


@contextmanager
def opened(path: Path, encoding: str | None = None) -> Iterator[list[Sheet]]:
    try:
        if not path.is_file():
            raise invalid(f"There is no file at {path}. Check the path.")
        if path.stat().st_size > cells.MAX_BYTES:
            raise cells.too_many_bytes()
        with open(path, "rb") as file:
            if is_workbook(path):
                yield xlsx_read.read(file, path.name)
            else:
                yield csv_read.read(file, path.name, encoding)
    except OSError as error:
        raise unusable("read", path, error) from error


def unusable(verb: str, path: Path, error: OSError) -> ToolError:
    return invalid(
        f"Could not {verb} {path.name}: {error.strerror}. "
        "Close it if it is open in Excel, or choose another path."
    )


def unread_sheets(read: str, others: Iterable[str]) -> list[tuple[str, str]]:
    """What to say was left out, and why."""
    return [(f"sheet {name}", f"Only '{read}' was read.") for name in others]
