"""http/1. Before each request that carries the token, the endpoint proves that it knows it."""

from __future__ import annotations

import base64
import contextlib
import hmac
import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode

from ..errors import ToolError
from ..http.endpoint import Endpoint, NoReply, NotSent, Response
from ..patience import Patience
from .client import JobClient, Reply
from .envelopes import (
    BLOCKED,
    FINAL_STATES,
    REPLY_SECONDS,
    Envelope,
    Lost,
    Withdrawn,
    check_still_wanted,
    encode,
    is_withdrawn,
    not_withdrawn,
    refusal,
    result_of,
    revit_gone,
)
from .instances import Instance

# The add-in holds the submission this long for the result. It bounds how late a cancel is seen.
HOLD_SECONDS = 1
FAILED_POLLS = 3
REFUSAL_CODES = {403: "read_only", 413: "message_rejected", 429: "queue_full"}
RESULT_EXPIRED = 410


def proof_of(token: str, nonce: bytes) -> str:
    return _base64(hmac.digest(token.encode(), b"revit-model-mcp/health/v1\n" + nonce, "sha256"))


def _base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class HttpClient(JobClient):
    def __init__(self, client_name: str, url: str, token: str | None) -> None:
        super().__init__(client_name)
        self._endpoint = Endpoint(url, token)
        if not token:
            raise ToolError(
                "revit_unreachable",
                "--url needs the add-in's token. Copy it from "
                "%LOCALAPPDATA%\\RevitModelMcp\\settings.json into REVIT_MCP_TOKEN, or into a "
                "file named by --token-file.",
            )
        self._token = token

    def instances(self) -> list[Instance]:
        return [self._health()]

    def is_read_only(self, instance: Instance) -> bool:
        gate = instance.facts.get("readOnly")
        return (gate.get("enabled") if isinstance(gate, dict) else gate) is True

    def _health(self) -> Instance:
        """The Revit behind the address, once it has proved that it holds our token."""
        nonce = os.urandom(32)
        url = self._endpoint.url
        try:
            response = self._endpoint.request(
                "GET",
                "/health",
                seconds=REPLY_SECONDS,
                headers={"X-RevitMcp-Nonce": _base64(nonce)},
                with_token=False,
            )
        except (NotSent, NoReply) as error:
            raise ToolError(
                "revit_unreachable",
                f"Nothing answers at {url} ({error}). Start Revit, with httpEnabled set to true "
                "in the RevitModelMcp add-in's settings.json.",
            ) from None
        proof = response.headers.get("X-RevitMcp-Proof", "").encode()
        if not hmac.compare_digest(proof, proof_of(self._token, nonce).encode()):
            raise ToolError(
                "not_revit",
                f"{url} (HTTP {response.status}) did not prove that it knows the token, so the "
                "token was not sent. Either it is not the one in the add-in's settings.json, or "
                "another program is at that address.",
            )
        facts = self._endpoint.json_of(response.body)
        if not (
            isinstance(facts, dict) and facts.get("ok") and type(facts.get("processId")) is int
        ):
            raise ToolError("not_revit", f"{url} does not answer as RevitModelMcp 1.x does.")
        return Instance(facts)

    def _send(self, instance: Instance, job: Mapping[str, Any], patience: Patience) -> Reply:
        report = self._submit(job, patience)
        job = {**job, "jobId": str(report.get("jobId") or job["jobId"])}
        ended = "result" in report or report.get("state") in FINAL_STATES
        envelope = result_of(report) if ended else self._poll(instance, job, patience)
        return Reply(envelope, instance, "http/1", job)

    def _submit(self, job: Mapping[str, Any], patience: Patience) -> dict[str, Any]:
        """The report if the job has ended, else at most its id. admit() has just had the proof."""
        check_still_wanted(patience)
        hold = min(HOLD_SECONDS, int(patience.remaining))
        try:
            response = self._endpoint.request(
                "POST", f"/jobs?timeout={hold}", seconds=hold + REPLY_SECONDS, body=encode(job)
            )
        except NotSent:
            raise revit_gone() from None
        except NoReply:
            return {}
        status = response.status
        if (300 <= status < 500 and status != RESULT_EXPIRED) or status == 503:
            raise self._refusal(response)
        report = self._report(response)
        return report if status == 200 else {"jobId": report.get("jobId")}

    def image(self, reply: Reply) -> bytes:
        job = reply.job
        query = {"pixel": job["pixelSize"], "jobId": job["jobId"]}
        if "targetDocument" in job:
            query["document"] = job["targetDocument"]
        path = f"/views/{quote(job['view'], safe='')}/image?{urlencode(query, quote_via=quote)}"
        try:
            response = self._ask(reply.instance, "GET", path)
        except Lost as reason:
            raise ToolError("connection_lost", f"{reason}.") from None
        if response.status != 200:
            raise self._refusal(response)
        return response.body

    def _poll(self, instance: Instance, job: Mapping[str, Any], patience: Patience) -> Envelope:
        path, failures = f"/jobs/{quote(job['jobId'], safe='')}", 0
        while True:
            patient = patience.remaining > 0
            if not patient and self._cancel(instance, job, path):
                raise Withdrawn(patience.why_ended)
            try:
                response = self._ask(instance, "GET", path)
            except Lost:
                failures += 1
                if failures == FAILED_POLLS:
                    raise
            else:
                failures = 0
                if response.status == 200:
                    return result_of(self._report(response))
                if response.status != 202:
                    raise Lost(f"The add-in has no result for the job (HTTP {response.status})")
            if not patient and not patience.see_through():
                raise not_withdrawn(patience)
            patience.pause()

    def _cancel(self, instance: Instance, job: Mapping[str, Any], path: str) -> bool:
        body = encode({"command": "jobs", "clientId": job["clientId"]})
        with contextlib.suppress(Lost):
            reply = self._report(self._ask(instance, "POST", f"{path}/cancel", body))
            return is_withdrawn(reply)
        return False

    def _ask(
        self, instance: Instance, method: str, path: str, body: bytes | None = None
    ) -> Response:
        """A further request about a job that was submitted to `instance`."""
        try:
            if self._health().identity == instance.identity:
                return self._endpoint.request(method, path, seconds=REPLY_SECONDS, body=body)
        except (ToolError, NotSent, NoReply):
            raise Lost("Revit stopped answering after the job was sent") from None
        raise Lost("Revit restarted after the job was sent")

    def _report(self, response: Response) -> dict[str, Any]:
        report = self._endpoint.json_of(response.body)
        if not isinstance(report, dict):
            return {}
        if isinstance(report.get("result"), str):
            report["result"] = self._endpoint.json_of(report["result"])
        return report

    def _refusal(self, response: Response) -> ToolError:
        text = str(self._report(response).get("error") or "")
        if response.status == 403 and text.startswith(BLOCKED):
            return refusal(text)
        told = f"{self._endpoint.url} refused the request (HTTP {response.status}). {text}".strip()
        if response.status in (401, 503) or response.status < 400:
            return ToolError("revit_unreachable", told)
        return refusal(told, REFUSAL_CODES.get(response.status))
