"""The drop-in, on a made-up repository that is laid out like VAKRA's."""

import asyncio
import html
import json
import shutil
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from mcp import Client as McpClient
from mcp import StdioServerParameters
from starlette.testclient import TestClient

from mockiverse import Mockiverse
from mockiverse.api.app import create_app
from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.integrations.vakra.export import export
from mockiverse.integrations.vakra.rest import imported_routes
from mockiverse.tasks.suites import Suites
from mockiverse.viewer.app import Viewer
from mockiverse.viewer.index import RunIndex
from mockiverse.viewer.listing import FILTERS
from tests.support.processes import cli, environment, make_database, plain_sql
from tests.support.vakra import Client, import_into, make_repo, write

pytestmark = pytest.mark.quick

FERRY = """
CREATE TABLE port (id INTEGER, name TEXT, "Depth (m)" REAL, "Share %" REAL);
CREATE TABLE boat (id INTEGER, name TEXT, port_id INTEGER, seats INTEGER, built TEXT, flag BLOB);
INSERT INTO port VALUES (1, 'Åland', 7.5, 9e999), (2, 'Oban', 4, 1);
INSERT INTO boat VALUES (1, 'Tern', 1, 40, '1999-05-01', x'ff'), (2, 'Gull?', 2, NULL, NULL, NULL),
  (3, 'O''Hare', 1, 25, '2004-01-31', NULL), (4, 'Teal', 1, 40, '2010-10-10', NULL);
"""
ROWS = "rows = cursor.fetchall()\nif not rows:\n    return {'none': []}\n"
ROW = "row = cursor.fetchone()\nif not row:\n    return {'none': []}\n"
# Each route's parameters, the arguments of its `execute`, and the rest of its body.
ROUTES = {
    "seats": (
        "name: str",
        "'SELECT seats FROM boat WHERE name = ?', (name,)",
        f"{ROW}return {{'seats': row[0]}}",
    ),
    "names": (
        "start: str",
        "\"SELECT name FROM boat WHERE name LIKE ? OR name = '?'\", (start + '%',)",
        f"{ROWS}return {{'names': [r[0] for r in rows]}}",
    ),
    "homes": (
        "",
        "'SELECT b.name, p.name FROM boat b JOIN port p ON p.id = port_id ORDER BY b.id'",
        ROWS + "rest = [{'n': i + 2, 'at': r[0] + ' in ' + r[1]} for i, r in enumerate(rows[1:3])]"
        "\nreturn {'first': rows[0], 'rest': rest}",
    ),
    "per": (
        "divisor: float",
        "'SELECT sum(seats) / ? FROM boat', (divisor, 'left over')",
        f"{ROW}return {{'share': row[0]}}",
    ),
    "page": (
        "offset: int = 1",
        "'SELECT id FROM boat LIMIT 2 OFFSET ?', (offset,)",
        f"{ROWS}return {{'ids': rows}}",
    ),
    "among": (
        "names: str, least: int",
        "'SELECT id FROM boat WHERE name IN (?, ?) AND id >= ?', (*names.split(','), least)",
        f"{ROWS}return {{'results': [r[0] for r in rows]}}",
    ),
    "ports": ("", "'SELECT * FROM port'", f"{ROWS}return {{'ports': [dict(r) for r in rows]}}"),
    "slips": (
        "",
        repr("(SELECT 4) - (SELECT count(\\`Depth (m)\\`) FROM port) WHERE 1 != '"),
        f"{ROW}return {{'more': row[0]}}",
    ),
    "broken": ("", "'SELECT hull FROM boat'", f"{ROWS}return {{'hulls': rows}}"),
    "short": ("", "'SELECT ? + ?', ('1',)", f"{ROWS}return {{'sum': rows}}"),
    "writes": ("", "'DELETE FROM boat'", f"{ROWS}return {{'gone': rows}}"),
    "escapes": ("", "'SELECT 1'", f"{ROWS}return {{'file': open('marker', 'w')}}"),
}


