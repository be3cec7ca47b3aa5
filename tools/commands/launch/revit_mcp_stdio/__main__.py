"""`python -m revit_mcp_stdio`. The wheel has this file at its top."""

import runpy

runpy.run_module("revit_mcp_stdio.server", run_name="__main__")
