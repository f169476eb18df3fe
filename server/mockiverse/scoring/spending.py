"""What runs took in tokens, time and money."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, median

from mockiverse.core.prices import cost_of
from mockiverse.core.values import JsonObject
from mockiverse.scoring.verdict import Verdict

MEASURES = {
    "input_tokens": "Input tokens",
    "output_tokens": "Output tokens",
    "latency_seconds": "Latency, in seconds",
    "cost": "Cost",
}
"""The fields of a verdict that are summed up, with their titles."""


def priced(verdict: Verdict, prices: JsonObject | None) -> Verdict:
    if prices is None or verdict.input_tokens is None:
        return verdict
    tokens = verdict.input_tokens, verdict.cached_tokens or 0, verdict.output_tokens or 0
    return replace(verdict, cost=cost_of(prices, *tokens))


def spending(verdicts: Sequence[Verdict]) -> JsonObject:
    """Summary statistics for each measure that at least one run has."""
    return {
        name: {
            "runs": len(values),
            "total": sum(values),
            "mean": fmean(values),
            "median": median(values),
            "p95": sorted(values)[(95 * len(values) - 1) // 100],
        }
        for name in MEASURES
        if (values := _values(verdicts, name))
    }


def spending_change(before: Sequence[Verdict], after: Sequence[Verdict]) -> JsonObject:
    """The mean of each measure that both sides have."""
    old, new = spending(before), spending(after)
    return {
        name: {"before": old[name]["mean"], "after": new[name]["mean"]}
        for name in new
        if name in old
    }


def amount(value: float) -> str:
    """`1,204`, `12.5` or `0.000315`."""
    if value >= 100 or value == round(value):
        return f"{value:,.0f}"
    return f"{float(f'{value:.3g}'):.10f}".rstrip("0").rstrip(".")


def _values(verdicts: Sequence[Verdict], name: str) -> list[float]:
    return [value for verdict in verdicts if (value := getattr(verdict, name)) is not None]
