"""The suites `actions` and `hard`: their size, a sample to read, and runs for a model to attempt.

python -m benchmarks.action_suites count HOME
python -m benchmarks.action_suites read HOME --count 300 --seed 7
python -m benchmarks.action_suites start HOME URL --suite hard --count 100 --seed 7 --label trial
"""

import argparse
import random
import subprocess
import time
from collections import Counter
from pathlib import Path

import httpx

from benchmarks.processes import MOCKIVERSE
from mockiverse.core.home import Home
from mockiverse.core.settings import ACTIONS_SUITE, HARD_SUITE, Settings
from mockiverse.domains.built_in import built_in_index
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogues import Catalogues

SUITES = (ACTIONS_SUITE, HARD_SUITE)


def generate(options, suite):
    """Under a name of their own, so that the built-in suites stay as they are."""
    name = f"{suite}-{options.seed}"
    domains = sorted(built_in_index())
    domains = random.Random(options.seed).sample(domains, options.domains or len(domains))
    suites = Suites(Home(options.home))
    if missing := [domain for domain in domains if not suites.path(name, domain).exists()]:
        like = ["--hard"] if suite == HARD_SUITE else ["--kind=action", "--count=60"]
        chosen = [f"--suite={name}", f"--seed={options.seed}", f"--domain={','.join(missing)}"]
        command = [*MOCKIVERSE, "tasks", "generate", *like, *chosen, f"--home={options.home}"]
        # It fails only if none of these domains has any such task.
        subprocess.run(command, stdout=subprocess.DEVNULL, check=len(missing) == len(domains))
    return [task for domain in domains for task in suites.of_domain(name, domain)]


def sample(options):
    tasks = [task for suite in options.suite or SUITES for task in generate(options, suite)]
    return random.Random(options.seed).sample(tasks, min(options.count, len(tasks)))


def count(options):
    registry = Catalogues(Settings(home=options.home)).registry
    specs = [registry.open(name).file.spec for name in built_in_index()]
    actions, requests = (
        sum(len(getattr(s, part)) for s in specs) for part in ("actions", "requests")
    )
    print(f"{len(specs)} domains declare {actions} actions and {requests} requests.")
    for suite in options.suite or SUITES:
        started = time.monotonic()
        tasks = generate(options, suite)
        sizes = Counter(task.domain for task in tasks)
        calls = sorted(sum(len(turn.gold) for turn in task.turns) for task in tasks)
        declines = sum(task.turns[-1].expect == "decline" for task in tasks)
        print(f"\n{suite}: {len(tasks):,} tasks in {len(sizes)} domains, {declines:,} to decline.")
        print(f"Seconds, with any building: {time.monotonic() - started:.0f}")
        print("Gold calls at each tenth:", calls[len(calls) // 10 :: len(calls) // 10 + 1])
        print("Fewest:", dict(sizes.most_common()[:-9:-1]))
        print("Tests:", dict(Counter(test for task in tasks for test in task.tests).most_common()))


def read(options):
    for number, task in enumerate(sample(options), start=1):
        print(
            f"{number}. [{task.id}]", "\n(Later:) ".join(t.question for t in task.turns), end="\n\n"
        )


def start(options):
    """Prints nothing that an agent would not be served."""
    with httpx.Client(base_url=options.url, timeout=120, trust_env=False) as http:
        for number, task in enumerate(sample(options), start=1):
            reply = http.post("/runs", json={"task": task.id, "label": options.label})
            run = reply.raise_for_status().json()
            print(f"## {number}. {run['url']}\n\n{run['instructions']}\n\n{run['question']}\n")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=["count", "read", "start"])
    parser.add_argument("home", type=Path)
    parser.add_argument("url", nargs="?", help="For `start`: a server on that home.")
    parser.add_argument("--suite", choices=SUITES, action="append", help="The default is both.")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--domains", type=int, help="How many to draw from. The default is all.")
    parser.add_argument("--label", default="trial")
    options = parser.parse_args()
    if options.command == "start" and not options.url:
        parser.error("`start` needs the URL of a server")
    {"count": count, "read": read, "start": start}[options.command](options)


if __name__ == "__main__":
    main()
