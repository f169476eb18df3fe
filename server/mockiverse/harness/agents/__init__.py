"""The agents that `run --agent` can name."""

from mockiverse.core.errors import InputError
from mockiverse.core.values import show
from mockiverse.harness.agents.agent import Agent
from mockiverse.harness.agents.command import CommandAgent
from mockiverse.harness.agents.function import FunctionAgent, load_function
from mockiverse.harness.agents.lexical import answer_lexically
from mockiverse.harness.agents.model_options import ModelOptions
from mockiverse.harness.agents.oracle import Oracle


def load_agent(name: str, options: ModelOptions) -> Agent:
    kind, _, rest = name.partition(":")
    if kind != "openai" and options != ModelOptions():
        raise InputError(
            "--system-prompt, --temperature, --seed and --field are only for an openai: agent."
        )
    if name == "oracle":
        return Oracle()
    if name == "silent":
        return FunctionAgent(lambda _: None)
    if name == "lexical":
        return FunctionAgent(answer_lexically)
    if kind == "python" and rest:
        return FunctionAgent(load_function(rest))
    if kind == "command" and rest.strip():
        return CommandAgent(rest)
    if kind == "openai" and rest:
        from mockiverse.harness.agents.chat import ChatAgent  # its client takes a second to load

        return ChatAgent(rest, options)
    raise InputError(
        f"There is no agent {show(name)}. Give openai:MODEL, python:module:function, "
        "command:COMMAND, oracle, silent or lexical."
    )
