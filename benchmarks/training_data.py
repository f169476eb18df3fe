"""python -m benchmarks.training_data [--seed N] [--domains N] [--count N] [--suite NAME]

Exports the gold, and plays each example back from its own text.
"""

import json
import re
import subprocess
from statistics import median

from benchmarks.cheating.__main__ import generated_tasks
from benchmarks.processes import MOCKIVERSE


def replays(world, task_id, example):
    """Whether it passes with only its own tools, and has the questions and results that it got."""
    run = world.start(task_id, allow=[tool["function"]["name"] for tool in example["tools"]])
    results, is_true = {}, True
    for message in example["messages"]:
        for call in message.get("tool_calls", ()):
            results[call["id"]] = run.call(call["function"]["name"], call["function"]["arguments"])
        if message["role"] == "user":
            is_true &= message["content"] == run.question
        elif message["role"] == "tool":
            results_now = results[message["tool_call_id"]]
            is_true &= _timeless(json.loads(message["content"])) == _timeless(results_now)
        elif message["role"] == "assistant" and "tool_calls" not in message:
            run.answer(message["content"])
    return is_true and run.score().passed


def _timeless(result):
    """A row that a run adds may have the time of day at which the run began."""
    return re.sub(r"\d\d:\d\d:\d\d(\.\d+)?", "", json.dumps(result))


def main():
    with generated_tasks() as (world, _):
        home = world.runtime.executor.settings.home
        suite = next(home.glob("tasks/*/*.jsonl")).parent.name
        command = [*MOCKIVERSE, "export", "sft", "--home", home, "--suite", suite]
        lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
        pairs = list(zip(world.tasks(suite=suite), map(json.loads, lines), strict=True))
        print(f"{sum(replays(world, *pair) for pair in pairs)} of {len(pairs)} replay to a pass")
        for part in ("messages", "tools"):
            size = median(len(json.dumps(example[part])) for _, example in pairs)
            print(f"Median size of {part}: {size / 1000:.1f} KB")


if __name__ == "__main__":
    main()
