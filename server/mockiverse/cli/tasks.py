"""`tasks generate`, `add`, `list`, `show` and `verify`."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from mockiverse.cli.options import (
    DEFAULT,
    DomainsOption,
    EncodingOption,
    HomeOption,
    JsonOption,
    Kind,
    KindsOption,
    RetrieverOption,
    split_commas,
)
from mockiverse.cli.output import (
    command_line,
    counting,
    each_in_parallel,
    print_json,
    print_table,
    printable,
    progress,
    subject,
)
from mockiverse.core.errors import InputError
from mockiverse.core.names import counted, listing
from mockiverse.core.settings import BUILT_IN_SUITES, DEFAULT_SUITE, HARD_SUITE, OWN_SUITE, Settings

if TYPE_CHECKING:
    from mockiverse.generation.audit import Problem
    from mockiverse.tasks.records import Task
    from mockiverse.tasks.suites import Copy

app = Typer(help="Make, read and check tasks.", no_args_is_help=True)

Split = StrEnum("Split", ["train", "test", "train-domains", "test-domains"])
ChainToolset = StrEnum("ChainToolset", ["slot", "sel"])

_SIZES = listing([f"{size} for {suite}" for suite, size in BUILT_IN_SUITES.items()])

SuiteOption = Annotated[str | None, Option("--suite", help="Only this suite.")]


@app.command()
def generate(
    suite: Annotated[
        str,
        Option(
            help="The suite to write. The suites actions and hard get action tasks, and any "
            "other gets questions, unless --kind says otherwise."
        ),
    ] = DEFAULT_SUITE,
    seed: Annotated[int, Option(help="The same seed, options and data give the same file.")] = 0,
    domains: DomainsOption = None,
    kinds: KindsOption = None,
    tables: Annotated[
        list[str] | None,
        Option(
            "--table",
            help="Only tasks that start from this table. Repeatable. By default, tables with "
            "many relations come up most.",
        ),
    ] = None,
    count: Annotated[
        int | None,
        Option(
            min=1,
            max=100_000,
            help=f"Tasks for each domain. The default is {_SIZES}. "
            "The kinds share it 34:26:14:16:10:25, in the order of --kind, and one that "
            "runs out leaves its share to the others.",
        ),
    ] = None,
    split: Annotated[
        Split | None,
        Option(
            help="train and test never share a turn's gold calls, whatever their seeds. "
            "train-domains and test-domains share no domain: about one in five is held "
            "out, by a hash of its name."
        ),
    ] = None,
    hard: Annotated[
        bool,
        Option(
            "--hard", help="Generate tasks like those of the suite hard, under the name of --suite."
        ),
    ] = False,
    toolset: Annotated[
        ChainToolset | None,
        Option(
            help="The tool set of chain tasks. The default is each in turn. One seed gives the "
            "same questions in both."
        ),
    ] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Generate verified tasks from a seed.

    This replaces the tasks that it generated earlier for the same suite and domains. Tasks that you
    wrote, edited or imported stay. Once you write to a built-in suite, `run` takes only the tasks
    that it holds.

    It works on one domain for each core, up to eight. It is safe to interrupt, since a file of
    tasks appears whole or not at all. It writes nothing to your trace store.
    """
    from mockiverse.generation import request
    from mockiverse.generation.built_in_suites import generate_checked
    from mockiverse.generation.listing import list_file
    from mockiverse.generation.splits import split_of_domain
    from mockiverse.generation.weights import domains_with
    from mockiverse.tasks.records import ALL_KINDS
    from mockiverse.tasks.suites import Suites, check_suite_name
    from mockiverse.tools.catalogues import Catalogues

    check_suite_name(suite)
    like = HARD_SUITE if hard else suite
    count = count or BUILT_IN_SUITES.get(like, BUILT_IN_SUITES[DEFAULT_SUITE])
    usual = request.GenerationRequest.for_suite(like, seed, count)
    wanted = [kind for kind in ALL_KINDS if kind in (kinds or usual.kinds)]
    side, _, by_domain = (split or "").partition("-")
    options: dict[str, Any] = {
        "split": None if by_domain else split,
        "tables": split_commas(tables),
    }
    options |= {"chain_toolsets": [toolset.value]} if toolset else {}
    order = replace(usual, suite=suite, kinds=wanted, **options)
    report: list[dict[str, Any]] = []
    catalogues = Catalogues(Settings(home=home))
    names = [catalogues.get(name).domain.name for name in dict.fromkeys(split_commas(domains))]
    names = names or catalogues.registry.names()
    if by_domain and not (names := [name for name in names if split_of_domain(name) == side]):
        raise InputError(f"None of these domains is in {split}. Name others, or none.")
    if tables:
        names = domains_with(order.tables, {n: catalogues.get(n).domain.schema() for n in names})
    suites, work = Suites(catalogues.home), partial(generate_checked, catalogues.settings)
    for name in names:
        suites.of_domain(suite, name)  # so that a file with a bad line is refused at once
    activity, jobs = f"Generating tasks for {subject(names)}", [(name, order) for name in names]
    results: Iterable[tuple[str, list[Task]]]
    if len(jobs) == 1:  # one domain can take long, so count its tasks
        with counting(activity, count) as advance:
            results = [work(jobs[0], advance)]
    else:
        results = each_in_parallel(activity, work, jobs)
    for name, tasks in results:
        if tasks:
            # `run` holds this lock to add to the default suite, which the user now owns.
            with catalogues.home.lock("task-supply"):
                kept = suites.replace(suite, name, "generate", tasks, seed)
                suites.growth_mark(suite).unlink(missing_ok=True)
            if not kept:  # these have just been checked, so it costs little to cache their listing
                list_file(catalogues.settings, suite, name)
            if kept:
                own = f"{counted(len(kept), 'task')} of your own"
                print(f"Note: kept {own} in {suites.path(suite, name)}.", file=sys.stderr)
        made = Counter(task.kind for task in tasks)
        by_kind: dict[str, int] = {kind: made[kind] for kind in (*wanted, *made)}
        report.append({"domain": name, "tasks": len(tasks), **by_kind})
        missing = [kind for kind in wanted if not made[kind] and not made["action"]]
        _explain_shortfall(name, missing, len(tasks), count)
    if not any(row["tasks"] for row in report):
        raise InputError("No task could be made, and nothing was written.")
    if as_json:
        print_json(report)
    else:
        shown = [kind for kind in ALL_KINDS if any(kind in row for row in report)]
        rows = [[row["domain"], row["tasks"], *(row.get(k, 0) for k in shown)] for row in report]
        print_table(["Domain", "Tasks", *shown], rows)


