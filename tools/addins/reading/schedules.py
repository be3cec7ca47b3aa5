"""The schedule that a call names, as Revit prints it."""

from __future__ import annotations

from collections.abc import Sequence

from ....protocol.errors import invalid
from ...core.call import Call
from ...core.results import Json, present, table
from ...revit.selector import LARGEST_PAGE
from ...revit.units import short_name
from ..job.jobs import Jobs
from .engine import fact, named, read_model

MERGED_ROWS = "Rows are merged, so a blank cell may mean that its elements' values differ."
_NO_COLUMNS = (
    "Revit gives no columns for the schedule '{}', so it has no rows to read or save. The model "
    "may still have its elements: give categories and fields to query_elements or export_table."
)


def on_job(call: Call) -> Json:
    jobs, schedule = Jobs(call), call.arguments["schedule"]
    rows: list[list[str]] = []
    while True:
        page = {"view": str(schedule).strip(), "limit": LARGEST_PAGE, "offset": len(rows)}
        reply = jobs.read("schedule-data", page)
        jobs.stay_in_document(reply)
        rows += reply.data["rows"]
        if not (reply.data.get("truncated") and reply.data["rows"]):
            break
    by_id = isinstance(schedule, int)
    return {
        "document": reply.document,
        "schedule": {"id": schedule if by_id else None, "name": None if by_id else schedule},
        **_printed(schedule, reply.data["columns"], rows),
    }


def on_socket(call: Call) -> Json:
    name = str(call.arguments["schedule"]).strip()
    question = named("schedule", name, "id", "name", "schedule")  # This refreshes its rows.
    answers = read_model(call, schedule=question, rows={**fact("rows"), "schedule": name})
    view, content = answers.one("schedule"), answers.essential("schedule", "schedule")
    headings, rows = content["headings"], answers["rows"]
    if content["showsHeadings"]:
        rows = rows[heading_rows(headings, rows) :]
    return {
        "document": answers.title,
        "schedule": {"id": view["id"], "name": view["name"]},
        **present(note=None if content["isItemized"] else MERGED_ROWS),
        **_printed(view["name"], headings, rows, content["units"]),
    }


def _printed(
    name: str | int, headings: list[str], rows: list[list[str]], units: Sequence[str | None] = ()
) -> Json:
    # An embedded schedule can be wider than the one that holds it.
    columns = unique_headings(headings + [""] * (max(map(len, rows), default=0) - len(headings)))
    if not columns:
        raise invalid(_NO_COLUMNS.format(name))
    filled = [row for row in rows if any(row)]
    named_units = {column: short_name(unit) for column, unit in zip(columns, units) if unit}
    return {
        # Spacing, or elements with nothing in any column: the cells do not tell which.
        **present(blankRowsOmitted=len(rows) - len(filled) or None),
        **table(columns, filled, named_units),
    }


def heading_rows(headings: list[str], rows: list[list[str]]) -> int:
    """Revit puts the headings in the body, and grouped headings take several rows."""
    unseen = {(column, heading) for column, heading in enumerate(headings) if heading}
    for count, row in enumerate(rows, 1):
        unseen -= set(enumerate(row))
        if not unseen:
            return count
    return 0


def unique_headings(headings: list[str]) -> list[str]:
    """Two columns may share a heading, but `units` needs a key for each."""
    return [
        f"{heading} ({column + 1})" if heading in headings[:column] else heading
        for column, heading in enumerate(headings)
    ]
