"""The base of the read tests. Expected values come from tests/standins/script_host/README.md."""

import unittest

from tests.hosted.harness import ScriptHost
from tests.support.client import Client

BIG_ID = 5_000_000_001
WALLS = [*range(1001, 1009), BIG_ID]


class ReadTest(unittest.TestCase):
    """Runs under --read-only, and holds every call to one round trip."""

    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost().start()
        cls.addClassCleanup(cls.host.stop)
        cls.client = Client("--port", cls.host.port, "--read-only")
        cls.addClassCleanup(cls.client.close)
        cls.client.call("document_info").data  # noqa: B018 (uploads the program, or fails)
        cls.client.call(
            "export_view", {"view": "A101", "pixelSize": 64}
        )  # These two have their own.
        cls.client.call("view_info", view=4001)

    def open(self, *extras, model="sample", **settings):
        self.host.reset(model=model, extras=list(extras), **settings)
        self.addCleanup(self.host.reset, model="sample", extras=[])

    def server(self, *flags):
        client = Client("--port", self.host.port, *flags)
        self.addCleanup(client.close)
        return client

    def call(self, tool, trips=1, **arguments):
        before = self.host.scripts_received()
        answer = self.client.call(tool, arguments)
        self.assertEqual(self.host.scripts_received() - before, trips, answer.text)
        return answer

    def read(self, tool, **arguments):
        """The data of a complete answer."""
        answer = self.call(tool, **arguments)
        self.assertIn(answer.data["document"], ("Sample", "Sample_tester"))
        self.assertNotIn("skipped", answer.json)
        return answer.data

    def rows(self, tool="query_elements", **arguments):
        return self.read(tool, **arguments)["rows"]

    def ids(self, **arguments):
        return [row[0] for row in self.rows(**arguments)]

    def where(self, category, parameter, operator, *value):
        return self.ids(categories=[category], **condition(parameter, operator, *value))

    def refused(self, tool, *phrases, trips=1, **arguments):
        answer = self.call(tool, trips, **arguments)
        self.assertEqual(answer.code, "invalid_arguments", answer.text)
        for phrase in phrases:
            self.assertIn(phrase, answer.json["error"])
        return answer


def condition(parameter, operator, *value):
    members = dict(zip(("parameter", "operator", "value"), (parameter, operator, *value)))
    return {"parameterFilters": [members]}
