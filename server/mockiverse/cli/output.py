"""Writes to the terminal. Users' text is never read as markup or as control codes."""

import os
import re
import shlex
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def print_json(value: object) -> None:
    from mockiverse.core.values import to_json

    print_line(to_json(value))


def print_line(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")


def printable(text: object) -> str:
    return _CONTROL.sub(lambda found: repr(found.group())[1:-1], str(text))


def subject(domains: Sequence[str]) -> str:
    return domains[0] if len(domains) == 1 else f"{len(domains)} domains"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    cells = list(rows)
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        is_number = all(isinstance(row[index], int) for row in cells)
        # The first column is a name, which could not be copied if it wrapped.
        table.add_column(
            heading, justify="right" if is_number else "left", no_wrap=index == 0, overflow="fold"
        )
    for row in cells:
        table.add_row(*(f"{c:,}" if isinstance(c, int) else printable(c) for c in row))
    width = None if sys.stdout.isatty() else 2_000
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


@contextmanager
def progress(activity: str) -> Iterator[Callable[[str], None]]:
    """Show a status on stderr, which the caller can update. A log gets it every two seconds."""
    if not sys.stderr.isatty():
        with _logged_status(activity) as update:
            yield update
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(activity)) as status:
        yield lambda text: status.update(Text(printable(text)))


@contextmanager
def _logged_status(activity: str) -> Iterator[Callable[[str], None]]:
    """A thread prints it, so that a long step is named while it runs."""
    latest, is_over = deque([activity], maxlen=1), threading.Event()

    def log_changes() -> None:
        shown = activity
        while not is_over.wait(2):
            if (text := latest[0]) != shown:
                print(f"{printable(shown := text)}...", file=sys.stderr)

    print(f"{printable(activity)}...", file=sys.stderr)
    thread = threading.Thread(target=log_changes)
    thread.start()
    try:
        yield latest.append
    finally:
        is_over.set()
        thread.join()


@contextmanager
def counting(activity: str, total: int) -> Iterator[Callable[[], None]]:
    """Show on stderr how far some work has come: a bar, or in a log a line every ten seconds."""
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TextColumn,
        TimeRemainingColumn,
    )

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    title, is_live = TextColumn("{task.description}", markup=False), sys.stderr.isatty()
    console, last_line = Console(stderr=True), time.monotonic()
    with Progress(title, *columns, console=console, transient=True, disable=not is_live) as bar:
        work = bar.add_task(printable(activity), total=total)

        def advance() -> None:
            nonlocal last_line
            bar.advance(work)
            if not is_live and (bar.finished or time.monotonic() > last_line + 10):
                last_line, done = time.monotonic(), bar.tasks[0].completed
                print(f"{printable(activity)}: {done:,.0f} of {total:,}", file=sys.stderr)

        yield advance


def each_in_parallel(activity: str, work: Callable[[A], T], items: Sequence[A]) -> Iterator[T]:
    """Do the work for each item, on every core, and show how far it has come."""
    from mockiverse.core.processes import in_processes

    if not sys.stderr.isatty():
        print(f"{printable(activity)}...", file=sys.stderr)
    with counting(activity, len(items)) as advance, closing(in_processes(work, items)) as results:
        for result in results:
            advance()
            yield result


def command_line(*words: str, home: Path | None) -> str:
    """A command that the user can paste."""
    is_implied = home is None or os.environ.get("MOCKIVERSE_HOME") == str(home)
    return shlex.join(["mockiverse", *words, *([] if is_implied else ["--home", str(home)])])
