"""Restarts, several workers, and changes to the home while it is served."""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.needs import ROOT
from tests.support.processes import (
    COMMAND,
    cli,
    environment,
    make_database,
    plain_sql,
    serving,
    stored_records,
)
from tests.support.transports import RestCaller, begin_slow_call, connect, start_run

RATINGS = ["build_up_play_speed", "build_up_play_dribbling", "build_up_play_passing"]


def test_a_chain_goes_on_across_processes_and_after_a_kill(home):
    database = home / "databases/football_league/football_league.sqlite"
    ((team, *ratings),) = plain_sql(
        database, f"SELECT team_name, {', '.join(RATINGS)} FROM teams WHERE id = 9"
    )

    def narrowed(caller, table, n):
        return caller.call(
            "select_data_equal_to",
            data_label=table["handle"],
            key_name=RATINGS[n],
            value=ratings[n],
        )

    with serving(home) as first, serving(home) as second:
        run = start_run(first, "football_league", ["sel"])
        table = RestCaller(first, f"/runs/{run}").call("get_data", tool_universe_id="teams")
        with connect("mcp_http", second, home, run) as caller:
            table = narrowed(caller, table, 0)
        table = narrowed(RestCaller(first, f"/runs/{run}"), table, 1)
        first.process.kill()
        second.process.kill()
    with serving(home) as restarted:
        caller = RestCaller(restarted, f"/runs/{run}")
        assert caller.call("get_team_names", data_label=narrowed(caller, table, 2)["handle"]) == {
            "values": [team]
        }
    assert [record["kind"] for record in stored_records(home, run)].count("call") == 5


def test_two_workers_share_a_first_build_handles_and_max_calls(tmp_path):
    with serving(tmp_path, "--workers", "2") as http, ThreadPoolExecutor(8) as pool:
        http.headers["connection"] = "close"  # so that either worker may take each request
        counts = pool.map(http.get, ["/domains/crm/dashboard/tools/count_tickets"] * 8)
        assert {response.json()["rows"][0]["ticket_count"] for response in counts} == {1400}

        run = start_run(http, "crm", ["sel"], max_calls=41)
        table = http.get(f"/runs/{run}/tools/get_data?tool_universe_id=tickets").json()["handle"]
        url = f"/runs/{run}/tools/select_data_less_than?data_label={table}&key_name=id&value="
        replies = dict(
            zip(range(1, 61), pool.map(lambda n: http.get(f"{url}{n}"), range(1, 61)), strict=True)
        )
        served = {
            n: reply.json()["num_records"] for n, reply in replies.items() if reply.is_success
        }
        assert len(served) == 40
        assert all(count == n - 1 for n, count in served.items())
        answers = pool.map(lambda n: http.post(f"/runs/{run}/answer", json={"answer": n}), range(8))
        assert sorted(reply.status_code for reply in answers) == [200] + [409] * 7
    assert [record["step_index"] for record in stored_records(tmp_path, run)] == list(range(69))


def test_a_running_server_follows_add_replace_and_remove(tmp_path):
    def source(name, rows):
        return make_database(
            tmp_path / name,
            f"CREATE TABLE pets (id INTEGER PRIMARY KEY); INSERT INTO pets VALUES {rows}",
        )

    def comes_to_have(text):
        for _ in range(300):
            if text in http.get("/domains/mine/dashboard/tools/count_pets").text:
                return True
            time.sleep(0.1)
        return False

    home = tmp_path / "home"
    with serving(home) as http:
        assert comes_to_have("unknown_domain")
        cli(home, "add", "mine", source("one.db", "(1)"))
        assert comes_to_have('"pet_count":1')
        run = RestCaller(http, f"/runs/{start_run(http, 'mine', ['sel'])}")
        table = run.call("get_data")["handle"]
        cli(home, "add", "mine", source("two.db", "(1), (2)"), "--force")
        assert comes_to_have('"pet_count":2')
        assert "has changed" in run.refusal("get_ids", data_label=table)["message"]
        assert run.call("get_ids", data_label=run.call("get_data")["handle"]) == {"values": [1, 2]}
        cli(home, "remove", "mine")
        assert comes_to_have("unknown_domain")
        assert http.post(f"{run.path}/answer", json={"decline": True}).status_code == 200


@pytest.mark.parametrize("from_a_file", [False, True])
def test_stdout_carries_only_json_rpc_and_a_malformed_line_is_traced(tmp_path, from_a_file):
    sql = (ROOT / "tests/data/awkward.sql").read_text(encoding="utf-8")
    make_database(tmp_path / "databases/mounted/mounted.sqlite", sql)
    hello = {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"id": 2, "method": "tools/call", "params": "not an object"},
        {"id": 3, "method": "tools/call", "params": {"name": "list_owners"}},
    ]
    lines = [json.dumps({"jsonrpc": "2.0"} | message) for message in messages]
    # The input ends at once, and every request is still answered.
    text = "\r\n".join([lines[0], "x" * 3_000_000, "{cut", *lines[1:]])
    (tmp_path / "input").write_text(text)
    with (tmp_path / "input").open() as file:
        done = subprocess.run(
            [*COMMAND, "stdio", "--domain", "mounted"],
            **{"stdin": file} if from_a_file else {"input": text},
            env=environment(MOCKIVERSE_HOME=tmp_path),
            capture_output=True,
            text=True,
            check=True,
        )
    replies = {
        reply["id"]: reply.get("error", {}).get("code")
        for reply in map(json.loads, done.stdout.splitlines())
    }
    assert replies == {1: None, None: -32700, 2: -32600, 3: None}
    assert "Skipped the view broken" in done.stderr
    codes = [record["error_code"] for record in stored_records(tmp_path, "standing:mounted")]
    assert codes == ["too_large", "invalid_request", "invalid_request", None]


def test_workers_end_their_calls_on_sigterm(home):
    with serving(home, "--workers", "2") as http, ThreadPoolExecutor() as pool:
        run, reply = begin_slow_call(pool, http, home, seconds=1)
        http.process.terminate()
        assert reply.result().json()["rows"] == [{"ticket_count": 1400}]
        assert http.process.wait(60) == 0
    assert [record["error_code"] for record in stored_records(home, run)] == [None]
