"""Words a dashboard query as a person would ask it, which is not how its tool describes it."""

from dataclasses import dataclass

from mockiverse.core.english import plural
from mockiverse.domains.schema import Table
from mockiverse.generation.context import is_nameable, require
from mockiverse.generation.wording.phrases import Phrases, highest, is_person, joined
from mockiverse.generation.wording.questions import (
    ask_count,
    ask_row,
    ask_rows,
    ask_value,
    ask_values,
    ask_which,
)
from mockiverse.generation.wording.values import marked
from mockiverse.queries.labels import counted
from mockiverse.queries.model import Field, Measure, Query

_FUNCTIONS = {
    "sum": ("combined", "combined", "overall", "total"),
    "average": ("mean", "mean", "average"),
    "max": ("greatest", "highest", "peak"),
    "min": ("smallest", "lowest"),
}


@dataclass(frozen=True)
class QueryPhrases:
    """A query, with words for its filters, its compared values and the row it looks up."""

    query: Query
    filters: list[str]
    sides: list[str]
    subject: str
    limit: int


@dataclass(frozen=True)
class WordedQuery:
    """A query as a question, and the part of its result that answers it."""

    question: str
    phrase: str = ""
    reads: Field | None = None
    """The output that answers, for a query of rows."""
    first: int = -1
    last: int | None = None
    """The columns that answer, for a query with a measure."""
    gives: Field | None = None

    @property
    def part(self) -> slice:
        return slice(self.first, self.last)


def word(phrases: Phrases, asked: QueryPhrases, only_in_record: list[Field]) -> WordedQuery:
    query, table = asked.query, asked.query.table
    if query.measure:
        return _word_measure(phrases, asked, query.measure)
    if query.shape == "values":
        field = query.outputs[0]
        kinds = f"the different {plural(phrases.column(field))} among the {phrases.many(table)}"
        return WordedQuery(ask_values(phrases, kinds), reads=field)
    if asked.subject:
        require(query.shape == "attribute" or only_in_record, "other tools give all of the record")
        field = query.outputs[0] if query.shape == "attribute" else phrases.pick(*only_in_record)
        thing = phrases.of(field, asked.subject)
        if field.path and field.names_row:
            return WordedQuery(ask_row(phrases, field.table, thing), thing, field, gives=field)
        gives = field if field.column.role == "category" else None
        return WordedQuery(ask_value(phrases, thing), thing, field, gives=gives)

    require(is_nameable(table), "an answer could not name the rows")
    identity, rows = Field(table, table.identity), phrases.rows(table, asked.filters)
    if query.order is None:
        return WordedQuery(ask_which(phrases, table, asked.filters), reads=identity)
    if query.shape == "above_average":
        rows = (
            f"{rows} whose {phrases.column(query.order)} "
            f"{phrases.pick('beats', 'exceeds')} the mean for all of them"
        )
        return WordedQuery(ask_rows(phrases, table, rows), reads=identity)
    count = asked.limit if query.shape == "ranking" else 1
    question, phrase = word_top_rows(
        phrases, table, asked.filters, query.order, count, top=query.shape != "lowest"
    )
    return WordedQuery(question, phrase, identity, gives=identity if phrase else None)


def word_top_rows(
    phrases: Phrases, table: Table, filters: list[str], order: Field, count: int, *, top: bool
) -> tuple[str, str]:
    """A question for the first rows in an order, and a phrase for the row if there is just one."""
    one, rows = phrases.one(table), phrases.rows(table, filters)
    extreme = highest(phrases, order, top=top)
    adjective = phrases.prefer(order.column.wording.most if top else order.column.wording.least, "")
    among = f" among those {joined(filters)}" if filters else ""
    if count > 1:
        leaders = (
            f"{adjective} {rows}"
            if adjective
            else f"{phrases.many(table)} with the {extreme}{among}"
        )
        start = adjective or extreme.split()[0]
        return ask_rows(phrases, table, f"{marked(count)} {leaders}", f", {start} first"), ""
    phrase = f"the {one} with the {extreme}{among}"
    if adjective:
        which = f"of the {rows}" if len(filters) > 1 else " ".join([one, *filters])
        phrase = f"the {adjective} {which}"
    claim = f"is the {adjective}" if adjective else f"has the {extreme}"
    who = "who" if is_person(table) and table.named_by else "which"
    direct = (
        f"{phrases.pick('Of', 'Among')} the {rows}, {who} {claim}?"
        if filters
        else f"Which {one} {claim}?"
    )
    return ask_row(phrases, table, phrase, direct), phrase


