"""`doctor --self-test`: each of our C# programs on the open model, through the real call path.

The report is meant to be sent to us, so it never repeats Revit's text, which can name anything
in the model. It holds tool names, error codes, and the words that `_TECHNICAL` picks out.
"""

from __future__ import annotations

import os
import platform
import re
import time
import traceback
from collections import Counter
from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.identity import NAME, VERSION
from revit_mcp_stdio.tools.calls import pipeline
from revit_mcp_stdio.tools.commands import doctor_trials
from revit_mcp_stdio.tools.options import Options, UsageError
from revit_mcp_stdio.tools.scripting.probe import probe
from revit_mcp_stdio.tools.session import Session

_TECHNICAL = re.compile(
    r"\b\w+\.cs line \d+(?:: CS\d{4}\b)?"  # Our file and line; the compiler's code.
    r"|\b[A-Z][A-Za-z]*Exception(?=:)|(?<=\()[A-Z][A-Za-z]*Error(?=\))"  # From C#; from Python.
)
_FORBIDDEN = ("read_only", "policy_blocked")
_REFUSED = ("invalid_arguments", "not_editable")  # Our C# ran, and found the subject unsuitable.
_LOST_TOUCH = ("outcome_unknown", "timeout", "busy", "revit_unreachable", "connection_lost")


class _Stopped(Exception):
    """Revit may still be working, so nothing more is sent."""


class Report:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.verdicts: Counter[str] = Counter()
        self._named: set[str] = set()

    def add(self, verdict: str, name: str, detail: str = "") -> None:
        self.verdicts[verdict] += 1
        self._named.add(name.split()[0])
        print(f"{verdict:<8} {name:<34} {detail}".rstrip(), flush=True)

    def attempt(self, tool: str, variant: str = "", /, **arguments: Any) -> Any:
        """The tool's data, or None. An argument that is None is one that the model lacks."""
        name = f"{tool} {variant}".strip()
        if lacking := [key for key, value in arguments.items() if value is None]:
            self.add("not run", name, f"the model offers no {lacking[0]}")
            return None
        started = time.monotonic()
        answer = pipeline.run_now(self.session, tool, arguments, "doctor").answer
        seconds = f"{time.monotonic() - started:.1f} s"
        code = answer.get("errorCode")
        if code:
            verdict = (
                "not run" if code in _FORBIDDEN else "refused" if code in _REFUSED else "FAILED"
            )
            self.add(verdict, name, f"{seconds}, {code} {_technical(answer['error'])}")
            if code in _LOST_TOUCH:
                raise _Stopped
            return None
        if skipped := answer.get("skipped"):
            seconds += f", left out {answer['skippedCount']} {_technical(str(skipped))}"
        self.add("ok", name, seconds)
        return answer["data"]

    def untried(self) -> list[str]:
        return [
            entry.name
            for entry in self.session.catalogue.values()
            if entry.toolset not in ("stock", "session")
            and "socket" in entry.addins
            and entry.name not in self._named
        ]


def _technical(text: str) -> str:
    return " ".join(list(dict.fromkeys(_TECHNICAL.findall(text)))[:6])


def run(options: Options) -> int:
    session = Session(options)
    if options.addin != "socket":
        raise UsageError("--self-test tries our C#, which runs only through --addin socket.")
    print(f"{NAME} {VERSION} self-test. This report holds no names or values from the model.")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.release()}")
    call = pipeline.new_call(session, "revit_status", {}, "doctor")
    try:
        facts = probe(call)
    except ToolError as error:
        print(f"Scripts do not run: {error.code} {_technical(error.message)}")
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
    except _Stopped:
        print("\nStopped, because Revit did not answer. Close any dialog there.")
    except Exception as error:  # Its text and traceback may hold model data; its place does not.
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(place.filename)} line {place.lineno}"
        report.add("FAILED", "the self-test itself", f"{type(error).__name__} at {where}")
    print(", ".join(f"{count} {verdict}" for verdict, count in report.verdicts.items()))
    return 1 if report.verdicts["FAILED"] else 0
