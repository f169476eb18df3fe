"""A query and its inputs, described in English."""

import re

from mockiverse.core.english import is_plural, with_article
from mockiverse.core.names import DESCRIPTION_LENGTH, clip, listing
from mockiverse.queries.inputs import Input
from mockiverse.queries.labels import (
    column_label,
    counted,
    label,
    own_label,
    plural_label,
    unspoken_tables,
)
from mockiverse.queries.model import Field, Filter, Measure, Query
from mockiverse.queries.sql import result_columns

_ABBREVIATIONS = {"num": "number of", "pct": "percentage of", "avg": "average", "qty": "quantity"}
_FUNCTIONS = {"sum": "total", "average": "average", "max": "highest", "min": "lowest"}
_BOUNDS = {
    "contains": "contains a given text",
    "above": "is above a given value",
    "below": "is below a given value",
    "between": "is in a given range",
}
_INPUTS = {
    "equal": "The {}",
    "contains": "Text to look for in the {}, ignoring ASCII letter case",
    "above": "The value that the {} must be above",
    "below": "The value that the {} must be below",
    "from": "The lowest {} to include",
    "to": "The highest {} to include",
    "first": "The first {}",
    "second": "The second {}",
}


def describe(query: Query) -> str:
    purpose = _measure_purpose(query, query.measure) if query.measure else _rows_purpose(query)
    sentences = [f"{purpose}.", *_remarks(query), f"Returns {listing(_returned(query))}."]
    return clip(" ".join(sentences), DESCRIPTION_LENGTH)


def _returned(query: Query) -> list[str]:
    names = result_columns(query)
    if query.measure:
        return names
    columns = [column for field in query.outputs for column in field.columns]
    return [
        f"{name} ({column.meaning})" if name == column.name and column.meaning else name
        for name, column in zip(names, columns, strict=True)
    ]


def describe_input(given: Input) -> str:
    column = given.column
    name = spelled_out(column_label(given.field, column).text)
    if column.role == "date" and given.use in ("from", "to"):
        text = f"The {'first' if given.use == 'from' else 'last'} {name} to include, as YYYY-MM-DD."
    elif column.is_boolean:
        text = f"{_INPUTS[given.use].format(label(given.field).text)}: true or false."
    else:
        unit = f", in {column.unit}" if column.unit else ""
        text = f"{_INPUTS[given.use].format(name)}{unit}."
    return clip(f"{text} {column.description or ''}".rstrip(), DESCRIPTION_LENGTH)


def _rows_purpose(query: Query) -> str:
    table, rows = query.table, _rows(query, query.table.plural.text)
    if query.order:
        field = _text(query.order)
        if query.shape == "above_average":
            return f"List the {rows} whose {field} is above the average"
        if query.shape == "ranking":
            return f"Rank the {rows} by {field}, highest first"
        in_time = query.order.column.is_time
        top, bottom = ("latest", "earliest") if in_time else ("highest", "lowest")
        extreme = f"the {top if query.shape == 'highest' else bottom} {field}"
        among = f", among the {rows}" if query.filters else ""
        return f"Find the {table.noun.text} with {extreme}{among}. All that tie are returned"
    if query.shape == "values":
        return f"List the distinct {plural_label(query.outputs[0]).text} of the {rows}"
    if query.shape == "list" or not query.filters:
        return f"List {'the' if query.filters else 'all'} {rows}"
    row = f"{with_article(table.noun.text)} by {own_label(query.filters[0].field).text}"
    if query.shape == "attribute":
        return f"Get the {_text(query.outputs[0])} of {row}"
    return f"Get the whole record of {row}"


def _measure_purpose(query: Query, measure: Measure) -> str:
    rows = _rows(query, counted(query.table, measure).plural.text)
    is_count = measure.function == "count" or measure.field is None
    if measure.field and not is_count:
        term = measure.field.column.term
        function = _FUNCTIONS[measure.function]
        function = "sum of the" if function == "total" and "total" in term.text else function
        quantity = f"{function} {spelled_out(term.text)} of the {rows}"
    else:
        quantity = f"number of {rows}"
    if query.split is None:
        every = "the" if query.filters else "all"
        return f"Count {every} {rows}" if is_count else f"Get the {quantity}"
    split, splits = _text(query.split), plural_label(query.split).text
    if query.shape == "groups":
        return f"For each {split}, get the {quantity}"
    if query.shape == "group_ranking":
        return f"Rank {splits} by the {quantity}, highest first"
    if query.shape == "difference":
        return f"Compare two {splits} on the {quantity}. The difference is first minus second"
    if query.shape == "ratio":
        return f"Get the ratio between two {splits} in the {quantity}: first divided by second"
    those = _clauses([Filter(query.split)])
    if is_count:
        return f"Of {'the' if query.filters else 'all'} {rows}, get the percentage {those}"
    return f"Of the {quantity}, get the percentage that comes from those {those}"


def _rows(query: Query, plural: str) -> str:
    return f"{plural} {_clauses(list(query.filters))}".rstrip()


def _clauses(filters: list[Filter]) -> str:
    equal = [condition.field for condition in filters if condition.test == "equal"]
    through_child = [f for f in equal if f.to_many and not f.path[0].target.is_link]
    direct = [field for field in equal if field not in through_child]
    clauses = []
    if direct:
        first = direct[0]
        is_entity = first.path and first.names_row and not first.table.is_lookup
        lead = "for" if is_entity else "with"
        clauses.append(f"{lead} a given {listing([_text(field) for field in direct])}")
    for field in through_child:
        child = with_article(field.path[0].target.noun.text)
        within = Field(field.table, field.columns, field.path[1:], field.part)
        clauses.append(f"that have {child} {_clauses([Filter(within)])}")
    for text, test in ((_text(f.field), _BOUNDS[f.test]) for f in filters if f.test != "equal"):
        clauses.append(f"whose {text} {test.replace('is ', 'are ') if is_plural(text) else test}")
    return " and ".join(clauses)


def _remarks(query: Query) -> list[str]:
    remarks = []
    for field in dict.fromkeys(query.fields):
        if passed := unspoken_tables(field):
            nouns = listing([table.noun.text for table in passed])
            remarks.append(f"The {_text(field)} is found through the {nouns}.")
    compared = [f.field for f in query.filters] + ([query.order] if query.order else [])
    if query.measure and query.measure.field and query.measure.function != "count":
        compared.append(query.measure.field)
        if unit := query.measure.field.column.unit:
            remarks.append(f"The {_text(query.measure.field)} is in {unit}.")
    if any(field.column.needs_cast for field in compared):
        remarks.append("Values that are not numbers are skipped.")
    if query.shape == "details" or (query.shape == "list" and not query.filters):
        remarks += [query.table.description] if query.table.description else []
        if not re.fullmatch(r"[A-Za-z]\w*", query.table.name, re.ASCII):
            remarks.append(f"The table is {query.table.name}.")
    return remarks


def _text(field: Field) -> str:
    return spelled_out(label(field).text)


def spelled_out(phrase: str) -> str:
    first, space, rest = phrase.partition(" ")
    return f"{_ABBREVIATIONS.get(first, first)} {rest}" if space else phrase
