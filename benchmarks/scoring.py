"""Times `mockiverse score` on 5,000 runs, right and wrong, in JSON and in prose.

See docs/benchmarks.md.
"""

import itertools
import json
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.processes import MOCKIVERSE
from mockiverse import Mockiverse
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.records import Task

RUNS = 5_000
DOMAINS = "--domain=airline,crm,football_league"


def as_json(run, turn):
    return follow_gold(run, turn)


def in_prose(run, turn):
    answer = follow_gold(run, turn)
    if turn.answer is None:
        return answer
    items = "\n".join(f"- **{' '.join(map(str, row))}**" for row in answer)
    return f"You asked: {turn.question}\n\nAnswer:\n{items}"


def wrongly(run, turn):
    follow_gold(run, turn)
    return "After checking the records, I believe that it is this.\nAnswer: 987,654"


def stopping_short(run, turn):
    run.call("made_up_tool")
    follow_gold(run, turn.model_copy(update={"gold": turn.gold[:-1]}))
    return "I could not find that out."


def main():
    with tempfile.TemporaryDirectory() as home:
        subprocess.run([*MOCKIVERSE, "tasks", "generate", DOMAINS, "--home", home], check=True)
        files = sorted(Path(home).glob("tasks/*/*.jsonl"))
        tasks = [
            Task.model_validate_json(line) for f in files for line in f.read_bytes().splitlines()
        ]
        work = itertools.product(tasks, (as_json, in_prose, wrongly, stopping_short))
        with Mockiverse(home) as world:
            for task, agent in itertools.islice(itertools.cycle(work), RUNS):
                run = world.start(task.id, label="benchmark")
                run.list_tools()
                for turn in task.turns:
                    run.answer(agent(run, turn))
        for _ in range(3):
            started = time.perf_counter()
            printed = subprocess.check_output(
                [*MOCKIVERSE, "score", "--json", "--home", home], cwd=home
            )
            seconds, metrics = time.perf_counter() - started, json.loads(printed)
            calls = sum(verdict["calls"] for verdict in metrics["runs"])
            runs, passed = metrics["planned_runs"], metrics["passed_runs"]
            print(f"{runs:,} runs with {calls:,} calls in {seconds:.1f} s; {passed:,} passed.")


if __name__ == "__main__":
    main()
