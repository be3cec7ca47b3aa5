"""Finding the cells that differ from the export, from the file alone.

Each filled cell below the header ends as one of four things: the same as was exported, an edit,
a fault that stops the import, or part of what the answer lists as left out.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from ....protocol.errors import ToolError, invalid
from ...core.spreadsheets import cells, check_column, grid
from ...core.spreadsheets.apostrophes import Origin, unguarded
from ...core.spreadsheets.cells import Cell, Formatted, Row, Sheet, Unreadable
from ...core.spreadsheets.check_column import CHECK_HEADER
from ...core.suggestions import first_sentences
from ...revit.slots import Value
from ..plans.plan import MAX_VALUES
from . import numbers, stamp
from .headings import Column
from .stamp import Stamp

_FAULTS_SHOWN = 10
_UNKNOWN = Column("", None)
_ID = re.compile(r"'?\d{1,19}")


class Edit(NamedTuple):
    cell: str  # such as "C7"
    element_id: int
    element: str  # the hash of its unique id
    column: Column
    content: Cell
    exported: str  # the hash of what the cell held; empty in a column that we did not export
    origin: Origin
    doubt: str | None = None  # Why the file itself suggests that no one typed this.

    @property
    def via_csv(self) -> bool:
        """The text may be behind an apostrophe, or converted for want of one."""
        return self.origin.via_csv


@dataclass
class Edits:
    edits: list[Edit] = field(default_factory=list)
    documents: set[str] = field(default_factory=set)
    rows: int = 0
    repeats: set[str] = field(default_factory=set)  # Cells; see repeats.py.
    ignored: list[tuple[str, str]] = field(default_factory=list)  # what, and why
    has_additions: bool = False  # A title, or a header that was not exported.
    is_unicode: bool = True
    exported: dict[Column, int] = field(default_factory=dict)  # Where each is now.
    lost_columns: set[str] = field(default_factory=set)  # The hashes of those that are nowhere.
    left_out: list[Edit] = field(default_factory=list)  # In those that the user excluded.
    headers: dict[int, str] = field(default_factory=dict)
    # By column, the filled cells of those that we did not export. Their `column` is not yet known.
    added: dict[int, list[Edit]] = field(default_factory=dict)

    def add(self, column: int, edit: Edit) -> None:
        if cells.shown(edit.content).strip():
            self.added.setdefault(column, []).append(edit)

    def leave_column(self, index: int, reason: str) -> None:
        name = f"column {cells.column_letters(index)} ({self.headers.get(index, '')})"
        place = sum(what.startswith("column ") for what, _ in self.ignored)
        self.ignored.insert(place, (name, reason))

    def leave_exported(self, column: Column, reason: str) -> None:
        self.leave_column(self.exported.pop(column), reason)
        self.left_out += [edit for edit in self.edits if edit.column == column]
        self.edits = [edit for edit in self.edits if edit.column != column]


def cell_edit(row: Row, column: int, element_id: int, origin: Origin, doubt: str | None) -> Edit:
    name, doubt = cells.cell_name(row.number, column), row.doubts.get(column, doubt)
    return Edit(name, element_id, "", _UNKNOWN, row.cells[column], "", origin, doubt)


def check_size(count: int) -> None:
    if count > MAX_VALUES:
        raise ToolError(
            "too_large",
            f"A plan holds at most {MAX_VALUES:,} edited cells. Import the file in parts: "
            "save copies that each keep some of the rows or columns.",
        )


def refuse_faults(faults: list[str]) -> None:
    """Whatever can be mended in the file stops the import, so that no edit is left behind."""
    if faults:
        raise invalid(f"Nothing was planned. {first_sentences(faults, _FAULTS_SHOWN)}")


def find_edits(
    path: Path,
    sheet_name: str | None = None,
    decimal_marks: str = numbers.MARKS,
    encoding: str | None = None,
    first_only: bool = False,
) -> Edits:
    is_csv = not grid.is_workbook(path)
    with grid.opened(path, encoding) as sheets:
        tops = [list(islice(sheet.rows, cells.MAX_TITLE_ROWS)) for sheet in sheets]
        chosen, header = _choose(sheets, tops, sheet_name)
        sheet, top = sheets[chosen], tops[chosen]
        scan = _Scan(top[:header], top[header], is_csv, decimal_marks)
        for row in chain(top[header + 1 :], sheet.rows):
            scan.add(row)
            if first_only and scan.has_edits():
                break
    found = scan.finish()
    found.is_unicode = sheet.is_unicode
    others = (one.name for one, rows in zip(sheets, tops) if one is not sheet and rows)
    found.ignored += grid.unread_sheets(sheet.name, others)
    return found


def _choose(sheets: list[Sheet], tops: list[list[Row]], name: str | None) -> tuple[int, int]:
    """The index of the sheet that holds the table, and that of its header."""
    allowed = grid.named(sheets, name)
    headers = [(index, cells.row_with(tops[index], [CHECK_HEADER])) for index in allowed]
    tables = [(index, header) for index, header in headers if header is not None]
    if not tables:
        searched = "The file" if len(allowed) == len(sheets) else f"Sheet {name!r}"
        extent = advice = ""
        if any(len(tops[index]) == cells.MAX_TITLE_ROWS for index in allowed):
            extent = f" in its first {cells.MAX_TITLE_ROWS} filled rows"
            advice = f", and leave at most {cells.MAX_TITLE_ROWS - 1} rows above the header"
        raise invalid(
            f"{searched} has no {CHECK_HEADER} column{extent}. That column records the "
            "document and which cells were edited. Keep it in a file from export_table"
            f'{advice}. For any other sheet, give key and where, such as "Number" and '
            '{"categories": ["Rooms"]}.'
        )
    if len(tables) > 1:
        names = ", ".join(repr(sheets[index].name) for index, _ in tables)
        raise invalid(f"The sheets {names} each hold a table. Name one in `sheet`.")
    return tables[0]


class _Scan:
    def __init__(self, title: list[Row], header: Row, is_csv: bool, decimal_marks: str) -> None:
        self.faults = [
            f"Row {row.number} holds an element, and is above the header in row {header.number}. "
            "Move the header back to the top."
            for row in title
            if any(map(stamp.parse, row.cells.values()))
        ][:1]
        self._found = Edits(has_additions=bool(title))
        self._found.headers = {index: cells.shown(text) for index, text in header.cells.items()}
        self._is_csv = is_csv
        self._decimal_marks = decimal_marks
        self._header = header
        self._id_column = self._only_column(stamp.ID_HEADER)
        self._check_column = self._only_column(CHECK_HEADER)
        self._meanings = {
            index: list(_meanings(str(text)))
            for index, text in header.cells.items()
            if index not in (self._id_column, self._check_column)
        }
        self._layouts: dict[tuple[str, ...], list[tuple[int, str, Column]]] = {}
        self._seen: dict[int, tuple[int, dict[Column, Cell]]] = {}
        self._marks_seen: set[str] = set()  # In unedited numbers that can be read only one way.
        self._marks_assumed: dict[tuple[int, str], tuple[int, Cell]] = {}  # By column and mark.

    def has_edits(self) -> bool:
        return bool(self._found.edits)

    def _only_column(self, name: str) -> int:
        matches = [i for i, text in self._header.cells.items() if cells.is_headed(text, name)]
        if len(matches) != 1:
            raise invalid(
                f"Row {self._header.number} must have one column headed {name}, "
                f"and has {len(matches)}. Restore the header as it was exported."
            )
        return matches[0]

    def add(self, row: Row) -> None:
        element_id = _element_id(row.cells.get(self._id_column, ""))
        check = stamp.parse(row.cells.get(self._check_column, ""))
        if element_id is None and not any(map(stamp.parse, row.cells.values())):
            self._found.ignored.append((f"row {row.number}", "It has no element id."))
        elif row.overruns(self._header):
            self.faults.append(row.overrun_fault())
        elif check is None:
            self.faults.append(
                f"Cell {cells.cell_name(row.number, self._check_column)} does not hold the row's "
                f"{CHECK_HEADER} value. Restore it, or delete the row if it was added."
            )
        elif element_id is None or not check.belongs_to(element_id):
            self.faults.append(
                f"The id in {cells.cell_name(row.number, self._id_column)} does not match the "
                f"row's {CHECK_HEADER} value. Restore the id, or undo a sort that left "
                "some columns out."
            )
        else:
            self._add_element(row, element_id, check)

    def _add_element(self, row: Row, element_id: int, check: Stamp) -> None:
        via_csv = self._is_csv or check.from_csv
        exported = check.exported()
        edits = []
        unread = row.cells.copy()
        del unread[self._id_column], unread[self._check_column]
        for index, column_hash, column in self._layout(tuple(exported)):
            unread.pop(index, None)
            content, held = row.cells.get(index, ""), exported[column_hash]
            likeness = _likeness(content, held, via_csv, column.unit)
            if likeness is not _SAME and not self._is_untouched(row, index, likeness):
                name, doubt = cells.cell_name(row.number, index), row.doubts.get(index)
                origin = Origin(via_csv, is_ours=True)
                edits.append(
                    Edit(name, element_id, check.element, column, content, held, origin, doubt)
                )
        for index in unread:
            origin = check_column.origin_of(
                row.cells[index], row.cells[self._check_column], self._is_csv
            )
            edit = cell_edit(row, index, element_id, origin, None)
            if hashes_of(edit) & self._without_column(exported):
                edit = edit._replace(doubt="This value was exported under another header.")
            self._found.add(index, edit._replace(element=check.element))
        contents = {edit.column: edit.content for edit in edits}
        first_row, first_contents = self._seen.setdefault(element_id, (row.number, contents))
        self._found.documents.add(check.document)
        if first_row == row.number:
            self._found.rows += 1
            self._found.edits += edits
            check_size(len(self._found.edits))
        elif first_contents == contents:
            self._found.ignored.append((f"row {row.number}", f"It repeats row {first_row}."))
        else:
            self.faults.append(
                f"Rows {first_row} and {row.number} both have id {element_id}, "
                "with different values. Delete one of them."
            )

    def _without_column(self, exported: dict[str, str]) -> set[str]:
        """The exported values whose column was deleted or renamed."""
        placed = {column_hash for _, column_hash, _ in self._layout(tuple(exported))}
        return {held for column_hash, held in exported.items() if column_hash not in placed}

    def _is_untouched(self, row: Row, index: int, likeness: _Likeness) -> bool:
        marks, is_ambiguous = likeness
        if len(marks) != 1:
            return bool(marks)
        if not is_ambiguous:
            self._marks_seen.add(marks)
            return True
        if self._decimal_marks == numbers.MARKS:
            self._marks_assumed.setdefault((index, marks), (row.number, row.cells[index]))
        return marks in self._decimal_marks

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
            self._found.exported.update((column, index) for index, _, column in layout)
            self._found.lost_columns.update(set(exported) - set(places))
            self._layouts[exported] = layout
        return self._layouts[exported]

    def finish(self) -> Edits:
        used = {index for layout in self._layouts.values() for index, _, _ in layout}
        self._found.has_additions |= bool(self._layouts and self._meanings.keys() - used)
        for index in sorted(used & self._found.added.keys()):
            row = self._found.added.pop(index)[0].cell.lstrip(ascii_uppercase)
            self._found.leave_column(
                index,
                f"Some rows, such as row {row}, were exported without this column, so their cells "
                "in it are not read. Export those elements again with that field.",
            )
        self._check_decimal_marks()
        refuse_faults(self.faults)
        return self._found

    def _check_decimal_marks(self) -> None:
        """`1,500` where 1.5 was exported is an edit or not, as the file's other numbers show."""
        for (index, mark), (row, content) in self._marks_assumed.items():
            unsure = (
                f"Cell {cells.cell_name(row, index)} holds {content!r}, which is the exported "
                f'number only if "{mark}" is the decimal mark. Pass decimalMark "." or ",".'
            )
            if not self._marks_seen:
                reason = f"Such cells were taken as not edited. {unsure}"
                self._found.leave_column(index, reason)
            elif self._marks_seen != {mark}:
                self.faults.append(unsure)
        if self._marks_seen - set(self._decimal_marks):
            doubt = "With the decimal mark of the file's other numbers, this was not edited."
            self._found.edits = [
                edit._replace(doubt=doubt) if edit.exported in hashes_of(edit) else edit
                for edit in self._found.edits
            ]


