"""An OpenAI-compatible endpoint whose replies a test writes."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {
    "prompt_tokens": 1_000,
    "completion_tokens": 30,
    "total_tokens": 1_030,
    "prompt_tokens_details": {"cached_tokens": 400},
}


def calling(*calls):
    """A message with tool calls, each a name and its arguments as an object or as text."""
    made = [
        {
            "id": f"call_{number}",
            "type": "function",
            "function": {
                "name": name,
                "arguments": sent if isinstance(sent, str) else json.dumps(sent),
            },
        }
        for number, (name, sent) in enumerate(calls)
    ]
    return {"content": None, "tool_calls": made}


def completion(message, finish_reason="stop"):
    choice = {
        "index": 0,
        "message": {"role": "assistant"} | message,
        "finish_reason": finish_reason,
    }
    heading = {"id": "c", "object": "chat.completion", "created": 0, "model": "m"}
    return heading | {"choices": [choice], "usage": USAGE}


def failure(message, status=400):
    return status, {"error": {"message": message}}


def _response(reply):
    if isinstance(reply, tuple):
        return reply
    if isinstance(reply, int):
        return failure("Scripted.", reply)
    return 200, completion(reply if isinstance(reply, dict) else {"content": reply})


def _events(body):
    """A completion as a stream of one chunk."""
    (choice,) = body["choices"]
    delta = choice.pop("message")
    for index, call in enumerate(delta.get("tool_calls", ())):
        call["index"] = index
    chunk = body | {"object": "chat.completion.chunk", "choices": [choice | {"delta": delta}]}
    return f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"


@contextmanager
def scripted_model(replies):
    """Yields variables and requests. `replies` is a sequence, or a function of the request.

    Each reply is a message, its text, an HTTP status, or a status and a body.
    """
    requests, waiting = [], None if callable(replies) else iter(replies)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(request)
            status, body = _response(next(waiting) if waiting else replies(request))
            is_stream = status == 200 and request.get("stream")
            self.send_response(status)
            self.send_header(
                "Content-Type", "text/event-stream" if is_stream else "application/json"
            )
            self.send_header("Retry-After", "0.01")
            self.end_headers()
            self.wfile.write((_events(body) if is_stream else json.dumps(body)).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            yield (
                {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "test", "NO_PROXY": "127.0.0.1"},
                requests,
            )
        finally:
            server.shutdown()
