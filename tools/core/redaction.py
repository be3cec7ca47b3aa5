"""`--redact-paths`: every path in an answer becomes its last part, in fields and in prose."""

from __future__ import annotations

import os
import re
from typing import Any

from .destinations import SPREADSHEET_ENDINGS
from .results import LISTS, Rows, is_table

_NAME = r'[^\\/:*?"<>|\r\n]{1,255}(?<! )'
_OTHER_ENDINGS = r"\.(?:rvt|rfa|rte|rft|dwg|dxf|dgn|ifc|nwc|rcp|pdf|png|jpg|xml|json|html)"
_EXTENSION = "(?i:" + "|".join([*map(re.escape, SPREADSHEET_ENDINGS), _OTHER_ENDINGS]) + r")\b"
# In "a.rvt holds 1/2" the path has ended, and the slash belongs to the sentence.
_FOLDER = rf"(?:(?![^\\/]{{0,255}}{_EXTENSION}[.,;')]* ){_NAME}[\\/]{{1,4}})"
_FOLDERS = [
    rf"(?:\\\\\?\\)?(?<![A-Za-z0-9])[A-Za-z]:[\\/]+{_FOLDER}*",  # C:\a\b\
    rf"(?:\\\\(?:\?\\)?|(?<![\w.])\.\.?\\)\\*{_FOLDER}*",  # \\server\share\ and ..\a\
    rf"(?<![\w:/.])(?://(?=\w)|\.\./){_FOLDER}*",  # //server/share/ and ../a/
    rf"(?i:RSN|BIM 360|A360|Autodesk Docs|ACC|cld|file):/{{2,3}}(?:[A-Za-z]:/)?{_FOLDER}*",
    # Links\a\ and %TEMP%\a\ are known by the file that follows.
    rf"(?<![\w%~$.-])[\w%~$.-]{{0,255}}\\{{1,2}}{_FOLDER}{{0,30}}(?={_NAME}{_EXTENSION})",
]
if os.name != "nt":
    _FOLDERS.append(rf"(?<![\w:/.)\]])/(?=\S){_FOLDER}+")
_FOLDERS_IN_PROSE = re.compile("|".join(_FOLDERS))
# A key with a space is a user's own, such as the parameter Egress Path.
_PATH_KEY = re.compile(r"(?i)\S*(path|folder|directory)|saved")


def redact(value: Any, key: str = "") -> Any:
    if isinstance(value, str):
        if _PATH_KEY.fullmatch(key):
            return re.split(r"[\\/]", value.rstrip("\\/"))[-1]
        return _FOLDERS_IN_PROSE.sub("", value)
    if isinstance(value, dict):
        if is_table(value):
            return _redact_table(value)
        return {redact(name): redact(member, str(name)) for name, member in value.items()}
    if isinstance(value, LISTS):
        return Rows(value, lambda item: redact(item, key))
    return value


def _redact_table(table: dict[str, Any]) -> dict[str, Any]:
    columns = [str(column) for column in table["columns"]]

    def redact_row(row: Any) -> Any:
        if isinstance(row, (list, tuple)) and len(row) == len(columns):
            return [redact(cell, column) for cell, column in zip(row, columns)]
        return redact(row)

    return {**redact({**table, "rows": None}), "rows": Rows(table["rows"], redact_row)}
