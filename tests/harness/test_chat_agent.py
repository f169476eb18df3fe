"""`openai:MODEL`, against a scripted endpoint."""

import itertools
import json
import re
import threading
import time

import pytest

from mockiverse.harness.agents.chat import ChatAgent
from mockiverse.harness.agents.model_options import ModelOptions
from tests.support.processes import attached_messages, cli, serving
from tests.support.scripted_model import calling, failure, scripted_model


@pytest.fixture(scope="module")
def drive(task_home):
    with serving(task_home) as http:

        def run(task, replies, agent="openai:m", status=0, more=()):
            options = ["--agent", agent, "--task", task["id"], "--server", str(http.base_url)]
            with scripted_model(replies) as (variables, requests):
                done = cli(task_home, "run", "--json", *options, *more, status=status, **variables)
            if status:
                return done.stderr, requests
            run_id = json.loads(done.stdout)["runs"][0]["run_id"]
            return json.loads(cli(task_home, "score", "--json", "--run", run_id).stdout)["runs"][
                0
            ], requests

        yield run


@pytest.fixture(scope="module")
def task(world, tasks):
    """One whose tool is on the shortlist."""
    for task in tasks:
        offered = [tool["name"] for tool in world.start(task["id"], max_tools=128).list_tools()]
        if task["kind"] == "selection" and task["turns"][0]["gold"][0]["tool"] in offered:
            return task
    raise AssertionError("there is none")


def gold_calls(turn):
    return [(call["tool"], call["arguments"]) for call in turn["gold"]]


def test_its_options_reach_the_model_and_its_messages_reach_the_run(drive, task, task_home):
    (turn,) = task["turns"]
    more = [
        "--system-prompt=Be brief.",
        "--temperature=0",
        "--seed=7",
        "--prices=input=2,output=10",
    ]
    more += ["--field=reasoning_effort=low", '--field=chat_template_kwargs={"thinking": false}']
    answer = f"Answer: {json.dumps(turn['answer'])}"
    verdict, requests = drive(task, [calling(*gold_calls(turn)), answer], more=more)
    for request in requests:
        assert {k: v for k, v in request.items() if k not in ("messages", "tools")} == {
            "model": "m",
            "temperature": 0,
            "seed": 7,
            "reasoning_effort": "low",
            "chat_template_kwargs": {"thinking": False},
        }
    assert requests[0]["messages"][0] == {"role": "system", "content": "Be brief."}
    assert attached_messages(task_home, verdict["run_id"]) == [
        *requests[-1]["messages"],
        {"role": "assistant", "content": answer},
    ]
    spent = [verdict[name] for name in ("passed", "input_tokens", "output_tokens", "cost")]
    assert spent == [True, 2_000, 60, 0.0046]


def test_a_message_too_large_to_attach_costs_the_run_nothing_else(drive, task, task_home):
    long = calling(*gold_calls(task["turns"][0])) | {"content": "x" * 1_100_000}
    verdict, _ = drive(task, [long, json.dumps(task["turns"][0]["answer"])])
    assert (verdict["passed"], verdict["input_tokens"]) == (True, 2_000)
    roles = [message["role"] for message in attached_messages(task_home, verdict["run_id"])]
    assert roles == ["system", "user", "tool", "assistant"]


@pytest.mark.parametrize(
    ("agent", "option", "words"),
    [
        ("oracle", "--seed=1", "only for an openai: agent"),
        ("openai:m", "--field=top_p", "NAME=VALUE"),
        ("openai:m", "--field=stream=true", "cannot set stream"),
        ("openai:m", "--field=stop=[END]", "not valid JSON"),
    ],
)
def test_a_bad_option_is_refused_before_any_request(drive, task, agent, option, words):
    refusal, requests = drive(task, [], agent, status=2, more=[option])
    assert (words in refusal, requests) == (True, []), refusal


