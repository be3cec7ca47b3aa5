"""The stock commands that annotate, change a view or delete, with their quirks."""

import math
import re

from .building import FOOT, box_around
from .commands import RevitError, ai_failure, ai_result, command, plain_failure, point, xyz
from .creates import distance_to

ACTIONS = [
    "select",
    "selectionbox",
    "setcolor",
    "settransparency",
    "delete",
    "hide",
    "temphide",
    "isolate",
    "unhide",
    "resetisolate",
]


@command("say_hello", 15, "Say hello failed", "Say hello operation timed out", needs_document=False)
def say_hello(addin, params):
    message = params.get("message", "Hello MCP!")
    addin.show_dialog(message)
    return {"success": True, "message": message}


@command(
    "create_dimensions",
    20,
    "Error creating dimensions",
    "Dimension creation operation timed out",
    ai_failure("Error creating dimensions", []),
    dialog=True,
    required="dimensions",
)
def create_dimensions(addin, params):
    building, ids = addin.building, []
    for item in params["dimensions"]:
        view = building.get(item.get("viewId"), "ViewPlan", "View3D") or building.active_view
        ends = xyz(item["startPoint"]), xyz(item["endPoint"])
        if ends[0] == ends[1]:
            raise RevitError("Curve length is too small for Revit's tolerance.")
        if item.get("elementIds"):
            targets = list(filter(None, map(building.get, item["elementIds"])))
        else:
            targets = list(filter(None, (_snap(building, view, end) for end in ends)))
        if len(targets) < 2:
            continue
        direction = [(b - a) / math.dist(*ends) for a, b in zip(*ends)]
        span = [b - a for a, b in zip(targets[0].points[0], targets[-1].points[0])]
        facts = {"value": abs(sum(a * b for a, b in zip(direction, span)))}
        drawn = {"view": view, "points": ends, "box": box_around(ends, 0, 0), "facts": facts}
        ids.append(building.create("Dimension", "OST_Dimensions", "Diagonal", **drawn).id)
    return ai_result(ids, f"Successfully created {len(ids)} dimensions.")


def _snap(building, view, at):
    located = [item for item in building.visible(view=view) if item.points and not item.view]
    nearest = min(located, key=lambda item: distance_to(item, at))
    return nearest if distance_to(nearest, at) < 1524 else None


@command("tag_walls", 10, "标记墙失败", "标记墙操作超时", plain_failure("发生错误"), dialog=True)
def tag_walls(addin, params):
    building, tags, errors = addin.building, [], []
    types = building.types("OST_WallTags") + building.types("OST_MultiCategoryTags")
    if not types:
        return {"success": False, "message": "没有找到墙标记族类型"}
    tag_type = next((item for item in types if str(item.id) == params.get("tagTypeId")), types[0])
    walls = building.visible("OST_Walls")
    for wall in walls:
        middle = tuple((a + b) / 2 for a, b in zip(*wall.points))
        fields = {"type": tag_type, "host": wall, "view": building.active_view}
        try:
            tag = building.create("IndependentTag", tag_type.category, tag_type.name, **fields)
        except RevitError as error:
            errors.append(f"标记墙体 {wall.id} 出错: {error}")
            continue
        named = {"id": str(tag.id), "wallId": str(wall.id), "wallName": wall.name}
        tags.append({**named, "location": point(middle, FOOT)})
    counts = {"totalWalls": len(walls), "taggedWalls": len(tags)}
    return {"success": True, **counts, "tags": tags, "errors": errors or None}


