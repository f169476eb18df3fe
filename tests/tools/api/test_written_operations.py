"""Tools of the set `api` that are written by hand."""

import pytest
import yaml

from mockiverse.core.errors import InputError
from mockiverse.tools.results import records_in
from tests.support.in_process import Local
from tests.support.processes import serving

pytestmark = pytest.mark.quick

LABELS = {"type": "array", "items": {"oneOf": [{"const": "bug"}, {"type": "integer"}]}}
TABLES = {
    "tickets": {
        "rows": [["Jam", "open", "1234"], ["VPN", "closed", "9876"]],
        "columns": {"id": {}, "title": {}, "state": {}, "pin": {"hidden": True}},
    }
}
GET = {
    "description": "Get.",
    "http": "GET /tickets/{ticketId}",
    "parameters": {"ticketId": {"type": "integer"}},
    "sql": "SELECT id, upper(title) AS title FROM tickets WHERE id = :ticketId",
    "result": {"ticket": "$row", "cost": "$5"},
}
LABEL = {
    "description": "Label.",
    "http": {"route": "PUT /tickets/{id}/labels", "status": 202},
    "parameters": {
        "id": {"refers_to": "tickets"},
        "labels": {"schema": LABELS, "in": "whole_body"},
    },
    "requires": [
        {
            "sql": "SELECT state = 'open' FROM tickets WHERE id = :id",
            "error": "{id} is closed.",
            "response": {"status": 423, "body": {"code": "CLOSED", "why": "$message"}},
        }
    ],
    "do": ["UPDATE tickets SET title = :labels WHERE id = :id RETURNING title AS labels"],
    "record": {"properties": {"labels": {"type": "array"}}},
    "result": "$row",
}


def mirror(home, get=GET, **settings):
    content = {"version": 2, "generated_tools": False, "tables": TABLES}
    content |= {"tools": {"Tickets.get": get}, "actions": {"tickets-label": LABEL}}
    (home / "domains").mkdir()
    (home / "domains/desk.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
    return Local.open(home, "desk", **settings)


def test_a_domain_can_be_only_its_own_tools_with_their_own_names_and_schemas(tmp_path):
    desk = mirror(tmp_path)
    tools = desk.catalogue.tools()
    assert list(tools) == ["Tickets.get", "tickets-label"]
    assert tools["tickets-label"].input_schema()["properties"]["labels"]["items"] == LABELS["items"]
    assert desk.call("tickets-label", id=1, labels=["bug", 7]) == {"labels": ["bug", 7]}
    found = desk.call("Tickets.get", ticketId=1)
    assert found == {"ticket": {"id": 1, "title": '["BUG",7]'}, "cost": "$5"}
    assert desk.refusal("Tickets.get", ticketId=3)["code"] == "not_found"
    assert "labels.0 must fit oneOf" in desk.refusal("tickets-label", id=1, labels=["x"])["message"]


def test_a_condition_has_an_error_of_its_own(tmp_path):
    own = {"status": 423, "body": {"code": "CLOSED", "why": "2 is closed."}}
    assert mirror(tmp_path).refusal("tickets-label", id=2, labels=[])["response"] == own
    with serving(tmp_path) as http:
        replies = [http.put(f"/domains/desk/api/http/tickets/{n}/labels", json=[1]) for n in (1, 2)]
    found = [(reply.status_code, reply.json()) for reply in replies]
    assert found == [(202, {"labels": [1]}), tuple(own.values())]


def test_a_query_in_the_worker_is_stopped_at_its_time_limit(tmp_path):
    endless = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 0"
    )
    desk = mirror(tmp_path, GET | {"sql": endless}, query_timeout=0.05)
    assert desk.refusal("Tickets.get", ticketId=1)["code"] == "timeout"


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"sql": "SELECT * FROM tickets"}, r"get.sql\): .*pin"),
        ({"sql": "DELETE FROM tickets"}, "must be a SELECT"),
        ({"sql": None}, "either `sql` or `static`"),
        ({"result": "$row.name"}, r"get.result\): there is no row.name"),
        ({"result": {"n": "$totl"}}, "Did you mean total"),
        ({"http": "GET /tickets/{id}"}, r"get.http\): there is no id"),
        ({"record": {"$ref": "#/schemas/Ticket"}}, "there is no #/schemas/Ticket"),
        ({"parameters": {"ticketId": {"schema": {"type": "text"}}}}, "ticketId.schema.type"),
        ({"parameters": {"ticketId": {"paging": "size"}}}, "is for an integer"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, change, says):
    with pytest.raises(InputError, match=says):
        mirror(tmp_path, GET | change).tools("api")


def test_nested_json_is_read_as_rows():
    body = {"total": 2, "data": [{"id": 1, "price": {"net": 5}, "tags": ["a"]}, {"id": 2}]}
    assert records_in(body) == [{"total": 2}, {"id": 1, "price.net": 5}, {"tags": "a"}, {"id": 2}]
