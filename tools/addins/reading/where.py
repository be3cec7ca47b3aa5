"""`where`: the selector, for a tool that does something to the elements."""

from __future__ import annotations

from collections.abc import Sequence

from ....protocol.errors import ToolError
from ...core.call import Call
from ...core.results import Json, counted
from ...revit.selector import refuse_links
from .selection import Selection, select

_WHY_LEFT_OUT = {
    "demolished": 'They are demolished. include: ["demolished"] adds them.',
    "secondaryOptions": 'They are in secondary options. include: ["secondaryOptions"] adds them.',
    "withoutLevel": "They have no level.",
}


def select_to_change(
    call: Call, where: Json, *fields: str, facts: Sequence[str] = (), **more: Json
) -> Selection:
    """The host's elements that `where` matches. It must narrow, and must match something."""
    if not any(value for key, value in where.items() if key not in ("include", "links")):
        raise ToolError("invalid_arguments", "where is empty, and would take the whole model.")
    refuse_links(where)
    selection = select(call, {**where, **more}, fields, facts, count_links=False)
    for why, count in selection.not_counted.items():
        call.skip(f"{counted(count, 'element')} more", _WHY_LEFT_OUT[why], count)
    if not selection.rows:
        raise ToolError(
            "invalid_arguments",
            f"where matches no element, so nothing was done. {selection.hint}".strip(),
        )
    return selection


def with_ids(call: Call, arguments: Json) -> Json:
    """The arguments, with the `elementIds` that their `where` stands for."""
    rest = dict(arguments)
    where = rest.pop("where", None)
    if where is None and "elementIds" in rest:
        return rest
    if where is None or rest.get("elementIds"):
        raise ToolError("invalid_arguments", "Either elementIds or where is required, not both.")
    selection = select_to_change(call, where)
    return {**rest, "elementIds": [selection.ids[row] for row in selection.rows]}
