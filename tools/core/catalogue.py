"""The catalogue: every tool's definition, without importing any tool.

`make generate` copies the records (see record.py) into index.json, so that start-up reads
one file however many tools there are. A tool's module is imported when it is first called.
"""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

READ = "read"
LOCAL = "local"  # Leaves the model alone, but changes a file or shows a dialog.
WRITE = "write"  # Can change the model, a view or the selection.

ADDINS = {"socket": "mcp-servers-for-revit", "job": "RevitModelMcp", "http": "RevitAiTools"}
TOOLSETS = {
    "session": "Connection status, finding and calling tools, further pages",
    "model": "Read the model: query, aggregate, details, views, schedules, pictures",
    "checks": "Coordinator checks: health, links, coordinates, parameter completeness",
    "coordination": "Clashes across links, the office's rules, what changed, and a report",
    "actions": "Change the model with preview and verification; selection; batches",
    "plans": "Plan many parameter writes, review them, apply them as one undo entry",
    "tables": "Parameters out to Excel or CSV, and the edited file back",
    "drawings": "Views, sheets, revisions, tags, notes, schedules, and PDF, DWG and IFC files",
    "upkeep": "Copy, rotate, mirror, pin; types, worksets, families, shared parameters, purging",
    "scripts": "Run C# in Revit and look up its API",
    "stock": "The socket add-in's own commands: create, tag, colour, quantities, stored data",
    "documents": "Open, save, sync, reload links, undo, list changes; Navisworks export",
    "office": "This office's own tools, from --scripts-dir",
}
# Selections across toolsets. A record joins `core` or `stock` through `also_in`.
LISTS = {
    "core": "The most wanted jobs",
    "stock": "The Node server's tools",
    "all": "Every tool",
}

_LISTED = ("name", "description", "inputSchema", "annotations")
_PROCESS_ID = {"processId": {"type": "integer", "minimum": 1}}


class Entry:
    """One tool, as the index describes it."""

    def __init__(self, row: dict[str, Any]) -> None:
        self.definition = {key: row[key] for key in _LISTED}
        self.name: str = row["name"]
        self.module: str = row["module"]
        self.toolset = self.module.partition(".")[0]
        self.effect: str = row["effect"]
        self.addins: list[str] = row["addins"]
        self.needs_revit: bool = row["needsRevit"]
        self.csharp: list[str] = row.get("csharp", [])
        self.batch_command: str | None = row.get("batchCommand")
        self.always_deletes: bool = row.get("deletes", False)
        self.keywords: str = row["keywords"]
        self.main_arguments: str | None = row.get("mainArguments")
        self.outdone_by: str | None = row.get("outdoneBy")
        self.groups: set[str] = {"all", self.toolset, *row["alsoIn"]}
        self._job_description: str | None = row.get("jobDescription")
        self._job_arguments: dict[str, Any] = row.get("jobArguments", {})

    def definition_on(self, addin: str) -> dict[str, Any]:
        own = self.definition
        schema = schema_on(addin, own["inputSchema"], self.needs_revit, self._job_arguments)
        description = (addin == "job" and self._job_description) or own["description"]
        return {**own, "description": description, "inputSchema": schema}


def schema_on(
    addin: str, schema: dict[str, Any], needs_revit: bool, job_arguments: Mapping[str, Any]
) -> dict[str, Any]:
    """The job add-in can run in several Revits at once."""
    if addin != "job" or not needs_revit:
        return schema
    return {**schema, "properties": {**schema["properties"], **_PROCESS_ID, **job_arguments}}


def load_catalogue() -> dict[str, Entry]:
    loader: Any = __spec__.loader  # Reads from a folder or from the .pyz alike.
    rows = json.loads(loader.get_data(os.path.join(os.path.dirname(__file__), "index.json")))
    return {row["name"]: Entry(row) for row in rows}
