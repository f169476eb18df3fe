"""`trace export` and `trace show`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Typer

from mockiverse.cli.options import HomeOption, JsonOption, TraceStoreOption
from mockiverse.cli.output import print_json, printable
from mockiverse.core.settings import Settings

app = Typer(help="Read what agents did.", no_args_is_help=True)

_SHOWN_CHARACTERS = 300
_RUN_HELP = "A run's id, or standing:DOMAIN for the requests outside any run."


@app.command()
def export(
    run: Annotated[str | None, Argument(help=f"{_RUN_HELP} The default is all.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Print records as NDJSON, one on each line, oldest first."""
    records = _records(run, home, trace_store)
    for document in [list(records)] if as_json else records:
        print_json(document)


@app.command()
def show(
    run: Annotated[str, Argument(help=_RUN_HELP)],
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Show a run step by step."""
    records = _records(run, home, trace_store)
    if as_json:
        print_json(list(records))
        return
    count = failed = 0
    for record in records:
        count, failed = count + 1, failed + (not record["success_bool"])
        name = printable(record["tool_name"] or f"({record['kind']})")
        outcome = f"{record['error_code'] or 'ok'}, {record['duration_ms']:.1f} ms"
        print(f"{record['step_index']:>3}  {name} {_brief(record['args'])}")
        print(f"     {outcome}, {record['transport']}: {_result(record)}")
    print(f"{printable(run)}: {count} request{'s' * (count != 1)}, {failed} failed.")


def _records(run: str | None, home: Path | None, store: str | None) -> Iterator[dict[str, Any]]:
    from mockiverse.traces.connection import store_path
    from mockiverse.traces.reader import read_records

    return read_records(store_path(Settings(home=home, trace_store=store)), run)


def _result(record: dict[str, Any]) -> str:
    output = record["tool_output"]
    if not record["success_bool"]:
        return printable(output["error"]["message"])
    if record["kind"] == "list":
        return f"{len(output.get('tools') or output.get('paths') or [])} tools"
    return _brief(output)


def _brief(value: object) -> str:
    from mockiverse.core.values import to_json

    text = printable(to_json(value).decode())
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}..."