def test_parallel_calls_broken_json_a_rate_limit_and_a_made_up_tool(drive, task):
    (turn,) = task["turns"]
    ((tool, arguments),) = gold_calls(turn)
    replies = [
        429,
        calling(("made/up tool?", {}), (tool, '{"cut": '), ("", {})),
        429,
        calling((tool, arguments), (tool, arguments)),
        f"<think>Is it 77 or 78?</think>{json.dumps(turn['answer'])}",
    ]
    verdict, requests = drive(task, replies)
    assert verdict["passed"], verdict
    assert (verdict["calls"], verdict["failed_calls"], verdict["hallucinated_tools"]) == (5, 3, 2)
    assert all(len(request["tools"]) == 128 for request in requests)
    messages = requests[-1]["messages"]
    assert [m["role"] for m in messages] == [
        "system",
        "user",
        "assistant",
        *["tool"] * 3,
        "assistant",
        "tool",
        "tool",
    ]
    assert [m["tool_call_id"] for m in messages[3:6]] == ["call_0", "call_1", "call_2"]
    assert "not valid JSON" in messages[4]["content"]
    assert messages[2]["tool_calls"][1]["function"]["arguments"] == "{}"


def test_a_dialogue_is_one_conversation_and_may_end_in_submit_answer(drive, world, tasks):
    def is_offered(task):
        offered = {tool["name"] for tool in world.start(task["id"], max_tools=128).list_tools()}
        return all(
            turn["answer"] and set(dict(gold_calls(turn))) <= offered for turn in task["turns"]
        )

    task = next(t for t in tasks if len(t["turns"]) > 1 and is_offered(t))
    replies = [
        calling(*gold_calls(turn), ("submit_answer", {"answer": turn["answer"]}), ("too_late", {}))
        for turn in task["turns"]
    ]
    verdict, requests = drive(task, replies)
    assert (verdict["passed"], verdict["failed_calls"]) == (True, 0)
    asked = [m["content"] for m in requests[-1]["messages"] if m["role"] == "user"]
    assert [text.partition("\n\n")[0] for text in asked] == [
        turn["question"] for turn in task["turns"]
    ]


def test_the_shortlist_does_not_depend_on_the_gold(drive, task, task_home):
    turn = task["turns"][0] | {"gold": [{"tool": "count_deals", "arguments": {}}], "answer": [[1]]}
    twin = task | {"id": "twin", "turns": [turn]}
    (task_home / "tasks/twins").mkdir()
    (task_home / "tasks/twins/crm.jsonl").write_text(json.dumps(twin))
    assert drive(task, ["?"])[1] == drive(twin, ["?"])[1]


def strictly(request):
    """The rules of DeepSeek, Mistral and OpenAI together."""
    messages = request["messages"]
    for before, message in itertools.pairwise(messages):
        ids = [call["id"] for call in message.get("tool_calls", [])]
        if message["role"] == "assistant" and "reasoning_content" not in message:
            return failure("reasoning_content must be passed back.")
        if message.get("tool_calls") == [] or len(set(ids)) < len(ids):
            return failure("Invalid tool_calls.")
        if not all(re.fullmatch("[a-zA-Z0-9]{9}", call_id) for call_id in ids):
            return failure("A tool call id must be a-z, A-Z, 0-9, with a length of 9.")
        if (before["role"], message["role"]) == ("tool", "user"):
            return failure("Unexpected role 'user' after role 'tool'.")
    return None


@pytest.mark.parametrize("submits", [False, True])
def test_the_conversation_is_valid_for_a_strict_endpoint(drive, tasks, submits):
    def model(request):
        if request["messages"][-1]["role"] == "user":
            reply = calling(("made_up", {}), ("made_up", {}))
        elif submits:
            reply = calling(("submit_answer", {"answer": 1}))
        else:
            reply = {"content": "Answer: 1", "tool_calls": []}
        for call in reply["tool_calls"]:
            del call["id"]
        return strictly(request) or reply | {"reasoning_content": "Let me see."}

    verdict, _ = drive(next(task for task in tasks if len(task["turns"]) > 1), model)
    assert verdict["finished"], verdict


def test_a_request_that_outlasts_its_run_is_not_sent_again(world, task, monkeypatch):
    is_over = threading.Event()

    def replies():
        is_over.wait()
        yield from [503] * 7

    with scripted_model(replies()) as (variables, requests):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        agent, run = ChatAgent("m", ModelOptions()), world.start(task["id"], max_tools=2)
        run.list_tools()  # the first listing may be slow
        with pytest.raises(TimeoutError):
            agent.attempt(None, time.monotonic() + 3)(run)
        is_over.set()
    assert len(requests) == 1
