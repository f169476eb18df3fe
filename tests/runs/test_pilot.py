"""The pilot endpoint, as a chat client meets it."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mcp import StdioServerParameters

from mockiverse.harness.agents.oracle import follow_gold
from mockiverse.tasks.records import Task
from tests.support.needs import ROOT, on_both_stores
from tests.support.processes import cli, environment, serving
from tests.support.transports import mcp_client


class InRun:
    def __init__(self, client, run_id):
        self.client, self.run_id = client, run_id

    def call(self, tool, arguments):
        return self.client.call(
            "call_tool", run_id=self.run_id, name=tool, arguments=json.dumps(arguments)
        )


def test_one_unchanged_configuration_gives_a_scored_pilot_from_a_fresh_home(tmp_path):
    (entry,) = json.loads((ROOT / "examples/mcp_client.json").read_text())["mcpServers"].values()
    home = tmp_path / "home"
    server = StdioServerParameters(
        command=str(Path(sys.executable).with_name(entry["command"])),
        args=entry["args"],
        env=environment(MOCKIVERSE_HOME=home),
    )
    with mcp_client(server) as client:
        tools = client.list()
        assert [tool["name"] for tool in tools] == [
            "next_task",
            "search_tools",
            "call_tool",
            "submit_answer",
        ]
        while not (given := client.call("next_task"))["done"]:
            lines = [
                line
                for path in home.glob("tasks/*/*.jsonl")
                for line in path.read_bytes().splitlines()
            ]
            tasks = {task.turns[0].question: task for task in map(Task.model_validate_json, lines)}
            run_id, question = given["run_id"], given["question"]
            task = tasks[question.partition("\n\n")[0]]
            found = client.call("search_tools", run_id=run_id, query=question)["tools"]
            assert ("get_data" in [tool["name"] for tool in found]) == (task.kind == "chain")
            for turn in task.turns:
                assert question.startswith(turn.question)
                answer = follow_gold(InRun(client, run_id), turn)
                sent = answer if turn.answer is None else {"answer": json.dumps(answer)}
                question = client.call("submit_answer", run_id=run_id, **sent)["next_question"]
        assert (given["unanswered"], client.list()) == ([], tools)
    assert "my-chat: 10 of 10 runs passed" in cli(home, "score", cwd=tmp_path).stdout


@on_both_stores
def test_no_task_is_given_twice_and_those_left_open_fail(task_home, world):
    with serving(task_home, "--workers=2") as http:
        url = str(http.base_url.join("/pilot/a chat/mcp?limit=6&suite=mixed"))

        def take(_):
            with mcp_client(url) as client:
                return client.call("next_task")

        with ThreadPoolExecutor(4) as pool:
            given = list(pool.map(take, range(4)))
        assert len({task["question"] for task in given}) == 4
        assert world.score("a chat")["unfinished_runs"] == 6
        with mcp_client(url) as client:
            run_id = given[0]["run_id"]
            assert (
                client.refusal("call_tool", run_id=run_id, name="made_up")["code"] == "unknown_tool"
            )
            assert client.refusal("search_tools", run_id="run_0")["code"] == "unknown_run"
            last = [client.call("next_task") for _ in range(3)][-1]
            assert (last["done"], len(last["unanswered"])) == (True, 6)
        assert http.post("/pilot/x/mcp?limit=none", json={}).status_code == 400
    metrics = world.score("a chat")
    assert (metrics["planned_runs"], metrics["hallucinated_tool_count"]) == (6, 1)
