"""A server in a process of its own, which ends with the runner however that ends."""

import multiprocessing
import os
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from mockiverse.core.settings import Settings
from mockiverse.traces.connection import locate_store, prepare_store


@contextmanager
def own_server(settings: Settings) -> Iterator[tuple[str, str]]:
    """Its URL and its token, which is in no variable and on no command line."""
    prepare_store(locate_store(settings))
    token = secrets.token_urlsafe(32)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        process = multiprocessing.get_context("spawn").Process(
            target=_serve, args=(replace(settings, token=token), listener)
        )
        process.start()
    try:
        yield url, token
    finally:
        # Every reply has been committed, so there is nothing to wait for.
        process.kill()
        process.join()


def _serve(settings: Settings, listener: socket.socket) -> None:
    if os.name == "posix":
        os.setsid()  # Ctrl+C is the runner's to handle.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    from mockiverse.api.server import serve
    from mockiverse.generation.built_in_suites import supply

    serve(settings, supply, listener, workers=1)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
