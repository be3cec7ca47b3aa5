"""delete_elements and remove_links. Both show their plan first, and need its token."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions.arguments import (
    ADDINS,
    COMMON,
    CONFIRM_TOKEN,
    distinct_ids,
    element_ids,
    id_gaps,
)
from revit_mcp_stdio.tools.actions.program import survey
from revit_mcp_stdio.tools.actions.runner import run_action
from revit_mcp_stdio.tools.actions.steps import Json, Step, counted
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import WRITE, tool
from revit_mcp_stdio.tools.calls.results import present, table
from revit_mcp_stdio.tools.calls.suggestions import did_you_mean
from revit_mcp_stdio.tools.model.names import NAME_OR_ID

_COLUMNS = ("id", "category", "name")
_DEFAULT_KINDS = ["revit", "cad", "point_cloud"]
_NO_UNDO = "Revit may be unable to undo the removal of a link."
_LOCAL_COPY = "This is a local copy: the next sync removes these links for the whole team."


class _Doomed(NamedTuple):
    id: int
    category: str | None
    name: str
    pinned: bool
    in_group: bool


class _Link(NamedTuple):
    id: int
    name: str
    kind: str
    instances: int


@tool(
    toolset="actions",
    also_in=["core"],
    effect=WRITE,
    description="Delete elements and their dependents. The first call only returns the plan and "
    "a confirmToken: show the user, then repeat the call with it.",
    arguments={"elementIds": element_ids(minItems=1), "confirmToken": CONFIRM_TOKEN, **COMMON},
    required=["elementIds"],
    addins=ADDINS,
    keywords="remove erase",
)
def delete_elements(call: Call) -> Json:
    return run_action(call, delete_step)


@tool(
    toolset="actions",
    effect=WRITE,
    description="Remove links with all their instances. The first call only returns the plan and "
    "a confirmToken: show the user, then repeat the call with it. It may not be undoable.",
    arguments={
        "links": schema.either(
            schema.array(NAME_OR_ID, minItems=1),
            schema.name(),
            description='Whole names or type ids, or "*" for every link of `kinds`',
        ),
        "kinds": schema.array(
            schema.choice([*_DEFAULT_KINDS, "image"]), "Default: all but image", minItems=1
        ),
        "includeImportedCad": schema.boolean(default=False),
        "confirmToken": CONFIRM_TOKEN,
        **COMMON,
    },
    required=["links"],
    addins=ADDINS,
    keywords="delete unlink strip rvt dwg cad import point cloud image",
)
def remove_links(call: Call) -> Json:
    return run_action(
        call, lambda _, arguments: remove_links_step(survey(call, "links"), arguments)
    )


def delete_step(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)
    summary = f"Delete {counted(len(ids), 'element')}"

    def shape(applied: Json, after: list[int] | None) -> Json:
        verification = _verification(ids, applied, after)
        dependents = counted(len(verification["before"]["dependents"]), "dependent")
        kept = f", of which Revit kept {len(after)}" if after else ""
        return {"headline": f"{summary} and {dependents}{kept}", "verification": verification}

    return Step(
        "Delete",
        {"idGaps": id_gaps(ids)},
        summary,
        shape,
        count=len(ids),
        confirmation=lambda applied: _plan(summary, ids, applied),
    )


def remove_links_step(facts: Json, arguments: Json) -> Step:
    if facts["sharing"] == "central":
        raise ToolError(
            "not_editable",
            "This is the central model itself, so removing links would hit the whole team at "
            "once. Open a local or a detached copy.",
        )
    links = _chosen_links([_Link(*row) for row in facts["types"]], arguments)
    ids = [link.id for link in links]
    summary = f"Remove {counted(len(ids), 'link')}"
    warning = f"{_NO_UNDO} {_LOCAL_COPY}" if facts["sharing"] == "local" else _NO_UNDO
    listed = [
        {"id": link.id, "name": link.name, "kind": link.kind, "instanceCount": link.instances}
        for link in links
    ]

    def shape(applied: Json, after: list[int] | None) -> Json:
        removed = [link for link in listed if link["id"] not in (after or ())]
        return {
            "linkRemoval": {"removed": removed, "warning": warning},
            "verification": _verification(ids, applied, after),
        }

    def confirmation(applied: Json) -> tuple[str, Json]:
        sentence, plan = _plan(summary, ids, applied)
        del plan["requested"]
        return f"{sentence} {warning}", {"links": listed, **plan}

    request = {"idGaps": id_gaps(ids), "surveyed": facts["fingerprint"]}
    return Step(
        "RemoveLinks",
        request,
        summary,
        shape,
        len(ids),
        confirmation=confirmation,
        irreversible=True,
    )


def _chosen_links(known: list[_Link], arguments: Json) -> list[_Link]:
    kinds = list(arguments.get("kinds", _DEFAULT_KINDS))
    if arguments["includeImportedCad"] and "cad" in kinds:
        kinds.append("imported_cad")
    wanted = arguments["links"] if isinstance(arguments["links"], list) else [arguments["links"]]
    chosen: set[_Link] = set()
    for name in dict.fromkeys(str(name).strip() for name in wanted):
        if name == "*":
            chosen.update(link for link in known if link.kind in kinds)
        else:
            chosen.add(_link_named(name, known, kinds))
    if not chosen:
        raise ToolError("invalid_arguments", f"The model has no link of kind {', '.join(kinds)}.")
    return sorted(chosen)


def _link_named(name: str, known: list[_Link], kinds: list[str]) -> _Link:
    named = [link for link in known if name.casefold() in (link.name.casefold(), str(link.id))]
    allowed = [link for link in named if link.kind in kinds]
    if len(allowed) == 1:
        return allowed[0]
    if allowed:
        candidates = ", ".join(f"{link.id} ({link.kind})" for link in allowed)
        problem = f"Several links are named '{name}'. Give one of their ids: {candidates}."
    elif not named:
        near = did_you_mean(name, [link.name for link in known])
        problem = f"Unknown link '{name}'.{near} links_status lists them."
    elif named[0].kind == "imported_cad":
        problem = f"'{name}' is imported, not linked. It needs includeImportedCad, and kind cad."
    else:
        problem = f"'{name}' is of kind {named[0].kind}. Add that to kinds."
    raise ToolError("invalid_arguments", problem)


def _verification(ids: list[int], applied: Json, still_present: list[int] | None) -> Json:
    requested = set(ids)
    dependents = [each for each in applied["deleted"] if each not in requested]
    return present(
        before={"requested": ids, "dependents": dependents},
        after=None if still_present is None else {"stillPresent": still_present},
        changed=applied["deleted"],
    )


def _plan(summary: str, ids: list[int], applied: Json) -> tuple[str, Json]:
    requested = set(ids)
    doomed = [_Doomed(*row) for row in applied["rows"]]
    dependents = [element for element in doomed if element.id not in requested]
    by_category = Counter(element.category or "no category" for element in dependents)
    plan: Json = {
        "dependentsByCategory": dict(by_category.most_common()),
        "pinned": [element.id for element in doomed if element.pinned],
        "inGroup": [element.id for element in doomed if element.in_group],
        "requested": table(_COLUMNS, [each[:3] for each in doomed if each.id in requested]),
        "dependents": table(_COLUMNS, [each[:3] for each in dependents]),
    }
    sentence = f"{summary} and {counted(len(dependents), 'dependent')}"
    if dependents:
        largest = [f"{count} {category}" for category, count in by_category.most_common(5)]
        sentence += f" ({', '.join(largest)}{', ...' if len(by_category) > 5 else ''})"
    if plan["pinned"]:
        sentence += f"; {len(plan['pinned'])} pinned"
    if plan["inGroup"]:
        sentence += f"; {len(plan['inGroup'])} in a group"
    return f"{sentence}.", plan
