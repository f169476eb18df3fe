"""A Pydantic AI agent over MCP, as a `command:` agent. It has an environment of its own:

python -m venv pydantic-env
pydantic-env/bin/pip install -r examples/pydantic_ai_agent/requirements.txt
mockiverse run --limit 10 --max-tools 128 \\
    --agent 'command:pydantic-env/bin/python examples/pydantic_ai_agent/agent.py MODEL'
"""

import json
import sys

import httpx2
import pydantic_ai
from pydantic_ai import Agent, ModelRequest, ModelResponse, TextPart
from pydantic_ai.mcp import MCPToolset
from pydantic_ai.models.openai import OpenAIChatModel

PROMPT = "Answer with the tools."

pydantic_ai.BANNER_ENABLED = False


def as_chat(message):
    """One of Pydantic AI's messages, as those of Chat Completions."""
    if isinstance(message, ModelResponse):
        calls = [
            {"id": call.tool_call_id, "function": {"name": call.tool_name, "arguments": call.args}}
            for call in message.tool_calls
        ]
        yield {"role": "assistant", "content": message.text, "tool_calls": calls}
        return
    for part in message.parts:
        if part.part_kind == "user-prompt":
            yield {"role": "user", "content": part.content}
        elif part.part_kind in ("tool-return", "retry-prompt"):
            content = part.content if isinstance(part.content, str) else json.dumps(part.content)
            yield {"role": "tool", "tool_call_id": part.tool_call_id, "content": content}


def answer(turn, model_name):
    # The runner submits what this program prints.
    tools = MCPToolset(turn["mcp_url"]).filtered(lambda _, tool: tool.name != "submit_answer")
    agent = Agent(
        OpenAIChatModel(model_name),
        instructions=f"{PROMPT} {turn['instructions'] or ''}",
        toolsets=[tools],
        retries=10,
    )
    earlier = []
    for asked in turn["history"]:
        earlier += [
            ModelRequest.user_text_prompt(asked["question"]),
            ModelResponse([TextPart(str(asked["answer"]))]),
        ]
    result = agent.run_sync(turn["question"], message_history=earlier)
    attachment = {
        "messages": [each for message in result.new_messages() for each in as_chat(message)],
        "usage": {
            "input_tokens": result.usage.input_tokens,
            "cached_tokens": result.usage.cache_read_tokens,
            "output_tokens": result.usage.output_tokens,
        },
    }
    httpx2.post(f"{turn['run_url']}/messages", json=attachment)
    return result.output


print(answer(json.load(sys.stdin), sys.argv[1]))
