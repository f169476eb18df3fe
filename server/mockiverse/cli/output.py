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
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.console import Console

A = TypeVar("A")
T = TypeVar("T")

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MOST_WRAPPED_ROWS = 500
_STATUS_SECONDS = 2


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
    """Numbers are aligned right. In a terminal, cells are wrapped unless there are very many."""
    cells = list(rows)
    are_numbers = [all(isinstance(row[n], int) for row in cells) for n in range(len(headings))]
    texts = [[f"{c:,}" if isinstance(c, int) else printable(c) for c in row] for row in cells]
    lay_out = _wrapped if sys.stdout.isatty() and len(cells) <= _MOST_WRAPPED_ROWS else _padded
    print("\n".join(line.rstrip() for line in lay_out(headings, texts, are_numbers)))


def _wrapped(headings: Sequence[str], rows: list[list[str]], are_numbers: list[bool]) -> list[str]:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for index, (heading, is_number) in enumerate(zip(headings, are_numbers, strict=True)):
        # The first column is a name, which could not be copied if it wrapped.
        table.add_column(
            heading, justify="right" if is_number else "left", no_wrap=index == 0, overflow="fold"
        )
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(table)
    return captured.get().splitlines()


def _padded(headings: Sequence[str], rows: list[list[str]], are_numbers: list[bool]) -> list[str]:
    """One line for each row. Rich would take a second for every 4,000."""
    from rich.cells import cell_len

    columns = []
    for texts, is_number in zip(zip(headings, *rows, strict=True), are_numbers, strict=True):
        widths = [len(text) if text.isascii() else cell_len(text) for text in texts]
        widest = max(widths)
        padded = ((text, " " * (widest - n)) for text, n in zip(texts, widths, strict=True))
        columns.append([gap + text if is_number else text + gap for text, gap in padded])
    return list(map("  ".join, zip(*columns, strict=True)))


@cache
def _error_console() -> "Console":
    """Live displays can be nested only if they share one."""
    from rich.console import Console

    return Console(stderr=True)


@contextmanager
def progress(activity: str, *, is_often_quick: bool = False) -> Iterator[Callable[[str], None]]:
    """Show a status on stderr, which the caller can update. A log gets it every two seconds.

    A log also gets it at once, unless the work `is_often_quick`.
    """
    if not sys.stderr.isatty():
        with _logged_status(activity, waits=is_often_quick) as update:
            yield update
        return
    from rich.text import Text

    with _error_console().status(Text(activity)) as status:
        yield lambda text: status.update(Text(printable(text)))


@contextmanager
def _logged_status(activity: str, *, waits: bool) -> Iterator[Callable[[str], None]]:
    """A thread prints it, so that a long step is named while it runs."""
    latest, is_over = deque([activity], maxlen=1), threading.Event()

    def log_changes() -> None:
        shown = "" if waits else activity
        while not is_over.wait(_STATUS_SECONDS):
            if (text := latest[0]) != shown:
                print(f"{printable(shown := text)}...", file=sys.stderr)

    if not waits:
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
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TextColumn,
        TimeRemainingColumn,
    )

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    title, is_live = TextColumn("{task.description}", markup=False), sys.stderr.isatty()
    console, last_line = _error_console(), time.monotonic()
    if not is_live:
        print(f"{printable(activity)}...", file=sys.stderr)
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

    with counting(activity, len(items)) as advance, closing(in_processes(work, items)) as results:
        for result in results:
            advance()
            yield result


def command_line(*words: str, home: Path | None) -> str:
    """A command that the user can paste."""
    is_implied = home is None or os.environ.get("MOCKIVERSE_HOME") == str(home)
    return shlex.join(["mockiverse", *words, *([] if is_implied else ["--home", str(home)])])
