"""How a stock command is declared, and how Newtonsoft reads its arguments."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Callable

COMMANDS = {}
DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)T(\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:?\d\d)?")
ID_KEYS = {"typeId", "hostWallId", "levelId", "upperLimitId", "viewId", "dimensionStyleId"}
ID_KEYS |= {"filterFamilySymbolId", "roomIds", "elementIds"}
INT_KEYS = ID_KEYS | {"limit", "maxElements", "xCount", "yCount", "transparencyValue", "spacing"}
BOOL_KEYS = {"includeUnplacedRooms", "selectedElementsOnly", "includeDetailedTypes", "useLeader"}


class RevitError(Exception):
    """An exception inside the add-in or Revit."""


@dataclass
class Command:
    run: Callable
    wait: int
    prefix: str
    timed_out: str
    # Builds the result after an exception. None leaves the previous result in the slot.
    failure: Callable | None = None
    dialog: bool = False
    required: str | None = None
    needs_document: bool = True
    text_ids: bool = False

    def parse(self, params):
        if self.required and params.get(self.required) is None:
            raise RevitError("Object reference not set to an instance of an object.")
        return params if self.text_ids else _bind(params)


def command(method, *settings, **options):
    def register(run):
        COMMANDS[method] = Command(run, *settings, **options)
        return run

    return register


def _bind(value, key=None):
    if isinstance(value, dict):
        return {name: _bind(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_bind(item, key) for item in value]
    if key in BOOL_KEYS and not isinstance(value, bool):
        raise RevitError(f"String '{value}' was not recognized as a valid Boolean.")
    if key in INT_KEYS:
        if not isinstance(value, (int, float)) or not -(2**31) <= value < 2**31:
            raise RevitError(f"Could not convert {value!r} to System.Int32.")
        return value if key == "spacing" else round(value)
    if isinstance(value, str) and (date := DATE.fullmatch(value)):
        return "{1}/{2}/{0} {3}".format(*date.groups())
    return value


def ai_result(response, message, warnings=()):
    if warnings:
        message += "\n\n⚠ Warnings:\n  • " + "\n  • ".join(warnings)
    return {"Success": True, "Message": message, "Response": response}


def ai_failure(prefix, response=None):
    return lambda error: {"Success": False, "Message": f"{prefix}: {error}", "Response": response}


def plain_failure(prefix):
    return lambda error: {"success": False, "message": f"{prefix}: {error}"}


def xyz(point):
    return tuple(point.get(axis, 0.0) for axis in "xyz")


def point(coordinates, scale=1.0):
    return {axis: value / scale for axis, value in zip("xyz", coordinates)}
