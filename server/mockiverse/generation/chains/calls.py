"""Writes one chain as calls of SLOT or of SEL."""

from collections.abc import Iterable
from typing import Any

from mockiverse.domains.schema import Hop, Schema, Table
from mockiverse.generation.chains.conditions import Condition
from mockiverse.generation.chains.writer import ChainWriter, Found
from mockiverse.queries.model import Field, Path
from mockiverse.tools.chain.universe import universe_along
from mockiverse.tools.tool import Toolset


class FieldWriter:
    """A `ChainWriter` that takes fields, and joins the tables that they are in.

    Each method adds calls and returns the index of the last, for later calls to refer to.
    """

    def __init__(
        self, schema: Schema, table: Table, fields: Iterable[Field], toolset: Toolset
    ) -> None:
        paths: list[Path] = [()]
        hops: list[tuple[int, Hop]] = []
        for path in (field.path[: n + 1] for field in fields for n in range(len(field.path))):
            if path not in paths:
                hops.append((paths.index(path[:-1]), path[-1]))
                paths.append(path)
        self.universe = universe_along(table, hops)
        sources = dict(zip(self.universe.sources, paths, strict=True))
        self._keys = {(sources[s], c): key for key, (s, c) in self.universe.columns(schema).items()}
        self._writer = ChainWriter(schema, self.universe, toolset)
        self.calls = self._writer.calls

    def keep(self, table: int, conditions: Iterable[Condition]) -> int:
        for condition in conditions:
            key = self._key(condition.field)
            if condition.transform:
                table = self._writer.transform(table, key, *condition.transform)
            table = self._writer.filter(table, key, condition.tool_condition, condition.value)
        return table

    def concatenate(self, first: int, second: int) -> int:
        return self._writer.concatenate(first, second)

    def sort(self, table: int, field: Field, *, ascending: bool) -> int:
        return self._writer.sort(table, self._key(field), ascending=ascending)

    def aggregate(
        self, table: int, operation: str, field: Field | None = None, **options: Any
    ) -> int:
        key = self._key(field) if field else None
        return self._writer.aggregate(table, operation, key, **options)

    def read(self, table: int, field: Field, limit: int | None = None) -> int:
        if limit and self._writer.is_slot:
            return self._writer.retrieve(table, self._key(field), limit=limit)
        values = self._writer.values(table, self._key(field))
        return self._writer.truncate(values, limit) if limit else values

    def unique(self, values: int) -> int:
        return self._writer.unique(values)

    def calculate(
        self, operation: str, first: int, second: int | None = None, **constant: int
    ) -> int:
        found = {f"input_{n}": Found(c) for n, c in ((1, first), (2, second)) if c is not None}
        return self._writer.add("Calculator", **found, operation=operation, **constant)

    def _key(self, field: Field) -> str:
        return self._keys[field.path, field.column]