def _explain_shortfall(domain: str, missing: list[Any], made: int, wanted: int) -> None:
    if {"documents", "multisource"} & set(missing) and wanted >= len(Kind) - 1:
        advice = "They need columns marked `withheld` in its domain file."
        print(f"Note: {domain} has no documents or multisource tasks. {advice}", file=sys.stderr)
    if "action" in missing:
        advice = "They need write tools, or actions with `asked`; see docs/requests.md."
        print(f"Note: {domain} has no action tasks. {advice}", file=sys.stderr)
    if made < wanted:
        print(f"Note: {domain} has only enough for {made} sound tasks.", file=sys.stderr)


@app.command()
def add(
    file: Annotated[
        Path, Argument(help="Scenarios in YAML; or CSV, JSON or JSON Lines of questions.")
    ],
    domain: Annotated[
        str | None, Option(help="Whose tasks they are. The default is your only one that fits.")
    ] = None,
    suite: Annotated[str, Option(help="The suite to add to. Its tasks stay.")] = OWN_SUITE,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
) -> None:
    """Add your own scenarios, or questions about documents."""
    from mockiverse.importers.questions.document_tasks import add_questions
    from mockiverse.importers.questions.scenario_file import SCENARIO_SUFFIXES
    from mockiverse.importers.questions.scenario_tasks import add_scenarios

    with progress(f"Reading {printable(file)}") as report:
        settings = Settings(home=home, retriever=retriever)
        if file.suffix.lower() in SCENARIO_SUFFIXES:
            done = add_scenarios(settings, file, domain, suite, report)
        else:
            done = add_questions(settings, file, domain, suite, report, encoding)
    is_any = bool(done.added or done.updated or done.unchanged)
    if as_json:
        print_json(vars(done))
    else:
        rest = {
            "updated": len(done.updated),
            "already there": len(done.unchanged),
            "skipped": len(done.skipped),
        }
        counts = "".join(f", {count:,} {state}" for state, count in rest.items() if count)
        lines = [f"{counted(len(done.added), 'task')} added to the suite {suite}{counts}."]
        lines += [f"{skip['place']}: {skip['reason']}" for skip in done.skipped]
        lines += [f"Note: {note}" for note in done.notes]
        following = ["run", "--agent", "oracle", "--suite", suite, "--domain", done.domain]
        following += ["--retriever", retriever] if retriever != DEFAULT.retriever else []
        lines += [f"Next: {command_line(*following, home=home)}"] if is_any else []
        print("\n".join(map(printable, lines)))
    if not is_any:
        raise InputError("No task could be made, and nothing was written.")


