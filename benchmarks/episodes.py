"""Scored episodes through the Python API, with tracing on: their rate, and memory over many.

Run it as `python -m benchmarks.episodes`. See docs/benchmarks.md.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.cpu import cpu_ms, resident_mb
from benchmarks.retail import add_retail
from mockiverse import Mockiverse
from mockiverse.core.home import Home
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.suites import Suites
from tests.support.processes import cli

KINDS = ("selection", "multihop", "action", "chain")
TASKS = 100
ROUNDS, SECONDS = 3, 5


def tasks_of(home, kind):
    return [task for _, task in Suites(Home(home)).read() if task.kind == kind]


def play(world, tasks):
    for task in tasks:
        run = world.start(task.id)
        for turn in task.turns:
            run.answer(follow_gold(run, turn))
        assert run.score().passed


def one_core(home, kind):
    """Episodes for each second of CPU time, when a task is new to the process and afterwards."""
    warming, *tasks = tasks_of(home, kind)
    with Mockiverse(home) as world:
        play(world, [warming])
        first = len(tasks) / cpu_ms(lambda: play(world, tasks))
        later = 5 * len(tasks) / cpu_ms(lambda: play(world, tasks * 5))
    calls = sum(len(turn.gold) for task in tasks for turn in task.turns) / len(tasks)
    print(
        f"{kind}, {len(tasks)} tasks of {calls:.1f} calls: {first * 1000:.0f} episodes a second "
        f"at first, and then {later * 1000:.0f}"
    )


def _race(home, kind, ready, core):
    """Episodes for each second that passes."""
    os.sched_setaffinity(0, [core])
    tasks, count = tasks_of(home, kind), 0
    with Mockiverse(home) as world:
        play(world, tasks)
        ready.wait()
        started = time.monotonic()
        while time.monotonic() < started + SECONDS:
            play(world, [tasks[count % len(tasks)]])
            count += 1
        return count / (time.monotonic() - started)


def _rate(home, kind, processes):
    cores, context = sorted(os.sched_getaffinity(0)), multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(processes, context) as pool:
        race = partial(_race, home, kind, manager.Barrier(processes))
        return sum(pool.map(race, cores[:processes]))


def two_processes(home, kind):
    """Each has a core of its own. The machine must be idle, since this goes by the clock."""
    rounds = [[_rate(home, kind, processes) for processes in (1, 2)] for _ in range(ROUNDS)]
    one, two = map(median, zip(*rounds, strict=True))
    each = ", ".join(f"{second / first:.2f}" for first, second in rounds)
    print(f"{kind}: {one:.0f} a second in one process and {two:.0f} in two; ratios {each}")


def memory(home, episodes):
    mixed = zip(*(tasks_of(home, kind) for kind in KINDS), strict=False)
    tasks, sizes = cycle([task for group in mixed for task in group]), []
    with Mockiverse(home) as world:
        for _ in range(10):
            play(world, islice(tasks, episodes // 10))
            sizes.append(f"{resident_mb():.0f}")
    print(f"MB after each tenth of {episodes:,} episodes: {', '.join(sizes)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=100_000, help="for the memory's part")
    episodes = parser.parse_args().episodes
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        add_retail(home)
        for kind in set(KINDS) - {"action"}:
            chosen = [f"--kind={kind}", f"--suite={kind}", f"--count={TASKS}"]
            cli(home, "tasks", "generate", "--domain=crm", *chosen)
        for kind in KINDS:
            one_core(home, kind)
        for kind in KINDS:
            two_processes(home, kind)
        memory(home, episodes)


if __name__ == "__main__":
    main()
