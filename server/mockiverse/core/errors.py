"""The error family.

MockiverseError
├── InputError    the operator can fix it; exit code 2
└── ToolError     the caller gets it as {"error": {"code", "message"}}
    └── ApiError  the same, with the "response" that a mocked API gives
"""

from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from pydantic import ValidationError

ErrorCode = Literal[
    "invalid_request",
    "missing_argument",
    "unknown_argument",
    "invalid_argument",
    "unknown_handle",
    "unknown_column",
    "unreadable_answer",
    "unauthorized",
    "origin_not_allowed",
    "tool_not_allowed",
    "not_found",
    "unknown_domain",
    "unknown_toolset",
    "unknown_run",
    "unknown_tool",
    "unknown_task",
    "stale_task",
    "stale_run",
    "label_in_use",
    "turn_answered",
    "policy_violation",
    "rule_violation",
    "method_not_allowed",
    "run_closed",
    "too_large",
    "host_not_allowed",
    "timeout",
    "too_many_calls",
    "rate_limited",
    "internal_error",
    "domain_unavailable",
    "trace_unavailable",
    "gateway_timeout",
]

HTTP_STATUS: dict[ErrorCode, int] = {
    "invalid_request": 400,
    "missing_argument": 400,
    "unknown_argument": 400,
    "invalid_argument": 400,
    "unknown_handle": 400,
    "unknown_column": 400,
    "unreadable_answer": 400,
    "unauthorized": 401,
    "origin_not_allowed": 403,
    "tool_not_allowed": 403,
    "policy_violation": 403,
    "not_found": 404,
    "unknown_domain": 404,
    "unknown_toolset": 404,
    "unknown_run": 404,
    "unknown_tool": 404,
    "unknown_task": 404,
    "method_not_allowed": 405,
    "rule_violation": 409,
    "stale_task": 409,
    "stale_run": 409,
    "label_in_use": 409,
    "turn_answered": 409,
    "run_closed": 409,
    "too_large": 413,
    "host_not_allowed": 421,
    # Not 408: clients retry that automatically, so the trace would hold the call twice.
    "timeout": 422,
    "too_many_calls": 429,
    "rate_limited": 429,
    "internal_error": 500,
    "domain_unavailable": 503,
    "trace_unavailable": 503,
    "gateway_timeout": 504,
}


class MockiverseError(Exception):
    """An error whose message names its cause and the fix."""


class InputError(MockiverseError):
    """A file, name or setting that the operator has to change."""


class ToolError(MockiverseError):
    """A request that was refused or failed."""

    def __init__(self, code: ErrorCode, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.code: ErrorCode = code

    def __reduce__(self) -> tuple[type["ToolError"], tuple[ErrorCode, str, int | None]]:
        return type(self), (self.code, str(self), self.retry_after)

    @property
    def status(self) -> int:
        return HTTP_STATUS[self.code]

    @property
    def body(self) -> dict[str, dict[str, str]]:
        return {"error": {"code": self.code, "message": str(self)}}


class ApiError(ToolError):
    """A refusal that also has a status and a body in a mocked API's own terms."""

    def __init__(self, code: ErrorCode, message: str, response: dict[str, Any]) -> None:
        super().__init__(code, message)
        self.response = response

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, str(self), self.response)

    @property
    def body(self) -> dict[str, dict[str, Any]]:
        return {"error": super().body["error"] | {"response": self.response}}


def first_problem(error: "ValidationError") -> str:
    """`turns.0.question: Field required`."""
    problem = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))