@command(
    "tag_rooms",
    15,
    "Failed to tag rooms",
    "Tag rooms operation timed out",
    plain_failure("Error occurred"),
    dialog=True,
)
def tag_rooms(addin, params):
    building, asked = addin.building, params.get("roomIds")
    placed = (room for room in building.instances("OST_Rooms") if room.facts["area"])
    first = building.get(asked[0], "Room") if asked else next(placed, None)
    views = [building.active_view, *building.instances("OST_Views")]
    view = next(
        (item for item in views if first and item.level and item.level is first.level), None
    )
    if not view:
        return {"success": False, "message": "Cannot tag rooms: no floor plan view was found."}
    switched, building.active_view = view is not building.active_view, view
    rooms = [building.get(id, "Room") for id in asked] if asked else building.visible("OST_Rooms")
    rooms = list(filter(None, rooms))
    tagged = {tag.host.id for tag in building.visible("OST_RoomTags")}
    tags, skipped, errors = [], [], []
    for room in (room for room in rooms if room.facts["area"]):
        named = {"roomId": str(room.id), "roomName": room.name, "roomNumber": room.facts["number"]}
        if room.id in tagged:
            skipped.append({**named, "reason": "Room already has a tag in this view"})
            continue
        try:
            tag = building.create("RoomTag", "OST_RoomTags", "Room Tag", host=room, view=view)
            tags.append({"tagId": str(tag.id), **named, "location": point(room.points[0])})
        except RevitError as error:
            errors.append(f"Error tagging room {room.id}: {error}")
    return {
        "success": True,
        "totalRooms": len(rooms),
        "taggedRooms": len(tags),
        "skippedCount": len(skipped),
        "tags": tags,
        "skippedRooms": skipped or None,
        "errors": errors or None,
        "viewSwitched": switched,
        "message": f"Successfully created {len(tags)} room tags.",
    }


@command(
    "color_splash",
    20,
    "Color splash failed",
    "Color splash operation timed out",
    plain_failure("Error"),
    required="categoryName",
)
def color_splash(addin, params):
    building, name, groups = addin.building, params["categoryName"], {}
    used = {item.category for item in building.elements.values() if item.category}
    category = next((item for item in used if building.label(item).lower() == name.lower()), None)
    if not category:
        return {"success": False, "message": f"Category '{name}' not found"}
    for element in building.visible(category):
        values = {"Type": element.type and element.type.name, **element.parameters}
        groups.setdefault(values.get(params["parameterName"]) or "None", []).append(element.id)
    if not groups:
        message = f"No elements of category '{name}' found in the current view"
        return {"success": False, "message": message}
    custom, results = params.get("customColors") or [], []
    for index, (value, ids) in enumerate(groups.items()):
        color = custom[index] if index < len(custom) else {"r": 30 + index % 170, "g": 90, "b": 150}
        building.overrides.update((id, {"color": list(color.values())}) for id in ids)
        group = {"parameterValue": value, "count": len(ids), "color": color}
        results.append({**group, "elementIds": list(map(str, ids))})
    counts = {"totalElements": sum(map(len, groups.values())), "coloredGroups": len(groups)}
    return {"success": True, **counts, "results": results}


@command(
    "operate_element",
    10,
    "操作元素失败",
    "操作元素超时",
    ai_failure("操作元素时出错"),
    required="data",
)
def operate_element(addin, params):
    building, data = addin.building, params["data"]
    ids, action = data["elementIds"], data.get("action", "Select").lower()
    if not ids and action != "resetisolate":
        raise RevitError("参数无效：文档为空或没有指定要操作的图元")
    action = ACTIONS[int(action)] if re.fullmatch(r"\d", action) else action
    if action not in ACTIONS:
        raise RevitError(f"未支持的操作类型：{data['action']}")
    if action == "select":
        building.selection = list(filter(building.get, ids))
    elif not all(map(building.get, ids)):
        raise RevitError("One or more of the elementIds cannot be found in the document.")
    elif action == "selectionbox":
        building.active_view, building.section_box = building.get(45), list(ids)
    elif action == "setcolor":
        building.overrides.update((id, {"color": data.get("colorValue")}) for id in ids)
    elif action == "settransparency":
        override = {"transparency": data.get("transparencyValue", 50)}
        building.overrides.update(dict.fromkeys(ids, override))
    elif action == "delete":
        building.delete(ids)
    elif action in ("hide", "temphide"):
        building.hidden.update(ids)
    elif action == "unhide":
        building.hidden.difference_update(ids)
    else:
        building.isolated = set(ids) if action == "isolate" else None
    return ai_result(None, "成功执行操作")


@command(
    "delete_element",
    15,
    "删除元素失败",
    "删除元素操作超时",
    lambda _: RevitError("删除元素失败"),
    dialog=True,
    required="elementIds",
    text_ids=True,
)
def delete_element(addin, params):
    texts = list(map(str, params["elementIds"]))
    valid = [text for text in texts if re.fullmatch(r"-?\d+", text) and abs(int(text)) < 2**31]
    if len(valid) < len(texts):
        addin.show_dialog("以下ID无效或元素不存在")
    ids = list(filter(addin.building.get, map(int, valid)))
    if not ids:
        raise RevitError("没有有效的元素可以删除")
    return {"deleted": True, "count": addin.building.delete(ids)}