def router(domain, routes):
    source = "raise SystemExit('A route file is never run.')\n"
    for name, (parameters, statement, rest) in routes.items():
        declared = [part.partition(" = ") for part in parameters.split(", ") if part]
        signature = [
            f"{p} = Query({value or '...'}, description='Of it')" for p, _, value in declared
        ]
        body = f"cursor.execute({statement})\n{rest}".replace("\n", "\n    ")
        source += (
            f"@app.get('/v1/{domain}/by/{name}', operation_id='get_{name}', "
            f"summary='Gives {name}')\n"
            f"async def {name}({', '.join(signature)}):\n    {body}\n"
        )
    return source


def start(domain, kind, aliases, *conditions):
    tables = {
        a: dict.fromkeys(["original_table_name", "modified_table_name"], t)
        for a, t in aliases.items()
    }
    arguments = {"alias_to_table_dict": tables, "condition_sequence": list(conditions)}
    return {"domain": domain, "server_type": kind, "init_args": arguments}


JOIN = {"T1": "boat", "T2": "PORT"}, ["T1.port_id", "T2.ID", "INNER"]
MAPPING = {
    "boats": start("ferry", "slot_filling", {"": "boat"}),
    "joined": start("ferry", "slot_filling", *JOIN),
    "lost": start("ferry", "slot_filling", {"": "wreck"}),
    "apart": start("ferry", "slot_filling", JOIN[0]),
    "sel-boats": start("ferry_2", "selection", {"": "boat"}),
    "sel-ports": start("ferry_2", "selection", {"": "port"}),
}
CHUNKS = [
    {"id": "log", "text": " The pilot of Tern is Ingrid. " + "Calm sea. " * 300},
    {"id": "log", "text": "Fog."},
]


def truth(uuid, *turns, domain="ferry", **more):
    output = [
        {
            "query": f"Question {n}?",
            "answer": answer,
            "sequence": {
                "tool_call": [
                    dict(zip(["name", "arguments", "label"], call, strict=False)) for call in calls
                ]
            },
        }
        for n, (answer, *calls) in enumerate(turns)
    ]
    return {"uuid": uuid, "domain": domain, "output": output, **more}


