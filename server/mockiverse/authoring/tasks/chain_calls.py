"""Writes one chain as calls of SLOT or of SEL."""

from collections.abc import Iterable
from typing import Any

from mockiverse.authoring.tasks.chain_conditions import Condition
from mockiverse.domains.schema import Hop, Schema, Table
from mockiverse.queries.model import Field, Path
from mockiverse.tasks.records import GoldCall
from mockiverse.tools.chain.toolsets import getter_names
from mockiverse.tools.chain.universe import universe_along
from mockiverse.tools.tool import Toolset

_SEL_TRANSFORMS = {
    "abs": ("absolute_value", ()),
    "datetime": ("datetime_part", ("datetime_pattern",)),
    "substring": ("substring", ("start_index", "end_index")),
}


class Script:
    """Each method adds calls, and returns the number of the last, which later calls refer to."""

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
        self._getters = getter_names(schema, self.universe)
        self._is_slot = toolset == "slot"
        self.calls = [GoldCall(tool="get_data", arguments={})]

    def keep(self, table: int, conditions: Iterable[Condition]) -> int:
        for condition in conditions:
            if condition.transform:
                table = self._transform(table, condition.field, *condition.transform)
            test = {"condition": condition.condition} if self._is_slot else {}
            tool = "filter_data" if self._is_slot else f"select_data_{condition.condition}"
            table = self._on(tool, table, condition.field, value=condition.value, **test)
        return table

    def concatenate(self, first: int, second: int) -> int:
        return self._add(
            "concatenate_data", data_label_1={"$step": first}, data_label_2={"$step": second}
        )

    def sort(self, table: int, field: Field, *, ascending: bool) -> int:
        if self._is_slot:
            return self._on("sort_data", table, field, ascending=ascending)
        return self._on(f"sort_data_{'ascending' if ascending else 'descending'}", table, field)

    def aggregate(
        self, table: int, operation: str, field: Field | None = None, **options: Any
    ) -> int:
        if self._is_slot:
            return self._on(
                "aggregate_data", table, field, aggregation_operation=operation, **options
            )
        return self._on(f"compute_data_{operation}", table, field, **options)

    def read(self, table: int, field: Field, limit: int | None = None) -> int:
        if self._is_slot:
            return self._on("retrieve_data", table, field, **({"limit": limit} if limit else {}))
        values = self._add(self._getters[self._key(field)], data_label={"$step": table})
        return (
            self._add("truncate", {"truncate_array": (values, None)}, n=limit) if limit else values
        )

    def unique(self, values: int) -> int:
        return self._add("select_unique_values", {"unique_array": (values, None)})

    def calculate(
        self, operation: str, first: int, second: int | None = None, **constant: int
    ) -> int:
        """The arguments that earlier calls find are filled in when the chain is first replayed."""
        uses = {
            f"input_{n}": (call, 0) for n, call in ((1, first), (2, second)) if call is not None
        }
        return self._add("Calculator", dict(uses), operation=operation, **constant)

    def _transform(self, table: int, field: Field, operation: str, *values: Any) -> int:
        name, parameters = _SEL_TRANSFORMS[operation]
        options = dict(zip(parameters, values, strict=True))
        if not self._is_slot:
            return self._on(f"transform_data_to_{name}", table, field, **options)
        options = {key.removeprefix("datetime_"): value for key, value in options.items()}
        more = {"operation_args": options} if options else {}
        return self._on("transform_data", table, field, operation_type=operation, **more)

    def _key(self, field: Field) -> str:
        return self._keys[field.path, field.column]

    def _on(self, tool: str, table: int, field: Field | None, **options: Any) -> int:
        key = {"key_name": self._key(field)} if field else {}
        return self._add(tool, None, data_label={"$step": table}, **key, **options)

    def _add(
        self, tool: str, uses: dict[str, tuple[int, int | None]] | None = None, /, **arguments: Any
    ) -> int:
        self.calls.append(GoldCall(tool=tool, arguments=arguments, uses=uses or {}))
        return len(self.calls) - 1
