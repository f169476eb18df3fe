"""uvicorn's quick HTTP protocol, with a bound on a request's head, and each reply in one piece."""

import asyncio
from typing import cast

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.values import to_json

_TOO_LARGE = ToolError(
    "too_large",
    f"A request's URL and headers may have {limits.HEAD_BYTES:,} bytes. "
    "POST long arguments as a JSON object.",
)


class _WholeReply:
    """Holds a reply's head back for its body.

    Were the worker killed between the two, a proxy would have passed the head on, and so could not
    send the request to another replica.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head, self._has_begun = transport, b"", False
        self.close, self.is_closing = transport.close, transport.is_closing

    def write(self, data: bytes) -> None:
        # Other heads are those of a stream, of a reply with no body, or of `100 Continue`.
        if not self._has_begun and b"\r\ncontent-length: " in data:
            self._head = data
        else:
            self._transport.write(self._head + data)
            self._head = b""
        self._has_begun |= not data.startswith(b"HTTP/1.1 100 ")


class Protocol(HttpToolsProtocol):
    _is_in_head = False
    _head_bytes = 0
    _is_in_body = False
    _bytes_past_body: int | None = None
    """Those of the pieces that have come since the last with any of the body, such as trailers."""

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_in_head, self._head_bytes = True, 0

    def on_headers_complete(self) -> None:
        self._head_bytes = len(self.url) + sum(len(name + value) for name, value in self.headers)
        if self._head_bytes > limits.HEAD_BYTES:
            raise ValueError  # the parser stops, and asks for a 400
        self._is_in_head, self._is_in_body, self._bytes_past_body = False, True, None
        super().on_headers_complete()
        if self.scope["method"] != "HEAD":
            self.cycle.transport = cast(asyncio.Transport, _WholeReply(self.transport))

    def on_body(self, body: bytes) -> None:
        self._bytes_past_body = None
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._is_in_body = False
        super().on_message_complete()

    def data_received(self, data: bytes) -> None:
        was_in_head = self._is_in_head
        self._bytes_past_body = (self._bytes_past_body or 0) + len(data)
        super().data_received(data)
        # The parser keeps a chunked body's trailers as it does headers. A reply may have begun.
        if self._is_in_body and (self._bytes_past_body or 0) > limits.HEAD_BYTES:
            self.transport.close()
        # The piece in which a head begins may also hold the request before it.
        if was_in_head and self._is_in_head and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > limits.HEAD_BYTES:
                self.send_400_response("")

    def send_400_response(self, msg: str) -> None:
        if not (self._is_in_head and self._head_bytes > limits.HEAD_BYTES):
            super().send_400_response(msg)
            return
        body = to_json(_TOO_LARGE.body)
        headers = b"content-type: application/json\r\ncontent-length: %d\r\nconnection: close\r\n"
        self.transport.write(STATUS_LINE[_TOO_LARGE.status] + headers % len(body) + b"\r\n" + body)
        self.transport.close()
