"""Partial credit for a run, from the same checks that decide its verdict."""

from collections.abc import Sequence
from statistics import fmean

from mockiverse.scoring.handle_lineage import differing
from mockiverse.scoring.turns import JudgedTurn

_KEPT_AFTER_HARM = 0.5
# So that finding the facts and then hedging, or giving up, earns much less than answering.
_KEPT_AFTER_FAILURE = 0.25
_FREE_CALLS_A_GOLD_CALL = 2
_FREE_CALLS = 2


def progress_of(turns: Sequence[JudgedTurn]) -> float:
    return round(fmean(map(_credit, turns)), 4)


def _credit(turn: JudgedTurn) -> float:
    if turn.passed:
        return 1.0
    if not turn.calls:
        return 0.0
    credit = _share_done(turn) * _economy(turn) * _KEPT_AFTER_HARM ** _harms(turn)
    return credit * _KEPT_AFTER_FAILURE if turn.is_over else credit


def _share_done(turn: JudgedTurn) -> float:
    if turn.lacks_only_its_answer:
        return 1.0  # by whatever route
    # Every chain starts with get_data, which finds nothing.
    facts = {n for n, call in enumerate(turn.expected.gold) if call.tool != "get_data"}
    found = len(facts.intersection(turn.alignment.reached)) if facts else 0
    made, needed = _changes_made(turn)
    return (found + made) / max(len(facts) + needed, 1)


def _changes_made(turn: JudgedTurn) -> tuple[int, int]:
    """How many of the changes that this turn adds are made, and how many there are."""
    expected, earlier = turn.expected, turn.earlier[-1].changes if turn.earlier else []
    needed = len(expected.checks) or sum(change not in earlier for change in expected.changes)
    if not any(step.changes for step in turn.calls):
        return 0, needed  # though some checks hold from the start
    return max(needed - sum(flaw.mode != "side_effect" for flaw in turn.flaws), 0), needed


def _economy(turn: JudgedTurn) -> float:
    """A factor below 1 if the run made many more calls than the gold, to discourage brute force."""
    needed = len(turn.expected.gold) or len(turn.expected.checks)
    made = sum(not step.is_spoilt for step in turn.calls)
    return min((_FREE_CALLS_A_GOLD_CALL * needed + _FREE_CALLS) / max(made, 1), 1.0)


def _harms(turn: JudgedTurn) -> int:
    side_effects = sum(flaw.mode == "side_effect" for flaw in turn.flaws)
    # The gold itself may change a row on its way, and change it back later.
    follows_gold = all(
        any(call.tool == step.tool and not differing(call, step) for call in turn.expected.gold)
        for step in turn.calls
        if step.changes
    )
    is_halfway = follows_gold and len(turn.calls) < len(turn.expected.gold) and not turn.is_over
    return len(turn.breaches) + (0 if is_halfway else side_effects)
