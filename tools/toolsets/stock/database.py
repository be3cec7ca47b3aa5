"""revit-data.db, with the Node server's tables so that its file opens whole."""

from __future__ import annotations

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from typing import Any

from ....protocol.errors import ToolError
from ...core.destinations import check_destination
from ...core.options import Options

_TABLES = (
    """CREATE TABLE IF NOT EXISTS projects (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project_name TEXT NOT NULL, project_path TEXT,
        project_number TEXT, project_address TEXT, client_name TEXT, project_status TEXT,
        author TEXT, timestamp INTEGER NOT NULL, last_updated INTEGER NOT NULL, metadata TEXT)""",
    """CREATE TABLE IF NOT EXISTS rooms (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        project_id INTEGER NOT NULL REFERENCES projects(id) ON DELETE CASCADE,
        room_id TEXT NOT NULL, room_name TEXT, room_number TEXT, department TEXT, level TEXT,
        area REAL, perimeter REAL, occupancy TEXT, comments TEXT, timestamp INTEGER NOT NULL,
        metadata TEXT, UNIQUE(project_id, room_id))""",
    "CREATE INDEX IF NOT EXISTS idx_projects_name ON projects(project_name)",
    "CREATE INDEX IF NOT EXISTS idx_projects_timestamp ON projects(timestamp)",
    "CREATE INDEX IF NOT EXISTS idx_rooms_project_id ON rooms(project_id)",
    "CREATE INDEX IF NOT EXISTS idx_rooms_room_number ON rooms(room_number)",
)


@contextmanager
def transaction(options: Options, write: bool) -> Iterator[sqlite3.Connection]:
    """All or nothing. A read never creates the file."""
    path = os.path.join(options.data_dir, "revit-data.db")
    try:
        if write:
            check_destination(options, path)
            os.makedirs(options.data_dir, exist_ok=True)
        target = path if write or os.path.exists(path) else ":memory:"
        with closing(sqlite3.connect(target, timeout=20, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            database.execute("PRAGMA foreign_keys = ON")
            # A write locks at once, so that two servers cannot both insert one project.
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            for statement in _TABLES:
                database.execute(statement)
            yield database
            database.execute("COMMIT" if write else "ROLLBACK")
    except (sqlite3.Error, OSError) as error:
        raise ToolError(
            "file_error",
            f"Cannot use {path}: {error}. Nothing was changed. Close any program that has it "
            "open, or move the file away to start a new one.",
        ) from None


def now() -> int:
    return time.time_ns() // 1_000_000


def upsert(
    database: sqlite3.Connection,
    table: str,
    key: dict[str, Any],
    values: dict[str, Any],
    **when_new: Any,
) -> int:
    """Set only `values` in the row that has `key`, or add that row. Returns its id.

    The column names are those of a tool's schema, never a caller's own text.
    """
    if "metadata" in values:
        values = {**values, "metadata": json.dumps(values["metadata"], ensure_ascii=False)}
    matching = " AND ".join(f"{column} = :{column}" for column in key)
    row = database.execute(f"SELECT id FROM {table} WHERE {matching} ORDER BY id", key).fetchone()
    if row:
        changes = ", ".join(f"{column} = :{column}" for column in values)
        database.execute(
            f"UPDATE {table} SET {changes} WHERE id = :id", {**values, "id": row["id"]}
        )
        return int(row["id"])
    values = {**key, **values, **when_new}
    places = ", ".join(f":{column}" for column in values)
    added = database.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({places})", values)
    return added.lastrowid or 0


def readable(row: sqlite3.Row) -> dict[str, Any]:
    """Times as ISO text in UTC, and metadata as an object."""
    values = dict(row)
    for column in ("timestamp", "last_updated"):
        if isinstance(values.get(column), int):
            moment = datetime(1970, 1, 1) + timedelta(milliseconds=values[column])
            values[column] = moment.isoformat(timespec="milliseconds") + "Z"
    if values["metadata"]:
        values["metadata"] = json.loads(values["metadata"])
    return values
