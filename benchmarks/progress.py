"""python -m benchmarks.progress [--seed N] [--domains N] [--count N]

How `progress` moves along the gold, and how much of it the cheating agents earn.
"""

from itertools import pairwise
from statistics import fmean

from benchmarks.cheating.__main__ import BASELINES, CHEATS, generated_tasks, played
from mockiverse.harness.agents.lexical import arguments_for
from mockiverse.harness.agents.oracle import follow_gold


def along_the_gold(world, task):
    """The progress at the start, and after each call and each answer."""
    run = world.start(task.id)
    path = [run.score().progress]

    class Watcher:
        def call(self, tool, arguments):
            result = run.call(tool, arguments)
            path.append(run.score().progress)
            return result

    for turn in task.turns:
        run.answer(follow_gold(Watcher(), turn))
        path.append(run.score().progress)
    return path


def final_progress(world, task, play):
    return played(world, task, play).progress


def calling_everything(run, _):
    """It never answers, so that no wrong answer lowers its progress."""
    for tool in run.list_tools():
        if tool["name"] != "submit_answer":
            run.call(tool["name"], arguments_for(run, run.question, tool["inputSchema"]))


def main():
    with generated_tasks() as (world, tasks):
        paths = [along_the_gold(world, task) for task in tasks]
        falls = sum(any(after < before for before, after in pairwise(path)) for path in paths)
        print(f"{len(paths)} gold chains: {falls} fall, {sum(p[-1] == 1 for p in paths)} end at 1")
        print(f"{sum(path[-2] == 1 for path in paths)} are at 1 before their last answer")
        for name, play in (BASELINES | CHEATS).items():
            print(f"{name:<34}{fmean(final_progress(world, t, play) for t in tasks):.3f}")
        single = [task for task in tasks if len(task.turns) == 1]
        spam = fmean(final_progress(world, task, calling_everything) for task in single)
        print(f"{'calls every tool':<34}{spam:.3f}")


if __name__ == "__main__":
    main()
