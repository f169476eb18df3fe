"""Drafts from the `requests` of a domain file."""

import re
from functools import cached_property

from mockiverse.core.sqlite import without_semicolon
from mockiverse.core.values import JsonObject
from mockiverse.domains.request_spec import RequestSpec, RequestTurnSpec
from mockiverse.generation.actions.clauses import ClauseWriter
from mockiverse.generation.actions.context import ActionContext
from mockiverse.generation.actions.drafts import ActionDraft, CallsBySql, Grounds, Lookup, TurnDraft
from mockiverse.generation.actions.phrasing import written
from mockiverse.generation.actions.resolving import select
from mockiverse.generation.actions.rows import visible_hops
from mockiverse.generation.actions.worded_actions import SLOT
from mockiverse.generation.actions.wording_checks import READ
from mockiverse.generation.context import require

_MOST_CASES = 2_000
_ROWS_THAT_SHOW_WHY = 40


class AuthoredRequest:
    """A pattern whose every draft is one of a request's cases."""

    def __init__(self, context: ActionContext, name: str, spec: RequestSpec) -> None:
        self._context, self._name, self._spec = context, name, spec

    @cached_property
    def cases(self) -> list[JsonObject]:
        sql = f"SELECT * FROM ({without_semicolon(self._spec.cases)}) LIMIT {_MOST_CASES}"
        return sorted(select(self._context.rehearsal(), sql, {}), key=repr)

    def __call__(self, writer: ClauseWriter) -> list[ActionDraft]:
        require(self.cases, "`cases` gives no row")
        case = writer.draws.pick(self.cases)
        turns = [self._turn(writer, spec, case) for spec in (self._spec, *self._spec.then)]
        return [ActionDraft(turns, list(self._spec.tests), [(self._name, sorted(case.items()))])]

    def _turn(self, writer: ClauseWriter, spec: RequestTurnSpec, case: JsonObject) -> TurnDraft:
        template = writer.phrases.pick(*spec.asked).strip()

        def fill(slot: re.Match[str]) -> str:
            require(case[slot[1]] is not None, f"the case's {slot[1]} is null")
            return written(case[slot[1]], template[: slot.start()])

        lookups = [self._lookup(read, case) for read in spec.reads]
        facts = {name: case[name] for name in spec.facts if case[name] is not None}
        return TurnDraft(
            SLOT.sub(fill, template),
            lookups,
            [CallsBySql(tool, sql, case) for call in spec.calls for tool, sql in call.items()],
            facts,
            list(facts),
            {
                name.rpartition(".")[::2]: [case[n] for n in names if case[n] is not None]
                for name, names in spec.mentions.items()
            },
            self._grounds(lookups[-1]) if lookups else None,
        )

    def _lookup(self, read: str, case: JsonObject) -> Lookup:
        found = READ.fullmatch(read)
        assert found
        table = self._context.schema.tables[found[1]]
        return Lookup(table, ((table.columns[found[2]], case[found[3]]),))

    def _grounds(self, lookup: Lookup) -> Grounds:
        """Any cell of a row that it finds, beside what that row or its parent is known by."""
        reader, ((column, value),) = self._context.rows, lookup.equal
        rows = reader.found_by(lookup, _ROWS_THAT_SHOW_WHY)
        subject = [value]
        for hop in visible_hops(lookup.table.parents):
            if hop.pairs[0][0] is column:
                parents = reader.found_by(Lookup(hop.target, ((hop.pairs[0][1], value),)), 1)
                subject += [handle for parent in parents for handle in parent.handles]
        if len(rows) > _ROWS_THAT_SHOW_WHY:
            return Grounds(subject, [])
        subject += [handle for row in rows for handle in row.handles]
        facts = [c for row in rows for n, c in row.items() if row.table.columns[n].role != "id"]
        return Grounds(subject, facts)
