"""A scripted model that follows the gold, through whatever framework asks it."""

import json
from contextlib import contextmanager

from mockiverse.core.answers.formats import without_request
from mockiverse.tasks.records import is_step
from tests.support.scripted_model import calling, scripted_model

MADE_UP = "made_up_tool"
FAILING = "shop-again"


def sample_tasks(world):
    """A question, a dialogue and an action task that the model passes, and one that it fails."""

    def first(ids, is_wanted):
        for task in map(world.task, ids):
            offered = {tool["name"] for tool in world.start(task["id"], max_tools=128).list_tools()}
            needed = {call["tool"] for turn in task["turns"] for call in turn["gold"]}
            if needed <= offered and is_wanted(task):
                return task
        raise AssertionError("there is none")

    question = first(world.tasks(kinds="chain"), lambda task: True)
    dialogue = first(world.tasks(suite="mixed"), lambda task: len(task["turns"]) == 2)
    return [question, dialogue, world.task("shop-refund"), world.task(FAILING)]


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def next_reply(tasks, messages):
    """It makes up a tool in each turn, then makes the gold calls, and then answers."""
    asked = max(n for n, message in enumerate(messages) if message["role"] == "user")
    question = without_request(text_of(messages[asked]))
    task, turn = next((t, u) for t in tasks for u in t["turns"] if u["question"] == question)
    results = [text_of(message) for message in messages[asked:] if message["role"] == "tool"]
    if len(results) > len(turn["gold"]):
        is_done = turn["expect"] == "changes" or task["id"] == FAILING
        value = "done" if is_done else json.dumps(turn["answer"]) if turn["answer"] else "decline"
        return {"content": f"Answer: {value}"}
    reply = calling((MADE_UP, {}))
    if results:
        call = turn["gold"][len(results) - 1]
        arguments = {
            name: json.loads(results[value["$step"] + 1])["handle"] if is_step(value) else value
            for name, value in call["arguments"].items()
        }
        reply = calling((call["tool"], arguments))
    reply["tool_calls"][0]["id"] = f"call_{len(messages)}"
    return reply


@contextmanager
def gold_model(tasks):
    """Yields the variables that point a client at it."""
    with scripted_model(lambda request: next_reply(tasks, request["messages"])) as (variables, _):
        yield variables


def check_runs(metrics, tasks, *, has_usage=True):
    """What `score` must say of that model's runs. Returns each task's verdict."""
    verdicts = {run["task_id"]: run for run in metrics["runs"]}
    assert metrics["planned_runs"] == len(tasks)
    for task in tasks:
        verdict, turns = verdicts[task["id"]], task["turns"]
        assert verdict["passed"] == (task["id"] != FAILING), verdict
        assert verdict["finished"]
        assert verdict["hallucinated_tools"] == len(turns)
        replies = sum(len(turn["gold"]) + 2 for turn in turns)
        tokens = [verdict[f"{name}_tokens"] for name in ("input", "cached", "output")]
        assert tokens == [count * replies if has_usage else None for count in (1_000, 400, 30)]
    return verdicts
