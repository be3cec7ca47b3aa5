"""Where no tool may write: the scripts folder, since a file there becomes a reviewed tool."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from ...protocol.errors import ToolError
from .options import Options
from .record import READ, Tool

# Going by the argument's name covers a new exporter without its author's help.
_DESTINATIONS = ("path", "saveAs", "folder")


def check_destinations(options: Options, tool: Tool, arguments: dict[str, Any]) -> None:
    if tool.effect != READ:
        for name in (*_DESTINATIONS, tool.saves_to):
            if name and isinstance(arguments.get(name), str):
                check_destination(options, arguments[name])


def check_destination(options: Options, path: str) -> None:
    if options.scripts_dir and _is_within(path, options.scripts_dir):
        raise ToolError(
            "policy_blocked",
            f"{path} is in the folder of the office's scripts, where no tool may write. "
            "Nothing was written. Choose another folder.",
        )


def _is_within(path: str, folder: str) -> bool:
    given = Path(os.path.expanduser(path.replace("\0", "")))
    # A link in the folder may be replaced, and a link elsewhere may lead into it.
    ends = (Path(os.path.realpath(given)), Path(os.path.realpath(given.parent)))
    real = Path(os.path.realpath(folder))
    return any(_is_same(place, real) for end in ends for place in (end, *end.parents))


def _is_same(one: Path, other: Path) -> bool:
    try:
        # A share has many names. Some give every file the number 0.
        return one == other or (one.samefile(other) and one.stat().st_ino != 0)
    except OSError:
        return False
