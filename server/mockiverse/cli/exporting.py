"""`export sft`."""

import sys
from contextlib import ExitStack
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from mockiverse.cli.options import (
    DomainsOption,
    HomeOption,
    KindsOption,
    LimitOption,
    SuiteOption,
    SystemPromptOption,
    TraceStoreOption,
    split_commas,
)
from mockiverse.cli.output import counting, each_in_parallel, printable, progress
from mockiverse.core.errors import InputError
from mockiverse.core.names import counted
from mockiverse.core.settings import SHORTLIST_SIZE, Settings

app = Typer(help="Write training data.", no_args_is_help=True)

Format = StrEnum("Format", ["trl", "openai"])


@app.command()
def sft(
    suite: SuiteOption = None,
    domains: DomainsOption = None,
    kinds: KindsOption = None,
    limit: LimitOption = None,
    label: Annotated[
        str | None, Option(help="Export this label's passed runs, instead of a suite's gold calls.")
    ] = None,
    max_tools: Annotated[
        int, Option(min=1, help="How many tools an example lists, unless it needs more.")
    ] = SHORTLIST_SIZE,
    system_prompt: SystemPromptOption = None,
    format: Annotated[
        Format,
        Option(
            help="trl writes a call's arguments as an object, as chat templates expect. openai "
            "writes them as JSON text."
        ),
    ] = Format.trl,
    out: Annotated[
        Path | None, Option(help="The file to write. The default is standard output.")
    ] = None,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Write examples for supervised fine-tuning.

    Each line has the `messages` and `tools` of one task. The tasks' gold calls are run and scored
    outside your trace store. A scenario that has only checks is left out.

    An example lists the tools that it uses, any that it is right not to call, and then those that
    best match its questions. They keep the run's order, so a tool's position gives nothing away.

    With --label, a run keeps the model's own words if its attached messages have all its questions
    and calls. Otherwise, or if it made a malformed call, it is written from its trace, without
    malformed calls.
    """
    from mockiverse.core.files import opened_whole
    from mockiverse.core.values import to_json
    from mockiverse.generation.built_in_suites import supply
    from mockiverse.harness.training_data import ExampleOptions, example_of, gold_examples, has_gold
    from mockiverse.sdk.world import Mockiverse
    from mockiverse.tasks.selection import Selection
    from mockiverse.tools.catalogues import Catalogues

    selection = Selection(suite, (), split_commas(domains), tuple(kinds or ()), limit)
    if label and selection != Selection():
        raise InputError(
            "--label names the runs, so leave out --suite, --domain, --kind and --limit."
        )
    options = ExampleOptions(max_tools, system_prompt, arguments_as_text=format == Format.openai)
    with ExitStack() as stack:
        if label:
            runtime = stack.enter_context(Mockiverse(home, trace_store=trace_store)).runtime
            with progress("Scoring", is_often_quick=True):
                verdicts = runtime.scorer.score_label(label)
            passed = [verdict for verdict in verdicts if verdict.passed]
            examples = (example_of(runtime, verdict, options) for verdict in passed)
            count, left_out, why = len(passed), len(verdicts) - len(passed), "did not pass"
        else:
            spread = partial(each_in_parallel, "Generating tasks, by domain")
            with progress("Reading the tasks", is_often_quick=True):
                chosen = supply(Catalogues(Settings(home=home)), selection, spread)
            tasks = list(filter(has_gold, chosen))
            examples = gold_examples(home, tasks, options)
            count, left_out, why = len(tasks), len(chosen) - len(tasks), "had no gold"
        if not count:
            raise InputError(f"There is nothing to export: all {left_out:,} {why}.")
        file = stack.enter_context(opened_whole(out)) if out else sys.stdout.buffer
        advance = stack.enter_context(counting("Writing examples", count))
        for example in examples:
            file.write(to_json(example) + b"\n")
            advance()
    place = f" to {printable(out)}" if out else ""
    others = f" Left out: {left_out:,} that {why}." if left_out else ""
    print(f"Wrote {counted(count, 'example')}{place}.{others}", file=sys.stderr)
