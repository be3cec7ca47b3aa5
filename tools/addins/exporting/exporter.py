"""Exporting file by file: into a fresh folder, checked there, and then moved into place.

Revit overwrites without asking and can fail without throwing, so it never sees the real folder.
"""

from __future__ import annotations

import filecmp
import os
import secrets
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ....protocol.errors import ToolError, invalid
from ...core.call import Call
from ...core.confirmation import approved_plans, question_about
from ...core.results import Json, counted, present, table
from ...core.suggestions import first_few
from ..script.lost_writes import forget_lost_write
from ..script.routines import DRAWINGS, change, change_for_good
from . import formats
from .naming import Wanted, check_names

EXPORTING = (
    "addins/shared/Lookup.cs",
    DRAWINGS,
    "addins/pictures/Png.cs",
    "addins/exporting/Export.cs",
)
_COLUMNS = ("file", "bytes")


class Exporter:
    def __init__(
        self,
        call: Call,
        revit: Json,
        kind: str,
        settings: Json,
        folder: Path,
        files: Sequence[Wanted],
    ) -> None:
        """`revit` is the answer of ExportSurvey. Whatever can be refused beforehand is, here."""
        formats.require_support(kind, settings, revit)
        for view in revit["views"]:
            if kind in formats.OF_THE_MODEL and not view["is3d"]:
                raise invalid(f"'{view['name']}' is not a 3D view.")
            if not view["prints"]:
                raise invalid(
                    f"Revit cannot export '{view['number'] or view['name']}'. A schedule must be "
                    "on a sheet, and a placeholder must become a real sheet. Nothing was written."
                )
        check_names(folder, files)
        self.call, self.kind, self.settings = call, kind, settings
        self.title, self.folder, self.files = revit["title"], folder, files
        self.old = {file.name: stamp for file in files if (stamp := _stamp(folder / file.name))}
        self.made: list[tuple[str, int]] = []
        self.beside: list[str] = []
        self.warnings: list[str] = []

    def question(self) -> Json | None:
        """The plan, if files would be replaced and the user has not yet agreed to that."""
        approved = approved_plans(self.call)
        if self.call.arguments["dryRun"] or not (self.old or approved):
            return None
        named = first_few(self.old)
        also = ", with their pictures and plot settings" * (self.kind == "dwg")
        sentence = f"Replace {counted(len(self.old), 'file')} in {self.folder}{also}: {named}."
        facts = [self.title, self.files, self.old]
        return question_about(self.call, approved, facts, sentence, {"replaces": [*self.old]})

    def run(self) -> Json:
        """Stops at the first failure, whose error says which files were made."""
        is_new = not self.folder.exists()
        try:
            for number, file in enumerate(self.files, 1):
                self.call.progress = f"Exporting {number} of {len(self.files)}"
                self._make(file)
        except (ToolError, OSError) as error:
            if is_new:
                with suppress(OSError):  # It stays if it holds anything.
                    self.folder.rmdir()
            raise self._stopped(error) from None
        return self._report()

    def _make(self, file: Wanted) -> None:
        call = self.call
        # Each file has the whole --timeout, and others get their turn at Revit in between.
        call.close()
        call.deadline = time.monotonic() + call.options.timeout
        call.check_wanted(write=True)
        # Not mkdtemp: on Windows its files would stay unreadable for colleagues once moved.
        fresh = self.folder / f".{secrets.token_hex(4)}"
        fresh.mkdir(parents=True)
        try:
            self._export(file, fresh)
            written = self._checked(file, fresh)
            size = written.stat().st_size
            self._move(written, file.name)
            self.made.append((file.name, size))
            for companion in sorted(fresh.iterdir()):
                self._move_companion(companion, file)
        finally:
            shutil.rmtree(fresh, ignore_errors=True)

    def _export(self, file: Wanted, fresh: Path) -> None:
        request = {
            "edits": False,
            "format": self.kind,
            "folder": str(fresh),
            "name": Path(file.name).stem,
            "views": file.views,
            "settings": self.settings,
        }
        if self.kind == "ifc":  # The only format that needs a transaction.
            outcome = change(self.call, "Export", request, undo_name="IFC", dry_run=True)
        else:
            outcome = change_for_good(self.call, "Export", request)
        self.warnings += [text for text in outcome.warnings if text not in self.warnings]
        if outcome.value:
            raise ToolError("revit_error", f"Revit failed to export it. {outcome.value}")

    def _checked(self, file: Wanted, fresh: Path) -> Path:
        found = [path for path in fresh.iterdir() if path.suffix.lower() == f".{self.kind}"]
        found = [path for path in found if path.name == file.name] or found
        if len(found) != 1:
            raise ToolError("revit_error", f"Revit wrote {len(found)} such files instead of one.")
        if defect := formats.defect(self.kind, found[0], len(file.views)):
            raise ToolError("revit_error", defect)
        return found[0]

    def _move(self, written: Path, name: str) -> None:
        target = self.folder / name
        if _stamp(target) not in (None, self.old.get(name)):
            raise ToolError(
                "stale_plan", "Someone saved a file of that name meanwhile. It is kept."
            )
        os.replace(written, target)

    def _move_companion(self, companion: Path, file: Wanted) -> None:
        """A DWG refers to its pictures and plot settings by name."""
        target = self.folder / companion.name
        agreed = file.name in self.old and companion.name.startswith(Path(file.name).stem)
        if agreed or not os.path.lexists(target):
            os.replace(companion, target)
            self.beside.append(target.name)
        elif not filecmp.cmp(companion, target, shallow=False):
            reason = f"{file.name} refers to it, but another file has that name, and is kept."
            self.call.skip(target.name, reason)

    def _report(self) -> Json:
        replaced = [name for name, _ in self.made if name in self.old]
        return {
            "document": self.title,
            "folder": str(self.folder),
            **table(_COLUMNS, self.made),
            **present(
                replaced=replaced or None,
                companions=self.beside or None,
                warnings=self.warnings or None,
            ),
        }

    def _stopped(self, error: ToolError | OSError) -> ToolError:
        if isinstance(error, OSError):
            advice = "Close it if it is open in a viewer, and check that you may write there."
            error = invalid(f"{error.strerror}. {advice}")
        elif error.code == "outcome_unknown":
            # Only we put a file in its place, so whatever Revit still does, it is not made.
            forget_lost_write(self.call, error)
            error = ToolError("revit_error", f"{error.cause}. Export it again once Revit answers.")
        rest = self.files[len(self.made) :]
        at = (rest or self.files[-1:])[0].name
        return ToolError(
            error.code,
            f"Made {len(self.made)} of {counted(len(self.files), 'file')}, and stopped at "
            f"'{at}'. {error.message}",
            {**self._report(), "notMade": [file.source for file in rest]},
        )


def _stamp(path: Path) -> tuple[int, int] | None:
    if not os.path.lexists(path):
        return None
    status = path.lstat()
    return status.st_size, status.st_mtime_ns
