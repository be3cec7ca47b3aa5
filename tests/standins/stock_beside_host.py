"""The stock commands for the script host, which lacks them.

The socket stand-in answers each on a copy of the host's active model. The selection and the colours
are written back. What a command creates is only in the copy, which lasts until the host's model
changes: other stock commands see it, and scripts do not.
"""

import contextlib
from unittest import mock

from revit_mcp_stdio.protocol.socket.client import PROBES, SocketClient
from tests.standins.socket import Building, StandIn
from tests.standins.socket.commands import COMMANDS

_DESCRIBE = """
double[] Mm(XYZ at) => new[] { at.X * 304.8, at.Y * 304.8, at.Z * 304.8 };
var all = new FilteredElementCollector(document).WhereElementIsElementType()
    .Concat(new FilteredElementCollector(document).WhereElementIsNotElementType());
return new {
    title = document.Title,
    view = document.ActiveView.Id.Value,
    selection = new UIDocument(document).Selection.GetElementIds().Select(id => id.Value),
    elements = all.Where(e => e.Category != null).Select(e => new {
        id = e.Id.Value,
        kind = e.GetType().Name,
        category = e.Category.BuiltInCategory.ToString(),
        label = e.Category.Name,
        name = e.get_Parameter(BuiltInParameter.ROOM_NAME)?.AsString() ?? e.Name,
        family = (e as ElementType)?.FamilyName,
        type = e.GetTypeId().Value,
        level = ((e as View)?.GenLevel?.Id ?? e.LevelId).Value,
        points = e is Level ? new[] { new XYZ(0, 0, ((Level)e).Elevation) }.Select(Mm)
            : e.Location is LocationPoint point ? new[] { point.Point }.Select(Mm)
            : ((e as Grid)?.Curve ?? (e.Location as LocationCurve)?.Curve)?.Tessellate().Select(Mm),
        box = e is Wall && e.get_BoundingBox(null) is { } box
            ? new[] { Mm(box.Min), Mm(box.Max) } : null,
        viewType = (e as View)?.ViewType.ToString(),
        placement = (e as FamilySymbol)?.Family.FamilyPlacementType.ToString(),
        lot = e.LookupParameter("Test lot")?.AsString(),
    }),
};
"""
_SELECT = """
var ids = parameters.Select(id => new ElementId((long)id)).ToList();
new UIDocument(document).Selection.SetElementIds(ids);
return null;
"""
_COLOR = """
var rgb = parameters.Skip(1).Select(Convert.ToByte).ToList();
var settings = new OverrideGraphicSettings()
    .SetSurfaceForegroundPatternColor(new Color(rgb[0], rgb[1], rgb[2]));
document.ActiveView.SetElementOverrides(new ElementId((long)parameters[0]), settings);
return null;
"""
_PLACEMENTS = {"OneLevelBasedHosted": "hosted", "OneLevelBased": "level"}
_THICKNESS = 200.0


def _copy_of(model):
    building = Building(model["title"])
    walls = [one for one in model["elements"] if one["kind"] == "Wall"]
    for one in sorted(model["elements"], key=lambda one: one["kind"] == "Room"):
        points, level = tuple(map(tuple, one["points"] or ())), building.get(one["level"])
        building.labels[one["category"]] = one["label"]
        if one["kind"] == "Room":
            at = points[0][:2] if points else None
            building.add_room(
                level or building.nearest_level(0), one["name"], "1", at, id=one["id"]
            )
            continue
        facts = {"viewType": one["viewType"], "placement": _PLACEMENTS.get(one["placement"])}
        if one["kind"] == "Level":
            facts["elevation"], points = points[0][2], ()
        elif one["kind"] in ("WallType", "FloorType"):
            facts["thickness"] = _THICKNESS
        building.add(
            *(one[key] for key in ("kind", "category", "name", "id")),
            **{key: one[key] for key in ("family", "box")},
            type=building.get(one["type"]),
            level=level,
            points=points,
            facts=facts,
            parameters={"Test lot": one["lot"]},
        )
        if len(walls) == 6 and one is walls[-1]:  # The stand-in traces no rooms.
            corners = [wall["points"][0][:2] for wall in walls[2:]]
            building.enclosures.append((level.id, *min(corners), *max(corners)))
    building.active_view = building.get(model["view"])
    return building


@contextlib.contextmanager
def stock_commands(host, spoil=lambda building: None):
    """While it lasts, this process's stock commands go there. Gives the models that writes met."""
    request, titles, last = SocketClient.request, [], {}

    def routed(client, method, params, *how, **more):
        if method not in COMMANDS:
            return request(client, method, params, *how, **more)
        model = host.run(_DESCRIBE, transaction=False)
        selection = model.pop("selection")
        if model != last:
            last.update(model)
            addin.reset(_copy_of(model))
            spoil(addin.building)
        building = addin.building
        building.selection = selection
        if method not in PROBES and not method.startswith(("get_", "analyze_")):
            titles.append(building.title)
        other = SocketClient("127.0.0.1", addin.port, client._deadline, lambda _: None)
        with contextlib.closing(other):
            result = request(other, method, params, *how, **more)
        if building.selection != selection:
            host.run(_SELECT, *building.selection, transaction=False)
        while building.overrides:
            element, override = building.overrides.popitem()
            host.run(_COLOR, element, *override["color"])
        return result

    with StandIn() as addin, mock.patch.object(SocketClient, "request", routed):
        yield titles
