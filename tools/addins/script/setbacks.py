"""What a reply means when it is not the answer to our message. It may be another client's."""

from __future__ import annotations

import re
from typing import Any

from ....protocol.errors import ToolError, no_document
from ....protocol.socket.messages import english

NO_SCRIPTS = ("command_disabled", "unsupported")  # They are switched off, or cannot run.

# NullReferenceException's message, in the languages that .NET Framework may speak.
_NULL_REFERENCE = re.compile(
    "Object reference not set|Objektverweis|référence d'objet|Referencia a objeto"
    "|Riferimento a un oggetto|Referência de objeto|Ссылка на объект|未将对象引用|オブジェクト参照"
)
# Add-in v1.0.0 starts a transaction before any script, and these are Revit's refusals.
_NO_TRANSACTION = re.compile("Cannot modify the document|Starting a new transaction is not perm")
_OLD_COMMAND_SET = (
    "the add-in has the old command set, {}. Update to mcp-servers-for-revit v1.0.0 or later"
)
# Builds on which our runtime can never load, by their words.
_UNFIT_BUILDS = {
    "Operation is not supported on this platform": _OLD_COMMAND_SET.format(
        "whose compiler does not work in Revit 2025 or later"
    ),
    r"\nLine \d+: .*\bnameof\b": _OLD_COMMAND_SET.format("which compiles only C# 5"),
    r"запрещённый API: ([\w.]+)": r"this build of the add-in forbids \1, which our script runner "
    "needs. Install a build without that ban, such as mcp-servers-for-revit v1.0.0",
}


def scripts_broken(reason: str) -> ToolError:
    return ToolError(
        "unsupported",
        f"Scripts cannot run in this Revit: {reason[:600].rstrip('. ')}. The stock tools, such as "
        "ai_element_filter, need no scripts and still work: find them with search_tools.",
    )


def diagnose(result: Any, *, shared: bool, runtime_loaded: bool) -> tuple[str, ToolError]:
    """The kind of setback, and what to say if it persists."""
    failed = isinstance(result, dict) and not result.get("success") and result.get("errorMessage")
    crossed = ToolError(
        "busy",
        "The add-in keeps answering with results that are not our script's, so another program "
        "is taking our turn. Close that program, then try again.",
    )
    if not failed:
        return "crossed", crossed
    text = english(str(result["errorMessage"])).removeprefix("Execution failed: ")
    # With no document the add-in fails before it clears the previous script's result.
    if result.get("result") is not None or _NULL_REFERENCE.search(text):
        return "no_document", no_document()
    if _NO_TRANSACTION.match(text):
        return "no_transaction", ToolError(
            "revit_error",
            "The active document is read-only, and this add-in starts a transaction for every "
            f"script, so nothing ran. Finish the edit in Revit, or open a copy. Revit said: {text}",
        )
    if "\nLine 0: " in text:
        detail = text.partition("\nLine 0: ")[2].partition("\n")[0]
        return "references", scripts_broken(
            "assemblies that other add-ins loaded clash in the compiler, and Revit must be "
            f"restarted without one of them ({detail})"
        )
    for words, reason in _UNFIT_BUILDS.items():
        if found := re.search(words, text):
            return "failed" if runtime_loaded else "unfit", scripts_broken(found.expand(reason))
    if shared:
        return "failed", crossed
    return "unchanging", scripts_broken(
        f"the add-in fails on our script ({' '.join(text.split())})"
    )
