"""From the fields that a user names to the columns that the engine reads, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...core.call import Call
from ...core.results import counted
from ...core.suggestions import did_you_mean, first_few
from ...revit import geometry, names
from ...revit.fields import ROUGH_BY_NAME, Field, ParameterInfo
from ...revit.misses import OF_OWN_MODEL, OF_SPACES, ONLY_INSTANCES, ROOMS
from ...revit.selector import AXES, FIELDS, HEIGHTS, OPENING_AREA, RELATIONS, Path
from .engine import elements
from .table import Elements, ParameterPath, Question

_INSTANCES = ("FamilyInstance", "Panel", "Mullion", "AnnotationSymbol")
_SIDES = ("Width", "Height")
SURFACE = (
    "Area on a family instance is a hidden parameter that comes from its faces, not its size. "
    f"For a door's or window's width times height, use {OPENING_AREA}."
)
_NO_AREA = "The room, space or area is not placed, or not enclosed."
_NO_SHEET = (
    "It is a view template, an internal schedule, or no view and in no placed view. "
    "For an annotation, ownerView is the view that it is drawn in."
)
# Revit holds 0 for these where it has no value.
_WHY_ZERO = {
    "ROOM_AREA": _NO_AREA,
    "ROOM_PERIMETER": _NO_AREA,
    "ROOM_VOLUME": "The room or space is not enclosed, or the project does not compute volumes.",
}


class Late(NamedTuple):
    """Columns that only some of the rows need."""

    fields: Sequence[str]
    facts: Sequence[str]
    all_up_to: int  # A scope of this many elements has them all read.
    first: int = 0  # A larger one, only these.

    def question(self) -> Question:
        sizes = {"allUpTo": self.all_up_to, "first": self.first}
        return question_for(self.fields, ["id", *self.facts], **sizes)


def _computed(name: str, unit: str) -> ParameterInfo:
    return ParameterInfo(name, name, "field", "instance", "Double", unit, True, False)


def question_for(fields: Iterable[str], facts: Iterable[str], **scope: Any) -> Question:
    fields = list(fields)
    parts = (part for name in fields for part in _parts(name))
    wanted = dict.fromkeys([*facts, *(part for part in parts if isinstance(part, str))])
    return elements(*wanted, parameters=_parameters(fields), callerReports=True, **scope)


def _parameters(fields: Iterable[str]) -> list[ParameterPath]:
    parts = dict.fromkeys(part for name in fields for part in _parts(name))
    return [part for part in parts if not isinstance(part, str)]


def amounts_of(summed: Sequence[str], exact: Sequence[str]) -> list[ParameterPath]:
    """The parameters of the summed fields whose value on each element nothing else needs."""
    computed = [name for name in summed if not Path.meanings(name)[-1].is_parameter]
    needed = _parameters([*exact, *computed])
    return [path for path in _parameters(summed) if path not in needed]


def _candidates(name: str) -> Iterator[ParameterPath]:
    """The parameters that `name` may mean. Only its last meaning is no guess."""
    meanings = Path.meanings(name)
    paths = (one for one in meanings if one.is_parameter)
    return (ParameterPath(one.name, one.via, one is not meanings[-1]) for one in paths)


def _parts(name: str) -> Iterator[str | ParameterPath]:
    yield from _candidates(name)
    last = Path.meanings(name)[-1]
    if _is_of_sheet(last):
        yield from ("isTemplate", "isInternalSchedule")
    if last.start in ROOMS:
        yield "class"
    if last.is_parameter:
        return
    if last.name == OPENING_AREA:
        yield _fact(last, "isOpening")
        yield from (ParameterPath(side, last.via, True) for side in _SIDES)
    else:
        yield _fact(last, FIELDS[last.name])
    if last.name in AXES:
        yield _fact(last, "centre")


def _is_of_sheet(path: Path) -> bool:
    return path.via[:1] == ("sheet",) or path == Path((), "sheet", False)


def _fact(path: Path, fact: str) -> str:
    return ".".join((*path.via, fact))


def _height(boxes: Field, name: str) -> Field:
    raw = [box[HEIGHTS[name]] if box else None for box in boxes.raw]
    return boxes._replace(raw=raw, infos=[_computed(name, "mm")] * len(raw))


def _coordinate(locations: Field, centres: Sequence[Any], axis: str) -> Field:
    """To the mm, so that elements in a line tie. A location's height ignores offsets."""
    index = AXES.index(axis)

    def held(location: Any, centre: Any) -> float | None:
        own = geometry.place(location)
        point = (centre or own) if axis == "z" else (own or centre)
        return round(point[index]) if point and point[index] is not None else None

    raw = list(map(held, locations.raw, centres))
    return locations._replace(raw=raw, infos=[_computed(axis, "mm")] * len(raw))


def id_field(name: str) -> str | None:
    """The field with the id of the element that `name` shows by its name."""
    last = Path.meanings(name)[-1]
    return f"{name}.id" if not last.is_parameter and last.name in RELATIONS else None


