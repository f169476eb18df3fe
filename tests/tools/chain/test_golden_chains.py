"""Replays chains that were recorded from VAKRA's server."""

import json
import math
import re

import pytest

from mockiverse.core.values import plain
from mockiverse.state.data import RunData
from mockiverse.tools.arguments import validate
from mockiverse.tools.chain.engine import Engine
from mockiverse.tools.chain.operations import Operations
from mockiverse.tools.chain.toolsets import ChainTools
from mockiverse.tools.chain.universe import Join, Universe, UniverseSource
from mockiverse.tools.tool import Call
from tests.support.catalogue_checks import same
from tests.support.in_process import Local
from tests.support.needs import PUBLIC, public_data, public_database

pytestmark = public_data
GOLDEN = PUBLIC / "vakra/golden"
FILES = sorted(path.name for path in GOLDEN.glob("s*-*.jsonl"))


class Handles(dict):
    load, save = dict.get, dict.__setitem__


@pytest.fixture(scope="module")
def operations_for(tmp_path_factory):
    home, engine, opened = tmp_path_factory.mktemp("golden"), Engine(1024), {}

    def get(name):
        assert public_database(name).exists()
        if name not in opened:
            local = Local.as_imported(home, name, public_database(name))
            opened[name] = Operations(local.catalogue.data, engine)
        return opened[name]

    return get


def universe_of(record):
    sources = [
        UniverseSource(
            alias or "T", table["original_table_name"], alias and table["modified_table_name"]
        )
        for alias, table in record["alias_to_table_dict"].items()
    ]
    joins = []
    for left, right, kind in record["condition_sequence"]:
        (a, a_column), (b, b_column) = left.split("."), right.split(".")
        joins.append(Join(a, (a_column,), b, (b_column,), kind.lower() or "inner"))
    return Universe(tuple(sources), tuple(joins))


def replay(operations, chain):
    """Yield each recorded call with our result, mapping VAKRA's handles to ours."""
    both = ChainTools(operations)
    tools = {
        t.name: t
        for t in (both.sel if chain["universe"]["server_type"] == "selection" else both.slot)()
    }
    call, handles, counts = Call(RunData(operations.source), Handles(), 60, 10**8), {}, {}
    for recorded in chain["calls"]:
        arguments = {
            name: handles[re.sub(r"_.*_", "_", value)] if name.startswith("data_label") else value
            for name, value in recorded["arguments"].items()
        }
        if recorded["name"] == "get_data":
            result = operations.start(universe_of(chain["universe"]), call)
        else:
            tool = tools[recorded["name"]]
            result = tool.run(validate(tool.params, arguments), call)
        if "handle" in result:
            verb = result["handle"].split("_")[0]
            counts[verb] = counts.get(verb, 0) + 1
            handles[f"{verb}_{counts[verb]}"] = result["handle"]
        yield recorded, plain(result)


def without_nan(value):
    if isinstance(value, list):
        return list(map(without_nan, value))
    return None if isinstance(value, float) and math.isnan(value) else value


def chains(name):
    return [json.loads(line) for line in (GOLDEN / name).read_text().splitlines()]


def table_of(preview):
    columns = [[c["name"], without_nan(c["first_3_values"])] for c in preview["key_details"]]
    return [preview["num_records"], columns]


@pytest.mark.parametrize("name", FILES)
def test_recorded_chains_give_the_same_values(operations_for, name):
    # test_vakra_golden.py replays them all, on the same operations.
    for chain in chains(name)[::4]:
        for recorded, ours in replay(operations_for(chain["database"]), chain):
            theirs = without_nan(json.loads(re.sub("^nan$", "null", recorded["result_text"])))
            if isinstance(theirs, dict):
                assert same(table_of(ours), table_of(theirs)), recorded
            elif (
                ours == {"value": None}
                and recorded["arguments"].get("aggregation_operation") == "sum"
            ):
                assert theirs == 0  # VAKRA's sum of only nulls, where SQL's is null
            else:
                assert same(next(iter(ours.values())), theirs), recorded


def test_every_recorded_call_is_replayed():
    assert sum(len(chain["calls"]) for name in FILES for chain in chains(name)) == 2099


def test_where_vakra_is_wrong_the_value_is_that_of_sql(operations_for):
    cases = [case for case in chains("defects.jsonl") if "calls" in case]
    assert len(cases) == 38
    for case in cases:
        *_, (_, ours) = replay(operations_for(case["database"]), case)
        expected = case["sql_value"]
        if not isinstance(expected, dict):
            assert same(ours["value"], expected), case["defect"]
            continue
        assert ours["num_records"] == expected["num_records"], case["defect"]
        shown = dict(table_of(ours)[1])
        for column, values in expected.get("first_3", {}).items():
            assert same(shown[column], values), case["defect"]


@pytest.mark.parametrize("toolset", ["slot", "sel"])
def test_tools_have_vakras_names_arguments_and_enum_values(operations_for, toolset):
    ours = {
        t.name: t.input_schema() for t in getattr(ChainTools(operations_for("movie_3")), toolset)()
    }
    for tool in json.loads((GOLDEN / f"tools-{toolset}.json").read_text())["tools"]:
        theirs, mine = tool["inputSchema"], ours[tool["name"]]
        assert set(mine["properties"]) - {"offset"} == set(theirs["properties"])
        assert mine["required"] == theirs.get("required", [])
        for name, param in theirs["properties"].items():
            if "$ref" in param:
                defined = theirs["$defs"][param["$ref"].split("/")[-1]]
                assert mine["properties"][name]["enum"] == defined["enum"]
