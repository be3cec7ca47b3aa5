"""The views or sheets that a call is about: named in a list, or matched by `where`."""

from __future__ import annotations

from ...addins.reading.where import select_to_change
from ...addins.script.routines import (
    DRAWINGS,
    EXTRAS,
    NAME_SCOPE,
    NEXT_FLOOR,
    SCHEDULE_SPECS,
    VIEW_RULES,
)
from ...core import schema
from ...core.call import Call
from ...core.results import Json
from ...revit.arguments import id_gaps, one_of
from ...revit.names import NAME_OR_ID
from ...revit.selector import stands_alone

DRAWING_STEP = (DRAWINGS, EXTRAS, NAME_SCOPE, NEXT_FLOOR, SCHEDULE_SPECS, VIEW_RULES, "Drawing.cs")
MOST = 1000  # Views or sheets in one call.


def name_list(description: str) -> schema.Schema:
    return schema.array(NAME_OR_ID, description, minItems=1, maxItems=MOST)


def named_or_matched(call: Call, arguments: Json, key: str) -> tuple[Json, int]:
    """What Targets in Drawing.cs reads, and how many that is at most.

    `key` is `views` or `sheets`, which is also the category that `where` searches.
    """
    one_of(arguments, key, "where", required=False)
    if (ids := matched_ids(call, arguments, key)) is None:
        return {"names": arguments.get(key, [])}, len(arguments.get(key, []))
    return {"idGaps": id_gaps(ids)}, len(ids)


def matched_ids(call: Call, arguments: Json, key: str) -> list[int] | None:
    """Those of `where`, or of `sheets: ["*"]`. None if the call names them one by one."""
    if "where" not in arguments and "*" not in arguments.get("sheets", ()):
        return None
    where = arguments.get("where", {"categories": ["OST_Sheets"]})
    category: Json = {} if stands_alone(where) else {"categories": [f"OST_{key.title()}"]}
    return select_to_change(call, where, **category).matched_ids()
