"""Gathers from a task and a run what helps to read an answer in prose."""

from collections.abc import Iterable, Sequence
from typing import Any

from mockiverse.core.values import JsonObject, to_json
from mockiverse.scoring.matching.expectation import Expectation, Others
from mockiverse.scoring.matching.values import Value, value_of
from mockiverse.scoring.results import preview_in, rows_in
from mockiverse.tasks.records import GoldCall, Rows, Turn
from mockiverse.traces.archive import Step


def expectation_of(
    rows: Rows, turns: Sequence[Turn], calls: Sequence[Step], figures: Iterable[float]
) -> Expectation:
    """For the last of `turns`. `figures` are the numbers that calls gave as their results."""
    *earlier, turn = turns
    # The two things that are compared are each other's rivals, and no steps on the way.
    compared = turn.gold[-4::2] if turn.combine == "higher" else []
    hops = [call for asked in turns for call in asked.gold if call not in compared]
    working = _cells([call for call in hops if len(call.finds or ()) == 1])
    rivals = _cells(compared)
    answer = {value_of(cell) for row in rows for cell in row}
    on_the_way = answer | {value_of(cell) for cell in working if isinstance(cell, str)}
    for table in (rows_in(step) or preview_in(step) for step in calls if step.has_result):
        working += _beside(on_the_way, table, len(rows))
        rivals += _in_columns_with(answer, table)
    nouns = [(c.tool, c.reads, *map(c.arguments.get, ("key_name", "question"))) for c in turn.gold]
    return Expectation(
        rows,
        turn.question,
        turn.ordered,
        earlier="\n".join(
            f"{asked.question} {to_json(asked.answer).decode()}" for asked in earlier
        ),
        others=Others([*working, *figures], rivals),
        nouns=str(nouns),
    )


def _cells(calls: Sequence[GoldCall]) -> list[Any]:
    return [cell for call in calls for row in call.finds or () for cell in row]


def _beside(values: set[Value], table: list[JsonObject], most_rows: int) -> list[Any]:
    """What else a result says of these things, or of the one thing that it is about."""
    rows = [row for row in table if not values.isdisjoint(map(value_of, row.values()))]
    return [
        cell for row in (table if len(table) == 1 else rows[:most_rows]) for cell in row.values()
    ]


def _in_columns_with(answer: set[Value], table: list[JsonObject]) -> list[str]:
    columns = zip(*(row.values() for row in table), strict=True)
    texts = ([cell for cell in column if isinstance(cell, str)] for column in columns)
    return [
        cell for column in texts if not answer.isdisjoint(map(value_of, column)) for cell in column
    ]
