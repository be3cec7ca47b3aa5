"""The answer to an `elements` question: the columns of ElementTable.cs, unpacked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from ...core.call import Call
from ...core.results import counted
from ...revit.fields import Field, ParameterInfo

Question = dict[str, Any]
_IDS_NAMED = 5
_CELLS_OF_A_PARAMETER = 4  # See ParameterColumn.cs.


class ParameterPath(NamedTuple):
    name: str
    via: tuple[str, ...] = ()  # The relations that lead to its element.
    is_guess: bool = False  # If no element has it, the name means something else.


def why_unreadable(value: Any) -> str | None:
    return value.get("unreadable") if isinstance(value, dict) else None


def merging(question: Question, amounts: Iterable[ParameterPath] = ()) -> Question:
    """Elements that differ only in id and in these amounts come as one row, which has a size."""
    facts, parameters = question["facts"], question["parameters"]
    cells = (len(facts) + _CELLS_OF_A_PARAMETER * parameters.index(path) + 1 for path in amounts)
    ids = [index for index, name in enumerate(facts) if name == "id"]
    return {**question, "merge": {"ids": ids, "amounts": list(dict.fromkeys(cells))}}


class Elements:
    """The answer to an `elements` question. A column that was read only in part is in `head`."""

    def __init__(self, question: Question, parts: list[Any], count: int | None = None) -> None:
        tables = [part["table"] for part in parts if isinstance(part, dict)]
        last = parts[len(tables) - 1]
        self.rows: int = sum(table["count"] for table in tables) if count is None else count
        self.catalog: list[list[Any]] = list(chain.from_iterable(parts[len(tables) :]))
        self.unread: list[dict[str, Any]] = last["unread"]
        # On no element; true if Revit or the project has it.
        self.absent: dict[ParameterPath, bool] = {
            path: about["isDeclared"]
            for path, about in zip(question["parameters"], last["parameters"])
            if not about["found"]
        }
        self._columns = list(zip(*(table["columns"] for table in tables if table["count"])))
        self._question = question
        self.facts: dict[str, Field] = {}
        self.parameters: dict[ParameterPath, Field] = {}
        self.hides_type: dict[ParameterPath, list[bool | None]] = {}
        self._sizes: list[int] | None = None
        self._unpack_all()
        self.count = self.size(range(self.rows))
        shortest = min(map(_length, self._columns), default=self.rows)
        self.head: Elements | None = (
            Elements(question, parts, shortest) if shortest < self.rows else None
        )
        del self._columns

    def __getitem__(self, name: str) -> Sequence[Any]:
        return self.facts[name].raw

    def parameter(self, name: str) -> Field:
        return self.parameters[ParameterPath(name)]

    def records(self) -> list[dict[str, Any]]:
        columns = (field.raw for field in self.facts.values())
        return [dict(zip(self.facts, row)) for row in zip(*columns)]

    def size(self, rows: Sequence[int]) -> int:
        """How many elements these rows stand for."""
        return len(rows) if self._sizes is None else sum(map(self._sizes.__getitem__, rows))

    def report(self, call: Call) -> None:
        for field in (*self.facts.values(), *self.parameters.values()):
            self.report_unreadable(call, field, field.unreadable)

    def report_unreadable(self, call: Call, field: Field, rows: Iterable[int]) -> None:
        by_reason = defaultdict(list)
        for row in rows if field.unreadable else ():
            if row in field.unreadable:
                by_reason[field.unreadable[row]].append(row)
        for reason, affected in by_reason.items():
            count = self.size(affected)
            whose = counted(count, "element")
            if "id" in self.facts:
                ids = [str(self["id"][row]) for row in affected[:_IDS_NAMED]]
                listed = ", ".join(ids) + ", ..." * (count > len(ids))
                whose = f"element {listed}" if count == 1 else f"{whose} ({listed})"
            call.skip(f"{field.name} of {whose}", reason, count)

    def _unpack_all(self) -> None:
        facts, blank = self._question["facts"], [None] * self.rows
        for index, name in enumerate(facts):
            if self._is_whole(index):
                self.facts[name] = self._field(name, index, blank, blank)._replace(on_all=True)
        index = len(facts)
        amounts = {}
        for path in self._question["parameters"]:
            if self._is_whole(index):
                infos = self._unpack(index, lambda info: info and ParameterInfo.parse(info))
                labels = self._unpack(index + 2)
                self.parameters[path] = self._field(path.name, index + 1, infos, labels)
                self.hides_type[path] = self._unpack(index + 3)
                amounts[index + 1] = path
            index += _CELLS_OF_A_PARAMETER
        if merge := self._question.get("merge"):
            self._sizes = self._unpack(index)
            for place, cell in enumerate(merge["amounts"], index + 1):
                field = self.parameters[amounts[cell]]
                self.parameters[amounts[cell]] = field._replace(figures=self._unpack(place))

    def _is_whole(self, index: int) -> bool:
        return not self.rows or _length(self._columns[index]) >= self.rows

    def _unpack(self, index: int, convert: Callable[[Any], Any] | None = None) -> list[Any]:
        cells: list[Any] = []
        for piece in self._columns[index] if self.rows else ():
            values = list(map(convert, piece["values"])) if convert else piece["values"]
            if piece["codes"]:
                cells += map(values.__getitem__, piece["codes"])
            else:
                cells += values if len(values) == piece["count"] else values * piece["count"]
            if len(cells) >= self.rows:
                break
        del cells[self.rows :]
        return cells

    def _field(self, name: str, index: int, infos: Any, labels: Any) -> Field:
        field = Field(name, self._unpack(index), infos, labels, {})
        pieces = self._columns[index] if self.rows else ()
        if not any(dict in set(map(type, piece["values"])) for piece in pieces):
            return field
        reasons = enumerate(map(why_unreadable, field.raw))
        return field.without({row: reason for row, reason in reasons if reason})


def _length(pieces: Iterable[dict[str, Any]]) -> int:
    return sum(piece["count"] for piece in pieces)
