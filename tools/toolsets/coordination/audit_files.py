"""The files of an audit. None is ever replaced: last week's cannot be made again."""

from __future__ import annotations

import os
import time
from pathlib import Path

from ....protocol.errors import invalid


def full_path(text: str) -> Path:
    path = Path(os.path.expanduser(text.strip()))
    if "\0" in text or not path.is_absolute():
        raise invalid(f"A full path is needed, not {text!r}.")
    return path


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise invalid(f"Could not read {path}: {error.strerror}.") from None


def new_path(text: str, suffix: str) -> Path:
    """Where to save, checked before Revit is asked. `{date}` in the file's name is today."""
    path = full_path(text)
    if not path.name.lower().endswith(suffix):
        raise invalid(f"path must end in {suffix}: {path.name!r}.")
    path = path.with_name(path.name.replace("{date}", time.strftime("%Y-%m-%d")))
    if not os.path.isdir(path.parent):
        raise invalid(f"There is no folder for {path}. Create it first.")
    if os.path.lexists(path):
        raise invalid(f"{path} exists, and is kept. Choose another name.")
    return path


def write_new(path: Path, content: bytes) -> None:
    is_ours = False
    try:
        with open(path, "xb") as file:
            is_ours = True
            file.write(content)
    except OSError as error:
        if is_ours:
            path.unlink()
        raise invalid(f"Could not write {path}: {error.strerror}.") from None
