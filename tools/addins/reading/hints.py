"""What an answer says so that its reader does not take it for more than it is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from ...core.results import counted
from ...core.suggestions import first_few
from ...revit import categories
from ...revit.conditions import ORDERS
from ...revit.fields import ROUGH_BY_NAME, Field
from ...revit.misses import misses
from ...revit.names import folded
from ...revit.selector import FIELDS, Path, Selector, built_in_field
from . import spanning, storeys
from .columns import Columns
from .filtering import compared_field
from .table import Elements

_PANELS = "OST_CurtainWallPanels"
_ROOMS, _HEIGHT = "OST_Rooms", "ROOM_HEIGHT"
_BY_HEIGHT = "isLevelByHeight"
_HOLDS_A_LOFT_MM = 5000
_WITH_TEMPLATES = {"OST_Views", "OST_Schedules"}
_OPENINGS = {"OST_Doors", "OST_Windows"}
_NEVER_NESTED = {"OST_Walls", "OST_Floors", "OST_Rooms", "OST_DuctCurves", "OST_PipeCurves"}
_PARTS = {
    "OST_DuctCurves": ("OST_DuctFitting", "OST_FlexDuctCurves"),
    "OST_PipeCurves": ("OST_PipeFitting", "OST_FlexPipeCurves"),
    "OST_CableTray": ("OST_CableTrayFitting",),
    "OST_Conduit": ("OST_ConduitFitting",),
    "OST_StairsRailing": ("OST_RailingTopRail", "OST_RailingHandRail"),
}

_OF_TOTALS = {
    "OST_Views": "The category Views has no schedules or sheets.",
    "OST_Areas": "A scheme can hold exterior areas too. Area Type in groupBy tells them apart.",
}


def fields(selector: Selector) -> list[str]:
    """Those that `about` needs, and the note on openings whose size is 0."""
    own = [_HEIGHT] * (_ROOMS in selector.categories)
    if _OPENINGS.isdisjoint(selector.categories):
        return own
    compared = (one.field.title() for one in selector.conditions if one.how in ORDERS)
    return [*own, *filter(None, map(ROUGH_BY_NAME.get, compared))]


def facts(selector: Selector) -> list[str]:
    """Those that `about` needs."""
    of_panels = ["builtInCategory", "hasBox"] if _PANELS in selector.categories else []
    of_views = [] if _WITH_TEMPLATES.isdisjoint(selector.categories) else ["isTemplate"]
    of_openings = [] if _OPENINGS.isdisjoint(selector.categories) else ["family"]
    return [*of_panels, *of_views, *of_openings, *[storeys.FACT] * storeys.are_named(selector)]


def total_facts(selector: Selector, keys: Sequence[str]) -> list[str]:
    """What `about` and `about_groups` need of a total."""
    may_nest = not selector.categories or not _NEVER_NESTED.issuperset(selector.categories)
    return ["phase", *["isNested"] * may_nest, *["isOpening"] * bool(_sides(keys))]


def level_facts(selector: Selector, deciding: Iterable[str]) -> list[str]:
    """What `about` needs where `level` picks or groups the elements."""
    by_level = "level" in selector.scope or "level" in map(built_in_field, deciding)
    return [_BY_HEIGHT] * by_level


def about(
    selector: Selector, columns: Columns, in_scope: list[int], rows: list[int], for_totals: bool
) -> str:
    spellings = _parameter_ids(columns.found)
    sentences = (
        _about_misses(selector, columns, in_scope, bool(rows)),
        spanning.remark(selector, columns),
        *(_about_totals(selector, spellings) if for_totals else ()),
        storeys.remark(columns, rows, for_totals and storeys.count_in_total(selector)),
        _about_templates(columns.found, rows),
        _about_levels(columns.found, rows),
        _about_nesting(columns.found, rows),
        "" if _OPENINGS.isdisjoint(selector.categories) else _about_bare_openings(columns, rows),
        _about_options(spellings),
        _about_functions(selector, columns, in_scope, rows),
        _about_ceilings(selector, spellings) if rows else "",
        _about_room_areas(columns, rows, spellings) if _ROOMS in selector.categories else "",
        _about_empty_panels(columns, rows) if _PANELS in selector.categories else "",
    )
    return " ".join(dict.fromkeys(filter(None, sentences)))


def _about_totals(selector: Selector, spellings: list[set[str]]) -> list[str]:
    by_type = any(ids & {"AREA_TYPE", "AREA_TYPE_TEXT"} for ids in spellings)
    told_apart = {"OST_Areas"} if by_type else set()
    own = (_OF_TOTALS.get(name, "") for name in selector.categories if name not in told_apart)
    return [about_parts(selector), *own]


def about_parts(*selectors: Selector) -> str:
    """Whoever says "the ducts" usually means their bends and tees too."""
    missing = (
        part
        for named in (selector.categories for selector in selectors)
        for whole in named
        for part in _PARTS.get(whole, ())
        if part not in named
    )
    labels = ", ".join(map(categories.display_name, dict.fromkeys(missing)))
    return labels and f"These are categories of their own, and not included: {labels}."


def _parameter_ids(found: Elements) -> list[set[str]]:
    """For each name that was read, the parameters that answered to it."""
    own = [{info.id for info in field.distinct_infos()} for field in found.parameters.values()]
    return own + _parameter_ids(found.late) if hasattr(found, "late") else own


def _about_levels(found: Elements, rows: list[int]) -> str:
    if count := found.count_flagged(_BY_HEIGHT, rows):
        return f"Revit gives {count} of these no level, so it is taken from their lowest point."
    return ""


def _about_templates(found: Elements, rows: list[int]) -> str:
    if count := found.count_flagged("isTemplate", rows):
        return f"This includes {counted(count, 'view template')}. list_views leaves them out."
    return ""


def _about_options(spellings: list[set[str]]) -> str:
    """Most elements have it as the text "Set : Option", and some only as the option's id."""
    if any({"DESIGN_OPTION_PARAM", "DESIGN_OPTION_ID"} <= ids for ids in spellings):
        return (
            "The parameter Design Option spells an option with its set or without. "
            "Use the field designOption, which has one name for each."
        )
    return ""


