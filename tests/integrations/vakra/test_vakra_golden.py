"""Replays on the drop-in the SLOT and SEL calls that were recorded from VAKRA's server."""

import json
from functools import cache

import pytest

from tests.support.catalogue_checks import same
from tests.support.needs import public_data
from tests.support.processes import strict_json
from tests.support.vakra import (
    BIRD,
    GOLDEN,
    Client,
    golden,
    import_into,
    is_same,
    make_repo,
    theirs,
    without_descriptions,
)

pytestmark = public_data


def defects():
    return [case for case in golden("defects.jsonl") if "calls" in case]


@pytest.fixture(scope="module")
def client_for(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vakra")
    mapping = {
        chain["calls"][0]["arguments"]["tool_universe_id"]: {
            "domain": chain["database"],
            "server_type": chain["universe"]["server_type"],
            "init_args": chain["universe"],
        }
        for chain in [*golden("s*-*.jsonl"), *defects()]
    }
    import_into(folder / "home", make_repo(folder / "repo", mapping), BIRD)
    return cache(lambda domain: Client(folder / "home", 1, domain))


def replayed(client_for, chain):
    client = client_for(chain["database"])
    client.reconnect()
    return [strict_json(outcome.text) for outcome in client.send_all(chain["calls"])]


def test_recorded_calls_give_the_same_handles_dtypes_and_values(client_for):
    pairs = [
        pair
        for chain in golden("s*-*.jsonl")
        for pair in zip(chain["calls"], replayed(client_for, chain), strict=True)
    ]
    assert len(pairs) == 2099
    assert [pair for pair in pairs if not is_same(theirs(pair[0]["result_text"]), pair[1])] == []


def test_where_vakra_is_wrong_the_value_is_that_of_sql(client_for):
    assert len(defects()) == 38
    for case in defects():
        ours, expected = replayed(client_for, case)[-1], case["sql_value"]
        if isinstance(expected, dict):
            shown = {column["name"]: column["first_3_values"] for column in ours["key_details"]}
            wanted = expected.get("first_3", {})
            ours = [ours["num_records"], [shown[name] for name in wanted]]
            expected = [expected["num_records"], list(wanted.values())]
        assert same(ours, expected), case["defect"]


@pytest.mark.parametrize(("toolset", "domain"), [("slot", "trains"), ("sel", "movie_3")])
def test_tools_are_listed_in_the_same_order_with_the_same_schemas(client_for, toolset, domain):
    client = client_for(domain)
    client.reconnect()
    ours = without_descriptions(client.tools())
    recorded = json.loads((GOLDEN / f"tools-{toolset}.json").read_text())["tools"]
    fixed = [tool for tool in recorded if tool["inputSchema"]["title"] != "GetterInput"]
    assert ours[-len(fixed) :] == fixed
    assert [tool for tool in recorded if tool not in ours] == []
