"""list_changes."""

from __future__ import annotations

import ntpath
from datetime import datetime, timezone

from ....protocol.errors import ToolError, invalid
from ...core import journal, schema
from ...core.call import Call
from ...core.journaling import VALUE_COLUMNS
from ...core.pipeline import unknown_tool
from ...core.record import ANY_ADDIN, READ, tool
from ...core.results import Json, counted, table
from .common import MODEL_ENDINGS

_HEADING = ("time", "tool", "document", "path", "client", "outcome", "summary")
_COLUMNS = (*_HEADING, "ids", "values", "leftOut")


@tool(
    effect=READ,
    addins=ANY_ADDIN,
    needs_revit=False,
    description="What was changed through this server, newest first: when (UTC), which tool, "
    "document and client, the ids, and old and new values where known.",
    arguments={
        "document": schema.name("Part of a title, or a file name"),
        "tool": schema.name(),
        "elementId": schema.integer(),
        "since": schema.name("2026-03-01 or 2026-03-01T14:00, in local time unless it has a zone"),
        "limit": schema.integer(minimum=1, default=20),
    },
    keywords="journal history log audit trail earlier today did edits",
)
def list_changes(call: Call) -> Json:
    arguments = call.arguments
    since = _utc(arguments["since"]) if "since" in arguments else ""
    try:
        entries, unreadable = journal.read(call.options.data_dir)
    except OSError as error:
        raise ToolError("file_error", f"The journal cannot be read: {error}") from None
    if unreadable:
        lines = f"{counted(unreadable, 'line')} of the journal"
        call.skip(lines, "Cut short, or written by a later version.", unreadable)
    known_tools = {*call.session.catalogue, *(entry["tool"] for entry in entries)}
    if "tool" in arguments and arguments["tool"] not in known_tools:
        raise unknown_tool(call.session, arguments["tool"])
    wanted = [
        entry
        for entry in reversed(entries)
        if entry["time"] >= since
        and entry["tool"] == arguments.get("tool", entry["tool"])
        and _is_called(entry.get("document", ""), arguments.get("document", ""))
    ]
    if "elementId" in arguments:
        wanted = _about(call, wanted, arguments["elementId"])
    rows = [[entry.get(column) for column in _COLUMNS] for entry in wanted]
    return {
        "journalBegins": entries[0]["time"] if entries else None,
        "valueColumns": list(VALUE_COLUMNS),
        **table(_COLUMNS, rows, limit=arguments["limit"]),
    }


def _is_called(title: str, name: str) -> bool:
    """By a part of the title, or by the whole name of its file. The journal keeps no paths."""
    file, title = ntpath.basename(name.strip()).casefold(), title.casefold()
    if not file.endswith(MODEL_ENDINGS):
        return file in title
    stem = file.rpartition(".")[0]
    # Revit calls a detached model Tower_detached, and a local one Tower_username.
    return title in (file, stem) or title.startswith(f"{stem}_")


def _utc(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text.strip().replace("Z", "+00:00"))
        return moment.astimezone(timezone.utc).strftime(journal.TIME_FORMAT)
    except (ValueError, OverflowError, OSError):
        problem = "since must be a date such as 2026-03-01, or a time such as 2026-03-01T14:00."
        raise invalid(problem) from None


def _about(call: Call, entries: list[Json], element_id: int) -> list[Json]:
    """The entries that name the element, with only what they say of it."""
    found = []
    for entry in entries:
        ids = {kind: [element_id] for kind, of in entry.get("ids", {}).items() if element_id in of}
        values = [row for row in entry.get("values", ()) if row[0] == element_id]
        if ids or values:
            found.append({**entry, "ids": ids or None, "values": values or None})
        elif "leftOut" in entry:
            call.skip(f"{entry['tool']} at {entry['time']}", "Not all of its ids were kept.")
    return found
