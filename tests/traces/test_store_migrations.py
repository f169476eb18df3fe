"""A store of version 1, dumped from the release that wrote it, opens whole."""

import json
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mockiverse import Mockiverse
from mockiverse.core.settings import Settings
from mockiverse.scoring.scorer import Scorer
from mockiverse.traces.connection import locate_store, prepare_store
from mockiverse.viewer.index import RunIndex
from tests.support.needs import ROOT, on_both_stores
from tests.support.processes import SHARED_STORES, cli, environment, make_database, store_sql
from tests.support.shop import add_shop

pytestmark = on_both_stores
DUMPS = ROOT / "tests/data/store_v1"
ADDED_TO_A_RUN = (False, False, 0, 0, None, 0, None)


@pytest.fixture
def old(back_end, request, tmp_path):
    """The label `good` has two runs that passed. `cut` planned two, and left one open."""
    (tmp_path / "tasks/old").mkdir(parents=True)
    shutil.copy(DUMPS / "crm.jsonl", tmp_path / "tasks/old")
    dump = (DUMPS / f"{back_end}.sql").read_text("utf-8")
    if back_end == "postgres":
        postgres = request.getfixturevalue("postgres")
        SHARED_STORES[tmp_path] = url = postgres.empty()
        postgres.run(url.rpartition("/")[2], dump)
    else:
        make_database(tmp_path / "traces/traces.sqlite", dump)
    return Settings(home=tmp_path, trace_store=SHARED_STORES.get(tmp_path))


def version(settings):
    return store_sql(settings.home, "SELECT version FROM store_format")[0][0]


def contents(settings):
    tables = ("trace", "planned", "runs")
    return [store_sql(settings.home, f"SELECT * FROM {name} ORDER BY 1, 2") for name in tables]


@pytest.mark.quick
def test_readers_leave_it_as_it_is_and_follow_it_through_a_migration(old):
    exported = cli(old.home, "trace", "export").stdout
    with closing(Scorer(old)) as scorer, closing(RunIndex(old)) as viewer:
        verdicts = scorer.score_label(None)
        assert [(v.label, v.passed, v.isolated, v.setup_error) for v in verdicts] == [
            *[("cut", False, False, False)] * 2,
            *[("good", True, False, False)] * 2,
        ]
        viewer.refresh()
        assert viewer.verdicts(None) == verdicts
        assert version(old) == 1

        records, plans, runs = contents(old)
        prepare_store(locate_store(old))
        assert version(old) == 2
        assert contents(old) == [records, plans, [(*run, *ADDED_TO_A_RUN) for run in runs]]
        assert scorer.score_label(None) == verdicts
        assert cli(old.home, "trace", "export").stdout == exported

        run_id = verdicts[0].run_id
        store_sql(old.home, "UPDATE runs SET isolated = TRUE WHERE id = ?", run_id)
        assert scorer.score_run(run_id).isolated


def test_a_label_that_it_began_resumes_with_the_same_agent_only(old):
    resume = ["run", "--label=cut", "--resume", "--json", "--agent"]
    assert "another agent" in cli(old.home, *resume, "oracle", status=2).stderr
    assert len(json.loads(cli(old.home, *resume, "command:exit 127").stdout)["runs"]) == 2


@pytest.mark.quick
def test_servers_that_start_together_migrate_it_once(old):
    together = threading.Barrier(6)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: (together.wait(), prepare_store(locate_store(old))), range(6)))
    assert version(old) == 2


KILLED_IN_MID_MIGRATION = """
import os, signal
from mockiverse import Mockiverse
from mockiverse.traces.migrations import _MIGRATIONS
step = _MIGRATIONS[2]
_MIGRATIONS[2] = lambda connection: (step(connection), os.kill(os.getpid(), signal.SIGKILL))
Mockiverse()
"""


def test_a_kill_during_a_migration_changes_nothing(old):
    before, command = contents(old), [sys.executable, "-c", KILLED_IN_MID_MIGRATION]
    killed = subprocess.run(command, env=environment(MOCKIVERSE_HOME=old.home))
    assert killed.returncode == -signal.SIGKILL
    assert (version(old), contents(old)) == (1, before)
    prepare_store(locate_store(old))
    assert version(old) == 2


def test_a_newer_store_is_refused_and_left_as_it_is(old):
    store_sql(old.home, "UPDATE store_format SET version = 99")
    for command in ("score", "run --agent=oracle", "trace prune --all"):
        refusal = cli(old.home, *command.split(), status=2).stderr
        assert f"trace store {locate_store(old)}: its format is version 99" in refusal
    assert version(old) == 99


def test_a_migrated_store_takes_writes(old, back_end):
    add_shop(old.home, name=(name := f"shop_{back_end}"))
    with Mockiverse(old.home, trace_store=old.trace_store) as world:
        run = world.start(domain=name, toolsets=["actions"])
        for left in (80.5, 60.5):
            assert run.call("spend", {"customer_id": 1, "amount": 20})["rows"] == [
                {"balance": left}
            ]
        assert [change["after"]["balance"] for change in run.changes()] == [60.5]
