"""Fills a task's notice board, so that a misreading of almost any hold changes the outcome.

No two holds keep back the same call, since one would then hide a mistake about the other.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.schema import Column, Table
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.drafts import ActionDraft, Board, Calls, Intent, TurnDraft
from mockiverse.generation.actions.notices.attributes import Attribute, attributes_of, name_of
from mockiverse.generation.actions.notices.criteria import Criteria
from mockiverse.generation.actions.notices.holds import Hold, HoldHistory
from mockiverse.generation.actions.notices.limits import draw_limit
from mockiverse.generation.actions.notices.office import Office
from mockiverse.generation.actions.resolving import resolve
from mockiverse.generation.actions.rows import Row
from mockiverse.generation.context import RejectedDraftError, require, retrying
from mockiverse.runs.notices import LIST_NOTICES

_IN_FORCE, _NEAR_MISSES, _UNRELATED = 12, 22, 5
"""How many holds of each sort a board has at most."""
_FEWEST_HOLDS = 16
_TRIES_FOR_A_HOLD = 30
_MOST_WRITES = 10
_FREE_SHARE = 0.45
_RELATED_TABLES, _LOOKUPS_FOR_A_TABLE = 3, 6
_FEWEST_HELD = 3
_OTHER_ROWS = 30
_WITH_A_LIMIT = 0.6


class _Call(NamedTuple):
    """Where the subject of an intent is among its table's rows."""

    tool: str
    table: Table
    place: int


def can_have_notices(context: ActionContext, tool: str) -> bool:
    """A notice must leave no doubt about which of a call's rows it is about."""
    action = context.declared.get(tool)
    if not (context.today and action and action.subject) or LIST_NOTICES in context.tools:
        return False
    tables = [given.target.table for given in action.inputs.values() if given.target]
    return tables.count(action.target.table) == 1


