"""Seeded property tests of the parsers that we wrote."""

import io
import json
import random
import socket
import threading
import time
import unittest

import jsonschema

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.jsontext import to_bytes
from revit_mcp_stdio.protocol.mcp.connection import Connection
from revit_mcp_stdio.protocol.socket import replies
from revit_mcp_stdio.tools.core.options import Options
from revit_mcp_stdio.tools.core.service import Service
from revit_mcp_stdio.tools.core.shaping import Outcome
from revit_mcp_stdio.tools.core.validation import validate
from tests.support import noise
from tests.support.pages import Reader
from tests.tooling import generate

MESSAGES = [
    {"method": "ping"},
    {
        "method": "initialize",
        "params": {"protocolVersion": "2025-06-18", "clientInfo": {"name": "n"}},
    },
    {"method": "tools/list", "params": {"cursor": None, "_meta": {"progressToken": 1}}},
    {"method": "tools/call", "params": {"name": "get_result", "arguments": {"handle": "p1.2"}}},
    {"method": "prompts/get", "params": {"name": "model_audit", "arguments": {"a": "b"}}},
    {"method": "notifications/cancelled", "params": {"requestId": 3}},
]


class Properties(unittest.TestCase):
    def setUp(self):
        self.random = random.Random(20270102)

    def test_any_frame_gets_at_most_one_valid_reply_and_never_an_internal_error(self):
        stream = io.BytesIO()
        connection = Connection(Service(Options()), stream)
        codes = set()
        for number in range(20_000):
            message = {"jsonrpc": "2.0", "id": number, **self.random.choice(MESSAGES)}
            if number % 2:
                frame = noise.damaged_bytes(self.random, to_bytes(message))
            else:
                frame = to_bytes(noise.damaged(self.random, message))
            connection.receive(frame + b"\n")
            replies = [json.loads(line) for line in stream.getvalue().splitlines()]
            stream.seek(0)
            stream.truncate()
            self.assertLessEqual(len(replies), 1, frame)
            codes.update(reply.get("error", {}).get("code") for reply in replies)
        self.assertEqual(codes, {None, -32700, -32600, -32601, -32602})

    def test_validation_refuses_or_yields_what_the_published_schema_accepts(self):
        accepted = 0
        for tool in generate.declared_tools():
            official = jsonschema.Draft202012Validator(tool.schema)
            for _ in range(300):
                arguments = noise.damaged(self.random, noise.fitting(self.random, tool.schema))
                try:
                    clean = validate(tool.schema, arguments)
                except ToolError as error:
                    self.assertIn(error.code, ("invalid_arguments", "too_large"))
                    continue
                accepted += 1
                self.assertTrue(official.is_valid(clean), (tool.name, arguments))
                self.assertEqual(validate(tool.schema, clean), clean)
        self.assertGreater(accepted, 1000)

    def read(self, data):
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)  # Keeps each cut.
        cuts = sorted({0, len(data), *self.random.choices(range(len(data)), k=8)})

        def send():
            with theirs:
                for start, end in zip(cuts, cuts[1:]):
                    theirs.send(data[start:end])

        sender = threading.Thread(target=send)
        sender.start()
        with ours:
            sender.join()
            return replies.read_reply(ours, b'"id":"1"}', time.monotonic() + 30)

    def test_a_reply_split_anywhere_is_read_whole(self):
        for _ in range(2000):
            reply = {"result": noise.json_value(self.random, depth=2), "id": "1"}
            self.assertEqual(self.read(to_bytes(reply)), reply)

    def test_a_damaged_reply_is_an_object_or_a_known_failure(self):
        known = (replies.Foreign, replies.Garbled, ConnectionResetError)
        endings = set()
        for _ in range(3000):
            whole = to_bytes({"result": noise.json_value(self.random, depth=2), "id": "1"})
            try:
                endings.add(type(self.read(noise.damaged_bytes(self.random, whole))))
            except known as failure:
                endings.add(type(failure))
        self.assertEqual(endings, {dict, *known})

    def test_any_value_survives_paging_within_the_budget(self):
        paged = 0
        for _ in range(400):
            data = noise.json_value(self.random, scale=self.random.choice([5, 45, 150]))
            reader = Reader()
            self.assertEqual(reader.whole(Outcome({"data": data})), data)
            self.assertLessEqual(reader.largest, 8000)
            paged += len(to_bytes(data)) > 8000
        self.assertGreater(paged, 50)
