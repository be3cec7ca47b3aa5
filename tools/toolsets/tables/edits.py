"""Finding the cells that someone edited, from the file alone."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ....protocol.errors import ToolError
from ...revit.slots import Value
from ..plans.plan import MAX_VALUES
from . import cells, numbers, stamp
from .cells import Cell, Formatted, Row, Sheet, Unreadable
from .stamp import Stamp
from .text import unguarded

_FAULTS_SHOWN = 10
_USUAL_UNITS = ("mm", "m2", "m3", "deg")
_ID = re.compile(r"'?\d{1,19}")


class Column(NamedTuple):
    field: str
    unit: str | None


class Edit(NamedTuple):
    cell: str  # such as "C7"
    element_id: int
    element: str  # the hash of its unique id
    column: Column
    content: Cell
    exported: str  # the hash of what the cell held
    via_csv: bool  # The text may be behind an apostrophe, or converted for want of one.


@dataclass
class Edits:
    edits: list[Edit] = field(default_factory=list)
    documents: set[str] = field(default_factory=set)
    rows: int = 0
    ignored: list[tuple[str, str]] = field(default_factory=list)  # what, and why


def refuse_faults(faults: list[str]) -> None:
    """Whatever can be mended in the file stops the import, so that no edit is left behind."""
    if faults:
        more = len(faults) - _FAULTS_SHOWN
        listed = " ".join(faults[:_FAULTS_SHOWN]) + (f" And {more} more." if more > 0 else "")
        raise ToolError("invalid_arguments", f"Nothing was planned. {listed}")


def find_edits(sheets: list[Sheet], sheet_name: str | None, is_csv: bool) -> Edits:
    sheet, header = _choose(sheets, sheet_name)
    scan = _Scan(sheet.rows[header], is_csv)
    for row in sheet.rows[header + 1 :]:
        scan.add(row)
    refuse_faults(scan.faults)
    found = scan.finish()
    found.ignored += [
        (f"sheet {other.name}", f"Only {sheet.name} was read.")
        for other in sheets
        if other is not sheet and other.rows
    ]
    return found


def _choose(sheets: list[Sheet], name: str | None) -> tuple[Sheet, int]:
    """The sheet that holds the table, and the index of its header."""
    named = [s for s in sheets if name is None or cells.folded(s.name) == cells.folded(name)]
    names = ", ".join(repr(sheet.name) for sheet in sheets)
    if name is not None and not named:
        raise ToolError("invalid_arguments", f"No sheet is named {name!r}. The file has {names}.")
    headers = [(sheet, cells.header_index(sheet.rows)) for sheet in named]
    tables = [(sheet, header) for sheet, header in headers if header is not None]
    if not tables:
        raise ToolError(
            "invalid_arguments",
            f"The file has no {cells.CHECK_HEADER} column, which records its document and which "
            "cells were edited. Run export_table, edit that file and keep the column. "
            "For values from elsewhere, use plan_parameter_writes.",
        )
    if len(tables) > 1:
        names = ", ".join(repr(sheet.name) for sheet, _ in tables)
        raise ToolError(
            "invalid_arguments", f"The sheets {names} each hold a table. Name one in `sheet`."
        )
    return tables[0]


class _Scan:
    def __init__(self, header: Row, is_csv: bool) -> None:
        self.faults: list[str] = []
        self._found = Edits()
        self._is_csv = is_csv
        self._header = header
        self._id_column = self._only_column(cells.ID_HEADER)
        self._check_column = self._only_column(cells.CHECK_HEADER)
        self._meanings = {
            index: list(_meanings(str(text)))
            for index, text in header.cells.items()
            if index not in (self._id_column, self._check_column)
        }
        self._layouts: dict[tuple[str, ...], list[tuple[int, str, Column]]] = {}
        self._seen: dict[int, tuple[int, dict[Column, Cell]]] = {}
        self._filled: set[int] = set()

    def _only_column(self, name: str) -> int:
        matches = [i for i, text in self._header.cells.items() if cells.is_headed(text, name)]
        if len(matches) != 1:
            raise ToolError(
                "invalid_arguments",
                f"Row {self._header.number} must have one column headed {name}, "
                f"and has {len(matches)}. Restore the header as it was exported.",
            )
        return matches[0]

    def add(self, row: Row) -> None:
        id_cell, check_cell = (row.cells.get(i, "") for i in (self._id_column, self._check_column))
        element_id = _element_id(id_cell)
        check = stamp.parse(check_cell)
        filled = [index for index, cell in row.cells.items() if cell != ""]
        if element_id is None and not any(map(stamp.parse, row.cells.values())):
            self._found.ignored.append((f"row {row.number}", "It has no element id."))
        elif self._is_csv and filled[-1] >= len(self._header.cells):
            self.faults.append(
                f"Row {row.number} has more cells than the header. "
                "Put quotation marks around a value that holds the delimiter."
            )
        elif check is None:
            self.faults.append(
                f"Cell {cells.cell_name(row.number, self._check_column)} does not hold the row's "
                f"{cells.CHECK_HEADER} value. Restore it, or delete the row if it was added."
            )
        elif element_id is None or not check.belongs_to(element_id):
            self.faults.append(
                f"The id in {cells.cell_name(row.number, self._id_column)} does not match the "
                f"row's {cells.CHECK_HEADER} value. Restore the id, or undo a sort that left "
                "some columns out."
            )
        else:
            self._filled.update(filled)
            self._add_element(row, element_id, check)

    def _add_element(self, row: Row, element_id: int, check: Stamp) -> None:
        via_csv = self._is_csv or check.from_csv
        exported = check.exported()
        edits = []
        for index, column_hash, column in self._layout(tuple(exported)):
            content, held = row.cells.get(index, ""), exported[column_hash]
            if not _is_untouched(content, held, via_csv, column.unit):
                name = cells.cell_name(row.number, index)
                edits.append(Edit(name, element_id, check.element, column, content, held, via_csv))
        contents = {edit.column: edit.content for edit in edits}
        first_row, first_contents = self._seen.setdefault(element_id, (row.number, contents))
        self._found.documents.add(check.document)
        if first_row == row.number:
            self._found.rows += 1
            self._found.edits += edits
            if len(self._found.edits) > MAX_VALUES:
                raise ToolError(
                    "too_large",
                    f"A plan holds at most {MAX_VALUES:,} edited cells. Import the file in parts: "
                    "save copies that each keep some of the rows or columns.",
                )
        elif first_contents == contents:
            self._found.ignored.append((f"row {row.number}", f"It repeats row {first_row}."))
        else:
            self.faults.append(
                f"Rows {first_row} and {row.number} both have id {element_id}, "
                "with different values. Delete one of them."
            )

    def _layout(self, exported: tuple[str, ...]) -> list[tuple[int, str, Column]]:
        """Where the exported columns are now."""
        if exported not in self._layouts:
            layout = [
                (index, column_hash, column)
                for index, meanings in self._meanings.items()
                for column_hash, column in dict(meanings).items()
                if column_hash in exported
            ]
            places: dict[str, int] = {}
            for index, column_hash, column in layout:
                if (first := places.setdefault(column_hash, index)) != index:
                    self.faults.append(
                        f"Columns {cells.column_letters(first)} and {cells.column_letters(index)} "
                        f"are both headed {column.field!r}. Rename or delete one of them."
                    )
            self._check_units(set(exported) - set(places))
            self._layouts[exported] = layout
        return self._layouts[exported]

    def _check_units(self, missing: set[str]) -> None:
        """A header that lost its unit, or has another, would leave that column's edits behind."""
        for index, meanings in self._meanings.items():
            for name in {column.field for _, column in meanings}:
                self.faults += [
                    f"Column {cells.column_letters(index)} was exported as '{name} ({unit})'. "
                    f"Restore that header, and give its values in {unit}."
                    for unit in _USUAL_UNITS
                    if stamp.column_hash(name, unit) in missing
                ]

    def finish(self) -> Edits:
        used = {index for layout in self._layouts.values() for index, _, _ in layout}
        self._found.ignored[:0] = [
            (
                f"column {cells.column_letters(index)} ({self._header.cells.get(index, '')})",
                "No column was exported under this header. To import it, restore the header "
                "and its unit, or export again with that field.",
            )
            for index in sorted(self._filled - used - {self._id_column, self._check_column})
        ]
        return self._found


