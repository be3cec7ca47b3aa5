"""MCP on the wire: revisions, framing, errors and shutdown."""

import json
import subprocess
import unittest

from revit_mcp_stdio.protocol.mcp import revisions
from tests.support.client import SERVER, Client, clean_environment

MODERN = {revisions.VERSION_KEY: "2026-07-28", revisions.CAPABILITIES_KEY: {}}


def request(request_id, method, **params):
    return {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}


def initialize(revision):
    return request("hello", "initialize", protocolVersion=revision, capabilities={})


def converse(*frames):
    """Everything that a fresh server says to these frames, followed by EOF."""
    lines = [f if isinstance(f, bytes) else json.dumps(f).encode() + b"\n" for f in frames]
    done = subprocess.run(
        SERVER, input=b"".join(lines), capture_output=True, env=clean_environment(), timeout=60
    )
    assert done.returncode == 0, done.stderr
    assert b"\r" not in done.stdout
    return [json.loads(line) for line in done.stdout.splitlines()]


def codes(replies):
    return [reply["error"]["code"] if "error" in reply else None for reply in replies]


class Opening(unittest.TestCase):
    def test_each_handshake_revision_is_echoed_and_gets_only_its_own_fields(self):
        for revision in revisions.WITH_HANDSHAKE:
            with self.subTest(revision):
                hello, listed = converse(initialize(revision), request(1, "tools/list"))
                self.assertEqual(hello["result"]["protocolVersion"], revision)
                self.assertEqual(list(listed["result"]), ["tools"])
                annotated = {"annotations" in tool for tool in listed["result"]["tools"]}
                self.assertEqual(annotated, {revision != "2024-11-05"})

    def test_an_unknown_revision_is_offered_the_newest_with_a_handshake(self):
        replies = converse(initialize("1999-01-01"), initialize("2026-07-28"))
        self.assertEqual({reply["result"]["protocolVersion"] for reply in replies}, {"2025-11-25"})

    def test_modern_requests_need_no_handshake_and_may_precede_one(self):
        discovered, listed, called, hello, legacy = converse(
            request(1, "server/discover", _meta=MODERN),
            request(2, "tools/list", _meta=MODERN),
            request(3, "tools/call", name="get_result", _meta=MODERN),
            initialize("2025-06-18"),
            request(4, "prompts/list"),
        )
        self.assertEqual(discovered["result"]["supportedVersions"], ["2026-07-28"])
        self.assertEqual(listed["result"]["cacheScope"], "private")
        self.assertEqual(called["result"]["resultType"], "complete")
        self.assertNotIn("ttlMs", called["result"])
        self.assertEqual(hello["result"]["protocolVersion"], "2025-06-18")
        self.assertNotIn("resultType", legacy["result"])

    def test_what_is_refused_before_a_revision_is_known(self):
        replies = converse(
            request(1, "ping"),
            request(2, "tools/list", _meta={"progressToken": 1}),
            request(3, "tools/list", _meta={revisions.VERSION_KEY: "2026-07-28"}),
            request(4, "tools/list", _meta={**MODERN, revisions.VERSION_KEY: "2030-01-01"}),
            request(5, "ping", _meta=MODERN),
            request(6, "subscriptions/listen", _meta=MODERN),
        )
        self.assertEqual(codes(replies), [None, -32602, -32602, -32022, -32601, -32601])
        versions = {"supported": ["2026-07-28"], "requested": "2030-01-01"}
        self.assertEqual(replies[3]["error"]["data"], versions)


class Framing(unittest.TestCase):
    def test_byte_order_mark_crlf_blank_lines_and_a_last_line_without_newline(self):
        ping = b'{"jsonrpc":"2.0","id":%s,"method":"ping"}'
        replies = converse(
            b"\xef\xbb\xbf" + ping % b"0" + b"\r\n", b"\r\n \n", ping % '"墙"'.encode()
        )
        self.assertEqual([reply["id"] for reply in replies], [0, "墙"])

    def test_each_bad_frame_gets_its_error_and_the_loop_goes_on(self):
        cases = [
            (b"{nope\n", -32700),
            (b'"\xff"\n', -32700),
            (b'{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":NaN}}\n', -32700),
            (b"7\n", -32600),
            ([], -32600),
            ([request(1, "ping")], -32600),
            ({"id": 1, "method": "ping"}, -32600),
            (request(None, "ping"), -32600),
            (request(True, "ping"), -32600),
            (request(1.5, "ping"), -32600),
            (b"[" * 101 + b"]" * 101 + b"\n", -32600),
            (b"[" * 100_000 + b"\n", -32600),
            (b" " * (17 << 20) + b"1\n", -32600),
            (request(1, "resources/list"), -32601),
            ({**request(1, "tools/call"), "params": []}, -32602),
            (request(1, "tools/call"), -32602),
            (request(1, "tools/call", name="get_results"), -32602),
            (request(1, "tools/call", name="get_result", arguments=[]), -32602),
            (request(1, "tools/list", cursor="x"), -32602),
            (request(1, "prompts/get", name="nope"), -32602),
            (request(1, "prompts/get", name="parameter_completeness"), -32602),
            (request(1, "ping"), None),
        ]
        replies = converse(initialize("2025-11-25"), *(frame for frame, _ in cases))
        self.assertEqual(codes(replies[1:]), [code for _, code in cases])

    def test_an_unreadable_id_is_null_only_where_the_revision_cannot_omit_it(self):
        before, _, old, _, new = converse(
            b"x\n", initialize("2025-06-18"), b"x\n", initialize("2025-11-25"), b"x\n"
        )
        self.assertEqual(["id" in before, old["id"], "id" in new], [False, None, False])

    def test_notifications_and_responses_get_no_reply(self):
        replies = converse(
            {"jsonrpc": "2.0", "method": "no/such"},
            {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": []}},
            {"jsonrpc": "2.0", "id": 9, "result": {}},
            request(1, "ping"),
        )
        self.assertEqual(replies, [{"jsonrpc": "2.0", "id": 1, "result": {}}])

    def test_a_batch_gets_one_array_in_2025_03_26(self):
        notice = {"jsonrpc": "2.0", "method": "notifications/initialized"}
        search = request(2, "tools/call", name="search_tools")
        _, batch = converse(
            initialize("2025-03-26"),
            [notice],
            [request(1, "ping"), notice, search, initialize("2025-03-26"), 5],
        )
        by_id = {reply["id"]: code for reply, code in zip(batch, codes(batch))}
        self.assertEqual(by_id, {1: None, 2: None, "hello": -32600, None: -32600})


class Lifetime(unittest.TestCase):
    def test_a_closed_stdout_ends_the_server(self):
        with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            server.stdout.close()
            server.stdin.write(json.dumps(request(1, "ping")).encode() + b"\n")
            server.stdin.flush()
            self.assertEqual(server.wait(30), 0)


class Prompts(unittest.TestCase):
    def test_arguments_reach_the_prompt_as_typed(self):
        with Client() as client:
            listed = client.request("prompts/list")["result"]["prompts"]
            arguments = {"categories": "Türen {x}", "parameters": "Mark"}
            params = {"name": "parameter_completeness", "arguments": arguments}
            message = client.request("prompts/get", params)["result"]["messages"][0]
        names = [prompt["name"] for prompt in listed]
        self.assertEqual(names, ["model_audit", "parameter_completeness", "issue_drawings"])
        self.assertIn("Categories: Türen {x}\nParameters: Mark", message["content"]["text"])
