"""uvicorn's httptools protocol, with a limit on header size and one write for each response."""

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
    """Buffers a response's headers, and writes them together with its body.

    If the worker were killed between two writes, a proxy would already have forwarded the headers,
    and could not retry the request on another replica.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head, self._has_begun = transport, b"", False
        self.close, self.is_closing = transport.close, transport.is_closing

    def write(self, data: bytes) -> None:
        # Streams, responses with no body and `100 Continue` have no length, and are not held.
        if not self._has_begun and b"\r\ncontent-length: " in data:
            self._head = data
        else:
            self._transport.write(self._head + data)
            self._head = b""
        self._has_begun |= not data.startswith(b"HTTP/1.1 100 ")


class BoundedHttpProtocol(HttpToolsProtocol):
    """Refuses a request whose URL and headers, or whose trailers, are too large."""

    _is_in_head = False
    _head_bytes = 0
    _is_in_body = False
    _bytes_past_body: int | None = None
    """The bytes received since the last chunk of the body, such as trailers."""

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_in_head, self._head_bytes = True, 0

    def on_headers_complete(self) -> None:
        self._head_bytes = len(self.url) + sum(len(name + value) for name, value in self.headers)
        if self._head_bytes > limits.HEAD_BYTES:
            raise ValueError  # the parser stops, and asks for a 400
        self._is_in_head, self._is_in_body, self._bytes_past_body = False, True, None
        super().on_headers_complete()
        if self.cycle and self.scope["method"] != "HEAD":  # a WebSocket has no cycle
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
        # The parser buffers trailers too. A response may have begun, so just disconnect.
        if self._is_in_body and (self._bytes_past_body or 0) > limits.HEAD_BYTES:
            self.transport.close()
        # The read in which headers begin is not counted: it may hold the previous request.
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
