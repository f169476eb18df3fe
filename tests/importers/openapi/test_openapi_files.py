"""OpenAPI files that are broken, unusual or hostile."""

import copy
import json
import random

import pytest
import yaml

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.importers.add import Addition, add_domain
from mockiverse.importers.openapi import mock_of
from tests.support.in_process import Local
from tests.support.needs import ROOT

HEAD = "openapi: 3.1.0\npaths:\n"
LIBRARY = ROOT / "examples/library_api/openapi.yaml"


def replying(schema):
    return (
        HEAD
        + f"  /a: {{get: {{responses: {{200: {{content: {{'*/*': {{schema: {schema}}}}}}}}}}}}}"
    )


def add(folder, text, name="api.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return add_domain(Home(folder / "home"), "made", Addition(str(folder / name)))


@pytest.mark.quick
@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("swagger: '2.0'", "Swagger 2.0"),
        ("[1, 2]", "not an OpenAPI file"),
        ("openapi: 4.0.0", "at openapi: versions 3.0 and 3.1"),
        ("openapi: 3.0.0\npaths: [", "line 3: not valid YAML"),
        (HEAD, "at paths: there is no operation"),
        (
            HEAD + "  /a: {get: {parameters: 5}}",
            "at paths > /a > get > parameters: it must be a list",
        ),
        (HEAD + "  /a: {get: {parameters: [{in: query}]}}", "parameters > 0: a parameter needs"),
        (HEAD + "  /a: {get: {parameters: [{name: a, in: Query}]}}", "in: it must be path, query"),
        (replying("{$ref: '#/nope'}"), "> 200 > content > */* > schema: #/nope leads nowhere"),
        (replying("{$ref: 'other.yaml'}"), "There is no JSON or YAML file"),
        (replying("{$ref: 'http://127.0.0.1:9/a.yaml'}"), "Nothing is fetched"),
        (replying("{$ref: '#/x'}") + "\nx: {$ref: '#/x'}", "at x: its $ref leads back to itself"),
        (HEAD + "x: &x [*x]", "nested more than 100 levels"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(tmp_path, text, says):
    with pytest.raises(InputError) as refusal:
        add(tmp_path, text)
    assert says in str(refusal.value)
    assert not Home(tmp_path / "home").domain_file("made").exists()


def test_aliases_cannot_make_a_file_vast(tmp_path):
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 200)}]" for n in range(6)]
    with pytest.raises(InputError, match="over 5,000,000 values"):
        add(tmp_path, "\n".join([HEAD + "a0: &a0 1", *levels]))


def test_json_as_a_generator_or_a_chat_writes_it_is_read(tmp_path):
    text, path = json.dumps(yaml.safe_load(LIBRARY.read_text())), tmp_path / "api.json"
    loose = text.replace('"default": 10', '"default": 10.0')
    path.write_text(f"```json\n// the library\n{loose}\n```\n")
    assert mock_of(path, []).tools["list_members"].parameters["limit"].default == 10
    path.write_text(f"{text[:-1]},\n}}")
    with pytest.raises(InputError, match="a comma comes before a closing bracket"):
        mock_of(path, [])


def test_json_with_a_byte_order_mark_gives_what_yaml_gives(tmp_path):
    (tmp_path / "api.json").write_text(json.dumps(yaml.safe_load(LIBRARY.read_text())), "utf-8-sig")
    ours, theirs = (mock_of(path, []) for path in (LIBRARY, tmp_path / "api.json"))
    assert ours.model_dump(exclude={"source"}) == theirs.model_dump(exclude={"source"})


def test_an_operation_and_a_set_of_properties_can_be_in_other_files(tmp_path):
    (tmp_path / "in parts").mkdir()
    (tmp_path / "in parts/fields.yml").write_text("title: {type: string, enum: [NO]}")
    (tmp_path / "in parts/list.yml").write_text(
        "responses: {200: {content: {application/json: {schema: "
        "{items: {properties: {$ref: fields.yml}}}}}}}"
    )
    add(tmp_path, HEAD + "  /books: {get: {$ref: in%20parts/list.yml}}")
    assert Local.open(tmp_path / "home", "made").call("get_books")["result"][0] == {"title": "NO"}


