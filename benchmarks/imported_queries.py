"""Measures how many of BIRD's questions `add --queries` turns into tools and into chains.

    python benchmarks/imported_queries.py FOLDER [DATABASE ...]

FOLDER has `questions/NAME.json` and `NAME/NAME.sqlite`. Nothing that `add` reports is taken on
trust: each tool is called and each chain replayed, against the file's own SQL on the source.
"""

import asyncio
import json
import re
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from mockiverse.authoring.add import Addition, add_domain
from mockiverse.core.home import Home
from mockiverse.core.settings import IMPORTED_SUITE, Settings
from mockiverse.runs.address import DomainAddress, RunAddress
from mockiverse.runs.executor import Executor, Request
from mockiverse.runs.starting import start_run
from mockiverse.tasks.suites import Suites


def bag(rows):
    return Counter(
        tuple(f"{cell:.9g}" if isinstance(cell, float | int) else cell for cell in row)
        for row in rows
    )


async def send(executor, address, tool, arguments):
    return json.loads((await executor.call(Request(address, "cli", tool, arguments))).body)


def rows_in(result):
    if "rows" in result:
        return [list(row.values()) for row in result["rows"]]
    return [[value] for value in result.get("values", [result.get("value")])]


async def tool_rows(executor, name, call):
    rows, offset = [], 0
    while offset is not None:
        arguments = call["arguments"] | {"offset": offset}
        page = await send(executor, DomainAddress(name), call["tool"], arguments)
        rows, offset = rows + rows_in(page), page.get("next_offset")
    return rows


async def chain_rows(executor, task):
    run = await start_run(executor.catalogues, executor.store, {"task": task.id})
    (turn,), results = task.turns, []
    for call in turn.gold:
        arguments = call.with_handles([result.get("handle") for result in results])
        results.append(await send(executor, RunAddress(run.id), call.tool, arguments))
    if turn.combine == "last":
        return rows_in(results[-1])
    columns = map(rows_in, results[-len(turn.answer[0]) :])
    return [[cell for (cell,) in row] for row in zip(*columns, strict=True)]


async def check(home, name, source, questions, report):
    executor = Executor(Settings(home=home.root, max_result_bytes=1_000_000))
    chains = [t for t in Suites(home).of_domain(IMPORTED_SUITE, name) if t.kind == "chain"]
    found = {}
    for task in chains:
        replayed = (task.toolsets[0], bag(await chain_rows(executor, task)))
        found.setdefault(task.turns[0].question.partition("\nHint: ")[0], []).append(replayed)
    unchained = {entry["number"] for entry in report["skipped"] if "chain" in entry["lacks"]}
    counts = Counter(questions=len(questions), selection=report["selection"])
    with closing(sqlite3.connect(f"{source.as_uri()}?immutable=1", uri=True)) as connection:
        for call in report["calls"]:
            asked = questions[call["number"] - 1]
            expected = bag(connection.execute(asked["SQL"]))
            counts["tools"] += bag(await tool_rows(executor, name, call)) == expected
            replays = found.get(asked["question"].strip(), [])
            is_in_both = all((toolset, expected) in replays for toolset in ("slot", "sel"))
            counts["chains"] += is_in_both and call["number"] not in unchained
    return counts


def main(folder, names):
    total, reasons = Counter(), Counter()
    for path in sorted(folder.glob("questions/*.json")):
        name, source = path.stem, folder / path.stem / f"{path.stem}.sqlite"
        if names and name not in names:
            continue
        with tempfile.TemporaryDirectory() as root:
            home = Home(Path(root))
            report = add_domain(home, name, Addition(str(source), queries=path)).queries
            counts = asyncio.run(check(home, name, source, json.loads(path.read_text()), report))
        total += counts
        for entry in report["skipped"]:
            reasons[re.sub(r"(, with \d| \(|(?<=work out) ).*", "", entry["reason"])] += 1
        print(name, dict(counts), flush=True)
    for what, count in total.items():
        print(f"{what}: {count:,} ({count / total['questions']:.1%})")
    for reason, count in reasons.most_common():
        print(f"{count:5} {reason}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
