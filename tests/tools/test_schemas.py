"""Tool schemas, against the rules that clients and providers state."""

import json

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from mockiverse.tools.formats import FORMATS
from tests.support.catalogue_checks import departures_from_profile
from tests.support.in_process import Local
from tests.support.transports import connect, start_run

EVERYTHING = "/domains/awkward/slot+sel+dashboard+documents"
FILTERS = (
    "equal_to not_equal_to greater_than less_than greater_than_equal_to "
    "less_than_equal_to contains like"
)


def nodes(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", [])]
    for child in [*inner, *([schema["items"]] if "items" in schema else [])]:
        yield from nodes(child)


def listed(http, form):
    return http.get(f"{EVERYTHING}/tools", params={"format": form}).json()["tools"]


def test_the_departures_from_the_portable_profile_are_only_these(http, home):
    tools = http.get("/domains/crm/slot+sel+dashboard+documents/tools").json()["tools"]
    with connect("mcp_http", http, home) as root:
        tools += root.list()
    departures = {tool["name"]: found for tool in tools if (found := departures_from_profile(tool))}
    assert departures == {
        "Calculator": ["name", "input_1", "input_2"],
        "filter_data": ["value"],
        "retrieve_data": ["key_name"],
        "select_unique_values": ["unique_array"],
        "transform_data": ["operation_args"],
        "truncate": ["truncate_array"],
        **{f"select_data_{condition}": ["value"] for condition in FILTERS.split()},
    }


@pytest.mark.parametrize("form", ["openai", "openai-strict", "anthropic"])
def test_json_schema_formats(http, form):
    for tool in listed(http, form):
        declared = tool.get("function", tool)
        schema = declared["input_schema" if form == "anthropic" else "parameters"]
        Draft202012Validator.check_schema(schema)
        assert declared["name"].isascii()
        assert declared["name"].isidentifier()
        assert len(declared["name"]) <= 47
        assert 0 < len(declared["description"]) <= 1024
        assert schema["type"] == "object"
        assert "anyOf" not in schema
        for node in nodes(schema):
            assert "type" in node or "anyOf" in node
            assert node.get("type") != "array" or "items" in node
            assert node.get("type") != "object" or "properties" in node
            if form == "openai-strict" and "properties" in node:
                assert node["required"] == list(node["properties"])
                assert node["additionalProperties"] is False


def test_what_strict_mode_makes_a_model_send_is_accepted(http):
    tool = next(
        t["function"]
        for t in listed(http, "openai-strict")
        if t["function"]["name"] == "transform_data"
    )
    handle = http.get(f"{EVERYTHING}/tools/get_data?tool_universe_id=pet").json()["handle"]
    options = {"start_index": None, "end_index": 2, "pattern": None}
    arguments = {
        "data_label": handle,
        "key_name": "name",
        "operation_type": "substring",
        "operation_args": options,
    }
    Draft202012Validator(tool["parameters"]).validate(arguments)
    result = http.post(f"{EVERYTHING}/tools/transform_data", json=arguments).json()
    assert result["key_details"][1]["first_3_values"] == ["Re", "To", "St"]


@pytest.mark.parametrize("odd", ['3/4" brass', "cast\niron", "lead\\tin", "tin\tplate"])
def test_a_strict_enum_has_no_value_that_json_must_escape(tmp_path, odd):
    rows = (f"({n}, '{('copper', odd)[n % 2]}', '{('new', 'sold')[n % 2]}')" for n in range(60))
    table = "CREATE TABLE pipes (id INTEGER PRIMARY KEY, category TEXT, status TEXT)"
    local = Local.of_sql(tmp_path, f"{table}; INSERT INTO pipes VALUES {', '.join(rows)}")

    def declared(form, name):
        tool = local.tools("dashboard")[f"count_pipes_by_{name}"]
        return FORMATS[form](tool)["function"]["parameters"]["properties"][name]

    choices = declared("openai", "category")["enum"]
    assert choices == sorted(["copper", odd])
    strict = declared("openai-strict", "category")
    assert strict.keys() == {"type", "description"}
    assert json.loads(strict["description"].rpartition("One of ")[2].rstrip(".")) == choices
    assert declared("openai-strict", "status")["enum"] == ["new", "sold"]
    assert local.rows("count_pipes_by_category", category=odd) == [(30,)]


def test_geminis_format_has_nothing_that_it_refuses(http):
    tools = listed(http, "gemini")
    assert any("parameters" not in tool for tool in tools)
    for node in (
        node for tool in tools if "parameters" in tool for node in nodes(tool["parameters"])
    ):
        assert set(node) <= {
            "type",
            "description",
            "properties",
            "required",
            "items",
            "enum",
            "nullable",
        }
        assert node["type"] in ("object", "array", "string", "integer", "number", "boolean")
        assert node["type"] != "object" or node["properties"]
        assert all(isinstance(value, str) for value in node.get("enum", []))


def test_openapi_is_valid_and_its_examples_return_rows(http):
    scope = "/domains/crm/slot+dashboard+documents"
    document = http.get(f"{scope}/openapi.json").json()
    validate(document)
    validate(http.get("/openapi.json").json())
    assert list(document["paths"]) == [
        f"{scope}/tools/{t['name']}" for t in http.get(f"{scope}/tools").json()["tools"]
    ]
    for path, item in http.get("/domains/crm/dashboard/openapi.json").json()["paths"].items():
        example = {p["name"]: p["example"] for p in item["get"]["parameters"] if "example" in p}
        assert http.get(path, params=example).json()["rows"], path


def test_the_server_gives_a_run_no_example_and_nobody_the_sql(http):
    in_run = http.get(f"/runs/{start_run(http, 'crm')}/openapi.json").text
    assert '"example"' not in in_run
    assert "SELECT " not in in_run + http.get("/domains/crm/dashboard/tools").text
