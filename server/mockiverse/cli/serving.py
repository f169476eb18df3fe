"""`serve` and `stdio`."""

import gc
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from mockiverse.cli.options import (
    DEFAULT,
    AllowedHostsOption,
    CacheOption,
    HomeOption,
    HostOption,
    MaxResultBytesOption,
    QueryTimeoutOption,
    RetrieverOption,
    TraceStoreOption,
    split_commas,
)
from mockiverse.core.errors import InputError
from mockiverse.core.names import counted
from mockiverse.core.permissions import first_read_only
from mockiverse.core.settings import Settings

_EVERY_INTERFACE = ("0.0.0.0", "::")


@contextmanager
def gc_paused() -> Iterator[None]:
    """Imports leave almost no garbage, so collecting it only slows the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def name_in_a_url(host: str) -> str:
    return "127.0.0.1" if host in _EVERY_INTERFACE else f"[{host}]" if ":" in host else host


def serve(
    host: HostOption = "127.0.0.1",
    port: Annotated[
        int, Option(envvar="MOCKIVERSE_PORT", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    workers: Annotated[
        int,
        Option(
            envvar="MOCKIVERSE_WORKERS",
            min=1,
            help="How many processes serve. Any of them can take any call.",
        ),
    ] = 1,
    domain: Annotated[
        list[str] | None,
        Option(envvar="MOCKIVERSE_DOMAINS", help="Serve only this domain. Repeatable."),
    ] = None,
    allowed_host: AllowedHostsOption = None,
    token: Annotated[
        str | None,
        Option(
            envvar="MOCKIVERSE_TOKEN",
            help="Require this bearer token on every route outside runs. Prefer the variable, "
            "since other users can see a command line.",
        ),
    ] = None,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
    max_result_bytes: MaxResultBytesOption = DEFAULT.max_result_bytes,
    query_timeout: QueryTimeoutOption = DEFAULT.query_timeout,
    cache_mb: CacheOption = DEFAULT.cache_mb,
) -> None:
    """Serve the tools over REST and MCP.

    Open the printed address in a browser to try them. Within a second, the server notices a domain
    that is added, removed or edited. With thousands of documents it checks less often, to keep this
    under 5% of its time.

    The server stops, and names the path, if it cannot write the trace store, or a cache that one of
    its domains needs.
    """
    with gc_paused():
        from mockiverse.api import server
        from mockiverse.core.home import Home
        from mockiverse.domains.registry import Registry
        from mockiverse.generation.built_in_suites import supply
        from mockiverse.integrations.vakra.rest import imported_routes
        from mockiverse.traces.connection import locate_store, prepare_store

    own_name = name_in_a_url(host)
    settings = Settings(
        home=home,
        domains=split_commas(domain),
        trace_store=trace_store,
        retriever=retriever,
        max_result_bytes=max_result_bytes,
        query_timeout=query_timeout,
        cache_mb=cache_mb,
        allowed_hosts=(own_name, *split_commas(allowed_host)),
        token=token,
    )
    # Check the set-up before the workers start, so that an error is printed only once.
    names = Registry(Home.locate(home), settings.domains).names()
    listener = server.listen(host, port)
    prepare_store(locate_store(settings))
    _check_cache(settings)

    url = f"http://{own_name}:{listener.getsockname()[1]}"
    print(_welcome(url, names, has_token=bool(token)), flush=True)
    print(f"Traces go to {locate_store(settings)}. Ctrl+C stops the server.", flush=True)
    server.serve(settings, supply, listener, workers, imported_routes)


def _check_cache(settings: Settings, only: str | None = None) -> None:
    """Stop if the cache is read-only, and a domain needs it for its index or its database."""
    from mockiverse.core.home import Home
    from mockiverse.documents.library import Library
    from mockiverse.domains.registry import Registry

    home = Home.locate(settings.home)
    path = first_read_only(home.cache, *home.cache.glob("locks"), *home.cache.glob("indexes"))
    if path is None:
        return
    registry = Registry(home, settings.domains)
    for name in [only] if only else registry.names():
        domain = registry.open(name)
        if not domain.database_path.exists() or Library(domain, settings.retriever).exists:
            raise InputError(
                f"{path} is read-only for this user, and {name} needs it for its search index or "
                f"its database. Make {home.cache} writable, or give another --home."
            )


def _welcome(url: str, names: list[str], *, has_token: bool) -> str:
    entry: dict[str, object] = {"type": "http", "url": f"{url}/mcp"}
    if has_token:
        entry["headers"] = {"Authorization": "Bearer <your token>"}
    scope = f"{url}/domains/{names[0]}/dashboard"
    return (
        f"Mockiverse is serving {counted(len(names), 'domain')} at {url}\n\n"
        f"Paste this into an MCP client:\n  {json.dumps({'mcpServers': {'mockiverse': entry}})}\n\n"
        f"One tool set over MCP:  {scope}/mcp\n"
        f"Try it in a browser:    {url}/\n"
        f"Score a chat client:    {url}/pilot/my-chat/mcp\n"
    )


def stdio(
    domain: Annotated[str | None, Option(help="Serve this domain's tools.")] = None,
    toolset: Annotated[
        str | None, Option(help="The tool sets of --domain. The default is dashboard+documents.")
    ] = None,
    run: Annotated[str | None, Option(metavar="ID", help="Serve this run's tools.")] = None,
    pilot: Annotated[
        str | None,
        Option(
            metavar="LABEL", help="Give a chat client tasks, which are scored under this label."
        ),
    ] = None,
    suite: Annotated[
        str | None, Option(help="The suite of --pilot. The default is default.")
    ] = None,
    limit: Annotated[
        int | None, Option(help="How many tasks --pilot gives. The default is 10.")
    ] = None,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
    max_result_bytes: MaxResultBytesOption = DEFAULT.max_result_bytes,
    query_timeout: QueryTimeoutOption = DEFAULT.query_timeout,
    cache_mb: CacheOption = DEFAULT.cache_mb,
) -> None:
    """Serve MCP on standard input and output.

    With no option, every domain is served through three tools: list_domains, search_tools and
    call_tool. In an MCP client's configuration, give the full paths of this command and of --home,
    since the client chooses the current folder.
    """
    with gc_paused():
        from mockiverse.api.mcp_stdio import run_event_loop, serve_stdio
        from mockiverse.generation.built_in_suites import supply
        from mockiverse.runs.address import (
            Address,
            DomainAddress,
            PilotAddress,
            RootAddress,
            RunAddress,
        )
        from mockiverse.runs.executor import Executor

    is_stray = (toolset and not domain) or ((suite or limit) and not pilot)
    if is_stray or sum(map(bool, (domain, run, pilot))) > 1:
        raise InputError(
            "Give --domain (and --toolset), or --run, or --pilot (and --suite or --limit)."
        )
    address: Address = RunAddress(run) if run else RootAddress()
    if domain:
        address = DomainAddress(domain, toolset or "dashboard+documents")
    if pilot:
        address = PilotAddress(pilot, suite, None if limit is None else str(limit))
    if sys.stdin.isatty():
        print("Waiting for an MCP client's messages. Ctrl+D stops.", file=sys.stderr)
    settings = Settings(
        home=home,
        trace_store=trace_store,
        retriever=retriever,
        max_result_bytes=max_result_bytes,
        query_timeout=query_timeout,
        cache_mb=cache_mb,
    )
    executor = Executor(settings, supply)
    if not run:  # a run's domain is loaded as its address is checked
        _check_cache(settings, domain)
    run_event_loop(serve_stdio(executor, address))
