"""`trace export`, `show`, `replay`, `diff` and `prune`."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import closing, nullcontext
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from mockiverse.cli.options import (
    DEFAULT,
    HomeOption,
    JsonOption,
    MaxResultBytesOption,
    RetrieverOption,
    TraceStoreOption,
)
from mockiverse.cli.output import print_json, printable, progress
from mockiverse.core.errors import InputError
from mockiverse.core.names import counted
from mockiverse.core.settings import Settings

if TYPE_CHECKING:
    from mockiverse.traces.archive import Step, TracedRun

app = Typer(help="Read what agents did.", no_args_is_help=True)

_SHOWN_CHARACTERS = 300
_SHOWN_CHANGES = 20
_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_RUN_HELP = "A run's id, or standing:DOMAIN for the requests outside any run."


@app.command()
def export(
    run: Annotated[str | None, Argument(help=f"{_RUN_HELP} The default is all.")] = None,
    label: Annotated[str | None, Option(help="Only this label's runs.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Print records as NDJSON, one on each line, oldest first."""
    if run and label:
        raise InputError("Give a run or --label, not both.")
    records = _records(run, Settings(home=home, trace_store=trace_store), label)
    # On a terminal, the records themselves show the progress.
    with nullcontext() if sys.stdout.isatty() else progress("Exporting", is_often_quick=True):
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
    settings = Settings(home=home, trace_store=trace_store)
    records = _records(run, settings)
    if as_json:
        print_json(list(records))
        return
    count = failed = 0
    task = _read(run, settings, steps=range(0)).run.assignment
    made = False
    questions = dict(enumerate(task.questions if task else ()))
    for record in records:
        if question := questions.pop(record["turn"], None):
            print(printable(f"Question: {question}"))
        count, failed = count + 1, failed + (not record["success_bool"])
        name = printable(record["tool_name"] or f"({record['kind']})")
        outcome = f"{record['error_code'] or 'ok'}, {record['duration_ms']:.1f} ms"
        outcome += f", injected {record['fault']}" if record["fault"] else ""
        outcome += ", against the policy" * record["policy_breach"]
        print(f"{record['step_index']:>3}  {name} {_brief(record['args'])}")
        print(f"     {outcome}, {record['transport']}: {_result(record)}")
        _print_changes(record.get("changes", []), "     ")
        made |= "changes" in record
    if task and (made or task.facts is not None):
        _print_expected(run, settings)
    print(f"{printable(run)}: {counted(count, 'request')}, {failed} failed.")


