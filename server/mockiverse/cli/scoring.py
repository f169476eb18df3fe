"""`score`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from mockiverse.cli.options import HomeOption, JsonOption, PricesOption, TraceStoreOption
from mockiverse.cli.output import print_json, progress
from mockiverse.core.errors import InputError
from mockiverse.core.settings import Settings

if TYPE_CHECKING:
    from mockiverse.scoring.reader import AnswerReader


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
    reader: Annotated[
        str | None,
        Option(metavar="openai:MODEL", help="Have this model read the unreadable answers."),
    ] = None,
    prices: PricesOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Score runs from their traces, and explain each failure. Needs no server."""
    import orjson

    from mockiverse.cli.report import print_report, print_verdict
    from mockiverse.core.files import write_whole
    from mockiverse.core.prices import read_prices
    from mockiverse.scoring import metrics as summing
    from mockiverse.scoring.comparison import compare as compare_runs
    from mockiverse.scoring.junit import junit_xml
    from mockiverse.scoring.scorer import Scorer
    from mockiverse.scoring.spending import priced

    if run and label:
        raise InputError("Give --label or --run, not both.")
    if compare and not (label or run):
        raise InputError("--compare needs the --label of the newer runs.")
    new_prices = read_prices(prices) if prices else None
    with (
        closing(
            Scorer(Settings(home=home, trace_store=trace_store), _reader(reader, home))
        ) as scorer,
        progress("Scoring"),
    ):
        verdicts = [scorer.score_run(run)] if run else scorer.score_label(label)
        verdicts = [priced(verdict, new_prices) for verdict in verdicts]
        metrics = summing.summarise(verdicts)
        before = scorer.score_label(compare) if compare else None
        if before:
            metrics["comparison"] = compare_runs(before, verdicts)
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


def _reader(name: str | None, home: Path | None) -> "AnswerReader | None":
    if name is None:
        return None
    from mockiverse.core.home import Home
    from mockiverse.harness.reading_model import load_reader

    return load_reader(name, Home.locate(home))
