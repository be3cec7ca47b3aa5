"""Which Revits are open, and whether one answers."""

from __future__ import annotations

from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import READ, tool
from revit_mcp_stdio.tools.calls.results import table
from revit_mcp_stdio.tools.job.jobs import Jobs, Json, client_of


@tool(
    toolset="documents",
    also_in=("core",),
    addins=("job",),
    effect=READ,
    needs_revit=False,
    description="The running Revits and their documents. With several, give other tools a "
    "processId or a document.",
    arguments={"document": schema.name("Only Revits that have it open")},
    keywords="processes sessions windows which choose",
)
def list_instances(call: Call) -> Json:
    document = call.arguments.get("document", "").strip()
    rows = [
        [
            instance.process_id,
            instance.facts.get("revitVersion"),
            instance.facts.get("addinVersion"),
            instance.title or None,
            [entry.get("title") for entry in instance.documents] or None,
        ]
        for instance in client_of(call).instances()
        if instance.has_document(document)
    ]
    return table(["processId", "revitVersion", "addinVersion", "document", "openDocuments"], rows)


def revit_status(call: Call) -> Json:
    jobs = Jobs(call)
    reply = jobs.read("ping")
    instance = reply.instance
    status = {
        "connected": True,
        "addin": "job",
        "transport": reply.transport,
        "processId": instance.process_id,
        "revitVersion": instance.facts.get("revitVersion"),
        "addinVersion": instance.facts["addinVersion"],
        "documentOpen": bool(reply.document),
        "document": reply.document or None,
        "readOnly": call.options.read_only or jobs.client.is_read_only(instance),
    }
    if call.arguments.get("checkCommands"):
        status["commands"] = {"enabled": instance.listed("commands"), "disabled": [], "unknown": []}
    return status
