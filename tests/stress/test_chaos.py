"""An add-in that misbehaves at random, and callers that send anything."""

import collections
import random
import tempfile
import unittest

from tests.hosted.harness import ScriptHost
from tests.standins.socket import StandIn
from tests.stress import SEED, scaled
from tests.support import noise
from tests.support.client import Client
from tests.support.examples import STOCK_CALLS, model_calls
from tests.tooling import generate

NONSENSE = [b"SSH-2.0\r\n", b"{]}", b"{}", b'{"result":null,"id":"0"}', b"{\xff}", b"[]"]
TYPES_OF = {"OST_Doors": [120, 121], "OST_Windows": [122], "OST_Furniture": [123]}


class Chaos(unittest.TestCase):
    def setUp(self):
        self.random = random.Random(SEED)

    def arm(self, addin):
        kind = self.random.choice(["reset", "reset_after", "stall", "drip", "nonsense", "timeout"])
        seconds = 0 if kind == "drip" else self.random.random() * 0.004
        reply = self.random.choice(NONSENSE)
        addin.fail(kind, skip=self.random.randrange(3), seconds=seconds, reply=reply)

    def test_each_call_gets_one_true_answer_and_no_write_is_doubled(self):
        endings = collections.Counter()
        with StandIn() as addin, Client("--port", addin.port) as client:
            for batch in range(scaled(10_000) // 50):
                addin.reset()
                written = {}
                for number in range(50):
                    if self.random.random() < 0.4:
                        self.arm(addin)
                    if self.random.random() < 0.5:
                        level = {"name": f"L{batch}-{number}", "elevation": 10_000 + 100 * number}
                        answer = written[level["name"]] = client.call("create_level", data=[level])
                    else:
                        category = self.random.choice(list(TYPES_OF))
                        answer = client.call("get_available_family_types", categoryList=[category])
                        if not answer.is_error:
                            self.assertEqual(
                                [row[0] for row in answer.data["rows"]], TYPES_OF[category]
                            )
                    endings[answer.code if answer.is_error else "done"] += 1
                addin.release()
                self.check_writes(addin, written)
            self.assertEqual(client.request("ping")["result"], {})
            self.assertEqual(client.unclaimed, [])
        print(f"\n{dict(endings)}")
        self.assertLessEqual(
            {"done", "outcome_unknown", "connection_lost", "not_revit"}, set(endings)
        )
        self.assertNotIn("internal_error", endings)

    def check_writes(self, addin, written):
        sent = collections.Counter(
            params["data"][0]["name"] for params in addin.sent("create_level")
        )
        self.assertLessEqual(max(sent.values()), 1)
        built = {element.name for element in addin.building.elements.values()}
        for name, answer in written.items():
            if not answer.is_error:
                self.assertEqual((answer.records[0]["name"], name in built), (name, True))
            elif answer.code != "outcome_unknown":
                self.assertNotIn(name, built, answer.text)

    def assert_never_crashes(self, port, examples, rounds, between=lambda: None):
        schemas = {tool.name: tool.schema for tool in generate.declared_tools()}
        with Client("--port", port) as client:
            for name, example, *_ in examples:
                for _ in range(rounds):
                    arguments = {**noise.fitting(self.random, schemas[name]), **example}
                    if self.random.random() < 0.7 and arguments:
                        arguments = noise.damaged(self.random, arguments)
                    client.call(name, arguments if isinstance(arguments, dict) else {})
                    between()
        faults = [line for line in client.log if not line.startswith("revit-mcp-stdio: write")]
        self.assertEqual(faults, [], "\n".join(faults[:60]))

    def test_no_arguments_crash_a_stock_tool(self):
        with StandIn() as addin:

            def reset():
                addin.release()
                addin.reset()
                addin.dialog_seconds = 0

            reset()
            self.assert_never_crashes(addin.port, STOCK_CALLS, scaled(1000), reset)

    def test_no_arguments_crash_a_model_tool(self):
        with ScriptHost() as host, tempfile.TemporaryDirectory() as folder:
            self.assert_never_crashes(host.port, model_calls(folder), scaled(200))
