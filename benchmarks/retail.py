"""tau2-bench's retail tasks, as scenarios on the example's domain file."""

import json
import shutil
from pathlib import Path

from tests.support.needs import PUBLIC, ROOT
from tests.support.processes import cli

DATA = PUBLIC / "data/tau2_retail"
TASKS = 114


def add_retail(home: Path) -> list[dict]:
    """Returns the cases that change a row. An idle agent would pass the rest, so none is a task."""
    cli(home, "add", "retail", DATA / "retail.sqlite")
    shutil.copy(ROOT / "examples/tau2_retail/retail.yaml", home / "domains/retail.yaml")
    cases = map(json.loads, (DATA / "cases.jsonl").read_text().splitlines()[:TASKS])
    changing = [case for case in cases if any(case["changed"].values())]
    scenarios = [
        {
            "name": case["id"],
            "request": f"Do what the customer of {case['id']} asks.",
            "calls": [{c["tool"]: c["arguments"]} for c in case["calls"] if c["accepted"]],
        }
        for case in changing
    ]
    (home / "scenarios.yaml").write_text(json.dumps(scenarios))
    cli(home, "tasks", "add", home / "scenarios.yaml", "--domain=retail")
    return changing
