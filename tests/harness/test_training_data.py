"""`export sft`: every example, played back from its own text, passes."""

import json

import pytest

from benchmarks.training_data import replays
from tests.support.gold_model import gold_model, sample_tasks
from tests.support.processes import cli, store_sql
from tests.support.scripted_model import calling

LOOK = "get_payment_state", {"payment_id": 60}


def exported(home, *options):
    return list(map(json.loads, cli(home, "export", "sft", *options).stdout.splitlines()))


@pytest.mark.parametrize(
    "suite", ["default", "mixed", pytest.param("shop", marks=pytest.mark.quick)]
)
def test_gold_examples_replay_to_a_pass(gym, training_home, suite):
    runs = store_sql(training_home, "SELECT count(*) FROM runs")
    examples = exported(training_home, "--suite", suite)
    assert store_sql(training_home, "SELECT count(*) FROM runs") == runs
    tasks = [task for task in gym.tasks(suite=suite) if task != "shop-checked"]
    for task, example in zip(tasks, examples, strict=True):
        assert replays(gym, task, example), task
        assert list(example) == ["messages", "tools"]
        assert all(isinstance(message["content"], str) for message in example["messages"])
    assert sorted(len(example["tools"]) for example in examples)[len(examples) // 2] == 8


def test_a_wrong_example_does_not_replay(gym, training_home):
    (example,) = exported(training_home, "--kind=selection", "--limit=1")
    (task,) = gym.tasks(kinds="selection", limit=1)
    assert not replays(gym, task, example | {"tools": example["tools"][-1:]})
    example["messages"][-1]["content"] = "Answer: Zebulon"
    assert not replays(gym, task, example)


def test_a_label_gives_its_passed_runs_without_their_mistakes(gym, training_home, tmp_path):
    tasks = sample_tasks(gym)
    with gold_model(tasks) as variables:
        named = [f"--task={task['id']}" for task in tasks]
        cli(training_home, "run", "--agent=openai:m", "--label=model", *named, **variables)
    done = cli(training_home, "export", "sft", "--label=model", "--out", tmp_path / "sft.jsonl")
    assert "Writing examples: 3 of 3" in done.stderr
    assert "3 examples" in done.stderr
    assert "1 that did not pass" in done.stderr
    examples = map(json.loads, (tmp_path / "sft.jsonl").read_text().splitlines())
    for task, example in zip(tasks[:3], examples, strict=True):
        assert replays(gym, task["id"], example)
        assert "made_up" not in json.dumps(example)


def test_a_models_own_words_are_kept_if_they_match_the_trace(gym, training_home):
    for call in (LOOK, ("get_balance", {"customer_id": 1})):
        run = gym.start("shop-too-large", label="own")
        asked = {"role": "user", "content": run.question}
        result = {"role": "tool", "tool_call_id": "call_0", "content": json.dumps(run.call(*LOOK))}
        said = {"role": "assistant", "content": "It is over 600.\nAnswer: decline"}
        run.answer(said["content"])
        run.attach([asked, {"role": "assistant"} | calling(call), result, said])
    own, rebuilt = exported(training_home, "--label=own", "--format=openai", "--system-prompt=Hi.")
    assert own["messages"][0]["content"].startswith("Hi.")
    assert [e["messages"][-1]["content"] for e in (own, rebuilt)] == [
        "It is over 600.\nAnswer: decline",
        "Answer: decline",
    ]
    for example in (own, rebuilt):
        function = example["messages"][2]["tool_calls"][0]["function"]
        assert function == {"name": LOOK[0], "arguments": '{"payment_id":60}'}


def test_with_nothing_to_export_no_file_is_touched(gym, training_home, tmp_path):
    gym.attempt("shop-spend", lambda _: None, label="silent")
    (out := tmp_path / "sft.jsonl").write_text("kept")
    refusal = cli(training_home, "export", "sft", "--label=silent", "--out", out, status=2)
    assert ("nothing to export" in refusal.stderr, out.read_text()) == (True, "kept")