def quantity(phrases: Phrases, measure: Measure) -> str:
    """`mean height`."""
    assert measure.field is not None
    column = phrases.column(measure.field)
    words = _FUNCTIONS[measure.function]
    unused = [word for word in words if word not in column.split()]
    return f"{phrases.pick(*(unused or words))} {column}"


def _word_measure(phrases: Phrases, asked: QueryPhrases, measure: Measure) -> WordedQuery:
    query, split = asked.query, asked.query.split
    table, is_count = counted(query.table, measure), measure.function == "count"
    rows = phrases.rows(table, asked.filters)
    amount = "number" if is_count else quantity(phrases, measure)
    every = "the" if asked.filters else "all"
    over = "across" if " of " in amount else phrases.pick("of", "across")
    total = f"the number of {rows}" if is_count else f"the {amount} {over} {every} {rows}"
    if split is None:
        question = (
            ask_count(phrases, table, asked.filters) if is_count else ask_value(phrases, total)
        )
        return WordedQuery(question, total)
    if query.shape in ("share", "difference", "ratio"):
        summed = None if is_count else amount
        return WordedQuery(
            word_comparison(phrases, query.shape, table, asked.filters, asked.sides, summed)
        )

    group = phrases.called(split) + (" (as YYYY-MM)" if split.part == "month" else "")
    if query.shape == "groups":
        group += phrases.route(split, "the")
        frames = (
            f"Break down {total} by {group}.",
            f"I'd like {total}, split by {group}.",
            f"What is {total}, for each {group} found among them?",
            f"How does {total} vary from one {group} to the next? Give each figure.",
        )
        return WordedQuery(phrases.pick(*frames), first=0)
    its = "their" if asked.limit != 1 or (split.names_row and is_person(split.table)) else "its"
    claim = f"the most {rows}" if is_count else f"the highest {amount} across {its} {rows}"
    claim += phrases.route(split, its)
    if asked.limit > 1:
        leaders = f"{marked(asked.limit)} {plural(group)} with {claim}"
        ending = phrases.pick(
            ", starting with the top one", ", in descending order", ", from the top down"
        )
        question = (
            ask_rows(phrases, split.table, leaders, ending)
            if split.names_row
            else ask_values(phrases, f"the {leaders}{ending}")
        )
        return WordedQuery(question, first=0, last=-1)
    phrase, direct = f"the {group} with {claim}", f"Which {group} has {claim}?"
    question = (
        ask_row(phrases, split.table, phrase, direct)
        if split.names_row
        else ask_value(phrases, phrase, direct)
    )
    return WordedQuery(question, phrase, first=0, last=-1, gives=split if split.names_row else None)


def word_comparison(
    phrases: Phrases,
    shape: str,
    table: Table,
    filters: list[str],
    sides: list[str],
    amount: str | None,
) -> str:
    """A share, a difference or a ratio, of a count or else of an `amount`."""
    many, rows = phrases.many(table), phrases.rows(table, filters)
    lead = (
        f"{phrases.pick('Among', 'Considering only', 'Looking just at')} the {rows}, "
        if filters
        else ""
    )
    if shape == "share":
        every = "the" if filters else "all"
        whole = f"the {amount} of {every} {rows}" if amount else f"{every} {rows}"
        frames = (
            f"Out of {whole}, what share, in percent, comes from those {sides[0]}?",
            f"What percentage of {whole} do the {many} {sides[0]} account for?",
            f"{lead}what percentage {f'of the {amount} ' if amount else ''}is made up of "
            f"{'those' if lead else many} {sides[0]}?"
            if amount or lead
            else f"What proportion of all {many}, as a percentage, are ones {sides[0]}?",
        )
        return phrases.pick(*frames)
    first = f"the {amount or 'number'} of {'those' if lead else many} {sides[0]}"
    second = f"the {amount or 'number'} of those {sides[1]}"
    if shape == "ratio":
        return lead + phrases.pick(
            f"what do you get if you divide {first} by {second}?",
            f"{first} is how many times {second}?",
        )
    return lead + phrases.pick(
        f"what is {first} minus {second}?",
        f"what is the difference between {first} and {second} (the first minus the second)?",
    )