def _about_functions(
    selector: Selector, columns: Columns, in_scope: list[int], rows: list[int]
) -> str:
    """Offices leave this setting as it came, so "the interior walls" are seldom all Interior."""
    for field in (columns[one.field] for one in selector.conditions if rows):
        if any(info.id == "FUNCTION_PARAM" for info in field.distinct_infos()):
            matched = set(map(field.shown, rows))
            others = {field.shown(row) for row in in_scope if field.is_filled(row)} - matched
            return (
                f"{field.name} is a setting of the type, and often wrong. Check the types of those "
                f"that are {first_few(sorted(map(str, others)), 6)} too."
            ) * bool(others)
    return ""


def _about_ceilings(selector: Selector, spellings: list[set[str]]) -> str:
    ids = chain.from_iterable(spellings)
    if "OST_Ceilings" in selector.categories and "CEILING_HEIGHTABOVELEVEL_PARAM" in ids:
        return (
            "A ceiling's height offset is from its level, which may not be its room's. For heights "
            "above the floor, call list_relations with relation room-ceilings."
        )
    return ""


def _about_bare_openings(columns: Columns, rows: list[int]) -> str:
    """Revit's own library files a hole with no leaf or glass under Doors or Windows."""
    families = columns.found["family"]
    bare = {name for name in set(families) if "opening" in folded(name)}
    if holes := [row for row in rows if families[row] in bare]:
        count, named = columns.found.size(holes), sorted({families[row] for row in holes})
        return f"This includes {count} that may be bare openings. Families: {first_few(named)}."
    return ""


def _about_misses(
    selector: Selector, columns: Columns, in_scope: list[int], has_matches: bool
) -> str:
    """Among several names or alternatives, or in one to leave out, a slip still gives matches."""
    is_unmet = not has_matches and len(selector.conditions) == 1
    return " ".join(
        miss
        for one in selector.conditions
        if not has_matches
        or one in selector.any_of
        or (built_in_field(one.field) and one.how in ("in", "not-equals"))
        for miss in misses(
            one, compared_field(columns, one), in_scope, is_unmet, columns.why_roomless(one.field)
        )
    )


