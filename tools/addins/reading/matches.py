"""The matches of a selector, whose cells are read only for the rows that are shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ....protocol.errors import ToolError
from ...core.call import Call
from ...core.results import counted
from ...core.spreadsheets.cells import MAX_ROWS
from ...revit.selector import by_ids
from ...revit.slots import check_table_size
from .columns import Columns, Late, question_for
from .engine import read_model
from .selection import Selection, select, shown_fields

# Reading this many cells takes about as long as a second round trip would.
_CELLS_AT_ONCE = 30_000
_SPARE_ROWS = 200  # For those among the first that do not match.
_IDS_IN_A_MESSAGE = 1000


class Matches:
    def __init__(
        self, call: Call, arguments: Mapping[str, Any], fields: Sequence[str], facts: Sequence[str]
    ) -> None:
        self._arguments, self._fields, self._facts = arguments, fields, facts
        at_once = _CELLS_AT_ONCE // max(len(fields) + 4 * len(facts), 1)
        self._batch: int = max(arguments["limit"], min(at_once, _IDS_IN_A_MESSAGE))
        first = arguments["limit"] + _SPARE_ROWS
        late = Late(fields, facts, max(at_once, first), first)
        found = select(call, arguments, late=late)
        self.heading, self.total = found.heading(), len(found.rows)
        self._state, self._absent = found.state, found.facts.absent
        self._found: Selection | None = found
        self._ids: list[Any] = []

    def starting_at(self, call: Call, start: int) -> tuple[Selection, int]:
        """Some of the matches with their cells, and where the rest begin."""
        found, self._found = self._found, None  # A handle must not keep every column alive.
        if found:
            rows, read = found.rows[start:], found.facts.late.rows
            if read < found.facts.rows:
                self._ids = found.matched_ids()
                rows = rows[: self._arguments["limit"]]
            if max(rows, default=-1) < read:
                page = _with_late(call, found, rows, self._fields, self._arguments)
                return page, start + len(rows)
        ids = self._ids[start : start + self._batch]
        return self._read(call, ids), start + len(ids)

    def _read(self, call: Call, ids: list[Any]) -> Selection:
        assert self._state
        question = question_for(
            self._fields, ["id", *self._facts], **by_ids(ids), mayBeGone=True, mayBeAbsent=True
        )
        call.opening = self._state.opening
        try:
            answers = read_model(call, elements=question)
        except ToolError as error:
            if error.code not in ("invalid_arguments", "wrong_document"):
                raise
            # Our ids were right when they were read, so their link or model has gone since.
            changed = "That changed after the matches were chosen. Repeat the query."
            raise ToolError(error.code, f"{error.message} {changed}") from error
        found = answers["elements"]
        found.absent = self._absent  # So that a name means the same on every page.
        row_of = {element: row for row, element in enumerate(found["id"])}
        rows = [row_of[element] for element in ids if element in row_of]
        if answers.state != self._state:
            reason = "It was edited after the matches were chosen. These values are the new ones."
            call.skip("the model as it was at the first page", reason)
        if gone := len(ids) - len(rows):
            call.skip(f"{counted(gone, 'element')} of the total", "Deleted since.", gone)
        fields = shown_fields(call, Columns(found), self._fields, rows, self._arguments)
        return Selection(answers.title, answers.key, rows, found["id"], fields, found)


def select_table(
    call: Call, arguments: Mapping[str, Any], fields: Sequence[str], facts: Sequence[str]
) -> Selection:
    """Every match with its cells. Too many are refused before any cell is read."""
    unskip = call.mark_skipped()
    found = select(call, arguments, late=Late(fields, facts, MAX_ROWS))
    check_table_size(len(found.rows))
    if found.facts.late.rows < found.facts.rows:
        # The scope is over the limit, but the conditions bring it under.
        unskip()
        return select(call, arguments, fields, facts)
    return _with_late(call, found, found.rows, fields, arguments)


def _with_late(
    call: Call,
    found: Selection,
    rows: list[int],
    fields: Sequence[str],
    arguments: Mapping[str, Any],
) -> Selection:
    late = found.facts.late
    shown = shown_fields(call, Columns(late), fields, rows, arguments, found.reported)
    return found._replace(rows=rows, fields=shown, facts=late, ids=late["id"])
