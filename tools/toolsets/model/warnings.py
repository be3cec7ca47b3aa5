"""list_warnings."""

from __future__ import annotations

from typing import Any

from ...addins.job.reads import as_given
from ...addins.reading.engine import by_text, elements, fact, read_model
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...revit import names
from ...revit.names import folded


@tool(
    effect=READ,
    description="Revit's warnings, grouped by text. warningText picks one group by its whole text.",
    keywords="errors problems review overlap duplicate",
    also_in=["core"],
    arguments={
        "warningText": schema.name(),
        "includeElements": schema.boolean(default=False),
        "document": names.DOCUMENT,
    },
    job=as_given,
)
def list_warnings(call: Call) -> dict[str, Any]:
    with_elements = call.arguments["includeElements"]
    more = {"elements": elements("id", "category", "name", warned=True)} if with_elements else {}
    answers = read_model(call, warnings=fact("warnings"), **more)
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
