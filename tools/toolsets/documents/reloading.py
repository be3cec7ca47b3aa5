"""reload_links."""

from __future__ import annotations

from ....protocol.errors import ToolError, invalid
from ...addins.script.routines import LINK_PATH
from ...core import schema
from ...core.call import Call
from ...core.confirmation import approved_plans, question_about
from ...core.record import WRITE, tool
from ...core.results import Json, counted, table_of
from ...revit import names
from ...revit.arguments import CONFIRM_TOKEN
from .common import DOCUMENT
from .irreversible import STATE, done, look, model_path, perform

_COLUMNS = ["id", "name", "status", "path"]
_UNLOADED = ("Unloaded", "LocallyUnloaded")


@tool(
    effect=WRITE,
    description="Reload Revit links, or one link from another path. It erases the undo history, "
    "so the first call only returns the plan and a confirmToken.",
    arguments={
        "links": schema.array(
            names.NAME_OR_ID,
            'Whole names or type ids, or ["*"] for all but those that were unloaded',
            minItems=1,
        ),
        "path": schema.path("The file that one link is to use from now on"),
        "confirmToken": CONFIRM_TOKEN,
        "document": DOCUMENT,
    },
    required=["links"],
    keywords="refresh update repath relink missing rvt latest consultant",
    csharp=[*STATE, LINK_PATH, "Reloading.cs"],
)
def reload_links(call: Call) -> Json:
    approved = approved_plans(call)
    path = model_path(call, "path", (".rvt",)) if "path" in call.arguments else None
    facts = look(call, "RevitLinks", edits=True)
    links = _chosen(call, facts["links"])
    if path and len(links) > 1:
        raise invalid("path goes with one link. Name it in links.")
    call.count, what = len(links), counted(len(links), "link")
    source = f" from {path}. Revit does not check that this is the same model" if path else ""
    sentence = (
        f"Reload {what}{source}. This erases the undo history: no earlier change can be undone."
    )
    if question := question_about(call, approved, facts, sentence, table_of(_COLUMNS, links)):
        return question
    ids = [link["id"] for link in links]
    outcome = perform(call, "ReloadLinks", stamp=facts["state"]["stamp"], ids=ids, path=path)
    results, warnings = outcome.value, outcome.warnings
    failed = [one for one in results if (one["result"], one["status"]) != ("LinkLoaded", "Loaded")]
    reloaded = [one["id"] for one in results if one not in failed]
    call.changes = {**(call.changes or {}), "reloaded": reloaded}
    if failed:
        reasons = "; ".join(f"{one['name']}: {one['result'].rstrip('.')}" for one in failed)
        raise ToolError(
            "revit_error",
            f"{len(failed)} of {what} did not load ({reasons}). The undo history may be erased.",
            {"document": call.document, **table_of([*_COLUMNS, "result"], results)},
        )
    return done(call, f"Reloaded {what}.", warnings, **table_of(_COLUMNS, results))


def _chosen(call: Call, known: list[Json]) -> list[Json]:
    wanted = [str(name).strip() for name in call.arguments["links"]]
    chosen = {link["id"]: link for link in (_named(n, known) for n in wanted if n != "*")}
    for link in known if "*" in wanted else ():
        if link["nested"] or link["id"] in chosen:
            continue
        if link["status"] in (*_UNLOADED, "InClosedWorkset"):
            call.skip(link["name"], f"Its status is {link['status']}.")
        else:
            chosen[link["id"]] = link
    if not chosen:
        raise invalid("The model has no Revit link to reload.")
    return list(chosen.values())


def _named(name: str, known: list[Json]) -> Json:
    found = names.links_called(name, known)
    found = [link for link in found if not link["nested"]] or found[:1]
    link = names.one_link(name, found, (link["name"] for link in known))
    if link["nested"]:
        raise invalid(f"'{name}' is nested. Reload the link that holds it.")
    if link["status"] == "InClosedWorkset":
        raise ToolError("not_editable", f"'{name}' is in a closed workset. Open that in Revit.")
    return link
