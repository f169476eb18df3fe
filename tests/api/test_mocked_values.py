"""What a mocked API keeps of a request, what it refuses, and what it gives back."""

import json
from datetime import datetime, timedelta, timezone

import pytest

from tests.support.processes import cli, serving, store_sql, tasks_in

pytestmark = pytest.mark.quick

SERVER = "https://api.plan.example/v2"
TEXT, TIME = {"type": "string"}, {"type": "string", "format": "date-time"}


def fields(*required, **properties):
    return {"type": "object", "required": list(required), "properties": properties}


def operation(name, reply, body=None, **query):
    def holding(schema, **more):
        return {"content": {"application/json": {"schema": schema, **more}}}

    error = holding(fields("code", "message", code=TEXT, message=TEXT))
    return {
        "operationId": name,
        "parameters": [{"name": n, "in": "query", "schema": s} for n, s in query.items()],
        "responses": {"200": holding(**reply), "400": error, "404": error},
    } | ({"requestBody": holding(body)} if body else {})


def specification():
    """Projects come in a wrapper, and parcels bare."""
    own = {
        "name": TEXT,
        "note": TEXT | {"nullable": True},
        "size": {"type": "integer"},
        "code": {"anyOf": [{"type": "integer"}, TEXT]},
        "has_password": {"type": "boolean"},
        "password": TEXT | {"writeOnly": True},
        "pin": TEXT | {"format": "password", "writeOnly": True},
        "mail": fields("password", host=TEXT, password=TEXT | {"writeOnly": True}),
    }
    status = {"type": "string", "enum": ["new", "shipped"]}
    record = fields("id", id=TEXT, url=TEXT, status=status, createdAt=TIME, updatedAt=TIME, **own)
    meta = fields(next_cursor=own["note"], has_more={"type": "boolean"})
    page = {"schema": fields(data={"type": "array", "items": record}, meta=meta)}
    query = {"cursor": TEXT, "limit": own["size"], "token": TEXT, "created_before": TIME}
    paths = {}
    for noun, wrap in (("project", lambda s: fields(project=s)), ("parcel", lambda s: s)):
        example = dict.fromkeys(("id", "name", "note"), "x") | {
            "url": f"{SERVER}/{noun}s/x",
            **dict.fromkeys(["createdAt", "updatedAt"], "2020-01-01T00:00:00Z"),
        }
        one, sent = {"schema": record, "example": example}, wrap(fields(**own))
        batch = fields(**{f"{noun}s": {"type": "array", "items": fields(id=TEXT, **own)}})
        paths[f"/{noun}s"] = {
            "get": operation(f"list_{noun}s", page, **query),
            "post": operation(f"create_{noun}", one, sent),
            "patch": operation(f"update_{noun}s", page, batch),
        }
        paths[f"/{noun}s/{{id}}"] = {
            "get": operation(f"get_{noun}", one),
            "put": operation(f"update_{noun}", one, sent),
        }
        paths[f"/{noun}s/{{id}}/ship"] = {"post": operation(f"ship_{noun}", one, sent)}
    return {"openapi": "3.0.3", "servers": [{"url": SERVER}], "paths": paths}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plan")
    (folder / "api.json").write_text(json.dumps(specification()))
    cli(folder / "home", "add", "plan", folder / "api.json")
    return folder / "home"


@pytest.fixture(scope="module")
def http(home):
    with serving(home) as client:
        yield client


class Records:
    def __init__(self, http, noun, **options):
        self.run = http.post(
            "/runs", json={"domain": "plan", "toolsets": ["api"], **options}
        ).json()
        self.http, self.noun, self.url = http, noun, f"{self.run['http_url']}/{noun}s"

    def wrap(self, sent):
        return {"project": sent} if self.noun == "project" else sent

    def send(self, method, path="", **sent):
        return self.http.request(method, self.url + path, json=self.wrap(sent))

    def get(self, path="", **query):
        return self.http.get(self.url + path, params=query).json()

    def call(self, name, arguments):
        params = {"name": name, "arguments": arguments}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        headers = {"accept": "application/json, text/event-stream"}
        return self.http.post(self.run["mcp_url"], json=message, headers=headers).json()


@pytest.fixture(params=["project", "parcel"])
def records(http, request):
    return Records(http, request.param)


def test_an_action_route_writes_the_fields_that_it_is_sent(records):
    path = "/" + records.send("POST", name="A", note="old").json()["id"]
    assert records.http.post(f"{records.url}{path}/ship").json()["note"] == "old"
    records.send("POST", f"{path}/ship", note="new")
    assert records.get(path).items() >= {"name": "A", "note": "new", "status": "shipped"}.items()


def test_the_last_page_says_that_it_is_the_last(records):
    assert records.get(limit=24)["meta"]["has_more"] is True
    assert records.get(limit=25)["meta"] == {"next_cursor": None, "has_more": False}


