"""SLOT chains over stdio. Each has values of its own, so that no step has been made before."""

import random
import statistics
import sys
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle, islice

from benchmarks.processes import megabytes
from benchmarks.speed.bench import Row


@dataclass(frozen=True)
class Table:
    domain: str
    universe: str
    vakras_ids: tuple[str, str]
    """Two for the same table. VAKRA frees its handles only on a switch from one to another."""
    number: str
    middle: float
    text: str


JOIN = Table(
    "superhero",
    "superhero,hero_power,superpower",
    ("7a1c36ae40bb-39393a78f994", "7a1c36ae40bb-39797ed4703d"),
    number="superhero_id",
    middle=375,
    text="superhero_full_name",
)
MILLION = Table(
    "language_corpus",
    "words",
    ("043b80387051-0d5ac6d78bb2", "043b80387051-001cfdce38e5"),
    number="amount",
    middle=500,
    text="reference",
)


def keep(key, condition, value):
    return {"key_name": key, "condition": condition, "value": value}


class Chains:
    """One server's chains: the times by step, the memory after each, and what its filter kept."""

    def __init__(self, client, table, universes):
        self._client, self._table, self._universes = client, table, cycle(universes)
        self._draw, self._times = random.Random(0), defaultdict(list)
        self.memory, self.kept = [], []

    def _step(self, name, tool, source=None, **arguments):
        arguments |= {"data_label": source["handle"]} if source else {}
        result, milliseconds = self._client.timed_call(tool, **arguments)
        self._times[name].append(milliseconds)
        return result

    def run(self, count):
        step, number, draw = self._step, self._table.number, self._draw
        for universe in islice(self._universes, count):
            whole = step("load", "get_data", tool_universe_id=universe)
            bound = self._table.middle * draw.uniform(0.9, 1.1)
            half = step("filter", "filter_data", whole, **keep(number, "greater_than", bound))
            # A filter that keeps every row, so that the sort is of a table that is new as well.
            every = step("", "filter_data", whole, **keep(number, "greater_than", -bound))
            key = draw.choice([number, self._table.text])
            step("sort", "sort_data", every, key_name=key, ascending=draw.random() < 0.5)
            self.memory.append(megabytes(self._client.pid))
            self.kept.append(half["num_records"])

    def figures(self):
        medians = {step: statistics.median(self._times[step]) for step in ("filter", "sort")}
        peak = megabytes(self._client.pid, "VmHWM")
        return medians | {"load": self._times["load"][0], "peak": peak}


def _on_both(bench, table, rounds, vakras_share):
    """We run 200 chains, and VAKRA so many after each round of those."""
    with ExitStack() as stack:
        client = stack.enter_context(bench.ours_on_stdio(table.domain, "slot"))
        ours, theirs = Chains(client, table, [table.universe]), None
        if bench.options.vakra_slot:
            client = stack.enter_context(bench.vakra_slot(table.domain))
            theirs = Chains(client, table, table.vakras_ids)
        for _ in range(rounds):
            ours.run(200 // rounds)
            if theirs:
                theirs.run(vakras_share)
        if theirs and theirs.kept != ours.kept[: len(theirs.kept)]:
            sys.exit(f"The filters kept {ours.kept} rows here, and {theirs.kept} in VAKRA.")
        return ours.figures(), theirs.figures() if theirs else {}, ours.memory


def on_a_join(bench):
    ours, theirs, _ = _on_both(bench, JOIN, rounds=10, vakras_share=10)
    for step in ("filter", "sort"):
        work = f"{step.capitalize()} a join of 5,825 rows"
        yield Row(work, "ms", ours[step], "VAKRA", theirs.get(step), 10)


def on_a_million_rows(bench):
    ours, theirs, memory = _on_both(bench, MILLION, rounds=2, vakras_share=1)
    for work, name, unit, target in (
        ("Filter a million rows", "filter", "ms", 100),
        ("Sort a million rows", "sort", "ms", 100),
        ("Load them first", "load", "ms", 1),
        ("Peak memory for those", "peak", "MB", 2),
    ):
        yield Row(work, unit, ours[name], "VAKRA", theirs.get(name), target)
    yield Row("Memory after 200 chains", "MB", memory[-1], "After 10", memory[9], 0.9)


def _other_steps(draw):
    digit = f"{draw.randrange(16):x}"
    return {
        "Mean": ("aggregate_data", {"key_name": "amount", "aggregation_operation": "mean"}),
        "Retrieve the top five": ("retrieve_data", {"key_name": ["id", "city"], "limit": 5}),
        "Filter with `contains`": ("filter_data", keep("reference", "contains", digit)),
        "Filter with `like`": ("filter_data", keep("reference", "like", f"r-%{digit}%")),
        "Year of a date": (
            "transform_data",
            {"key_name": "order_date", "operation_type": "datetime"},
        ),
        "Position of the maximum": (
            "aggregate_data",
            {"key_name": "quantity", "aggregation_operation": "argmax"},
        ),
    }


def other_steps(bench):
    """Each follows two filters and two sorts, which keep over 90% of the million rows."""
    draw, times = random.Random(0), defaultdict(list)
    with bench.ours_on_stdio(MILLION.domain, "slot") as client:
        whole, _ = client.timed_call("get_data")
        for _ in range(15):
            table = whole
            for tool, arguments in (
                ("filter_data", keep("amount", "greater_than", draw.uniform(1, 50))),
                ("sort_data", {"key_name": "amount"}),
                ("filter_data", keep("city", "not_equal_to", f"city {draw.randrange(401)}")),
                ("sort_data", {"key_name": "reference", "ascending": True}),
            ):
                table, _ = client.timed_call(tool, data_label=table["handle"], **arguments)
            for name, (tool, arguments) in _other_steps(draw).items():
                _, milliseconds = client.timed_call(tool, data_label=table["handle"], **arguments)
                times[name].append(milliseconds)
    for name, measured in times.items():
        yield Row(f"{name}, on a million rows", "ms", statistics.median(measured))
