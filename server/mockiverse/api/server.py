"""Runs the HTTP application under uvicorn."""

import socket
from contextlib import suppress
from functools import partial

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from mockiverse.api.app import MoreRoutes, create_app
from mockiverse.core.errors import InputError
from mockiverse.core.logs import log_to_stderr
from mockiverse.core.settings import Settings
from mockiverse.runs.pilot import Supply


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        reason = str(error.strerror).split(" (")[0]
        raise InputError(
            f"Cannot listen on {host} port {port}: {reason}. Choose another with --port or --host."
        ) from None


def serve(
    settings: Settings,
    supply: Supply,
    listener: socket.socket,
    workers: int,
    more: MoreRoutes | None = None,
) -> None:
    config = uvicorn.Config(
        partial(_worker_app, settings, supply, more),
        factory=True,
        workers=workers,
        access_log=False,
        log_level="warning",
        ws="none",
        # Longer than a model thinks, so that a client does not reuse a connection as it closes.
        timeout_keep_alive=120,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


def _worker_app(settings: Settings, supply: Supply, more: MoreRoutes | None) -> FastAPI:
    log_to_stderr()
    return create_app(settings, supply, more)
