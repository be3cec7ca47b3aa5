"""The answer to an `elements` question: the columns of ElementTable.cs, unpacked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

from ...core.call import Call
from ...core.results import counted
from ...core.suggestions import first_few
from ...revit.fields import Field, ParameterInfo
from .doubts import by_reason, why_unreadable

Question = dict[str, Any]
_CELLS_OF_A_PARAMETER = 4  # See ParameterColumn.cs.


class ParameterPath(NamedTuple):
    name: str
    via: tuple[str, ...] = ()  # The relations that lead to its element.
    is_guess: bool = False  # If no element has it, the name means something else.


def merging(question: Question, amounts: Iterable[ParameterPath] = ()) -> Question:
    """Elements that differ only in id and in these amounts come as one row, which has a size."""
    facts, parameters = question["facts"], question["parameters"]
    cells = (len(facts) + _CELLS_OF_A_PARAMETER * parameters.index(path) + 1 for path in amounts)
    ids = [index for index, name in enumerate(facts) if name == "id"]
    return {**question, "merge": {"ids": ids, "amounts": list(dict.fromkeys(cells))}}


class Elements:
    """The answer to an `elements` question. `late` has the `Late` columns of its first rows."""

    def __init__(self, question: Question, parts: list[Any]) -> None:
        own = [part for part in parts if isinstance(part, dict) and "table" in part]
        self._tables = [part["table"] for part in own if part["table"]["count"]]
        self.rows: int = sum(table["count"] for table in self._tables)
        self.catalog = list(chain.from_iterable(part for part in parts if isinstance(part, list)))
        self.unread: list[dict[str, Any]] = own[-1]["unread"]
        # On no element; true if Revit or the project has it.
        self.absent: dict[ParameterPath, bool] = {
            path: about["isDeclared"]
            for path, about in zip(question["parameters"], own[-1]["parameters"])
            if not about["found"]
        }
        self.facts: dict[str, Field] = {}
        self.parameters: dict[ParameterPath, Field] = {}
        self.hides_type: dict[ParameterPath, list[bool | None]] = {}
        self._sizes: list[int] | None = None
        self._unpack_all(question)
        del self._tables
        self.count = self.size(range(self.rows))
        if "late" in question:
            late = [part["late"] for part in parts if isinstance(part, dict) and "late" in part]
            self.late: Elements = Elements(question["late"], late)
            self.absent.update(self.late.absent)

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

    def rows_by(self, fact: str, rows: Iterable[int]) -> dict[Any, list[int]]:
        values, alike = self[fact], defaultdict(list)
        for row in rows:
            alike[values[row]].append(row)
        return alike

    def count_by(self, fact: str, rows: Iterable[int]) -> dict[Any, int]:
        return {value: self.size(some) for value, some in self.rows_by(fact, rows).items()}

    def count_flagged(self, fact: str, rows: Iterable[int]) -> int:
        """How many of these rows' elements have that fact true. None do if it was not read."""
        flags = self[fact] if fact in self.facts else ()
        return self.size([row for row in rows if flags[row]]) if any(flags) else 0

    def report(self, call: Call) -> None:
        for field in (*self.facts.values(), *self.parameters.values()):
            self.report_unreadable(call, field, field.unreadable)

    def report_unreadable(
        self, call: Call, field: Field, rows: Iterable[int], imperial: bool = False
    ) -> None:
        for reason, affected in by_reason(field.unreadable, rows, imperial):
            self.skip(call, field.name, affected, reason)

    def skip(self, call: Call, what: str, rows: Sequence[int], reason: str) -> None:
        count = self.size(rows)
        whose = counted(count, "element")
        if "id" in self.facts:
            listed = first_few([self["id"][row] for row in rows], out_of=count)
            whose = f"element {listed}" if count == 1 else f"{whose} ({listed})"
        call.skip(f"{what} of {whose}", reason, count)

    def _unpack_all(self, question: Question) -> None:
        blank = [None] * self.rows
        for index, name in enumerate(question["facts"]):
            self.facts[name] = self._field(name, index, blank, blank)._replace(on_all=True)
        if gaps := self.facts.pop("idGap", None):
            self.facts["id"] = gaps._replace(name="id", raw=list(accumulate(gaps.raw)))
        index, by_cell = len(question["facts"]), {}
        for path in question["parameters"]:
            infos = self._unpack(index, lambda info: info and ParameterInfo.parse(info))
            self.parameters[path] = self._field(
                path.name, index + 1, infos, self._unpack(index + 2)
            )
            self.hides_type[path] = self._unpack(index + 3)
            by_cell[index + 1] = path
            index += _CELLS_OF_A_PARAMETER
        if merge := question.get("merge"):
            self._sizes = self._unpack(index)
            for place, path in enumerate(map(by_cell.__getitem__, merge["amounts"]), index + 1):
                self.parameters[path] = self.parameters[path]._replace(figures=self._unpack(place))

    def _unpack(self, index: int, convert: Callable[[Any], Any] | None = None) -> list[Any]:
        cells: list[Any] = []
        for table in self._tables:
            column = table["columns"][index]
            values = list(map(convert, column["values"])) if convert else column["values"]
            if column["codes"]:
                cells += map(values.__getitem__, column["codes"])
            else:
                cells += values if len(values) == table["count"] else values * table["count"]
        return cells

    def _field(self, name: str, index: int, infos: Any, labels: Any) -> Field:
        field = Field(name, self._unpack(index), infos, labels, {})
        if not any(dict in map(type, table["columns"][index]["values"]) for table in self._tables):
            return field
        reasons = enumerate(self._unpack(index, why_unreadable))
        return field.without({row: reason for row, reason in reasons if reason})
