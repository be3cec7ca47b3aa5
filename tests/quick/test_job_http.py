"""The job add-in by http/1."""

import json

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.http.endpoint import Endpoint, checked_token
from revit_mcp_stdio.protocol.job.http_client import proof_of
from tests.standins.job.served import JobTest, server_for
from tests.standins.job.transport_checks import MARK, TransportChecks
from tests.support.loopback_http import LoopbackHttp


class Http(TransportChecks, JobTest):
    transports = ("http/1",)

    def setUp(self):
        super().setUp()
        self.http = self.addin.http
        self.http.longest_hold = 0.05
        self.requests = self.http.server.requests
        self.requests.clear()

    def on_submit(self, change):
        def tamper(request, answer):
            return change(*answer) if request.path.startswith("/jobs?") else answer

        self.http.tamper = tamper

    def bystander(self):
        server = LoopbackHttp(lambda request: (200, {}, {}))
        self.addCleanup(server.close)
        return server

    def test_the_published_proof_vector(self):
        proof = proof_of("test-token", bytes(range(32)))
        self.assertEqual(proof, "GfUwWjTyg3_Dag6VadPsgEniE7ybFFAH9msV89o4grU")

    def test_a_call_is_a_proof_then_one_submission(self):
        self.http.longest_hold = 600
        self.call("document_info")
        self.assertEqual([r.path.partition("?")[0] for r in self.requests], ["/health", "/jobs"])
        self.assertIsNone(self.requests[0].headers["Authorization"])

    def test_without_the_proof_the_token_is_never_sent(self):
        self.call("document_info")
        self.requests.clear()
        for headers in ({}, {"X-RevitMcp-Proof": "wröng"}):
            self.http.tamper = lambda request, answer, headers=headers: (*answer[:2], headers)
            self.assert_fails(self.call("set_parameter", MARK), "not_revit")
        self.assertEqual([r.headers["Authorization"] for r in self.requests], [None, None])

    def test_a_lost_or_half_written_reply_is_fetched_and_not_sent_again(self):
        def half(status, body, headers):
            whole = json.dumps(body).encode()
            return status, whole[:30], {"Content-Length": len(whole), "Connection": "close"}

        for count, change in enumerate((half, lambda *_: None, lambda *_: (200, b"{", {})), 1):
            self.on_submit(change)
            self.assertEqual(self.call("set_parameter", MARK).data["parameterScope"], "instance")
            self.assertEqual(len(self.addin.ran), count)

    def test_a_result_may_be_a_json_string(self):
        self.http.longest_hold = 600
        self.on_submit(lambda s, body, h: (s, {**body, "result": json.dumps(body["result"])}, h))
        self.assertEqual(self.call("document_info").data["viewCount"], 1)

    def test_a_job_is_followed_under_the_id_that_the_add_in_gave_it(self):
        def renamed(status, body, headers):
            self.addin.tickets["theirs"] = self.addin.tickets.pop(body["jobId"])
            return 202, {"jobId": "theirs", "state": "queued"}, {}

        self.on_submit(renamed)
        self.assertEqual(self.call("export_view", view="Level 1").data["width"], 1)

    def test_an_action_on_a_background_document_is_not_put_down_to_the_active_one(self):
        self.addin.overrides["save-document"] = {"responder": {"documentName": "Tower"}}
        self.assertEqual(self.call("save_document", document="Sample").data["document"], "Sample")

    def test_a_short_token_is_blanked_without_spoiling_other_words(self):
        reply = Endpoint(self.addin.url, "revit").json_of('{"revitVersion": "Bad token revit."}')
        self.assertEqual(reply, {"revitVersion": "Bad token [token]."})

    def test_a_connection_that_the_add_in_closed_is_replaced(self):
        self.call("document_info")
        self.http.server.hang_up()
        self.assertEqual(self.call("document_info").data["viewCount"], 1)

    def test_a_restart_or_an_abandoned_job_is_outcome_unknown(self):
        self.on_submit(lambda *_: (200, {"state": "abandoned"}, {}))
        self.assert_fails(self.call("set_parameter", MARK), "outcome_unknown", "closed")
        self.on_submit(lambda *_: self.addin.facts.update(startedUtc="later"))
        self.assert_fails(self.call("set_parameter", MARK), "outcome_unknown", "restarted")

    def test_a_policy_refusal(self):
        self.on_submit(lambda *_: (403, {"error": "Blocked by organization policy: no edits"}, {}))
        self.assert_fails(self.call("set_parameter", MARK), "policy_blocked", "no edits")

    def test_no_proxy_and_no_redirect(self):
        elsewhere = self.bystander()
        proxies = dict.fromkeys(("http_proxy", "HTTP_PROXY", "ALL_PROXY"), elsewhere.url)
        with self.server(**proxies, no_proxy="", NO_PROXY="") as client:
            self.assertEqual(client.call("document_info").data["viewCount"], 1)
            self.on_submit(lambda *_: (307, b"", {"Location": f"{elsewhere.url}/jobs"}))
            self.assert_fails(client.call("document_info"), "revit_unreachable", "307")
        self.assertEqual(elsewhere.requests, [])

    def test_the_token_is_in_no_result_and_no_log(self):
        token, token_file = self.addin.token, self.home / "token.txt"
        token_file.write_text(f"{token}\r\n", encoding="utf-8-sig")
        with server_for(self.home, "--url", self.addin.url, "--token-file", token_file) as client:
            self.addin.overrides["ping"] = {"responder": {"documentName": token}}
            answers = [client.call("revit_status")]
            self.on_submit(lambda *_: (401, {"error": f"Bad token {token}"}, {}))
            answers.append(client.call("set_parameter", MARK))
        self.assertEqual([answer.is_error for answer in answers], [False, True])
        self.assertTrue(client.log)
        self.assertNotIn(token, "".join([*client.log, *(answer.text for answer in answers)]))

    def test_an_unfit_token_or_url_is_refused_without_being_shown(self):
        with self.assertRaises(ToolError) as token:
            checked_token("hunter2\nX: y", "The token")
        with self.assertRaises(ToolError) as url:
            Endpoint(self.addin.url.replace("//", "//user:hunter2@"), "t")
        self.assertNotIn("hunter2", token.exception.message + url.exception.message)
