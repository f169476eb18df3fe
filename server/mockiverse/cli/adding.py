"""`add`."""

import signal
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from mockiverse.cli.options import EncodingOption, HomeOption, JsonOption, split_commas
from mockiverse.cli.output import command_line, print_json, printable, progress
from mockiverse.core.names import counted
from mockiverse.core.settings import IMPORTED_SUITE

if TYPE_CHECKING:
    from mockiverse.importers.add import Added

Dates = StrEnum("Dates", {"DAY": "day-first", "MONTH": "month-first", "YEAR": "year-first"})
Decimal = StrEnum("Decimal", ["point", "comma"])

_SOURCE = (
    "A database's URL; a SQLite or DuckDB file; a CSV, TSV, Parquet, JSON Lines or xlsx file, or a "
    "folder of them; or a .sql file of CREATE TABLE, or a folder of migrations; or an OpenAPI "
    "file. It is only read."
)
_MOST_LISTED = 20


def add(
    name: Annotated[str, Argument(help="The new domain's name.")],
    source: Annotated[str, Argument(help=_SOURCE)],
    documents: Annotated[
        Path | None, Option(help="A document, a folder of them, or a zip.")
    ] = None,
    queries: Annotated[
        Path | None, Option(help="Questions with their SQL: BIRD's or Spider's JSON, or a CSV.")
    ] = None,
    table: Annotated[
        list[str] | None, Option(help="Copy only this table or view. Repeatable.")
    ] = None,
    exclude: Annotated[
        list[str] | None,
        Option(help="Never copy this TABLE, TABLE.COLUMN or *.COLUMN. Repeatable."),
    ] = None,
    sample: Annotated[
        int | None, Option(min=1, help="Take this many rows of each table, and all they refer to.")
    ] = None,
    dates: Annotated[Dates | None, Option(help="How the source means 01/02/2024.")] = None,
    decimal: Annotated[Decimal | None, Option(help="Which mark the source has in 1.234,5.")] = None,
    keep_text: Annotated[
        list[str] | None,
        Option(help="Never read this TABLE.COLUMN's text as numbers or dates. Repeatable."),
    ] = None,
    encoding: EncodingOption = None,
    header: Annotated[
        bool | None,
        Option("--header/--no-header", help="Whether a CSV file starts with its columns' names."),
    ] = None,
    schema_only: Annotated[
        bool, Option("--schema-only", help="Read no row, and make up rows that fit the schema.")
    ] = False,
    refresh: Annotated[
        bool, Option("--refresh", help="Take new data, and keep the domain file.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Replace a domain that was added.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Make a domain of your own data, of its schema, or of your API."""
    from mockiverse.core.home import Home
    from mockiverse.domains.spec import Reading
    from mockiverse.importers.add import Addition, add_domain

    # Treat SIGTERM as Ctrl-C, so that unfinished work is rolled back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    given = {"tables": split_commas(table), "exclude": split_commas(exclude), "sample": sample}
    spelling = {"dates": dates and dates.value, "decimal": decimal and decimal.value}
    text = {"keep_text": split_commas(keep_text), "encoding": encoding, "header": header}
    reading = Reading.model_validate(given | spelling | text)
    addition = Addition(source, documents, queries, reading, schema_only, force, refresh)
    place = Home.locate(home)
    with progress(f"Reading the source of {printable(name)}") as report:
        added = add_domain(place, name, addition, report)
    if as_json:
        details = {"notes": added.notes, "queries": added.queries, "stale_tasks": added.stale_tasks}
        operations = {"operations": added.operations} if added.operations else {}
        print_json(added.summary | details | operations)
        return
    for line in _account("Refreshed" if refresh else "Added", added):
        print(printable(line))
    if not refresh:
        print(f"Its tools follow from the guesses in {place.domain_file(name)}")
    # Name a suite, since writing to the default one would stop `run` from adding to it.
    following = ["tasks", "generate", "--domain", name, "--suite", name]
    if added.queries and added.queries["selection"] + added.queries["chain"]:
        following = ["run", "--agent", "oracle", "--suite", IMPORTED_SUITE, "--domain", name]
    print(f"Next: {command_line(*following, home=home)}, or {command_line('serve', home=home)}")


def _account(verb: str, added: "Added") -> list[str]:
    made = added.summary
    sizes = ", ".join(counted(made[noun + "s"], noun) for noun in ("table", "row", "document"))
    tools = ", ".join(f"{toolset} {count:,}" for toolset, count in made["tools"].items())
    lines = [f"{verb} {made['name']}: {sizes}.", f"Tools in each set: {tools}."]
    if found := added.queries:
        lines.append(
            f"Of {counted(found['questions'], 'question')}, {found['tools']:,} became tools, "
            f"{found['selection']:,} selection tasks and {found['chain']:,} chains."
        )
        lines += _first([f"Question {s['number']}: {s['reason']}" for s in found["skipped"]])
    if operations := added.operations:
        static = [f"Static: {o['route']}, since {o['static']}." for o in operations if o["static"]]
        stateful = len(operations) - len(static)
        lines[-1] = f"Of {counted(len(operations), 'operation')}, {stateful:,} are stateful."
        lines += _first(static)
    lines += [f"Note: {note}" for note in added.notes]
    for suite, ids in added.stale_tasks.items():
        lines.append(f"Stale, since the domain changed: {counted(len(ids), 'task')} of {suite}.")
        lines += _first([f"  {task_id}" for task_id in ids])
        lines += ["  To renew them, refresh with --queries."] * (suite == IMPORTED_SUITE)
    return lines


def _first(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return lines[:_MOST_LISTED] + (
        [f"  and {more:,} more, which --json lists."] if more > 0 else []
    )
