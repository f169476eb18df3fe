"""What each fault does to a write, and how such a run is scored, replayed and compared."""

import pytest

from mockiverse import Mockiverse
from mockiverse.traces.back_end import unavailable
from tests.support.processes import cli

pytestmark = pytest.mark.quick
SPEND = "spend", {"customer_id": 1, "amount": 20}


@pytest.fixture(scope="module")
def world(home):
    with Mockiverse(home) as opened:
        yield opened


def balances(run):
    return [change["after"]["balance"] for change in run.changes()]


@pytest.mark.parametrize(
    ("fault", "reply", "takes_effect"),
    [
        ("delay", "rows", True),
        ("cut_off", "cut_off", True),
        ("lost_reply", "gateway_timeout", True),
        ("timeout", "gateway_timeout", False),
        ("rate_limit", "rate_limited", False),
        ("server_error", "internal_error", False),
    ],
)
def test_each_fault(world, home, fault, reply, takes_effect):
    run = world.start("shop-spend", faults={fault: 1, "seconds": 0})
    for _ in range(2):
        result = run.call(*SPEND)
        assert reply in (*result, result.get("error", {}).get("code"))
    assert balances(run) == [60.5] * takes_effect
    summary = cli(home, "trace", "replay", run.id).stdout.splitlines()[-1]
    assert summary.endswith(f"0 of {2 * takes_effect} results changed.")


def test_a_blind_retry_of_a_lost_reply_fails_and_the_diff_shows_why(world, home):
    careful, blind = (
        world.start("shop-spend", faults={"lost_reply": 1, "seconds": 0}) for _ in range(2)
    )
    for run in (careful, blind, blind):
        run.call(*SPEND)
    for run in (careful, blind):
        run.answer("Answer: done")
    assert (careful.score().passed, blind.score().failure_mode) == (True, "wrong_change")
    assert "balance 80.5 -> 60.5" in cli(home, "trace", "diff", careful.id, blind.id).stdout


def test_a_write_that_the_store_could_not_finish_has_no_effect(world, monkeypatch):
    def fail(_):
        raise unavailable("it is locked")

    run = world.start("shop-spend", faults={"delay": 0.5, "seconds": 0})
    with monkeypatch.context() as patch:
        patch.setattr(world.runtime.executor.store, "draw_fault", fail)
        assert run.call(*SPEND)["error"]["code"] == "trace_unavailable"
    run.call(*SPEND)
    assert balances(run) == [80.5]
