"""lookup_revit_api: signatures from the running Revit, so that a model can repair its script."""

from __future__ import annotations

import re
from typing import Any

from ....protocol.errors import invalid
from ...addins.script.routines import survey
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.suggestions import did_you_mean, nearest

_NEAR_MATCHES = 8


@tool(
    effect=READ,
    description=(
        "Signatures of a Revit API type or member in the running Revit version, with near "
        "matches. Use it to write or repair a script."
    ),
    arguments={
        "name": schema.name("Such as Wall, Wall.Create or BuiltInParameter.ROOM", maxLength=200)
    },
    required=["name"],
    csharp=["ApiLookup.cs"],
    main_arguments="name",
    keywords="csharp reflection method property class enum overload documentation",
)
def lookup_revit_api(call: Call) -> dict[str, Any]:
    # Arguments copied along with the name, as in Level.Create(doc, 0), are of no use here.
    name = re.split(r"[(<]", call.arguments["name"])[0].strip(". ")
    owner, _, member = name.rpartition(".")
    if not re.fullmatch(r"[\w.]+", name):
        raise invalid("name must be a type or member, such as Wall.Create.")
    found = survey(call, "ApiLookup", types=[name, owner or name], member=member)
    if "types" not in found:
        answer = _without_type(found, owner, member)
    elif found["matched"] == name:
        answer = {"types": [_whole_type(described) for described in found["types"]]}
    else:
        answer = _member(found, member)
    return {"revitVersion": found["version"], **answer}


def _whole_type(described: dict[str, Any]) -> dict[str, Any]:
    """Its own members in full; inherited ones by name, since Element alone has over a hundred."""
    own = described["name"].rpartition(".")[2]
    members = described["members"]
    answer = {
        "name": described["name"],
        "kind": described["kind"],
        "baseType": described["baseType"],
        "members": _signatures([member for member in members if member["owner"] == own]),
        "inherited": sorted({member["name"] for member in members if member["owner"] != own}),
    }
    return {key: value for key, value in answer.items() if value or key == "members"}


def _member(found: dict[str, Any], wanted: str) -> dict[str, Any]:
    types = found["types"]
    members = [member for described in types for member in described["members"]]
    names = {member["name"] for member in members}
    spellings = {prefix + wanted.casefold() for prefix in ("", "get_", "set_")}
    exact = {name for name in names if name.casefold() in spellings}
    partial = {name for name in names if wanted.casefold() in name.casefold()}
    near = nearest(wanted, names - exact, _NEAR_MATCHES)
    # Nobody knows an enum's thousands of names, so a part of one lists all that hold it.
    matches = exact or (partial if types[0]["kind"] == "enum" else set())
    if not matches:
        raise invalid(
            f"{types[0]['name']} has no member {wanted} in Revit {found['version']}."
            f"{did_you_mean(wanted, names)} Give the type alone to list its members.",
            {"nearMatches": _signatures([member for member in members if member["name"] in near])},
        )
    return {
        "types": [
            {"name": described["name"], "members": _signatures(chosen)}
            for described in types
            if (chosen := [member for member in described["members"] if member["name"] in matches])
        ],
        "nearMatches": [name for name in near if name not in matches],
    }


def _without_type(found: dict[str, Any], owner: str, member: str) -> dict[str, Any]:
    if found["owners"] and not owner:
        return {"member": member, "declaredBy": sorted(found["owners"])}
    short_names = {name.rpartition(".")[2] for name in found["names"]}
    # In Autodesk.Revit.DB.Wal the last word is the type; in Wal.Create it is the one before.
    in_namespace = any(f".{owner}." in f".{name}" for name in found["names"])
    wanted = member if in_namespace or not owner else owner.rpartition(".")[2]
    raise invalid(
        f"Revit {found['version']} has no API type {wanted}.{did_you_mean(wanted, short_names)}"
    )


def _signatures(members: list[dict[str, Any]]) -> list[str]:
    return [
        member["signature"]
        + ("" if member["obsolete"] is None else f" // obsolete: {member['obsolete']}")
        for member in sorted(members, key=lambda member: (member["name"], member["signature"]))
    ]
