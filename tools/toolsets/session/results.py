"""get_result."""

from __future__ import annotations

from ....protocol.errors import invalid
from ...core import schema
from ...core.call import Call
from ...core.handles import Handles, Queued
from ...core.paging import Pages
from ...core.record import ANY_ADDIN, READ, Tool, tool
from ...core.shaping import PAGE_BYTES, NextPage, Outcome


@tool(
    also_in=("core", "stock"),
    effect=READ,
    addins=ANY_ADDIN,
    needs_revit=False,
    description="The outcome of a call that was still running, or the next page of a cut result.",
    arguments={
        "handle": schema.name(),
        "maxBytes": schema.integer(default=PAGE_BYTES, minimum=1000, maximum=900_000),
    },
    required=["handle"],
    keywords="more continue rest wait pending slow",
)
def get_result(call: Call) -> Queued | Outcome | NextPage | Tool:
    handle = call.arguments["handle"].strip()
    if found := call.session.state(Handles).find(handle):
        return found
    key, _, start = handle.partition(".")
    pager = call.session.state(Pages).get(key)
    if pager and start.isdecimal() and len(start) < 12 and int(start) < pager.total:
        return NextPage(pager, int(start))
    if pager and start == str(pager.total) and (read := pager.stretch.following):
        return call.tool._replace(needs_revit=True, handlers={call.options.addin: read})
    raise invalid(
        "That handle is unknown or has expired; handles end with the server. Repeat a read. "
        "For a write, check the model instead of repeating it."
    )
