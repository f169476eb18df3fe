"""A hop that calls one dashboard tool."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from mockiverse.core.answers import formats
from mockiverse.domains.roles import BOOKKEEPING_WORDS
from mockiverse.generation.answer_formats import label_of, many_values, one_value, unit_of
from mockiverse.generation.context import RejectedDraftError, Row, is_nameable, require
from mockiverse.generation.hops.hop_chain import HopChain, HopValue, TaskHop
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.generation.wording.queries import QueryPhrases, WordedQuery, word
from mockiverse.generation.wording.values import marked
from mockiverse.queries.inputs import Input, inputs_of
from mockiverse.queries.labels import counted, measure_label
from mockiverse.queries.model import Field, Query
from mockiverse.queries.sql import only_columns, result_columns, to_sql, with_arguments
from mockiverse.tasks.records import GoldCall
from mockiverse.tools.dashboard.facets import decides
from mockiverse.tools.dashboard.samples import round_past


@dataclass(frozen=True)
class LinkedInput:
    """A value from an earlier hop. A `qualifier` words the whole condition that it is for."""

    given: HopValue
    qualifier: str | None = None


def can_supply_input(query: Query) -> bool:
    """Whether the tool can find one row or one class, for another to take."""
    if query.shape == "attribute":
        field = query.outputs[0]
        return is_nameable(field.table) if field.names_row else field.column.role == "category"
    if query.shape == "group_ranking":
        return bool(query.split and query.split.names_row and is_nameable(query.split.table))
    return query.shape in ("ranking", "highest", "lowest") and is_nameable(query.table)


def add_api_hop(
    chain: HopChain, tool: str, linked: Mapping[Field, LinkedInput], *, feeds: bool
) -> None:
    """Call a tool with the `linked` values. Its other arguments come from a row that has those."""
    query, phrases = chain.context.queries[tool], chain.phrases
    inputs = inputs_of(query)
    values = _draw_values(chain, query, inputs, linked)
    sql_of = {}
    uses: dict[str, tuple[int, int | None]] = {}
    for given in inputs:
        source, index = HopValue((values[given.name],), ""), 0
        if given.field in linked:
            source, index = linked[given.field].given, given.field.columns.index(given.column)
        if source.hop is not None:
            uses[given.name] = (source.hop, index)
        sql_of[given.name] = source.sql(index)

    limit = 1 if feeds else phrases.pick(1, 2, 3, 3, 4, 5)
    if query.is_ranking:
        values["limit"] = limit
        leaders = chain.select(_bound(query, sql_of | {"limit": str(limit + 1)}))
        scores = [row[_score_column(query)] for row in leaders]
        require(len(set(scores)) == limit + 1, "there is a tie, or nothing to rank against")
    if query.shape in ("highest", "lowest"):
        everyone = _bound(replace(query, shape="list", order=None), sql_of)
        require(len(chain.select(everyone, 1)) > 1, "there is nothing to rank against")
    asked = QueryPhrases(query, *_qualifiers(chain, query, inputs, values, linked), limit)
    worded = word(phrases, asked, _other_columns(chain, query))
    if asked.subject and linked and worded.reads:
        earlier = chain.context.queries.get(chain.hops[-1].call.tool)
        if earlier and earlier.table is query.table:
            given_to_it = [f.field for f in earlier.filters if f.test == "equal"]
            is_known = worded.reads in [*earlier.outputs, *given_to_it]
            is_fixed = any(decides(field, worded.reads) for field in given_to_it)
            require(not is_known and not is_fixed, "the previous hop already gives it")
    reads = _read_columns(query, worded)
    sql = only_columns(_bound(query, sql_of | {"limit": str(limit)}), reads)
    if query.is_ranking:  # its rows are known, and sorting a large table again is slow
        places = list(map(result_columns(query).index, reads))
        rows = [tuple(row[place] for place in places) for row in leaders[:limit]]
    else:
        rows = chain.select(sql)
    require(query.shape != "share" or rows != [(100,)], "it is all of them")
    require(len(set(rows)) == len(rows), "two rows of the answer look alike")
    require(len(rows) == 1 or not worded.phrase, "several rows fit what asks for one")
    if linked and len(query.filters) > len(linked):
        _require_earlier_hops(chain, query, linked, sql_of | {"limit": str(limit)}, reads, rows)
    call = GoldCall(tool=tool, arguments=values, reads=reads, uses=uses)
    ordered = query.is_ranking and limit > 1
    wanted = _answer_format(query, worded, ordered=ordered)
    chain.add(
        TaskHop(call, sql, rows, worded.question, wanted, ordered, worded.gives, worded.phrase)
    )


def _answer_format(query: Query, worded: WordedQuery, *, ordered: bool) -> str:
    field = worded.reads or (query.split if query.shape == "group_ranking" else None)
    if field:
        return one_value(field) if worded.phrase else many_values(field, ordered=ordered)
    assert query.measure is not None
    if query.shape in ("share", "ratio"):
        return formats.number("percent" if query.shape == "share" else None)
    summed = query.measure.field if query.measure.function != "count" else None
    things = counted(query.table, query.measure).plural.text
    if query.shape == "groups" and query.split:
        figure = measure_label(query.table, query.measure).text if summed else f"number of {things}"
        unit = unit_of(summed.column) if summed else None
        return formats.rows_of([label_of(query.split), formats.column(figure, unit)])
    return one_value(summed) if summed else formats.count_of(things)


def _require_earlier_hops(
    chain: HopChain,
    query: Query,
    linked: Mapping[Field, LinkedInput],
    sql_of: Mapping[str, str],
    reads: list[str],
    rows: list[Row],
) -> None:
    """If the other conditions give the answer by themselves, the earlier hops are not needed."""
    rest = replace(query, filters=tuple(f for f in query.filters if f.field not in linked))
    names = {(i.field, i.column, i.use): i.name for i in inputs_of(query)}
    values = {i.name: sql_of[names[i.field, i.column, i.use]] for i in inputs_of(rest)}
    without = chain.select(only_columns(_bound(rest, {**sql_of, **values}), reads))
    require(set(without) != set(rows), "it needs no earlier hop")


def _bound(query: Query, sql_of: Mapping[str, str]) -> str:
    return with_arguments(to_sql(query), sql_of)


def _score_column(query: Query) -> int:
    columns = [column for field in query.outputs for column in field.columns]
    return columns.index(query.order.column) if query.order else -1


def _read_columns(query: Query, worded: WordedQuery) -> list[str]:
    names = result_columns(query)
    if query.measure:
        return names[worded.part]
    have = [(field.path, column) for field in query.outputs for column in field.columns]
    wanted = (
        [(worded.reads.path, column) for column in worded.reads.columns] if worded.reads else []
    )
    require(wanted and set(wanted) <= set(have), "the tool does not return what names its rows")
    return [names[have.index(column)] for column in wanted]


def _other_columns(chain: HopChain, query: Query) -> list[Field]:
    """The columns that only this `details` tool returns, so that no other tool can answer."""
    if query.shape != "details" or not query.filters:
        return []
    queries = chain.context.queries.values()
    offered = {other.outputs[0] for other in queries if other.shape == "attribute"}
    # From a bare schema, `add` fills most details with placeholders, such as "Notes of role 2".
    spec = chain.context.domain.spec()
    unasked = ["id", "flag", "name", *(["detail"] if spec.source and spec.has_recipe else [])]
    return [
        field
        for field in query.outputs
        if not field.path
        and field not in offered
        and field.column not in query.filters[0].field.columns
        and field.column.role not in unasked
        and not BOOKKEEPING_WORDS & set(field.column.term.slug.split("_"))
    ]


def _draw_values(
    chain: HopChain, query: Query, inputs: list[Input], linked: Mapping[Field, LinkedInput]
) -> dict[str, Any]:
    if not inputs:
        return {}
    equal = {given.field for given in inputs if given.use == "equal"}
    fixed = {field: linked[field].given.values for field in linked if field in equal}
    rows = chain.context.sample_inputs(query, dict(fixed))
    require(rows, "no row has the value")
    row: Row = chain.phrases.draws.pick(rows)
    values = {}
    for index, given in enumerate(inputs):
        value = row[index]
        if given.field in linked:
            value = linked[given.field].given.values[given.field.columns.index(given.column)]
        elif given.use == "second":
            value = chain.phrases.draws.pick(rows)[index]
            require(value != row[index], "both sides are the same")
        else:
            value = _near(chain.phrases, given, value)
            if given.use in ("above", "below"):
                seen = [other[index] for other in rows]
                require(min(seen) < value < max(seen), "every row is within the bound")
        values[given.name] = value
    return values


def _near(phrases: Phrases, given: Input, value: Any) -> Any:
    """An argument that the row with this value would meet."""
    if given.column.is_boolean:
        return bool(value)
    if given.use == "contains":
        words = [word for word in str(value).split() if len(word) > 3 and word.isascii()]
        require(words, "there is no word to look for")
        return phrases.pick(*words)
    if given.use not in ("above", "below", "from", "to"):
        return value
    downward = given.use in ("above", "from")
    sign = -1 if downward else 1
    if given.column.role == "year":
        return int(value) + sign * phrases.draws.integer(1, 3)
    if given.column.role != "date":
        require(value or given.use != "below", "a bound of one would stand in for zero")
        return round_past(value, downward=downward, digits=phrases.pick(2, 2, 3))
    try:
        day = date.fromisoformat(value[:10]) + timedelta(sign * phrases.pick(2, 5, 12, 30, 90))
    except (ValueError, OverflowError):
        raise RejectedDraftError("it is no date") from None
    return day.isoformat()


def _qualifiers(
    chain: HopChain,
    query: Query,
    inputs: list[Input],
    values: dict[str, Any],
    linked: Mapping[Field, LinkedInput],
) -> tuple[list[str], list[str], str]:
    """Words for the filters; for the one or two values of `split`; and for a lookup's own row."""
    phrases = chain.phrases

    def of(field: Field, *uses: str) -> list[Any]:
        return [values[i.name] for i in inputs if i.field == field and i.use in uses]

    def equal(field: Field, found: list[Any]) -> str:
        if field in linked:
            usual = (
                phrases.equal(field, linked[field].given.text)
                if field.names_row
                else phrases.same(field)
            )
            return linked[field].qualifier or usual
        if isinstance(found[0], bool):
            return phrases.flagged(field, found[0])
        if not field.names_row:
            return phrases.equal(field, marked(*found))
        has_wording = field.path and field.path[-1].wording.having
        bare = bool(field.table.is_lookup or (has_wording and field.table.named_by))
        return phrases.equal(field, chain.stated(field, found, bare=bare).text)

    if query.shape in ("details", "attribute") and query.filters:
        own = query.filters[0].field
        return (
            [],
            [],
            (linked[own].given if own in linked else chain.stated(own, of(own, "equal"))).text,
        )
    filters = []
    for condition in query.filters:
        field, test = condition.field, condition.test
        if test == "equal" or field in linked:
            filters.append(equal(field, of(field, "equal")))
        elif test == "between":
            low, high = map(marked, of(field, "from", "to"))
            span = phrases.pick(f"between {low} and {high} inclusive", f"from {low} through {high}")
            filters.append(
                phrases.when(field, span)
                if field.column.is_time
                else f"{phrases.compared(field, test, f'between {low} and {high}')} inclusive"
            )
        else:
            filters.append(
                phrases.compared(field, test, marked(*of(field, test), quoted=test == "contains"))
            )
    sides = [of(query.split, use) for use in ("equal", "first", "second")] if query.split else []
    return filters, [equal(query.split, side) for side in sides if side and query.split], ""
