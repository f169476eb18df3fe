"""An agent of the OpenAI Agents SDK over MCP, as a `command:` agent, in an environment of its own:

python -m venv agents-env
agents-env/bin/pip install -r examples/openai_agents/requirements.txt
mockiverse run --limit 10 --max-tools 128 \\
    --agent 'command:agents-env/bin/python examples/openai_agents/agent.py MODEL'
"""

import asyncio
import json
import sys

import httpx2
from agents import Agent, OpenAIChatCompletionsModel, RunConfig, Runner, set_tracing_disabled
from agents.mcp import MCPServerStreamableHttp, create_static_tool_filter
from agents.models.chatcmpl_converter import Converter
from openai import AsyncOpenAI

PROMPT = "Answer with the tools."

set_tracing_disabled(True)  # or the SDK uploads every run


async def answer(turn, model_name):
    earlier = []
    for asked in turn["history"]:
        earlier += [
            {"role": "user", "content": asked["question"]},
            {"role": "assistant", "content": str(asked["answer"])},
        ]
    async with MCPServerStreamableHttp(
        {"url": turn["mcp_url"]},
        client_session_timeout_seconds=60,
        cache_tools_list=True,
        # The runner submits what this program prints.
        tool_filter=create_static_tool_filter(blocked_tool_names=["submit_answer"]),
    ) as tools:
        agent = Agent(
            name="agent",
            instructions=f"{PROMPT} {turn['instructions'] or ''}",
            model=OpenAIChatCompletionsModel(model_name, AsyncOpenAI()),
            mcp_servers=[tools],
        )
        result = await Runner.run(
            agent,
            [*earlier, {"role": "user", "content": turn["question"]}],
            max_turns=30,
            run_config=RunConfig(tool_not_found_behavior="return_error_to_model"),
        )
    used = result.context_wrapper.usage
    attachment = {
        "messages": Converter.items_to_messages(result.to_input_list()[len(earlier) :]),
        "usage": {
            "input_tokens": used.input_tokens,
            "cached_tokens": used.input_tokens_details.cached_tokens,
            "output_tokens": used.output_tokens,
        },
    }
    httpx2.post(f"{turn['run_url']}/messages", json=attachment)
    return result.final_output


print(asyncio.run(answer(json.load(sys.stdin), sys.argv[1])))
