"""The heartbeat and the one queue that all transports share."""

import json
import os
import queue
import threading
import time
import uuid
from datetime import datetime, timezone
from pathlib import Path

from tests.standins.job.files import FileTransport, replace_file
from tests.standins.job.http import HttpTransport
from tests.standins.job.model import ACTIONS, COMMANDS, PNG, Model, Refused

__all__ = ["JobStandIn", "Refused"]


def timestamp(seconds_ago=0):
    moment = datetime.fromtimestamp(time.time() - seconds_ago, timezone.utc)
    return moment.strftime("%Y-%m-%dT%H:%M:%S.%f0Z")


class Ticket:
    def __init__(self, job, on_end):
        self.job = job
        self.on_end = on_end
        self.state = "queued"
        self.result = None
        self.ended = threading.Event()

    def report(self):
        report = {"jobId": self.job["jobId"], "state": self.state, "position": 0}
        return {**report, "result": self.result} if self.result else report


class JobStandIn:
    """Clear `idle` to keep jobs queued, as a dialog does; clear `may_finish` to keep one running.

    `overrides[command]` is merged into that command's envelope. `jobs` are those accepted and
    `ran` those that started.
    """

    def __init__(self, root, *, transports=("file/2",), delay=0, title="Sample", process_id=None):
        self.root = Path(root)
        self.delay = delay
        self.process_id = process_id or os.getpid()
        self.folder = self.root / "instances" / str(self.process_id)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.token = "stand-in/token+" + uuid.uuid4().hex
        self.facts = {
            "processId": self.process_id,
            "revitVersion": "2025",
            "instanceId": str(uuid.uuid4()),
            "startedUtc": timestamp(),
            "addinVersion": "1.0.0+stand.in",
            "protocolVersion": 1,
            "fileChannelVersion": 2,
            "discoveryVersion": 3,
            "protocols": list(transports),
            "commands": [*COMMANDS, "jobs/persisted"],
        }
        self.idle, self.may_finish, self.stopping = (threading.Event() for _ in range(3))
        self.started_job = threading.Event()
        self._title = title
        self._lock = threading.Lock()
        self._queue = queue.SimpleQueue()
        self.reset()
        self.files = FileTransport(self) if "file/2" in transports else None
        self.http = HttpTransport(self) if "http/1" in transports else None
        self.url = self.http and self.http.server.url
        self.pipe = None
        if "pipe/1" in transports:
            from tests.standins.job.pipe import PipeTransport

            self.pipe = PipeTransport(self)
        self.beat()
        for work in (self._work, self._keep_beating):
            threading.Thread(target=work, daemon=True).start()

    def reset(self):
        self.model = Model(self._title)
        self.jobs, self.ran, self.tickets, self.overrides = [], [], {}, {}
        self.read_only = self.queue_full = False
        self.started_job.clear()
        self.idle.set()
        self.may_finish.set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.stopping.set()
        self._queue.put(None)
        self.idle.set()
        self.may_finish.set()
        for transport in (self.files, self.http, self.pipe):
            if transport:
                transport.close()

    def sent(self, command):
        return [job for job in self.jobs if job["command"] == command]

    def beat(self, **changes):
        document = self.model.document()
        heartbeat = {
            **self.facts,
            "updatedUtc": timestamp(),
            "documentTitle": document["title"],
            "documentPath": document["path"],
            "documents": [document],
            **changes,
        }
        path = self.root / f"instance_{self.process_id}.json"
        replace_file(path, json.dumps(heartbeat).encode("utf-8-sig"))

    def submit(self, job, on_end=lambda ticket: None):
        ticket = self.tickets[job["jobId"]] = Ticket(job, on_end)
        self.jobs.append(job)
        self._queue.put(ticket)
        return ticket

    def cancel(self, ticket):
        with self._lock:
            cancelled = ticket.state == "queued"
            if cancelled:
                ticket.state = "cancelled"
                ticket.ended.set()
        return {"cancelled": cancelled, "state": ticket.state, "message": ""}

    def refuses(self, job):
        if self.queue_full:
            return "queue_full"
        return "read_only" if self.read_only and job["command"] in ACTIONS else None

    def envelope(self, job, **outcome):
        document = self.model.document()
        responder = {"documentName": document["title"], "documentPath": document["path"]}
        return {
            "command": job["command"],
            "success": "data" in outcome,
            "partial": False,
            "elapsedMs": 1,
            "responder": {**responder, "processId": self.process_id, "revitVersion": "2025"},
            "correlationId": job["correlationId"],
            "jobId": job["jobId"],
            **outcome,
        }

    def _keep_beating(self):
        while not self.stopping.wait(5):
            self.beat()

    def _work(self):
        for ticket in iter(self._queue.get, None):
            self.idle.wait()
            with self._lock:
                if ticket.state != "queued" or self.stopping.is_set():
                    continue
                ticket.state = "running"
            self.ran.append(ticket.job)
            self.started_job.set()
            time.sleep(self.delay)
            self.may_finish.wait()
            if self.stopping.is_set():
                return
            ticket.result = {
                **self._run(ticket.job),
                **self.overrides.get(ticket.job["command"], {}),
            }
            ticket.state = "done" if ticket.result["success"] else "failed"
            ticket.ended.set()
            ticket.on_end(ticket)

    def _run(self, job):
        action = job["command"] in ACTIONS
        try:
            if job["targetProcessId"] != self.process_id:
                raise Refused("The target document or process does not match this endpoint.")
            data = self.model.run(job)
        except Refused as refusal:
            said = {"error": str(refusal), "errorCode": "action_failed"} if action else {}
            told = {"message": str(refusal), **said, "data": refusal.data}
            return self.envelope(job, **told, success=False)
        if job["command"] == "export-view":
            (self.folder / data["fileName"]).write_bytes(PNG)
        if action:
            shown = {"viewOpened": False} if job["command"] == "show" else {}
            return self.envelope(
                job, data=data, activeView="Level 1", dialogsSuppressed=[], **shown
            )
        return self.envelope(job, data=data, skipped=[], skippedCount=0)
