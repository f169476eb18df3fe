"""Reads HTTP requests into the executor's terms, and writes its replies."""

from urllib.parse import parse_qs

from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from mockiverse.api import json_rpc
from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, to_json
from mockiverse.runs.address import Address, DomainAddress, PilotAddress, RootAddress, RunAddress
from mockiverse.runs.executor import Reply
from mockiverse.runs.request_headers import NO_SENDER, Sender

SCOPE_PATHS = ("/domains/{domain}/{toolsets}", "/runs/{run_id}")
SCOPE_PATTERN = r"(?:/domains/(?P<domain>[^/]+)/(?P<toolsets>[^/]+)|/runs/(?P<run_id>[^/]+))"


def address_of(request: HttpRequest) -> Address:
    params = request.path_params
    if "run_id" in params:
        return RunAddress(params["run_id"])
    if "label" in params:
        query = request.query_params
        return PilotAddress(params["label"], query.get("suite"), query.get("limit"))
    if "domain" in params:
        return DomainAddress(params["domain"], params["toolsets"])
    return RootAddress()


def sender_of(request: HttpRequest) -> Sender:
    sender = NO_SENDER
    for name, value in request.scope["headers"]:
        if name == b"traceparent":
            sender = sender.within(value.decode("latin-1"))
        elif name == b"idempotency-key":
            sender = sender._replace(idempotency_key=value.decode("latin-1"))
    return sender


def query_of(request: HttpRequest) -> JsonObject:
    """The query string. A name that is given more than once has a list."""
    query = request.scope["query_string"].decode("latin-1")
    values = parse_qs(query, keep_blank_values=True) if query else {}
    return {name: given if len(given) > 1 else given[0] for name, given in values.items()}


async def body_of(request: HttpRequest) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.BODY_BYTES:
                message = f"A request's body may have at most {limits.BODY_BYTES:,} bytes."
                raise ToolError("too_large", message)
    except ClientDisconnect:
        raise ToolError("invalid_request", "The connection closed before the body ended.") from None
    return bytes(body)


def origin_of(request: HttpRequest) -> str:
    return str(request.base_url).rstrip("/")


def json_response(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")


def error_response(error: ToolError) -> Response:
    return json_response(error.body, error.status)


def refusal_of(error: ToolError, sent: object) -> Response:
    """A JSON-RPC request gets a JSON-RPC error, since MCP clients show no other kind."""
    return json_rpc_refusal(error, sent) if json_rpc.is_json_rpc(sent) else error_response(error)


def json_rpc_refusal(error: ToolError, sent: object, code: int | None = None) -> Response:
    # Older clients ignore the body of a 404 or 405: they report a lost session, or try SSE.
    is_wrong_url = json_rpc.is_initialize(sent) and error.status in (404, 405)
    status = 200 if is_wrong_url else error.status
    return json_response(json_rpc.error_reply(sent, error, code), status)


def reply_response(reply: Reply) -> Response:
    status = reply.error.status if reply.error else 200
    headers = {"X-Run-Id": reply.run_id}
    if reply.error and reply.error.retry_after is not None:
        headers["Retry-After"] = str(reply.error.retry_after)
    return Response(reply.body, status, headers, "application/json")
