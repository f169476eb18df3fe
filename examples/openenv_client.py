"""Plays episodes with OpenEnv's own client and any Chat Completions model:

mockiverse openenv --limit 10 --max-tools 128 &
python -m venv openenv-env
openenv-env/bin/pip install openenv==0.10.0
openenv-env/bin/python examples/openenv_client.py http://127.0.0.1:8000 MODEL [TASK_ID ...]
"""

import json
import sys

from openai import OpenAI
from openenv import GenericEnvClient

PROMPT = "Answer with the tools."
MAX_REPLIES = 60


def as_function(tool):
    function = {"name": tool["name"], "description": tool["description"]}
    return {"type": "function", "function": function | {"parameters": tool["input_schema"]}}


def play(env, model, task_id):
    step = env.reset(task_id=task_id)
    messages = [
        {"role": "system", "content": f"{PROMPT} {step.observation['instructions'] or ''}"},
        {"role": "user", "content": step.observation["question"]},
    ]
    listed = env.step({"type": "list_tools"}).observation["tools"]
    tools = [as_function(tool) for tool in listed if tool["name"] != "submit_answer"]
    client = OpenAI()
    for _ in range(MAX_REPLIES):
        completion = client.chat.completions.create(model=model, messages=messages, tools=tools)
        reply = completion.choices[0].message
        messages.append(reply.model_dump(exclude_none=True))
        for call in reply.tool_calls or ():
            name, arguments = call.function.name, call.function.arguments
            step = env.step({"type": "call_tool", "tool_name": name, "arguments": arguments})
            result = json.dumps(step.observation["result"])
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
        if not reply.tool_calls:
            step = env.step({"type": "answer", "answer": reply.content})
            messages.append({"role": "user", "content": step.observation["question"]})
        if step.done:
            break
    return {"run_id": env.state()["run_id"], "reward": step.reward}


url, model, *task_ids = sys.argv[1:]
with GenericEnvClient(base_url=url).sync() as env:
    for task_id in task_ids or [None]:
        print(json.dumps(play(env, model, task_id)))
