"""An agent that is a shell command, started once for each turn.

Every `MOCKIVERSE_` variable but the run's three URLs is removed from its environment. A command
whose first word is no program is refused before any run. A crash is reported with the last line of
its standard error. At the time limit, it is killed with all that it started.
"""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import IO

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.values import to_json
from mockiverse.harness.agents.agent import Agent, AgentError, Attempt
from mockiverse.harness.sandbox import Sandbox
from mockiverse.sdk.turns import DECLINE, Turn
from mockiverse.tasks.records import Task

_FIRST_WORD = re.compile(r"\s*([\w./+-]+)(?:\s+[^\s(]|\s*$)")


class CommandAgent(Agent):
    """Runs a shell command for each turn, in a sandbox if `confine` has been called."""

    def __init__(self, command: str) -> None:
        _check_program(command)
        self._sandbox: Sandbox | None = None
        self._hidden_prefixes: tuple[str, ...] = ("MOCKIVERSE_",)
        self._command = command
        self._running: set[subprocess.Popen[bytes]] = set()

    def confine(self, sandbox: Sandbox, hidden_variables: Iterable[str]) -> None:
        self._sandbox = sandbox
        self._hidden_prefixes += tuple(hidden_variables)

    def attempt(self, task: Task, deadline: float) -> Attempt:
        return lambda turn: self._answer(turn, deadline)

    def close(self) -> None:
        for process in list(self._running):
            _kill(process)

    def _answer(self, turn: Turn, deadline: float) -> object:
        variables = {k: v for k, v in os.environ.items() if not k.startswith(self._hidden_prefixes)}
        variables |= {"MOCKIVERSE_RUN_URL": turn.run_url, "MOCKIVERSE_MCP_URL": turn.mcp_url}
        variables["MOCKIVERSE_HTTP_URL"] = turn.http_url
        # Not pipes: a background process that the command leaves running would hold them open.
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as log:
            process = subprocess.Popen(
                self._command,
                shell=True,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=log,
                env=variables,
                start_new_session=True,
                preexec_fn=self._sandbox.enter if self._sandbox else None,
            )
            self._running.add(process)
            try:
                process.communicate(to_json(dict(turn)) + b"\n", deadline - time.monotonic())
            finally:
                _kill(process)
                self._running.discard(process)
            if process.returncode:
                raise AgentError(f"it exited with {process.returncode}. {_last_line(log)}".strip())
            output.seek(0)
            printed = output.read(limits.BODY_BYTES + 1)
        is_decline = b"".join(printed.split()) == to_json(DECLINE)
        return DECLINE if is_decline else printed.decode(errors="replace").strip()


def _check_program(command: str) -> None:
    """Check that it exists before any run, since an agent can also exit with status 127."""
    word = _FIRST_WORD.match(command)
    if not word or os.name != "posix" or shutil.which(word[1]):
        return
    is_built_in = ["/bin/sh", "-c", 'command -v -- "$0"', word[1]]
    if "/" in word[1] or subprocess.run(is_built_in, capture_output=True).returncode:
        raise InputError(
            f"The agent's command cannot be run: {word[1]} is not found, or is not executable."
        )


def _last_line(log: IO[bytes]) -> str:
    log.seek(max(0, log.seek(0, os.SEEK_END) - 500))
    return log.read().decode(errors="replace").strip().rpartition("\n")[2]


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Kill the command's whole process group."""
    with suppress(ProcessLookupError, PermissionError):
        if os.name == "posix":
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
    process.wait()