TRUTH = {
    "1": [
        truth(
            "unmapped",
            (
                210,
                ("initialize_active_data", MAPPING["joined"]["init_args"], "start"),
                (
                    "filter_data",
                    {"data": "$start$", "key_name": "PORT_id", "value": 1, "condition": "equal_to"},
                    "A",
                ),
                ("concatenate_data", {"data_1": "$A$", "data_2": "$start$"}, "B"),
                (
                    "aggregate_data",
                    {
                        "data": "$B$",
                        "key_name": "boat_seats",
                        "aggregation_operation": "sum",
                        "limit": "-1",
                    },
                    "SUM",
                ),
                ("Calculator", {"input_1": "$SUM$", "input_2": 1, "operation": "multiply"}),
            ),
        ),
        truth(
            "sel-boats",
            (
                ["Tern", "Teal"],
                (
                    "sort_data_descending",
                    {"data_label": "retrieved_data_1", "key_name": "seats"},
                    "S",
                ),
                ("get_names", {"data_source": "$S.data_path$"}, "NAMES"),
                ("truncate", {"truncate_array": "$NAMES$", "n": 2}),
            ),
            domain="ferry_2",
        ),
    ],
    "2": [
        truth("boats", ([[2], [3]], ("get_page", {"offset": "1", "ignored": 0}))),
        truth("wrong", ([[41]], ("get_seats", {"name": "Tern"}))),
        truth("no-tool", ([[1]], ("get_nothing", {}))),
        truth("elsewhere", ([[1]], ("get_seats", {})), domain="bpo"),
        {"uuid": "asked", "domain": "ferry", "dialogue": {"turns": [{"query": "How deep?"}]}},
    ],
    "4": [
        truth(
            "talk",
            ([[40]], ("get_seats", {"name": "Tern"})),
            ("Ingrid", ("query_ferry", {"question": "pilot of Tern"})),
        ),
        truth(
            "ruled",
            ([[25]], ("get_seats", {"name": "O'Hare"})),
            additional_instructions="Do not use document retrievers to answer questions. Ever.",
        ),
    ],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vakra")
    routers = {name: router(name, {"names": ROUTES["names"]}) for name in ("ferry_2", "airline")}
    retrievers = {"ferry": ["ferry_2", "airline", "ferry"]}
    make_repo(folder / "repo", MAPPING, {"ferry": router("ferry", ROUTES), **routers}, retrievers)
    write(folder / "repo/environment/m3/rest/server/unmounted.py", router("unmounted", ROUTES))
    for name in ("ferry", "ferry_2"):
        make_database(folder / f"databases/{name}/{name}.sqlite", FERRY)
        write(folder / f"documents/{name}_docs.json", CHUNKS)
    write(folder / "truth.json", TRUTH)
    return folder


@pytest.fixture(scope="module")
def report(folder):
    more = {"documents": folder / "documents", "tasks": [folder / "truth.json"]}
    return import_into(folder / "home", folder / "repo", folder / "databases", **more)


@pytest.fixture(scope="module")
def home(folder, report):
    return folder / "home"


@pytest.fixture(scope="module")
def dashboard(home):
    return Client(home, 2, "ferry")


def test_the_import_lists_what_it_could_not_take_and_copies_no_database(folder, home, report):
    assert (report.routes, report.routes_found, report.universes) == (11, 14, 5)
    assert (report.tasks, report.tasks_confirmed, report.without_database) == (8, 5, ["airline"])
    assert {what: why[:27] for what, why in report.omissions} == {
        "universe apart": "it is of no known form: Val",
        "ferry.py: short": "its statement has more plac",
        "ferry.py: writes": "its statement is no SELECT",
        "ferry.py: escapes": "line 86 is of no form that ",
        "the tasks of bpo": "left out, 1 in all, since i",
        "task vakra_ferry-2-wrong": "kept, but its calls find [[",
        "task vakra_ferry-2-no-tool": "kept, but without gold: the",
    }
    source = folder / "databases/ferry/ferry.sqlite"
    assert (home / "databases/vakra_ferry/vakra_ferry.sqlite").resolve() == source
    assert list(source.parent.iterdir()) == [source]


def test_the_command_says_what_to_do_next(folder, tmp_path):
    sources = ["--repo", folder / "repo", "--databases", folder / "databases"]
    printed = cli(tmp_path, "vakra", "import", *sources).stdout
    assert printed.startswith("Imported 11 of 14 routes and 5 of 6 universes, in 3 domains.")
    assert "  ferry.py: writes: its statement is no SELECT\n" in printed
    assert printed.endswith(f"--mcp-config {tmp_path}/vakra/mcp_config.yaml\n")


@pytest.mark.parametrize(
    ("spoil", "content", "message"),
    [
        ("repo/environment/m3/rest/app.py", None, "Give VAKRA's repository as --repo"),
        ("repo/environment/m3/rest/server/ferry.py", "def (", "ferry.py is not valid Python"),
        ("databases", None, "as --databases"),
        ("documents", None, "neither a chroma.sqlite3 nor"),
        ("truth.json", "[", "truth.json is not valid JSON"),
        ("truth.json", [], "Say with --capability"),
        ("truth.json", {"2": [{"domain": "ferry", "output": []}]}, "record 1: uuid"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(folder, tmp_path, spoil, content, message):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("home"))
    (tmp_path / spoil).rename(tmp_path / "moved")
    if content is not None:
        write(tmp_path / spoil, content)
    more = {"documents": tmp_path / "documents", "tasks": [tmp_path / "truth.json"]}
    with pytest.raises(InputError, match=message):
        import_into(tmp_path / "home", tmp_path / "repo", tmp_path / "databases", **more)
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("name", "arguments", "body"),
    [
        ("seats", {"name": "Tern", "extra": 1}, {"seats": 40}),
        ("seats", {"name": "Gull?"}, {"seats": None}),
        ("seats", {"name": "' OR 1 --"}, {"none": []}),
        ("names", {"start": "te"}, {"names": ["Tern", "Teal"]}),
        (
            "homes",
            {},
            {
                "first": ["Tern", "Åland"],
                "rest": [{"n": 2, "at": "Gull? in Oban"}, {"n": 3, "at": "O'Hare in Åland"}],
            },
        ),
        ("per", {"divisor": 2}, {"share": 52.5}),
        ("slips", {}, {"more": 2}),
        ("page", {}, {"ids": [[2], [3]]}),
        ("page", {"offset": 3.0}, {"ids": [[4]]}),
        ("among", {"names": "Teal,Tern,O'Hare,\"\\", "least": 2}, {"results": [3, 4]}),
    ],
)
def test_a_route_answers_in_its_own_shape(dashboard, name, arguments, body):
    assert dashboard.send(f"get_{name}", **arguments) == (json.dumps(body, indent=2), False)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["Tern", "O'Hare"]) | st.text("Ter'\"\\?:] é\n"), min_size=1))
