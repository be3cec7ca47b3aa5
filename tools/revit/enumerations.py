"""Built-in integer parameters that are a choice from a list. Revit stores any number in them."""

from __future__ import annotations


def _numbered(names: str, first: int = 0) -> dict[int, str]:
    return dict(enumerate(names.split(", "), first))


# By BuiltInParameter, with the values of the API's enumeration for it.
CHOICES = {
    "FUNCTION_PARAM": _numbered("interior, exterior, foundation, retaining, soffit, core-shaft"),
    "WALL_KEY_REF_PARAM": _numbered(
        "wall centreline, core centreline, exterior finish face, interior finish face, "
        "exterior core face, interior core face"
    ),
    "WALL_STRUCTURAL_USAGE_PARAM": _numbered("non-bearing, bearing, shear, combined"),
    "INSTANCE_STRUCT_USAGE_PARAM": _numbered(
        "wall, column, girder, joist, purlin, other, brace, horizontal bracing, kicker bracing, "
        "automatic, truss chord, truss web",
        first=1,
    ),
    "SLANTED_COLUMN_TYPE_PARAM": _numbered("vertical, slanted by angle, slanted by end point"),
    "Y_JUSTIFICATION": _numbered("left, centre, origin, right"),
    "Z_JUSTIFICATION": _numbered("top, centre, origin, bottom"),
    "YZ_JUSTIFICATION": _numbered("uniform, independent"),
    "VIEW_DETAIL_LEVEL": _numbered("coarse, medium, fine", first=1),
    "VIEW_DISCIPLINE": {
        1: "architectural",
        2: "structural",
        4: "mechanical",
        8: "electrical",
        16: "plumbing",
        4095: "coordination",
    },
}
