"""Sets the rows that a run changed beside those that its task expects."""

from collections.abc import Sequence

from mockiverse.core.values import JsonObject, to_json
from mockiverse.scoring.checks.state.expected_changes import Flaw
from mockiverse.scoring.checks.state.pairing import Pairing
from mockiverse.tasks.records import TaskTurn


def compare_changes(
    turn: TaskTurn, made: Sequence[JsonObject], flaws: Sequence[Flaw]
) -> JsonObject | None:
    """The wrong rows come first. None if no row changed, and none had to."""
    if not (made or turn.changes or turn.checks):
        return None
    pairing = Pairing(turn.changes, made)
    partners = {place: number for number, place in pairing.pairs.items()}
    modes = {_row_of(flaw.change): flaw.mode for flaw in reversed(flaws) if flaw.change}
    rows = []
    for place, change in enumerate(made):
        expected, wrong = None, []
        if (number := partners.get(place)) is not None:
            expected = turn.changes[number].model_dump()
            wrong = pairing.wrong_columns(number, place, pairing.pairs)
        mode = modes.get(_row_of(change))
        rows.append({"made": change, "expected": expected, "wrong": wrong, "failure_mode": mode})
    rows += [
        {"made": None, "expected": wanted.model_dump(), "wrong": [], "failure_mode": "incomplete"}
        for number, wanted in enumerate(turn.changes)
        if number not in pairing.pairs
    ]
    return {
        "rows": sorted(rows, key=lambda row: row["failure_mode"] is None),
        "checks": [check.model_dump() for check in turn.checks],
        "unmet": [f"It {flaw.clause}." for flaw in flaws if turn.checks and not flaw.change],
    }


def _row_of(change: JsonObject) -> bytes:
    return to_json([change["table"], change["key"]])
