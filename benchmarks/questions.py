"""Measures how far generated questions are from their tools' own words. See docs/benchmarks.md."""

import json
import math
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

COUNT = 28


def mockiverse(home, *arguments):
    command = [sys.executable, "-m", "mockiverse", *map(str, arguments), "--json", "--home", home]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def words(text):
    return re.findall(r"[a-z0-9]+", text.lower())


def bm25_ranks(tools, tasks):
    """For each task, how many tools plain BM25 puts above the right one."""
    bags = {tool["name"]: Counter(words(f"{tool['name']} {tool['description']}")) for tool in tools}
    holders = Counter(word for bag in bags.values() for word in bag)
    usual = sum(bag.total() for bag in bags.values()) / len(bags)

    def score(bag, question):
        damping = 1.2 * (0.25 + 0.75 * bag.total() / usual)
        return sum(
            math.log(1 + (len(bags) - holders[w] + 0.5) / (holders[w] + 0.5))
            * bag[w]
            / (bag[w] + damping)
            for w in words(question)
        )

    for task in tasks:
        (turn,) = task["turns"]
        ranked = sorted(bags, key=lambda name: -score(bags[name], turn["question"]))
        yield ranked.index(turn["gold"][0]["tool"])


def main():
    ranks = []
    with tempfile.TemporaryDirectory() as home:
        for made in mockiverse(home, "tasks", "generate", "--kind", "selection", "--count", COUNT):
            name = made["domain"]
            lines = Path(home, "tasks/default", f"{name}.jsonl").read_text("utf-8").splitlines()
            tools = mockiverse(home, "tools", name, "--toolset", "dashboard")
            ranks += bm25_ranks(tools, map(json.loads, lines))
    first, five = (sum(rank < top for rank in ranks) / len(ranks) for top in (1, 5))
    print(f"Of {len(ranks):,}: {first:.0%} first, and {five:.0%} in the top five")


if __name__ == "__main__":
    main()
