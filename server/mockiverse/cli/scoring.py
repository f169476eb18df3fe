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
    label: Annotated[
        str | None, Option(help="Score only this label's runs. The default is all.")
    ] = None,
    run: Annotated[str | None, Option(metavar="ID", help="Only this run.")] = None,
    compare: Annotated[
        str | None,
        Option(
            metavar="LABEL",
            help="Compare with this earlier label: the change in success, whether it is more "
            "than noise, and the tasks that were fixed and broke.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            help="Where to write the metrics. The default is metrics.json, or with --run no file."
        ),
    ] = None,
    junit: Annotated[
        Path | None, Option(help="Also write JUnit XML, with a case for each run.")
    ] = None,
    html: Annotated[
        Path | None,
        Option(
            help="Also write a report as one HTML file with no script. It has the charts, the "
            "comparison, and up to 500 failures of each mode, the first ten with their "
            "steps. It shows the right answers."
        ),
    ] = None,
    reader: Annotated[
        str | None,
        Option(
            metavar="openai:MODEL",
            help="Have this model extract the value from each unreadable answer. It sees the "
            "question, the format and the last 20,000 characters of the reply, and never "
            "the right answer. Its readings are cached in the home's .cache/readings. Do "
            "not train against such scores.",
        ),
    ] = None,
    prices: PricesOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
    trace_store: TraceStoreOption = None,
) -> None:
    """Score runs from their traces, and explain each failure.

    This needs no server. --prices replaces any prices that the scored runs were given, and the
    compared label keeps its own.
    """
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
