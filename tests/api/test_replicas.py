"""Two replicas with homes of their own, behind nginx and on one PostgreSQL."""

import asyncio
import json
import random
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import httpx
import psycopg
import pytest

from benchmarks.concurrent_runs import sweep
from benchmarks.kills import stop_behind_nginx
from mockiverse.core.settings import Settings
from mockiverse.runs.address import RunAddress
from mockiverse.runs.executor import Request
from mockiverse.traces.connection import locate_store, prepare_store
from tests.support.cluster import cluster, is_listening, nginx, wait_until
from tests.support.in_process import Local
from tests.support.ledger import Agent, Ledger
from tests.support.postgres import PASSWORD, free_port
from tests.support.processes import (
    SHARED_STORES,
    cli,
    make_database,
    store_sql,
    stored_records,
    viewing,
)
from tests.support.transports import RestCaller, begin_slow_call, connect, start_run

CRM = "databases/crm/crm.sqlite"


@pytest.fixture(scope="module")
def back_end():
    return "postgres"


@pytest.fixture(scope="module")
def served(task_home, tmp_path_factory):
    other = shutil.copytree(task_home, tmp_path_factory.mktemp("other") / "home")
    make_database(other / CRM, "PRAGMA page_size = 8192; VACUUM")
    assert (other / CRM).read_bytes() != (task_home / CRM).read_bytes()
    with cluster([task_home, other], SHARED_STORES[task_home]) as started:
        yield started


def client(server):
    return httpx.Client(base_url=f"http://127.0.0.1:{server.port}", timeout=120, trust_env=False)


