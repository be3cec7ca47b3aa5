"""Several stock commands cut an id to 32 bits. From Revit 2024, that may be another element's.

A unique id ends with the element's id in hexadecimal, so the whole id can be had from that.
"""

from __future__ import annotations

from collections.abc import Iterable

from ...core.results import Json


def cut(element_id: int) -> int:
    """The id as those commands give it."""
    return (element_id + 2**31) % 2**32 - 2**31


def is_wide(element: Json) -> bool:
    return element["Id"] is None or element["Id"] != cut(element["Id"])


def restore(elements: Iterable[object]) -> int:
    """Give each element its whole id, or None where that cannot be known. Counts the latter."""
    unknown = 0
    for element in elements:
        if not (isinstance(element, dict) and element.get("UniqueId") and "Id" in element):
            continue
        # The id that it was created with: synchronising may have given it another since.
        first_id, given = int(element["UniqueId"].rpartition("-")[2], 16), element["Id"]
        if given == cut(first_id):
            element["Id"] = first_id
        elif given < 0 or (first_id >= 2**31 > given):
            element["Id"] = None
            unknown += 1
    return unknown
