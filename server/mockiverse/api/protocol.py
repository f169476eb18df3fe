"""uvicorn's quick HTTP parser, which by itself would gather a URL or a header of any length."""

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.values import to_json

_TOO_LARGE = ToolError(
    "too_large",
    f"A request's URL and headers may have {limits.HEAD_BYTES:,} bytes. "
    "POST long arguments as a JSON object.",
)


class BoundedProtocol(HttpToolsProtocol):
    _is_in_head = False
    _head_bytes = 0

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_in_head, self._head_bytes = True, 0

    def on_headers_complete(self) -> None:
        self._head_bytes = len(self.url) + sum(len(name + value) for name, value in self.headers)
        if self._head_bytes > limits.HEAD_BYTES:
            raise ValueError  # the parser stops, and asks for a 400
        self._is_in_head = False
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        was_in_head = self._is_in_head
        super().data_received(data)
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
