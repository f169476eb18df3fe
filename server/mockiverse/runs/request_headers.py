"""What a caller says about its request, apart from the request itself."""

import re
from typing import NamedTuple

from mockiverse.core.names import digest
from mockiverse.core.values import to_json

# W3C Trace Context, section 3.2. A version after 00 may add fields, and ff is no version.
_TRACEPARENT = re.compile(
    r"(?!ff)(?!00.{53}.)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}"
    r"(-[!-~]{0,200})?"
)


class Sender(NamedTuple):
    """The trace context and the idempotency key that came with a request."""

    traceparent: str | None = None
    idempotency_key: str | None = None

    def within(self, traceparent: object) -> "Sender":
        """A copy with this `traceparent`. A malformed one is ignored, as the standard requires."""
        is_valid = isinstance(traceparent, str) and _TRACEPARENT.fullmatch(traceparent)
        return self._replace(traceparent=str(traceparent)) if is_valid else self

    def request_key(self, *request: object) -> str | None:
        """A hash of the key and the request, so that a reused key never gets another request's
        reply.
        """
        return (
            digest(to_json([self.idempotency_key, *request]), 32) if self.idempotency_key else None
        )


NO_SENDER = Sender()
