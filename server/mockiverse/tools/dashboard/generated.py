"""Makes a tool of each chosen query."""

import re
from collections.abc import Collection
from functools import partial

from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest, listing
from mockiverse.core.sqlite import qualified, quote
from mockiverse.core.values import JsonObject
from mockiverse.domains.built_in import read_indexed
from mockiverse.domains.cache import Memo
from mockiverse.domains.domain import Domain
from mockiverse.queries.inputs import Input, inputs_of
from mockiverse.queries.model import Field, Query
from mockiverse.queries.prose import describe, describe_input
from mockiverse.queries.records import from_records, to_record
from mockiverse.queries.sql import to_sql
from mockiverse.tools import kinds
from mockiverse.tools.arguments import unconverted
from mockiverse.tools.dashboard.choose import choose_queries
from mockiverse.tools.dashboard.narrowing import narrowed
from mockiverse.tools.dashboard.samples import Samples
from mockiverse.tools.dashboard.select import Select
from mockiverse.tools.tool import OFFSET, Param, Tool

_LIMIT = Param(
    "limit",
    kinds.INTEGER,
    "How many to return from the top. The default is 10.",
    required=False,
    default=10,
    minimum=1,
)


def generated_tools(domain: Domain, reserved: Collection[str]) -> list[Tool]:
    """The tools, table by table."""
    samples = Samples(domain)
    tables = list(domain.schema().tables.values())
    chosen = list(enumerate(_wanted_queries(domain, reserved).items(), start=1))
    chosen.sort(key=lambda entry: tables.index(entry[1][1].table))
    return [_tool(domain, samples, name, query, place) for place, (name, query) in chosen]


def _wanted_queries(domain: Domain, reserved: Collection[str]) -> dict[str, Query]:
    """Chosen from the domain file alone, so that hiding a secret in it renames no other tool."""
    wishes, schema = domain.file.spec.dashboard, domain.written_schema()
    key = _choice_key(domain, reserved)
    records = (read_indexed(f"{domain.name}.queries") or {}).get(key)
    records = records or Memo(domain, "queries", key).get(partial(_choose, domain, reserved))
    queries = from_records(schema, records)
    if unknown := [name for name in wishes.omit if name not in queries]:
        problem = f"no generated tool is called {listing(unknown)}. Take that out of `omit`."
        raise domain.file.mistake(["dashboard", "omit"], problem)
    wanted = {name: query for name, query in queries.items() if name not in wishes.omit}
    if schema is domain.schema():
        return wanted
    return {name: q for name, query in wanted.items() if (q := narrowed(query, domain.schema()))}


def _choose(domain: Domain, reserved: Collection[str]) -> JsonObject:
    chosen = choose_queries(domain.written_schema(), reserved, domain.file.spec.dashboard.size)
    return {name: to_record(query) for name, query in chosen.items()}


def _choice_key(domain: Domain, reserved: Collection[str]) -> str:
    return digest(ascii([domain.meaning_digest(), sorted(reserved)]), 16)


def choice_to_index(domain: Domain, reserved: Collection[str]) -> JsonObject:
    """The queries, chosen anew. A built-in domain's index has them, since choosing is slow."""
    return {_choice_key(domain, reserved): _choose(domain, reserved)}


def _tool(domain: Domain, samples: Samples, name: str, query: Query, priority: int) -> Tool:
    params = [
        Param(
            given.name,
            _kind(given),
            describe_input(given),
            choices=partial(samples.enum, given),
            takes_written=True,
        )
        for given in inputs_of(query)
    ]
    if query.is_ranking:
        params.append(_LIMIT)
    if not query.returns_one_row:
        params.append(OFFSET)
    sql = to_sql(query)
    casts = _cast_fields(query)
    return Tool(
        name=name,
        description=describe(query),
        params=tuple(params),
        run=Select(sql, Lazy(partial(_check_numbers, domain, casts))) if casts else Select(sql),
        result="rows",
        interruptible=True,
        priority=priority,
        sql=sql,
        query=query,
        example=Lazy(partial(samples.example, query)),
    )


def _cast_fields(query: Query) -> list[Field]:
    """Those that it compares or adds up as numbers, though they may hold text."""
    measured = query.measure.field if query.measure else None
    fields = (measured, query.order, *(condition.field for condition in query.filters))
    return [field for field in fields if field and field.column.needs_cast]


def _check_numbers(domain: Domain, fields: list[Field]) -> None:
    """Raise an error if a numeric column has text such as `1,200`, which the SQL would skip."""
    for field in [] if domain.is_vakras else fields:
        cell = qualified(field.table.name, field.column.name)
        skipped = f"typeof({cell}) = 'text' AND CAST({cell} AS NUMERIC) <> {cell}"
        with domain.database().cursor() as cursor:
            cursor.execute(f"SELECT {cell} FROM {quote(field.table.name)} WHERE {skipped}")
            for (text,) in cursor:
                if re.fullmatch(kinds.FORMATTED_NUMBER, text.strip()):
                    raise unconverted(field.column.name, text)


def _kind(given: Input) -> kinds.Kind:
    column = given.column
    if given.use == "contains":
        return kinds.STRING
    if given.field.part == "year" or column.role == "year":
        return kinds.INTEGER
    if column.role == "date":
        return kinds.STRING if given.use == "equal" else kinds.DATE
    if column.is_boolean:
        return kinds.BOOLEAN
    if column.is_numeric or column.type == "number":
        return kinds.NUMBER
    return kinds.INTEGER if column.type == "integer" else kinds.STRING
