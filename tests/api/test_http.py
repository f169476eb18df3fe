"""What is particular to HTTP: routes, runs, framing and access."""

import json
import socket
import sqlite3
from contextlib import closing, suppress
from http.client import HTTPResponse

import pytest

from mockiverse import Mockiverse
from mockiverse.core import limits
from tests.support.processes import cli, serving, stored_records, strict_json, viewing
from tests.support.transports import connect, start_run

MCP_HEADERS = {"accept": "application/json, text/event-stream", "content-type": "application/json"}
LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


def code_of(response):
    return response.status_code, response.json()["error"]["code"]


def names(response):
    return [tool["name"] for tool in response.json()["tools"]]


@pytest.mark.quick
def test_domains(http):
    assert {"name": "crm", "title": "CRM", "topic": "sales"} in http.get("/domains").json()[
        "domains"
    ]
    crm = http.get("/domains/crm").json()
    assert crm["documents"] > 1000
    assert crm["tools"]["dashboard"] == len(names(http.get("/domains/crm/dashboard/tools")))


def test_tools_are_searched_and_capped(http):
    scope = "/domains/crm/dashboard+documents/tools"
    assert names(http.get(scope, params={"q": "count_deals", "max_tools": 1})) == ["count_deals"]
    assert "rank_accounts_by_deal_count" in names(
        http.get(scope, params={"q": "rank accounts by deals", "max_tools": 5})
    )
    capped = names(http.get(scope, params={"max_tools": 20}))
    assert len(capped) == 20
    assert "query_crm" in capped
    over_mcp = http.post(
        "/domains/crm/dashboard+documents/mcp?max_tools=20", json=LIST, headers=MCP_HEADERS
    )
    assert [tool["name"] for tool in over_mcp.json()["result"]["tools"]] == capped


def test_a_cap_on_sel_keeps_the_operations(http):
    kept = names(http.get(f"/runs/{start_run(http, 'crm', ['sel'], max_tools=30)}/tools"))
    assert len(kept) == 30
    assert {"get_data", "Calculator", "compute_data_max"} <= set(kept)


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("GET", "/domains/cmr", (404, "unknown_domain")),
        ("GET", "/domains/%2e%2e/slot/tools", (404, "unknown_domain")),
        ("GET", "/domains/a%00/slot/docs", (404, "unknown_domain")),
        ("GET", "/domains/crm/slots/tools", (404, "unknown_toolset")),
        ("GET", "/domains/crm/slot/tools/count_deals", (404, "unknown_tool")),
        ("GET", "/domains/crm/slot/tools?format=xml", (400, "invalid_argument")),
        ("GET", "/domains/crm/slot/tools?max_tools=0", (400, "invalid_argument")),
        ("GET", "/runs/run_0/tools", (404, "unknown_run")),
        ("POST", "/runs/run_0/mcp", (404, "unknown_run")),
        ("GET", "/runs/standing/tools", (404, "unknown_run")),
        ("GET", "/runs", (405, "method_not_allowed")),
        ("GET", "/elsewhere", (404, "not_found")),
    ],
)
def test_every_error_has_one_shape(http, method, path, expected):
    assert code_of(http.request(method, path)) == expected


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"toolsets": ["slot"]}, "missing_argument"),
        ({"domain": "x", "toolsets": ["slot"]}, "unknown_domain"),
        ({"domain": "crm", "toolsets": []}, "unknown_toolset"),
        ({"domain": "crm", "toolsets": ["slot"], "allow": ["count_deals"]}, "invalid_argument"),
        ({"domain": "crm", "toolsets": ["slot"], "max_call": 1}, "unknown_argument"),
        ({"domain": "crm", "toolsets": ["slot"], "metadata": 3}, "invalid_argument"),
        ([], "invalid_request"),
    ],
)
def test_a_bad_run_is_refused(http, body, code):
    assert code_of(http.post("/runs", json=body))[1] == code


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("POST", "tools/get_data", b'{"cut', "invalid_request"),
        ("POST", "tools/get_data", b'{"a": NaN}', "invalid_request"),
        ("POST", "tools/get_data", b'{"a": "\\ud800"}', "invalid_request"),
        ("POST", "tools/get_data", b"\xff\xfe", "invalid_request"),
        ("POST", "tools/get_data", b"[1]", "invalid_request"),
        ("POST", "tools/get_data", b"[" * 40 + b"]" * 40, "too_large"),
        ("POST", "tools/get_data", b"[" * 400_000, "too_large"),
        ("POST", "tools/get_data", b" " * (limits.BODY_BYTES + 1), "too_large"),
        (
            "POST",
            "tools/truncate",
            json.dumps({"n": 1, "truncate_array": [0] * 50_001}),
            "too_large",
        ),
        ("DELETE", "tools/get_data", b"", "method_not_allowed"),
        ("GET", "tools/a/b", b"", "unknown_tool"),
        ("TRACE", "tools/a%0Ab/c", b"", "method_not_allowed"),
        ("POST", "answer", b'{"answer": 1, "decline": true}', "invalid_argument"),
        ("POST", "answer", b"{}", "invalid_argument"),
        ("POST", "mcp", b'{"cut', "invalid_request"),
        ("POST", "mcp", b" " * (limits.BODY_BYTES + 1), "too_large"),
        ("POST", "mcp", json.dumps(LIST | {"params": {"cursor": "2"}}), "invalid_argument"),
        ("POST", "mcp", json.dumps(LIST | {"method": "tools/call"}), "invalid_request"),
        (
            "POST",
            "mcp",
            json.dumps(LIST | {"method": "tools/call", "params": 1}),
            "invalid_request",
        ),
        (
            "POST",
            "mcp",
            json.dumps(LIST | {"method": "tools/call", "params": {"name": "x", "arguments": 1}}),
            "invalid_request",
        ),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_request_is_refused_and_traced_once(http, home, method, path, body, code):
    run = start_run(http, "crm", ["sel"])
    response = http.request(method, f"/runs/{run}/{path}", content=body, headers=MCP_HEADERS)
    assert response.status_code < 500
    assert "error" in strict_json(response.text)
    assert [record["error_code"] for record in stored_records(home, run)] == [code]


