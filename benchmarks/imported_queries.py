"""Measures how many of BIRD's questions `add --queries` turns into tools and into chains.

    python -m benchmarks.imported_queries FOLDER [DATABASE ...]

FOLDER has `questions/NAME.json` and `NAME/NAME.sqlite`. Nothing that `add` reports is taken on
trust: each tool is called and each chain replayed, against the file's own SQL on the source,
and each task is then answered and scored.
"""

import json
import re
import sqlite3
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from mockiverse import Mockiverse
from mockiverse.core.home import Home
from mockiverse.core.settings import IMPORTED_SUITE
from mockiverse.importers.add import Addition, add_domain
from mockiverse.tasks.suites import Suites


def meaning(cell):
    """The copy has numbers and ISO dates where these databases have text."""
    if isinstance(cell, str) and re.fullmatch(r"\$?[1-9][\d,]*", cell):
        cell = int(re.sub(r"\D", "", cell))
    may_be_date = isinstance(cell, str) and len(cell) <= 12 and cell[-2:].isdigit()
    for spelling in ("%Y-%m-%d", "%d-%b-%y", "%b %d, %Y") if may_be_date else ():
        with suppress(ValueError):
            return f"{datetime.strptime(cell, spelling):%y-%m-%d}"
    return f"{cell:.9g}" if isinstance(cell, float | int) else cell


def bag(rows):
    return Counter(tuple(map(meaning, row)) for row in rows)


def rows_in(result):
    if "rows" in result:
        return [list(row.values()) for row in result["rows"]]
    return [[value] for value in result.get("values", [result.get("value")])]


def tool_rows(run, call):
    rows, offset = [], 0
    while offset is not None:
        page = run.call(call["tool"], call["arguments"] | {"offset": offset})
        rows, offset = rows + rows_in(page), page.get("next_offset")
    return rows


def gold_rows(run, turn):
    results = []
    for call in turn.gold:
        results.append(run.call(call.tool, call.with_handles([r.get("handle") for r in results])))
    if turn.combine == "last":
        return rows_in(results[-1])
    columns = map(rows_in, results[-len(turn.answer[0]) :])
    return [[cell for (cell,) in row] for row in zip(*columns, strict=True)]


def check(world, tasks, source, questions, report):
    counts, found = Counter(questions=len(questions)), defaultdict(list)
    for task in tasks:
        (turn,), run = task.turns, world.start(task.id)
        rows = gold_rows(run, turn)
        found[turn.question.partition("\nHint: ")[0], *task.toolsets].append(bag(rows))
        run.answer(rows)
        counts.update(tasks=1, passed=int(run.score().passed))
        if not run.score().passed:
            print(f"Failed: {turn.sql}: {run.score()}")
    lacks = {entry["number"]: entry["lacks"] for entry in report["skipped"]}
    run = world.start(domain=source.stem, toolsets=["dashboard"])
    with closing(sqlite3.connect(f"{source.as_uri()}?immutable=1", uri=True)) as connection:
        for call in report["calls"]:
            asked = questions[call["number"] - 1]
            expected = bag(connection.execute(asked["SQL"]))
            counts["tools"] += bag(tool_rows(run, call)) == expected
            for kind, toolsets in {"selection": ["dashboard"], "chain": ["slot", "sel"]}.items():
                agree = all(expected in found[asked["question"].strip(), t] for t in toolsets)
                counts[kind] += agree and kind not in lacks.get(call["number"], ())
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
            tasks = Suites(home).of_domain(IMPORTED_SUITE, name)
            with Mockiverse(root) as world:
                counts = check(world, tasks, source, json.loads(path.read_text()), report)
        total += counts
        for entry in report["skipped"]:
            reasons[re.sub(r"(, with \d| \(|(?<=work out) ).*", "", entry["reason"])] += 1
        print(name, dict(counts), flush=True)
    for what in ("tools", "selection", "chain"):
        print(f"{what}: {total[what]:,} ({total[what] / total['questions']:.1%})")
    print(f"{total['passed']:,} of {total['tasks']:,} tasks pass")
    for reason, count in reasons.most_common():
        print(f"{count:5} {reason}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
