"""MCP prompts: ready-made requests that a user picks from the client's menu."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...protocol.errors import INVALID_PARAMS, RpcError


class _Prompt(NamedTuple):
    description: str
    arguments: dict[str, str]
    text: str


_PROMPTS = {
    "model_audit": _Prompt(
        "Audit the open model: health, warnings, links and coordinates.",
        {},
        "Audit the open Revit model without changing it. Call model_health, list_warnings and "
        "links_status, then shared_coordinates through call_read_tool. Name the document. "
        "Report the findings by importance, each with its count, a few element ids and the fix. "
        "List everything in `skipped` as not checked.",
    ),
    "parameter_completeness": _Prompt(
        "Check how completely parameters are filled in.",
        {
            "categories": "Categories, such as: Doors, Walls",
            "parameters": "Parameters, such as: Mark, Fire Rating",
        },
        "Check parameter completeness in the open Revit model without changing it. Call "
        "parameter_fill_check through call_read_tool.\n"
        "Categories: {categories}\nParameters: {parameters}\n"
        "For each parameter and category report filled, empty and missing, with sample ids. "
        "Missing means that the element has no such parameter. Offer export_table for filling "
        "the gaps in Excel.",
    ),
    "issue_drawings": _Prompt(
        "Take a sheet list to issued PDFs: views, sheets, a revision and named files.",
        {
            "sheets": "The sheet list: the path of a workbook or CSV, or numbers and names",
            "folder": "The full path of the folder for the PDFs",
        },
        "Issue a drawing set from the open Revit model.\nSheet list: {sheets}\nFolder: {folder}\n"
        "Look up create_views, create_sheets, place_views and add_revision with "
        "search_tools, and call them through call_write_tool. Compare the list with list_views, "
        "and show me which views and sheets you would add. Ask me for the revision's description "
        "and date. Once I agree, make what is missing, add the revision, and check a sheet with "
        "export_view. Then call export_files with format pdf: first with dryRun, to show me the "
        "file names. Never pass a confirmToken before I have agreed to its plan. Report the files "
        "made, and whatever did not fit or was not made.",
    ),
}


def definitions() -> list[Any]:
    return [
        {
            "name": name,
            "description": prompt.description,
            "arguments": [
                {"name": argument, "description": meaning, "required": True}
                for argument, meaning in prompt.arguments.items()
            ],
        }
        for name, prompt in _PROMPTS.items()
    ]


def render(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    if name not in _PROMPTS:
        raise RpcError(INVALID_PARAMS, f"Unknown prompt. There are: {', '.join(_PROMPTS)}")
    prompt = _PROMPTS[name]
    for argument in prompt.arguments:
        if not isinstance(arguments.get(argument), str) or not arguments[argument].strip():
            raise RpcError(INVALID_PARAMS, f"{name} needs the text argument {argument}")
    content = {"type": "text", "text": prompt.text.format_map(arguments)}
    return {"description": prompt.description, "messages": [{"role": "user", "content": content}]}
