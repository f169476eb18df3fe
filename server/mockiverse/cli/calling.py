"""`tools` and `call`."""

from typing import Annotated

from typer import Argument, Exit, Option

from mockiverse.cli.options import (
    DEFAULT,
    CacheOption,
    HomeOption,
    JsonOption,
    MaxResultBytesOption,
    QueryTimeoutOption,
    RetrieverOption,
    TraceStoreOption,
)
from mockiverse.cli.output import print_json, print_line, print_table, printable, progress
from mockiverse.core.errors import ToolError
from mockiverse.core.settings import Settings


def tools(
    domain: str,
    toolset: Annotated[
        str | None,
        Option(
            help="slot, sel, dashboard, documents, actions or api, or several joined by +. The "
            "default is all."
        ),
    ] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List a domain's tools.

    With --json, a dashboard tool also has its `sql` and an `example`, which is null if no row gives
    one. An action has an `example` that succeeds in a fresh run, or null if none was found.
    """
    from mockiverse.runs.address import ALL_TOOLSETS, parse_toolsets
    from mockiverse.tools.catalogues import Catalogues

    toolsets = parse_toolsets(toolset or ALL_TOOLSETS)
    with progress(f"Making the tools of {printable(domain)}", is_often_quick=True) as report:
        found = Catalogues(Settings(home=home)).get(domain).tools(toolsets).values()
        listed = []
        for done, tool in enumerate(found if as_json else ()):
            report(f"Finding examples: {done:,} of {len(found):,} tools")
            more = {"sql": tool.sql, "example": tool.example()} if tool.example else {}
            listed.append(tool.listing() | more)
    if as_json:
        print_json(listed)
        return
    print_table(
        ["Tool", "Arguments", "Description"],
        (
            [t.name, ", ".join(p.name + "?" * (not p.required) for p in t.params), t.description]
            for t in found
        ),
    )


def call(
    domain: str,
    tool: str,
    arguments: Annotated[str, Argument(metavar="ARGUMENTS_JSON", help="A JSON object.")] = "{}",
    _: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
    max_result_bytes: MaxResultBytesOption = DEFAULT.max_result_bytes,
    query_timeout: QueryTimeoutOption = DEFAULT.query_timeout,
    cache_mb: CacheOption = DEFAULT.cache_mb,
) -> None:
    """Call one tool, with no server.

    The call is traced, and a write changes the domain's playground. The result or the error is
    printed as JSON, and a refused call exits with 2.
    """
    import asyncio

    from mockiverse.core.values import from_json
    from mockiverse.runs.address import DomainAddress
    from mockiverse.runs.executor import Executor, Request

    address = DomainAddress(domain)
    try:
        request = Request(address, "cli", tool, from_json(arguments, "ARGUMENTS_JSON"))
    except ToolError as fault:
        request = Request(address, "cli", tool, arguments, fault)
    settings = Settings(
        home=home,
        trace_store=trace_store,
        retriever=retriever,
        max_result_bytes=max_result_bytes,
        query_timeout=query_timeout,
        cache_mb=cache_mb,
    )
    executor = Executor(settings)
    with progress(f"Calling {printable(tool)}", is_often_quick=True):
        reply = asyncio.run(executor.call(request))
    executor.store.close()
    print_line(reply.body)
    if reply.error:
        raise Exit(2)
