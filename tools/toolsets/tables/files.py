"""Table files on disk: which paths are taken, and saving that cannot lose a file."""

from __future__ import annotations

import os
import secrets
from collections.abc import Sequence
from pathlib import Path

from ....protocol.errors import ToolError
from ...revit.slots import Value
from . import cells, csv_file, xlsx_read, xlsx_write
from .cells import Sheet

EXPORTED = (".xlsx", ".csv")
IMPORTED = (*EXPORTED, ".xlsm", ".tsv", ".txt")


def table_path(text: str, suffixes: Sequence[str]) -> Path:
    path = Path(os.path.expanduser(text))
    if "\0" in text or not path.is_absolute():
        raise ToolError("invalid_arguments", f"path must be a full path, not {text!r}.")
    if path.suffix.lower() not in suffixes:
        raise ToolError("invalid_arguments", f"path must end in .xlsx or .csv: {path.name!r}.")
    return path


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def check_destination(path: Path, overwrite: bool) -> None:
    """Refuse before Revit is asked for anything."""
    if not os.path.isdir(path.parent):
        raise ToolError("invalid_arguments", f"There is no folder for {path}. Create it first.")
    if os.path.lexists(path) and not overwrite:
        raise _exists(path)


def _exists(path: Path) -> ToolError:
    return ToolError(
        "invalid_arguments",
        f"A file is already at {path}. Choose another name, or pass overwrite: true to replace it.",
    )


def save(
    path: Path, headers: Sequence[str], rows: Sequence[Sequence[Value]], overwrite: bool
) -> None:
    """Write beside `path`, then rename, so that a failure leaves what was there."""
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    ours = []
    try:
        with open(draft, "xb") as file:
            ours.append(draft)
            (xlsx_write if is_workbook(path) else csv_file).write(file, headers, rows)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)  # Claims the name, even against another program.
            ours.append(path)
        os.replace(draft, path)
        ours.clear()
    except FileExistsError as error:
        raise _exists(path) from error
    except OSError as error:
        raise _unusable("write", path, error) from error
    finally:
        for leftover in ours:
            leftover.unlink()


def load(path: Path) -> list[Sheet]:
    try:
        if not path.is_file():
            raise ToolError("invalid_arguments", f"There is no file at {path}. Check the path.")
        if path.stat().st_size > cells.MAX_BYTES:
            raise cells.too_many_bytes()
        return xlsx_read.read(path) if is_workbook(path) else csv_file.read(path)
    except OSError as error:
        raise _unusable("read", path, error) from error


def _unusable(verb: str, path: Path, error: OSError) -> ToolError:
    return ToolError(
        "invalid_arguments",
        f"Could not {verb} {path.name}: {error.strerror}. "
        "Close it if it is open in Excel, or choose another path.",
    )
