"""The record is the only registry, and no add-in stands in for another."""

import unittest
from unittest import mock

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.addins.script.routines import toolset_program
from revit_mcp_stdio.tools.core import pipeline
from revit_mcp_stdio.tools.core.call import Call
from revit_mcp_stdio.tools.core.catalogue import load_catalogue
from revit_mcp_stdio.tools.core.options import parse_options
from revit_mcp_stdio.tools.core.record import WRITE, tool
from revit_mcp_stdio.tools.core.session import Session
from tests.standins.socket import StandIn


def create_level_here(call):
    return call.revit.request("create_level", {"data": [{"name": "A", "elevation": 1}]}, True)


class NoFallback(unittest.TestCase):
    def call_on_job(self, addin, **members):
        session = Session(parse_options(["--addin", "job", "--port", str(addin.port)], {})[0])
        record = tool(effect=WRITE, description="", **members)(create_level_here)
        return Call(session, record, {}, "test")

    def test_a_tool_with_no_handler_for_the_add_in_is_unsupported(self):
        with StandIn() as addin, self.assertRaises(ToolError) as raised:
            pipeline.admit(self.call_on_job(addin))
        self.assertEqual(raised.exception.code, "unsupported")

    def test_a_handler_that_claims_the_job_add_in_cannot_dial_the_socket(self):
        with StandIn() as addin, mock.patch.object(pipeline, "log"):
            answer = pipeline.run(self.call_on_job(addin, addins=("socket", "job"))).answer
            self.assertEqual((answer["errorCode"], addin.requests), ("unsupported", []))


class Programs(unittest.TestCase):
    def test_a_toolset_compiles_none_of_the_actions(self):
        catalogue = load_catalogue()
        self.assertIn("toolsets/actions/Move.cs", toolset_program(catalogue, "actions").paths)
        for toolset in ("plans", "tables", "checks", "scripts"):
            paths = toolset_program(catalogue, toolset).paths
            self.assertEqual([path for path in paths if "/actions/" in path], [])

    def test_toolsets_with_the_same_files_share_an_upload(self):
        plans, tables = (toolset_program(load_catalogue(), name) for name in ("plans", "tables"))
        self.assertEqual(plans.key, tables.key)
