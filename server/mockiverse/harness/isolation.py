"""Decides whether an agent's runs are isolated, and puts a command in its sandbox."""

import os
from pathlib import Path

from mockiverse.core.home import Home
from mockiverse.core.settings import Settings
from mockiverse.harness.agents.agent import Agent
from mockiverse.harness.agents.command import CommandAgent
from mockiverse.harness.control import ControlClient
from mockiverse.harness.sandbox import Sandbox, SandboxError, erase_command_line
from mockiverse.importers.originals import originals_of
from mockiverse.runs.isolation import private_paths


def isolate(agent: Agent, control: ControlClient, settings: Settings) -> str | None:
    """Put a `command:` agent in a sandbox. Returns the reason if it is still not isolated."""
    if not isinstance(agent, CommandAgent):
        return None
    erase_command_line()
    # With --server, the server may have another home and store than the runner.
    server_paths, exposure = control.isolation()
    hidden = [*private_paths(settings), *server_paths]
    homes = {Home(path.parent) for path in hidden if path.name == "databases"}
    originals = [original for home in homes for original in originals_of(home)]
    hidden += [original for original in originals if isinstance(original, Path)]
    variables = []
    if any(isinstance(url, str) and url.startswith("postgres") for url in originals):
        hidden.append(Path(os.environ.get("PGPASSFILE") or Path.home() / ".pgpass"))
        variables.append("PGPASSWORD")
    try:
        agent.confine(Sandbox(hidden), variables)
    except SandboxError as error:
        return str(error)
    agent.is_isolated = exposure is None
    return exposure
