"""MCP in five revisions: lines in, messages out.

The revision is decided for each request. `initialize` negotiates one of the four with a
handshake; the version key in `_meta` means the modern one and carries nothing over.
"""

from __future__ import annotations

import os
import threading

from .. import errors, log
from ..errors import RpcError
from . import frames, jsonrpc, revisions
from .jsonrpc import Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO, NoReturn, Protocol

    class Served(Protocol):
        """What MCP needs from the program behind it."""

        instructions: str

        def list_tools(self) -> list[Any]: ...
        def call_tool(self, name: str, arguments: dict[str, Any], request: Request) -> None: ...
        def list_prompts(self) -> list[Any]: ...
        def get_prompt(self, name: str, arguments: dict[str, Any]) -> dict[str, Any]: ...
        def finish(self, grace_seconds: float) -> None: ...


_CAPABILITIES: dict[str, Any] = {"tools": {}, "prompts": {}}
_GRACE_SECONDS = 1.5


class Connection:
    def __init__(self, served: Served, stream: BinaryIO) -> None:
        self._served = served
        self._output = jsonrpc.Output(stream, self.exit)
        self._open_requests: dict[object, Request] = {}
        self._negotiated: str | None = None
        self._client_name = "unknown"

    def receive(self, line: bytes) -> None:
        try:
            message = frames.decode(line)
        except RpcError as error:
            self._output.send(self._refusal(error, None))
            return
        if isinstance(message, list) and message and self._negotiated == revisions.WITH_BATCHES:
            batch = jsonrpc.Batch(self._output, len(message))
            for member in message:
                self._accept(member, batch.reply, in_batch=True)
        elif message is not frames.BLANK:
            self._accept(message, self._output.reply)

    def exit(self) -> NoReturn:
        """Let running calls answer, briefly. No blocked thread or pipe holds the process."""
        finishing = threading.Thread(target=self._served.finish, args=[_GRACE_SECONDS], daemon=True)
        finishing.start()
        finishing.join(_GRACE_SECONDS + 0.5)
        log.flush()
        os._exit(0)

    def _accept(
        self, message: Any, reply: Callable[[object], None], in_batch: bool = False
    ) -> None:
        if _is_response(message):  # We ask the client nothing, and a response gets no reply.
            reply(None)
            return
        try:
            jsonrpc.check_envelope(message)
            with self._output.lock:
                if message.get("id") in self._open_requests:
                    raise RpcError(errors.INVALID_REQUEST, "That id belongs to a running request")
        except RpcError as error:
            reply(self._refusal(error, message))
            return
        if "id" not in message:
            self._notice(message)
            reply(None)
            return
        request = Request(message, self._output, reply, self._open_requests)
        try:
            if in_batch and request.method == "initialize":
                raise RpcError(errors.INVALID_REQUEST, "initialize cannot be part of a batch")
            self._route(request, _member(message, "params", dict, {}))
        except RpcError as error:
            request.fail(error)
        except Exception:
            log.crash(request.method)
            request.fail(RpcError(errors.INTERNAL_ERROR, "Internal error; see the server's log"))

    def _refusal(self, error: RpcError, message: Any) -> dict[str, Any]:
        if isinstance(message, dict) and jsonrpc.is_id(message.get("id")):
            return jsonrpc.error_message(error, {"id": message["id"]})
        needs_null = self._negotiated is not None and self._negotiated < revisions.ERROR_WITHOUT_ID
        return jsonrpc.error_message(error, {"id": None} if needs_null else {})

    def _notice(self, notification: dict[str, Any]) -> None:
        params = notification.get("params")
        if notification["method"] == "notifications/cancelled" and isinstance(params, dict):
            target = params.get("requestId")
            if jsonrpc.is_id(target) and (request := self._open_requests.get(target)):
                request.cancel()

    def _route(self, request: Request, params: dict[str, Any]) -> None:
        method = request.method
        if method == "initialize":
            request.answer(self._initialize(params))
            return
        self._read_meta(request, _member(params, "_meta", dict, {}))
        modern = request.revision == revisions.MODERN
        if method == "tools/call":
            self._served.call_tool(*_name_and_arguments(params), request)
        elif method == "tools/list":
            request.answer({"tools": _whole(self._served.list_tools(), params)})
        elif method == "prompts/list":
            request.answer({"prompts": _whole(self._served.list_prompts(), params)})
        elif method == "prompts/get":
            request.answer(self._served.get_prompt(*_name_and_arguments(params)))
        elif method == "ping" and not modern:
            request.answer({})
        elif method == "server/discover" and modern:
            request.answer({"supportedVersions": [revisions.MODERN], **self._offer()})
        else:
            raise RpcError(errors.METHOD_NOT_FOUND, f"Unknown method: {method[:100]}")

    def _initialize(self, params: dict[str, Any]) -> dict[str, Any]:
        wanted = _member(params, "protocolVersion", str)
        known = revisions.WITH_HANDSHAKE
        self._negotiated = wanted if wanted in known else known[-1]
        self._client_name = _client_name(params.get("clientInfo"))
        return {
            "protocolVersion": self._negotiated,
            "serverInfo": revisions.SERVER_INFO,
            **self._offer(),
        }

    def _offer(self) -> dict[str, Any]:
        return {"capabilities": _CAPABILITIES, "instructions": self._served.instructions}

    def _read_meta(self, request: Request, meta: dict[str, Any]) -> None:
        if revisions.VERSION_KEY in meta:
            wanted = _member(meta, revisions.VERSION_KEY, str)
            if wanted != revisions.MODERN:
                versions = {"supported": [revisions.MODERN], "requested": wanted}
                raise RpcError(errors.UNSUPPORTED_VERSION, "Unsupported protocol version", versions)
            _member(meta, revisions.CAPABILITIES_KEY, dict)
            request.revision = revisions.MODERN
            request.client_name = _client_name(meta.get(revisions.CLIENT_KEY))
        elif self._negotiated:
            request.revision = self._negotiated
            request.client_name = self._client_name
        elif request.method != "ping":
            raise RpcError(
                errors.INVALID_PARAMS,
                f"Send initialize first, or put {revisions.VERSION_KEY} in params._meta",
            )
        if jsonrpc.is_id(meta.get("progressToken")):
            request.progress_token = meta["progressToken"]


def _is_response(message: Any) -> bool:
    return (
        isinstance(message, dict)
        and "method" not in message
        and ("result" in message or "error" in message)
    )


def _member(holder: dict[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = holder.get(key)
    if value is None:
        value = default
    if not isinstance(value, kind):
        wanted = "an object" if kind is dict else "a string"
        raise RpcError(errors.INVALID_PARAMS, f"{key} must be {wanted}")
    return value


def _name_and_arguments(params: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    return _member(params, "name", str), _member(params, "arguments", dict, {})


def _whole(items: list[Any], params: dict[str, Any]) -> list[Any]:
    if params.get("cursor") not in (None, ""):
        raise RpcError(errors.INVALID_PARAMS, "Unknown cursor: this list has one page")
    return items


def _client_name(info: object) -> str:
    name = info.get("name") if isinstance(info, dict) else None
    return name[:100] if isinstance(name, str) and name else "unknown"
