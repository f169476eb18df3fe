"""What a query's fields and measures are called."""

from functools import lru_cache, reduce

from mockiverse.core.english import plural_of
from mockiverse.domains.schema import Column, Hop, Table, Term
from mockiverse.queries.model import Field, Measure, Path

_VAGUE = {"type", "kind", "status", "label", "level", "title", "class", "category", "group"}


@lru_cache(maxsize=512)
def label(field: Field) -> Term:
    """`publisher`, `album artist`, `customer country`, `hire year`."""
    terms = [hop.term for hop in _spoken_hops(field)]
    if not (field.path and field.names_row):
        terms.append(own_label(field))
    return reduce(Term.then, terms)


def own_label(field: Field) -> Term:
    """The label of a field within its own table."""
    if len(field.columns) > 1 and field.columns == field.table.named_by:
        return Term.of("name")
    slug = "_and_".join(column.term.slug for column in field.columns)
    text = " and ".join(column.term.text for column in field.columns)
    if field.part:
        slug = f"{_without_date(slug, '_')}_{field.part}".lstrip("_")
        text = f"{_without_date(text, ' ')} {field.part}".lstrip()
    elif field.column.role == "flag":
        slug = slug.removeprefix("is_").removesuffix("_flag") + "_flag"
        text = text.removeprefix("is ").removesuffix(" flag") + " flag"
    return Term(slug, text)


def plural_label(field: Field) -> Term:
    term = label(field)
    if term == field.table.noun:
        return field.table.plural
    if term.slug in _VAGUE:
        term = field.table.noun.then(term)
    if term.slug.endswith("s") and not term.slug.endswith(("ss", "us")):
        return term
    return Term(plural_of(term.slug.replace("_", " ")).replace(" ", "_"), plural_of(term.text))


@lru_cache(maxsize=512)
def column_label(field: Field, column: Column) -> Term:
    """The label of one of a field's columns, fit to name a parameter or a result's column."""
    if not field.names_row:
        is_flag = column.role == "flag" and not field.path
        return (
            column.term if is_flag else label(Field(field.table, (column,), field.path, field.part))
        )
    row = label(field) if field.path else field.table.noun
    # A colour's `colour` adds nothing to `eye colour`.
    return row if column.term.slug in field.table.noun.slug.split("_") else row.then(column.term)


def counted(table: Table, measure: Measure) -> Table:
    return measure.field.table if measure.field else table


def measure_label(table: Table, measure: Measure) -> Term:
    """`track count`, `average superhero height`."""
    if measure.function == "count" or measure.field is None:
        return counted(table, measure).noun.then(Term.of("count"))
    term = measure.field.column.full_term
    if measure.function == "sum" and "total" in term.slug.split("_"):
        return Term.of("sum of").then(term)
    return Term.of("total" if measure.function == "sum" else measure.function).then(term)


def unspoken_tables(field: Field) -> list[Table]:
    """The tables on a field's path that its label does not mention."""
    spoken = _spoken_hops(field)
    return [hop.target for hop in field.path if hop not in spoken and not hop.target.is_link]


def _spoken_hops(field: Field) -> Path:
    """The hops that a person would mention: the first that means something, and the last."""
    first = [hop for hop in field.path[:-1] if _means_something(hop)][:1]
    return (*first, *field.path[-1:])


def _means_something(hop: Hop) -> bool:
    if hop.to_many:
        return not hop.target.is_link
    is_known = any(column.role != "id" for column in hop.target.identity)
    return is_known or hop.term != hop.target.noun


def _without_date(phrase: str, separator: str) -> str:
    dropped = ("date", "time", "datetime", "timestamp", "day", "of")
    return separator.join(word for word in phrase.split(separator) if word not in dropped)
