"""`trace replay`, `diff` and `prune`."""

import json

import pytest

from mockiverse.traces.planned_runs import add_to_plan
from tests.support.needs import on_both_stores
from tests.support.plants import attempt
from tests.support.processes import cli, store_sql

pytestmark = [pytest.mark.quick, on_both_stores]


def count(home, table):
    return store_sql(home, f"SELECT count(*) FROM {table}")[0][0]


def test_replay_finds_a_changed_result_and_leaves_no_trace(world, task_home, tasks):
    dialogue = next(task for task in tasks if len(task["turns"]) > 1)
    runs = [attempt(world, task) for task in (dialogue, tasks[0])]
    before = count(task_home, "records")
    for run in runs:
        assert f"{run.id}: 0 of " in cli(task_home, "trace", "replay", run.id).stdout
    store_sql(
        task_home,
        "UPDATE records SET tool_output = '{}' WHERE run_id = ? AND step_index = 1",
        run.id,
    )
    replayed = json.loads(
        cli(task_home, "trace", "replay", run.id, "--step=2", "--json", status=1).stdout
    )
    assert [step["same"] for step in replayed] == [True, False, True]
    assert count(task_home, "records") == before
    assert "no step 99" in cli(task_home, "trace", "replay", run.id, "--step=99", status=2).stderr


def test_diff_says_where_two_runs_part(world, task_home):
    ids = []
    for stages in (["Won", "Lost"], ["Won", "Discovery", "Lost"]):
        run = world.start(domain="crm", toolsets=["dashboard"])
        for stage in stages:
            run.call("list_deals_by_stage", {"stage": stage} | ({"offset": 0} if ids else {}))
        run.answer(len(stages))
        ids.append(run.id)
    pairs = json.loads(cli(task_home, "trace", "diff", *ids, "--json").stdout)
    assert [pair["change"] for pair in pairs] == ["same", "only_second", "same", "request"]
    assert cli(task_home, "trace", "diff", *ids).stdout.endswith("part at step 1 of the second.\n")


def test_prune_deletes_what_it_is_told_to_while_the_store_is_in_use(world, task_home, tasks):
    def prune(*options):
        return json.loads(cli(task_home, "trace", "prune", "--json", *options).stdout)["runs"]

    assert "Say what to delete" in cli(task_home, "trace", "prune", status=2).stderr
    runs = {
        label: [attempt(world, tasks[0], label=label) for _ in range(2)]
        for label in ("old", "mixed", "new")
    }
    for run in [*runs["old"], runs["mixed"][0]]:
        store_sql(task_home, "UPDATE runs SET created_ms = 1 WHERE id = ?", run.id)
    assert prune("--older-than=30d", "--dry-run") == prune("--older-than=30d") == 2
    assert prune("--label=new") == 2
    assert world.score("mixed")["passed_runs"] == 2
    under_way = world.start(tasks[0]["id"])
    under_way.list_tools()
    ((newest,),) = store_sql(task_home, "SELECT max(id) FROM trace")
    prune("--all", "--force")
    assert [count(task_home, table) for table in ("runs", "records", "handles", "listings")] == [
        0
    ] * 4
    assert under_way.call("get_data")["error"]["code"] == "unknown_run"
    assert attempt(world, tasks[0]).score().passed
    assert store_sql(task_home, "SELECT min(id) FROM trace")[0][0] > newest
    assert count(task_home, "records") == count(task_home, "trace")


def test_prune_leaves_work_in_progress_with_all_that_its_score_needs(world, task_home, tasks):
    ids = [task["id"] for task in tasks[:3]]
    for label, planned in (("busy", ids), ("between runs", ids), ("done", ids[:1])):
        add_to_plan(world.runtime.executor.store, label, planned, 1, resume=False)
        attempt(world, tasks[0], label=label)
    labelled, unlabelled, abandoned = (
        world.start(ids[1], label=label) for label in ("busy", None, None)
    )
    store_sql(task_home, "UPDATE runs SET created_ms = 1 WHERE id = ?", abandoned.id)
    listed = labelled.list_tools()
    before = [world.score(label) for label in ("busy", "between runs")]
    assert "Kept 2 runs" in cli(task_home, "trace", "prune", "--label=busy").stdout
    assert "Kept 4 runs" in cli(task_home, "trace", "prune", "--all").stdout
    assert [world.score(label) for label in ("busy", "between runs")] == before
    assert (count(task_home, "runs WHERE NOT standing"), count(task_home, "planned")) == (4, 6)
    assert labelled.list_tools() == listed
    unlabelled.decline()
    assert unlabelled.score().finished
