"""A suite as a verifiers taskset, over HTTP and MCP. It has an environment of its own:

python -m venv verifiers-env
verifiers-env/bin/pip install -r examples/verifiers_taskset/requirements.txt
mockiverse tasks generate --domain crm
export MOCKIVERSE_VIEW_TOKEN=$(openssl rand -hex 16)
mockiverse serve & mockiverse view &
PATH=$PWD/verifiers-env/bin:$PATH PYTHONPATH=examples/verifiers_taskset \\
    vf-eval mockiverse-tasks --no-push -n 10 -m MODEL \\
    --client.base-url "$OPENAI_BASE_URL" --client.api-key-var OPENAI_API_KEY

The viewer lists the tasks and gives the rewards. Without --no-push, verifiers uploads the results.
"""

import os

import httpx
import verifiers.v1 as vf
from verifiers.v1.dialects.chat import message_to_wire

__all__ = ["MockiverseEnv", "MockiverseTaskset"]

PROMPT = "Answer with the tools."
VIEWER_TOKEN = {"Authorization": f"Bearer {os.environ['MOCKIVERSE_VIEW_TOKEN']}"}


class RunTools(vf.Toolset[vf.ToolsetConfig]):
    TOOL_PREFIX = None


class RunConfig(vf.TaskConfig):
    mcp_url: str | None = None


class RunTask(vf.Task[vf.TaskData, vf.State, RunConfig]):
    @classmethod
    def toolsets(cls, config):
        return [RunTools(vf.ToolsetConfig(url=config.mcp_url))] if config.mcp_url else []


class SuiteConfig(vf.TasksetConfig):
    suite: str = "default"
    viewer: str = "http://127.0.0.1:8001"
    task: RunConfig = RunConfig()


class MockiverseTaskset(vf.Taskset[RunTask, SuiteConfig]):
    def load(self):
        url, suite = f"{self.config.viewer}/api/tasks", {"suite": self.config.suite}
        listing = httpx.get(url, params=suite, headers=VIEWER_TOKEN).raise_for_status()
        for task in listing.json()["tasks"]:
            yield RunTask(vf.TaskData(id=task["id"], name=task["id"]), self.config.task)


class ServerConfig(vf.EnvConfig):
    server: str = "http://127.0.0.1:8000"
    label: str = "verifiers"
    # By default, verifiers gives the model a shell in a hosted sandbox.
    agent: vf.AgentConfig = vf.AgentConfig(
        harness={"id": "null"}, runtime=vf.SubprocessConfig(), max_turns=60
    )


class MockiverseEnv(vf.Env[ServerConfig]):
    async def run(self, task, agents):
        async with httpx.AsyncClient(base_url=self.config.server, timeout=120) as http:
            options = {"task": task.data.id, "label": self.config.label, "max_tools": 128}
            run = (await http.post("/runs", json=options)).raise_for_status().json()
            data = task.with_system_prompt(f"{PROMPT} {run['instructions'] or ''}").data
            async with agents.agent.interaction(
                RunTask(data, RunConfig(mcp_url=run["mcp_url"]))
            ) as dialogue:
                await converse(http, run["id"], dialogue)
            trace = dialogue.trace
            usage = trace.usage and {
                "input_tokens": trace.usage.input_tokens,
                "cached_tokens": trace.usage.cached_input_tokens,
                "output_tokens": trace.usage.completion_tokens,
            }
            messages = list(map(message_to_wire, trace.messages))
            await http.post(f"{run['url']}/messages", json={"messages": messages, "usage": usage})
            url = f"{self.config.taskset.viewer}/api/runs/{run['id']}/score"
            verdict = (await http.get(url, headers=VIEWER_TOKEN)).raise_for_status().json()
        if verdict["setup_error"]:
            raise RuntimeError(verdict["explanation"])
        trace.record_reward("passed", verdict["reward"])
        trace.record_metric("progress", verdict["progress"])


async def converse(http, run_id, dialogue):
    async def position():
        return (await http.get(f"/control/runs/{run_id}")).raise_for_status().json()

    while (before := await position())["question"]:
        reply = await dialogue.turn(before["question"])
        if reply.terminated:
            reason = f"verifiers stopped it: {dialogue.trace.stop_condition}."
            ending = {"reason": reason, "setup_error": bool(dialogue.trace.errors)}
            (await http.post(f"/control/runs/{run_id}/end", json=ending)).raise_for_status()
        elif await position() == before:  # or else the model has called submit_answer
            answer = {"answer": reply.last_reply}
            (await http.post(f"/runs/{run_id}/answer", json=answer)).raise_for_status()
