"""Shows a domain's author how its actions and requests fare, and the tasks that they give."""

import argparse
import random
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.settings import ACTIONS_SUITE, BUILT_IN_SUITES, HARD_SUITE, Settings
from mockiverse.core.values import to_json
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.suites import ActionTasks
from mockiverse.generation.context import GenerationContext
from mockiverse.tools.catalogues import Catalogues

REASONS_SHOWN = 4


def print_actions(context):
    print("## Actions: how a sample of their examples fares")
    for name in context.rules.keys() - context.declared.keys():
        print(f"{name}: in no task. It has no `asked`, or it needs `now`.")
    for action in context.actions:
        print(f"{action.name}: {len(action.examples):,} examples")
        for (sort, place), found in action.candidates.items():
            print(f"  {len(found):>4} {sort}{why(action, sort, place)}")
        policy = action.rules.action.spec.policy if action.rules else []
        broken = {n for found in action.candidates.values() for c in found for n in c.ruling.broken}
        for place in sorted(set(range(len(policy))) - broken):
            print(f"     0 forbidden: {policy[place].rule}")


def why(action, sort, place):
    if sort == "allowed":
        return ""
    spec = action.rules.action.spec
    if sort == "refused":
        return f": {getattr(spec.requires[place], 'error', 'a condition in a loop')}"
    return f": {spec.policy[place].rule}"


def print_suite(context, suite, options):
    started = time.process_time()
    drawn = ActionTasks(context, suite, options.seed, is_hard=suite == HARD_SUITE)
    tasks = list(islice(drawn, BUILT_IN_SUITES[suite]))
    seconds = time.process_time() - started
    print(f"\n## Suite {suite}: {len(tasks)} of {BUILT_IN_SUITES[suite]} tasks, in {seconds:.1f} s")
    print("Tests:", dict(Counter(test for task in tasks for test in task.tests).most_common()))
    for name, kept in drawn.kept.items():
        declines = sum(task.turns[-1].expect == "decline" for task in kept)
        print(f"{name}: {len(kept)} kept, of which {declines} to decline")
        for reason, count in drawn.rejected[name].most_common(REASONS_SHOWN):
            print(f"  {count:>4} rejected: {reason}")
    shown = [task for name, kept in drawn.kept.items() if options.only in name for task in kept]
    for task in random.Random(options.seed).sample(shown, min(options.show, len(shown))):
        print_task(context, task)


def print_task(context, task):
    print(f"\n[{', '.join(task.tests)}]")
    for turn in task.turns:
        print(turn.question)
        if turn.facts:
            print(f"    the user knows {to_json(turn.facts).decode()}")
        writes = [
            c for c in turn.gold if c.tool in context.tools and context.tools[c.tool].changes_rows
        ]
        for mark, calls in (("+", writes), ("ruled out:", turn.forbidden)):
            for call in calls[:4]:
                print(f"    {mark} {call.tool} {to_json(call.arguments).decode()}")
        ending = "done" if turn.expect == "changes" else turn.answer
        ending = "decline" if turn.expect == "decline" else ending
        print(f"    => {ending}, after {len(turn.gold)} calls with {len(writes)} writes")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="Any folder. The domain is built there, once.")
    parser.add_argument("domain")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=12, help="How many tasks of each suite.")
    parser.add_argument("--only", default="", help="Show the patterns with this in their name.")
    options = parser.parse_args()
    try:
        catalogue = Catalogues(Settings(home=options.home)).get(options.domain)
        context = ActionContext(GenerationContext(catalogue), options.seed)
        print_actions(context)
        for suite in (ACTIONS_SUITE, HARD_SUITE):
            print_suite(context, suite, options)
    except InputError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
