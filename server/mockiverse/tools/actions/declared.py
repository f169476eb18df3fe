"""Makes tools of the actions that a domain file declares."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from mockiverse.core.lazy import Lazy
from mockiverse.core.names import hint
from mockiverse.core.sqlite import qualified, quote, without_semicolon
from mockiverse.core.values import JsonObject
from mockiverse.core.yaml_files import Location
from mockiverse.domains.action_spec import ActionSpec, ConditionSpec, LoopSpec
from mockiverse.domains.spec import ToolSpec
from mockiverse.state.data import DomainData
from mockiverse.tools.actions.checker import Compiled, SqlChecker, SqlMistake
from mockiverse.tools.actions.examples import declared_candidates, first_success
from mockiverse.tools.actions.parameters import Input, bind, bound_names, read_inputs
from mockiverse.tools.actions.program import (
    PLACEHOLDER,
    Condition,
    Loop,
    PolicyRule,
    Reply,
    Statement,
    Step,
)
from mockiverse.tools.actions.running import run_action
from mockiverse.tools.tool import Call, Tool

_DONE = Reply("SELECT 'done' AS status")

_Known = dict[str, Input | None]
"""The names that SQL can use, each with its parameter if it is one."""


@dataclass(frozen=True, eq=False)
class Action:
    """A declared action, checked and compiled."""

    name: str
    spec: ActionSpec
    inputs: dict[str, Input]
    steps: tuple[Step, ...]
    writes: frozenset[tuple[str, str]]
    """Each table that it writes, with `insert`, `update` or `delete`."""
    columns: tuple[str, ...]
    """Those of the rows that it replies with."""

    def run(self, arguments: JsonObject, call: Call) -> JsonObject:
        return run_action(self.steps, bind(self.inputs, arguments), call)

    def tool(self, source: DomainData) -> Tool:
        candidates = partial(declared_candidates, source, self.inputs, self.spec.examples)
        tool: Tool = Tool(
            self.name,
            self.spec.description,
            tuple(given.param for given in self.inputs.values()),
            self.run,
            "rows",
            "create" if all(how == "insert" for _, how in self.writes) else "change",
            sql=";\n".join(_statements(self.steps)),
            example=Lazy(lambda: first_success(source, tool, candidates())),
        )
        return tool


class Lookup(NamedTuple):
    """A tool of the set `api` that reads, checked and compiled."""

    inputs: dict[str, Input]
    checks: tuple[Step, ...]
    columns: tuple[str, ...]
    has_short_steps: bool


def declared_actions(source: DomainData, reserved: Collection[str]) -> list[Action]:
    """Those of the tool set `actions`."""
    file = source.domain.file
    names = [name for name, spec in file.spec.actions.items() if not spec.is_operation]
    if not names:
        return []
    for name in set(names).intersection(reserved):
        raise file.mistake(["actions", name], "another tool has this name")
    with closing(SqlChecker(source)) as checker:
        return [Compiler(source, checker, name).action() for name in names]


class Compiler:
    """Checks the SQL of one action or tool, and makes a program of it."""

    def __init__(self, source: DomainData, checker: SqlChecker, name: str) -> None:
        self._domain, self._checker, self._name = source.domain, checker, name
        self._file = source.domain.file
        self._writes: set[tuple[str, str]] = set()
        self._has_short_steps = True

    def action(self) -> Action:
        spec, where = self._file.spec.actions[self._name], ["actions", self._name]
        inputs, known = self._parameters(spec, where)
        # An operation's last statement can give the reply itself, with RETURNING.
        last = spec.do[-1] if spec.is_operation and not spec.returns else None
        reply = Reply(last) if isinstance(last, str) else None
        steps = [
            *_existence_checks(inputs),
            *self._steps(spec.let, known, [*where, "let"], may_write=False),
            *self._steps(spec.requires, known, [*where, "requires"], may_write=False),
            *self._policy(spec, known, [*where, "policy"]),
            *self._steps(spec.do[: -1 if reply else None], known, [*where, "do"], may_write=True),
            reply or (Reply(spec.returns) if spec.returns else _DONE),
        ]
        place: Location = ["do", len(spec.do) - 1] if reply else ["returns"]
        replied = self._compile(steps[-1].sql, known, [*where, *place], may_write=bool(reply))
        if not (writes := frozenset(self._writes | replied.writes)):
            raise self._file.mistake([*where, "do"], "it changes no row; list it under `tools`")
        return Action(self._name, spec, inputs, tuple(steps), writes, replied.columns)

    def lookup(self, sql: str) -> Lookup:
        spec, where = self._file.spec.tools[self._name], ["tools", self._name]
        inputs, known = self._parameters(spec, where)
        self._has_short_steps = True
        required = self._steps(spec.requires, known, [*where, "requires"], may_write=False)
        checks = (*_existence_checks(inputs), *required)
        columns = self._compile(sql, known, [*where, "sql"]).columns
        return Lookup(inputs, checks, columns, self._has_short_steps)

    def _parameters(
        self, spec: ActionSpec | ToolSpec, where: Location
    ) -> tuple[dict[str, Input], _Known]:
        inputs = read_inputs(self._domain, spec.parameters, [*where, "parameters"])
        known: _Known = {}
        for name, given in bound_names(inputs):
            self._declare(known, {name: given}, [*where, "parameters"])
        if spec.examples:
            columns = self._compile(spec.examples, {}, [*where, "examples"]).columns
            self._file.check_names([*where, "examples"], list(columns), inputs, "parameters")
        return inputs, known

    def _policy(self, spec: ActionSpec, known: _Known, where: Location) -> Iterator[Step]:
        for place, rule in enumerate(spec.policy):
            self._compile(rule.sql, known, [*where, place, "sql"])
            others = self._file.spec.actions
            self._file.check_names(
                [*where, place, "instead"],
                [rule.instead] if rule.instead else [],
                others,
                "actions",
            )
            for name, part in (("unless", rule.unless), ("replaces", rule.replaces)):
                if part:
                    self._compile(part.sql, known, [*where, place, name, "sql"])
            self._compile(rule.allowed_sql, known, [*where, place, "sql"])
            yield PolicyRule(rule.allowed_sql, rule.rule)

    def _steps(
        self,
        specs: Sequence[str | ConditionSpec | LoopSpec],
        known: _Known,
        where: Location,
        *,
        may_write: bool,
    ) -> Iterator[Step]:
        """Adds to `known` the columns that the steps give."""
        for place, spec in enumerate(specs):
            here = [*where, place]
            if isinstance(spec, str):
                compiled = self._compile(spec, known, here, may_write=may_write)
                self._writes |= compiled.writes
                self._declare(known, dict.fromkeys(compiled.columns), here)
                yield Statement(spec, compiled.columns)
            elif isinstance(spec, ConditionSpec):
                self._compile(spec.sql, known, [*here, "sql"])
                named = PLACEHOLDER.findall(spec.error)
                self._file.check_names([*here, "error"], named, known, "names")
                own = (spec.response.status, spec.response.body) if spec.response else None
                yield Condition(spec.sql, spec.error, spec.code, own)
            else:
                inner = dict(known)
                sql = self._rows_of(spec, inner, [*here, "each"])
                steps = self._steps(spec.do, inner, [*here, "do"], may_write=may_write)
                yield Loop(sql, tuple(steps))

    def _rows_of(self, loop: LoopSpec, known: _Known, where: Location) -> str:
        if not re.fullmatch(r"\w+", loop.each):
            columns = self._compile(loop.each, known, where).columns
            self._declare(known, dict.fromkeys(columns), where)
            return loop.each
        lists = {name: given.items for name, given in known.items() if given and given.items}
        if loop.each not in lists:
            advice = hint(loop.each, lists, "list parameters")
            raise self._file.mistake(where, f"there is no list {loop.each}. {advice}")
        item = {loop.item_name: lists[loop.each]}
        self._declare(known, {**dict(bound_names(item)), f"{loop.item_name}_index": None}, where)
        return _each_item(loop.each, loop.item_name, lists[loop.each])

    def _declare(self, known: _Known, names: Mapping[str, Input | None], where: Location) -> None:
        for name, given in names.items():
            if not name.isidentifier():
                raise self._file.mistake(where, f"name the column {name} with AS")
            if name in known:
                raise self._file.mistake(where, f"the name {name} is taken; choose another")
            known[name] = given

    def _compile(
        self, sql: str, known: _Known, where: Location, *, may_write: bool = False
    ) -> Compiled:
        try:
            compiled = self._checker.compile(sql, known, may_write=may_write)
        except SqlMistake as error:
            raise self._file.mistake(where, str(error)) from None
        self._has_short_steps &= compiled.has_short_steps
        return compiled


def _each_item(name: str, item_name: str, item: Input) -> str:
    def properties(given: Input, prefix: str, path: str) -> Iterator[str]:
        for key, inner in given.properties.items():
            yield f"json_extract(value, '{path}.{key}') AS {prefix}_{key}"
            yield from properties(inner, f"{prefix}_{key}", f"{path}.{key}")

    columns = [f"value AS {quote(item_name)}", f"key AS {item_name}_index"]
    return (
        f"SELECT {', '.join([*columns, *properties(item, item_name, '$')])} FROM json_each(:{name})"
    )


def _existence_checks(inputs: Mapping[str, Input]) -> Iterator[Step]:
    for name, given in bound_names(inputs):
        if given.target:
            table, column = given.target
            match = f"{qualified(table.name, column.name)} = :{name}"
            count = (
                f"(SELECT count(*) FROM (SELECT 1 FROM {quote(table.name)} WHERE {match} LIMIT 2))"
            )
            described = f"{table.noun.text} with the {column.term.text} {{{name}}}"
            yield Condition(
                f"SELECT :{name} IS NULL OR {count}", f"There is no {described}.", "not_found"
            )
            if table.key != (column,):
                yield Condition(f"SELECT {count} < 2", f"There is more than one {described}.")
        elif given.items and (inner := tuple(_existence_checks({f"{name}_item": given.items}))):
            yield Loop(_each_item(name, f"{name}_item", given.items), inner)


def _statements(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, Statement):
            yield without_semicolon(step.sql)
        elif isinstance(step, Loop):
            yield from _statements(step.steps)
