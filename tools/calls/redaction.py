"""`--redact-paths`: every path in an answer becomes its last part, in fields and in prose."""

from __future__ import annotations

import os
import re
from typing import Any

from revit_mcp_stdio.tools.calls.results import Rows

_NAME = r'[^\\/:*?"<>|\r\n]{1,255}'
_FOLDERS = [
    rf"(?:\\\\\?\\)?(?<![A-Za-z0-9])[A-Za-z]:[\\/]+(?:{_NAME}[\\/]+)*",  # C:\a\b\
    rf"(?:\\\\(?:\?\\)?|(?<![\w.])\.\.?\\)\\*(?:{_NAME}\\+)*",  # \\server\share\ and ..\a\
    rf"(?:RSN|BIM 360|Autodesk Docs|ACC|file):/{{2,3}}(?:[A-Za-z]:/)?(?:{_NAME}/)*",
]
if os.name != "nt":
    _FOLDERS.append(rf"(?<![\w:/.)\]])/(?=\S)(?:{_NAME}/)+")
_FOLDERS_IN_PROSE = re.compile("|".join(_FOLDERS))
_PATH_KEY = re.compile(r"(?i)(path|folder|directory)$|^saved$")


def redact(value: Any, key: str = "") -> Any:
    if isinstance(value, str):
        if _PATH_KEY.search(key):
            return re.split(r"[\\/]", value.rstrip("\\/"))[-1]
        return _FOLDERS_IN_PROSE.sub("", value)
    if isinstance(value, dict):
        if isinstance(value.get("columns"), list) and isinstance(value.get("rows"), (list, Rows)):
            return _redact_table(value)
        return {redact(name): redact(member, str(name)) for name, member in value.items()}
    if isinstance(value, (list, tuple, Rows)):
        return Rows(value, lambda item: redact(item, key))
    return value


def _redact_table(table: dict[str, Any]) -> dict[str, Any]:
    columns = [str(column) for column in table["columns"]]

    def redact_row(row: Any) -> Any:
        if isinstance(row, (list, tuple)) and len(row) == len(columns):
            return [redact(cell, column) for cell, column in zip(row, columns)]
        return redact(row)

    return {**redact({**table, "rows": None}), "rows": Rows(table["rows"], redact_row)}
