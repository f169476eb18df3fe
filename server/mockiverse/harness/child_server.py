"""A server in a child process, which exits when the runner does, even if that is killed."""

import multiprocessing
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from mockiverse.core.processes import exit_with_parent
from mockiverse.core.settings import Settings
from mockiverse.traces.connection import locate_store, prepare_store


@contextmanager
def child_server(settings: Settings) -> Iterator[tuple[str, str]]:
    """Yield its URL and token. The token is kept out of the environment and the command line."""
    store = locate_store(settings)
    prepare_store(store)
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
    # The last connection to close moves SQLite's log into the store, which is then one file.
    if not store.spans_machines:
        prepare_store(store)


def _serve(settings: Settings, listener: socket.socket) -> None:
    if os.name == "posix":
        os.setsid()  # so that Ctrl+C reaches only the runner
    exit_with_parent()
    from mockiverse.api.server import serve
    from mockiverse.generation.built_in_suites import supply

    serve(settings, supply, listener, workers=1)
