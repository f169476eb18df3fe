"""Decides whether an agent's runs are isolated, and puts a command in its sandbox."""

from mockiverse.core.settings import Settings
from mockiverse.harness.agents.agent import Agent
from mockiverse.harness.agents.command import CommandAgent
from mockiverse.harness.control import ControlClient
from mockiverse.harness.sandbox import Sandbox, SandboxError, erase_command_line
from mockiverse.runs.isolation import private_paths


def isolate(agent: Agent, control: ControlClient, settings: Settings) -> str | None:
    """Put a `command:` agent in a sandbox. Returns the reason if it is still not isolated."""
    if not isinstance(agent, CommandAgent):
        return None
    erase_command_line()
    # With --server, the server may have another home and store than the runner.
    server_paths, exposure = control.isolation()
    try:
        agent.confine(Sandbox([*private_paths(settings), *server_paths]))
    except SandboxError as error:
        return str(error)
    agent.is_isolated = exposure is None
    return exposure
