"""Saving a table in a way that cannot lose a file."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import IO

from ....protocol.errors import ToolError, invalid
from ...core.spreadsheets.grid import is_workbook, unusable
from ...revit.slots import Value
from . import csv_write, xlsx_write

EXPORTED = (".xlsx", ".csv")


def check_destination(path: Path, overwrite: bool) -> None:
    """Refuse before Revit is asked for anything."""
    if not os.path.isdir(path.parent):
        raise invalid(f"There is no folder for {path}. Create it first.")
    if os.path.lexists(path) and not overwrite:
        raise _exists(path)


def _exists(path: Path) -> ToolError:
    return invalid(
        f"A file is already at {path}. Choose another name, or pass overwrite: true to replace it."
    )


def save(
    path: Path,
    headers: Sequence[str],
    rows: Sequence[Sequence[Value]],
    overwrite: bool,
    plain: bool,
    is_expendable: Callable[[Path], bool],
) -> Path | None:
    """Write beside `path`, then rename, so that a failure leaves what was there.

    Returns the copy that was kept of a replaced file, unless that was expendable.
    """
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    ours = []
    kept = None
    try:
        with open(draft, "xb") as file:
            ours.append(draft)
            (xlsx_write if is_workbook(path) else csv_write).write(file, headers, rows, plain)
            _to_disk(file)
        if not overwrite:
            path.touch(exist_ok=False)  # Claims the name, even against another program.
            ours.append(path)
        elif path.is_file() and not is_expendable(path):
            names = (path.with_name(f"{path.stem} (old {n}){path.suffix}") for n in count(1))
            kept = next(name for name in names if not os.path.lexists(name))
            kept.touch(path.stat().st_mode | 0o200, exist_ok=False)  # As private as it was.
            ours.append(kept)
            with open(path, "rb") as old, open(kept, "wb") as copy:
                shutil.copyfileobj(old, copy)
                _to_disk(copy)
        os.replace(draft, path)
        ours.clear()
        return kept
    except FileExistsError as error:
        raise _exists(path) from error
    except OSError as error:
        raise unusable("write", path, error) from error
    finally:
        for leftover in ours:
            leftover.unlink()


def _to_disk(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