def _meanings(header: str) -> Iterator[tuple[str, Column]]:
    """`Width (mm)` is the field Width in mm, or a field with just that name."""
    for text in (header.strip(), unguarded(header).strip()):
        yield stamp.column_hash(text, None), Column(text, None)
        for bracket in re.finditer("[(（]", text if text.endswith((")", "）")) else ""):
            column = Column(text[: bracket.start()].rstrip(), text[bracket.end() : -1])
            yield stamp.column_hash(*column), column


def _element_id(cell: Cell) -> int | None:
    if isinstance(cell, str) and _ID.fullmatch(cell.strip()):
        return int(cell.strip().lstrip("'"))  # Exact, even where a float would not be.
    whole = [n for n in _readings(cell, True) if isinstance(n, float) and n.is_integer()]
    return int(max(whole)) if whole else None


@functools.lru_cache(maxsize=4096)  # Most columns repeat a few values.
def _is_untouched(content: Cell, exported: str, via_csv: bool, unit: str | None) -> bool:
    return exported in map(stamp.value_hash, _readings(content, via_csv, unit))


def _readings(content: Cell, via_csv: bool, unit: str | None = None) -> Iterator[Value]:
    """Each exported value that could have become `content` with no one editing it."""
    if isinstance(content, str):
        yield content
        if via_csv:
            yield content.removeprefix("'")  # Saved as a workbook, which undid our escapes.
            content = unguarded(content)
            yield content
        yield from numbers.readings(content, unit=unit)
    elif not isinstance(content, Unreadable):
        number = content.number if isinstance(content, Formatted) else float(content)
        yield number
        yield numbers.spelled(number)
