"""The operations behind both SLOT and SEL. Their arguments have SLOT's names."""

from dataclasses import replace
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.names import clip
from mockiverse.core.values import JsonObject, to_json
from mockiverse.state.data import DomainData
from mockiverse.tools.arguments import invalid, validate
from mockiverse.tools.chain import results
from mockiverse.tools.chain.aggregates import aggregate
from mockiverse.tools.chain.engine import Engine
from mockiverse.tools.chain.params import TRANSFORM_OPTIONS
from mockiverse.tools.chain.plans import Plans
from mockiverse.tools.chain.reshape import narrow
from mockiverse.tools.chain.universe import Universe, describe_universes, parse_universe
from mockiverse.tools.tool import Call


class Operations:
    """Implements the SLOT and SEL tools for one domain."""

    def __init__(self, source: DomainData, engine: Engine) -> None:
        self.source, self.schema = source, source.domain.schema()
        self.plans = Plans(engine)

    def get_data(self, arguments: JsonObject, call: Call) -> JsonObject:
        name = arguments["tool_universe_id"]
        if not name and len(self.schema.tables) != 1:
            tables = clip(describe_universes(self.schema), 4_000)
            message = f"Missing tool_universe_id. The tables, with their relations, are: {tables}."
            raise ToolError("missing_argument", message)
        return self.start(parse_universe(self.schema, name or next(iter(self.schema.tables))), call)

    def start(self, universe: Universe, call: Call) -> JsonObject:
        tables = [source.table for source in universe.sources]
        if version := call.data.version_of(tables):
            universe = replace(universe, version=version)
        with self.plans.starting(call, universe):
            return self._step(call, "universe", [], universe=universe.to_record())

    def filter(self, arguments: JsonObject, call: Call) -> JsonObject:
        return self._column_step(
            arguments, call, "filter", condition=arguments["condition"], value=arguments["value"]
        )

    def sort(self, arguments: JsonObject, call: Call) -> JsonObject:
        ranking, ascending = arguments["ranking_array"], arguments["ascending"]
        if ranking:
            table = [arguments["data_label"]]
            return self._step(call, "rank", table, ranking=ranking, ascending=ascending)
        if not arguments["key_name"]:
            raise ToolError("missing_argument", "Missing key_name, or else a ranking_array.")
        return self._column_step(arguments, call, "sort", ascending=ascending)

    def transform(self, arguments: JsonObject, call: Call) -> JsonObject:
        options = arguments | validate(TRANSFORM_OPTIONS, arguments["operation_args"] or {})
        if arguments["operation_type"] == "datetime":
            return self.date_part(options | {"datetime_pattern": options["pattern"]}, call)
        if arguments["operation_type"] == "substring":
            return self.substring(options, call)
        return self.absolute(options, call)

    def substring(self, arguments: JsonObject, call: Call) -> JsonObject:
        start, end = arguments["start_index"], arguments["end_index"]
        return self._column_step(arguments, call, "substring", start=start, end=end)

    def absolute(self, arguments: JsonObject, call: Call) -> JsonObject:
        return self._column_step(arguments, call, "absolute")

    def date_part(self, arguments: JsonObject, call: Call) -> JsonObject:
        pattern = arguments["datetime_pattern"]
        return self._column_step(arguments, call, "date_part", pattern=pattern)

    def concatenate(self, arguments: JsonObject, call: Call) -> JsonObject:
        tables = [arguments["data_label_1"], arguments["data_label_2"]]
        return self._step(call, "concatenate", tables)

    def retrieve(self, arguments: JsonObject, call: Call) -> JsonObject:
        keys, distinct, limit = arguments["key_name"], arguments["distinct"], arguments["limit"]
        if not keys:
            raise invalid("key_name", "at least one column", keys)
        table = [arguments["data_label"]]
        handle = self.plans.add(call, "retrieve", table, keys=keys, distinct=distinct, limit=limit)
        with self.plans.opened(call, handle) as (fetch, frame):
            shown = results.preview(fetch, handle, frame, call.result_budget // 2)
            budget = max(call.result_budget - len(to_json(shown)), 0)
            return shown | results.page_of_rows(fetch, frame, arguments["offset"], budget)

    def aggregate(self, arguments: JsonObject, call: Call) -> JsonObject:
        key, operation = arguments["key_name"], arguments["aggregation_operation"]
        if not key and operation != "count":
            raise ToolError("missing_argument", f"Missing key_name, the column for {operation}.")
        with self.plans.opened(call, arguments["data_label"]) as (fetch, frame):
            keys = [key] if key else [column.name for column in frame.columns]
            frame = narrow(fetch, frame, keys, arguments["distinct"], arguments["limit"])
            return aggregate(fetch, frame, operation) if key else {"value": frame.rows}

    def get_column(self, name: str, arguments: JsonObject, call: Call) -> JsonObject:
        with self.plans.opened(call, arguments["data_label"]) as (fetch, frame):
            frame = replace(frame, columns=(frame.column(name),))
            return results.page_of_column(fetch, frame, arguments["offset"], call.result_budget)

    def _column_step(
        self, arguments: JsonObject, call: Call, operation: str, **options: Any
    ) -> JsonObject:
        table = [arguments["data_label"]]
        return self._step(call, operation, table, key=arguments["key_name"], **options)

    def _step(self, call: Call, operation: str, inputs: list[str], **options: Any) -> JsonObject:
        handle = self.plans.add(call, operation, inputs, **options)
        with self.plans.opened(call, handle) as (fetch, frame):
            return results.preview(
                fetch, handle, frame, call.result_budget, has_rows=call.shows_previews
            )