def test_an_answer_closes_its_run_and_another_process_reads_the_trace(http, home):
    made = http.post(
        "/runs", json={"domain": "crm", "toolsets": "dashboard", "label": "a", "metadata": {"n": 1}}
    ).json()
    called = http.get(f"{made['url']}/tools/get_deal_by_id?deal_id=3")
    assert called.headers["x-run-id"] == made["id"]
    assert http.post(f"{made['url']}/answer", json={"answer": None}).json() == {
        "next_question": None
    }
    assert code_of(http.post(f"{made['url']}/answer", json={"decline": True})) == (
        409,
        "run_closed",
    )
    assert code_of(http.get(f"{made['url']}/tools/count_deals")) == (409, "run_closed")

    first, *rest = map(strict_json, cli(home, "trace", "export", made["id"]).stdout.splitlines())
    assert first | {"timestamp_ms": 0, "duration_ms": 0} == {
        "run_id": made["id"],
        "step_index": 0,
        "timestamp_ms": 0,
        "turn": 0,
        "kind": "call",
        "transport": "rest",
        "tool_name": "get_deal_by_id",
        "args": {"deal_id": "3"},
        "args_used": {"deal_id": 3, "offset": 0},
        "tool_output": called.json(),
        "success_bool": True,
        "error_code": None,
        "duration_ms": 0,
        "run_metadata": {"n": 1},
        "domain": "crm",
        "label": "a",
        "task_id": None,
        "policy_breach": False,
        "fault": None,
        "traceparent": None,
    }
    assert [(r["kind"], r["success_bool"]) for r in rest] == [
        ("answer", True),
        ("answer", False),
        ("call", False),
    ]
    assert "4 requests, 2 failed" in cli(home, "trace", "show", made["id"]).stdout