def test_a_split_argument_is_bound_as_its_parts(folder, dashboard, names):
    sql = f"SELECT id FROM boat WHERE name IN ({', '.join('?' * len(names))})"
    expected = plain_sql(folder / "databases/ferry/ferry.sqlite", sql, names)
    (ids,) = dashboard.call("get_among", names=",".join(names), least=0).values()
    assert [(found,) for found in ids] == expected


def test_dashboard_lists_and_failures_have_vakras_forms(home, dashboard):
    assert dashboard.tools()[4] == {
        "name": "get_page",
        "description": "Gives page",
        "inputSchema": {
            "type": "object",
            "properties": {"offset": {"type": "integer", "description": "Of it"}},
            "required": [],
        },
    }
    assert len(dashboard.tools()) == 9  # none of ferry_2's, and no retriever
    assert dashboard.call("get_ports")["ports"][0]["Share %"] == "Infinity"
    refusal = "Input validation error: '1' is not of type 'integer'"
    assert dashboard.send("get_page", offset="1") == (refusal, True)
    assert dashboard.send("get_more") == ("Tool get_more not found", True)
    for client, name in [(dashboard, "get_broken"), (Client(home, 3, "airline"), "get_names")]:
        text, is_error = client.send(name, start="")
        assert (text[:18], is_error) == ("Error calling API:", False)
    for name, message in [("bpo", "bpo is not served"), ("fery", "Did you mean ferry")]:
        with pytest.raises(InputError, match=message):
            Client(home, 3, name)


def test_the_viewer_shows_a_route_that_uses_our_keys_for_other_things(home):
    client = Client(home, 2, "ferry", label="viewed")
    for names in ("Tern,Teal", "Gull?"):
        client.call("get_among", names=names, least=1)
    with closing(RunIndex(Settings(home=home))) as index:
        index.refresh()
        (run,) = Viewer(index).runs({"label": "viewed"})["runs"]
        asked = dict.fromkeys([*FILTERS, "step"]) | {"run_id": run["run_id"]}
        page = html.unescape(Viewer(index).run_page(asked))
    assert '<pre>{"results":[1,4]}</pre>' in page
    assert '<pre>{"results":[2]}</pre>' in page


def test_routes_answer_at_their_own_paths(home):
    app = create_app(Settings(home=home), None, imported_routes)
    with TestClient(app, "http://localhost") as http:
        assert http.get("/v1/ferry/by/homes").text.startswith('{"first":["Tern","Åland"],')
        reply = http.get("/v1/ferry/by/page?offset=0&offset=3&other=1")
        assert reply.text == '{"ids":[[4]]}'
        for url in ("/v1/ferry/by/page?offset=x", "/v1/ferry/by/seats"):
            refused = http.get(url)
            assert (refused.status_code, len(refused.json()["detail"])) == (422, 1)
        for url in ("/v1/ferry/get_page", "/v1/unmounted/by/page", "/v1/crm/by/page"):
            refused = http.get(url)
            assert (refused.status_code, refused.json()) == (404, {"detail": "Not Found"})
        ours = http.get("/domains/vakra_ferry/dashboard/tools/get_homes?offset=3").json()
        assert ours["rows"] == [{"name": "Teal", "name:2": "Åland"}]
        ours = http.get("/domains/vakra_ferry/dashboard/tools/get_per?divisor=2").json()
        assert ours["rows"] == [{"share": 52.5}]
    run = reply.headers["X-Run-Id"]
    sql = "SELECT error_code FROM trace WHERE run_id = ? ORDER BY id"
    codes = [code for (code,) in plain_sql(home / "traces/traces.sqlite", sql, [run])]
    assert codes == [None, None, "invalid_argument", "missing_argument", "not_found"]


