"""The selector: the filters that pick elements, and the fields that can be asked of them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..core import schema
from . import conditions, names

_NAMED_FILTERS = ("family", "type", "level", "view", "workset", "phase", "areaScheme")
_CONDITION = {
    "parameter": schema.name(),
    "operator": schema.choice(conditions.OPERATORS),
    "value": schema.either(schema.text(), schema.number(), schema.boolean()),
}
FILTERS = {
    "categories": schema.array(schema.text()),
    **{key: schema.name() for key in _NAMED_FILTERS},
    "view": names.NAME_OR_ID,
    "parameterFilters": schema.array(schema.fields(_CONDITION, ["parameter", "operator"])),
}
SORT = schema.fields({"field": schema.name(), "direction": schema.choice(["asc", "desc"])})
LARGEST_PAGE = 5000

DEFAULT_FIELDS = ("category", "family", "type", "name", "level")
BUILT_IN_FIELDS = {
    name.casefold(): name
    for name in ("id", *DEFAULT_FIELDS, "workset", "phase", "areaScheme", "hasWarnings")
}


def built_in_field(name: str) -> str | None:
    return BUILT_IN_FIELDS.get(name.casefold())


def scope(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The filters that Revit applies, as part of an `elements` question."""
    narrowed: dict[str, Any] = {
        key: str(arguments[key]).strip() for key in _NAMED_FILTERS if key in arguments
    }
    if categories := names.listed(arguments, "categories"):
        narrowed["categories"] = [names.category(name) for name in categories]
    return narrowed
