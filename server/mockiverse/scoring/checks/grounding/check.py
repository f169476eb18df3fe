"""Checks that a turn's answer is supported by the results of the run's own calls."""

from collections.abc import Iterator, Sequence

from mockiverse.core.answers.values import Value, value_of
from mockiverse.scoring.checks.grounding.fetched import Fetched
from mockiverse.scoring.results import CALCULATOR, LIST_TOOLS, found_by
from mockiverse.tasks.records import GoldCall, TaskTurn


def ungrounded(turn: TaskTurn, gold: Sequence[GoldCall], fetched: Fetched) -> str | None:
    """Why the correct answer is unsupported, or None. `gold` covers this turn and earlier ones."""
    if turn.combine == "columns":
        return next(
            filter(None, (ungrounded(part, gold, fetched) for part in _columns(turn))), None
        )
    cells = {value_of(cell): cell for row in turn.answer or () for cell in row if cell is not None}
    if sides := _sides(turn, gold):
        lacking = [c for c in sides if not all(map(fetched.about(c).has, found_by(c)))]
        if not lacking or _came_whole(turn, sides, set(cells), fetched):
            return (
                None
                if turn.combine != "higher" or _has_names(turn, cells, fetched)
                else "no call returned it"
            )
        return f"no call returned {(lacking[0].finds or [[]])[0][0]}, which it is worked out from"
    source = next(
        (c for c in reversed(turn.gold) if c.tool not in LIST_TOOLS),
        GoldCall(tool="", arguments={}),
    )
    answer, found = frozenset(cells), fetched.about(source)
    for value, cell in cells.items():
        if found.has(value):
            continue
        if source.evidence or not (found.combine_to(value) or fetched.was_compared(value, answer)):
            return f"no call returned {cell}"
    return None


def _columns(turn: TaskTurn) -> Iterator[TaskTurn]:
    """Each column as the answer of a turn that ends with the call that found it."""
    columns = list(zip(*turn.answer or (), strict=True))
    for place, column in enumerate(columns, start=1):
        end = len(turn.gold) - len(columns) + place
        while (call := turn.gold[end - 1]).tool in LIST_TOOLS and call.uses:
            end = min(earlier for earlier, _ in call.uses.values()) + 1
        answer = [[cell] for cell in column]
        yield turn.model_copy(update={"answer": answer, "gold": turn.gold[:end], "combine": "last"})


def _sides(turn: TaskTurn, gold: Sequence[GoldCall]) -> list[GoldCall]:
    """The calls whose numbers the answer is worked out from, if the gold records them."""
    if turn.combine != "last":
        sides = turn.gold[-3::2]
    elif turn.gold and turn.gold[-1].tool == CALCULATOR:
        sides = [
            gold[earlier]
            for c in turn.gold
            if c.tool == CALCULATOR
            for earlier, _ in c.uses.values()
        ]
        sides = [call for call in sides if call.tool != CALCULATOR]
    else:
        return []
    return sides if all(call.finds for call in sides) else []


def _came_whole(
    turn: TaskTurn, sides: list[GoldCall], answer: set[Value], fetched: Fetched
) -> bool:
    """Whether one call computed the comparison or the sum, without showing its operands."""
    if turn.combine == "higher":
        return fetched.shows_together(found_by(turn.gold[-4]) | found_by(turn.gold[-2]))
    operands = set[Value]().union(*map(found_by, sides))
    return all(
        v.sort == "number" and fetched.figures.came_whole(float(v.key), operands) for v in answer
    )


def _has_names(turn: TaskTurn, cells: dict[Value, object], fetched: Fetched) -> bool:
    sides = [fetched.about(call) for call in turn.gold[-4::2]]
    return all(any(side.has(value) for side in sides) for value in cells)
