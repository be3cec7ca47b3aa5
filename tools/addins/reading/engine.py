"""Asking the read program (Read.cs) several questions in one round trip, and unpacking its reply.

What Revit throws on arrives as `{"unreadable": reason}` in the place of the value. It is
reported in `skipped` here, once, and the tools see None.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ....protocol.errors import ToolError
from ...core.call import Call
from ...core.results import counted
from ...revit import names
from ...revit.fields import Field, ParameterInfo
from ...revit.names import folded
from ..script.programs import Program
from ..script.routines import PARAMETERS, program_with, request_to
from ..script.running import run_read

_FILES = (
    *("Read", "ElementTable", "Sources", "Scope", "ParameterColumn", "Relations"),
    *("ElementFacts", "DocumentFacts", "ViewContent"),
)
# A program of its own, so that every toolset reads through one upload.
ENGINE = program_with(*PARAMETERS, *(f"addins/reading/{name}.cs" for name in _FILES))
WITH_VIEW_SETTINGS = Program(*ENGINE.paths, "addins/reading/ViewSettings.cs")

Question = dict[str, Any]

_IDS_NAMED = 5
_SHARE_OF_TIMEOUT = 0.8  # Revit gives up first, so it is free again when we say so.


class ParameterPath(NamedTuple):
    name: str
    via: tuple[str, ...] = ()  # The relations that lead to its element.
    is_guess: bool = False  # If no element has it, the name means something else.


def fact(name: str) -> Question:
    """A question for DocumentFacts.cs."""
    return {"read": name}


def elements(*facts: str, parameters: Sequence[str | ParameterPath] = (), **scope: Any) -> Question:
    """A question for ElementTable.cs: these facts of the elements that `scope` picks."""
    paths = [ParameterPath(one) if isinstance(one, str) else one for one in parameters]
    return {"read": "elements", "facts": list(facts), "parameters": paths, **scope}


def of_class(name: str, *facts: str) -> Question:
    return {**elements(*facts), "class": name}


def of_category(built_in: str, *facts: str, **more: Any) -> Question:
    return elements(*facts, categories=[{"name": built_in, "builtIn": [built_in]}], **more)


def named(kind: str, name: object, *facts: str) -> Question:
    return elements(*facts, named={"kind": kind, "name": str(name).strip()})


def why_unreadable(value: Any) -> str | None:
    return value.get("unreadable") if isinstance(value, dict) else None


def readable(call: Call, what: str, value: Any) -> Any:
    """`value`, or None and an entry in `skipped`."""
    if reason := why_unreadable(value):
        call.skip(what, reason)
        return None
    return value


def report_unreadable(
    call: Call, field: Field, rows: Iterable[int], ids: Sequence[Any] | None
) -> None:
    by_reason = defaultdict(list)
    for row in rows if field.unreadable else ():
        if row in field.unreadable:
            by_reason[field.unreadable[row]].append(ids[row] if ids else None)
    for reason, owners in by_reason.items():
        whose = f"{counted(len(owners), 'element')}"
        if ids:
            listed = ", ".join(map(str, owners[:_IDS_NAMED])) + ", ..." * (len(owners) > _IDS_NAMED)
            whose = f"element {listed}" if len(owners) == 1 else f"{whose} ({listed})"
        call.skip(f"{field.name} of {whose}", reason, len(owners))


class Elements:
    """The answer to an `elements` question."""

    def __init__(self, question: Question, answer: dict[str, Any]) -> None:
        self.count: int = answer["count"]
        self.catalog: list[list[Any]] = answer["catalog"] or []
        self.unread: list[dict[str, Any]] = answer["unread"]
        blank = [None] * self.count
        self.facts = {
            name: self._field(name, column, blank, blank)._replace(on_all=True)
            for name, column in zip(question["facts"], answer["facts"])
        }
        self.parameters: dict[ParameterPath, Field] = {}
        self.hides_type: dict[ParameterPath, list[bool | None]] = {}
        # On no element; true if Revit or the project has it.
        self.absent: dict[ParameterPath, bool] = {}
        for path, parameter in zip(question["parameters"], answer["parameters"]):
            infos, values, labels, hides = parameter["columns"]
            infos["values"] = [info and ParameterInfo.parse(info) for info in infos["values"]]
            field = self._field(path.name, values, self._unpack(infos), self._unpack(labels))
            self.parameters[path], self.hides_type[path] = field, self._unpack(hides)
            if not parameter["found"]:
                self.absent[path] = parameter["isDeclared"]

    def __getitem__(self, name: str) -> Sequence[Any]:
        return self.facts[name].raw

    def parameter(self, name: str) -> Field:
        return self.parameters[ParameterPath(name)]

    def records(self) -> list[dict[str, Any]]:
        columns = (field.raw for field in self.facts.values())
        return [dict(zip(self.facts, row)) for row in zip(*columns)]

    def report(self, call: Call) -> None:
        ids = self["id"] if "id" in self.facts else None
        for field in (*self.facts.values(), *self.parameters.values()):
            report_unreadable(call, field, field.unreadable, ids)

    def _unpack(self, column: dict[str, Any]) -> list[Any]:
        values: list[Any] = column["values"]
        if column["codes"]:
            return [values[code] for code in column["codes"]]
        return values if len(values) == self.count else values * self.count

    def _field(self, name: str, column: dict[str, Any], infos: Any, labels: Any) -> Field:
        field = Field(name, self._unpack(column), infos, labels, {})
        if not any(map(why_unreadable, column["values"])):
            return field
        reasons = enumerate(map(why_unreadable, field.raw))
        return field.without({row: reason for row, reason in reasons if reason})


class Answers:
    """`answers[key]` is what the question of that key gave, or an error if Revit threw on it."""

    def __init__(self, call: Call, questions: dict[str, Question], reply: dict[str, Any]) -> None:
        self.title: str = reply["title"]
        self.key: str = reply["key"]  # See Lookup.DocumentKey.
        self._answers: dict[str, Any] = reply["answers"]
        for key, question in questions.items():
            if question["read"] == "elements" and not why_unreadable(self._answers[key]):
                self._answers[key] = Elements(question, self._answers[key])
                if not question.get("callerReports"):
                    self._answers[key].report(call)

    def __getitem__(self, key: str) -> Any:
        if reason := why_unreadable(self._answers[key]):
            raise ToolError("revit_error", f"Revit could not read the {key}: {reason}")
        return self._answers[key]

    def one(self, key: str) -> dict[str, Any]:
        """The facts of the only element that a question picked."""
        record: dict[str, Any] = self[key].records()[0]
        return record

    def essential(self, key: str, name: str) -> Any:
        """A fact of that element without which there is no answer."""
        if reason := self[key].facts[name].unreadable.get(0):
            raise ToolError("revit_error", f"Revit could not read the {name}: {reason}")
        return self[key][name][0]


def read_model(call: Call, **questions: Question) -> Answers:
    seconds = round((call.deadline - time.monotonic()) * _SHARE_OF_TIMEOUT, 3)
    wants_settings = any("viewSettings" in one.get("facts", ()) for one in questions.values())
    routine, program = ("ViewSettings", WITH_VIEW_SETTINGS) if wants_settings else ("Read", ENGINE)
    request = request_to(routine, call, seconds=seconds, questions=questions)
    with names.explained():
        return Answers(call, questions, run_read(call, program, request))


Warnings = list[dict[str, Any]]


def by_text(warnings: Warnings) -> list[tuple[str, Warnings]]:
    """The most frequent first."""
    groups = defaultdict(list)
    for warning in warnings:
        groups[warning["text"]].append(warning)
    return sorted(groups.items(), key=lambda group: (-len(group[1]), folded(group[0])))
