"""The example's domain file, against what tau2-bench's own shop did with the same calls."""

import json
import shutil

import pytest

from mockiverse import Mockiverse
from tests.support.needs import PUBLIC, ROOT, public_data
from tests.support.processes import cli

pytestmark = public_data

DATA = PUBLIC / "data/tau2_retail"
JSON_COLUMNS = ("options", "exchange_items", "exchange_new_items", "return_items")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    home = tmp_path_factory.mktemp("tau2") / "home"
    cli(home, "add", "retail", DATA / "retail.sqlite")
    shutil.copy(ROOT / "examples/tau2_retail/retail.yaml", home / "domains/retail.yaml")
    return home


def comparable(table, row):
    def cell(name, value):
        if name in JSON_COLUMNS and value is not None:
            return json.loads(value)
        return round(float(value), 2) + 0 if isinstance(value, int | float) else value

    return json.dumps([table, {name: cell(name, v) for name, v in row.items()}], sort_keys=True)


def test_every_recorded_case_gives_the_same_acceptances_and_rows(shop):
    cases = [json.loads(line) for line in (DATA / "cases.jsonl").read_text().splitlines()]
    assert len(cases) == 514
    with Mockiverse(shop) as world:
        for case in cases:
            run = world.start(domain="retail", toolsets=["actions"])
            for call in case["calls"]:
                result = run.call(call["tool"], call["arguments"])
                assert ("error" not in result) == call["accepted"], (case["id"], call, result)
            ours = {comparable(change["table"], change["after"]) for change in run.changes()}
            theirs = {comparable(t, row) for t, rows in case["changed"].items() for row in rows}
            assert ours == theirs, case["id"]


def test_it_has_seven_tools_whose_examples_succeed(shop):
    tools = json.loads(cli(shop, "tools", "retail", "--toolset=actions", "--json").stdout)
    assert len(tools) == 7
    with Mockiverse(shop) as world:
        for tool in tools:
            run = world.start(domain="retail", toolsets=["actions"])
            assert "rows" in run.call(tool["name"], tool["example"]), tool["name"]
            assert run.changes()
