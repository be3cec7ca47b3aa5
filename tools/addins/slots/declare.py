"""Declaring a tool that works on the slots of whichever add-in is in use."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...core.call import Call
from ...core.record import Tool, tool
from ...revit.slots import Model
from .on_job import JobModel
from .on_socket import PLAN_SLOTS, ScriptModel


def slot_tool(**members: Any) -> Callable[[Callable[[Call, Model], Any]], Tool]:
    """Like `tool`, for a function that is also given the add-in's `Model`."""

    def declare(function: Callable[[Call, Model], Any]) -> Tool:
        handlers = {
            "socket": lambda call: function(call, ScriptModel(call)),
            "job": lambda call: function(call, JobModel(call)),
        }
        return tool(csharp=PLAN_SLOTS, **members)(function)._replace(handlers=handlers)

    return declare
