"""A LangGraph agent over MCP, as a `command:` agent. It has an environment of its own:

python -m venv langgraph-env
langgraph-env/bin/pip install -r examples/langgraph_agent/requirements.txt
mockiverse run --limit 10 --max-tools 128 \\
    --agent 'command:langgraph-env/bin/python examples/langgraph_agent/agent.py MODEL'
"""

import asyncio
import json
import sys

import httpx
from langchain_core.messages import convert_to_openai_messages
from langchain_mcp_adapters.client import MultiServerMCPClient
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

PROMPT = "Answer with the tools."


async def answer(turn, model_name):
    client = MultiServerMCPClient({"run": {"transport": "http", "url": turn["mcp_url"]}})
    # The runner submits what this program prints.
    tools = [tool for tool in await client.get_tools() if tool.name != "submit_answer"]
    model = ChatOpenAI(model=model_name).bind_tools(tools)

    async def think(state):
        return {"messages": [await model.ainvoke(state["messages"])]}

    graph = StateGraph(MessagesState)
    graph.add_node("think", think)
    graph.add_node("tools", ToolNode(tools, handle_tool_errors=True))
    graph.add_edge(START, "think")
    graph.add_conditional_edges("think", tools_condition)
    graph.add_edge("tools", "think")

    messages = [("system", f"{PROMPT} {turn['instructions'] or ''}")]
    for earlier in turn["history"]:
        messages += [("user", earlier["question"]), ("assistant", str(earlier["answer"]))]
    messages.append(("user", turn["question"]))
    state = await graph.compile().ainvoke({"messages": messages}, {"recursion_limit": 60})
    new = state["messages"][len(messages) - 1 :]
    used = [m.usage_metadata for m in new if m.type == "ai" and m.usage_metadata]
    usage = {
        "input_tokens": sum(u["input_tokens"] for u in used),
        "cached_tokens": sum(u.get("input_token_details", {}).get("cache_read", 0) for u in used),
        "output_tokens": sum(u["output_tokens"] for u in used),
    }
    attachment = {"messages": convert_to_openai_messages(new), "usage": usage if used else None}
    httpx.post(f"{turn['run_url']}/messages", json=attachment)
    return new[-1].text


print(asyncio.run(answer(json.load(sys.stdin), sys.argv[1])))
