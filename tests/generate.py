"""Rewrites what derives from the tool records: `make generate`."""

import importlib
import json

from revit_mcp_stdio.tools.calls.record import Tool
from revit_mcp_stdio.tools.catalogue import TOOLSETS
from tests import ROOT, reference


def declared_tools():
    """(module, record) for every tool, in the order of files and then of declaration."""
    for path in sorted((ROOT / "tools").rglob("*.py")):
        if "\n@tool(" in path.read_text("utf-8"):
            name = ".".join(path.relative_to(ROOT / "tools").with_suffix("").parts)
            module = importlib.import_module(f"revit_mcp_stdio.tools.{name}")
            for value in vars(module).values():
                if isinstance(value, Tool) and value.handler.__module__ == module.__name__:
                    yield name, value


def index_row(module, tool):
    return {
        "definition": tool.definition(),
        "module": module,
        "effect": tool.effect,
        "alsoIn": tool.also_in,
        "addins": tool.addins,
        "needsRevit": tool.needs_revit,
        "keywords": tool.keywords,
    }


def generated_files():
    rows = {toolset: [] for toolset in TOOLSETS}
    for module, tool in declared_tools():
        rows[tool.toolset].append(json.dumps(index_row(module, tool), separators=(",", ":")))
    files = {
        ROOT / f"tools/index/{toolset}.json": "[\n" + ",\n".join(lines) + "\n]\n"
        for toolset, lines in rows.items()
    }
    files[ROOT / "docs/tools.md"] = reference.tools_page([tool for _, tool in declared_tools()])
    options = ROOT / "docs/options.md"
    files[options] = reference.with_options_table(options.read_text("utf-8"))
    return files


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_bytes(text.encode())
