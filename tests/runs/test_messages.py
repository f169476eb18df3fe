"""Attached messages and usage: what is counted, what is refused, and that no verdict changes."""

import json
from dataclasses import replace

import pytest

from mockiverse import MockiverseError
from mockiverse.core import limits
from tests.support.needs import on_both_stores
from tests.support.processes import cli, serving, store_sql
from tests.support.scripted_model import USAGE, calling

pytestmark = pytest.mark.quick


def said(*names):
    return {"role": "assistant"} | calling(*((name, {}) for name in names))


@on_both_stores
def test_over_http_a_closed_run_takes_them_once_with_no_token(gym, training_home):
    run = gym.start("shop-too-large", prices="input=2,output=10,cached=0.5")
    run.call("get_payment_state", {"payment_id": 60})
    run.decline()
    before = run.score()
    with serving(training_home, "--token=secret") as http:
        body = {"messages": [said("invented"), {"role": "user", "content": "a\0b"}], "usage": USAGE}
        for key in ("one", "one", "two"):
            sent = http.post(
                f"/runs/{run.id}/messages", json=body, headers={"Idempotency-Key": key}
            )
            assert (sent.status_code, sent.json()) == (200, {})
        assert http.post("/runs/run_0/messages", json=body).json()["error"]["code"] == "unknown_run"
    assert before.passed
    assert run.score() == replace(
        before,
        hallucinated_tools=2,
        input_tokens=2_000,
        cached_tokens=800,
        output_tokens=60,
        cost=(1_200 * 2 + 800 * 0.5 + 60 * 10) / 1e6,
    )


def test_a_made_up_tool_counts_once_and_an_agents_own_never(gym):
    run = gym.start("shop-spend")
    run.call("reached_us", {})
    run.attach([said("reached_us", "rejected", "rejected", "think", "spend")], tools=["think"])
    assert run.score().hallucinated_tools == 3


@pytest.mark.parametrize(
    ("messages", "usage", "words"),
    [
        (["Hello"], None, "messages.0"),
        ([{"content": "Hello"}], None, "messages.0.role"),
        ([{"role": "assistant", "tool_calls": [{"name": "f"}]}], None, "function"),
        ([said("f")], {"input_tokens": -1, "output_tokens": 1}, "usage.input_tokens"),
        ([said("f")], {"total_tokens": 5}, "input_tokens"),
        ([object()], None, "must be JSON"),
    ],
)
def test_what_is_malformed_is_refused_whole(gym, training_home, messages, usage, words):
    run = gym.start("shop-spend")
    with pytest.raises(MockiverseError, match=words):
        run.attach(messages, usage)
    assert store_sql(training_home, "SELECT 1 FROM attachments WHERE run_id = ?", run.id) == []


def test_a_run_holds_only_so_much(gym, monkeypatch):
    monkeypatch.setattr(limits, "RUN_MESSAGE_BYTES", 2_000)
    run, message = gym.start("shop-spend"), {"role": "user", "content": "x" * 1_000}
    run.attach([message])
    with pytest.raises(MockiverseError, match="at most 2,000 bytes"):
        run.attach([message])


def test_score_sums_and_compares_what_was_spent(gym, training_home, tmp_path):
    for label, tokens in (("thrifty", (100, 300)), ("lavish", (1_000, 2_000, 6_000))):
        for count in tokens:
            run = gym.start("shop-again", label=label, prices={"input": 1, "output": 0})
            run.attach(usage={"input_tokens": count, "output_tokens": 10})
            run.decline()
    options = ["score", "--label=lavish", "--compare=thrifty", "--prices=input=3,output=100"]
    printed = cli(training_home, *options, cwd=tmp_path).stdout
    spending = json.loads((tmp_path / "metrics.json").read_text())["spending"]
    sums = {"runs": 3, "total": 9_000, "mean": 3_000, "median": 2_000, "p95": 6_000}
    assert spending["input_tokens"] == sums
    assert spending["cost"]["total"] == pytest.approx(0.03)
    times = "SELECT sum(closed_ms - created_ms) FROM runs WHERE label = 'lavish'"
    ((milliseconds,),) = store_sql(training_home, times)
    assert spending["latency_seconds"]["total"] == pytest.approx(milliseconds / 1000)
    assert "Input tokens: from 200 to 3,000 a run." in printed
    assert "Cost: from 0.0002 to 0.01 a run." in printed
    assert (
        "output: Field required" in cli(training_home, "score", "--prices=input=1", status=2).stderr
    )

    exported = cli(training_home, "trace", "export", "--label=thrifty").stdout.splitlines()
    assert [json.loads(line)["label"] for line in exported] == ["thrifty"] * 2
    assert "thrifty" in cli(training_home, "trace", "export", "--label=thrfty", status=2).stderr