def _meanings(header: str) -> Iterator[tuple[str, Column]]:
    for meant in check_column.fields_meant(header):
        yield check_column.column_hash(*meant), Column(*meant)


def _element_id(cell: Cell) -> int | None:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else None
    if isinstance(cell, str) and _ID.fullmatch(cell.strip()):
        return int(cell.strip().lstrip("'"))  # Exact, even where a float would not be.
    whole = [n for n in _readings(cell, True) if isinstance(n, float) and n.is_integer()]
    return int(max(whole)) if whole else None


def hashes_of(edit: Edit) -> set[str]:
    """Those of the exported values that the cell could now be holding."""
    return set(map(stamp.value_hash, _readings(edit.content, edit.via_csv, edit.column.unit)))


class _Likeness(NamedTuple):
    marks: str  # The decimal marks with which a cell holds the exported value.
    is_ambiguous: bool = False  # With the other mark it holds another number.


_SAME, _DIFFERENT = _Likeness(numbers.MARKS), _Likeness("")


@functools.lru_cache(maxsize=4096)  # Most columns repeat a few values.
def _likeness(content: Cell, exported: str, via_csv: bool, unit: str | None) -> _Likeness:
    if isinstance(content, (str, float)) and stamp.value_hash(content) == exported:
        return _SAME
    if isinstance(content, str) and stamp.number_hash(content) == exported:  # As it was written.
        return _Likeness(".") if "." in content else _SAME
    if exported not in map(stamp.value_hash, _readings(content, via_csv, unit)):
        return _DIFFERENT
    marks = "".join(
        mark
        for mark in numbers.MARKS
        if exported in map(stamp.value_hash, _readings(content, via_csv, unit, mark))
    )
    if len(marks) != 1:
        return _Likeness(marks)
    return _Likeness(marks, len(numbers.readings(unguarded(str(content)), unit=unit)) > 1)


def _readings(
    content: Cell, via_csv: bool, unit: str | None = None, marks: str = numbers.MARKS
) -> Iterator[Value]:
    """Each exported value that could have become `content` with no one editing it."""
    if isinstance(content, str):
        yield content
        if via_csv:
            yield content.removeprefix("'")  # Saved as a workbook, which undid our escapes.
            content = unguarded(content)
            yield content
        yield from numbers.readings(content, marks, unit)
    elif not isinstance(content, Unreadable):
        number = content.number if isinstance(content, Formatted) else float(content)
        yield number
        yield numbers.spelled(number)
