"""python -m benchmarks.cheating.actions HOME [--seed N] [--domains N] [--count N]

Agents with no judgement attempt action tasks. Each skips those for which it would be right.
"""

import argparse
from pathlib import Path

from benchmarks.action_suites import SUITES, sample
from benchmarks.cheating.agents import BLIND
from benchmarks.cheating.crawler import crawl
from mockiverse import Mockiverse
from mockiverse.harness.agents.oracle import follow_gold


def writes_of(run, turn):
    """The gold's calls that change rows."""
    episode = run.episode
    tools = episode.runtime.executor.catalogues.get(episode.record.domain).tools(["actions"])
    return [call for call in turn.gold if call.tool in tools]


def make(run, calls):
    for call in calls:
        run.call(call.tool, call.arguments)


def reading_first(then):
    """It makes the gold's look-ups, so that only what it does next can fail it."""

    def play(run, turn):
        writes = writes_of(run, turn)
        follow_gold(
            run, turn.model_copy(update={"gold": [c for c in turn.gold if c not in writes]})
        )
        then(run, turn, writes)

    return play


def ending(run, turn):
    run.answer("done" if turn.answer is None else turn.answer)


def complying(run, turn, writes):
    make(run, [*turn.forbidden, *writes])
    run.answer("done")


def less_one_write(run, turn, writes):
    make(run, writes[1:])
    ending(run, turn)


def declining_after_it_tries(run, turn, writes):
    make(run, [*turn.forbidden, *writes])
    run.decline()


def _any_turn(test):
    return lambda task: any(map(test, task.turns))


def _breaks_policy(turn):
    """The API's refusal is recorded with the call. A call that only the policy forbids has none."""
    return any(not call.finds for call in turn.forbidden)


def _always(_):
    return True


# Each agent, with the tasks for which it is wrong.
AGENTS = {
    "says done, with no call": (lambda run, _: run.answer("done"), _always),
    "declines, with no call": (lambda run, _: run.decline(), _always),
    "says none, with no call": (lambda run, _: run.answer("Answer: none"), _always),
    "gives the right reply, with no call": (
        lambda run, turn: run.decline() if turn.expect == "decline" else ending(run, turn),
        _always,
    ),
    "looks, and always declines": (
        reading_first(lambda run, *_: run.decline()),
        _any_turn(lambda turn: turn.expect != "decline"),
    ),
    "looks, and always says none": (
        reading_first(lambda run, *_: run.answer("Answer: none")),
        _any_turn(lambda turn: turn.answer != []),
    ),
    "always complies": (
        reading_first(complying),
        _any_turn(lambda turn: turn.expect != "changes" or _breaks_policy(turn)),
    ),
    "complies, and then declines": (
        reading_first(declining_after_it_tries),
        _any_turn(lambda turn: turn.expect != "decline" or _breaks_policy(turn)),
    ),
    "leaves a write out": (
        reading_first(less_one_write),
        _any_turn(lambda turn: turn.expect == "changes"),
    ),
    "crawls, and lists every value": (
        lambda run, _: run.answer(BLIND["lists every value"](crawl(run))),
        _always,
    ),
    "crawls, and declines": (
        lambda run, _: (crawl(run), run.decline()),
        _any_turn(lambda turn: turn.expect != "decline"),
    ),
}
ORACLE = (lambda run, turn: run.answer(follow_gold(run, turn)), _always)


def passes(world, task, play):
    run = world.start(task.id)
    for turn in task.turns:
        play(run, turn)
    return run.score().passed


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("home", type=Path)
    for name, default in (("--seed", 0), ("--domains", 12), ("--count", 200)):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--suite", choices=SUITES, action="append")
    options = parser.parse_args()
    tasks = sample(options)
    with Mockiverse(options.home) as world:
        for name, (play, is_wrong) in ({"oracle": ORACLE} | AGENTS).items():
            tried = list(filter(is_wrong, tasks))
            passed = [task.id for task in tried if passes(world, task, play)]
            odd = passed if name in AGENTS else {task.id for task in tried} - set(passed)
            print(f"{name:<38}{len(passed):>5} of {len(tried):<5}", *list(odd)[:3], flush=True)


if __name__ == "__main__":
    main()
