"""Built-in integer parameters that are a choice from a list. Revit stores any number in them."""

from __future__ import annotations


def _numbered(names: str, first: int = 0) -> dict[int, str]:
    return dict(enumerate(names.split(", "), first))


# By BuiltInParameter, with the values of the API's enumeration and Revit's English names.
CHOICES = {
    "FUNCTION_PARAM": _numbered("Interior, Exterior, Foundation, Retaining, Soffit, Core-shaft"),
    "WALL_KEY_REF_PARAM": _numbered(
        "Wall Centerline, Core Centerline, Finish Face: Exterior, Finish Face: Interior, "
        "Core Face: Exterior, Core Face: Interior"
    ),
    "WALL_STRUCTURAL_USAGE_PARAM": _numbered("Non-bearing, Bearing, Shear, Structural combined"),
    "INSTANCE_STRUCT_USAGE_PARAM": _numbered(
        "Wall, Column, Girder, Joist, Purlin, Other, Brace, Horizontal Bracing, Kicker Bracing, "
        "Automatic, Truss Chord, Truss Web",
        first=1,
    ),
    "SLANTED_COLUMN_TYPE_PARAM": _numbered(
        "Vertical, Slanted - Angle Driven, Slanted - End Point Driven"
    ),
    "Y_JUSTIFICATION": _numbered("Left, Center, Origin, Right"),
    "Z_JUSTIFICATION": _numbered("Top, Center, Origin, Bottom"),
    "YZ_JUSTIFICATION": _numbered("Uniform, Independent"),
    "VIEW_DETAIL_LEVEL": _numbered("Coarse, Medium, Fine", first=1),
    "VIEW_DISCIPLINE": {
        1: "Architectural",
        2: "Structural",
        4: "Mechanical",
        8: "Electrical",
        16: "Plumbing",
        4095: "Coordination",
    },
}
