"""Project and room notes kept on this computer. Revit is never asked."""

from __future__ import annotations

import sqlite3
from typing import Any

from ....protocol.errors import invalid
from ...core import schema
from ...core.call import Call
from ...core.record import ANY_ADDIN, LOCAL, READ, tool
from ...core.results import table
from .arguments import listing
from .database import now, readable, transaction, upsert

_PROJECT_TEXTS = "project_path project_number project_address client_name project_status author"
_ROOM_TEXTS = "room_name room_number department level occupancy comments"
_METADATA = schema.mapping(schema.text(), "Replaces the stored metadata as a whole")
# The tables have no column for units, and the Node server's callers stored feet as well.
_ROOM_UNITS = {
    "area": "m2, unless the Node server stored it",
    "perimeter": "mm, unless the Node server stored it",
}
_QUERIES = [
    "all_projects",
    "project_by_id",
    "project_by_name",
    "rooms_by_project_id",
    "rooms_by_project_name",
    "all_rooms",
    "stats",
]


@tool(
    effect=LOCAL,
    addins=ANY_ADDIN,
    needs_revit=False,
    idempotent=True,
    description="Save facts about a project in a database on this computer, not in the model. "
    "Updates the project of that name, keeping the fields left out.",
    arguments={
        "project_name": schema.name(),
        **{column: schema.text() for column in _PROJECT_TEXTS.split()},
        "metadata": _METADATA,
    },
    required=("project_name",),
    keywords="remember notes sqlite",
)
def store_project_data(call: Call) -> dict[str, Any]:
    key, moment = {"project_name": call.arguments["project_name"]}, now()
    with transaction(call.options, write=True) as database:
        values = {**call.arguments, "last_updated": moment}
        project_id = upsert(database, "projects", key, values, timestamp=moment)
        project = readable(_project(database, "id", project_id))
    return {"project_id": project_id, "project": project}


@tool(
    effect=LOCAL,
    addins=ANY_ADDIN,
    needs_revit=False,
    idempotent=True,
    description="Save rooms under a stored project, in a database on this computer. Updates by "
    "room_id, keeping the fields and the rooms left out.",
    arguments={
        "project_name": schema.name(),
        "rooms": schema.array(
            schema.fields(
                {
                    "room_id": schema.name(),
                    **{column: schema.text() for column in _ROOM_TEXTS.split()},
                    "area": schema.number("m2"),
                    "perimeter": schema.number("mm"),
                    "metadata": _METADATA,
                },
                required=("room_id",),
            )
        ),
    },
    required=("project_name", "rooms"),
    keywords="remember notes sqlite",
)
def store_room_data(call: Call) -> dict[str, Any]:
    name, rooms, moment = call.arguments["project_name"], call.arguments["rooms"], now()
    with transaction(call.options, write=True) as database:
        project_id = _project(database, "project_name", name)["id"]
        stored = set()
        for room in rooms:
            key = {"project_id": project_id, "room_id": room["room_id"]}
            stored.add(upsert(database, "rooms", key, {**room, "timestamp": moment}))
        counting = "SELECT COUNT(*) FROM rooms WHERE project_id = ?"
        total = database.execute(counting, [project_id]).fetchone()[0]
    return {
        "project_id": project_id,
        "project_name": name,
        "rooms_stored": len(stored),
        "total_rooms": total,
    }


@tool(
    effect=READ,
    addins=ANY_ADDIN,
    needs_revit=False,
    description="Read the projects and rooms that store_project_data and store_room_data saved.",
    arguments={
        "query_type": schema.choice(_QUERIES),
        "project_id": schema.integer(),
        "project_name": schema.name(),
    },
    required=("query_type",),
    keywords="recall notes sqlite database",
)
def query_stored_data(call: Call) -> dict[str, Any]:
    query = call.arguments["query_type"]
    with transaction(call.options, write=False) as database:
        if query == "stats":
            counts = "SELECT (SELECT COUNT(*) FROM projects), (SELECT COUNT(*) FROM rooms)"
            return dict(zip(("total_projects", "total_rooms"), database.execute(counts).fetchone()))
        if query == "all_projects":
            newest_first = "SELECT * FROM projects ORDER BY last_updated DESC, id DESC"
            return _table(database.execute(newest_first))
        if query == "all_rooms":
            joined = (
                "SELECT rooms.*, project_name, project_number FROM rooms JOIN projects "
                "ON projects.id = project_id ORDER BY project_name, room_number"
            )
            return _table(database.execute(joined), _ROOM_UNITS)
        argument = "project_id" if query.endswith("_id") else "project_name"
        if argument not in call.arguments:
            raise invalid(f"{query} needs {argument}.")
        column = "id" if argument == "project_id" else argument
        project = _project(database, column, call.arguments[argument])
        if query.startswith("project"):
            return readable(project)
        of_project = "SELECT * FROM rooms WHERE project_id = ? ORDER BY room_number"
        return _table(database.execute(of_project, [project["id"]]), _ROOM_UNITS)


def _project(database: sqlite3.Connection, column: str, value: object) -> sqlite3.Row:
    finding = f"SELECT * FROM projects WHERE {column} = ? ORDER BY id"
    project: sqlite3.Row | None = database.execute(finding, [value]).fetchone()
    if project is None:
        stored = database.execute("SELECT project_name || ' (id ' || id || ')' FROM projects")
        raise invalid(
            f"No stored project has {column} {value!r}; store_project_data adds one. "
            f"Stored: {listing(row[0] for row in stored)}."
        )
    return project


def _table(cursor: sqlite3.Cursor, units: dict[str, str] | None = None) -> dict[str, Any]:
    rows = [list(readable(row).values()) for row in cursor]
    return table([column[0] for column in cursor.description], rows, units)
