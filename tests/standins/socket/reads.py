"""The stock commands that list views, types and elements, with their quirks."""

import math

from .building import CATEGORIES, FOOT
from .commands import RevitError, ai_failure, ai_result, command, point, xyz

SOLID = {"Wall", "Floor", "FootPrintRoof", "Ceiling", "FamilyInstance"}
LISTED_TYPES = ["FamilySymbol", "WallType", "FloorType", "RoofType", "CeilingType"]
WITH_MATERIALS = {
    "OST_" + name
    for name in [
        "Walls",
        "Floors",
        "Roofs",
        "Ceilings",
        "Doors",
        "Windows",
        "Furniture",
        "StructuralColumns",
        "StructuralFraming",
    ]
}
CLASSES = {*SOLID, *LISTED_TYPES, "Level", "Grid", "View", "ViewPlan", "View3D", "Dimension"}
CLASSES |= {"DimensionType", "ProjectInfo", "TextNote", "AreaScheme"}


def in_categories(elements, names):
    """Unknown names are dropped, and with none left there is no filter."""
    known = CATEGORIES.intersection(names or ())
    return [element for element in elements if not known or element.category in known]


def _first(elements, limit):
    return elements[:limit] if limit > 0 else elements


def _brief(building, element, properties):
    return {
        "Id": element.id,
        "UniqueId": element.unique_id,
        "Name": element.name,
        "Category": building.label(element.category),
        "Properties": properties,
    }


@command("get_current_view_info", 10, "", "获取信息超时", dialog=True)
def view_info(addin, _):
    view = addin.building.active_view
    return {"Id": view.id, "UniqueId": view.unique_id, "Name": view.name, **_view_facts(view)}


def _view_facts(view):
    view_type = view.facts["viewType"]
    return {"ViewType": view_type, "IsTemplate": False, "Scale": 100, "DetailLevel": "Medium"}


@command("get_current_view_elements", 60, "获取视图元素失败", "获取视图元素超时", dialog=True)
def view_elements(addin, params):
    building = addin.building
    names = params.get("modelCategoryList", []) + params.get("annotationCategoryList", [])
    visible = building.visible()
    listed = _first(in_categories(visible, names), params.get("limit", 100))
    return {
        "ViewId": building.active_view.id,
        "ViewName": building.active_view.name,
        "TotalElementsInView": len(visible),
        "FilteredElementCount": len(listed),
        "Elements": [_brief(building, item, _properties(building, item)) for item in listed],
    }


def _properties(building, element):
    def feet(millimetres):
        return building.number(millimetres / FOOT, ".2f")

    properties = {"ElementId": str(element.id)}
    if len(element.points) == 1:
        properties.update(zip(("LocationX", "LocationY", "LocationZ"), map(feet, *element.points)))
    elif element.points:
        start, end = (", ".join(map(feet, at)) for at in element.points)
        properties.update(Start=start, End=end, Length=feet(math.dist(*element.points)))
    for name in ("Comments", "Mark"):
        properties[name] = element.parameters.get(name, "")
    if element.type:
        properties["Family"] = properties["Type"] = str(element.type.id)
    return properties


@command("get_available_family_types", 15, "获取可用族类型失败", "获取可用族类型超时", dialog=True)
def family_types(addin, params):
    building, text = addin.building, params.get("familyNameFilter", "").lower()
    types = [item for kind in LISTED_TYPES for item in building.types() if item.kind == kind]
    types = in_categories(types, params.get("categoryList"))
    types = [item for item in types if text in item.family.lower() or text in item.name.lower()]
    return [
        {
            "FamilyTypeId": item.id,
            "UniqueId": item.unique_id,
            "FamilyName": item.family,
            "TypeName": item.name,
            "Category": building.label(item.category),
        }
        for item in _first(types, params.get("limit", 0))
    ]


@command(
    "get_selected_elements", 15, "获取选中元素失败", "获取选中元素超时", lambda _: [], dialog=True
)
def selected_elements(addin, params):
    building = addin.building
    selection = _first(building.selection, params.get("limit", 0))
    return [_brief(building, building.get(element_id), {}) for element_id in selection]


