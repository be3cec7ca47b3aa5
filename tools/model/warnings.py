"""list_warnings."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import tool
from revit_mcp_stdio.tools.model import names
from revit_mcp_stdio.tools.model.declare import folded, read_tool
from revit_mcp_stdio.tools.model.reading import ask, elements, fact

Warnings = list[dict[str, Any]]


def by_text(warnings: Warnings) -> list[tuple[str, Warnings]]:
    """The most frequent first."""
    groups = defaultdict(list)
    for warning in warnings:
        groups[warning["text"]].append(warning)
    return sorted(groups.items(), key=lambda group: (-len(group[1]), folded(group[0])))


@tool(
    description="Revit's warnings, grouped by text. warningText picks one group by its whole text.",
    keywords="errors problems review overlap duplicate",
    **read_tool(
        "model", True, warningText=schema.name(), includeElements=schema.boolean(default=False)
    ),
)
def list_warnings(call: Call) -> dict[str, Any]:
    with_elements = call.arguments["includeElements"]
    more = {"elements": elements("id", "category", "name", warned=True)} if with_elements else {}
    answers = ask(call, warnings=fact("warnings"), **more)
    grouped = by_text(answers["warnings"])
    if wanted := call.arguments.get("warningText", "").strip():
        texts = [text for text, _ in grouped]
        grouped = [group for group in grouped if folded(group[0].strip()) == folded(wanted)]
        if not grouped:
            raise names.unknown("warningText", wanted, texts, "list_warnings")
    known = {one["id"]: one for one in answers["elements"].records()} if with_elements else {}
    groups = []
    for text, warnings in grouped:
        ids = sorted({element for warning in warnings for element in warning["ids"]})
        group = {
            "text": text,
            "severity": warnings[0]["severity"],
            "count": len(warnings),
            "affectedElementCount": len(ids),
        }
        if with_elements:
            group["elements"] = [known.get(element, {"id": element}) for element in ids]
        groups.append(group)
    return {"document": answers.title, "totalWarnings": len(answers["warnings"]), "groups": groups}
