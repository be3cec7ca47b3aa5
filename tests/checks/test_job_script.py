"""A script in the job add-in's frame compiles for each Revit that the add-in supports."""

import unittest

from revit_mcp_stdio.tools.toolsets.scripts.send_code_job import sources_of
from tests.tooling.api_check import compiler, units

# What the add-in puts before a script, and the part of its context that the frame uses.
PRELUDE = "using RevitModelMcp.Control;\n"
CONTEXT = """namespace RevitModelMcp.Control {
    public class ScriptContext {
        public Autodesk.Revit.DB.Document Document;
        public Autodesk.Revit.UI.UIDocument UiDocument;
    }
}"""
SCRIPT = """using System.Text;
class Row { public string Name; }
uidoc.RefreshActiveView();
return new Row { Name = new StringBuilder(document.Title).Append(parameters[0]).ToString() };
"""
PARAMETERS = ['"; }', "\\", "a\nb\u2028壁😀\0", "// $statements", "/* $parameters */"]


class Frame(unittest.TestCase):
    def test_it_compiles_and_a_mistake_does_not(self):
        def job(year, code):
            submitted = "\n".join(sources_of(code, PARAMETERS, "auto").values())
            sources = {"context": CONTEXT, "submitted": PRELUDE + submitted}
            return year, sources, units.symbols(year)

        jobs = [job(year, SCRIPT) for year in compiler.YEARS if year >= 2022]
        *good, bad = compiler.compile_errors([*jobs, job(2025, "return document.Tilte;")])
        self.assertEqual([error for errors in good for error in errors], [])
        self.assertIn("Tilte", bad[0])
