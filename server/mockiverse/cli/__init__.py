"""The command line. Each command imports what it needs itself, so that `--help` is quick."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from mockiverse import __version__
from mockiverse.cli import (
    adding,
    calling,
    domains,
    examples,
    exporting,
    gate,
    openenv,
    running,
    scoring,
    serving,
    tasks,
    traces,
    vakra,
    viewing,
)
from mockiverse.core.errors import MockiverseError
from mockiverse.core.logs import log_to_stderr

app = typer.Typer(
    name="mockiverse",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serving.serve,
    serving.stdio,
    adding.add,
    domains.remove,
    domains.build,
    domains.domains,
    calling.tools,
    calling.call,
    running.run,
    scoring.score,
    gate.gate,
    viewing.view,
    openenv.openenv,
    examples.examples,
):
    app.command()(command)
app.add_typer(tasks.app, name="tasks")
app.add_typer(traces.app, name="trace")
app.add_typer(exporting.app, name="export")
app.add_typer(vakra.app, name="vakra")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mockiverse {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Mock APIs and verified tasks, for testing and training AI agents.

    For a first result, try: mockiverse run --agent lexical --domain crm --limit 10

    Each command has its own --help. An option wins over its MOCKIVERSE_ variable, in which several
    values are separated by commas. The exit code is 0 on success, 1 if a check fails, and 2 for bad
    input.
    """


def main() -> None:
    gc.set_threshold(50_000)  # by default, garbage collection takes 10% of a command's time
    log_to_stderr()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may not be UTF-8
    try:
        app(prog_name="mockiverse")
    except (MockiverseError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            error = MockiverseError(f"{os.fsdecode(error.filename)}: {error.strerror}.")
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
