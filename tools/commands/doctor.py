"""`doctor`: what works and what to do next. It changes nothing and opens no dialog."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterator
from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.identity import NAME, VERSION
from revit_mcp_stdio.tools.calls import pipeline
from revit_mcp_stdio.tools.calls.record import WRITE
from revit_mcp_stdio.tools.commands import doctor_clients, doctor_self_test, setup, setup_clients
from revit_mcp_stdio.tools.commands.doctor_findings import NOTE, OK, PROBLEM, Finding
from revit_mcp_stdio.tools.options import Options, UsageError
from revit_mcp_stdio.tools.scripting.probe import probe
from revit_mcp_stdio.tools.session import Session

USAGE = "usage: doctor [--config PATH] [--self-test] [server options]"
_PATIENCE_SECONDS = 45.0  # A person is waiting, and these checks ask Revit for very little.
_NO_MODEL = Finding(PROBLEM, "No model is open in Revit. Open one, then run doctor again.")
_OTHER_ADDINS = " If your add-in is RevitModelMcp or RevitAiTools, add --addin job or --addin http."


def firewall_rule(port: int) -> str:
    return (
        'netsh advfirewall firewall add rule name="Block Revit MCP from the network" '
        f"dir=in action=block protocol=TCP localport={port}"
    )


def run(arguments: list[str], options: Options) -> int:
    config, words = setup_clients.take_config_option(arguments, USAGE)
    if {"-h", "--help"} & set(words):
        print(USAGE)
        return 0
    if unknown := [word for word in words if word != "--self-test"]:
        raise UsageError(f"doctor does not know {unknown[0]}\n{USAGE}")
    if words:
        return doctor_self_test.run(options)
    options.timeout = min(options.timeout, _PATIENCE_SECONDS)
    session = Session(options)
    clients = (
        doctor_clients.check_file(config, options)
        if config
        else doctor_clients.check_clients(options)
    )
    problems = 0
    for finding in itertools.chain(_this_copy(), _limits(session), _revit(session), clients):
        print(finding, flush=True)
        problems += finding.level == PROBLEM
    if options.addin == "socket":
        print(_open_port(options))
    print(f"\nProblems: {problems}. Start with the first." if problems else "\nNo problem found.")
    return 1 if problems else 0


def _this_copy() -> Iterator[Finding]:
    yield Finding(OK, f"{NAME} {VERSION} ({setup.program()})")
    yield Finding(OK, f"Python {sys.version.split()[0]} ({setup.interpreter()})")


def _limits(session: Session) -> Iterator[Finding]:
    policy = session.policy
    if policy.fault:
        text = f"Nothing may write, because the policy file cannot be read: {policy.fault}."
        yield Finding(PROBLEM, f"{text} Ask IT to correct it.")
    elif policy.paths:
        effects = ["makes this workstation read-only"] * policy.read_only
        effects += [f"denies {', '.join(policy.denied)}"] * bool(policy.denied)
        text = f"IT's policy file {' and '.join(policy.paths)} {' and '.join(effects) or 'applies'}"
        yield Finding(NOTE, f"{text}. Only IT can change that.")
    if session.options.read_only:
        yield Finding(NOTE, "--read-only is on: tools that can change the model are refused.")
    elif not session.refusal("call_write_tool", WRITE, [session.options.addin]):
        try:
            pipeline.guard(session, pipeline.load_tool(session, "call_write_tool"))
        except ToolError as error:
            yield Finding(NOTE, error.message)


def _revit(session: Session) -> Iterator[Finding]:
    options = session.options
    on_socket = options.addin == "socket"
    arguments = {"checkCommands": True} if on_socket else {}
    answer = pipeline.run_now(session, "revit_status", arguments, "doctor").answer
    if "error" in answer:
        unreachable = on_socket and answer["errorCode"] == "revit_unreachable"
        yield Finding(PROBLEM, answer["error"] + _OTHER_ADDINS * unreachable)
    elif on_socket:
        yield from _socket_addin(session, answer["data"])
    else:
        yield from _other_addin(options, answer["data"])


def _other_addin(options: Options, status: dict[str, Any]) -> Iterator[Finding]:
    route = status.get("address") or status["transport"]
    version = status.get("addinVersion") or "unknown"
    yield Finding(OK, f"The {options.addin} add-in, version {version}, answers ({route}).")
    if status.get("readOnly") and not options.read_only:
        yield Finding(NOTE, "The add-in itself is in read-only mode.")
    if status["documentOpen"] is None:
        yield Finding(NOTE, "This add-in's status does not say whether a model is open.")
    elif status["documentOpen"]:
        yield Finding(OK, f"The open model is {status['document']}.")
    else:
        yield _NO_MODEL


def _socket_addin(session: Session, status: dict[str, Any]) -> Iterator[Finding]:
    yield Finding(OK, f"Revit's add-in answers at {status['address']}.")
    commands = status["commands"]
    unchecked = f" Not checked: {', '.join(commands['unknown'])}." if commands["unknown"] else ""
    if commands["disabled"]:
        yield Finding(
            NOTE if commands["enabled"] else PROBLEM,
            f"These commands are not enabled: {', '.join(commands['disabled'])}. To use them, "
            "open Settings on the Revit MCP Plugin panel, tick them and save, then turn Revit MCP "
            "Switch off and on.",
        )
    if commands["enabled"]:
        yield Finding(OK, f"{len(commands['enabled'])} commands are enabled.{unchecked}")
    if status["documentOpen"] is False:
        yield _NO_MODEL
        return
    call = pipeline.new_call(session, "revit_status", {}, "doctor")
    try:
        facts = probe(call)
    except ToolError as error:
        if status["documentOpen"]:
            yield Finding(OK, "A model is open.")
        text = f"Scripts do not run, and most tools need them. {error.message}"
        yield _NO_MODEL if error.code == "no_document" else Finding(PROBLEM, text)
        return
    finally:
        call.close()
    yield Finding(OK, f"The open model is {facts['document']}.")
    yield Finding(
        OK,
        f"Scripts run in Revit {facts['revitVersion']} (build {facts['revitBuild']}). "
        f"The add-in is {facts['addin']}.",
    )


def _open_port(options: Options) -> Finding:
    return Finding(
        NOTE,
        "While Revit MCP Switch is on, the add-in itself accepts code from the whole network, "
        "with no authentication. Ask IT to add this firewall rule on the computer that runs "
        "Revit; programs on that computer still get through:",
        firewall_rule(options.port),
    )
