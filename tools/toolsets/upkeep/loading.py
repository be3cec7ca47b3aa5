"""load_families."""

from __future__ import annotations

import ntpath
import re
from collections import Counter
from typing import Any

from ....protocol.errors import invalid
from ...addins.script.routines import PARAMETERS, REVIT_FILE, survey
from ...addins.steps.action import action
from ...addins.steps.step import Step
from ...core import schema
from ...core.call import Call
from ...core.results import Json, counted, present, table, table_of
from ...revit.arguments import CHANGE_OPTIONS

_MOST_FAMILIES = 200
_MOST_LISTED = 5000  # Backups included.
_BACKUP = re.compile(r"\.\d{4}\.rfa$", re.IGNORECASE)


@action(
    description="Load .rfa files, or every one in a folder. Says loaded, updated or unchanged for "
    "each. The project's type values are kept unless overwriteParameterValues.",
    arguments={
        "paths": schema.array(
            schema.path(), "Full paths of files or folders", minItems=1, maxItems=_MOST_FAMILIES
        ),
        "includeSubfolders": schema.boolean(default=False),
        "overwriteParameterValues": schema.boolean(default=False),
        **CHANGE_OPTIONS,
    },
    required=["paths"],
    idempotent=True,
    keywords="reload import update library content",
    csharp=[*PARAMETERS, REVIT_FILE, "FamilyLoading.cs", "LoadFamilies.cs"],
)
def load_families(call: Call, arguments: Json) -> Step:
    files = _files(call, arguments["paths"], arguments["includeSubfolders"])
    request = {"files": files, "overwrite": arguments["overwriteParameterValues"]}
    summary = f"Load {counted(len(files), 'family file')}"
    return Step("LoadFamilies", request, summary, _shape, len(files))


def _files(call: Call, paths: list[str], subfolders: bool) -> list[str]:
    if blank := next((path for path in paths if any(letter < " " for letter in path)), None):
        raise invalid(f"{blank!r} is no path. Is a backslash not doubled?")
    listed = survey(
        call, "Steps.LoadFamilies", paths=paths, subfolders=subfolders, most=_MOST_LISTED
    )
    by_name: dict[str, str] = {}
    for path, found in zip(paths, listed):
        if found is None:
            raise invalid(f"Revit finds no {path}. Give a full path.")
        files = [file for file in found if file.lower().endswith(".rfa")]
        files = [file for file in files if file == path or not _BACKUP.search(file)]
        if not files:
            raise invalid(f"{path} is no .rfa file, and holds none.")
        if len(found) == _MOST_LISTED or len(by_name) + len(files) > _MOST_FAMILIES:
            raise invalid(f"One call loads {_MOST_FAMILIES} files at most.")
        for file in sorted(files):
            if (other := by_name.setdefault(ntpath.basename(file).lower(), file)) != file:
                raise invalid(f"{other} and {file} are one family. Give one.")
    return list(by_name.values())


def _shape(families: list[Json], _: Any) -> Json:
    counts = Counter(family["status"] for family in families)
    changes = [[family["name"], *change] for family in families for change in family["changes"]]
    kept = sorted({name for family in families for name in family["nestedKept"]})
    columns = ["family", "type", "parameter", "before", "after"]
    return present(
        headline=f"Load families ({', '.join(f'{n} {status}' for status, n in counts.items())})",
        families=table_of(["id", "name", "status", "newTypes"], families),
        typeValuesChanged=table(columns, changes) if changes else None,
        nestedFamiliesKept=kept or None,
    )
