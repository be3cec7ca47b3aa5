"""How `doctor --self-test` tries these tools."""

from collections.abc import Callable
from typing import Any

from ...core.results import Json
from ...revit.trials import (
    COMMENT,
    WALLS,
    NotTried,
    Subjects,
    Trial,
    Trials,
    guarded_script,
    on_screen,
    seen,
    something,
)

_COMMENT_KEPT = [{"Comments": "Test note"}, {}]
_ONLY_COMMENTED = {"Wall": [{"comments": "Test note", "x": [0, 6000]}, {"x": [0, 4000]}]}
_TWO_TRANSACTIONS = """
foreach (var wall in new FilteredElementCollector(document).OfClass(typeof(Wall)).ToElementIds())
{
    using (var transaction = new Transaction(document, "Self-test"))
    {
        transaction.Start();
        ElementTransformUtils.MoveElement(document, wall, XYZ.BasisX);
        transaction.Commit();
    }
}
"""


def _comment(on: Subjects) -> None:
    on.call("set_parameter", elementId=on.wall, **COMMENT)


def _comment_in_a_local(on: Subjects) -> None:
    on.share()
    _comment(on)


def _comment_and_move(on: Subjects) -> None:
    _comment(on)
    on.call("move_elements", where=WALLS, dxMm=250)


def _undoing(*before: Callable[[Subjects], Any], **more: Any) -> Trial:
    """If Undo takes too little a wall stays moved, and if too much the comment goes."""
    return on_screen(before=lambda on: [step(on) for step in before], model=_ONLY_COMMENTED, **more)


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
    "undo_last": _undoing(
        _comment_and_move,
        lambda on: on.read("ListenForUndo"),
        answer={"undone": lambda entry: str(entry).startswith("MCP")},
        then=seen,
    ),
    "undo_last twice": _undoing(
        _comment_and_move, lambda on: on.call("undo_last"), error="not_editable"
    ),
    "undo_last of two transactions": _undoing(
        _comment, lambda on: on.call("send_code_to_revit", **guarded_script(on, _TWO_TRANSACTIONS))
    ),
    "undo_last after showing": _undoing(
        _comment_and_move,
        lambda on: on.call("select_elements", elementIds=[on.wall]),
        lambda on: on.call("show_elements", elementIds=[on.wall]),
    ),
    "list_instances": NotTried("only RevitModelMcp has it"),
}