def test_a_call_that_cannot_be_traced_fails_and_later_ones_work(http, home):
    url = f"/runs/{start_run(http, 'crm')}/tools/count_deals"
    with closing(sqlite3.connect(home / "traces/traces.sqlite")) as store:
        store.execute(
            "CREATE TRIGGER full BEFORE INSERT ON records BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
        refused = http.get(url)
        store.execute("DROP TRIGGER full")
    assert code_of(refused) == (503, "trace_unavailable")
    assert http.get(url).status_code == 200


@pytest.mark.parametrize(
    "path", ["/mcp", "/mcp/", "/domains/crm/slot/mcp", "/domains/crm/slot/mcp/"]
)
def test_mcp_answers_at_both_spellings_and_starts_no_session(http, path):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    }
    response = http.post(
        path, json=LIST | {"method": "initialize", "params": hello}, headers=MCP_HEADERS
    )
    assert response.json()["result"]["protocolVersion"] == "2025-06-18"
    assert "mcp-session-id" not in response.headers
    stream = http.get(path, headers=MCP_HEADERS)
    assert (stream.status_code, stream.headers["allow"]) == (405, "POST")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "127.0.0.1:9000"}, 200),
        ({"host": "[::1]:1"}, 200),
        ({"origin": "http://localhost:6274"}, 200),
        ({"host": "mockiverse:8000"}, 421),
        ({"origin": "http://elsewhere.example"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(http, headers, status):
    for response in (
        http.get("/domains", headers=headers),
        http.post("/mcp", json=LIST, headers=MCP_HEADERS | headers),
    ):
        assert response.status_code == status
        assert status == 200 or "MOCKIVERSE_ALLOWED_HOSTS" in response.text


def test_a_token_guards_all_but_runs_and_settings_come_from_variables(home):
    variables = {"MOCKIVERSE_TOKEN": "sesame", "MOCKIVERSE_ALLOWED_HOSTS": "a.example,mockiverse"}
    with serving(home, "--domain", "crm", **variables) as http:
        for path in ("/domains", "/mcp", "/runs", "/domains/crm/slot/tools", "/openapi.json"):
            assert code_of(http.get(path, headers={"authorization": "Bearer wrong"})) == (
                401,
                "unauthorized",
            )
        http.headers.update({"authorization": "Bearer sesame", "host": "mockiverse:8000"})
        assert [domain["name"] for domain in http.get("/domains").json()["domains"]] == ["crm"]
        assert http.get("/domains/airline/slot/tools").status_code == 404
        run = start_run(http, "crm")
        del http.headers["authorization"]
        assert http.get(f"/runs/{run}/tools/count_deals").status_code == 200


@pytest.mark.quick
def test_a_call_with_no_id_is_traced(http, home):
    run = start_run(http, "crm")
    call = {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "count_deals"}}
    http.post(f"/runs/{run}/mcp", json=call, headers=MCP_HEADERS)
    assert [(r["tool_name"], r["error_code"]) for r in stored_records(home, run)] == [
        ("count_deals", "invalid_request")
    ]


def test_an_integer_of_any_length_is_traced_with_all_its_digits(http, home):
    run = start_run(http, "crm")
    http.post(f"/runs/{run}/answer", json={"answer": 10**20 + 1})
    assert stored_records(home, run)[0]["args"] == '{"answer":"100000000000000000001"}'


@pytest.mark.parametrize(
    "start", [b"GET /domains?q=", b"GET /domains HTTP/1.1\r\nHost: localhost\r\nX: "]
)
@pytest.mark.parametrize("ends", [False, True])
@pytest.mark.quick
def test_a_url_or_a_header_that_is_too_long_is_refused(http, start, ends):
    end = b"\r\n\r\n" if b"HTTP" in start else b" HTTP/1.1\r\n\r\n"
    with socket.create_connection(("127.0.0.1", http.base_url.port), timeout=60) as connection:
        with suppress(ConnectionError):
            connection.sendall(start + (b"x" * 70_000 + end if ends else b"x" * 2_000_000))
        response = HTTPResponse(connection)
        response.begin()
        assert (response.status, json.load(response)["error"]["code"]) == (413, "too_large")
    assert http.get("/domains", params={"q": "x" * 60_000}).status_code == 200


def test_the_viewer_has_the_same_limit(home):
    with viewing(home) as viewer:
        assert code_of(viewer.get("/healthz", headers={"x": "x" * 70_000})) == (413, "too_large")


def test_trailers_have_the_same_limit(http):
    head = b"POST /runs HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\nX: "
    with socket.create_connection(("127.0.0.1", http.base_url.port), timeout=60) as connection:
        connection.sendall(head + b"short\r\n\r\n")
        assert b"missing_argument" in connection.recv(4096)
        with pytest.raises(ConnectionError):
            connection.sendall(head + b"x" * 40_000_000)
    long_body = (b" " * 50_000 if n else b"{}" for n in range(10))
    assert code_of(http.post("/runs", content=long_body)) == (400, "missing_argument")


@pytest.mark.parametrize("blank", ["", " ", "null", "NULL"])
@pytest.mark.quick
def test_blank_text_leaves_out_an_optional_argument(http, home, blank):
    scope = "/domains/crm/slot+dashboard+documents/tools"
    table = {"data_label": http.get(f"{scope}/get_data?tool_universe_id=deals").json()["handle"]}
    calls = [
        ("list_deals_by_stage", {"stage": "Won"}, ["offset"]),
        ("query_crm", {"question": "discount"}, ["n_results"]),
        ("sort_data", table | {"key_name": "id"}, ["ascending", "ranking_array"]),
        ("retrieve_data", table | {"key_name": "id"}, ["distinct", "limit"]),
        ("transform_data", table | {"key_name": "id", "operation_type": "abs"}, ["operation_args"]),
    ]
    for tool, given, optional in calls:
        plain = http.post(f"{scope}/{tool}", json=given).raise_for_status().text
        blanks = given | dict.fromkeys(optional, blank)
        assert http.post(f"{scope}/{tool}", json=blanks).text == plain
        assert http.get(f"{scope}/{tool}", params=blanks).text == plain
    with connect("mcp_http", http, home) as root:
        counted = root.call("call_tool", domain="crm", name="count_tickets", arguments=blank)
        assert counted == http.post(f"{scope}/count_tickets", content="null").json()
        assert root.call("search_tools", query="deals", domain="crm", toolset=blank)["tools"]


@pytest.mark.parametrize("blank", ["", "null"])
def test_blank_arguments_are_none_in_python_too(home, blank):
    with Mockiverse(home) as world:
        run = world.start(domain="crm", toolsets=["dashboard"])
        assert run.call("count_tickets", blank)["rows"] == [{"ticket_count": 1400}]


def test_blank_text_is_kept_where_it_is_required_or_is_a_value(http, home):
    refused = http.get("/domains/crm/dashboard/tools/get_deal_by_id?deal_id=")
    assert code_of(refused) == (400, "invalid_argument")
    run = start_run(http, "crm")
    http.post(f"/runs/{run}/answer", json={"answer": "null", "decline": ""}).raise_for_status()
    used = json.loads(cli(home, "trace", "export", run).stdout)["args_used"]
    assert used == {"answer": "null", "decline": None}


def test_a_path_that_lacks_its_tool_set_is_told_so(http):
    assert "/dashboard/mcp" in http.post("/domains/crm/mcp").json()["error"]["message"]


def test_a_replys_head_arrives_with_its_body(http):
    """nginx can hand a request to another replica only while it has had none of the reply."""
    with socket.create_connection(("127.0.0.1", http.base_url.port), timeout=60) as connection:
        for _ in range(200):
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert connection.recv(4096).endswith(b'{"status":"ok"}')
        waiting = b"POST /runs HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n"
        connection.sendall(waiting)
        assert connection.recv(4096) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(b"{}")
        assert connection.recv(4096).endswith(b'or else task."}}')
    assert http.head("/domains/crm/dashboard/tools/count_deals").status_code == 200
