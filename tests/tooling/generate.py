"""Rewrites what derives from the tool records: `make generate`."""

import importlib
import json

from revit_mcp_stdio.tools.core.catalogue import TOOLSETS
from revit_mcp_stdio.tools.core.indexing import row_of
from revit_mcp_stdio.tools.core.record import Tool
from tests import ROOT
from tests.tooling import reference


def declared_tools():
    """Every record, in the order of toolsets, of files and then of declaration."""
    tools = []
    for toolset in TOOLSETS:
        for path in sorted((ROOT / "tools/toolsets" / toolset).glob("*.py")):
            module = importlib.import_module(
                f"revit_mcp_stdio.tools.toolsets.{toolset}.{path.stem}"
            )
            records = (value for value in vars(module).values() if isinstance(value, Tool))
            tools += [tool for tool in records if tool.module == module.__name__]
    steps = ", ".join(tool.name for tool in tools if tool.step and tool.step.in_batch)
    return [tool._replace(description=tool.description.replace("$steps", steps)) for tool in tools]


def index_entry(tool):
    """One line for each thing that is edited on its own, so that a diff can be reviewed."""

    def members(source, *keys):
        return json.dumps({key: source.pop(key) for key in keys or list(source)})[1:-1]

    row = row_of(tool)
    schema = row.pop("inputSchema")
    arguments = [f"\n  {members({k: v})}" for k, v in schema.pop("properties").items()]
    lines = [
        members(row, "name", "module", "effect", "addins", "alsoIn", "needsRevit"),
        members(row, "description"),
        members(row),
        f'"inputSchema": {{{members(schema)}, "properties": {{',
    ]
    return "{" + ",\n ".join(lines) + ",".join(arguments) + "}}}"


def generated_files():
    tools = declared_tools()
    entries = ",\n".join(map(index_entry, tools))
    files = {ROOT / "tools/core/index.json": f"[\n{entries}\n]\n"}
    files[ROOT / "docs/tools.md"] = reference.tools_page(tools)
    options = ROOT / "docs/options.md"
    files[options] = reference.with_options_table(options.read_text("utf-8"))
    return files


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_bytes(text.encode())
