"""Adapts a query to a schema in which more tables or columns are hidden."""

from contextlib import suppress
from dataclasses import replace

from mockiverse.domains.schema import Schema
from mockiverse.queries.model import Field, Query


class _NotShownError(Exception):
    pass


def narrowed(query: Query, schema: Schema) -> Query | None:
    """The query less the outputs that are not shown; or None, if it needs anything that is not."""
    outputs = []
    for field in query.outputs:
        with suppress(_NotShownError):
            outputs.append(_moved(field, schema))
    if query.table.name not in schema.tables or (query.outputs and not outputs):
        return None
    measure = query.measure
    try:
        return Query(
            query.shape,
            schema.tables[query.table.name],
            tuple(replace(test, field=_moved(test.field, schema)) for test in query.filters),
            tuple(outputs),
            measure and replace(measure, field=measure.field and _moved(measure.field, schema)),
            query.split and _moved(query.split, schema),
            query.order and _moved(query.order, schema),
        )
    except _NotShownError:
        return None


def _moved(field: Field, schema: Schema) -> Field:
    try:
        path = []
        for hop in field.path:
            source = schema.tables[hop.source.name]
            hops = source.children if hop.to_many else source.parents
            path.append({other.name: other for other in hops}[hop.name])
        table = schema.tables[field.table.name]
        columns = tuple(table.columns[column.name] for column in field.columns)
    except KeyError:
        raise _NotShownError from None
    return Field(table, columns, tuple(path), field.part)
