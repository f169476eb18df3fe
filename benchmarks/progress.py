"""python -m benchmarks.progress [--seed N] [--domains N] [--count N] [--suite NAME]

How `progress` moves along the gold, and how much of it the cheating agents earn.
"""

from itertools import pairwise
from statistics import fmean

from benchmarks.cheating.__main__ import BASELINES, CHEATS, generated_tasks, played
from mockiverse.harness.agents.lexical import arguments_for
from mockiverse.harness.agents.oracle import follow_gold

IDLERS = {
    "claims that it is done": lambda run, _: run.answer("Answer: done"),
    "declines with no look": lambda run, _: run.decline(),
}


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


def calling_everything(run, _turn):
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
        questions = [task for task in tasks if task.kind != "action"]
        requests = [task for task in tasks if task.kind == "action"]
        for chosen, agents in ((questions, BASELINES | CHEATS), (requests, IDLERS)):
            for name, play in (agents | {"calls every tool": calling_everything}).items():
                if chosen:
                    print(f"{name:<34}{fmean(final_progress(world, t, play) for t in chosen):.3f}")


if __name__ == "__main__":
    main()
