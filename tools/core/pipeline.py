"""Validate, guard, run. The scheduler decides when; shaping.py does the last step."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

from ...protocol import log
from ...protocol.errors import ToolError, invalid, outcome_unknown
from ...protocol.jsontext import to_text
from . import imperial, schema
from .call import Call
from .catalogue import schema_on
from .destinations import check_destinations
from .journaling import journal_write
from .record import LOCAL, READ, WRITE, Handler, Tool
from .results import Result, present
from .schema import Schema, published
from .session import Session
from .shaping import Outcome, failure
from .suggestions import did_you_mean
from .validation import validate

FORWARDERS = ("call_read_tool", "call_write_tool")
FORWARDED = {"name": schema.name(), "arguments": schema.fields({}, additionalProperties=True)}


@cache
def _module(name: str) -> Any:
    return import_module(f"..toolsets.{name}", __spec__.parent)


def load_tool(session: Session, name: str) -> Tool:
    if name not in session.catalogue:
        raise unknown_tool(session, name)
    if name in session.office_tools:
        return session.office_tools[name]
    found: Tool = getattr(_module(session.catalogue[name].module), name)
    return found


def unknown_tool(session: Session, name: str) -> ToolError:
    near = did_you_mean(name, [entry.name for entry in session.permitted()])
    return invalid(f"Unknown tool: {name[:100]}.{near} search_tools lists them.")


def new_call(session: Session, name: str, arguments: dict[str, Any], client_name: str) -> Call:
    return Call(session, load_tool(session, name), arguments, client_name)


def admit(call: Call) -> None:
    """Validate and guard, without Revit. A forwarded call becomes the call that it names."""
    _check(call)
    if call.tool.name in FORWARDERS:
        name = call.arguments["name"]
        if not call.session.is_remote(name):  # Those are looked up by the forwarder's handler.
            forward(call, load_tool(call.session, name))


def forward(call: Call, target: Tool) -> None:
    if target.name in FORWARDERS:
        raise invalid("name must be the tool to run, not a forwarder.")
    only_reads = call.tool.effect == READ
    call.tool = target
    if only_reads and target.effect != READ:
        raise _not_a_read(f"{target.name} is not known to be a read")
    which_revit = present(processId=call.arguments.get("processId")) if target.needs_revit else {}
    units = {"units": "imperial"} if call.imperial else {}
    call.arguments = {**which_revit, **units, **call.arguments.get("arguments", {})}
    try:
        _check(call)
    except ToolError as error:
        if error.code == "invalid_arguments":  # The caller may never have seen the schema.
            error.data = {"inputSchema": published(_schema_of(call))}
        raise
    if only_reads and call.tool.effect == WRITE:
        raise _not_a_read(f"{target.name} with {target.previews_with} is a dry run")
    if only_reads and call.tool.effect != READ:
        raise _not_a_read(f"{target.name} with {target.saves_to} writes a file")


@contextmanager
def acting_as(call: Call, target: Tool, arguments: dict[str, Any]) -> Iterator[None]:
    """The call is one of `target` for a while, and keeps its turn, its time and its `skipped`."""
    own = call.tool, call.arguments, call.imperial
    call.arguments = {**call.arguments, "arguments": arguments}
    try:
        forward(call, target)
        yield
    finally:
        call.tool, call.arguments, call.imperial = own


def _not_a_read(reason: str) -> ToolError:
    message = f"call_read_tool never writes, and {reason}. Use call_write_tool."
    return ToolError("read_only", message)


def guard(session: Session, tool: Tool) -> None:
    """Raise unless `tool` may run now. A batch asks this for each of its steps."""
    if refusal := session.refusal_now(tool.name, tool.effect, tool.addins):
        raise refusal


def _schema_of(call: Call) -> Schema:
    tool = call.tool
    return schema_on(call.options.addin, tool.schema, tool.needs_revit, tool.job_arguments)


def _check(call: Call) -> None:
    # A forbidden tool says so whatever its arguments: correcting them would not help.
    # A forwarder changes no model itself: the tool that it names is guarded in its turn.
    forwards = call.tool.name in FORWARDERS
    guard(call.session, call.tool._replace(effect=LOCAL) if forwards else call.tool)
    _take_units(call)
    call.arguments = validate(_schema_of(call), call.arguments, writes=call.tool.effect == WRITE)
    if call.imperial and not forwards:
        imperial.mark_filters(call.arguments)
    if call.tool.saves_to in call.arguments:
        call.tool = call.tool._replace(effect=LOCAL)
        guard(call.session, call.tool)
    if call.tool.previews_with in call.arguments:
        call.tool = call.tool._replace(effect=WRITE)
        try:
            guard(call.session, call.tool)
        except ToolError as refusal:
            advice = f"It works without {call.tool.previews_with}."
            raise ToolError(refusal.code, f"{refusal} {advice}") from None
    check_destinations(call.options, call.tool, call.arguments)


def _take_units(call: Call) -> None:
    """Any read takes `units`. Only one whose schema has it sees it."""
    tool, given = call.tool, call.arguments
    if tool.effect != READ or not tool.takes_units or call.options.addin == "http":
        return
    units = validate(imperial.ARGUMENT, present(units=given.get("units"))).get("units")
    # The session's tools give schemas, or the next page in the units of the first.
    call.imperial = units == "imperial" and (tool.toolset != "session" or tool.name in FORWARDERS)
    if "units" not in tool.schema["properties"]:
        call.arguments = {key: value for key, value in given.items() if key != "units"}


def result_of(call: Call, read: Handler) -> Result:
    """What a handler gives, in the units that were asked for."""
    returned = read(call)
    result = returned if isinstance(returned, Result) else Result(returned)
    return imperial.in_feet(result, call.arguments) if call.imperial else result


def run(call: Call) -> Outcome:
    """Run an admitted call to its end, which is never an exception. The caller closes it."""
    try:
        call.check_wanted()
        if call.tool.effect == WRITE:
            guard(call.session, call.tool)  # The gate may have closed while the call waited.
        result = result_of(call, call.tool.handlers[call.options.addin])
    except Exception as error:
        return conclude(call, error)
    finally:
        call.end_turn()
    return conclude(call, result)


def run_now(session: Session, name: str, arguments: dict[str, Any], client_name: str) -> Outcome:
    return admit_and_run(new_call(session, name, arguments, client_name))


def admit_and_run(call: Call) -> Outcome:
    """The whole path on this thread, for the commands that a person runs."""
    try:
        admit(call)
    except ToolError as error:
        return conclude(call, error)
    outcome = run(call)
    call.close()
    return outcome


def conclude(call: Call, ending: Result | Exception) -> Outcome:
    """The outcome of a call that returned or raised `ending`."""
    render = call.tool.render
    if isinstance(ending, Exception):
        outcome = failure(ending if isinstance(ending, ToolError) else _crash(call, ending), render)
    else:
        answer = {"data": ending.data, **(ending.beside or {})}
        outcome = Outcome(
            answer,
            render,
            ending.png,
            ending.page_rows,
            ending.first_page_bytes,
            ending.stretch,
            call.once_told,
        )
    if call.skipped_count:
        outcome.answer.update(skipped=call.skipped, skippedCount=call.skipped_count)
    if call.tool.effect == WRITE:
        _log_write(call, outcome.answer)
        journal_write(call, outcome.answer)
    return outcome


def _crash(call: Call, error: Exception) -> ToolError:
    log.crash(call.tool.name)
    cause = f"Revit's reply was not as expected, or the server has a fault ({type(error).__name__})"
    return crashed(call, cause, "The server's log has the details.")


def crashed(call: Call, cause: str, advice: str) -> ToolError:
    """The error for a call that broke off at a point that we do not know."""
    if call.tool.effect == WRITE:
        return outcome_unknown(cause)
    if call.tool.effect == LOCAL:
        doubt = "The model was not changed, but a file may have been written."
        return ToolError("outcome_unknown", f"{cause}. {doubt} {advice}")
    return ToolError("internal_error", f"{cause}. {advice}")


def _log_write(call: Call, answer: dict[str, Any]) -> None:
    refused = answer.get("errorCode") in ("invalid_arguments", "read_only", "policy_blocked")
    named = call.arguments.get("document")  # Unchecked, if the call was refused.
    entry = {
        "client": call.client_name,
        "tool": call.tool.name,
        "document": call.document or (named[:260] if isinstance(named, str) else None),
        "count": 0 if refused and call.count is None else call.count,
        "outcome": answer.get("errorCode") or ("preview" if call.only_previewed() else "done"),
    }
    log.line(f"write {to_text(entry)}")
