"""http/1."""

import base64
import hashlib
import hmac
import json
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.standins.job.model import PNG
from tests.support.loopback_http import LoopbackHttp


class HttpTransport:
    """`tamper(request, answer)` returns the answer that is really sent."""

    def __init__(self, addin):
        self.addin = addin
        self.reset()
        self.server = LoopbackHttp(lambda request: self.tamper(request, self._answer(request)))
        self.close = self.server.close

    def reset(self):
        self.tamper = lambda request, answer: answer
        self.longest_hold = 600

    def _answer(self, request):
        url = urlsplit(request.path)
        query, route = dict(parse_qsl(url.query)), url.path.strip("/").split("/")
        if route == ["health"]:
            return self._health(request.headers.get("X-RevitMcp-Nonce", ""))
        if request.headers.get("Authorization") != f"Bearer {self.addin.token}":
            return 401, {"error": "Unauthorized."}, {}
        if route == ["jobs"]:
            return self._submit(json.loads(request.body), float(query.get("timeout", 120)))
        ticket = self.addin.tickets.get(query.get("jobId") or route[1])
        if ticket is None:
            return 404, {"error": "Unknown job."}, {}
        if route[0] == "views":
            asked = (unquote(route[1]), int(query["pixel"]), query.get("document"))
            if asked != tuple(map(ticket.job.get, ("view", "pixelSize", "targetDocument"))):
                return 400, {"error": "The request differs from the job."}, {}
            return 200, PNG, {"Content-Type": "image/png"}
        return (200, self.addin.cancel(ticket), {}) if route[2:] else self._report(ticket)

    def _health(self, nonce):
        addin = self.addin
        message = b"revit-model-mcp/health/v1\n" + base64.urlsafe_b64decode(nonce + "==")
        digest = hmac.new(addin.token.encode(), message, hashlib.sha256).digest()
        shown = [
            "revitVersion",
            "addinVersion",
            "protocolVersion",
            "commands",
            "processId",
            "startedUtc",
        ]
        facts = {key: addin.facts.get(key) for key in shown}
        facts.update(ok=True, documentName=addin.model.title, readOnly=addin.read_only)
        proof = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        return 200, facts, {"X-RevitMcp-Proof": proof}

    def _submit(self, job, seconds):
        refusal = self.addin.refuses(job)
        if refusal:
            return {"queue_full": 429, "read_only": 403}[refusal], {"error": refusal}, {}
        ticket = self.addin.submit(job)
        ticket.ended.wait(min(seconds, self.longest_hold))
        return self._report(ticket)

    def _report(self, ticket):
        status = 200 if ticket.ended.is_set() else 202
        return status, ticket.report(), {"X-Revit-Job-Id": ticket.job["jobId"]}
