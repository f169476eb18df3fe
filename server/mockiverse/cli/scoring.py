"""`score` and `gate`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mockiverse.cli.options import HomeOption, JsonOption, TraceStoreOption
from mockiverse.cli.output import print_json, print_table, progress
from mockiverse.core.errors import InputError
from mockiverse.core.settings import Settings

_GATE_CONFIG = Path("rollout_gate_config.yaml")


def score(
    label: Annotated[str | None, Option(help="Only these runs. The default is all.")] = None,
    run: Annotated[str | None, Option(metavar="ID", help="Only this run.")] = None,
    compare: Annotated[
        str | None, Option(metavar="LABEL", help="List what was fixed and what broke since this.")
    ] = None,
    out: Annotated[
        Path | None, Option(help="The default is metrics.json, or with --run no file.")
    ] = None,
    junit: Annotated[Path | None, Option(help="Write JUnit XML to this file too.")] = None,
    html: Annotated[Path | None, Option(help="Write a report to this one file too.")] = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Score runs from their traces, and explain each failure. Needs no server."""
    import orjson

    from mockiverse.cli.report import print_report, print_verdict
    from mockiverse.core.files import write_whole
    from mockiverse.scoring import metrics as summing
    from mockiverse.scoring.junit import junit_xml
    from mockiverse.scoring.scorer import Scorer

    if run and label:
        raise InputError("Give --label or --run, not both.")
    if compare and not (label or run):
        raise InputError("--compare needs the --label of the newer runs.")
    with (
        closing(Scorer(Settings(home=home, trace_store=trace_store))) as scorer,
        progress("Scoring"),
    ):
        verdicts = [scorer.score_run(run)] if run else scorer.score_label(label)
        metrics = summing.summarise(verdicts)
        before = scorer.score_label(compare) if compare else None
        if before:
            metrics["comparison"] = summing.compare(before, verdicts)
        if html:
            from mockiverse.viewer.report import html_report

            write_whole(html, html_report(scorer, metrics, verdicts, before))
    if out or not run:
        write_whole(out or Path("metrics.json"), orjson.dumps(metrics, option=orjson.OPT_INDENT_2))
    if junit:
        write_whole(junit, junit_xml(verdicts))
    if len(metrics["labels"]) > 1:
        print("Note: these are the runs of several labels. --label scores one.", file=sys.stderr)
    if as_json:
        print_json(metrics)
    elif run:
        print_verdict(verdicts[0])
    else:
        print_report(metrics, verdicts, out or Path("metrics.json"))


def gate(
    metrics: Annotated[Path, Argument(help="What `score` wrote.")] = Path("metrics.json"),
    config: Annotated[Path | None, Option(help=f"The default is {_GATE_CONFIG}.")] = None,
    stage: Annotated[str, Option(help="A stage of that file.")] = "pilot",
    baseline: Annotated[
        Path | None, Option(help="The metrics of the release before, on the same tasks.")
    ] = None,
    as_json: JsonOption = False,
    _: HomeOption = None,
) -> None:
    """Pass or fail a release. Exits with 1 if it fails."""
    from mockiverse.core.home import Home
    from mockiverse.scoring.gate import checks, read_limits, read_metrics

    if config is None and not _GATE_CONFIG.exists():
        config = Home.built_in().root / "examples" / _GATE_CONFIG
        print(f"Note: there is no {_GATE_CONFIG} here, so {config} applies.", file=sys.stderr)
    limits = read_limits(config or _GATE_CONFIG, stage)
    made = list(checks(read_metrics(metrics), limits, read_metrics(baseline) if baseline else None))
    failed = [check.name for check in made if not check.passed]
    rollback = "drop_from_baseline" in failed
    if as_json:
        listed = [check._asdict() for check in made]
        print_json({"stage": stage, "passed": not failed, "rollback": rollback, "checks": listed})
    else:
        print_table(
            ["Check", "Value", "Limit", "Result"],
            ([c.name, _shown(c.value), c.limit, "ok" if c.passed else "FAILED"] for c in made),
        )
        print(f"\nThe {stage} gate {'fails' if failed else 'passes'}.{' Roll back.' * rollback}")
    if failed:
        raise Exit(1)


def _shown(value: object) -> str:
    if value is None:
        return "not measured"
    return f"{value:.4g}" if isinstance(value, float) else str(value)
