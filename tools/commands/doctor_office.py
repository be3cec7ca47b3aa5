"""Which of the office's scripts are tools, and what is wrong with the others."""

from __future__ import annotations

from collections.abc import Iterator

from ...protocol.errors import ToolError
from ..core import pipeline
from ..core.session import Session
from ..toolsets.office.folder import OfficeScript
from ..toolsets.office.running import compile_only
from .doctor_findings import NOTE, OK, PROBLEM, Finding

_FAULTS_OF_THE_FILE = ("compile_error", "invalid_arguments", "too_large")


def check(session: Session, revit_works: bool) -> Iterator[Finding]:
    folder = session.options.scripts_dir
    yield from (Finding(PROBLEM, fault) for fault in session.office_faults)
    if not session.office_tools:
        if folder and not session.office_faults:
            yield Finding(NOTE, f"The scripts folder {folder} has no .cs file.")
        return
    if session.options.addin != "socket":
        yield Finding(PROBLEM, f"The scripts in {folder} run only with --addin socket.")
        return
    sound = []
    for name, tool in session.office_tools.items():
        script = tool.handlers["socket"]
        assert isinstance(script, OfficeScript)
        call = pipeline.new_call(session, name, {}, "doctor")
        try:
            if revit_works:
                compile_only(call, script.code, script.header)
        except ToolError as error:
            if error.code in _FAULTS_OF_THE_FILE:
                yield Finding(PROBLEM, f"{script.path}: {' '.join(error.message.splitlines())}")
                continue
            revit_works = False
        finally:
            call.close()
        sound.append(name)
    if sound:
        text = f"The office's tools in {folder}: {', '.join(sound)}."
        if revit_works:
            yield Finding(OK, f"{text} They compile in this Revit.")
        else:
            yield Finding(NOTE, f"{text} Once scripts run in Revit, doctor also compiles them.")
