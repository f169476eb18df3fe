"""Writes our runs on imported tasks as a submission, whose calls replay on VAKRA's server."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mockiverse.core.errors import InputError
from mockiverse.core.files import staged
from mockiverse.core.names import hint, listing
from mockiverse.core.settings import Settings
from mockiverse.core.values import JsonObject, show, to_json
from mockiverse.integrations.vakra.index import CAPABILITIES, PREFIX, TaskName
from mockiverse.integrations.vakra.previews import handle_name
from mockiverse.integrations.vakra.suites import renamed_tools
from mockiverse.tools.arguments import validate
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.chain.params import TRANSFORM_OPTIONS
from mockiverse.tools.dashboard.imported import read_routes
from mockiverse.tools.tool import OFFSET
from mockiverse.traces.archive import Archive, RunHeader, Step, TracedRun
from mockiverse.traces.connection import locate_store

_OPTIONS_OF = {"substring": ("start_index", "end_index"), "datetime": ("pattern",), "abs": ()}


class Written(NamedTuple):
    """One exported file, with the number of tasks in it."""

    path: str
    tasks: int
    unanswered: int


def export(settings: Settings, label: str | None, out: Path) -> list[Written]:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not an empty folder. Give another as --out.")
    catalogues, files = Catalogues(settings), dict[Path, list[JsonObject]]()
    with closing(Archive(locate_store(settings))) as archive:
        with_offset: dict[str, set[str]] = {}
        for name, attempt in _attempts(archive, label).items():
            catalogue = catalogues.get(PREFIX + name.domain)
            if name.domain not in with_offset:
                with_offset[name.domain] = _with_own_offset(catalogue)
            record = _record(catalogue, archive.run(attempt.run_id), with_offset[name.domain])
            folder = f"capability_{name.capability}_{CAPABILITIES[name.capability]}"
            seconds = max((attempt.closed_ms or 0) - attempt.created_ms, 0) / 1000
            heading = {"uuid": name.uuid, "domain": name.domain, "duration_s": seconds}
            files.setdefault(Path(folder, f"{name.domain}.json"), []).append(heading | record)
    with staged(out.resolve()) as draft:
        for path, records in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_text(json.dumps(records, indent=2))
    return [
        Written(str(out / path), len(records), sum(r["status"] == "error" for r in records))
        for path, records in sorted(files.items())
    ]


def _attempts(archive: Archive, label: str | None) -> dict[TaskName, RunHeader]:
    """For each task, the first run that finished. It is never the best of several attempts."""
    by_label: dict[str, dict[TaskName, RunHeader]] = {}
    runs = sorted(archive.headers(), key=lambda r: (not r.closed_ms or r.setup_error, r.created_ms))
    for run in runs:
        if name := TaskName.of(run.task_id or ""):
            by_label.setdefault(run.label or "", {}).setdefault(name, run)
    if not by_label:
        raise InputError("There are no runs on imported tasks. `mockiverse run` makes some.")
    if label is None and len(by_label) > 1:
        labels = listing([show(known) for known in by_label], "or")
        raise InputError(f"Say with --label whose runs to export: {labels}.")
    if label is not None and label not in by_label:
        known = hint(label, by_label, "labels")
        raise InputError(f"No run on an imported task has the label {show(label)}. {known}")
    return by_label[next(iter(by_label)) if label is None else label]


def _with_own_offset(catalogue: Catalogue) -> set[str]:
    """The routes whose `offset` is theirs, and not our means of paging."""
    routes = read_routes(catalogue.domain.home.routes(catalogue.domain.name))
    return {r.name for r in routes if any(p.name == OFFSET.name for p in r.parameters)}


def _record(catalogue: Catalogue, traced: TracedRun, with_offset: set[str]) -> JsonObject:
    """VAKRA scores the last turn alone."""
    task = traced.run.assignment
    assert task is not None
    last = len(task.questions) - 1
    steps = [step for step in traced.steps if step.turn == last]
    given = next((s.used for s in steps if s.kind == "answer" and not s.error_code), None)
    answer = "" if given is None else "I cannot answer." if given["decline"] else given["answer"]
    renamed = renamed_tools(catalogue, task.universe, task.retrievers)
    theirs = {ours: name for name, ours in renamed.items()}
    turn = {
        "turn_id": last,
        "query": task.questions[last],
        "answer": answer if isinstance(answer, str) else to_json(answer).decode(),
        "sequence": {"tool_call": list(_calls(steps, theirs, with_offset))},
    }
    error = "" if given else traced.ended_because or "It gave no answer."
    return {"status": "error" if error else "success", "error": error, "output": [turn]}


def _calls(
    steps: Sequence[Step], theirs: dict[str, str], with_offset: set[str]
) -> Iterator[JsonObject]:
    """The successful calls. A failed one might succeed on VAKRA, and shift handle numbers."""
    counts: dict[str, int] = {}
    handles: dict[str, str] = {}
    for step in steps:
        if not step.has_result:
            continue
        arguments = {} if step.tool == "get_data" else _arguments(step, handles)
        if step.tool not in with_offset:
            arguments.pop(OFFSET.name, None)
        # The evaluator makes the opening call itself.
        if step.tool != "get_data" or handles:
            yield {"name": theirs.get(step.tool, step.tool), "arguments": arguments}
        if step.result.handle:
            handles[step.result.handle] = handle_name(counts, step.output)


def _arguments(step: Step, handles: dict[str, str]) -> JsonObject:
    """Those that the agent sent, in the types and forms that VAKRA's server takes."""
    sent = {name: step.used[name] for name in step.sent}
    if "data_label" not in sent and "data_label_1" not in sent:
        return {name: value for name, value in sent.items() if value is not None}
    arguments = {}
    for name, value in sent.items():
        if name.startswith("data_label"):
            value = handles.get(value, value)
        elif name == "key_name" and isinstance(value, list) and len(value) == 1:
            # VAKRA's server ignores `distinct` if `key_name` is a list.
            (value,) = value
        elif name == "operation_args":
            options = validate(TRANSFORM_OPTIONS, value or {})
            value = {key: options[key] for key in _OPTIONS_OF[sent["operation_type"]]} or None
        if name == "value" or value not in (None, "", []):
            arguments[name] = value
    return arguments
