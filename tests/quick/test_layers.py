"""What each folder may import, late imports included. docs/architecture.md has the table."""

import ast
import graphlib
import unittest

from tests import ROOT

LAYERS = [
    "protocol",
    "tools.core",
    "tools.revit",
    "tools.addins",
    "tools.toolsets",
    "tools.commands",
    "server",
]
# The toolsets that a toolset may import from.
SIBLINGS = {
    "actions": {"checks"},
    "office": {"scripts"},
    "tables": {"plans"},
    "upkeep": {"documents"},
}


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def imports_of(module, source, modules):
    """Our own modules that `source` imports anywhere: at the top, in a function, or for mypy."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = [*module.split(".")[: -node.level], *filter(None, [node.module])]
            for alias in node.names:
                whole = ".".join([*base, alias.name])
                found.add(whole if whole in modules else ".".join(base))
    return found


def layer_of(module):
    return next(index for index, layer in enumerate(LAYERS) if module.startswith(layer))


def breaches(graph):
    for module, imported in graph.items():
        for other in imported:
            if layer_of(other) > layer_of(module):
                yield module, other
            elif module.startswith("tools.toolsets.") and other.startswith("tools.toolsets."):
                ours, theirs = module.split(".")[2], other.split(".")[2]
                if theirs not in {ours, *SIBLINGS.get(ours, ())}:
                    yield module, other


class Layers(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        paths = [ROOT / "server.py", *ROOT.glob("protocol/**/*.py"), *ROOT.glob("tools/*/**/*.py")]
        cls.sources = {module_of(path): path.read_text("utf-8") for path in paths}
        cls.graph = {
            module: imports_of(module, source, cls.sources)
            for module, source in cls.sources.items()
        }

    def test_each_folder_imports_only_what_the_table_allows(self):
        self.assertEqual(list(breaches(self.graph)), [])

    def test_a_late_import_counts(self):
        source = "def late():\n    from ..toolsets.model import query"
        graph = {"tools.core.call": imports_of("tools.core.call", source, self.sources)}
        self.assertEqual(list(breaches(graph)), [("tools.core.call", "tools.toolsets.model.query")])

    def test_there_is_no_circle(self):
        order = list(graphlib.TopologicalSorter(self.graph).static_order())
        self.assertEqual(set(order), set(self.sources))

    def test_modules_are_loaded_by_name_only_for_tools_and_commands(self):
        loaders = {module for module, source in self.sources.items() if "import_module(" in source}
        expected = {
            "tools.core.pipeline",
            "tools.core.session",
            "tools.commands.main",
            "tools.commands.launch.archive",
        }
        self.assertEqual(loaders, expected)
