"""Faults that a run asks for."""

import pytest

from mockiverse import MockiverseError
from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.records import Task
from tests.support.needs import on_both_stores
from tests.support.processes import store_sql
from tests.support.transports import connect, start_run


def marks(home, run_id):
    select = "SELECT fault FROM trace WHERE run_id = ? AND kind = 'call' ORDER BY id"
    return [fault for (fault,) in store_sql(home, select, run_id)]


@pytest.mark.parametrize(
    ("fault", "status", "code"),
    [
        ("delay", 200, None),
        ("timeout", 504, "gateway_timeout"),
        ("rate_limit", 429, "rate_limited"),
        ("server_error", 500, "internal_error"),
        ("cut_off", 200, None),
    ],
)
def test_each_fault_is_served_and_marked(http, home, fault, status, code):
    whole = http.get("/domains/crm/dashboard/tools/count_deals_per_stage").text
    run_id = start_run(
        http, "crm", faults={fault: 1, "seconds": 0.05}, max_calls=1 + (fault == "delay")
    )
    response = http.get(f"/runs/{run_id}/tools/count_deals_per_stage")
    assert (response.status_code, response.json().get("error", {}).get("code")) == (status, code)
    assert response.headers.get("retry-after") == ("1" if status == 429 else None)
    assert (response.text == whole) == (fault == "delay")
    assert whole.startswith(response.json().get("partial", ""))
    # The same over MCP, and a spoilt call has not used up max_calls.
    with connect("mcp_http", http, home, run_id) as caller:
        assert caller.send("count_deals_per_stage", {}) == (response.text, status != 200)
    assert marks(home, run_id) == [fault, fault]


def test_the_agents_own_mistake_is_not_hidden_by_a_fault(http, home):
    run_id = start_run(http, "crm", faults="server_error=1")
    assert http.get(f"/runs/{run_id}/tools/made_up").status_code == 404
    assert http.post(f"/runs/{run_id}/answer", json={"answer": 1}).status_code == 200
    assert marks(home, run_id) == [None]


def test_a_seed_gives_the_same_faults_at_the_share_asked_for(world, task_home):
    def drawn(seed):
        faults = {"server_error": 0.2, "cut_off": 0.1, "seed": seed}
        run = world.start(domain="crm", toolsets=["dashboard"], faults=faults)
        for _ in range(300):
            run.call("count_deals")
        return marks(task_home, run.id)

    first = drawn(1)
    assert first == drawn(1) != drawn(2)
    assert 40 < first.count("server_error") < 80
    assert 15 < first.count("cut_off") < 45


@on_both_stores
def test_faults_are_not_the_agents_failures_and_recovery_is_counted(world, tasks):
    faults = "rate_limit=0.2,server_error=0.1,cut_off=0.1,timeout=0.1,seconds=0"
    for task in map(Task.model_validate, tasks[::4]):
        run = world.start(task.id, faults=faults, label="retries")
        for turn in task.turns:
            run.answer(follow_gold(run, turn))
    metrics = world.score("retries")
    assert metrics["fault_count"] > 20
    rates = ("execution_success_rate", "fault_recovery_rate", "step_failure_rate")
    assert [metrics[name] for name in rates] == [1, 1, 0]

    task = next(task for task in tasks if task["kind"] == "selection")
    (call,) = task["turns"][0]["gold"]
    run = world.start(task["id"], faults={"server_error": 1})
    run.call(call["tool"], call["arguments"])
    run.decline()
    verdict = run.score()
    assert (verdict.first_failing_step, verdict.setup_error) == (1, False)
    assert (verdict.faults, verdict.faults_recovered, verdict.failed_calls) == (1, 0, 0)
    assert "injected server_error" in verdict.explanation


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ("rate_limt=0.1", "Did you mean rate_limit"),
        ("delay=2", "at most 1"),
        ("delay=0.6,timeout=0.6", "add up to more than 1"),
        ("often", "a share of calls"),
        (-1, "at least 0"),
    ],
)
def test_bad_faults_are_refused(world, faults, message):
    with pytest.raises(MockiverseError, match=message):
        world.start(domain="crm", toolsets=["dashboard"], faults=faults)
