"""Lines on stderr, written by their own thread: a client that never reads them blocks no call."""

from __future__ import annotations

import os
import threading
from collections import deque

from .identity import NAME
from .jsontext import utf8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FLUSH_SECONDS = 0.2
_filters: list[Callable[[str], str]] = []
_backlog: deque[bytes] = deque(maxlen=1000)
_changed = threading.Condition()
_writer = threading.Thread(target=lambda: _write_forever(), daemon=True)
_writing = threading.Lock()


def filter_with(rewrite: Callable[[str], str]) -> None:
    _filters.append(rewrite)


def line(text: str) -> None:
    for rewrite in _filters:
        text = rewrite(text)
    with _changed:
        _backlog.append(utf8(f"{NAME}: {text}\n"))
        if not _writer.is_alive():
            _writer.start()
        _changed.notify_all()


def crash(during: str) -> None:
    """Record the exception being handled. Tracebacks go here and never on the wire."""
    try:
        import traceback

        line(f"internal error in {during}\n{traceback.format_exc().rstrip()}")
    except Exception:  # What crashed may have used up the memory, and the caller must go on.
        return


def flush() -> None:
    with _changed:
        _changed.wait_for(lambda: not _backlog and not _writing.locked(), _FLUSH_SECONDS)


def _write_forever() -> None:
    while True:
        with _changed:
            _changed.notify_all()
            _changed.wait_for(lambda: _backlog)
            unwritten = _backlog.popleft()
            _writing.acquire()
        try:
            while unwritten:
                unwritten = unwritten[os.write(2, unwritten) :]
        except OSError:
            pass  # There is nowhere left to report a closed stderr.
        _writing.release()
