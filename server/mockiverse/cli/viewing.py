"""`view`."""

import secrets
import sys
from contextlib import closing, suppress
from typing import Annotated
from urllib.parse import urlencode

from typer import Option

from mockiverse.cli.options import HomeOption, TraceStoreOption
from mockiverse.cli.output import progress
from mockiverse.cli.serving import name_in_a_url
from mockiverse.core.settings import Settings


def view(
    host: Annotated[
        str, Option(envvar="MOCKIVERSE_VIEW_HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option(envvar="MOCKIVERSE_VIEW_PORT", min=0, max=65535, help="0 takes any free port.")
    ] = 8001,
    token: Annotated[
        str | None,
        Option(
            envvar="MOCKIVERSE_VIEW_TOKEN",
            help="The viewer's own token, which is not the server's. The default is a new "
            "random one at each start.",
        ),
    ] = None,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Show runs and scores in a browser, and as JSON.

    The viewer only reads the trace store and the tasks, and needs no server. It shows the right
    answers, so keep its token from agents. It speaks plain HTTP, so put TLS in front of it on a
    network that you do not trust.
    """
    import uvicorn

    from mockiverse.api.server import http_config, listen
    from mockiverse.viewer.app import create_app
    from mockiverse.viewer.index import RunIndex

    token = (token or "").strip() or secrets.token_urlsafe(24)
    listener = listen(host, port)
    with closing(RunIndex(Settings(home=home, trace_store=trace_store))) as index:
        with progress("Reading the store"):
            index.refresh()
            app = create_app(index, token)
        url = f"http://{name_in_a_url(host)}:{listener.getsockname()[1]}"
        print(f"The viewer is at {url}/?{urlencode({'token': token})}")
        print(f"It reads {index.store}. Ctrl+C stops it.", flush=True)
        # After each query, a request waits for the scoring thread's GIL: by default for 5 ms.
        sys.setswitchinterval(0.0005)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(http_config(app)).run(sockets=[listener])
