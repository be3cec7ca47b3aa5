"""Which Revits are running, which one a call means, and whether it can take the job."""

from __future__ import annotations

import json
import ntpath
import os
import re
import time
from collections.abc import Mapping, Sequence
from datetime import datetime, timezone
from typing import Any

from ..errors import ToolError, invalid
from ..processes import is_running

STALE_SECONDS = 60
HEARTBEAT_NAME = re.compile(r"instance_([0-9]+)\.json")
TIMESTAMP = re.compile(r"(.{19})(?:\.[0-9]+)?(Z|[+-][0-9]{2}:[0-9]{2})")


class Instance:
    """One Revit process, as its heartbeat or its /health reply describes it."""

    def __init__(self, facts: Mapping[str, Any]) -> None:
        self.facts = facts
        self.process_id: int = facts["processId"]
        # Windows reuses process ids, so the start time is part of who this is.
        self.identity = (self.process_id, str(facts.get("startedUtc")))
        self.title = str(facts.get("documentTitle") or facts.get("documentName") or "")
        self.documents = [entry for entry in self.listed("documents") if isinstance(entry, dict)]

    def listed(self, key: str) -> list[Any]:
        value = self.facts.get(key)
        return value if isinstance(value, list) else []

    def has_document(self, reference: str) -> bool:
        active = {"title": self.title, "path": self.facts.get("documentPath")}
        return any(names_document(reference, entry) for entry in [active, *self.documents])

    def __str__(self) -> str:
        return f"process {self.process_id} ({self.title or 'no document'})"


def names_document(reference: str, document: Mapping[str, Any]) -> bool:
    names = (str(document.get("title") or ""), ntpath.basename(str(document.get("path") or "")))
    return any(reference.casefold() in name.casefold() for name in names)


def discover(root: str) -> list[Instance]:
    """The live Revits that have a fresh heartbeat in `root`, by process id."""
    try:
        names = os.listdir(root)
    except OSError:
        return []
    found = []
    for match in filter(None, map(HEARTBEAT_NAME.fullmatch, names)):
        facts = _read_heartbeat(os.path.join(root, match[0]))
        if (
            type(facts.get("processId")) is int
            and facts["processId"] == int(match[1])
            and _is_fresh(facts.get("updatedUtc"))
            and is_running(facts["processId"])
        ):
            found.append(Instance(facts))
    return sorted(found, key=lambda instance: instance.process_id)


def _read_heartbeat(path: str) -> Mapping[str, Any]:
    # Windows denies access while a heartbeat is swapped. Missing one of two Revits for that
    # moment would make the other look like the only choice.
    for _ in range(10):
        try:
            with open(path, "rb") as file:
                facts = json.loads(file.read())
        except OSError:
            time.sleep(0.005)
        except ValueError:
            break
        else:
            return facts if isinstance(facts, dict) else {}
    return {}


def _is_fresh(timestamp: object) -> bool:
    match = TIMESTAMP.fullmatch(str(timestamp))
    if not match:
        return False
    try:
        updated = datetime.fromisoformat(match[1] + match[2].replace("Z", "+00:00"))
    except ValueError:
        return False
    return (datetime.now(timezone.utc) - updated).total_seconds() <= STALE_SECONDS


def choose(instances: Sequence[Instance], document: str | None, process_id: int | None) -> Instance:
    """The one Revit that the caller means. Anything less than certain is refused."""
    if process_id is None and len(instances) == 1:
        return instances[0]
    matching = [
        instance
        for instance in instances
        if process_id in (None, instance.process_id)
        and (not document or instance.has_document(document))
    ]
    if len(matching) == 1:
        return matching[0]
    wanted = [f"is process {process_id}"] if process_id is not None else []
    wanted += [f"has a document named like {document!r}"] if document else []
    if wanted:
        problem = f"{'More than one' if matching else 'No'} open Revit {' and '.join(wanted)}"
    else:
        problem = "Several Revits are open"
    raise invalid(
        f"{problem}, so nothing was sent. Choose with `processId` or `document`: "
        f"{', '.join(map(str, instances))}."
    )


def require_command(instance: Instance, command: str) -> None:
    _require_version(instance, "protocolVersion", 1)
    if command not in instance.listed("commands"):
        raise ToolError(
            "unsupported",
            f"{_addin_in(instance)} does not offer the command {command}. "
            "Install a later release of the add-in.",
        )


def require_file_channel(instance: Instance) -> None:
    _require_version(instance, "fileChannelVersion", 2)


def _require_version(instance: Instance, name: str, supported: int) -> None:
    """Only a breaking change raises these numbers, whatever the release is called."""
    version = instance.facts.get(name)
    if type(version) is not int or version != supported:
        found = f"no {name}" if version is None else f"{name} {version!r}"
        raise ToolError(
            "unsupported",
            f"{_addin_in(instance)} has {found}, and only {supported} is supported. "
            "Install a release of the add-in that has it, such as 1.0.",
        )


def _addin_in(instance: Instance) -> str:
    return f"RevitModelMcp {instance.facts.get('addinVersion') or '(no version)'} in {instance}"
