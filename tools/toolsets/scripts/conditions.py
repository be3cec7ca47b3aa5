"""Refuses a script whose work `#if` switches off. Only the compiler knows which symbols are set."""

from __future__ import annotations

import re

from ...addins.script.csharp import tokens
from ...addins.script.programs import SCRIPT_FILE
from .entry_points import EMPTY_RETURNS, EntryPoint, statements_in
from .outline import Item
from .repairs import shape_of

_BRANCH = re.compile(r"#\s*(?:if|elif|else|endif)\b")
_START = "goto McpStatements;"
_REFUSAL = (
    'throw new System.Exception("Nothing ran: #if switches the script off. Remove the #if. '
    'DEBUG is not defined.");'
)


def start_and_entry(code: str, items: list[Item], entry: EntryPoint | None) -> dict[str, str]:
    """The parts of Script.cs that start the script and call its entry point."""
    call = entry.statement if entry else ""
    branches = [t for t in tokens(code) if t.kind == "directive" and _BRANCH.match(t.text)]
    if not branches:
        return {"start": _START, "entry": call}
    shape = shape_of(code)
    work = [" "] * len(code)
    for start, end in entry.bodies if entry else _statement_spans(items, branches[-1].end):
        work[start:end] = shape[start:end]

    def where_there_is_work(statement: str) -> str:
        """The script's branches, each on its own line number, with `statement` for their code."""
        parts, position = [f'#line 1 "{SCRIPT_FILE}"'], 0
        for start, text in [*((branch.start, branch.text) for branch in branches), (len(code), "")]:
            breaks = code.count("\n", position, start) - bool(position)
            has_work = "".join(work[position:start]).strip()
            parts += ["\n", statement if has_work else "", "\n" * breaks, text]
            position = start + len(text)
        return "".join(parts)

    line = code.count("\n", 0, branches[0].start) + 1
    refusal = f'\n#line {line} "{SCRIPT_FILE}"\n{_REFUSAL}\n#line default'
    return {
        "start": where_there_is_work(_START) + refusal,
        "entry": call and where_there_is_work(f"{call} return null;") + "\n#line default",
    }


def _statement_spans(items: list[Item], last_branch: int) -> list[tuple[int, int]]:
    """Without fields, plain variables, and a `return null;` that only closes the script."""
    return [
        (item.start, item.end)
        for item in statements_in(items)
        if (not item.variable or (item.is_local and "(" in item.tokens))
        and not (item.head in EMPTY_RETURNS and item.start > last_branch)
    ]
