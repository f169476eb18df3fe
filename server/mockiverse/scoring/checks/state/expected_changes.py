"""Says how a run's net changes differ from those that its task expects."""

from collections.abc import Sequence
from typing import NamedTuple

from mockiverse.core.names import counted
from mockiverse.core.values import JsonObject, show
from mockiverse.scoring.checks.state.pairing import Pairing
from mockiverse.scoring.verdict import FailureMode
from mockiverse.state.changes import changed_columns, row_label
from mockiverse.tasks.records import ExpectedChange

_WORST_FIRST: tuple[FailureMode, ...] = ("side_effect", "wrong_change", "incomplete")
_NAMED_CELLS = 3


class Flaw(NamedTuple):
    """One row that is not as it should be."""

    mode: FailureMode
    clause: str
    """Words to follow "It"."""
    change: JsonObject | None = None
    """What the run did to the row, if anything."""


def flaws_in(expected: Sequence[ExpectedChange], made: Sequence[JsonObject]) -> list[Flaw]:
    """The worst first."""
    pairing = Pairing(expected, made)
    taken = set(pairing.pairs.values())
    flaws = [
        Flaw("side_effect", f"{describe(change)}, which was not asked for", change)
        for place, change in enumerate(made)
        if place not in taken
    ]
    for number, wanted in enumerate(expected):
        if (place := pairing.pairs.get(number)) is None:
            flaws.append(Flaw("incomplete", f"should have {_describe_wanted(wanted)}"))
        elif wrong := pairing.wrong_columns(number, place, pairing.pairs):
            flaws.append(_flaw(wanted, made[place], wrong))
    return sorted(flaws, key=lambda flaw: _WORST_FIRST.index(flaw.mode))


def sentence_on(flaws: Sequence[Flaw]) -> str:
    others = sum(flaw.mode == flaws[0].mode for flaw in flaws) - 1
    rest = {"side_effect": "and changed {} too", "incomplete": "and also failed to change {}"}
    more = rest.get(flaws[0].mode, "and got {} wrong").format(counted(others, "other row"))
    return f"It {flaws[0].clause}{f', {more}' if others else ''}."


def describe(change: JsonObject) -> str:
    """Such as `set status of orders (id 7) to "Cancelled"`."""
    if change["before"] is None or change["after"] is None:
        return f"{'added' if change['after'] else 'deleted'} the row {row_label(change)}"
    name = changed_columns(change)[0]
    return f"set {name} of {row_label(change)} to {show(change['after'][name])}"


def _describe_wanted(wanted: ExpectedChange) -> str:
    if wanted.before is not None or wanted.after is None:
        return describe(wanted.model_dump())
    loose = {*wanted.ignored, *wanted.refers, *wanted.free_text}
    cells = [f"{n} {show(v)}" for n, v in wanted.after.items() if n not in loose and v is not None]
    return f"added a row to {wanted.table} with {', '.join(cells[:_NAMED_CELLS]) or 'no values'}"


def _flaw(wanted: ExpectedChange, change: JsonObject, wrong: list[str]) -> Flaw:
    before, after, label = change["before"], change["after"], row_label(change)
    if wanted.after is None:
        return Flaw("wrong_change", f"{describe(change)}, and should have deleted the row", change)
    if after is None:
        return Flaw("side_effect", f"deleted the row {label}, which was only to change", change)
    if before is not None:
        for name in wrong:
            if wanted.after[name] == before[name]:
                clause = f"set {name} of {label} to {show(after[name])}, which was not asked for"
                return Flaw("side_effect", clause, change)
        wrong = sorted(wrong, key=lambda name: after[name] == before[name])
    name = wrong[0]
    right = f"should be {show(wanted.after[name])}"
    if name in wanted.free_text:
        right = (
            f"should mention {show(wanted.free_text[name])}"
            if wanted.free_text[name]
            else "needs text"
        )
    elif name in wanted.refers:
        right = "should refer to another of the new rows"
    if before is not None and after[name] == before[name]:
        return Flaw(
            "incomplete", f"left {name} of {label} as {show(after[name])}, where it {right}", change
        )
    return Flaw(
        "wrong_change", f"set {name} of {label} to {show(after[name])}, where it {right}", change
    )
