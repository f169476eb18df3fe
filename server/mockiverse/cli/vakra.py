"""`vakra import`, `serve` and `export`."""

import os
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from mockiverse.cli.options import (
    DEFAULT,
    CacheOption,
    HomeOption,
    JsonOption,
    QueryTimeoutOption,
    RetrieverOption,
    TraceStoreOption,
    split_commas,
)
from mockiverse.cli.output import (
    command_line,
    each_in_parallel,
    print_json,
    print_table,
    printable,
    progress,
)
from mockiverse.cli.serving import gc_paused
from mockiverse.core.names import counted
from mockiverse.core.settings import Settings

if TYPE_CHECKING:
    from mockiverse.integrations.vakra.importing import Report

app = Typer(help="Stand in for the servers of IBM's VAKRA benchmark.", no_args_is_help=True)

_SHOWN_OMISSIONS = 30
RetrieverUrlOption = Annotated[
    str | None, Option(metavar="URL", help="Pass searches to VAKRA's own retriever service.")
]


@app.command("import")
def import_(
    repo: Annotated[Path, Option(metavar="DIR", help="Your copy of VAKRA's repository.")],
    databases: Annotated[
        Path,
        Option(
            metavar="DIR",
            help="The folder of DOMAIN/DOMAIN.sqlite files. Each is linked where it lies, and "
            "only read. A domain without one lists its tools, but their calls fail.",
        ),
    ],
    documents: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="VAKRA's ChromaDB folder, or DOMAIN_docs.json files, each a list of "
            '{"id", "text"}.',
        ),
    ] = None,
    tasks: Annotated[
        list[Path] | None,
        Option(
            metavar="PATH", help="Task inputs and ground truth: a folder or a file. Repeatable."
        ),
    ] = None,
    capability: Annotated[
        int | None,
        Option(
            min=1,
            max=4,
            help="Import only this capability's tasks. It also applies to task files with no "
            "capability_N in their path.",
        ),
    ] = None,
    suite: Annotated[str, Option(help="The suites are SUITE-1 to SUITE-4.")] = "vakra",
    retriever_url: RetrieverUrlOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
    query_timeout: QueryTimeoutOption = DEFAULT.query_timeout,
) -> None:
    """Import your copy of VAKRA.

    This reads the universe mapping, the mounted routes and each domain's retrievers, and writes the
    file to pass to VAKRA as --mcp-config. Route files are parsed and never run. Whatever could not
    be imported is listed with the reason.

    Import again after moving the databases or Mockiverse. Earlier documents and tasks then stay,
    but new documents make a domain's tasks stale, so give --tasks with them.

    --tasks pairs inputs and ground truth by uuid, and a task's id is vakra_DOMAIN-N-UUID. Each
    ground-truth call is made, with its $label$ references resolved. A task whose calls fail or give
    another answer is listed, and kept. One with no ground truth can be run and exported, but scores
    as a set-up error. A capability 1 task that the mapping lacks takes its universe from its ground
    truth, which `vakra serve` then knows but VAKRA's server does not.
    """
    from mockiverse.integrations.vakra.importing import Sources, import_vakra

    sources = Sources(repo, databases, documents, tasks or (), capability, suite, retriever_url)
    settings = Settings(home=home, retriever=retriever, query_timeout=query_timeout)
    report = import_vakra(settings, sources, each_in_parallel)
    if as_json:
        print_json(asdict(report) | {"omissions": [o._asdict() for o in report.omissions]})
    else:
        _print_report(report, home)


def _print_report(report: "Report", home: Path | None) -> None:
    print(
        f"Imported {report.routes:,} of {counted(report.routes_found, 'route')} and "
        f"{report.universes:,} of {counted(report.universes_found, 'universe')}, in "
        f"{counted(report.domains, 'domain')}."
    )
    if report.chunks:
        print(f"Indexed {counted(report.chunks, 'chunk')} of documents.")
    if report.tasks:
        print(
            f"Wrote {counted(report.tasks, 'task')} to {', '.join(report.suites)}. The ground "
            f"truth's calls give the answers of {report.tasks_confirmed:,}."
        )
    if report.without_database:
        print(f"These have no database, so their calls fail: {', '.join(report.without_database)}.")
    for what, why in report.omissions[:_SHOWN_OMISSIONS]:
        print(printable(f"  {what}: {why}"))
    if (more := len(report.omissions) - _SHOWN_OMISSIONS) > 0:
        print(f"  ... and {more:,} more, which --json lists.")
    print(f"Give VAKRA's runner and evaluator: --mcp-config {shlex.quote(report.config)}")
    if report.suites:
        words = ("run", "--suite", report.suites[0], "--agent", "openai:MODEL")
        print(f"Or use ours: {command_line(*words, home=home)}")


@app.command()
def serve(
    capability: Annotated[int, Option(min=1, max=4, help="Which of VAKRA's four.")],
    retriever_url: RetrieverUrlOption = None,
    label: Annotated[str | None, Option(help="A name for the runs in the trace store.")] = None,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
    query_timeout: QueryTimeoutOption = DEFAULT.query_timeout,
    cache_mb: CacheOption = DEFAULT.cache_mb,
) -> None:
    """Serve MCP on standard input and output, as VAKRA does.

    MCP_DOMAIN names one domain, or several with commas. If it is unset, all are served.

    Capability 1 has SLOT or SEL, as the current universe does. get_data with another task's id
    switches universe, drops the handles and restarts their numbers. Capabilities 2 and 3 have the
    domain's routes, and 4 adds the retrievers that have documents.

    Every call is traced. In capability 1 each universe that is entered gets a run, with the task's
    uuid in its metadata. In the others, each connection does. Listings go to standing:vakra, and
    REST calls to standing:vakra_DOMAIN:v1. A failure is stored with Mockiverse's error code. These
    runs have no answers, so `score` leaves them out.
    """
    with gc_paused():
        from mockiverse.api.mcp_stdio import run_event_loop
        from mockiverse.integrations.vakra import stdio
        from mockiverse.integrations.vakra.offers import Offer
        from mockiverse.runs.executor import Executor

    settings = Settings(
        home=home,
        trace_store=trace_store,
        retriever=retriever,
        query_timeout=query_timeout,
        cache_mb=cache_mb,
    )
    domains = split_commas([os.environ.get("MCP_DOMAIN", "")])
    offer = Offer(settings, capability, domains, retriever_url)
    run_event_loop(stdio.serve(Executor(settings), offer, label))


@app.command()
def export(
    label: Annotated[str | None, Option(help="Whose runs, if there are several labels.")] = None,
    out: Annotated[Path, Option(metavar="DIR", help="A new folder.")] = Path("submission"),
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Write runs on imported tasks as a VAKRA submission.

    Each capability gets a folder, with the last turn of each task's first finished run. Handles,
    tools and arguments are converted to what VAKRA's server takes. Calls that failed are left out,
    and so is the first get_data, which the evaluator calls itself.
    """
    from mockiverse.integrations.vakra import export as exporting

    with progress("Exporting", is_often_quick=True):
        written = exporting.export(Settings(home=home, trace_store=trace_store), label, out)
    if as_json:
        print_json([file._asdict() for file in written])
    else:
        print_table(["File", "Tasks", "Unanswered"], written)
