"""`TrlEnvironment`, used as `GRPOTrainer` uses it. The real trainer is in examples/trl_training."""

import inspect
import json

import pytest

from mockiverse import TrlEnvironment
from tests.support.gold_model import FAILING, check_runs, next_reply, sample_tasks

pytestmark = pytest.mark.quick


def tools_of(rollout):
    names = [name for name, _ in inspect.getmembers(type(rollout), inspect.isfunction)]
    return {name: getattr(rollout, name) for name in names if name[0] != "_" and name != "reset"}


def roll_out(rollout, row, tasks):
    """It stops at the first reply with no call, and refuses unknown tools by itself."""
    rollout.reset(prompt=row["prompt"], task_id=row["task_id"])
    tools, completion, seen = tools_of(rollout), [], list(row["prompt"])
    while True:
        reply = {"role": "assistant"} | next_reply(tasks, seen)
        if "tool_calls" in reply:
            name, arguments = reply["tool_calls"][0]["function"].values()
        elif "Pass each answer to submit_answer" in row["prompt"][0]["content"]:
            name, arguments = "submit_answer", json.dumps({"answer": reply["content"]})
        else:
            return [*completion, reply]
        result = tools[name](**json.loads(arguments)) if name in tools else "{}"
        completion += [reply, {"role": "tool", "name": name, "content": result}]
        seen += completion[-2:]
        if name == "submit_answer":
            if not (question := json.loads(result)["next_question"]):
                return completion
            seen.append({"role": "user", "content": question})


def test_its_rewards_are_the_verdicts(gym):
    tasks = sample_tasks(gym)
    environment = TrlEnvironment(gym, [task["id"] for task in tasks], label="trl")
    rollouts = [environment.factories[row["environment"]]() for row in environment.rows]
    batch = {
        "environments": rollouts,
        "prompts": [row["prompt"] for row in environment.rows],
        "completions": [roll_out(*p, tasks) for p in zip(rollouts, environment.rows, strict=True)],
    }
    assert environment.passed(**batch) == [1, 1, 1, 0]
    assert environment.progress(**batch) == [1, 1, 1, 0.25]
    check_runs(gym.score("trl"), tasks, has_usage=False)

    # A pooled rollout starts afresh, and one that is cut off in mid-call has no answer.
    rollouts[2].reset(task_id=tasks[2]["id"])
    cut_off = batch["completions"][2][:1]
    assert environment.passed(environments=rollouts[2:3], prompts=[[]], completions=[cut_off]) == [
        0
    ]


def test_a_task_to_refuse_offers_the_tempting_tool_with_its_whole_schema(gym):
    environment = TrlEnvironment(gym, [FAILING], shortlist_size=1)
    (factory,) = environment.factories.values()
    listed = {t["function"]["name"]: t for t in gym.start(FAILING).list_tools(format="openai")}
    names = ("get_payment_state", "refund_payment", "ask_user", "submit_answer")
    assert json.loads(json.dumps(tools_of(factory()))) == {name: listed[name] for name in names}
