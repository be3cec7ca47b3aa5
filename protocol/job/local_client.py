"""Revits on this computer, found by their heartbeats: by pipe where it opens, else by file."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Mapping
from typing import Any

from ..folders import local_app_data
from ..patience import Patience
from .client import JobClient, Reply, Target
from .envelopes import Lost, Withdrawn
from .file_channel import FileChannel, take_image
from .instances import Instance, discover, require_file_channel
from .pipe_channel import PipeChannel

CONFIRM_SECONDS = 60


class LocalClient(JobClient):
    def __init__(self, client_name: str, channel_dir: str | None) -> None:
        super().__init__(client_name)
        home = os.path.join(local_app_data(), "RevitModelMcp")
        self.root = channel_dir or home
        self._gate = os.path.join(home, "read-only")
        self._pipes: dict[tuple[int, str], PipeChannel] = {}
        self._confirmed: set[tuple[int, str]] = set()

    def instances(self) -> list[Instance]:
        return discover(self.root)

    def is_read_only(self, instance: Instance) -> bool:
        return os.path.exists(self._gate)

    def image(self, reply: Reply) -> bytes:
        return take_image(self.root, reply.instance, str(reply.data.get("fileName")))

    def _send(self, instance: Instance, job: Mapping[str, Any], patience: Patience) -> Reply:
        pipe = self._pipe(instance)
        if pipe:
            return Reply(pipe.run(job, patience), instance, pipe.name, job)
        require_file_channel(instance)
        files = FileChannel(self.root, instance)
        if instance.identity not in self._confirmed and job["command"] != "ping":
            self._confirm(files, instance, patience)
        return Reply(files.run(job, patience), instance, files.name, job)

    def _pipe(self, instance: Instance) -> PipeChannel | None:
        pipe = self._pipes.get(instance.identity)
        if pipe and pipe.connected:
            return pipe
        if PipeChannel.name in instance.listed("protocols"):
            with contextlib.suppress(OSError):
                pipe = self._pipes[instance.identity] = PipeChannel(instance, self._client)
                return pipe
        return None

    def _confirm(self, files: FileChannel, instance: Instance, patience: Patience) -> None:
        """Once for each Revit: see that it reads this folder before trusting it with a job."""
        try:
            files.run(self._job({"command": "ping"}, instance), patience.at_most(CONFIRM_SECONDS))
        except Lost as reason:
            raise Withdrawn(f"The add-in did not answer a ping ({reason})") from None
        self._choose(Target(identity=instance.identity))
        self._confirmed.add(instance.identity)
