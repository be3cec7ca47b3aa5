"""The whole answer of a read tool, for export_table's `from`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ....protocol.errors import ToolError, invalid
from ...core import imperial, pipeline, schema
from ...core.call import Call
from ...core.record import READ
from ...core.redaction import redact
from ...core.results import LISTS, Json, counted, is_table, present, records, table
from ...core.spreadsheets.cells import MAX_ROWS, check_rows
from ...core.validation import means_unset
from ...revit.slots import require_same_rows
from .plain import FEET_AND_INCHES

FROM = schema.fields(
    {**pipeline.FORWARDED, "list": schema.name()},
    ["name"],
    shownAs={"type": "object"},
)
_OWN_ROWS = "rows"  # The name of the table that an answer is, rather than holds.
_OF_A_TABLE = (*table((), ()), "offset")


class Listing(NamedTuple):
    columns: list[str]  # Empty for a list of objects.
    records: list[tuple[Json, Mapping[str, str]]]  # Each with the units of its page.
    units: Mapping[str, str]
    rest: Json  # All else that the answer says.


def read_whole(call: Call) -> Listing:
    outer, asked = call.arguments, call.arguments["from"]
    name, arguments = asked["name"], asked.get("arguments", {})
    if name == "get_result":
        raise invalid("from needs the read that gave the handle. All its pages are saved.")
    target = pipeline.load_tool(call.session, name)
    passed = present(document=outer.get("document"))
    choice = outer.get("units")
    if arguments.get("units") == "imperial" and choice not in (None, "imperial", FEET_AND_INCHES):
        raise invalid(f"The read is in feet and the file in {choice}. Give units only beside from.")
    if choice == FEET_AND_INCHES and call.options.addin == "socket":
        choice = "imperial"  # The job add-in's queries refuse it.
    if target.takes_units and choice in ("metric", "imperial"):
        passed["units"] = choice
    call.takes_handles = False
    if target.effect == READ:
        with pipeline.acting_as(call, target, {**arguments, **passed}):
            if choice and not passed.get("units"):  # Only the file is converted.
                imperial.mark_filters(call.arguments, choice)
            if call.tool.effect == READ:  # An argument can make it save a file.
                listing = _listing(call, asked.get("list"), arguments)
                if choice not in (None, "metric") and {"new", "unit"} <= {*listing.columns}:
                    call.skip("units", "A plan's values stay in the unit that each row names.")
                return listing
    raise invalid(f"from takes only a read, and this call of {name} would write.")


def _listing(call: Call, chosen: str | None, given: Json) -> Listing:
    takes, wanted = call.tool.schema["properties"], sys.maxsize
    if "limit" in takes and not means_unset(takes["limit"], given.get("limit")):
        wanted = call.arguments["limit"]
    elif "limit" in takes:  # Its default suits a chat.
        call.arguments["limit"] = takes["limit"].get("maximum", MAX_ROWS)
    pages = _pages(call)
    first = next(pages)
    lists = dict(_lists_in(first))
    chosen = _choice(call, lists, chosen, first)
    found = lists[chosen]
    rest = _without(first, {name for name, one in lists.items() if isinstance(one, dict)}, chosen)
    others = {name: _size(one) for name, one in lists.items() if name != chosen and _size(one)}
    rest.update(present(list=None if chosen == _OWN_ROWS else chosen, otherLists=others or None))
    if not isinstance(found, dict):
        return Listing([], [(one, {}) for one in found], {}, rest)
    wanted = min(wanted, _size(found) - call.arguments.get("offset", 0))
    check_rows(wanted)
    units = found.get("units", {})
    rows = [(one, units) for one in records(found)]
    while chosen == _OWN_ROWS and len(rows) < wanted and (page := next(pages, None)):
        require_same_rows((first["document"], first["total"]), (page["document"], page["total"]))
        rows += [(one, page["units"]) for one in records(page)]
    del rows[max(wanted, 0) :]
    if (missing := _size(found) - len(rows)) > 0:
        reason = f"The file has only {len(rows)}: the read has a limit or an offset."
        call.skip(f"{counted(missing, 'row')} of {_size(found)}", reason, missing)
    if totalled := {
        name: unit for name, unit in units.items() if name in rest.get("grandTotal", ())
    }:
        rest["units"] = totalled
    return Listing(list(found["columns"]), rows, units, rest)


def _pages(call: Call) -> Iterator[Json]:
    read = handler = call.tool.handlers[call.options.addin]
    while True:
        result = pipeline.result_of(call, read)
        data = result.data if isinstance(result.data, dict) else {"items": result.data}
        data = {**(result.beside or {}), **data}
        yield redact(data) if call.options.redact_paths else data
        if result.stretch and result.stretch.following:
            read = result.stretch.following
        elif "offset" in call.tool.schema["properties"] and data["hasMore"] and data["rows"]:
            read, call.arguments["offset"] = handler, data.get("offset", 0) + len(data["rows"])
        else:
            return


def _lists_in(data: Json, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each table, and each list of objects, by its dotted name."""
    if is_table(data):
        yield prefix.rstrip(".") or _OWN_ROWS, data
    for name, member in data.items():
        if isinstance(member, dict):
            yield from _lists_in(member, f"{prefix}{name}.")
        elif are_objects(member) and not (name == "rows" and is_table(data)):
            yield prefix + name, member


def are_objects(value: Any) -> bool:
    return isinstance(value, LISTS) and bool(value) and all(isinstance(one, dict) for one in value)


def _size(found: Any) -> int:
    return int(found.get("total", len(found["rows"]))) if isinstance(found, dict) else len(found)


def _choice(call: Call, lists: Json, chosen: str | None, data: Json) -> str:
    if not lists:
        problem = f"The answer of {call.tool.name} has no rows, so no file was saved."
        raise ToolError("invalid_arguments", problem, data)
    chosen = chosen or (next(iter(lists)) if len(lists) == 1 else _OWN_ROWS)
    if chosen not in lists:
        named = ", ".join(f"{name} ({_size(one)})" for name, one in lists.items())
        raise invalid(f"Give one of the lists of {call.tool.name} as from.list: {named}.")
    return chosen


def _without(data: Json, tables: set[str], chosen: str, prefix: str = "") -> Json:
    """The answer without what is saved, and without tables, which are long."""
    return {
        name: _without(one, tables, chosen, f"{prefix}{name}.") if isinstance(one, dict) else one
        for name, one in data.items()
        if prefix + name not in (*tables, chosen) and not (is_table(data) and name in _OF_A_TABLE)
    }
