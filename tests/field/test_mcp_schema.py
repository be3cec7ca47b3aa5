"""Our messages against the official schema of each revision."""

import json
import unittest

import jsonschema

from revit_mcp_stdio.protocol.mcp import revisions
from tests.field import DATA
from tests.standins.socket import StandIn
from tests.support.client import Client

SCHEMAS = DATA / "mcp-schema"


def checker(revision):
    official = json.loads((SCHEMAS / f"{revision}.json").read_bytes())
    section = "$defs" if "$defs" in official else "definitions"
    return lambda name, value: jsonschema.validate(
        value, {**official, "$ref": f"#/{section}/{name}"}
    )


class OfficialSchemas(unittest.TestCase):
    def test_every_kind_of_message_in_every_revision(self):
        for revision in (*revisions.WITH_HANDSHAKE, revisions.MODERN):
            with self.subTest(revision), StandIn() as addin:
                self.check_revision(revision, addin)

    def check_revision(self, revision, addin):
        check = checker(revision)
        modern = revision == revisions.MODERN
        meta = {revisions.VERSION_KEY: revision, revisions.CAPABILITIES_KEY: {}} if modern else {}
        exchanges = [
            ("server/discover", {}, "DiscoverResult") if modern else ("ping", {}, "EmptyResult"),
            ("tools/list", {}, "ListToolsResult"),
            ("tools/call", {"name": "get_current_view_info"}, "CallToolResult"),
            ("tools/call", {"name": "create_level"}, "CallToolResult"),
            ("prompts/list", {}, "ListPromptsResult"),
            ("prompts/get", {"name": "model_audit"}, "GetPromptResult"),
        ]
        flags = ("--port", addin.port, "--toolsets", "all")
        addin.fail("stall", seconds=1.5)
        with Client(*flags, revision=None if modern else revision) as client:
            if not modern:
                check("InitializeResult", client.initialized)
            for method, params, definition in exchanges:
                reply = client.request(method, {**params, "_meta": {**meta, "progressToken": 7}})
                check("JSONRPCMessage", reply)
                check(definition, reply["result"])
            check("JSONRPCMessage", client.request("no/such", {"_meta": meta}))
            progress = client.unclaimed[0]
        check("ProgressNotification", progress)
        self.assertEqual("message" in progress["params"], revision != "2024-11-05")

    def test_the_check_can_fail(self):
        with self.assertRaises(jsonschema.ValidationError):
            checker(revisions.MODERN)("ListToolsResult", {"tools": []})
