"""Gets a program and its request into Revit in the fewest round trips, and has it run once."""

from __future__ import annotations

from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.socket_client import spare_bytes
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.scripting.conversation import (
    COMMAND,
    Acquaintance,
    Answer,
    ask,
    message,
    new_id,
    outcome_unknown,
    scripts_broken,
)
from revit_mcp_stdio.tools.scripting.doubts import keep_doubt
from revit_mcp_stdio.tools.scripting.programs import Parcel, Program
from revit_mcp_stdio.tools.scripting.stubs import runtime_parcel

MAX_REQUEST_CHARS = 8_000_000  # Compressed. The runtime holds this and the largest script.
_MAX_STEPS = 8  # A cold start takes three; more only if Revit restarts meanwhile.
TAIL_CHARS = 7500  # For the tails of the program and the request, in the message that runs them.


def deliver(call: Call, program: Program, request: Parcel, *, writes: bool) -> dict[str, Any]:
    """What `Job.Execute` reported."""
    if len(request.text) > MAX_REQUEST_CHARS:
        raise ToolError("too_large", "The request is over 8 MB when compressed. Send it in parts.")
    job, key = new_id(), program.key
    revit = call.session.state(Acquaintance)
    request_pieces, request_tail = request.split(TAIL_CHARS)
    room = TAIL_CHARS - len(request_tail)
    # Revit probably has a large program already, so that is sent only once it is asked for.
    enclosed = f"{key} 0 {program.parcel.text}" if program.fits(room) else ""
    to_upload = {request.key: request_pieces}
    for _ in range(_MAX_STEPS):
        answer = _upload(call, to_upload)
        if answer is None:
            # Without a session in its ticket a write is refused, and the refusal names the session.
            can_write = writes and bool(revit.session)
            ticket = revit.ticket(call.deadline)
            words = (
                "write" if writes else "read",
                ticket,
                key,
                enclosed,
                f"{request.key} {len(request_pieces)} {request_tail}",
                job,
            )
            try:
                answer = ask(call, "Call", *words, can_write=can_write)
            except ToolError as error:
                if error.code == "outcome_unknown":
                    raise keep_doubt(call, job, ticket, program, error) from None
                raise
            _check_certain(answer, can_write)
        if answer.status == "done":
            return answer.report()
        if answer.status == "broken":
            raise scripts_broken(answer.body)
        if answer.status == "cold":
            _boot(call)
        if answer.status in ("cold", "noProgram"):
            to_upload[key], tail = program.parcel.split(room)
            enclosed = f"{key} {len(to_upload[key])} {tail}"
        if answer.status in ("cold", "noRequest"):
            to_upload[request.key] = request_pieces
    raise ToolError("busy", "Revit kept losing what was sent to it, so nothing ran. Try again.")


def _check_certain(answer: Answer, can_write: bool) -> None:
    """A ledger that does not know a job proves nothing if it is not the ledger that we wrote to."""
    if can_write and answer.status == "broken":
        raise outcome_unknown(f"The script runner failed in Revit ({answer.body})")
    if can_write and answer.maybe_ran_before and answer.status in ("cold", "stranger"):
        raise outcome_unknown("Revit's answer was lost, and Revit has restarted or forgotten it")


def _upload(call: Call, parcels: dict[str, list[str]]) -> Answer | None:
    """Send the pieces, emptying `parcels`. Gives the answer that stopped it, if any."""
    for key in list(parcels):
        for index, piece in enumerate(parcels[key]):
            answer = ask(call, "Call", "put", f"{key} {index}", piece)
            if answer.status != "stored":
                return answer
        del parcels[key]
    return None


def _boot(call: Call) -> None:
    room = spare_bytes(COMMAND, message("Boot", "99", ""))
    pieces, tail = runtime_parcel().split(room)
    for index, piece in enumerate(pieces):
        ask(call, "Store", str(index), piece)
    answer = ask(call, "Boot", str(len(pieces)), tail)
    if answer.status == "broken":
        raise scripts_broken(f"the script runner would not load ({answer.body})")