def test_an_api_with_no_resource_is_all_static(tmp_path):
    added = add(tmp_path, replying("{type: integer, example: 7}"))
    assert [bool(operation["static"]) for operation in added.operations] == [True]
    assert isinstance(Local.open(tmp_path / "home", "made").call("get_a")["result"], int)


def test_names_stay_names_in_sql_and_in_recipes(tmp_path):
    names = ["select", "it's", "a.b", "row", "n", "key", "value", "Größe", "{{ x }}", "x y", "1st"]
    record = {"properties": {name: {"type": "string"} for name in ["id", *names]}}
    many = {"content": {"application/json": {"schema": {"type": "array", "items": record}}}}
    one = {"content": {"application/json": {"schema": record}}}
    paths = {
        "/order": {
            "get": {"operationId": "submit_answer", "responses": {"200": many}},
            "post": {"operationId": "1", "requestBody": many, "responses": {"200": many}},
        },
        "/order/{id}": {"get": {"operationId": "read", "responses": {"200": one}}},
    }
    add(tmp_path, json.dumps({"openapi": "3.0.0", "paths": paths}), "api.json")
    made, sent = Local.open(tmp_path / "home", "made"), {name: f"'{name}" for name in names}
    (created,) = made.call("post_1", body=[sent])["result"]
    assert made.call("read", id=created["id"]) == sent | {"id": created["id"]}


def test_an_id_is_kept_where_the_reply_has_an_object_for_it(tmp_path):
    def body(owner):
        schema = {"properties": {"id": {"type": "integer"}, "owner": owner}}
        return {"content": {"application/json": {"schema": schema}}}

    reply = body({"properties": {"id": {"type": "string"}}})
    create = {"requestBody": body({"type": "string"}), "responses": {"201": reply}}
    add(tmp_path, json.dumps({"openapi": "3.1.0", "paths": {"/tasks": {"post": create}}}), "a.json")
    made = Local.open(tmp_path / "home", "made")
    assert made.call("post_tasks", owner="u7")["owner"] == {"id": "u7"}
    assert "owner" not in made.call("post_tasks")


def test_no_damage_to_a_file_gives_anything_but_a_mock_or_a_message(tmp_path):
    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    sound, chance, outcomes = yaml.safe_load(LIBRARY.read_text()), random.Random(0), set()
    for _ in range(150):
        damaged = copy.deepcopy(sound)
        for holder, key in chance.sample(list(places(damaged)), 3):
            holder[key] = chance.choice(
                [None, 7, -1.5, "", "x", True, [], {}, [[]], [{}], {"a": 1}]
            )
        (tmp_path / "api.json").write_text(json.dumps(damaged))
        try:
            outcomes.add(type(mock_of(tmp_path / "api.json", [])))
        except InputError:
            outcomes.add(InputError)
    assert len(outcomes) == 2


@pytest.mark.quick
@pytest.mark.parametrize(
    "names", [["queryMade", "askUser", "submitAnswer"], ["ping", "ping_4", "Ping", "PING"]]
)
def test_each_operation_gets_a_tool_though_its_name_is_taken(tmp_path, names):
    paths = "".join(f"  /p{n}: {{get: {{operationId: {name}}}}}\n" for n, name in enumerate(names))
    routes = [operation["route"] for operation in add(tmp_path, HEAD + paths).operations]
    assert routes == [f"GET /p{n}" for n in range(len(names))]


def test_each_resource_gets_a_table_though_its_name_is_taken(tmp_path):
    records = "{type: array, items: {properties: {id: {type: integer}}}}"
    reply = f"{{get: {{responses: {{200: {{content: {{'*/*': {{schema: {records}}}}}}}}}}}}}"
    paths = "".join(f"  /{name}: {reply}\n" for name in ("pets", "pets_2", "Pets"))
    assert add(tmp_path, HEAD + paths).summary["tables"] == 3


@pytest.mark.quick
def test_a_bound_in_quotes_still_holds(tmp_path):
    size = "{name: size, in: query, schema: {type: integer, maximum: '100', minimum: low}}"
    add(tmp_path, HEAD + f"  /a: {{get: {{operationId: get_a, parameters: [{size}]}}}}")
    local = Local.open(tmp_path / "home", "made")
    assert "100" in local.refusal("get_a", size=101)["message"]
    assert "error" not in local.send("get_a", {"size": 100})
