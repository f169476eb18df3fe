"""`run`."""

import signal
import sys
from collections import Counter
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import asdict
from functools import partial
from typing import Annotated

from typer import Exit, Option

from mockiverse.cli.options import (
    DEFAULT,
    DomainsOption,
    FaultsOption,
    HomeOption,
    JsonOption,
    KindsOption,
    LabelOption,
    LimitOption,
    MaxResultBytesOption,
    MaxToolsOption,
    PricesOption,
    QueryTimeoutOption,
    RetrieverOption,
    SuiteOption,
    SystemPromptOption,
    TraceStoreOption,
    split_commas,
)
from mockiverse.cli.output import (
    command_line,
    counting,
    each_in_parallel,
    print_json,
    printable,
    progress,
)
from mockiverse.core.clock import dated_label
from mockiverse.core.errors import InputError
from mockiverse.core.names import counted
from mockiverse.core.settings import Settings

_AGENTS = (
    "openai:MODEL (a model at OPENAI_BASE_URL, with OPENAI_API_KEY), "
    "python:module:function, command:COMMAND, or a built-in agent: oracle (always "
    "right), lexical (matches keywords) or silent (does nothing)."
)
_SET_UP = ("not_started", "setup_error")


def run(
    agent: Annotated[str, Option(help=_AGENTS)],
    suite: SuiteOption = None,
    task: Annotated[
        list[str] | None, Option(metavar="ID", help="Only this task. Repeatable.")
    ] = None,
    domains: DomainsOption = None,
    kinds: KindsOption = None,
    limit: LimitOption = None,
    repeat: Annotated[int, Option(min=1, help="How many runs each task gets.")] = 1,
    label: LabelOption = None,
    resume: Annotated[
        bool,
        Option(
            "--resume",
            help="Continue --label, with the same --agent. This makes the runs that were "
            "interrupted, never started or met a set-up error. Any tasks that you choose "
            "are added to the label.",
        ),
    ] = False,
    server: Annotated[
        str | None,
        Option(
            metavar="URL",
            help="Use this running server instead of starting one. Its home must have the same "
            "tasks, and its store gets the traces.",
        ),
    ] = None,
    token: Annotated[
        str | None, Option(envvar="MOCKIVERSE_TOKEN", help="The token of --server.")
    ] = None,
    concurrency: Annotated[int, Option(min=1, max=1_000, help="How many runs at once.")] = 4,
    timeout: Annotated[
        float,
        Option(
            min=0.001, max=86_400, help="The seconds that one run may take, with all its turns."
        ),
    ] = 300,
    max_tools: MaxToolsOption = None,
    faults: FaultsOption = None,
    system_prompt: SystemPromptOption = None,
    temperature: Annotated[
        float | None, Option(min=0, help="Sent with each request of an openai: agent.")
    ] = None,
    seed: Annotated[
        int | None,
        Option(
            help="Sent with each request of an openai: agent. With --repeat, it may make the "
            "runs alike."
        ),
    ] = None,
    field: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=VALUE",
            help="Any other field of an openai: agent's requests, such as "
            "reasoning_effort=low. The value is JSON or a word. Repeatable.",
        ),
    ] = None,
    prices: PricesOption = None,
    no_sandbox: Annotated[
        bool,
        Option(
            "--no-sandbox",
            help="Let a command: agent read the home. Its runs are then not isolated.",
        ),
    ] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
    max_result_bytes: MaxResultBytesOption = DEFAULT.max_result_bytes,
    query_timeout: QueryTimeoutOption = DEFAULT.query_timeout,
) -> None:
    """Run an agent on tasks.

    This starts a private server, generates any built-in tasks that are missing, and records every
    call. Use `mockiverse score` afterwards. With no --limit or --domain, the default suite has
    thousands of tasks, so give a paid model a limit.

    An agent that crashes, times out or gives no answer fails that run, and the other runs continue.
    After a set-up error the exit code is 1, or 2 if the error stopped the runner.
    """
    from mockiverse.core.prices import read_prices
    from mockiverse.generation.built_in_suites import served_tasks, supply
    from mockiverse.harness.agents import load_agent
    from mockiverse.harness.agents.model_options import ModelOptions
    from mockiverse.harness.child_server import child_server
    from mockiverse.harness.control import ControlClient
    from mockiverse.harness.isolation import isolate
    from mockiverse.harness.runner import Runner, RunOutcome
    from mockiverse.runs.faults import read_faults
    from mockiverse.tasks.selection import Selection
    from mockiverse.tools.catalogues import Catalogues

    if resume and not label:
        raise InputError("--resume needs the --label to go on with.")
    if task and (suite or domains or kinds or limit):
        raise InputError(
            "--task names the tasks, so leave out --suite, --domain, --kind and --limit."
        )
    label = label or dated_label(agent.partition(":")[0])
    selection = Selection(
        suite, split_commas(task), split_commas(domains), tuple(kinds or ()), limit
    )
    settings = Settings(
        home=home,
        trace_store=trace_store,
        retriever=retriever,
        max_result_bytes=max_result_bytes,
        query_timeout=query_timeout,
    )
    catalogues = Catalogues(settings)
    model = ModelOptions.parse(system_prompt, field or (), temperature=temperature, seed=seed)
    options: dict[str, object] = {
        "label": label,
        "faults": faults and read_faults(faults),
        "prices": prices and read_prices(prices),
        "metadata": {"agent": agent, **model.as_metadata()},
    }
    outcomes: list[RunOutcome] = []
    # Treat SIGTERM and SIGHUP as Ctrl-C, so that the agents are stopped too.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) is not signal.SIG_IGN:  # nohup ignores SIGHUP
            signal.signal(stop, signal.default_int_handler)
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # a Python agent may print
        address = (server, token) if server else stack.enter_context(child_server(settings))
        control, driven = ControlClient(*address), load_agent(agent, model)
        with progress("Planning the runs", is_often_quick=True):
            spread = partial(each_in_parallel, "Generating tasks, by domain")
            # With nothing chosen, --resume goes on with what the label has planned.
            chosen = (
                [] if resume and selection == Selection() else supply(catalogues, selection, spread)
            )
            ids = [task.id for task in chosen]
            pending = control.plan(label, ids, repeat, resume=resume, agent=agent)
            if not no_sandbox and (reason := isolate(driven, control, settings)):
                print(printable(f"These runs are not isolated: {reason}."), file=sys.stderr)
            known = {task.id: task for task in chosen}
            known |= {task.id: task for task in served_tasks(catalogues, set(pending) - set(known))}
        tasks = [known[task_id] for task_id in pending]
        cap = min(filter(None, [max_tools, driven.max_tools]), default=None)
        options |= {"max_tools": cap, "isolated": driven.is_isolated}
        runner = Runner(control, driven, options, timeout)
        said: set[str | None] = set()
        try:
            with counting(f"Running {label}", len(tasks)) as advance:
                for outcome in stack.enter_context(closing(runner.run(tasks, concurrency))):
                    outcomes.append(outcome)
                    if outcome.ending in ("crashed", *_SET_UP) and outcome.reason not in said:
                        said.add(outcome.reason)
                        print(printable(f"{outcome.task_id}: {outcome.reason}"), file=sys.stderr)
                    advance()
        except (KeyboardInterrupt, InputError):
            advice = f"To go on, add --label {printable(label)} --resume"
            print(f"Stopped after {len(outcomes)} of {len(tasks)} runs. {advice}", file=sys.stderr)
            raise
    endings = Counter(outcome.ending for outcome in outcomes)
    if as_json:
        print_json({"label": label, "runs": [asdict(outcome) for outcome in outcomes]})
    else:
        counts = ", ".join(f"{n:,} {ending.replace('_', ' ')}" for ending, n in endings.items())
        print(f"{printable(label)}: {counts or 'nothing is left to run'}.")
        store = ["--trace-store", _shown(trace_store)] if trace_store else []
        print(f"Next: {printable(command_line('score', '--label', label, *store, home=home))}")
    if failed := sum(outcome.ending in _SET_UP for outcome in outcomes):
        advice = f"Once that is fixed, add --label {printable(label)} --resume"
        print(f"The set-up failed for {counted(failed, 'run')}. {advice}", file=sys.stderr)
        raise Exit(1)


def _shown(store: str) -> str:
    from mockiverse.core.database_urls import parse_url, without_secrets

    return store if store.startswith("sqlite:") else without_secrets(parse_url(store))
