"""The self-test's search for namesakes, on a real model."""

import tempfile

from revit_mcp_stdio.tools.commands.doctor_scratch import Revit, Scratch
from revit_mcp_stdio.tools.commands.doctor_users_model import namesakes_are_even
from revit_mcp_stdio.tools.core.options import parse_options
from revit_mcp_stdio.tools.core.session import Session
from tests.field import test_true_answers as base


class SnowdonAssumptions(base.RealModelTest):
    dump = base.SNOWDON

    def test_no_measured_parameter_has_a_namesake_on_only_some_of_a_type(self):
        options = parse_options(["--port", str(self.host.port), "--read-only"], {})[0]
        with tempfile.TemporaryDirectory() as folder:
            self.assertIsNone(namesakes_are_even(Scratch(Revit(Session(options), folder), 1)))
