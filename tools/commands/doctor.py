"""`doctor`: what works and what to do next. It changes nothing and opens no dialog."""

from __future__ import annotations

import itertools
import sys
import zipimport
from collections.abc import Iterator

from ...protocol.identity import NAME, VERSION
from ..core import pipeline
from ..core.options import Options, UsageError
from ..core.session import Session
from . import (
    doctor_clients,
    doctor_office,
    doctor_policy,
    doctor_self_test,
    doctor_socket,
    setup,
    setup_clients,
)
from .doctor_findings import NO_MODEL, NOTE, OK, PROBLEM, Finding

USAGE = "usage: doctor [--config PATH] [--self-test] [server options]"
_PATIENCE_SECONDS = 45.0  # A person is waiting, and these checks ask Revit for very little.


def firewall_rule(port: int) -> str:
    return (
        'netsh advfirewall firewall add rule name="Block Revit MCP from the network" '
        f"dir=in action=block protocol=TCP localport={port}"
    )


def run(arguments: list[str], options: Options) -> int:
    config, words = setup_clients.take_config_option(arguments)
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
    if isinstance(__spec__.loader, zipimport.zipimporter):
        yield Finding(NOTE, "The .pyz was not built for this Python, so it starts more slowly.")


def _limits(session: Session) -> Iterator[Finding]:
    yield from doctor_policy.check(session)
    if session.options.read_only:
        yield Finding(NOTE, "--read-only is on: tools that can change the model are refused.")
    elif (refusal := session.writes_off()) and refusal.code != "policy_blocked":  # Told above.
        yield Finding(NOTE, refusal.message)


def _revit(session: Session) -> Iterator[Finding]:
    if session.policy.fault:
        yield Finding(NOTE, "Revit was not checked: the policy file may pin another address.")
        return
    check = doctor_socket.check if session.options.addin == "socket" else _other_addin
    for last in check(session):
        yield last
    # On the socket add-in, the last finding is that scripts run, or why they do not.
    yield from doctor_office.check(session, revit_works=last.level == OK)


def _other_addin(session: Session) -> Iterator[Finding]:
    options = session.options
    answer = pipeline.run_now(session, "revit_status", {}, "doctor").answer
    if "error" in answer:
        yield Finding(PROBLEM, answer["error"])
        return
    status = answer["data"]
    route = status.get("address") or status["transport"]
    version = status.get("addinVersion") or "unknown"
    yield Finding(OK, f"The {options.addin} add-in, version {version}, answers ({route}).")
    if status.get("readOnly") and not session.writes_off():
        yield Finding(NOTE, "The add-in itself is in read-only mode.")
    if status["documentOpen"] is None:
        yield Finding(NOTE, "This add-in's status does not say whether a model is open.")
    elif status["documentOpen"]:
        yield Finding(OK, f"The open model is {status['document']}.")
    else:
        yield NO_MODEL


def _open_port(options: Options) -> Finding:
    return Finding(
        NOTE,
        "While Revit MCP Switch is on, the add-in itself accepts code from the whole network, "
        "with no authentication. Ask IT to add this firewall rule on the computer that runs "
        "Revit; programs on that computer still get through:",
        firewall_rule(options.port),
    )