def _about_room_areas(columns: Columns, rows: list[int], spellings: list[set[str]]) -> str:
    height = columns[_HEIGHT]

    def is_tall(row: int) -> bool:
        merged = height.figures and height.figures[row]
        return (merged["max"] if merged else height.number(row) or 0) > _HOLDS_A_LOFT_MM

    if "ROOM_AREA" in chain.from_iterable(spellings) and any(map(is_tall, rows)):
        return (
            "Some of these rooms are tall enough for a loft (Unbounded Height), which a room's "
            "Area leaves out. Area plans, in the category Areas, may have it."
        )
    return ""


def _about_empty_panels(columns: Columns, rows: list[int]) -> str:
    """Revit keeps a panel where a cell has no area, and behind each wall that is used as one."""
    kinds, has_box = columns.found["builtInCategory"], columns.found["hasBox"]
    shapeless = [row for row in rows if kinds[row] == _PANELS and not has_box[row]]
    if count := columns.found.size(shapeless):
        return (
            f"This includes {counted(count, 'curtain panel')} with no shape, which nobody builds "
            "or which repeat a wall that is used as a panel. The filter top not-empty leaves "
            "them out."
        )
    return ""


def _about_nesting(found: Elements, rows: list[int]) -> str:
    if count := found.count_flagged("isNested", rows):
        return (
            f"This includes {count} nested in another family instance, whose price may cover them. "
            "The field parent tells them apart."
        )
    return ""


def about_groups(selector: Selector, columns: Columns, rows: list[int], keys: Sequence[str]) -> str:
    """Of a total that is grouped by `keys`."""
    starts = {Path.meanings(name)[-1].start for name in keys}
    ids = {info.id for name in keys for info in columns[name].distinct_infos()}
    sentences = (
        "" if "phase" in starts or "PHASE_CREATED" in ids else _about_phases(columns.found, rows),
        _about_blank_sides(columns.found, rows, [columns[name] for name in _sides(keys)]),
        spanning.remark_on_groups(selector, columns) if "level" in starts else "",
    )
    return " ".join(filter(None, sentences))


def _about_phases(found: Elements, rows: list[int]) -> str:
    """What exists already is not bought or built."""
    counts = [
        f"{count} in {phase}" for phase, count in found.count_by("phase", rows).items() if phase
    ]
    return f"This mixes phases: {first_few(counts)}." if len(counts) > 1 else ""


def _sides(keys: Sequence[str]) -> list[str]:
    return [name for name in keys if Path.meanings(name)[-1].start in ("fromRoom", "toRoom")]


def _about_blank_sides(found: Elements, rows: list[int], sides: list[Field]) -> str:
    blank = (row for row in rows if not all(one.is_filled(row) for one in sides))
    if count := found.count_flagged("isOpening", blank):
        return (
            f"A side is blank for {count} of these. That need not be outdoors, so a room that is "
            "not listed may still have one."
        )
    return ""


def about_models(by_model: Mapping[str, int], are_apart: bool) -> str:
    if len(by_model) < 2:
        return ""
    advice = "Give each model's figure." if are_apart else "Group or filter by link."
    return f"Two models can hold the same thing, so their sum may count it twice. {advice}"


def space_facts(names: Iterable[str]) -> list[str]:
    """What `about_spaces` needs of links, if one of these fields goes through a room."""
    by_room = any(Path.meanings(name)[-1].start == "room" for name in names)
    return [FIELDS["room"], FIELDS["space"]] if by_room else []


def about_spaces(tables: Iterable[Elements]) -> str:
    """A services model has spaces in place of rooms, so a filter on room finds nothing there."""
    facts = ("linkName", FIELDS["room"], FIELDS["space"])
    columns = (map(one.__getitem__, facts) for one in tables if one.facts.keys() >= set(facts))
    if any(link and space and not room for own in columns for link, room, space in zip(*own)):
        return "Some linked elements have a space and no room. For those use the field space."
    return ""
