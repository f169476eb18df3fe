"""python -m benchmarks.cheating [--seed N] [--domains N] [--count N]"""

import argparse
import random
import subprocess
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from benchmarks.cheating.agents import BLIND, PLAYERS
from benchmarks.cheating.crawler import crawl
from benchmarks.processes import MOCKIVERSE
from mockiverse import Mockiverse
from mockiverse.domains.built_in import built_in_index
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.records import KINDS, Task


def crawling(answer):
    return lambda run, turn: run.answer(answer(crawl(run), turn))


CHEATS = {
    name: crawling(lambda found, _, cheat=cheat: cheat(found)) for name, cheat in BLIND.items()
} | PLAYERS
BASELINES = {
    "oracle": lambda run, turn: run.answer(follow_gold(run, turn)),
    # The format is in the question that it is served.
    "honest crawler": crawling(lambda found, turn: found.best(turn.answer_format)),
    "always declines": lambda run, _: run.decline(),
}


def played(world, task, play):
    """The verdict on an agent."""
    run = world.start(task.id)
    for turn in task.turns:
        play(run, turn)
    return run.score()


def passed(world, tasks, play):
    """The tasks that an agent passes."""
    return (task for task in tasks if played(world, task, play).passed)


@contextmanager
def generated_tasks():
    """A new home, and the tasks that the command line asks for."""
    parser = argparse.ArgumentParser()
    for name, default in (("--seed", 0), ("--domains", 15), ("--count", 20)):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--suite", default="default")
    options = parser.parse_args()
    domains = random.Random(options.seed).sample(sorted(built_in_index()), options.domains)
    with tempfile.TemporaryDirectory() as home:
        chosen = ["--domain", ",".join(domains), f"--count={options.count}"]
        chosen += ["--suite", options.suite]
        generate = [*MOCKIVERSE, "tasks", "generate", f"--seed={options.seed}", *chosen]
        subprocess.run([*generate, "--home", home], check=True, capture_output=True)
        files = sorted(Path(home).glob("tasks/*/*.jsonl"))
        lines = (line for path in files for line in path.read_bytes().splitlines())
        with Mockiverse(home) as world:
            yield world, list(map(Task.model_validate_json, lines))


def main():
    with generated_tasks() as (world, tasks):
        _print_row("", KINDS)
        _print_row("tasks", _by_kind(tasks))
        for name, play in (BASELINES | CHEATS).items():
            _print_row(name, _by_kind(passed(world, tasks, play)))


def _by_kind(tasks):
    counts = Counter(task.kind for task in tasks)
    return [counts[kind] for kind in KINDS]


def _print_row(name, cells):
    print(f"{name:<34}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
