"""`doctor --self-test`: each of our C# programs on the open model, through the real call path."""

from __future__ import annotations

import os
import platform
import traceback

from ...protocol.errors import ToolError
from ...protocol.identity import NAME, VERSION
from ..addins.script.probe import probe
from ..core import pipeline
from ..core.options import Options, UsageError
from ..core.session import Session
from . import doctor_trials
from .doctor_report import Report, Stopped, technical


def run(options: Options) -> int:
    session = Session(options)
    if session.policy.fault:
        print("No tool may run, because the policy file cannot be read. Run doctor alone.")
        return 1
    if options.addin != "socket":
        raise UsageError("--self-test tries our C#, which runs only through --addin socket.")
    print(f"{NAME} {VERSION} self-test. This report holds no names or values from the model.")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.release()}")
    call = pipeline.new_call(session, "revit_status", {}, "doctor")
    try:
        facts = probe(call)
    except ToolError as error:
        print(f"Scripts do not run: {error.code} {technical(error.message)}")
        print("Run doctor without --self-test: it says what to do.")
        return 1
    finally:
        call.close()
    print(f"Revit {facts['revitVersion']} build {facts['revitBuild']}, add-in {facts['addin']}\n")
    # The log names the model, and would be copied from the console along with the report.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    report = Report(session)
    try:
        doctor_trials.run_all(report)
        print(f"\nNot tried: {', '.join(report.untried())}")
    except Stopped:
        print("\nStopped, because Revit did not answer. Close any dialog there.")
    except Exception as error:  # Its text and traceback may hold model data; its place does not.
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(place.filename)} line {place.lineno}"
        report.add("FAILED", "the self-test itself", f"{type(error).__name__} at {where}")
    print(", ".join(f"{count} {verdict}" for verdict, count in report.verdicts.items()))
    return 1 if report.verdicts["FAILED"] else 0
