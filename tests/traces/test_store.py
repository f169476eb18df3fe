"""What the trace store promises, on SQLite and on PostgreSQL."""

import asyncio
import resource
import secrets
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from benchmarks.kills import kill_on_sqlite
from mockiverse import MockiverseError
from mockiverse.core import limits
from mockiverse.core.settings import Settings
from mockiverse.runs.lifecycle import plan
from mockiverse.runs.request_headers import NO_SENDER
from mockiverse.traces import sqlite, write_ahead_log
from mockiverse.traces.connection import locate_store, prepare_store
from mockiverse.traces.records import RunRecord, TraceRecord
from mockiverse.traces.store import TraceStore
from tests.support.cluster import wait_until
from tests.support.in_process import Local
from tests.support.ledger import Agent, Ledger
from tests.support.needs import on_both_stores
from tests.support.postgres import PASSWORD
from tests.support.processes import cli, plain_sql, store_sql, stored_records
from tests.support.transports import connect, start_run

# The example in W3C Trace Context.
PARENT = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"
# Said outright, so that these tests share the server of those above.
on_sqlite = pytest.mark.parametrize("back_end", ["sqlite"], indirect=True)


def located(url):
    return locate_store(Settings(trace_store=url))


@on_both_stores
def test_a_callers_traceparent_is_kept(http, home):
    run, inner = start_run(http, "crm", ["dashboard"]), PARENT.replace("00f0", "11f0")
    for path in ("tools", "tools/count_deals", "tools/made_up", "nowhere"):
        http.get(f"/runs/{run}/{path}", headers={"TraceParent": PARENT})
    http.get(f"/runs/{run}/tools/count_deals", headers={"traceparent": "malformed"})
    with connect("mcp_http", http, home, run) as caller:
        caller.portal.call(
            lambda: caller.client.call_tool("count_deals", meta={"traceparent": inner})
        )
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "count_deals"}}
    headers = {"traceparent": PARENT, "accept": "application/json, text/event-stream"}
    http.post(f"/runs/{run}/mcp", json=message, headers=headers)
    select = (
        "SELECT traceparent FROM trace WHERE run_id = ? AND (kind = 'call' OR transport = 'rest')"
    )
    kept = [parent for (parent,) in store_sql(home, f"{select} ORDER BY id", run)]
    assert kept == [PARENT] * 4 + [None, inner, PARENT]


@pytest.mark.parametrize(
    ("sent", "is_valid"),
    [
        (PARENT, True),
        (f"cc{PARENT[2:]}-what-the-future-holds", True),
        (f"{PARENT}-more", False),
        (f"ff{PARENT[2:]}", False),
        (PARENT.upper(), False),
        (f"00-{'0' * 32}-00f067aa0ba902b7-01", False),
        (f"{PARENT[:36]}{'0' * 16}-01", False),
        (f"{PARENT}\n", False),
        (7, False),
    ],
)
def test_only_a_traceparent_that_the_standard_allows_is_kept(sent, is_valid):
    assert NO_SENDER.within(sent).traceparent == (sent if is_valid else None)


@on_both_stores
def test_a_request_that_is_repeated_with_its_key_takes_effect_once(http, home):
    def twice(path, body):
        first, second = (http.post(path, json=body, headers=key) for _ in range(2))
        assert (first.status_code, first.text) == (second.status_code, second.text)
        return first

    key = {"Idempotency-Key": secrets.token_hex()}
    run = twice("/runs", {"domain": "crm", "toolsets": ["dashboard"], "max_calls": 3}).json()["id"]
    assert twice(f"/runs/{run}/tools/made_up", {}).status_code == 404
    # The key is the same and the request is not, and the repeats have used up no call.
    for deal in (1, 2):
        found = twice(f"/runs/{run}/tools/get_deal_by_id", {"deal_id": deal})
        assert found.json()["rows"][0]["id"] == deal
    assert twice(f"/runs/{run}/answer", {"answer": 1}).json() == {"next_question": None}
    assert [record["step_index"] for record in stored_records(home, run)] == [0, 1, 2, 3]


@on_both_stores
def test_any_text_can_be_traced(http, home):
    run = start_run(http, "crm", ["sel"], label="a\0 100% :label", metadata={"\0": "\0"})
    assert http.get(f"/runs/{run}/tools/a%00b?x=%00").status_code == 404
    assert http.get(f"/runs/{run}/tools/compute_data_count?data_label=%00").status_code == 400
    assert http.get("/runs/%00/tools").status_code == 404
    assert http.post(f"/control/runs/{run}/end", json={"reason": "\0"}).status_code == 200
    assert stored_records(home, run)[0]["args"] == '{"x":"\\u0000"}'
    long = {"domain": "crm", "toolsets": ["sel"], "label": secrets.token_hex(4000)}
    assert http.post("/runs", json=long).status_code in (200, 413)


@on_both_stores
def test_a_plan_is_made_once_and_resumed(home):
    store = Local.open(home, "crm").executor.store

    def make(**options):
        try:
            return asyncio.run(plan(store, {"label": "p", "tasks": ["b", "a"], **options}))
        except MockiverseError as error:
            return error.code

    with closing(store), ThreadPoolExecutor(4) as pool:
        made = list(pool.map(lambda _: make(repeat=2), range(4)))
        assert sorted(made, key=str) == [["b", "a", "b", "a"], *["label_in_use"] * 3]
        assert make(tasks=["a", "c"], resume=True) == ["b", "a", "c", "b", "a"]


