"""A larger model from a real one: the same building several times, side by side."""

import gzip
import json

# What a model has once, however large it is, though it has a place or a type.
_ONCE = {
    *("Levels", "RVT Links", "Project Base Point", "Survey Point", "Internal Origin"),
    *("Views", "Schedules", "Sheets", "Title Blocks", "Viewports", "Schedule Graphics"),
}
_REFERENCES = ("id", "group", "host", "room", "fromRoom", "toRoom", "space")
_PLACES = ("min", "max", "point", "start", "end")
_FEET_APART = 1000


def repeat(source, folder, times):
    """The path of the new dump. Types, levels, views, sheets and links are shared by the copies."""
    with gzip.open(source, "rt", encoding="utf-8") as lines:
        header, *elements = map(json.loads, lines)
    for name in header["links"]:
        (folder / name).symlink_to(source.with_name(name))
    placed = list(filter(_is_repeated, elements))
    ids, step = {one["id"] for one in placed}, max(one["id"] for one in elements)
    with gzip.open(folder / source.name, "wt", encoding="utf-8", compresslevel=1) as out:
        out.writelines(json.dumps(line) + "\n" for line in (header, *elements))
        for element in placed:
            # Parameters are most of a line, and only those that hold an id differ between copies.
            held = element["parameters"]
            linking = [one for one in held if one[1] == "ElementId" and one[2] in ids]
            plain = json.dumps([one for one in held if one not in linking])[1:-1]
            for copy in range(1, times):
                moved = _moved(element, ids, copy * step, copy * _FEET_APART)
                own = [json.dumps([*one[:2], one[2] + copy * step, *one[3:]]) for one in linking]
                parameters = ",".join(filter(None, [plain, *own]))
                out.write(f'{json.dumps(moved)[:-1]},"parameters":[{parameters}]}}\n')
    return folder / source.name


def _is_repeated(element):
    is_shared = element.get("isType") or element.get("category") in _ONCE
    return any(key in element for key in (*_PLACES, "ownerView")) and not is_shared


def _moved(element, ids, offset, east):
    moved = {key: value for key, value in element.items() if key != "parameters"}
    moved.update({key: moved[key] + offset for key in _REFERENCES if moved.get(key) in ids})
    moved.update({key: [moved[key][0] + east, *moved[key][1:]] for key in _PLACES if key in moved})
    return moved
