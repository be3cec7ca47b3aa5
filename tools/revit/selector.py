"""The selector: the filters that pick elements, and the fields that can be asked of them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...protocol.errors import invalid
from ..core import imperial, schema
from ..core.results import Json
from . import conditions, names
from .conditions import Condition

NAMED_FILTERS = ("family", "type", "level", "view", "workset", "phase", "areaScheme")
WIDER = ("demolished", "secondaryOptions")
_ID = r"^[0-9]{1,18}(/[0-9]{1,18})?$"
_NOT_OURS = "Linked elements can only be read here. Open the linked model for anything else."
ELEMENT_ID = schema.either(schema.integer(), schema.text(pattern=_ID))
_BRIEF_CONDITION = {**conditions.SCHEMA, "shownAs": {"type": "object"}}

FILTERS = {
    "categories": schema.array(schema.text()),
    **{key: schema.name() for key in NAMED_FILTERS},
    "view": names.NAME_OR_ID,
    "parameterFilters": schema.array(conditions.SCHEMA),
    "anyFilters": schema.array(_BRIEF_CONDITION, "The same, ORed"),
    "elementIds": schema.array(ELEMENT_ID, minItems=1),
    "selected": schema.boolean(),
    "links": schema.array(names.NAME_OR_ID, 'Adds their elements. Names, or ["*"]'),
    "include": schema.array(schema.choice(WIDER)),
}
# For a tool whose description points to query_elements, which spells the filters out.
BRIEF_FILTERS = {
    **{key: {k: v for k, v in one.items() if k != "description"} for key, one in FILTERS.items()},
    "parameterFilters": schema.array(_BRIEF_CONDITION),
}
WHERE = schema.fields(
    FILTERS, narrows=True, shownAs={"type": "object", "description": "Filters of query_elements"}
)
SORT = schema.fields({"field": schema.name(), "direction": schema.choice(["asc", "desc"])})
UNITS = imperial.UNITS
LARGEST_PAGE = 5000

DEFAULT_FIELDS = ("category", "family", "type", "name", "level")
# These have no family, type or level.
_OWN_DEFAULT_FIELDS = {
    "OST_Revisions": ("name", "Revision Number", "Revision Date", "Revision Description", "Issued"),
    "OST_Sheets": ("Sheet Number", "name"),
}
# A link's drawings are no part of this model's set.
_OF_DRAWINGS = re.compile(
    r"OST_(Sheets|Views|Viewports|Schedules|ScheduleGraphics|TitleBlocks|Revisions|RevisionClouds"
    r"|TextNotes|Dimensions|GenericAnnotation|DetailComponents|ProjectInformation|\w+Tags)"
)
# Each field, and the fact that the read engine gives for it. These go by any letter case.
COMMON_FIELDS = {
    **{name: name for name in ("id", *DEFAULT_FIELDS, "workset", "phase", "areaScheme")},
    "name": "ownName",
    "hasWarnings": "hasWarnings",
}
# Offices have parameters called Room or System, so these are ours only as spelt here, or where
# no element has such a parameter.
_RELATED_FIELDS = {
    **{name: f"{name}.name" for name in ("room", "fromRoom", "toRoom", "space", "group")},
    **{name: f"{name}.name" for name in ("designOption", "phaseDemolished", "ownerView")},
    "host": "host.id",
    "parent": "parent.id",
    "system": "system",
    "sheet": "onSheets",
    "link": "linkName",
}
OPENING_AREA = "openingArea"
LEVELS_SPANNED = "levelsSpanned"
HEIGHTS = {"bottom": 2, "top": 5}  # Where each is in a box.
AXES = ("x", "y", "z")
FIELDS = {
    **COMMON_FIELDS,
    **_RELATED_FIELDS,
    **{name: name for name in (OPENING_AREA, LEVELS_SPANNED, "pinned")},
    **dict.fromkeys(HEIGHTS, "box"),
    **dict.fromkeys(AXES, "location"),
    "views": "viewsHeld",
}
RELATIONS = ("type", "level", "phase", *_RELATED_FIELDS)
_SPELT = {name.casefold(): name for name in FIELDS}
# Revit's schedules have fields such as "To Room: Number".
_SPELT.update({"to room": "toRoom", "from room": "fromRoom"})
# These too, where no element has a parameter of that name.
_IN_WORDS = {"area scheme": "areaScheme", "opening area": OPENING_AREA, "owner view": "ownerView"}
_SCHEDULE_FIELD = re.compile(r"(?i)^((?:to |from )?room|space):")


def built_in_field(name: str) -> str | None:
    """The field that `name` means whatever parameters the model has."""
    field = _SPELT.get(name.casefold())
    return field if field in COMMON_FIELDS or field == name else None


class Path(NamedTuple):
    """A field such as `toRoom.Number`: the relations to follow, then a field or a parameter."""

    via: tuple[str, ...]
    name: str
    is_parameter: bool

    @property
    def start(self) -> str:
        """What is asked of the element itself."""
        return (*self.via, self.name)[0]

    @classmethod
    def meanings(cls, text: str) -> list[Path]:
        """What `text` may mean. The first that any element has is meant, or else the last."""
        via: tuple[str, ...] = ()
        found = []
        while not built_in_field(text):
            found.append(cls(via, text, True))
            head, dot, rest = _SCHEDULE_FIELD.sub(r"\1.", text).partition(".")
            word = head.strip().casefold()
            field = _SPELT.get(word) or _IN_WORDS.get(word)
            if not dot and field:
                text = field
            elif field in RELATIONS and rest.strip():
                via, text = (*via, str(field)), rest.strip()
            else:
                return found
        return [*found, cls(via, _SPELT[text.casefold()], False)]


def type_parameter(name: str) -> str:
    """The Cost of `type.Cost`, for a write; empty for any other name."""
    return next((path.name for path in Path.meanings(name) if path.via == ("type",)), "")


class Selector(NamedTuple):
    scope: Json  # The filters that Revit applies, as part of an `elements` question.
    all_of: list[Condition]
    any_of: list[Condition]
    included: set[str]  # Of WIDER.

    @classmethod
    def parse(cls, arguments: Mapping[str, Any]) -> Selector:
        scope = named_filters(arguments)
        if categories := names.listed(arguments, "categories"):
            scope["categories"] = [names.category(name) for name in categories]
        if links := names.distinct(map(str, arguments.get("links", ()))):
            scope["links"] = links
        if arguments.get("selected"):
            scope["selected"] = True
        if "elementIds" in arguments:
            scope.update(by_ids(arguments["elementIds"]))
        needs_unit = arguments.get("units") not in (None, "metric")
        all_of, any_of = (
            [Condition.parse(given, needs_unit) for given in arguments.get(key, ())]
            for key in ("parameterFilters", "anyFilters")
        )
        included = WIDER if _is_explicit(scope) else arguments.get("include", ())
        return cls(scope, all_of, any_of, set(included))

    @property
    def conditions(self) -> list[Condition]:
        return [*self.all_of, *self.any_of]

    @property
    def categories(self) -> list[str]:
        """Their OST_ names, or "" for one that only Revit can tell."""
        named = self.scope.get("categories", ())
        return [name for one in named for name in one["builtIn"][:1] or [""]]

    @property
    def default_fields(self) -> tuple[str, ...]:
        only = self.categories[0] if len(self.categories) == 1 else ""
        return _OWN_DEFAULT_FIELDS.get(only, DEFAULT_FIELDS)

    @property
    def counts_links(self) -> bool:
        if self.categories and all(map(_OF_DRAWINGS.fullmatch, self.categories)):
            return False
        return not _is_explicit(self.scope) and "*" not in self.scope.get("links", ())


def named_filters(arguments: Mapping[str, Any]) -> Json:
    return {key: str(arguments[key]).strip() for key in NAMED_FILTERS if key in arguments}


def stands_alone(where: Json) -> bool:
    """Whether it says what the elements are, and does not only narrow them."""
    return bool(where.keys() & {"categories", "elementIds"})


def _is_explicit(scope: Json) -> bool:
    """Whether the user has pointed at these very elements."""
    return bool(scope.keys() & {"ids", "selected", "view"})


def split_id(element_id: int | str) -> tuple[int | None, int]:
    """The link, or None in the host, and the number there. A linked id is such as 7001/12345."""
    link, _, number = str(element_id).rpartition("/")
    return int(link) if link else None, int(number)


def by_ids(ids: list[int | str]) -> Json:
    own: list[int] = []
    linked: dict[str, list[int]] = {}
    for text in dict.fromkeys(map(str, ids)):
        link, number = split_id(text)
        (own if link is None else linked.setdefault(str(link), [])).append(number)
    return {"ids": own, "linkedIds": linked}


def refuse_links(arguments: Mapping[str, Any]) -> None:
    """For whatever changes elements, or makes a file that can."""
    if arguments.get("links") or by_ids(arguments.get("elementIds", []))["linkedIds"]:
        raise invalid(_NOT_OURS)


def refuse_linked_id(text: str) -> None:
    if re.fullmatch(_ID, text) and "/" in text:
        raise invalid(_NOT_OURS)
