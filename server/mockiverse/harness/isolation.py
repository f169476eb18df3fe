"""Decides whether an agent's runs are isolated, and puts a command in its sandbox."""

from mockiverse.core.settings import Settings
from mockiverse.harness.agents.agent import Agent
from mockiverse.harness.agents.command import CommandAgent
from mockiverse.harness.control import Control
from mockiverse.harness.sandbox import Sandbox, SandboxError, erase_command_line
from mockiverse.runs.isolation import private_paths


def isolate(agent: Agent, control: Control, settings: Settings) -> str | None:
    """Returns why a command's runs are not isolated, if they are not."""
    if not isinstance(agent, CommandAgent):
        return None
    erase_command_line()
    # With --server, the server may have another home and store than the runner.
    servers_paths, exposure = control.isolation()
    try:
        agent.confine(Sandbox([*private_paths(settings), *servers_paths]))
    except SandboxError as error:
        return str(error)
    agent.is_isolated = exposure is None
    return exposure