def test_handles_are_numbered_within_a_universe_and_each_has_a_run(home):
    client = Client(home, 1, "ferry", label="switching")
    assert client.call("get_data", tool_universe_id="joined")["handle"] == "retrieved_boat_1"
    sort = {"data_label": "retrieved_boat_1", "key_name": "", "ranking_array": [1, 4, 2, 3]}
    assert "error" in client.call("sort_data", **sort | {"key_name": "BOAT_ID"})
    for other in ("lost", "sel-boats", "unknown"):
        assert "error" in client.call("get_data", tool_universe_id=other)
    assert client.call("sort_data", **sort)["handle"] == "sorted_boat_1"
    assert client.call("get_data", tool_universe_id="joined")["handle"] == "retrieved_boat_2"
    assert client.call("get_data", tool_universe_id="boats")["handle"] == "retrieved_data_1"
    assert client.send("sort_data", **sort).text.startswith("Input validation error: There is no")
    assert client.send("sort_data", **sort, offset=0).is_error
    assert client.send("truncate") == ("Unknown tool: truncate", True)
    sql = """SELECT run_metadata ->> 'uuid', count(*), run_id FROM trace
             WHERE label = 'switching' GROUP BY run_id ORDER BY min(id)"""
    runs = plain_sql(home / "traces/traces.sqlite", sql)
    assert [run[:2] for run in runs] == [("joined", 6), ("lost", 1), ("boats", 4)]
    assert "0 of 6 results changed" in cli(home, "trace", "replay", runs[0][2]).stdout


def test_what_takes_a_number_there_takes_one_here(home):
    client = Client(home, 1, "ferry")
    table = {"data_label": client.call("get_data")["handle"]}
    nothing = client.call("filter_data", **table, key_name="id", value=None, condition="less_than")
    assert (nothing["handle"], nothing["num_records"]) == ("filtered_data_1", 0)
    no_columns = {"handle": "retrieved_data_2", "num_records": 0, "key_details": []}
    assert client.call("retrieve_data", **table, key_name=[]) == no_columns
    options = {"start_index": 1, "end_index": None, "step": 2}
    cut = client.call(
        "transform_data",
        **table,
        key_name="name",
        operation_type="substring",
        operation_args=options,
    )
    assert cut["key_details"][1]["first_3_values"] == ["ern", "ull?", "'Hare"]
    assert cut["key_details"][3] == {
        "name": "seats",
        "dtype": "float",
        "first_3_values": [40, None, 25],
    }


def test_getters_are_listed_from_the_start_and_give_whole_columns(home):
    client = Client(home, 1, "ferry_2")
    names = [tool["name"] for tool in client.tools()]
    assert {"get_seatss", "get_Depth_ms"} < set(names)
    assert "get_Share_%s" not in names
    client.call("get_data")
    assert (
        client.send("get_seatss", data_label="retrieved_data_1").text == "[40.0, null, 25.0, 40.0]"
    )
    client.call("get_data", tool_universe_id="sel-ports")
    assert client.call("get_Share_%s", data_label="retrieved_data_1") == ["Infinity", 1]


def test_retrievers_follow_the_routes_and_give_whole_chunks(home):
    client = Client(home, 4, "ferry")
    assert [tool["name"] for tool in client.tools()][-3:] == [
        "get_broken",
        "query_ferry_2",
        "query_ferry",
    ]
    (found,) = client.call("query_ferry", question="Who is the pilot?")["results"]
    assert 0 < found.pop("distance") < 1
    metadata = {"doc_id": "log", "from_clapnq": False}
    assert found == {"id": "log_0", "text": CHUNKS[0]["text"], "metadata": metadata}


def test_a_repeated_word_counts_once(home):
    client = Client(home, 4, "ferry")
    once, often = (client.call("query_ferry", question="pilot " * n) for n in (1, 20))
    assert once["results"]
    assert often == once


def test_searches_can_be_passed_to_a_service(home):
    class Service(BaseHTTPRequestHandler):
        def do_GET(self, body=None):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(body or {"domains": ["airline"]}).encode())

        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.do_GET({"results": [self.path, sent]})

    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        client = Client(home, 4, "ferry", url=url)
        assert [tool["name"] for tool in client.tools()][-2:] == ["get_broken", "query_airline"]
        results = client.call("query_airline", question="Fog?")["results"]
        assert results == ["/airline/query", {"question": "Fog?", "n_results": 10}]
        server.shutdown()
    assert client.send("query_airline", question="Fog?").text.startswith("Error calling API")
    with pytest.raises(InputError, match="No retriever service answers"):
        Client(home, 4, "ferry", url=url)


