"""An OpenAI-compatible endpoint whose replies a test writes."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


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


@contextmanager
def scripted_model(replies):
    """Each reply is a message, its text, or an HTTP status. Yields variables and requests."""
    requests, waiting = [], iter(replies)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            reply = next(waiting)
            status, body = reply, {"error": {"message": "Scripted."}}
            if not isinstance(reply, int):
                message = {"role": "assistant"} | (
                    reply if isinstance(reply, dict) else {"content": reply}
                )
                choice = {"index": 0, "message": message, "finish_reason": "stop"}
                status = 200
                body = {
                    "id": "c",
                    "object": "chat.completion",
                    "created": 0,
                    "model": "m",
                    "choices": [choice],
                }
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After", "0.01")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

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
