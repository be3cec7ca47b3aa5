"""File names that Windows takes, and that differ from each other."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ....protocol.errors import ToolError, invalid
from ...core.destinations import full_path

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]')
_DEVICE = re.compile(r"^(CON|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³])(?= *(\.|$))", re.IGNORECASE)
# Windows allows 259 characters, and the file is first written one folder deeper.
_LONGEST_PATH = 248


class Wanted(NamedTuple):
    """One file to make."""

    name: str  # With its extension.
    views: list[int]
    source: str  # What a person calls its content.


def file_name(text: str, kind: str) -> str:
    stem = re.sub(rf"(?i)\.{kind}$", "", _FORBIDDEN.sub("-", text).strip()).rstrip(". ")
    if not stem:
        raise _refusal(f"'{text}' leaves no file name.")
    return _DEVICE.sub(r"\1_", stem) + f".{kind}"


def folder_at(text: str) -> Path:
    """It may be new, if its parent is there."""
    folder = full_path(text)
    if not os.path.isdir(folder if os.path.lexists(folder) else folder.parent):
        raise _refusal(f"{folder} is no folder, and cannot be made there.")
    return folder


def check_names(folder: Path, files: Sequence[Wanted]) -> None:
    taken: dict[str, Wanted] = {}
    for file in files:
        first = taken.setdefault(unicodedata.normalize("NFC", file.name).lower(), file)
        if first is not file:
            raise _refusal(
                f"'{first.source}' and '{file.source}' would both be called '{file.name}'. "
                "Put a field in name that tells them apart, or {#} to count."
            )
        if len(str(folder / file.name)) > _LONGEST_PATH:
            raise _refusal(
                f"The path of '{file.name[:80]}' is over {_LONGEST_PATH} characters. "
                "Shorten the name or the folder."
            )
        if os.path.isdir(folder / file.name):
            raise _refusal(f"A folder is already called '{file.name}'.")


def _refusal(reason: str) -> ToolError:
    return invalid(f"{reason} Nothing was written.")
