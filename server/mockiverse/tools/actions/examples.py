"""Finds arguments with which a write tool succeeds, by trying likely ones on the original rows."""

import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.names import folded, words
from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import qualified, quote, without_semicolon
from mockiverse.core.values import JsonObject, plain
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.recipe.schema_values import SchemaValues
from mockiverse.state.data import DomainData, RunData
from mockiverse.tools.actions.parameters import Input, Target
from mockiverse.tools.actions.program import Reply, run_program
from mockiverse.tools.rehearsal import Rehearsal
from mockiverse.tools.tool import Tool

_TRIES = 500
_SAMPLE_ROWS = 2_000


def first_success(
    source: DomainData, tool: Tool, candidates: Iterable[JsonObject]
) -> JsonObject | None:
    """The first candidate that changes a row within the policy, or else the first that succeeds."""
    accepted = None
    for arguments in map(plain, islice(candidates, _TRIES)):
        trial = Rehearsal(source, {tool.name: tool})
        with suppress(ToolError):
            trial.call(tool.name, arguments)
            if (trial.changes() or not tool.changes_rows) and not trial.broken_rule:
                return dict(arguments)
            accepted = arguments if accepted is None else accepted
    return accepted


def declared_candidates(
    source: DomainData, inputs: Mapping[str, Input], select: str | None, seed: int = 0
) -> Iterator[JsonObject]:
    """The rows of the action's `examples`, or else random ones, filled in from its parameters."""
    drawer = ArgumentDrawer(source, seed)
    for row in example_rows(source, select) if select else [{}] * _TRIES:
        given = {name: value for name, value in row.items() if value is not None}
        yield drawer.arguments({n: i for n, i in inputs.items() if n not in row}) | given


def example_rows(source: DomainData, select: str | None) -> list[JsonObject]:
    """With no SELECT, one row that gives no argument."""
    if not select:
        return [{}]
    # As a program, so that `now` is the run's.
    first = Reply(f"SELECT * FROM ({without_semicolon(select)}) LIMIT {_SAMPLE_ROWS}")
    return RunData(source).write(partial(run_program, (first,), {}), Settings.query_timeout).rows


class ArgumentDrawer:
    """Makes up arguments that fit their parameters, and refer to real rows."""

    def __init__(self, source: DomainData, seed: int) -> None:
        self._source, self._chance = source, random.Random(seed)
        schemas = source.domain.json_schemas
        self._values_of_schemas = SchemaValues(schemas, is_request=True, override=self._reference)
        self._draws = Draws(str(seed), {})
        self._values: dict[Target, list[Any]] = {}

    def arguments(self, inputs: Mapping[str, Input]) -> JsonObject:
        wanted = {n: i for n, i in inputs.items() if i.param.required or i.spec.example is not None}
        return {name: self._value(given) for name, given in wanted.items()}

    def fitting(self, name: str, schema: JsonObject) -> Any:
        return self._values_of_schemas.draw(name, schema, self._draws)

    def _value(self, given: Input) -> Any:
        spec = given.spec
        if spec.example is not None:
            return spec.example
        if given.target or spec.enum:
            return self._chance.choice(
                self._stored(given.target) if given.target else spec.enum or []
            )
        if spec.json_schema is not None:
            return self.fitting(given.param.name, spec.json_schema)
        if given.items:
            return [self._value(given.items) for _ in range(int(spec.minimum or 1))]
        if given.properties:
            return self.arguments(given.properties)
        if spec.type in ("integer", "number"):
            least = 1 if spec.minimum is None else max(spec.minimum, min(1, spec.maximum or 1))
            return least if spec.maximum is None else min(least, spec.maximum)
        today = f"{RunData(self._source).now:%Y-%m-%d}"
        return {"boolean": True, "date": today}.get(spec.type or "", f"New {given.param.name}")

    def _reference(self, name: str, schema: JsonObject) -> str | None:
        """Within a `schema`, what is named as a reference gets a real key."""
        for table in self._source.domain.schema().tables.values():
            targets = [(c, Target(hop.target, k)) for hop in table.parents for c, k in hop.pairs]
            if len(table.key) == 1:
                own = Target(table, table.key[0])
                if _stands_for(own, name, schema):
                    return repr({own.column.name: self._chance.choice(self._stored(own))})
                # A table's own key may also be that of a new row.
                targets += [(own.column, own)] if self._chance.random() < 0.5 else []
            for column, target in targets:
                if folded(column.name) == folded(name) and len(words(name)) > 1:
                    value = self._chance.choice(self._stored(target))
                    if self._values_of_schemas.fits(value, schema):
                        return repr(value)
        return None

    def _stored(self, target: Target) -> list[Any]:
        if target not in self._values:
            table, cell = target.table.name, qualified(target.table.name, target.column.name)
            with self._source.domain.database().cursor() as cursor:
                sql = (
                    f"SELECT {cell} FROM {quote(table)} WHERE {cell} NOT NULL LIMIT {_SAMPLE_ROWS}"
                )
                self._values[target] = [value for (value,) in cursor.execute(sql)] or [None]
        return self._values[target]


def _stands_for(target: Target, name: str, schema: JsonObject) -> bool:
    """Whether it is an object such as `"contact": {"id": 7}`, in which the key is enough."""
    key = target.column.name
    has_key = key in schema.get("properties", ()) and set(schema.get("required", ())) <= {key}
    return has_key and words(name) == target.table.noun.text.split()
