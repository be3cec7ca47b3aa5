"""The seam's implementation for the add-in in use."""

from __future__ import annotations

from importlib import import_module

from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.plans.script_model import ScriptModel
from revit_mcp_stdio.tools.plans.seam import Model


def model_for(call: Call) -> Model:
    if call.options.addin == "job":
        model: Model = import_module("revit_mcp_stdio.tools.job.plans").JobModel(call)
        return model
    return ScriptModel(call)
