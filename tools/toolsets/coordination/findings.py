"""What the audit's tools share: one model throughout, and long lists kept behind a handle."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ....protocol.errors import invalid
from ...addins.reading.engine import fact, read_model
from ...addins.script.slices import ModelState
from ...core.call import Call
from ...core.paging import Pages
from ...core.redaction import redact
from ...core.results import Json

CLOSED = "Revit may not have loaded the elements of a closed workset."
_EDITED = "The model was edited during the audit, so its parts describe different moments."


class Audited(NamedTuple):
    title: str
    key: str
    closed_worksets: list[str]
    state: ModelState

    def note_edits(self, call: Call, latest: ModelState | None) -> None:
        """An audit is many reads, each true of its own moment."""
        if latest != self.state and all(gap["reason"] != _EDITED for gap in call.skipped):
            call.skip("one state of the model", _EDITED)


def skip_closed(call: Call, worksets: list[str]) -> None:
    for name in worksets:
        call.skip(f"workset '{name}'", CLOSED)


def audited_model(call: Call) -> Audited:
    answers = read_model(call, worksets=fact("worksets"))
    closed = [one["name"] for one in answers["worksets"] if not one["isOpen"]]
    return Audited(answers.title, answers.key, closed, answers.state)


@contextmanager
def gaps_of(call: Call, subject: str) -> Iterator[None]:
    """Whatever is skipped inside says which part of the audit it belongs to."""
    start = len(call.skipped)
    try:
        yield
    finally:
        for entry in call.skipped[start:]:
            entry["what"] = f"{subject}: {entry['what']}"


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise invalid(f"Could not read {path}: {error.strerror}.") from None


def behind_handle(call: Call, listing: Json) -> Json:
    """The total and a handle for get_result."""
    if not (call.takes_handles and listing["total"]):
        return listing
    shown = redact(listing) if call.options.redact_paths else listing
    page = call.session.state(Pages).first_page(shown, 0)
    return {"total": listing["total"], "handle": page["handle"]}