@app.command()
def changes(
    run: Annotated[str, Argument(help="A run's id, or standing:DOMAIN for the playground.")],
    _: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Print the rows that a run changed, as JSON.

    Each net change has the row's `table` and `key`, and the row `before` and `after`.
    """
    print_json(_read(run, Settings(home=home, trace_store=trace_store)).changes())


@app.command()
def replay(
    run: Annotated[str, Argument(help=_RUN_HELP)],
    step: Annotated[
        int | None, Option(min=0, help="Stop at this step, and show its whole result.")
    ] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
    max_result_bytes: MaxResultBytesOption = DEFAULT.max_result_bytes,
) -> None:
    """Make a run's calls again, and compare the results.

    The calls are not traced, and get no injected faults. The exit code is 1 if a result or a change
    differs.
    """
    import asyncio

    from mockiverse.integrations.vakra.offers import address_to_replay
    from mockiverse.runs import replay as replaying

    settings = Settings(
        home=home, trace_store=trace_store, retriever=retriever, max_result_bytes=max_result_bytes
    )
    traced = _read(run, settings)
    if step is not None and all(made.index != step for made in traced.steps):
        raise InputError(f"{run} has no step {step}. `mockiverse trace show` numbers them.")

    async def replay_all() -> list[replaying.Replayed]:
        with replaying.scratch_executor(settings) as executor:
            address = address_to_replay(executor.settings, traced.run)
            return [again async for again in replaying.replay(executor, traced, step, address)]

    with progress("Replaying", is_often_quick=True):
        replayed = asyncio.run(replay_all())
    changed = sum(not again.is_same for again in replayed)
    if as_json:
        print_json(
            [
                _as_json(a.step)
                | {"replayed": a.result, "replayed_changes": a.changes, "same": a.is_same}
                for a in replayed
            ]
        )
    else:
        for again in replayed:
            print(f"{_heading(again.step)}: {'same' if again.is_same else 'CHANGED'}")
            if not again.is_same:
                print(f"     was {_brief(again.step.output)}\n     now {_brief(again.result)}")
            if again.changes == again.step.net_changes:
                _print_changes(again.changes, "     ")
            else:
                _print_changes(again.step.net_changes, "     was ")
                _print_changes(again.changes, "     now ")
            if again.step.index == step:
                print(f"     {_brief(again.result, None)}")
        print(f"{printable(run)}: {changed} of {len(replayed)} results changed.")
    if changed:
        raise Exit(1)


@app.command()
def diff(
    first: Annotated[str, Argument(metavar="RUN")],
    second: Annotated[str, Argument(metavar="RUN")],
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Show where two runs' calls and answers differ."""
    from mockiverse.traces.differences import differences

    settings = Settings(home=home, trace_store=trace_store)
    pairs = list(differences(_read(first, settings).steps, _read(second, settings).steps))
    if as_json:
        print_json(
            [
                {"change": change, "first": a and _as_json(a), "second": b and _as_json(b)}
                for change, a, b in pairs
            ]
        )
        return
    for change, one, other in pairs:
        for mark, step in [(" ", one)] if change == "same" else [("-", one), ("+", other)]:
            if step:
                print(f"{mark}{_heading(step)}")
            if step and change != "same" and step.kind == "call":
                print(f"{mark}     {_brief(step.output)}")
            if step:
                _print_changes(step.net_changes, f"{mark}     ")
    changed = [pair for pair in pairs if pair.change != "same"]
    if not changed:
        print("The two runs made the same calls and gave the same answers.")
    elif step := changed[0].first or changed[0].second:
        print(f"They part at step {step.index} of the {'first' if changed[0].first else 'second'}.")


@app.command()
def prune(
    label: Annotated[str | None, Option(help="Only this label's runs.")] = None,
    run: Annotated[str | None, Option(metavar="ID", help=_RUN_HELP)] = None,
    older_than: Annotated[
        str | None, Option(metavar="AGE", help="Only what is older than 12h, 30d or the like.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="Every run and record.")] = False,
    force: Annotated[bool, Option("--force", help="Also delete runs in progress.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Count, and delete nothing.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Delete runs and their records.

    This is safe while a server or `run` is at work. An open run that was used in the last day is
    kept, unless you name it with --run or give --force. So is the rest of its label, and any label
    that ended a run in the last minute and has more to make.

    By age, a label is deleted only when all its runs are that old. A planned run that is deleted by
    its id counts as never made. A playground's writes stay until it is reset. The file does not
    shrink, but later records reuse its space.
    """
    from mockiverse.traces import pruning
    from mockiverse.traces.connection import locate_store

    if everything == bool(label or run or older_than):
        raise InputError("Say what to delete: --label, --run or --older-than; or else --all.")
    age = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?([smhdw])", (older_than or "").lower())
    if older_than is not None and not age:
        raise InputError("--older-than takes a number and s, m, h, d or w, such as 30d.")
    before = max(1, round(1000 * (time.time() - float(age[1]) * _SECONDS[age[2]]))) if age else None
    store = locate_store(Settings(home=home, trace_store=trace_store))
    chosen = pruning.Pruning(label, run, before)
    with progress("Counting" if dry_run else "Deleting", is_often_quick=True):
        runs, records, kept = pruning.prune(store, chosen, dry_run=dry_run, force=force)
    if as_json:
        print_json({"runs": runs, "records": records, "kept_runs": kept, "deleted": not dry_run})
    else:
        verb = "Would delete" if dry_run else "Deleted"
        print(f"{verb} {counted(runs, 'run')} and {counted(records, 'record')}.")
        if kept:
            print(f"Kept {counted(kept, 'run')} of work in progress, which --force would delete.")


def _read(run: str, settings: Settings, steps: range | None = None) -> "TracedRun":
    from mockiverse.traces.archive import Archive
    from mockiverse.traces.connection import locate_store

    with closing(Archive(locate_store(settings))) as archive:
        return archive.run(run, steps)


def _print_changes(changes: list[dict[str, Any]], indent: str) -> None:
    from mockiverse.state.changes import change_line

    for change in changes[:_SHOWN_CHANGES]:
        print(indent + printable(change_line(change)))
    if len(changes) > _SHOWN_CHANGES:
        print(f"{indent}and {counted(len(changes) - _SHOWN_CHANGES, 'more row')}")


def _print_expected(run: str, settings: Settings) -> None:
    from mockiverse.scoring.scorer import Scorer

    with closing(Scorer(settings)) as scorer:
        traced = scorer.archive.run(run)
        given = traced.run.assignment
        task = given and scorer.as_given(traced, scorer.task(given.task_id))
    print(f"Net changes:{' none' * (not traced.changes())}")
    _print_changes(traced.changes(), "     ")
    if task:
        last = task.turns[-1]
        print(f"Expected:{' none' * (not last.changes and not last.checks)}")
        _print_changes([change.model_dump() for change in last.changes], "     ")
        for check in last.checks:
            print(f"     {printable(check.says or check.sql)}")


def _heading(step: "Step") -> str:
    return f"{step.index:>3}  {printable(step.tool or f'({step.kind})')} {_brief(step.sent)}"


def _as_json(step: "Step") -> dict[str, Any]:
    fields = {"step_index": step.index, "kind": step.kind, "tool_name": step.tool or None}
    return fields | {"args": step.sent, "tool_output": step.output, "changes": step.net_changes}


def _records(
    run: str | None, settings: Settings, label: str | None = None
) -> Iterator[dict[str, Any]]:
    from mockiverse.traces.connection import locate_store
    from mockiverse.traces.reader import read_records

    return read_records(locate_store(settings), run, label)


def _result(record: dict[str, Any]) -> str:
    output = record["tool_output"]
    if not record["success_bool"]:
        return printable(output["error"]["message"])
    if record["kind"] == "list":
        return f"{len(output.get('tools') or output.get('paths') or [])} tools"
    return _brief(output)


def _brief(value: object, length: int | None = _SHOWN_CHARACTERS) -> str:
    from mockiverse.core.values import to_json

    text = printable(to_json(value).decode())
    return text if length is None or len(text) <= length else f"{text[:length]}..."
