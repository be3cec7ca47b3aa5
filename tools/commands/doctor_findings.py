"""One thing that `doctor` found, and how it is printed."""

from __future__ import annotations

from typing import NamedTuple

OK = "ok"
NOTE = "note"  # Worth knowing, and nothing is broken.
PROBLEM = "PROBLEM"


class Finding(NamedTuple):
    level: str
    text: str
    command: str = ""  # On a line of its own, so that it can be copied.

    def __str__(self) -> str:
        line = f"{self.level:<8} {self.text}"
        return f"{line}\n{'':<11}{self.command}" if self.command else line


NO_MODEL = Finding(PROBLEM, "No model is open in Revit. Open one, then run doctor again.")
