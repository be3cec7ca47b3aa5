"""Asking the read program (Read.cs) several questions in one round trip, and unpacking its reply.

What Revit throws on arrives as `{"unreadable": reason}` in the place of the value. It is
reported in `skipped` here, once, and the tools see None.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ....protocol.errors import ToolError
from ...core.call import Call
from ...revit import names
from ...revit.fields import Field, ParameterInfo
from ...revit.names import folded
from ..script.routines import PARAMETERS, program_with, request_to
from ..script.running import run_read

_FILES = ("Read", "ElementTable", "ElementFacts", "DocumentFacts", "ViewContent")
# A program of its own, so that every toolset reads through one upload.
ENGINE = program_with(*PARAMETERS, *(f"addins/reading/{name}.cs" for name in _FILES))

Question = dict[str, Any]

_SHARE_OF_TIMEOUT = 0.8  # Revit gives up first, so it is free again when we say so.


def fact(name: str) -> Question:
    """A question for DocumentFacts.cs."""
    return {"read": name}


def elements(*facts: str, parameters: Sequence[str] = (), **scope: Any) -> Question:
    """A question for ElementTable.cs: these facts of the elements that `scope` picks."""
    return {"read": "elements", "facts": list(facts), "parameters": list(parameters), **scope}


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


class Elements:
    """The answer to an `elements` question."""

    def __init__(self, call: Call, question: Question, answer: dict[str, Any]) -> None:
        self._call = call
        self.count: int = answer["count"]
        self.catalog: list[list[Any]] = answer["catalog"] or []
        self.reasons: dict[tuple[str, int], str] = {}
        packed = dict(zip(question["facts"], answer["facts"]))
        self._ids = self._unpack(packed["id"]) if "id" in packed else None
        blank = [None] * self.count
        self.facts = {
            name: self._field(name, column, blank, blank) for name, column in packed.items()
        }
        self.parameters: dict[str, Field] = {}
        self.absent: dict[str, bool] = {}  # On no element; true if Revit or the project has it.
        for name, parameter in zip(question["parameters"], answer["parameters"]):
            infos, values, labels = parameter["columns"]
            infos["values"] = [info and ParameterInfo.parse(info) for info in infos["values"]]
            self.parameters[name] = self._field(
                name, values, self._unpack(infos), self._unpack(labels)
            )
            if not parameter["found"]:
                self.absent[name] = parameter["isDeclared"]

    def __getitem__(self, name: str) -> Sequence[Any]:
        return self.facts[name].raw

    def records(self) -> list[dict[str, Any]]:
        columns = (field.raw for field in self.facts.values())
        return [dict(zip(self.facts, row)) for row in zip(*columns)]

    def _unpack(self, column: dict[str, Any]) -> list[Any]:
        values: list[Any] = column["values"]
        if column["codes"]:
            return [values[code] for code in column["codes"]]
        return values if len(values) == self.count else values * self.count

    def _field(self, name: str, column: dict[str, Any], infos: Any, labels: Any) -> Field:
        raw = self._unpack(column)
        failed = []
        if any(map(why_unreadable, column["values"])):
            failed = [row for row, value in enumerate(raw) if why_unreadable(value)]
        for row in failed:
            owner = f"element {self._ids[row]}" if self._ids else "an element"
            self.reasons[name, row] = raw[row]["unreadable"]
            raw[row] = readable(self._call, f"{name} of {owner}", raw[row])
        return Field(name, raw, infos, labels, frozenset(failed))


class Answers:
    """`answers[key]` is what the question of that key gave, or an error if Revit threw on it."""

    def __init__(self, call: Call, questions: dict[str, Question], reply: dict[str, Any]) -> None:
        self.title: str = reply["title"]
        self.key: str = reply["key"]  # See Lookup.DocumentKey.
        self._answers: dict[str, Any] = reply["answers"]
        for key, question in questions.items():
            if question["read"] == "elements" and not why_unreadable(self._answers[key]):
                self._answers[key] = Elements(call, question, self._answers[key])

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
        if reason := self[key].reasons.get((name, 0)):
            raise ToolError("revit_error", f"Revit could not read the {name}: {reason}")
        return self[key][name][0]


def read_model(call: Call, **questions: Question) -> Answers:
    seconds = round((call.deadline - time.monotonic()) * _SHARE_OF_TIMEOUT, 3)
    request = request_to("Read", call, seconds=seconds, questions=questions)
    with names.explained():
        return Answers(call, questions, run_read(call, ENGINE, request))


Warnings = list[dict[str, Any]]


def by_text(warnings: Warnings) -> list[tuple[str, Warnings]]:
    """The most frequent first."""
    groups = defaultdict(list)
    for warning in warnings:
        groups[warning["text"]].append(warning)
    return sorted(groups.items(), key=lambda group: (-len(group[1]), folded(group[0])))
