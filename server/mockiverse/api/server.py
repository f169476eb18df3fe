"""Runs the HTTP application under uvicorn."""

import math
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from mockiverse.api.app import MoreRoutes, create_app
from mockiverse.api.uvicorn_protocol import BoundedHttpProtocol
from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.logs import log_to_stderr
from mockiverse.core.settings import Settings
from mockiverse.runs.pilot import Supply

# Longer than a model's pause between calls, so that no client reuses a closing connection.
_KEEP_ALIVE_SECONDS = 120
_SECONDS_TO_TRACE = 5


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        reason = str(error.strerror).split(" (")[0]
        raise InputError(
            f"Cannot listen on {host} port {port}: {reason}. Choose another with --port or --host."
        ) from None


def http_config(
    app: Callable[..., Any], *, websockets: bool = False, **options: Any
) -> uvicorn.Config:
    """What the server and the viewer share, including the limit on a request's head."""
    return uvicorn.Config(
        app,
        access_log=False,
        log_level="warning",
        http=BoundedHttpProtocol,
        ws="websockets-sansio" if websockets else "none",
        ws_max_size=limits.BODY_BYTES,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        **options,
    )


def seconds_to_drain(settings: Settings) -> int:
    return math.ceil(settings.query_timeout) + _SECONDS_TO_TRACE


def serve(
    settings: Settings,
    supply: Supply,
    listener: socket.socket,
    workers: int,
    more: MoreRoutes | None = None,
) -> None:
    config = http_config(
        partial(_worker_app, settings, supply, more),
        factory=True,
        workers=workers,
        # At the default of 5 s, a worker on a busy machine is killed as unresponsive.
        timeout_worker_healthcheck=60,
        timeout_graceful_shutdown=seconds_to_drain(settings),
    )
    _run(config, listener)


def serve_websockets(app: ASGIApp, listener: socket.socket) -> None:
    # No pings: a trainer's loop may be busy generating for minutes, and would not answer them.
    _run(http_config(app, websockets=True, ws_ping_interval=None), listener)


def _run(config: uvicorn.Config, listener: socket.socket) -> None:
    # uvicorn drains on either signal and then raises it again, which must not count as a failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if config.workers > 1:
            _Workers(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


class _Workers(Multiprocess):
    def terminate_all(self) -> None:
        # Close the parent's sockets too, or new connections would hang and not fail over.
        for listener in self.sockets:
            listener.close()
        super().terminate_all()


def _worker_app(settings: Settings, supply: Supply, more: MoreRoutes | None) -> ASGIApp:
    log_to_stderr()
    return create_app(settings, supply, more)
