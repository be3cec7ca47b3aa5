"""save_snapshot and compare_snapshot."""

from __future__ import annotations

from ...core import schema
from ...core.call import Call
from ...core.destinations import full_path, new_path
from ...core.record import LOCAL, READ, tool
from ...core.results import Json, table
from ...revit import names
from .changes import Change, compare, totals, totals_by
from .findings import behind_handle, skip_closed
from .snapshot_file import CSHARP, SUFFIX, Snapshot, skip_unreadable


@tool(
    effect=LOCAL,
    destructive=False,
    description="Save the building's elements, types, places and parameter values to a new "
    ".json.gz file, for compare_snapshot later. {date} in the name is today.",
    keywords="baseline record state version milestone track changes",
    arguments={"path": schema.path("Full path"), "document": names.DOCUMENT},
    required=["path"],
    csharp=CSHARP,
)
def save_snapshot(call: Call) -> Json:
    path = new_path(call.arguments["path"], SUFFIX)
    snapshot = Snapshot.take(call)
    skip_closed(call, snapshot.closed_worksets)
    skip_unreadable(call, snapshot.unreadable)
    types = sum(element.is_type for element in snapshot.elements.values())
    return {
        "document": snapshot.document,
        "path": str(path),
        "elements": len(snapshot.elements) - types,
        "types": types,
        "sizeBytes": snapshot.save(path),
    }


@tool(
    effect=READ,
    description="What was added, deleted, moved, retyped or changed since a snapshot, by category "
    "and level. Old and new values are behind a handle. Annotation and what is in links are not "
    "compared.",
    keywords="diff difference changes since last week history versions",
    arguments={
        "path": schema.path("The earlier snapshot"),
        "against": schema.path("A later snapshot, in place of the open model"),
        "document": names.DOCUMENT,
    },
    required=["path"],
    csharp=CSHARP,
)
def compare_snapshot(call: Call) -> Json:
    old, against = Snapshot.load(full_path(call.arguments["path"])), call.arguments.get("against")
    new = Snapshot.load(full_path(against)) if against else Snapshot.take(call)
    changes = compare(call, old, new)
    return {
        "document": new.document,
        "since": {"document": old.document, "takenAt": old.taken_at},
        **({"until": new.taken_at} if against else {}),
        "compared": len(old.elements.keys() & new.elements.keys()),
        **totals(changes),
        "byCategory": totals_by("category", changes),
        "byLevel": totals_by("level", changes),
        "changes": behind_handle(call, table(Change._fields, list(map(list, changes)))),
    }
