"""Makes tests/data/home_v1.tar.xz: a home as the first release left it, with its verdicts.

`python -m tests.support.released_home CHECKOUT` runs the code of that checkout of the release.
"""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.support.needs import ROOT
from tests.support.postgres import postgres_server, programs
from tests.support.processes import COMMAND, environment, make_database

ARCHIVE = ROOT / "tests/data/home_v1.tar.xz"
SHOP = ROOT / "tests/data/tasks_v1"

# Each label's agent. `open` leaves a run in the middle of a chain.
AGENTS = """
import json, sys
from pathlib import Path
from mockiverse import Mockiverse
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.records import Task

lines = [line for path in sorted(Path("home").glob("tasks/*/*.jsonl")) for line in path.open()]
tasks = [Task.model_validate_json(line) for line in lines]

def prose(run, turn):
    answer = follow_gold(run, turn)
    return f"I looked it up, and found {answer[0][0]} for you." if turn.answer else answer

def wrong(run, turn):
    follow_gold(run, turn)
    return -123456

def guess(run, turn):
    return turn.answer or "none"

with Mockiverse() as world:
    for agent in (prose, wrong, guess):
        for task in tasks[::4]:
            run = world.start(task.id, label=agent.__name__)
            for turn in task.turns:
                run.answer(agent(run, turn))
    task = next(task for task in tasks if task.kind == "chain")
    run = world.start(task.id, label="open")
    first = task.turns[0].gold[0]
    assert run.call(first.tool, first.arguments)["handle"]
"""


def make(checkout, folder):
    def release(*arguments, program=COMMAND, **variables):
        given = environment(PYTHONPATH=checkout / "server", MOCKIVERSE_HOME="home", **variables)
        return subprocess.check_output([*program, *arguments], cwd=folder, env=given, text=True)

    make_database(folder / "shop.db", (SHOP / "shop.sql").read_text("utf-8"))
    shutil.copytree(SHOP / "home/documents/shop", folder / "documents")
    shutil.copy(SHOP / "queries.json", folder)
    release("add", "shop", "shop.db", "--documents=documents", "--queries=queries.json")
    recipes = (checkout / "docs/recipes.md").read_text("utf-8")
    (folder / "home/domains/bakery.yaml").write_text(re.search("yaml\n(.*?)```", recipes, re.S)[1])
    release("build", "bakery", "--seed=7")
    for domain, count in (("shop", 12), ("bakery", 4)):
        release("tasks", "generate", f"--domain={domain}", f"--count={count}", "--suite=mine")

    with postgres_server() as postgres:
        url = postgres.empty()
        for back_end, store in (("sqlite", {}), ("postgres", {"MOCKIVERSE_TRACE_STORE": url})):
            for options in (
                "--label=oracle --agent=oracle --suite=mine",
                "--label=imported --agent=oracle --suite=imported",
                "--label=shaky --agent=oracle --suite=mine --limit=4 --faults=cut_off=0.4,seed=1",
                "--label=lexical --agent=lexical --suite=mine",
                "--label=silent --agent=silent --suite=mine --limit=2",
            ):
                release("run", *options.split(), **store)
            release("-c", AGENTS, program=[sys.executable], **store)
            release("call", "bakery", "count_orders", **store)
            release("call", "shop", "query_shop", '{"question": "open hours"}', **store)
            verdicts = json.loads(release("score", "--json", **store))["runs"]
            (folder / f"{back_end}.verdicts.json").write_text(json.dumps(verdicts))
            (folder / f"{back_end}.ndjson").write_text(release("trace", "export", **store))
        dump = [programs() / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
        lines = subprocess.check_output(dump, text=True).splitlines(keepends=True)
        # Commands for psql, such as \restrict, are not SQL.
        (folder / "postgres.sql").write_text("".join(x for x in lines if not x.startswith("\\")))

    with tarfile.open(ARCHIVE, "w:xz") as archive:
        for path in [folder / "home", *folder.glob("sqlite.*"), *folder.glob("postgres.*")]:
            archive.add(path, path.name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(sys.argv[1]).resolve(), Path(scratch))
