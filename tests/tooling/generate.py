"""Rewrites what derives from the tool records: `make generate`."""

import importlib
import json

from revit_mcp_stdio.tools.core.catalogue import TOOLSETS
from revit_mcp_stdio.tools.core.record import READ, WRITE, Tool
from revit_mcp_stdio.tools.core.results import present
from revit_mcp_stdio.tools.core.schema import published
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


def hints(tool):
    reads = tool.effect == READ and not tool.saves_to
    open_world = tool.toolset == "scripts" and tool.effect == WRITE
    return present(
        readOnlyHint=reads,
        openWorldHint=open_world,
        destructiveHint=None if reads else tool.destructive,
        idempotentHint=True if tool.idempotent and not reads else None,
    )


def index_entry(tool):
    """One line for each thing that is edited on its own, so that a diff can be reviewed."""

    def members(**named):
        return json.dumps(named)[1:-1]

    beside = f"toolsets/{tool.toolset}/"
    csharp = dict.fromkeys(name if "/" in name else beside + name for name in tool.csharp)
    running = present(
        csharp=list(csharp) or None,
        deletes=tool.deletes is True or None,
        batchCommand=tool.step.command if tool.step and tool.step.in_batch else None,
    )
    schema = published(tool.schema)
    arguments = [f"\n  {members(**{k: v})}" for k, v in schema["properties"].items()]
    rest = {key: value for key, value in schema.items() if key not in ("type", "properties")}
    lines = [
        members(name=tool.name, module=tool.module.partition(".toolsets.")[2], effect=tool.effect)
        + ", "
        + members(addins=tool.addins, alsoIn=tool.also_in, needsRevit=tool.needs_revit),
        members(description=tool.description),
        members(keywords=tool.keywords, annotations=hints(tool), **running),
        f'"inputSchema": {{"type": "object", {members(**rest)}, "properties": {{',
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
