"""Saving a table, and keeping the file that it replaces if that may hold work."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from ...core.destinations import new_file, to_disk
from ...core.spreadsheets.grid import is_workbook
from ...revit.slots import Value
from . import csv_write, xlsx_write


def save(
    path: Path,
    headers: Sequence[str],
    rows: Sequence[Sequence[Value]],
    overwrite: bool,
    plain: bool,
    is_expendable: Callable[[Path], bool],
) -> Path | None:
    """Returns the copy that was kept of a replaced file, unless that was expendable."""
    kept = None
    with ExitStack() as on_failure:
        with new_file(path, overwrite) as file:
            (xlsx_write if is_workbook(path) else csv_write).write(file, headers, rows, plain)
            if overwrite and path.is_file() and not is_expendable(path):
                names = (path.with_name(f"{path.stem} (old {n}){path.suffix}") for n in count(1))
                kept = next(name for name in names if not os.path.lexists(name))
                kept.touch(path.stat().st_mode | 0o200, exist_ok=False)  # As private as it was.
                on_failure.callback(kept.unlink)
                with open(path, "rb") as old, open(kept, "wb") as copy:
                    shutil.copyfileobj(old, copy)
                    to_disk(copy)
        on_failure.pop_all()
    return kept