def test_the_written_configuration_starts_a_server_for_a_real_client(home):
    entry = yaml.safe_load((home / "vakra/mcp_config.yaml").read_text())["tasks"][1]
    variables = environment(MCP_DOMAIN="ferry")

    async def talk():
        server = StdioServerParameters(command=entry["command"], args=entry["args"], env=variables)
        async with McpClient(server) as client:
            results = await asyncio.gather(*(client.call_tool("get_data", {}) for _ in range(3)))
            return (await client.list_tools()).tools, results, await client.call_tool("other", {})

    tools, results, refused = asyncio.run(talk())
    assert (len(tools), refused.is_error) == (9, True)
    handles = sorted(json.loads(result.content[0].text)["handle"] for result in results)
    assert handles == ["retrieved_data_1", "retrieved_data_2", "retrieved_data_3"]


@pytest.fixture(scope="module")
def world(home):
    with Mockiverse(home) as opened:
        yield opened


def exported(home, label, out):
    files = export(Settings(home=home), label, out)
    records = [record for file in files for record in json.loads(Path(file.path).read_text())]
    return {record["uuid"]: record for record in records}


def test_imported_tasks_are_scored_and_their_export_replays(home, world, tmp_path):
    verdicts = {}
    for _, task in Suites(Home(home)).read():
        run = world.start(task.id, label="gold")
        for turn in task.turns:
            run.answer(follow_gold(run, turn) or "Unsure")
        verdict = run.score()
        verdicts[task.id.split("-", 2)[2]] = verdict.setup_error or verdict.failure_mode
        assert (task.policy is not None) == task.id.endswith("ruled")
    assert {uuid: verdict for uuid, verdict in verdicts.items() if verdict} == {
        "asked": True,
        "wrong": "ungrounded_answer",
        "no-tool": "ungrounded_answer",
    }

    records = exported(home, "gold", tmp_path / "out")
    assert records["talk"]["output"] == [
        {
            "turn_id": 1,
            "query": "Question 1?",
            "answer": '[["Ingrid"]]',
            "sequence": {
                "tool_call": [{"name": "query_ferry", "arguments": {"question": "pilot of Tern"}}]
            },
        }
    ]
    for uuid, capability, answer in [
        ("unmapped", 1, 210),
        ("sel-boats", 1, ["Tern", "Teal"]),
        ("boats", 2, {"ids": [[2], [3]]}),
    ]:
        client = Client(home, capability, records[uuid]["domain"])
        client.send("get_data", tool_universe_id=uuid)
        *_, last = client.send_all(records[uuid]["output"][0]["sequence"]["tool_call"])
        assert json.loads(last.text) == answer


def test_an_export_has_only_what_vakras_server_takes(home, world, tmp_path):
    run = world.start("vakra_ferry-1-unmapped", label="loose")
    run.call("get_data")
    table = {"data_label": run.call("get_data")["handle"]}
    assert "error" in run.call("sort_data", table)
    options = {"operation_type": "datetime", "operation_args": "{}", "key_name": "boat_built"}
    table = {"data_label": run.call("transform_data", table | options)["handle"]}
    options = {"key_name": '["boat_built"]', "distinct": "true", "offset": 1}
    table = {"data_label": run.call("retrieve_data", table | options)["handle"]}
    run.call("aggregate_data", table | {"key_name": "", "aggregation_operation": "count"})
    world.start("vakra_ferry-2-boats", label="other")

    (record,) = exported(home, "loose", tmp_path / "out").values()
    assert (record["status"], record["error"]) == ("error", "It gave no answer.")
    assert [call["arguments"] for call in record["output"][0]["sequence"]["tool_call"]] == [
        {},
        {
            "data_label": "retrieved_boat_2",
            "operation_type": "datetime",
            "operation_args": {"pattern": "%Y"},
            "key_name": "boat_built",
        },
        {"data_label": "transformed_boat_1", "key_name": "boat_built", "distinct": True},
        {"data_label": "retrieved_boat_3", "aggregation_operation": "count"},
    ]
    assert "not an empty folder" in cli(home, "vakra", "export", "--out", tmp_path, status=2).stderr
    assert "Say with --label" in cli(home, "vakra", "export", status=2, cwd=tmp_path).stderr
