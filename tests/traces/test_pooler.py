"""PostgreSQL behind PgBouncer, which lends each transaction whichever connection is free."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from mockiverse.core.settings import Settings
from mockiverse.traces.connection import locate_store
from mockiverse.traces.store import TraceStore
from tests.support.pgbouncer import pgbouncer
from tests.support.processes import cli, serving, viewing
from tests.support.transports import start_run

LEFT_BEHIND = """
SELECT name FROM pg_settings WHERE source = 'session'
    AND name NOT IN ('application_name', 'client_encoding')  -- PgBouncer itself sets these
UNION ALL SELECT statement FROM pg_prepared_statements
UNION ALL SELECT 'a lock' FROM pg_locks WHERE locktype = 'advisory'
"""


def left_behind(url):
    """Two open transactions hold both of the pooler's connections."""
    with ExitStack() as stack:
        both = [stack.enter_context(psycopg.connect(url)) for _ in range(2)]
        return [name for connection in both for (name,) in connection.execute(LEFT_BEHIND)]


def test_the_store_works_in_transaction_mode_and_leaves_no_state(postgres, task_home):
    direct = postgres.empty()
    with pgbouncer(postgres, direct) as url:
        store = {"MOCKIVERSE_TRACE_STORE": url}
        with serving(task_home, **store) as http, ThreadPoolExecutor(8) as pool:
            run = start_run(http, "crm", ["dashboard"], max_calls=70)
            replies = pool.map(http.get, [f"/runs/{run}/tools/count_tickets"] * 80)
            assert sorted(reply.status_code for reply in replies) == [200] * 70 + [429] * 10
            options = ["--agent=oracle", "--limit=8", "--label=pooled", f"--server={http.base_url}"]
            cli(task_home, "run", *options, **store)
        scored = cli(task_home, "score", "--label=pooled", "--json", **store)
        assert json.loads(scored.stdout)["passed_runs"] == 8
        with viewing(task_home, **store) as viewer:
            assert [viewer.get("/api/runs").json()["total"] for _ in range(8)] == [9] * 8
        with psycopg.connect(direct) as plain:
            steps = plain.execute("SELECT step_index FROM records WHERE run_id = %s", [run])
            assert sorted(step for (step,) in steps) == list(range(80))
        cli(task_home, "trace", "prune", "--label=pooled", **store)
        assert left_behind(url) == []


@pytest.mark.parametrize("lock", [None, "a run"])
@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_time_limits_hold_with_a_pooler_and_without(postgres, mode, lock):
    names = ("statement_timeout", "idle_in_transaction_session_timeout")
    select = f"SELECT {', '.join(f'current_setting({name!r})' for name in names)}"
    direct = postgres.empty()
    with pgbouncer(postgres, direct, mode) as pooled:
        for url in (direct, pooled):
            store = TraceStore(locate_store(Settings(trace_store=url)))
            with store.session(lock) as session:
                assert session.execute(select, {}).fetchone() == ("15s", "10s")
            store.close()


def test_statement_mode_stops_the_server_with_the_cause(postgres, tmp_path):
    with pgbouncer(postgres, postgres.empty(), mode="statement") as url:
        refused = cli(tmp_path, "serve", "--port=0", "--trace-store", url, status=2)
    assert "statement pooling mode" in refused.stderr


def test_a_source_is_added_through_a_pooler_and_leaves_no_state(postgres, tmp_path):
    """A statement is repeated for each schema, which would have the driver prepare it."""
    tables = "".join(
        f"CREATE SCHEMA site_{n}; CREATE TABLE site_{n}.bay (id int PRIMARY KEY, label text); "
        f"INSERT INTO site_{n}.bay VALUES (1, 'north'), (2, 'south');"
        for n in range(8)
    )
    with pgbouncer(postgres, postgres.create("pooled_source", tables)) as url:
        assert left_behind(url) == []
        assert "8 tables, 16 rows" in cli(tmp_path, "add", "depot", url).stdout
        assert left_behind(url) == []
