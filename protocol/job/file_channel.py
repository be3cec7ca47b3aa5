"""file/2: a job is a file renamed into the instance's folder, and its result is another file.

Other clients share the folder, so only files that carry our own ids are believed or deleted.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
from collections.abc import Mapping
from typing import Any

from ..errors import ToolError
from ..patience import Patience
from ..processes import is_running
from .envelopes import (
    SAME_FOLDER,
    Envelope,
    Lost,
    Withdrawn,
    check_still_wanted,
    encode,
    is_progress,
    revit_gone,
)
from .instances import Instance

PICKUP_SECONDS = 300
GRACE_SECONDS = 0.25
RESPONSE_NAME = re.compile(r"response_.*\.json")
CORRELATION_ID = re.compile(r"[0-9a-f]{32}")


class FileChannel:
    name = "file/2"

    def __init__(self, root: str, instance: Instance) -> None:
        self._process_id = instance.process_id
        self._folder = _folder_of(root, instance)

    def run(self, job: Mapping[str, Any], patience: Patience) -> Envelope:
        check_still_wanted(patience)
        published = self._publish(job)
        try:
            return self._wait(job, published, patience)
        finally:
            for path in self._responses(job):
                _delete(path)

    def _publish(self, job: Mapping[str, Any]) -> str:
        content = encode(job)
        draft = os.path.join(self._folder, f"mcp_{job['correlationId']}.tmp")
        published = os.path.join(self._folder, f"job_{job['jobId']}.json")
        try:
            with open(draft, "xb") as file:
                file.write(content)
            os.rename(draft, published)
        except OSError as error:
            _delete(draft)
            raise ToolError(
                "revit_unreachable",
                f"The job could not be written to {self._folder}: {error.strerror}. "
                f"If Revit {SAME_FOLDER}",
            ) from None
        return published

    def _wait(self, job: Mapping[str, Any], published: str, patience: Patience) -> Envelope:
        while True:
            # Asked before the look, so that a result written just before the end still counts.
            running, patient = is_running(self._process_id), patience.remaining > 0
            if result := self._response(job):
                return result
            stored = _read(self._stored(job))
            if stored.get("correlationId") == job["correlationId"] and not is_progress(stored):
                # The response follows the record, and would be left behind if we did not wait.
                return self._late_response(job) or stored
            if not running:
                if _delete(published):
                    raise revit_gone()
                raise Lost("Revit closed after the add-in had taken the job")
            if not patient:
                try:
                    return self._withdraw(job, published, patience.why_ended)
                except Lost:
                    if not patience.see_through():
                        raise
            elif patience.waited > PICKUP_SECONDS and os.path.exists(published):
                return self._withdraw(job, published, "The add-in did not pick the job up")
            patience.pause()

    def _withdraw(self, job: Mapping[str, Any], published: str, reason: str) -> Envelope:
        if not _delete(published):
            raise Lost(f"{reason} after the add-in had taken the job")
        # The add-in may have read the job just before we deleted it.
        if result := self._late_response(job):
            return result
        if self._responses(job) or os.path.exists(self._stored(job)):
            raise Lost(f"{reason} just as the add-in took the job")
        raise Withdrawn(reason)

    def _late_response(self, job: Mapping[str, Any]) -> Envelope | None:
        grace = Patience(GRACE_SECONDS)
        while grace.remaining:
            grace.pause()
            if result := self._response(job):
                return result
        return None

    def _response(self, job: Mapping[str, Any]) -> Envelope | None:
        for envelope in map(_read, self._responses(job)):
            if not envelope or _is_anothers(envelope, job) or is_progress(envelope):
                continue
            responder = envelope.get("responder")
            answered_by = responder.get("processId") if isinstance(responder, dict) else None
            identified = answered_by == self._process_id and envelope.get("correlationId")
            # A job that was refused at the door may be answered without either.
            refused = answered_by in (None, self._process_id) and envelope.get("success") is False
            if not (identified or refused):
                raise Lost(f"The reply does not name this job and process {self._process_id}")
            return envelope
        return None

    def _responses(self, job: Mapping[str, Any]) -> list[str]:
        """Ours by name, or by content where the name holds no correlation id."""
        try:
            names = os.listdir(self._folder)
        except OSError:
            return []
        ours = []
        for name in filter(RESPONSE_NAME.fullmatch, names):
            path = os.path.join(self._folder, name)
            if job["correlationId"] in name or (
                f"_{job['command']}" in name
                and not CORRELATION_ID.search(name)
                and _read(path).get("correlationId") == job["correlationId"]
            ):
                ours.append(path)
        return ours

    def _stored(self, job: Mapping[str, Any]) -> str:
        """The add-in's own record of an action, which is not ours to delete."""
        return os.path.join(self._folder, "jobs", f"{job['jobId']}.json")


def _is_anothers(envelope: Envelope, job: Mapping[str, Any]) -> bool:
    return envelope.get("correlationId") not in (None, "", job["correlationId"])


def take_image(root: str, instance: Instance, name: str) -> bytes:
    """Read and delete the picture that our export-view job left in the instance's folder."""
    if set(name) & set("/\\:\0") or not (name.startswith("view_") and name.endswith(".png")):
        raise ToolError("revit_error", f"The add-in named {name!r}, which is not a view image.")
    path = os.path.join(_folder_of(root, instance), name)
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise ToolError("revit_error", f"{path} cannot be read: {error.strerror}.") from None
    finally:
        _delete(path)


def _folder_of(root: str, instance: Instance) -> str:
    return os.path.join(root, "instances", str(instance.process_id))


def _read(path: str) -> Envelope:
    """The file's object; empty while it is absent, locked or half written."""
    with contextlib.suppress(OSError, ValueError):
        # Closed before parsing: on Windows the add-in cannot replace a file that we hold open.
        with open(path, "rb") as file:
            content = file.read()
        envelope = json.loads(content)
        if isinstance(envelope, dict):
            return envelope
    return {}


def _delete(path: str) -> bool:
    try:
        os.remove(path)
    except OSError:
        return False
    return True
