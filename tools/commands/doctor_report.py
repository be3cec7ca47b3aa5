"""The report of `doctor --self-test`.

It is meant to be sent to us, so it never repeats Revit's text, which can name anything in the
model. It holds tool names, error codes, and the words that `_TECHNICAL` picks out.
"""

from __future__ import annotations

import re
import time
from collections import Counter
from typing import Any

from ..core import pipeline
from ..core.session import Session

_TECHNICAL = re.compile(
    r"\b\w+\.cs line \d+(?:: CS\d{4}\b)?"  # Our file and line; the compiler's code.
    r"|\b[A-Z][A-Za-z]*Exception(?=:)|(?<=\()[A-Z][A-Za-z]*Error(?=\))"  # From C#; from Python.
)
_FORBIDDEN = ("read_only", "policy_blocked")
_REFUSED = ("invalid_arguments", "not_editable")  # Our C# ran, and found the subject unsuitable.
_LOST_TOUCH = ("outcome_unknown", "timeout", "busy", "revit_unreachable", "connection_lost")


class Stopped(Exception):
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
            self.add(verdict, name, f"{seconds}, {code} {technical(answer['error'])}")
            if code in _LOST_TOUCH:
                raise Stopped
            return None
        if skipped := answer.get("skipped"):
            seconds += f", left out {answer['skippedCount']} {technical(str(skipped))}"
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


def technical(text: str) -> str:
    return " ".join(list(dict.fromkeys(_TECHNICAL.findall(text)))[:6])
