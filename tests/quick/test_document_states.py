"""Every state of a document that the runtime refuses by name has its words."""

import json
import re
import unittest

from revit_mcp_stdio.tools.addins.script.conversation import Answer, Status
from tests import ROOT


class States(unittest.TestCase):
    def test_each_becomes_a_public_code_and_a_sentence(self):
        job = (ROOT / "tools/addins/script/runtime/Job.cs").read_text("utf-8")
        codes = {}
        for state in re.findall(r'ToolFailure\("(\w+)", ""\)', job):
            body = json.dumps({"error": {"code": state, "message": ""}})
            error = Answer(Status.DONE, body, False).report()["error"]
            self.assertIn("nothing was run", error["message"])
            codes[state] = error["code"]
        self.assertEqual(codes, {"modifiable": "busy", "readOnly": "revit_error"})
