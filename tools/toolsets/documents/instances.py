"""list_instances."""

from __future__ import annotations

from ...addins.job.jobs import client_of
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.results import Json, table


@tool(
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
