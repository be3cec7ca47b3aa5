"""file/2."""

import json
import os
import threading
import time


def replace_file(path, content):
    draft = path.with_name(f"{path.name}.{threading.get_ident()}.tmp")
    draft.write_bytes(content)
    while True:
        try:
            return os.replace(draft, path)
        except PermissionError:  # On Windows, while a client is reading it.
            time.sleep(0.001)


class FileTransport:
    """Clear `watching` and no job is picked up. `drafts(final)` gives what is written before it."""

    def __init__(self, addin):
        self.addin = addin
        self.reset()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def reset(self):
        self.watching = True
        self.drafts = lambda final: []
        self.name = "response_20270101_120000_000_{command}_{correlationId}.json"

    def close(self):
        self._watcher.join()

    def _watch(self):
        while not self.addin.stopping.wait(0.001):
            for name in os.listdir(self.addin.folder):
                if self.watching and name.startswith("job_") and name.endswith(".json"):
                    self._pick_up(self.addin.folder / name)

    def _pick_up(self, path):
        try:
            job = json.loads(path.read_bytes())
            path.unlink()
        except OSError:
            return
        refusal = self.addin.refuses(job)
        if refusal:
            error = "read-only mode" if refusal == "read_only" else refusal
            self._respond(job, self.addin.envelope(job, error=error))
        else:
            self.addin.submit(job, lambda ticket: self._respond(job, ticket.result))

    def _respond(self, job, envelope):
        name = self.name.format(**job)
        for draft in self.drafts(envelope):
            replace_file(self.addin.folder / name, draft)
            time.sleep(0.02)
        replace_file(self.addin.folder / name, json.dumps(envelope).encode("utf-8-sig"))
