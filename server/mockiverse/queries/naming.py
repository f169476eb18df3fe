"""A query's tool name. Names are routes: what this module gives for a query must never change.

`by` leads the parameters, `per` the grouping, and `for` the parameters where `by` is taken.
"""

from mockiverse.queries.labels import counted, label, measure_label, own_label, plural_label
from mockiverse.queries.model import Field, Filter, Measure, Query


def tool_name(query: Query) -> str:
    if query.measure:
        return _measure_name(query, query.measure)
    if query.order:
        return _ordered_name(query, query.order)
    one, many = query.table.noun, query.table.plural.slug
    if query.shape == "details" and query.filters:
        return f"get_{one.slug}_by_{own_label(query.filters[0].field).slug}"
    if query.shape == "attribute":
        wanted = label(query.outputs[0])
        is_swallowed = one.then(wanted) == one
        return (
            f"get_{wanted.slug}_of_{one.slug}" if is_swallowed else f"get_{one.then(wanted).slug}"
        )
    if query.shape == "values":
        return f"list_{one.then(plural_label(query.outputs[0])).slug}"
    verb = "search" if any(condition.test == "contains" for condition in query.filters) else "list"
    return f"{verb}_{many}{_conditions(query, 'by')}"


def _ordered_name(query: Query, order: Field) -> str:
    one, many, field = query.table.noun.slug, query.table.plural.slug, label(order).slug
    if query.shape == "above_average":
        return f"list_{many}_above_average_{field}{_conditions(query, 'by')}"
    if query.shape == "ranking":
        return f"rank_{many}_by_{field}{_conditions(query, 'for')}"
    top, bottom = ("latest", "earliest") if order.column.is_time else ("max", "min")
    extreme = top if query.shape == "highest" else bottom
    if order.column.is_time and field == "date":
        return f"get_{extreme}_{one}{_conditions(query, 'by')}"
    return f"get_{one}_with_{extreme}_{field}{_conditions(query, 'by')}"


def _measure_name(query: Query, measure: Measure) -> str:
    is_count = measure.function == "count"
    many = counted(query.table, measure).plural.slug
    measured = measure_label(query.table, measure).slug
    head = f"count_{many}" if is_count else f"get_{measured}"
    if query.split is None:
        return f"{head}{_conditions(query, 'by')}"
    split = label(query.split).slug
    if query.shape == "groups":
        return f"{head}_per_{split}{_conditions(query, 'for')}"
    if query.shape == "group_ranking":
        return f"rank_{plural_label(query.split).slug}_by_{measured}{_conditions(query, 'for')}"
    if query.shape == "difference":
        return f"compare_{measured}_by_{split}{_conditions(query, 'for')}"
    whole = measure.field.column.full_term.slug if measure.field and not is_count else many
    if query.shape == "ratio":
        return f"get_ratio_of_{whole}_by_{split}{_conditions(query, 'for')}"
    return f"percent_of_{whole}_by_{split}{_conditions(query, 'within')}"


def _conditions(query: Query, lead: str) -> str:
    bounds = [f for f in query.filters if f.test in ("above", "below")]
    names = [_condition(f) for f in query.filters if f not in bounds]
    others = "_".join([*names[:-1], "and", names[-1]] if len(names) > 1 else names)
    return (f"_{lead}_{others}" if others else "") + "".join(
        f"_with_{label(bound.field).slug}_{bound.test}" for bound in bounds
    )


def _condition(condition: Filter) -> str:
    return label(condition.field).slug + ("_range" if condition.test == "between" else "")
