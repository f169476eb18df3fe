"""`openenv`."""

from typing import Annotated

from typer import Option

from mockiverse.cli.options import (
    AllowedHostsOption,
    DomainsOption,
    FaultsOption,
    HomeOption,
    HostOption,
    KindsOption,
    LabelOption,
    LimitOption,
    MaxToolsOption,
    SuiteOption,
    TraceStoreOption,
    split_commas,
)
from mockiverse.cli.output import printable
from mockiverse.cli.serving import name_in_a_url
from mockiverse.core.clock import dated_label
from mockiverse.core.names import counted
from mockiverse.core.settings import Settings


def openenv(
    suite: SuiteOption = None,
    domains: DomainsOption = None,
    kinds: KindsOption = None,
    limit: LimitOption = None,
    label: LabelOption = None,
    max_tools: MaxToolsOption = None,
    faults: FaultsOption = None,
    host: HostOption = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    allowed_host: AllowedHostsOption = None,
    token: Annotated[
        str | None, Option(envvar="MOCKIVERSE_TOKEN", help="Ask every client for this.")
    ] = None,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Serve tasks and rewards in OpenEnv's protocol.

    The WebSocket is at /ws, beside /health, /metadata and /schema. A connection has one episode at
    a time. reset() takes the next task, or a task_id or a seed, and gives the question and the
    instructions. state() gives the run_id and the task_id.

    step() takes {"type": "list_tools"}, which gives tools; {"type": "call_tool", "tool_name": ...,
    "arguments": ...}, which gives a result; or {"type": "answer", "answer": ...}, which gives the
    next question, or null.

    The reward is 0 until the episode is done. It is then the verdict's reward, or null after a
    set-up error, and that step's metadata is the whole verdict. An episode that is left by a reset
    or a disconnection fails.

    A verdict may reveal the right answer, so give this address to the trainer and never to the
    agent.
    """
    from contextlib import closing

    from mockiverse.api.access import AccessGuard
    from mockiverse.api.server import listen, serve_websockets
    from mockiverse.integrations.openenv import openenv_app
    from mockiverse.runs.faults import read_faults
    from mockiverse.sdk.async_world import AsyncMockiverse
    from mockiverse.sdk.episode import RunOptions

    label, own_name = label or dated_label("openenv"), name_in_a_url(host)
    options = RunOptions(label=label, max_tools=max_tools, faults=faults and read_faults(faults))
    listener, world = listen(host, port), AsyncMockiverse(home, trace_store=trace_store)
    with closing(world.runtime):
        tasks = world.runtime.tasks(suite, split_commas(domains), kinds or (), limit)
        access = Settings(allowed_hosts=(own_name, *split_commas(allowed_host)), token=token)
        url = f"http://{own_name}:{listener.getsockname()[1]}"
        print(f"Serving {counted(len(tasks), 'task')} for OpenEnv at {url}", flush=True)
        print(f"Runs get the label {printable(label)}. Ctrl+C stops the server.", flush=True)
        serve_websockets(AccessGuard(openenv_app(world, tasks, options), access), listener)