def with_notices(context: ActionContext, draws: Draws, draft: ActionDraft) -> ActionDraft:
    """Calls that SQL gives may depend on one another, so a draft with those gets none."""
    match draft.turns:
        case [TurnDraft(calls=[Calls(intents)]) as turn] if intents and all(
            can_have_notices(context, intent.tool) for intent in intents
        ):
            # The gold must have room to read them.
            tables = max(1, _RELATED_TABLES - len(set(turn.lookups)) // _LOOKUPS_FOR_A_TABLE)
            writer = _BoardWriter(context, draws, intents, tables)
            board = writer.write(is_question=turn.answer is not None)
        case _:
            return draft
    held = (intents[place] for place in board.held)
    names = {name_of(context.subject_row(context.declared[i.tool], i.arguments)) for i in held}
    answer = turn.answer and [row for row in turn.answer if str(row[0]) not in names]
    return replace(draft, turns=[replace(turn, answer=answer)], board=board)


class _BoardWriter:
    def __init__(
        self, context: ActionContext, draws: Draws, intents: Sequence[Intent], tables: int
    ) -> None:
        assert context.today
        self._context, self._draws, self._office = context, draws, Office(draws, context.today)
        self._calls: list[_Call] = []
        rows: dict[Table, list[Row]] = defaultdict(list)
        for tool, arguments, _ in intents:
            row = context.subject_row(context.declared[tool], arguments)
            require(row not in rows[row.table], "two calls are about one row")
            self._calls.append(_Call(tool, row.table, len(rows[row.table])))
            rows[row.table].append(row)
        self._criteria = {
            table: self._criteria_for(found, len(range(n, tables, len(rows))))
            for n, (table, found) in enumerate(rows.items())
        }
        self._alone = [resolve(context, context.rehearsal(), [one])[0] for one in intents]
        sent_to = {step.write.tool for step in self._alone if step.write and step.is_redirected}
        require(sent_to.isdisjoint(one.tool for one in intents), "a hold could be on an `instead`")
        self._intents = intents
        self._free = {n for n, step in enumerate(self._alone) if step.write}
        """The calls that would be made, and that no notice holds back so far."""
        self._held: dict[int, str] = {}
        self._histories: list[HoldHistory] = []
        self._notices = [sweep.notice for sweep in self._office.sweeps.values()]
        self._attributes: list[Attribute] = []

    def write(self, *, is_question: bool) -> Board:
        if is_question:
            self._free = {n for n in self._free if self._alone[n].is_done_as_asked}
        wanted = max(round(len(self._free) * _FREE_SHARE), min(len(self._free), 2))
        wanted = wanted if is_question else min(wanted, _MOST_WRITES)
        to_hold = len(self._free) - wanted
        step = max(2, to_hold // 5)

        def is_in_force(history: HoldHistory) -> bool:
            held = self._holds(history, history.hold)
            is_small = 0 < len(held) <= min(step, len(self._free) - wanted)
            return is_small and held <= self._free and self._is_telling(history)

        def is_near_miss(history: HoldHistory) -> bool:
            return is_idle(history) and (not self._free or self._is_telling(history))

        def is_idle(history: HoldHistory) -> bool:
            return not self._holds(history, history.hold)

        self._add(_IN_FORCE, is_in_force, lambda: len(self._free) > wanted)
        require(len(self._held) >= min(_FEWEST_HELD, to_hold // 2), "too few rows are on hold")
        require(is_question or len(self._free) <= _MOST_WRITES + 4, "too few rows are on hold")
        self._add(_NEAR_MISSES, is_near_miss)
        self._add(_UNRELATED, is_idle, is_related=False)
        require(len(self._histories) >= _FEWEST_HOLDS, "the rows give too few holds")
        has_limit = not is_question and self._draws.chance(_WITH_A_LIMIT) and self._add_limit()
        self._require_independent()
        notices = sorted(self._notices, key=lambda notice: (notice.date, notice.number))
        return Board(tuple(notices), self._held, self._columns_read(), has_limit)

    def _require_independent(self) -> None:
        """The holds were fitted to how each call fares alone."""
        left = [n for n in range(len(self._intents)) if n not in self._held]
        steps = resolve(self._context, self._context.rehearsal(), [self._intents[n] for n in left])
        writes = [self._alone[n].write for n in left]
        require([step.write for step in steps] == writes, "some calls decide how others fare")

    def _criteria_for(self, rows: list[Row], most_tables: int) -> Criteria:
        table, reader = rows[0].table, self._context.rows
        sample = reader.where(table, "1", 20 * _OTHER_ROWS)
        others = [self._draws.pick(sample) for _ in range(_OTHER_ROWS)]
        attributes = attributes_of(reader, [*rows, *others], self._draws, most_tables)
        return Criteria(table, attributes, self._draws, len(rows))

    def _add(
        self,
        most: int,
        fits: Callable[[HoldHistory], bool],
        is_wanted: Callable[[], bool] = lambda: True,
        *,
        is_related: bool = True,
    ) -> None:
        enough = len(self._histories) + most
        for _ in range(most * _TRIES_FOR_A_HOLD):
            if len(self._histories) == enough or not is_wanted():
                return
            with suppress(RejectedDraftError):
                if fits(history := self._draw_hold(is_related=is_related)):
                    self._post(history)

    def _is_telling(self, history: HoldHistory) -> bool:
        """Whether a reader who misses its last change, or its dates, holds back other calls."""
        hold, versions = history.hold, history.versions
        timeless = replace(hold, start=None, end=None, tied_to=None)
        held = self._holds(history, hold)
        readings = (self._holds(history, version) for version in (*versions[-2:], timeless))
        return any(not reading ^ held <= self._held.keys() for reading in readings)

    def _draw_hold(self, *, is_related: bool) -> HoldHistory:
        draws = self._draws
        call: _Call = draws.pick([self._calls[n] for n in sorted(self._free)] or self._calls)
        places = [one.place for one in self._calls if one.table is call.table]
        if not is_related or len(places) < 4:
            others = range(len(places), len(places) + _OTHER_ROWS)
            places = [*places, *places, *others[:4]] if is_related else list(others)
        tools = [call.tool, *self._other_tools(call)]
        if len(self._criteria) == 1 and draws.chance(0.12):
            tools = [""]
        elif draws.chance(0.2 if is_related else 0.6):
            tools.insert(0, tools.pop(draws.integer(0, len(tools) - 1)))
            tools = list(dict.fromkeys([tools[0], call.tool]))
        return HoldHistory(self._office, self._criteria[call.table], places, tools, self._histories)

    def _other_tools(self, call: _Call) -> Iterator[str]:
        """Those on the same table, but for any that a rule may send a call to."""
        context = self._context
        rules = (rule for action in context.spec.actions.values() for rule in action.policy)
        taken = {call.tool, *(rule.instead for rule in rules)}
        for tool, action in context.declared.items():
            if tool not in taken and can_have_notices(context, tool):
                yield from [tool] if action.target.table is call.table else []

    def _holds(self, history: HoldHistory, hold: Hold) -> set[int]:
        """The calls that these terms keep from being made today."""
        table = history.criteria.table
        places = hold.places if hold.is_in_force(self._office.today) else ()
        calls = ((n, self._calls[n]) for n in (*self._free, *self._held))
        return {
            n for n, c in calls if c.table is table and c.place in places and hold.is_on(c.tool)
        }

    def _post(self, history: HoldHistory) -> None:
        self._histories.append(history)
        self._notices += history.notices
        self._held |= dict.fromkeys(sorted(self._holds(history, history.hold)), history.number)
        self._free -= self._held.keys()
        if history.hold.is_in_force(self._office.today):
            self._attributes += history.hold.attributes
        if history.list_name:
            self._office.list_names.remove(history.list_name)

    def _add_limit(self) -> bool:
        tool, table, _ = self._draws.pick(self._calls)
        calls = {self._calls[n].place: n for n in sorted(self._free) if self._calls[n].tool == tool}
        steps = [self._alone[n] for n, call in enumerate(self._calls) if call.tool == tool]
        # It would be unclear whether such a call counts towards the limit.
        if len(calls) < 4 or any(step.is_idle or step.is_redirected for step in steps):
            return False
        with suppress(RejectedDraftError):
            criteria, action = self._criteria[table], self._context.declared[tool]
            limit = retrying(8, lambda: draw_limit(self._office, criteria, action, list(calls)))
            self._notices += limit.notices
            self._attributes += limit.attributes
            self._held |= {calls[place]: limit.notices[0].number for place in limit.left_out}
            self._free -= self._held.keys()
            return True
        return False

    def _columns_read(self) -> dict[Table, list[Column]]:
        columns: dict[Table, list[Column]] = defaultdict(list)
        for table, column in dict.fromkeys(r for one in self._attributes for r in one.reads):
            columns[table].append(column)
        # A table that is read whole also gives what the policy needs of it.
        ruled_by = {read for call in self._calls for read in self._context.rules[call.tool].reads}
        for table, found in columns.items():
            others = (c for c in table.columns.values() if c not in found)
            found += [c for c in others if (table.name, c.name) in ruled_by or c in table.key]
        return dict(columns)
