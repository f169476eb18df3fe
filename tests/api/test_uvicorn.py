"""What the server adds to uvicorn's internals. The limit on headers is in test_http.py."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn

from mockiverse.api.server import http_config, listen
from tests.support.cluster import is_listening, wait_until
from tests.support.processes import serving
from tests.support.transports import begin_slow_call


@pytest.mark.parametrize("has_length", [True, False])
def test_a_replys_head_waits_for_its_body_unless_it_is_a_stream(has_length):
    sent_early = []

    async def app(scope, receive, send):
        headers = [(b"content-length", b"2")] if has_length else []
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await asyncio.sleep(0.05)
        try:
            sent_early.append(client.recv(4096, socket.MSG_PEEK | socket.MSG_DONTWAIT)[:12])
        except BlockingIOError:
            sent_early.append(None)
        await send({"type": "http.response.body", "body": b"ok"})
        server.should_exit = True

    server = uvicorn.Server(http_config(app, lifespan="off", log_config=None))
    with listen("127.0.0.1", 0) as port, socket.create_connection(port.getsockname()) as client:
        client.sendall(b"GET / HTTP/1.1\r\n\r\n")
        asyncio.run(server.serve([port]))
        assert b"ok" in client.recv(4096, socket.MSG_WAITALL).partition(b"\r\n\r\n")[2]
    assert sent_early == [None if has_length else b"HTTP/1.1 200"]


def test_the_port_closes_while_several_workers_drain(home):
    with serving(home, "--workers", "2") as http, ThreadPoolExecutor() as pool:
        _, reply = begin_slow_call(pool, http, home, seconds=4)
        http.process.terminate()
        wait_until(lambda: not is_listening(http.base_url.port))
        assert not reply.done()
        assert reply.result().status_code == 200