@pytest.fixture(scope="module")
def viewer(task_home, postgres):
    """Its user can only read."""
    url = SHARED_STORES[task_home]
    prepare_store(locate_store(Settings(trace_store=url)))
    database = url.rpartition("/")[2]
    postgres.run(database, f"CREATE USER \"{database}\" PASSWORD '{PASSWORD}'")
    postgres.run(database, f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {database}")
    with viewing(task_home, MOCKIVERSE_TRACE_STORE=postgres.url(database, database)) as opened:
        yield opened


@pytest.fixture
def http(served):
    with client(served[0]) as opened:
        yield opened


@pytest.fixture
def each(served):
    with client(served[1][0]) as first, client(served[1][1]) as second:
        yield first, second


def test_each_step_of_a_chain_may_go_to_another_replica(http, each, task_home):
    started = http.post("/runs", json={"domain": "crm", "toolsets": ["sel"]}).json()
    assert started["url"] == str(http.base_url.join(f"/runs/{started['id']}"))
    with connect("mcp_http", http, task_home, started["id"]) as caller:
        table = caller.call("get_data", tool_universe_id="tickets")
    for replica, bound in zip(each * 2, (900, 500, 200, 9), strict=True):
        table = RestCaller(replica, f"/runs/{started['id']}").call(
            "select_data_less_than", data_label=table["handle"], key_name="id", value=bound
        )
        assert table["num_records"] == bound - 1


def test_replicas_share_max_calls_one_answer_and_the_numbering_of_steps(http, each, task_home):
    run = start_run(http, "crm", ["dashboard"], max_calls=41)

    def statuses(method, path, count):
        def send(n):
            return each[n % 2].request(method, f"/runs/{run}/{path}", json={"answer": n})

        with ThreadPoolExecutor(12) as pool:
            return sorted(reply.status_code for reply in pool.map(send, range(count)))

    assert statuses("GET", "tools/count_deals", 60) == [200] * 41 + [429] * 19
    assert statuses("POST", "answer", 12) == [200] + [409] * 11
    assert [record["step_index"] for record in stored_records(task_home, run)] == list(range(72))


def test_concurrent_runs_get_the_right_rewards_from_the_viewer(served, viewer, task_home, tasks):
    ledger, right = sweep(served[0].port, viewer, tasks, 24)
    assert ledger.audit(task_home) == 0
    assert 0 < right == viewer.get("/api/score?label=sweep").json()["passed_runs"] < 24
    run, _ = next(iter(ledger.acknowledged.values()))
    for path in ("/", "/labels", f"/runs/{run}", f"/diff?first={run}&second={run}"):
        assert viewer.get(path).status_code == 200


def test_the_viewer_sees_a_record_that_is_committed_after_a_later_one(http, viewer, task_home):
    def steps():
        listed = viewer.get("/api/runs?label=late").json()["runs"]
        return sorted(run["steps"] for run in listed)

    slow, quick = (start_run(http, "crm", ["dashboard"], label="late") for _ in range(2))
    store_sql(task_home, "UPDATE runs SET created_ms = 1 WHERE id = ?", slow)
    assert steps() == [0, 0]
    with psycopg.connect(SHARED_STORES[task_home]) as other:
        other.execute(
            "INSERT INTO records (run_id, step_index, timestamp_ms, turn, kind, transport, args, "
            "args_used, tool_output, duration_ms, policy_breach) "
            "VALUES (%s, 0, 1, 0, 'call', 'rest', '{}', '{}', '{}', 0, false)",
            [slow],
        )
        http.get(f"/runs/{quick}/tools/count_deals")
        assert steps() == [0, 1]
    assert steps() == [1, 1]


def test_a_killed_replica_costs_no_call_and_the_chains_go_on(served, task_home):
    assert stop_behind_nginx(task_home, *served, [signal.SIGKILL], agents=8, replies_between=40)


def test_a_terminated_replica_ends_the_calls_that_it_has_begun(served, each, task_home):
    replica, http = served[1][0], each[0]
    with ThreadPoolExecutor() as pool:
        run, reply = begin_slow_call(pool, http, task_home, seconds=2)
        replica.process.terminate()
        wait_until(lambda: not is_listening(replica.port))
        assert reply.result().json()["rows"] == [{"ticket_count": 1400}]
    assert replica.process.wait(20) == 0
    assert [record["tool_output"] for record in stored_records(task_home, run)] == [
        reply.result().text
    ]
    replica.start().ready()


def test_calls_fail_clearly_while_the_database_is_down_and_work_after(
    served, each, viewer, postgres, task_home
):
    ledger, draw = Ledger(), random.Random(0)
    with closing(Agent(ledger, served[0].port)) as agent:
        agent.start(domain="crm", toolsets=["sel", "dashboard"]).narrow(draw)
        postgres.crash()
        try:
            refusals = [
                each[0].get(f"/runs/{agent.run}/tools/count_deals"),
                each[0].post("/runs", json={"domain": "crm", "toolsets": ["sel"]}),
                each[0].get("/domains/crm/dashboard/tools/count_deals"),
            ]
            unread = viewer.get("/api/runs")
            complaint = cli(task_home, "score", status=2).stderr
        finally:
            postgres.start()
        # The second replica has only connections that have died unnoticed.
        for replica in served[1]:
            with closing(Agent(ledger, replica.port)) as direct:
                direct.run = agent.run
                direct.narrow(draw)
    for refusal in refusals:
        assert (refusal.status_code, refusal.json()["error"]["code"]) == (503, "trace_unavailable")
        assert "the database cannot be reached" in refusal.text
    assert f"postgresql://tester@127.0.0.1:{postgres.port}" in complaint
    assert ledger.audit(task_home) == 0
    assert (unread.status_code, viewer.get("/api/runs").status_code) == (503, 200)
    assert PASSWORD not in complaint + unread.text + "".join(
        replica.printed() for replica in served[1]
    )


def test_a_replica_with_other_data_refuses_the_run(world, task_home, tasks, tmp_path):
    home = shutil.copytree(task_home, tmp_path / "home")
    make_database(home / CRM, "DELETE FROM tickets WHERE id = 1")
    task = next(task for task in tasks if task["kind"] == "selection")
    (gold,) = task["turns"][0]["gold"]
    on_task, on_none = world.start(task["id"]), world.start(domain="crm", toolsets=["dashboard"])
    other = Local.open(home, "crm", trace_store=SHARED_STORES[task_home]).executor
    for run in (on_task, on_none):
        request = Request(RunAddress(run.id), "rest", gold["tool"], gold["arguments"])
        assert asyncio.run(other.call(request)).error.code == "stale_run"
        assert "error" not in run.call(gold["tool"], gold["arguments"])
    other.store.close()
    on_task.decline()
    assert (on_task.score().setup_error, on_task.score().failed_calls) == (True, 0)


def test_run_and_score_use_the_store_and_keep_no_password(http, served, task_home, tmp_path):
    store = f"{SHARED_STORES[task_home]}?sslmode=disable&password={PASSWORD}"
    options = ["--agent=oracle", "--limit=3", "--label=shared", "--trace-store", store]
    ran = cli(task_home, "run", *options, "--server", str(http.base_url))
    assert store.replace(f":{PASSWORD}", "").partition("&")[0] in ran.stdout
    scored = cli(task_home, "score", "--label=shared", "--json", cwd=tmp_path)
    assert json.loads(scored.stdout)["passed_runs"] == 3
    printed = [ran.stdout, ran.stderr, scored.stdout, cli(task_home, "trace", "export").stdout]
    assert PASSWORD not in "".join([*printed, *(replica.printed() for replica in served[1])])
    files = [path for path in [*task_home.rglob("*"), *tmp_path.rglob("*")] if path.is_file()]
    assert [path for path in files if PASSWORD.encode() in path.read_bytes()] == []
    assert not (task_home / "traces/traces.sqlite").exists()


def test_nginx_gives_its_own_errors_in_the_servers_form():
    nowhere = SimpleNamespace(port=free_port())
    with nginx([nowhere, nowhere]) as proxy, client(proxy) as http:
        replies = http.get("/healthz"), http.post("/runs", content=b" " * 11_000_000)
        over_mcp = http.post("/mcp", json={}), http.post("/mcp/", content=b" " * 11_000_000)
    assert [(r.json()["jsonrpc"], r.json()["error"]["message"]) for r in over_mcp] == [
        ("2.0", r.json()["error"]["message"]) for r in replies
    ]
    assert [(r.status_code, r.json()["error"]["code"]) for r in replies] == [
        (503, "no_replica"),
        (413, "too_large"),
    ]