class Columns:
    """The answer to `question_for`, by the names that were asked for."""

    def __init__(self, found: Elements) -> None:
        self.found = found
        self._fields: dict[str, Field] = {}

    def __getitem__(self, name: str) -> Field:
        if name not in self._fields:
            field = self._build(name)._replace(name=name)
            self._fields[name] = field.without(self._never_placed(field))
        return self._fields[name]

    def _never_placed(self, field: Field) -> dict[int, str]:
        """These are not "on no sheet": whoever asks that is often about to delete them."""
        parameter = self.parameter_of(field.name)
        if not _is_of_sheet(Path.meanings(field.name)[-1]) or (parameter and not parameter.via):
            return {}
        flags = enumerate(zip(self.found["isTemplate"], self.found["isInternalSchedule"]))
        others = (row for row, pair in flags if pair != (False, False))
        return {row: _NO_SHEET for row in others if not (field.infos[row] or field.raw[row])}

    def parameter_of(self, name: str) -> ParameterPath | None:
        absent = self.found.absent
        return next(
            (one for one in _candidates(name) if not (one.is_guess and one in absent)), None
        )

    def relation_of(self, name: str) -> str | None:
        """The built-in field that `name` begins with, unless it is the element's own parameter."""
        parameter = self.parameter_of(name)
        return None if parameter and not parameter.via else Path.meanings(name)[-1].start

    def report_roomless(self, call: Call, names: Iterable[str], rows: list[int]) -> None:
        """A ceiling's room is null wherever it hangs. `account_for_absent` speaks for the rest."""
        present = (name for name in names if self.parameter_of(name) not in self.found.absent)
        if of_rooms := [name for name in present if self.relation_of(name) in ROOMS]:
            classes = self.found["class"]
            if count := self.found.size([row for row in rows if classes[row] not in _INSTANCES]):
                what = f"{', '.join(of_rooms)} of {counted(count, 'element')}"
                call.skip(what, self.why_roomless(of_rooms[0]), count)

    def why_roomless(self, name: str) -> str:
        """Why a field that goes through a room may be blank. Nothing, for any other field."""
        if Path.meanings(name)[-1].start not in ROOMS:
            return ""
        table = self.found if "class" in self.found.facts else self.found.late
        others = set(table["class"]).difference(_INSTANCES)
        return OF_SPACES if others == {"Space"} else ONLY_INSTANCES if others else OF_OWN_MODEL

    def _build(self, name: str) -> Field:
        if path := self.parameter_of(name):
            # A door that leads to no room has a blank toRoom.Number.
            field = self.found.parameters[path]._replace(on_all=bool(set(path.via) - {"type"}))
            rough = ParameterPath(ROUGH_BY_NAME.get(name.title(), ""), (), False)
            if rough in self.found.parameters:
                field = field._replace(rough=self.found.parameters[rough].raw)
            return field.without(misleading(field))
        last = Path.meanings(name)[-1]
        if last.name == OPENING_AREA:
            return self._opening_area(last)
        fact = self.found.facts[_fact(last, FIELDS[last.name])]._replace(built_in=last.name)
        if last.name in AXES:
            return _coordinate(fact, self.found[_fact(last, "centre")], last.name)
        return _height(fact, last.name) if last.name in HEIGHTS else fact

    def _opening_area(self, path: Path) -> Field:
        sides = [self.found.parameters[ParameterPath(side, path.via, True)] for side in _SIDES]
        opening = _computed(OPENING_AREA, "m2")
        infos = [opening if one else None for one in self.found[_fact(path, "isOpening")]]
        raw: list[float | None] = [None] * len(infos)
        unknown = {}
        for row in (row for row, info in enumerate(infos) if info):
            width, height = (side.number(row) if side.unit(row) == "mm" else 0 for side in sides)
            if width and height:
                raw[row] = width * height / 1e6
            else:
                unknown[row] = "Its Width or Height is missing, 0 or in doubt."
        return Field(path.name, raw, infos, [None] * len(infos), unknown)

    def report(self, call: Call, name: str, rows: list[int], imperial: bool) -> None:
        """Say what the field does not show of these rows."""
        self.found.report_unreadable(call, self[name], rows, imperial)
        path = self.parameter_of(name)
        hides = self.found.hides_type[path] if path else ()
        if path and any(hides) and (count := self.found.size([row for row in rows if hides[row]])):
            of_type = ".".join((*path.via, "type", path.name))
            reason = f"The instance has one too, which was read. The type's is the field {of_type}."
            call.skip(f"the type's '{path.name}' of {counted(count, 'element')}", reason, count)

    def account_for_absent(self, call: Call, name: str) -> None:
        found, path = self.found, self.parameter_of(name)
        if path is None or path not in found.absent:
            return
        owners = sorted(categories_with(found, path.name))
        if not owners and not found.absent[path]:
            raise names.unknown("parameter", path.name, [*FIELDS, *parameter_names(found)])
        if found.count and path.via:
            via = ".".join(path.via)
            reason = f"None of the {found.count} elements in scope has it on its {via}."
            call.skip(f"parameter '{name}'", f"{reason} {self.why_roomless(name)}".strip())
        elif found.count:
            elsewhere = f" It is on {first_few(owners, 8)}." if owners else ""
            call.skip(
                f"parameter '{name}'",
                f"None of the {found.count} elements in scope has it.{elsewhere}"
                f"{did_you_mean(path.name, [*FIELDS, *parameter_names(found)])}",
            )


def misleading(field: Field) -> dict[int, str]:
    """The rows whose number is not what an architect would take it for, and why."""
    suspects = any(info.is_surface or info.id in _WHY_ZERO for info in field.distinct_infos())
    reasons = {}
    for row, info in enumerate(field.infos if suspects else ()):
        if info and info.is_surface and field.name.upper() != info.id:
            reasons[row] = SURFACE
        elif info and info.id in _WHY_ZERO and not field.raw[row]:
            reasons[row] = _WHY_ZERO[info.id]
    return reasons


def parameter_names(found: Elements) -> list[str]:
    """Every parameter name in the model. Revit sends them when a parameter was on no element."""
    return [name for info, english, _ in found.catalog for name in (info["name"], english) if name]


def categories_with(found: Elements, name: str) -> set[str]:
    return {
        category or "(no category)"
        for info, english, categories in found.catalog
        if name.casefold()
        in (known.casefold() for known in (info["name"], info["id"], english or ""))
        for category in categories
    }