def test_null_clears_a_field_of_only_the_record_that_has_it(records):
    a, b, c = (records.send("POST", name="A", note="old").json()["id"] for _ in range(3))
    assert records.send("PUT", f"/{a}", name="B").json()["note"] == "old"
    records.send("PUT", f"/{a}", note=None)
    batch = [{"id": b, "note": None}, {"id": c, "name": "C"}]
    records.http.patch(records.url, json={f"{records.noun}s": batch}).raise_for_status()
    # A model in strict mode sends null for what it leaves out.
    records.call(f"update_{records.noun}", {"id": c, **records.wrap({"note": None})})
    assert [records.get(f"/{key}")["note"] for key in (a, b, c)] == [None, None, "old"]


def test_no_credential_is_stored_at_any_depth_or_from_a_refused_call(records, home):
    sent = {"name": "Ada", "password": "hunter2", "mail": {"host": "h", "password": "hunter2"}}
    made = records.send("POST", **sent, pin="hunter2", has_password=True).json()
    assert (made["has_password"], made["mail"]["host"]) == (True, "h")
    assert records.get(token="hunter2")["data"]
    create = f"create_{records.noun}"
    assert records.call(create, records.wrap(sent))["result"]["structuredContent"]["name"] == "Ada"
    records.send("POST", mail=json.dumps(sent))
    records.send("POST", mail=[sent])
    spent = Records(records.http, records.noun, max_calls=1)
    spent.get()
    spent.call(create, records.wrap(sent))
    records.call("no_such_tool", sent)
    for arguments in (
        sent | {"pin": "hunter2"},
        records.wrap({"mail": json.dumps(sent)}),
        records.wrap({"mail": json.dumps(sent)[:-1]}),
        {"project": json.dumps(sent)},
    ):
        records.call(create, arguments)
    stored = repr(store_sql(home, "SELECT * FROM records"))
    assert "Ada" in stored
    assert "hunter2" not in stored


def test_tasks_ask_for_no_credential(home):
    cli(home, "tasks", "generate", "--domain", "plan", "--count", 40)
    asked = " ".join(task["turns"][0]["question"] for task in tasks_in(home))
    assert "Give it these values" in asked
    assert "password" not in asked.replace("has password", "")
    assert " pin " not in asked


def test_a_time_filter_compares_instants(records):
    times = sorted(datetime.fromisoformat(r["createdAt"]) for r in records.get(limit=99)["data"])
    for hours in (0, -11, 9):
        spelled = times[10].astimezone(timezone(timedelta(hours=hours))).isoformat()
        assert len(records.get(created_before=spelled)["data"]) == 10
    day = times[10].date()
    found = records.get(created_before=str(day))["data"]
    assert len(found) == sum(time.date() < day for time in times)
    for junk in ("junk", "now", "12", "2025-13-01"):
        assert "must be a date or a time" in records.get(created_before=junk)["message"]


def test_only_the_mocks_own_links_point_at_it(records):
    link = f"{SERVER}/{records.noun}s/1"
    made = records.send("POST", name=link).json()
    assert (made["name"], made["url"]) == (link, f"{records.url}/{made['id']}")
    assert records.get()["data"][0] == made


def test_a_text_is_kept_whole_or_refused(records):
    reply = records.send("POST", name="a\0b").json()
    assert "NUL" in reply["message"] if records.noun == "project" else reply["name"] == "a\0b"
    made = records.send("POST", name=r"a\u0000b", code="007").json()
    assert (made["name"], made["code"]) == (r"a\u0000b", "007")


@pytest.mark.parametrize(
    "sent",
    [{"size": "2"}, {"size": ""}, {"has_password": "true"}, {"mail": "{}"}, {"name": None}],
    ids=str,
)
def test_a_json_body_is_not_converted(records, sent):
    reply = records.send("POST", **sent)
    assert reply.status_code == 400
    assert f"{next(iter(sent))} must fit type" in reply.json()["message"]


def test_a_replay_does_not_make_a_call_whose_body_was_refused(http, home):
    records = Records(http, "parcel")
    assert [records.send("POST", size=size).status_code for size in ("2", 2)] == [400, 200]
    cli(home, "trace", "replay", records.run["id"])


def test_a_form_and_a_tools_arguments_are_converted(records):
    name = "project[size]" if records.noun == "project" else "size"
    assert records.http.post(records.url, data={name: "2"}).json()["size"] == 2
    made = records.call(f"create_{records.noun}", records.wrap({"size": "2", "name": None}))
    assert made["result"]["structuredContent"]["size"] == 2


def test_made_up_times_and_error_codes_make_sense(records):
    assert {r["createdAt"] < r["updatedAt"] for r in records.get(limit=99)["data"]} == {True}
    assert records.get("/none")["code"] == "not_found"
