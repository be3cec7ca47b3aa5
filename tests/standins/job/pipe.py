"""pipe/1, over a real named pipe. Windows only."""

import _winapi
import contextlib
import json
import threading

PIPE_TYPE_BYTE = 0


class PipeTransport:
    """`cut_at` breaks one connection: before "submit", within "submitted" or within "job"."""

    def __init__(self, addin):
        self.addin = addin
        self.address = rf"\\.\pipe\RevitModelMcp.{addin.process_id}"
        self.cut_at = None
        self.hello = {}
        self.messages = []
        self._threads = []
        self._start(self._accept, self._new_end())

    def close(self):
        for thread in self._threads:
            thread.join()

    def _start(self, work, handle):
        thread = threading.Thread(target=work, args=[handle], daemon=True)
        thread.start()
        self._threads.append(thread)

    def _new_end(self):
        return _winapi.CreateNamedPipe(
            self.address,
            _winapi.PIPE_ACCESS_DUPLEX | _winapi.FILE_FLAG_OVERLAPPED,
            PIPE_TYPE_BYTE,
            _winapi.PIPE_UNLIMITED_INSTANCES,
            65536,
            65536,
            0,
            _winapi.NULL,
        )

    def _finish(self, operation, abandoned=lambda: False):
        while _winapi.WaitForSingleObject(operation.event, 10) == _winapi.WAIT_TIMEOUT:
            if self.addin.stopping.is_set() or abandoned():
                operation.cancel()
                operation.GetOverlappedResult(True)
                raise BrokenPipeError
        operation.GetOverlappedResult(True)
        return operation

    def _accept(self, handle):
        with contextlib.suppress(BrokenPipeError):
            while True:
                self._finish(_winapi.ConnectNamedPipe(handle, overlapped=True))
                connected, handle = handle, self._new_end()
                self._start(self._serve, connected)
        _winapi.CloseHandle(handle)

    def _serve(self, handle):
        over, writing, unread = threading.Event(), threading.Lock(), b""

        def send(message):
            line = json.dumps(message, ensure_ascii=False).encode() + b"\n"
            cut = self._cuts(message["type"])
            with writing, contextlib.suppress(OSError):
                # In two pieces, so that the client has to join them.
                for piece in () if over.is_set() else (line[:9], line[9:])[: 2 - cut]:
                    self._finish(_winapi.WriteFile(handle, piece, overlapped=True)[0])
                if cut:
                    over.set()

        with contextlib.suppress(OSError):
            while not over.is_set():
                reading, _ = _winapi.ReadFile(handle, 65536, overlapped=True)
                unread += self._finish(reading, over.is_set).getbuffer()
                *lines, unread = unread.split(b"\n")
                for message in map(json.loads, lines):
                    if self._cuts(message["type"]):
                        raise BrokenPipeError
                    self.messages.append(message)
                    send({**self._answer(message, send), "id": message["id"]})
        with writing:
            over.set()
            _winapi.CloseHandle(handle)

    def _cuts(self, kind):
        cuts = self.cut_at == kind
        if cuts:
            self.cut_at = None
        return cuts

    def _answer(self, message, send):
        addin, kind = self.addin, message["type"]
        if kind == "hello":
            identity = {"pid": addin.process_id, "instanceId": addin.facts["instanceId"]}
            return {"type": "hello", **identity, **self.hello}
        if kind == "submit":
            job = message["job"]
            error = "duplicate_job_id" if job["jobId"] in addin.tickets else addin.refuses(job)
            if error:
                return {"type": "error", "error": error, "message": f"Refused: {error}."}
            addin.submit(job, lambda ticket: send({"type": "job", **ticket.report()}))
            return {"type": "submitted", "jobId": job["jobId"], "state": "queued", "position": 0}
        ticket = addin.tickets.get(message["jobId"])
        if ticket is None:
            return {"type": "error", "error": "not_found", "message": "Unknown job."}
        return {"type": kind, **(ticket.report() if kind == "status" else addin.cancel(ticket))}
