"""What the actions refuse before anything reaches Revit, and the token store."""

import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.core.tokens import TokenStore
from tests.standins.socket import StandIn
from tests.support.client import Client

MOVE = {"command": "move", "elementIds": [1], "dxMm": 10, "dyMm": 0}


class Tokens(unittest.TestCase):
    def setUp(self):
        self.now = 0
        self.store = TokenStore("Ask again.", capacity=3, clock=lambda: self.now)

    def accepts(self, token):
        try:
            return self.store.take(token) is not None
        except ToolError as error:
            self.assertEqual(error.code, "invalid_token")
            return False

    def test_of_many_takers_one_gets_the_value(self):
        token = self.store.issue("plan")
        self.assertEqual(self.store.peek(token), "plan")
        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(sum(pool.map(self.accepts, [token] * 50)), 1)

    def test_a_token_lasts_five_minutes(self):
        early, late = self.store.issue("plan"), self.store.issue("plan")
        self.now = 299
        self.assertTrue(self.accepts(early))
        self.now = 300
        self.assertFalse(self.accepts(late))

    def test_the_oldest_is_dropped_when_full(self):
        tokens = [self.store.issue("plan") for _ in range(4)]
        self.assertEqual(list(map(self.accepts, tokens)), [False, True, True, True])


class RefusedWithoutRevit(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addin = StandIn().__enter__()
        cls.addClassCleanup(cls.addin.__exit__, None, None, None)
        cls.client = Client("--port", cls.addin.port)
        cls.addClassCleanup(cls.client.close)

    def assert_refused(self, tool, arguments, words, code="invalid_arguments"):
        answer = self.client.call(tool, arguments)
        self.assertEqual(answer.code, code, answer.text)
        self.assertIn(words, answer.json["error"])
        self.assertNotIn("data", answer.json)
        self.assertEqual(self.addin.requests, [])

    def test_one_invalid_step_refuses_the_batch(self):
        for step, words in (
            ({"command": "rotate_elements", "elementIds": [1]}, "steps[1]: angleDeg is required"),
            ({**MOVE, "dxMm": 0}, "steps[1]: dxMm, dyMm and dzMm are all 0"),
            ({**MOVE, "dx": 1}, "Unknown argument dx"),
            ({**MOVE, "document": "Other"}, "document goes beside steps"),
            ({"command": "delete", "elementIds": [1], "confirmToken": "x"}, "beside steps"),
            ({"command": "delete_elements", "elementIds": []}, "at least 1"),
            ({"command": "run_batch", "steps": [MOVE]}, "cannot be a step"),
            ({"command": "send_code_to_revit", "code": "return 1;"}, "cannot be a step"),
            ({"elementIds": [1]}, "steps[1].command is required"),
        ):
            self.assert_refused("run_batch", {"steps": [MOVE, step]}, words)

    def test_a_tool_that_the_policy_denies_cannot_be_a_step(self):
        with tempfile.TemporaryDirectory() as folder:
            policy = Path(folder, "revit-mcp-stdio", "policy.json")
            policy.parent.mkdir()
            policy.write_text('{"denyTools": ["move_elements"]}')
            with Client("--port", self.addin.port, env={"PROGRAMDATA": folder}) as client:
                self.assertEqual(client.call("run_batch", steps=[MOVE]).code, "policy_blocked")
        self.assertEqual(self.addin.requests, [])

    def test_a_batch_has_1_to_50_steps(self):
        self.assert_refused("run_batch", {"steps": []}, "at least 1")
        self.assert_refused("run_batch", {"steps": [MOVE] * 51}, "at most 50")

    def test_arguments_that_contradict_each_other(self):
        wall = {"startMm": [5, 5], "endMm": [5, 5.2], "level": "Level 1"}
        self.assert_refused("create_wall", wall, "1 mm or more apart")
        desk = {"family": "Desk: A", "typeName": "B", "xMm": 0, "yMm": 0, "level": "Level 1"}
        self.assert_refused("place_family", desk, "Give one")
        self.assert_refused("isolate_elements", {"elementIds": []}, "either")

    def test_an_invented_token(self):
        arguments = {"links": "*", "confirmToken": "0123456789abcdef"}
        self.assert_refused("remove_links", arguments, "without confirmToken", "invalid_token")
