"""The file with which a user turns writes off while the server runs."""

from __future__ import annotations

import os

from ...protocol.errors import ToolError

GATE_FILE = "read-only"


def closed_gate(data_dir: str, consequence: str) -> ToolError | None:
    gate = os.path.join(data_dir, GATE_FILE)
    # Notepad adds .txt, and Explorer hides that it did.
    if not (os.path.lexists(gate) or os.path.lexists(gate + ".txt")):
        return None
    return ToolError(
        "read_only",
        f"Writes are off while the file {gate} exists. {consequence} "
        "Only the user may remove that file.",
    )
