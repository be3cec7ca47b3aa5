"""One job, start to end: choose the Revit, pass the gates, send, and judge the reply."""

from __future__ import annotations

import uuid
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import ToolError, outcome_unknown
from ..patience import Patience
from .envelopes import (
    SAME_FOLDER,
    Envelope,
    Lost,
    Withdrawn,
    failure_of,
    refusal,
    revit_gone,
    succeeded,
)
from .instances import Instance, choose, require_command


class Target(NamedTuple):
    """The Revit that a job is meant for."""

    document: str | None = None
    process_id: int | None = None
    identity: tuple[int, str] | None = None  # Set to stay with the Revit of an earlier job.


class Reply(NamedTuple):
    envelope: Envelope
    instance: Instance
    transport: str
    job: Mapping[str, Any]

    @property
    def data(self) -> Any:
        return self.envelope["data"]

    @property
    def document(self) -> str:
        """The title of the document that was active when Revit answered."""
        return str((self.envelope.get("responder") or {}).get("documentName") or "")

    @property
    def path(self) -> str:
        """That document's path, empty if it was never saved."""
        return str((self.envelope.get("responder") or {}).get("documentPath") or "")


class JobClient(ABC):
    """What all transports share. LocalClient and HttpClient supply the rest."""

    def __init__(self, client_name: str) -> None:
        self._client = {"clientId": uuid.uuid4().hex, "clientName": client_name}

    @abstractmethod
    def instances(self) -> list[Instance]:
        """The Revits that can be reached now."""

    @abstractmethod
    def is_read_only(self, instance: Instance) -> bool:
        """Whether the add-in's own gate refuses every action."""

    @abstractmethod
    def image(self, reply: Reply) -> bytes:
        """The PNG of a finished export-view job."""

    @abstractmethod
    def _send(self, instance: Instance, job: Mapping[str, Any], patience: Patience) -> Reply:
        """Whatever the add-in answers. Raises Withdrawn or Lost if it does not."""

    def _choose(self, target: Target) -> Instance:
        instances = self.instances()
        if not instances:
            raise ToolError(
                "revit_unreachable",
                "No running Revit has a fresh RevitModelMcp heartbeat. Start Revit with that "
                f"add-in; if it {SAME_FOLDER}",
            )
        if target.identity is None:
            return choose(instances, target.document, target.process_id)
        for instance in instances:
            if instance.identity == target.identity:
                return instance
        raise revit_gone()

    def admit(self, command: str, target: Target, *, action: bool) -> Instance:
        """The Revit that would take this command now. Nothing is sent to its queue."""
        instance = self._choose(target)
        require_command(instance, command)
        if action and self.is_read_only(instance):
            raise refusal("read-only mode")
        return instance

    def run(
        self, fields: Mapping[str, Any], target: Target, patience: Patience, *, action: bool
    ) -> Reply:
        """The successful reply to the job with these fields. Anything else is a ToolError."""
        instance = self.admit(fields["command"], target, action=action)
        job = self._job(fields, instance)
        if target.document:
            job["targetDocument"] = target.document
        patience.for_write = action
        try:
            reply = self._send(instance, job, patience)
            _check(reply, action=action)
        except Withdrawn as reason:
            raise patience.stopped or ToolError(
                "busy",
                f"{reason}. The job was withdrawn before it started and will not run. "
                "Close any open dialog in Revit and try again.",
            ) from None
        except Lost as reason:
            if not action or fields.get("dryRun"):
                code = "connection_lost" if patience.remaining else "timeout"
                raise ToolError(code, f"{reason}. Nothing was changed.") from None
            raise outcome_unknown(str(reason)) from None
        return reply

    def _job(self, fields: Mapping[str, Any], instance: Instance) -> dict[str, Any]:
        return {
            **fields,
            "targetProcessId": instance.process_id,
            "correlationId": uuid.uuid4().hex,
            "jobId": uuid.uuid4().hex,
            **self._client,
        }


def _check(reply: Reply, *, action: bool) -> None:
    envelope, job = reply.envelope, reply.job
    command = envelope.get("command")
    # A job that the add-in could not parse is refused under the name "invalid".
    unparsed = command == "invalid" and envelope.get("success") is False
    if (
        not (command == job["command"] or unparsed)
        or not isinstance(envelope.get("success"), bool)
        or envelope.get("correlationId") not in (None, job["correlationId"])
    ):
        raise Lost("The add-in's reply is not an answer to this job")
    # A partial read that succeeded says in `skipped` what it lacks. An action has no such list.
    if not succeeded(envelope) or (action and envelope.get("partial") is True):
        raise failure_of(envelope)
    if envelope.get("data") is None:
        raise Lost("The add-in reported success without a result")