@command(
    "ai_element_filter",
    10,
    "获取元素信息失败",
    "获取元素信息操作超时",
    ai_failure("获取元素信息时出错"),
    required="data",
)
def element_filter(addin, params):
    building, data = addin.building, params["data"]
    category, kind = data.get("filterCategory"), data.get("filterElementType")
    symbol_id, limit = data.get("filterFamilySymbolId", -1), data.get("maxElements", 50)
    if not (category or kind or symbol_id > 0):
        raise RevitError("过滤设置无效: 必须至少指定一个过滤条件(类别、元素类型或族类型)")
    if category:
        category = next((name for name in CATEGORIES if name.lower() == category.lower()), None)
        if not category:
            raise RevitError(f"无法将 '{data['filterCategory']}' 转换为有效的Revit类别。")
    found = building.types(category) if data.get("includeTypes") else []
    if data.get("includeInstances", True):
        scope = building.visible if data.get("filterVisibleInCurrentView") else building.instances
        symbol = building.get(symbol_id, "FamilySymbol")
        found += [item for item in scope(category) if not symbol or item.type is symbol]
    if kind:
        kind = kind.replace("Autodesk.Revit.DB.", "")
        if kind not in CLASSES:
            raise RevitError(f"警告：无法找到类型 '{data['filterElementType']}'")
        kinds = ("ViewPlan", "View3D") if kind == "View" else (kind,)
        found = [item for item in found if item.kind in kinds]
    if "boundingBoxMin" in data:
        low, high = xyz(data["boundingBoxMin"]), xyz(data["boundingBoxMax"])
        found = [item for item in found if item.box and _intersects(item.box, low, high)]
    if not found:
        raise RevitError("未在项目中找到指定元素，请检查过滤器设置是否正确")
    listed = [_describe(building, item) for item in _first(found, limit)]
    message = f"成功获取{len(listed)}个元素信息，具体信息储存在Response属性中"
    if len(listed) < len(found):
        message += f"。此外，符合过滤条件的共有 {limit} 个元素，仅显示前 {limit} 个"
    return ai_result(listed, message)


def _intersects(box, low, high):
    return all(box[0][axis] <= high[axis] and low[axis] <= box[1][axis] for axis in range(3))


def _level(level):
    return level and {"Id": level.id, "Name": level.name, "Height": level.facts["elevation"]}


def volume_of(building, room):
    return room.facts["area"] * room.facts["height"] * building.computes_volumes


def _describe(building, element):
    facts, box = element.facts, element.box
    item = {
        "Id": element.id,
        "UniqueId": element.unique_id,
        "Name": element.name,
        "FamilyName": element.type and element.type.family,
        "Category": building.label(element.category),
        "BuiltInCategory": element.category,
        "BoundingBox": box and {"Min": point(box[0]), "Max": point(box[1])},
    }
    if element.category in WITH_MATERIALS:
        # Thickness is read from the element's type, so a type has none, and a roof never has.
        sizes = {}
        if element.kind in ("Wall", "Floor", "Ceiling") and "thickness" in element.type.facts:
            sizes["厚度"] = element.type.facts["thickness"]
        if box:
            sizes["高度"] = box[1][2] - box[0][2]
        item["TypeId"] = element.type.id if element.type else -1
        item["RoomId"] = -1 if element.kind == "FamilyInstance" else 0
        item["Level"] = None if element.kind == "FootPrintRoof" else _level(element.level)
        item["Parameters"] = [{"Name": n, "Value": building.number(v)} for n, v in sizes.items()]
    elif element.is_type:
        if not element.category:
            raise RevitError("Object reference not set to an instance of an object.")
        del item["BoundingBox"]
        shown = [{"Name": name, "Value": value} for name, value in element.parameters.items()]
        item.update(FamilyName=element.family, Parameters=shown)
    elif element.kind in ("Level", "Grid"):
        line = dict(zip(("p0", "p1"), map(point, element.points))) or None
        item.update(ElementClass=element.kind, Elevation=facts.get("elevation"), GridLine=line)
    elif element.kind == "Room":
        item.update(Name=f"{element.name} {facts['number']}", Number=facts["number"], Level=None)
        item.update(ElementClass="Room", Area=facts["area"], Perimeter=facts["perimeter"])
        item["Volume"] = volume_of(building, element)
    elif element.category == "OST_Views":
        active = element is building.active_view
        item.update(_view_facts(element), ElementClass=element.kind, IsOpen=active, IsActive=active)
        item["AssociatedLevel"] = _level(element.level)
    elif element.kind in ("Dimension", "IndependentTag"):
        value = building.number(facts["value"] / FOOT) if "value" in facts else None
        item.update(ElementClass=element.kind, OwnerView=element.view.name, DimensionValue=value)
        item.update(TextContent=None, Position=None)
    return item
