"""`where`: the selector, for a tool that does something to the elements."""

from __future__ import annotations

from ....protocol.errors import invalid
from ...core.call import Call
from ...core.results import Json, counted
from ...revit.arguments import one_of
from ...revit.selector import WIDER, refuse_links
from .selection import Selection, select

WHY_LEFT_OUT = {
    "demolished": "demolished",
    "secondaryOptions": "in secondary design options",
    "withoutLevel": "with no level",
    "withoutRoom": "with no room",
    "withoutSpace": "with no space",
}


def narrows(where: Json) -> bool:
    return any(value for key, value in where.items() if key not in ("include", "links"))


def report_left_out(call: Call, selection: Selection) -> None:
    for why, count in selection.not_counted.items():
        lacked = why.removeprefix("without").lower()
        advice = f'include: ["{why}"] adds them.' if why in WIDER else f"They have no {lacked}."
        call.skip(f"{counted(count, 'element')} more, {WHY_LEFT_OUT[why]}", advice, count)


def select_to_change(call: Call, where: Json, *fields: str, **more: Json) -> Selection:
    """The host's elements that `where` matches. It must narrow, and must match something."""
    if not narrows(where):
        raise invalid("where is empty, and would take the whole model.")
    refuse_links(where)
    selection = select(call, {**where, **more}, fields, count_links=False)
    report_left_out(call, selection)
    if not selection.rows:
        raise invalid(f"where matches no element, so nothing was done. {selection.hint}".strip())
    return selection


def with_ids(call: Call, arguments: Json) -> Json:
    """The arguments, with the `elementIds` that their `where` stands for."""
    rest = dict(arguments)
    if "where" in rest and not rest.get("elementIds"):
        rest.pop("elementIds", None)
    if one_of(rest, "elementIds", "where") == "elementIds":
        return rest
    selection = select_to_change(call, rest.pop("where"))
    return {**rest, "elementIds": selection.matched_ids()}
