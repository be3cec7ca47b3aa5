"""Words for the states of a document that make a job fail. Our C# only names them."""

from __future__ import annotations

from typing import Any

_REFUSALS = {
    "modifiable": (
        "busy",
        "Revit has a transaction open that is not ours, so nothing was run. "
        "Finish the current edit in Revit and try again.",
    ),
    "closed": ("wrong_document", "The model was closed meanwhile."),
    "keptAsItIs": ("not_editable", "'{}' was opened as read_only_local."),
    "notActive": ("wrong_document", "This works only in the active document, and '{}' is not."),
    "readOnly": (
        "revit_error",
        "The document is read-only, so nothing was run. "
        "Finish the current edit in Revit, or open a copy that can be changed.",
    ),
}


def explain(report: dict[str, Any]) -> None:
    error = report.get("error")
    if error and error["code"] in _REFUSALS:
        error["code"], words = _REFUSALS[error["code"]]
        error["message"] = words.format(report.get("document"))
    if error and report.get("family"):
        report["warnings"].insert(0, "The document is a family, not a project.")