def test_replicas_that_start_together_make_one_store(postgres):
    url, together = postgres.empty(), threading.Barrier(6)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: (together.wait(), prepare_store(located(url))), range(6)))
    assert postgres.run(url.rpartition("/")[2], "SELECT * FROM store_format") == [(2,)]


def test_a_database_that_will_not_do_is_refused_and_left_as_it_was(postgres, tmp_path):
    postgres.run("postgres", "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    taken = postgres.create("taken", "CREATE TABLE records (note text)")
    for command, url, cause in [
        ("call crm count_deals", taken, '"records" already exists'),
        ("call crm count_deals", postgres.url("latin"), "ENCODING 'UTF8'"),
        ("call crm count_deals", postgres.url("absent"), '"absent" does not exist'),
        ("trace export", postgres.url("taken", user="other"), "authentication failed"),
        ("trace export", taken.replace(PASSWORD, f"a@{PASSWORD}"), "%40"),
        ("score", taken, "There is no trace store"),
    ]:
        printed = cli(tmp_path, *command.split(), "--trace-store", url, status=2).stderr
        assert cause in printed
        assert PASSWORD not in printed
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    assert postgres.run("taken", tables) == [("records",)]


@on_sqlite
def test_a_kill_under_load_loses_no_acknowledged_call(home):
    acknowledged, _ = kill_on_sqlite(home, kills=1, agents=6, replies_between=60)
    assert acknowledged >= 30


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("DELETE FROM records WHERE step_index = 1", "lost"),
        ("UPDATE records SET tool_output = '{}' WHERE step_index = 1", "changed"),
        ("UPDATE records SET step_index = 9 WHERE step_index = 1", "with a gap"),
        ("UPDATE records SET id = -id WHERE step_index = 1", "out of order"),
    ],
)
@on_sqlite
def test_the_audit_finds_damage(http, home, damage, finding):
    ledger = Ledger()
    with closing(Agent(ledger, http.base_url.port)) as agent:
        agent.start(domain="crm", toolsets=["dashboard"]).call("count_deals")
        agent.call("count_tickets")
    assert ledger.audit(home) == 0
    store_sql(home, f"{damage} AND run_id = ?", agent.run)
    with pytest.raises(AssertionError, match=finding):
        ledger.audit(home)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
@on_sqlite
def test_calls_fail_clearly_while_no_file_can_grow_and_work_after(http, home):
    run, limit = start_run(http, "crm", ["dashboard"]), resource.RLIMIT_FSIZE
    url, usual = f"/runs/{run}/tools/count_deals", resource.prlimit(http.process.pid, limit)
    before = http.get(url)
    resource.prlimit(http.process.pid, limit, (0, usual[1]))
    refusals = [http.get(url), http.post(f"/runs/{run}/answer", json={"answer": 1})]
    resource.prlimit(http.process.pid, limit, usual)
    for refusal in refusals:
        assert (refusal.status_code, refusal.json()["error"]["code"]) == (503, "trace_unavailable")
    assert http.get(url).text == before.text
    assert [record["step_index"] for record in stored_records(home, run)] == [0, 1]


class SmallLog:
    """A store whose log is to be emptied at 1 MB."""

    def __init__(self, path):
        self.path, self.store, self.most = path, TraceStore(located(f"sqlite:///{path}")), 0

    def size(self):
        return self.path.with_name(f"{self.path.name}-wal").stat().st_size

    async def write(self):
        record = TraceRecord("call", "cli", 0, output=b"0" * 20_000)
        await self.store.append(RunRecord.standing_for("crm"), record)
        self.most = max(self.most, self.size())

    def reader(self):
        connection = sqlite3.connect(self.path, check_same_thread=False)
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM records").fetchall()
        return connection


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr(write_ahead_log, "_USUAL_BYTES", 1_000_000)
    small = SmallLog(tmp_path / "traces.sqlite")
    with closing(small.store):
        yield small


def test_the_log_is_emptied_although_some_reader_is_always_at_work(log):
    async def read_in_relays():
        held = log.reader()
        while True:
            await asyncio.sleep(0.005)
            following = log.reader()
            held.close()
            held = following

    async def write():
        reading = asyncio.create_task(read_in_relays())
        for _ in range(2000):
            await log.write()
            # Slow down when the log is large, so that a slow disk has time to empty it.
            await asyncio.sleep(0.005 if log.size() > 5_000_000 else 0)
        reading.cancel()

    asyncio.run(write())
    assert log.most < 30_000_000 < log.path.stat().st_size + log.size()


def test_two_writers_reuse_one_log_and_lose_nothing(log):
    other = SmallLog(log.path)

    async def write():
        for _ in range(500):
            await log.write()
            await other.write()
            await asyncio.sleep(0.005 if log.size() > 3_000_000 else 0)

    with closing(other.store):
        asyncio.run(write())
    assert log.most < 15_000_000 < log.path.stat().st_size + log.size()
    assert plain_sql(log.path, "SELECT count(*) FROM records") == [(1000,)]


def test_a_reader_that_never_ends_stops_the_writing_at_the_limit(log, monkeypatch):
    async def fill():
        for _ in range(1000):
            await log.write()

    monkeypatch.setattr(limits, "TRACE_LOG_BYTES", 8_000_000)
    monkeypatch.setattr(write_ahead_log, "_HOLD_SECONDS", 0.01)
    with monkeypatch.context() as briefly, closing(log.reader()):
        briefly.setattr(sqlite, "_BUSY_SECONDS", 0.5)
        with pytest.raises(MockiverseError, match="open transaction"):
            asyncio.run(fill())
    assert 8_000_000 < log.size() < 9_000_000
    asyncio.run(log.write())
    wait_until(lambda: log.size() < 1_000_000)
