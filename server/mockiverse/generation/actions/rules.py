"""A declared action's checks: what they say of a call, and which facts they read."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from sqlite3 import SQLITE_READ

from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import planned_actions
from mockiverse.core.sqlite_dates import uses_clock
from mockiverse.core.values import JsonObject
from mockiverse.domains.schema import Schema
from mockiverse.generation.actions.screening import Checks, RuleSql, Ruling, screen
from mockiverse.state.data import RunData
from mockiverse.tools.actions.declared import Action
from mockiverse.tools.actions.parameters import bind
from mockiverse.tools.actions.program import Loop, Statement, Step
from mockiverse.tools.sql_checks import AskedParameters, skeleton

Reads = frozenset[tuple[str, str]]
"""Tables, each with a column. The column is empty where only the rows are counted."""


class Rules:
    """The `requires` and the `policy` of one action."""

    def __init__(self, action: Action, schema: Schema) -> None:
        self.action, self._schema = action, schema
        spec = action.spec
        before_policy = action.steps[: -len(spec.policy) - len(spec.do) - 1]
        start = len(before_policy) - len(spec.requires)
        rules = [
            RuleSql(
                r.sql, r.unless.sql if r.unless else None, r.replaces.sql if r.replaces else None
            )
            for r in spec.policy
        ]
        self._checks = Checks(before_policy[:start], before_policy[start:], rules)
        self._lets = [step for step in self._checks.prelude if isinstance(step, Statement)]
        self.condition_reads = [self._reads(_selects(step)) for step in self._checks.conditions]
        self.rule_reads = [self._reads(filter(None, rule[:2])) for rule in rules]
        self.reads: Reads = frozenset().union(*self.condition_reads, *self.rule_reads)

    @property
    def uses_clock(self) -> bool:
        selects = [sql for step in self.action.steps for sql in _selects(step)]
        return any(map(uses_clock, [*selects, self.action.spec.examples or ""]))

    def rulings(self, data: RunData, calls: Sequence[JsonObject]) -> list[Ruling]:
        """`calls` are checked arguments, with their defaults."""
        values = [bind(self.action.inputs, arguments) for arguments in calls]
        return data.write(partial(screen, self._checks, values), Settings.query_timeout)

    def reasons(self, ruling: Ruling) -> list[Reads]:
        """What each check that rules a call out reads."""
        failed = [self.condition_reads[place] for place in ruling.failed]
        return failed + [self.rule_reads[place] for place in ruling.broken]

    def _reads(self, selects: Iterable[str]) -> Reads:
        """With what `let` read for the names that they use."""
        found: set[tuple[str, str]] = set()
        for sql in selects:
            own, names = self._compiled(sql)
            found |= own
            for let in self._lets:
                for name in set(names).intersection(let.binds):
                    behind = self._reads([let.sql])
                    found |= self._column_called(name, behind) or behind
        return frozenset(found)

    def _column_called(self, name: str, reads: Reads) -> Reads:
        """With the foreign keys that lead to its table."""
        named = {read for read in reads if read[1] == name}
        hops = [hop for table, _ in named for hop in self._schema.tables[table].children]
        return reads & {*named, *((hop.target.name, hop.pairs[0][1].name) for hop in hops)}

    def _compiled(self, sql: str) -> tuple[set[tuple[str, str]], AskedParameters]:
        names = AskedParameters()
        with closing(skeleton(self._schema)) as connection:
            reads = planned_actions(connection, SQLITE_READ, sql, names)
        return {read for read in reads if read[0] in self._schema.tables}, names


def _selects(step: Step) -> Iterator[str]:
    yield step.sql
    for inner in step.steps if isinstance(step, Loop) else ():
        yield from _selects(inner)
