"""The pages of docs/ that are written from the tool records and the options."""

import json
import re

from revit_mcp_stdio.tools.commands.main import default_of
from revit_mcp_stdio.tools.core.catalogue import TOOLSETS
from revit_mcp_stdio.tools.core.options import OPTIONS, variable_of

EFFECTS = {
    "read": "Reads",
    "local": "Leaves the model alone; writes a file or shows a dialog",
    "write": "Writes",
}
BOUNDS = {
    "minimum": "at least {}",
    "exclusiveMinimum": "over {}",
    "maximum": "at most {}",
    "minItems": "{} or more items",
    "maxItems": "at most {} items",
}

TOOLS_OPENING = """# Tools

Written by `make generate` from the tool records.

`tools/list` shows the tools marked **core** unless `--toolsets` says otherwise. The others are
found with `search_tools` and run by name, or through `call_read_tool` and `call_write_tool`.
Required arguments are bold. On the `job` add-in every Revit tool also takes `processId`, to
choose among open Revits.
"""


def _is_point(schema):
    return list(schema.get("properties", ())) == ["x", "y", "z"]


def _type_of(schema):
    if "anyOf" in schema:
        return " or ".join(map(_type_of, schema["anyOf"]))
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    if schema["type"] == "array":
        return f"list of {_type_of(schema['items'])}"
    return "`{x, y, z}`" if _is_point(schema) else schema["type"]


def _argument_rows(schema, prefix=""):
    for name, member in schema.get("properties", {}).items():
        notes = [BOUNDS[key].format(member[key]) for key in BOUNDS if key in member]
        if "default" in member:
            notes.append(f"default `{json.dumps(member['default'])}`")
        label = (
            f"**`{prefix}{name}`**" if name in schema.get("required", ()) else f"`{prefix}{name}`"
        )
        meaning = member.get("description", "").replace("|", "\\|")
        yield f"| {label} | {'; '.join([_type_of(member), *notes])} | {meaning} |"
        inner = member.get("items", member)
        if not _is_point(inner):
            yield from _argument_rows(inner, f"{prefix}{name}{'[]' * ('items' in member)}.")


def _section(tool):
    facts = [EFFECTS[tool.effect], f"Add-ins: {', '.join(tool.addins)}"]
    if tool.saves_to:
        facts[0] += f"; writes a file if `{tool.saves_to}` is given"
    if "core" in tool.also_in:
        facts.insert(0, "**core**")
    lines = [f"### {tool.name}", "", tool.description, "", ". ".join(facts) + "."]
    if rows := list(_argument_rows(tool.schema)):
        lines += ["", "| Argument | Type | Meaning |", "|---|---|---|", *rows]
    return "\n".join(lines) + "\n"


def tools_page(tools):
    contents, sections = ["| Toolset | Tools |", "|---|---|"], []
    for toolset, description in TOOLSETS.items():
        members = [tool for tool in tools if tool.toolset == toolset]
        if toolset == "office":
            contents.append("| `office` | [Your own scripts](office-tools.md) |")
            continue
        links = ", ".join(f"[{tool.name}](#{tool.name})" for tool in members)
        contents.append(f"| `{toolset}` | {links} |")
        sections += [f"## Toolset `{toolset}`\n\n{description}.\n", *map(_section, members)]
    return "\n".join([TOOLS_OPENING, *contents, "", *sections])


def with_options_table(page):
    """`page`, with the rows of its table of options written afresh."""
    rows = [
        f"| `{flag}` | `{variable_of(flag)}` | {default_of(flag)} | {meaning} |"
        for flag, (_, meaning) in OPTIONS.items()
    ]
    return re.sub(r"(?m)(^\| `--.*\n)+", "\n".join(rows) + "\n", page)
