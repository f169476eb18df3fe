"""Writes calls of SLOT or of SEL on the columns of a universe."""

from typing import Any, NamedTuple

from mockiverse.domains.schema import Schema
from mockiverse.tasks.records import GoldCall
from mockiverse.tools.chain.toolsets import getter_names
from mockiverse.tools.chain.universe import Universe
from mockiverse.tools.tool import Toolset

_SEL_TRANSFORMS = {
    "abs": ("absolute_value", ()),
    "datetime": ("datetime_part", ("datetime_pattern",)),
    "substring": ("substring", ("start_index", "end_index")),
}


class Found(NamedTuple):
    """An argument that an earlier call finds. It is filled in when the chain is first replayed."""

    call: int
    column: int | None = 0
    """None stands for all its values."""


class ChainWriter:
    """Each method adds a call, and returns its number, which later calls refer to."""

    def __init__(self, schema: Schema, universe: Universe, toolset: Toolset) -> None:
        self.is_slot = toolset == "slot"
        self.calls = [GoldCall(tool="get_data", arguments={})]
        self._getters = getter_names(schema, universe)

    def filter(self, table: int, key: str, condition: str, value: Any) -> int:
        if self.is_slot:
            return self._on("filter_data", table, key, value=value, condition=condition)
        return self._on(f"select_data_{condition}", table, key, value=value)

    def transform(self, table: int, key: str, operation: str, *values: Any) -> int:
        name, parameters = _SEL_TRANSFORMS[operation]
        options = dict(zip(parameters, values, strict=True))
        if not self.is_slot:
            return self._on(f"transform_data_to_{name}", table, key, **options)
        options = {key.removeprefix("datetime_"): value for key, value in options.items()}
        more = {"operation_args": options} if options else {}
        return self._on("transform_data", table, key, operation_type=operation, **more)

    def concatenate(self, first: int, second: int) -> int:
        return self.add(
            "concatenate_data", data_label_1={"$step": first}, data_label_2={"$step": second}
        )

    def sort(self, table: int, by: str | Found, *, ascending: bool) -> int:
        key, options = (by, {}) if isinstance(by, str) else (None, {"ranking_array": by})
        if self.is_slot:
            return self._on("sort_data", table, key, ascending=ascending, **options)
        direction = "ascending" if ascending else "descending"
        return self._on(f"sort_data_{direction}", table, key, **options)

    def aggregate(self, table: int, operation: str, key: str | None, **options: Any) -> int:
        if self.is_slot:
            return self._on(
                "aggregate_data", table, key, aggregation_operation=operation, **options
            )
        return self._on(f"compute_data_{operation}", table, key, **options)

    def retrieve(self, table: int, keys: str | list[str], **options: Any) -> int:
        """Only SLOT has this."""
        return self._on("retrieve_data", table, keys, **options)

    def values(self, table: int, key: str) -> int:
        if self.is_slot:
            return self.retrieve(table, key)
        return self._on(self._getters[key], table, None)

    def truncate(self, values: int, count: int) -> int:
        """Only SEL has this."""
        return self.add("truncate", truncate_array=Found(values, None), n=count)

    def unique(self, values: int) -> int:
        return self.add("select_unique_values", unique_array=Found(values, None))

    def add(self, tool: str, /, **given: Any) -> int:
        uses = {name: (v.call, v.column) for name, v in given.items() if isinstance(v, Found)}
        arguments = {name: value for name, value in given.items() if name not in uses}
        self.calls.append(GoldCall(tool=tool, arguments=arguments, uses=uses))
        return len(self.calls) - 1

    def _on(self, tool: str, table: int, key: str | list[str] | None, **options: Any) -> int:
        named = {"key_name": key} if key else {}
        return self.add(tool, data_label={"$step": table}, **named, **options)
