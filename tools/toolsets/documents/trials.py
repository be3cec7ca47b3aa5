"""How `doctor --self-test` tries these tools."""

from typing import Any

from ...core.results import Json
from ...revit.trials import (
    COMMENT,
    ONLY_ACTIVE,
    WALLS,
    NotTried,
    Subjects,
    Trial,
    Trials,
    something,
)

_COMMENT_KEPT = [{"Comments": "Test note"}, {}]


def _comment(on: Subjects) -> None:
    on.call("set_parameter", elementId=on.wall, **COMMENT)


def _comment_in_a_local(on: Subjects) -> None:
    on.share()
    _comment(on)


def _walls_in(on: Subjects, name: str) -> Any:
    """As the file has them."""
    on.call("close_document")
    on.call("open_document", path=on.file(name))
    return on.call("query_elements", **WALLS, fields=["Comments"], document=on.file(name))["rows"]


def _is_open(on: Subjects, answer: Json) -> bool:
    listed = on.call("documents", document=None)["documents"]
    return any(one["title"] == answer["document"] for one in listed)


TRIALS: Trials = {
    "list_changes": Trial(
        lambda on: {"elementId": on.wall, "limit": 1, "document": None},
        {"rows": [{"tool": "set_parameter", "outcome": "done", "values": something}]},
        before=_comment,
    ),
    "save_document": Trial(
        lambda on: {"saveAs": on.file("Test.rvt")},
        _COMMENT_KEPT,
        before=_comment,
        then=lambda on, _: _walls_in(on, "Test.rvt"),
    ),
    "open_document": Trial(
        lambda on: {"path": on.neighbour()}, {"title": something, "active": False}
    ),
    "close_document": Trial(answer=False, then=_is_open),
    "sync_document": Trial(
        lambda _: {"comment": "Test"},
        _COMMENT_KEPT,
        before=_comment_in_a_local,
        then=lambda on, _: _walls_in(on, "Test central.rvt"),
    ),
    "reload_links": Trial(
        lambda on: {"links": [on.link]},
        {"rows": [{"status": "Loaded"}]},
        {"RevitLinkInstance": [{"loaded": True}]},
    ),
    "export_nwc": Trial(lambda on: {"path": on.file("Test.nwc")}, files={"Test.nwc": b""}),
    "undo_last": NotTried(ONLY_ACTIVE, Trial(error="wrong_document")),
    "list_instances": NotTried("only RevitModelMcp has it"),
}
