"""Writes a query as JSON, and reads it back against the same schema."""

from functools import cache, partial
from typing import Any

import orjson

from mockiverse.domains.schema import Hop, Schema, Table
from mockiverse.queries.model import Field, Filter, Measure, Query


def to_record(query: Query) -> list[Any]:
    return [
        query.shape,
        query.table.name,
        [[_written(condition.field), condition.test] for condition in query.filters],
        list(map(_written, query.outputs)),
        query.measure and [query.measure.function, _written(query.measure.field)],
        _written(query.split),
        _written(query.order),
    ]


def from_records(schema: Schema, records: dict[str, list[Any]]) -> dict[str, Query]:
    field = cache(partial(_read, schema))  # so that the queries share their fields
    return {
        name: Query(
            shape,
            schema.tables[table],
            tuple(Filter(field(tested), test) for tested, test in filters),
            tuple(map(field, outputs)),
            measure and Measure(measure[0], measure[1] and field(measure[1])),
            split and field(split),
            order and field(order),
        )
        for name, (shape, table, filters, outputs, measure, split, order) in records.items()
    }


def _hops(table: Table) -> list[Hop]:
    return [*table.parents, *table.children]


def _written(field: Field | None) -> str | None:
    if field is None:
        return None
    path = [(hop.source.name, _hops(hop.source).index(hop)) for hop in field.path]
    columns = [column.name for column in field.columns]
    return orjson.dumps([field.table.name, columns, path, field.part]).decode()


def _read(schema: Schema, written: str) -> Field:
    name, columns, path, part = orjson.loads(written)
    table = schema.tables[name]
    hops = tuple(_hops(schema.tables[source])[place] for source, place in path)
    return Field(table, tuple(table.columns[column] for column in columns), hops, part)