@app.command("list")
def list_tasks(
    suite: SuiteOption = None,
    domains: DomainsOption = None,
    kinds: KindsOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List tasks, and say which are stale."""
    from mockiverse.core.home import Home
    from mockiverse.generation.listing import ListedTask, list_file
    from mockiverse.tasks.suites import Suites

    files, listed = Suites(Home.locate(home)).files(suite), list[ListedTask]()
    with progress("Checking the tasks", is_often_quick=True) as report:
        for done, file in enumerate(files):
            report(f"Checking the tasks: {done:,} of {len(files):,} files")
            listed += list_file(Settings(home=home), *file, _filter(domains, kinds))
    rows = [
        dict(zip(("id", "suite", "domain", "kind", "question"), facts, strict=True))
        | {"stale": problem.reason if problem and problem.is_stale else None}
        for *facts, problem in listed
    ]
    if as_json:
        print_json(rows)
    else:
        shown = [f"Stale: {row['stale']}" if row["stale"] else row["question"] for row in rows]
        cells = [[r["id"], r["suite"], r["kind"], s] for r, s in zip(rows, shown, strict=True)]
        print_table(["Task", "Suite", "Kind", "Question"], cells)
    for line in _set_up_errors([task.problem for task in listed]):
        print(printable(line), file=sys.stderr)


@app.command()
def show(
    task_id: Annotated[str, Argument(metavar="ID")],
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Show a task with its answers and its gold calls."""
    from mockiverse.core.home import Home
    from mockiverse.core.values import to_json
    from mockiverse.state.changes import change_line
    from mockiverse.tasks.suites import Suites

    task = Suites(Home.locate(home)).find(task_id)
    if as_json:
        print_json(task.model_dump())
        return
    lines = [f"{task.id}: {task.kind}, with {'+'.join(task.toolsets)}"]
    lines += [f"Instructions: {task.instructions}"] if task.instructions else []
    lines += [f"Tests: {', '.join(task.tests)}"] if task.tests else []
    for turn in task.turns:
        lines += ["", f"Question: {turn.question}", f"Format: {turn.answer_format}"]
        lines += [
            f"{n:>3}  {call.tool} {to_json(call.arguments).decode()}"
            for n, call in enumerate(turn.gold)
        ]
        lines += [f"The user knows: {to_json(turn.facts).decode()}"] if turn.facts else []
        lines += [f"Must not call: {', '.join(turn.must_not_call)}"] if turn.must_not_call else []
        lines += [f"Change: {change_line(change.model_dump())}" for change in turn.changes]
        lines += [f"Check: {check.sql}" for check in turn.checks]
        answer = (
            "decline"
            if turn.expect == "decline"
            else to_json("done" if turn.answer is None else turn.answer).decode()
        )
        lines += [f"Answer: {answer}{' in this order' * turn.ordered}"]
    print("\n".join(map(printable, lines)))


@app.command()
def verify(
    suite: SuiteOption = None,
    domains: DomainsOption = None,
    kinds: KindsOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
) -> None:
    """Check that tasks still give their answers.

    This replays each task's gold calls outside your trace store, and compares the result with the
    task's SQL. The exit code is 1 if a task fails or is stale.
    """
    from mockiverse.generation.audit import audit

    chosen = _chosen(home, suite, domains, kinds)
    if not chosen:
        raise InputError("There are no such tasks. `mockiverse tasks generate` makes some.")
    spread = partial(each_in_parallel, f"Replaying {len(chosen):,} tasks, by domain")
    problems = audit(Settings(home=home, retriever=retriever), chosen, verifies=True, spread=spread)
    found = [(task.id, p) for (task, _), p in zip(chosen, problems, strict=True) if p]
    verified = len(chosen) - len(found)
    if as_json:
        failed = [{"id": name, "problem": p.reason} for name, p in found if p.sort == "failed"]
        unready = [
            {"id": name, "problem": p.message, "stale": p.reason if p.is_stale else None}
            for name, p in found
            if p.sort != "failed"
        ]
        counts = {"tasks": len(chosen), "verified": verified}
        print_json(counts | {"failed": failed, "setup_errors": unready})
    else:
        lines = [
            f"{p.sort.title()}: {name}: {p.reason}" for name, p in found if p.sort != "unready"
        ]
        lines += [*_set_up_errors(problems), f"{verified:,} of {len(chosen):,} tasks verified."]
        print("\n".join(map(printable, lines)))
    if found:
        raise Exit(1)


def _set_up_errors(problems: list["Problem | None"]) -> list[str]:
    messages = Counter(p.message for p in problems if p and p.sort != "failed")
    return [f"Set-up error, for {n:,} of the tasks: {message}" for message, n in messages.items()]


def _chosen(
    home: Path | None, suite: str | None, domains: list[str] | None, kinds: list[Kind] | None
) -> list["Copy"]:
    from mockiverse.core.home import Home
    from mockiverse.tasks.suites import Suites

    is_wanted, stored = _filter(domains, kinds), Suites(Home.locate(home)).stored(suite)
    return [copy for copy in stored if is_wanted(copy.task.domain, copy.task.kind)]


def _filter(domains: list[str] | None, kinds: list[Kind] | None) -> Callable[[str, str], bool]:
    names = split_commas(domains)
    return lambda domain, kind: (not domains or domain in names) and (not kinds or kind in kinds)
