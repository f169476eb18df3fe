"""What a chain task can ask of its rows."""

from collections.abc import Callable
from dataclasses import dataclass

from mockiverse.core.answers import formats
from mockiverse.core.english import plural
from mockiverse.generation.answer_formats import many_values, one_value
from mockiverse.generation.chains.calls import FieldWriter
from mockiverse.generation.chains.conditions import Condition
from mockiverse.generation.chains.rows import ChainDraft
from mockiverse.generation.context import require
from mockiverse.generation.wording.phrases import highest
from mockiverse.generation.wording.queries import quantity, word_comparison, word_top_rows
from mockiverse.generation.wording.questions import ask_count, ask_rows, ask_value, ask_values
from mockiverse.queries.model import Function, Measure, Shape
from mockiverse.queries.sql import only_columns, result_columns

_LONGEST_LIST = 60


@dataclass(frozen=True)
class Ending:
    """The question that a chain asks about its filtered rows, with its SQL and last calls."""

    question: str
    answer_format: str
    sql: str
    write: Callable[[FieldWriter, int], object]
    """Adds the calls that follow the filters, given the filtered table."""
    ordered: bool = False


def _list(chain: ChainDraft) -> Ending:
    name = chain.identity()
    chain.narrow(2, 20)
    sql = chain.sql("list", name)
    rows = chain.context.select(sql)
    require(len(set(rows)) == len(rows), "two rows of the answer look alike")
    question = ask_rows(chain.phrases, chain.table, chain.phrases.rows(chain.table, chain.words))
    return Ending(question, many_values(name), sql, lambda writer, table: writer.read(table, name))


def _distinct(chain: ChainDraft) -> Ending:
    phrases, facets = chain.phrases, chain.facets
    field = chain.use([f for f in facets.single if f.column.role != "flag" and len(f.path) < 2])
    lists = phrases.draws.chance(0.5)
    chain.narrow(*((3, _LONGEST_LIST) if lists else (5,)))
    # Not the shape `values`, which skips the nulls and blanks that the tools would return.
    columns = result_columns(chain.query("list", field))
    values = only_columns(chain.sql("list", field), columns, distinct=True)
    require(chain.context.select(values, 1)[1:], "they are all alike")
    *owners, kinds = (plural(noun) for noun, _ in phrases.steps(field))
    rows = f"the {owners[0]} of {chain.rows}" if owners else chain.rows
    if lists:
        question = ask_values(phrases, f"the distinct {kinds} found among {rows}")
        return Ending(
            question,
            many_values(field),
            values,
            lambda s, t: s.unique(s.read(t, field)),
        )
    direct = f"Among {rows}, how many different {kinds} are there?"
    question = ask_value(phrases, f"the number of different {kinds} among {rows}", direct)
    sql = chain.sql("total", measure=Measure("count", field))
    return Ending(
        question,
        formats.count_of(kinds),
        sql,
        lambda s, t: s.aggregate(t, "count", field, distinct=True),
    )


def _top_rows(chain: ChainDraft) -> Ending:
    phrases, facets = chain.phrases, chain.facets
    name, order = chain.identity(), chain.use(facets.varying + facets.times)
    count, top = phrases.pick(1, 1, 2, 3, 5), phrases.draws.chance(0.6)
    chain.narrow(count + 2, _LONGEST_LIST)
    shape: Shape = "ranking" if top else "reverse_ranking"
    leaders = chain.context.select(chain.sql(shape, order, name, order=order, limit=count + 1))
    require(
        all(len(set(column)) == count + 1 for column in zip(*leaders, strict=True)) and leaders,
        "there is a tie",
    )
    require(top or ("",) not in chain.context.select(chain.sql("list", order)), "a blank is first")
    question, _ = word_top_rows(phrases, chain.table, chain.words, order, count, top=top)
    sql = chain.sql(shape, name, order=order, limit=count)
    return Ending(
        question,
        many_values(name, ordered=True) if count > 1 else one_value(name),
        sql,
        lambda s, t: s.read(s.sort(t, order, ascending=not top), name, count),
        count > 1,
    )


def _count(chain: ChainDraft) -> Ending:
    require(chain.facets.countable, "they are not things to count")
    chain.narrow(2)
    question = ask_count(chain.phrases, chain.table, chain.words)
    wanted = formats.count_of(chain.phrases.many(chain.table))
    return Ending(
        question,
        wanted,
        chain.sql("total", measure=Measure()),
        lambda s, t: s.aggregate(t, "count"),
    )


def _aggregate(chain: ChainDraft) -> Ending:
    field, phrases = chain.use(chain.facets.varying), chain.phrases
    functions: list[Function] = ["average", "max", "min"]
    functions += ["sum", "sum"] if field.column.role == "amount" else []
    function = phrases.pick(*functions)
    operation = "mean" if function == "average" else function
    chain.narrow(3)
    question = ask_value(
        phrases, f"the {quantity(phrases, Measure(function, field))} across {chain.rows}"
    )
    sql = chain.sql("total", measure=Measure(function, field))
    return Ending(question, one_value(field), sql, lambda s, t: s.aggregate(t, operation, field))


def _spread(chain: ChainDraft) -> Ending:
    field, phrases = chain.use(chain.facets.varying), chain.phrases
    chain.narrow(4)
    column = phrases.column(field)
    if phrases.draws.chance(0.5):
        thing = f"the population standard deviation of the {column} across {chain.rows}"
        sql = chain.sql("total", measure=Measure("deviation", field))
        return Ending(
            ask_value(phrases, thing),
            one_value(field),
            sql,
            lambda s, t: s.aggregate(t, "std", field),
        )
    thing = f"the gap between the highest and the lowest {column} among {chain.rows}"
    return Ending(
        ask_value(phrases, thing),
        one_value(field),
        chain.sql("total", measure=Measure("range", field)),
        lambda s, t: s.calculate(
            "subtract", s.aggregate(t, "max", field), s.aggregate(t, "min", field)
        ),
    )


def _position(chain: ChainDraft) -> Ending:
    phrases, facets = chain.phrases, chain.facets
    field, order = chain.use(facets.varying), chain.use(facets.varying + facets.times)
    top = phrases.draws.chance(0.5)
    chain.narrow(4, _LONGEST_LIST)
    rows = chain.context.select(chain.sql("list", field, order))
    require(all(cell not in (None, "") for row in rows for cell in row), "some have no value")
    values, keys = zip(*rows, strict=True)
    best = max(values) if top else min(values)
    require(values.count(best) == keys.count(keys[values.index(best)]) == 1, "there is a tie")
    sql = chain.sql("position", order=order, measure=Measure("max" if top else "min", field))
    question = (
        f"Line up {chain.rows}, putting the {highest(phrases, order, top=True)} first. In "
        f"which place, counting from one, is the one with the {highest(phrases, field, top=top)}?"
    )

    def write(writer: FieldWriter, table: int) -> int:
        place = writer.aggregate(
            writer.sort(table, order, ascending=False), "argmax" if top else "argmin", field
        )
        return writer.calculate("add", place, input_2=1)

    return Ending(question, formats.NUMBER, sql, write)


def _comparison(chain: ChainDraft) -> Ending:
    phrases = chain.phrases
    shape: Shape = phrases.pick("share", "difference", "ratio")
    sides = chain.two_values(
        chain.use([f for f in chain.facets.classes if f.column.role != "flag"])
    )
    field = (
        chain.use(chain.facets.varying)
        if shape == "difference" and phrases.draws.chance(0.5)
        else None
    )
    require(field or chain.facets.countable, "they are not things to count")
    chain.narrow(8)
    measured = Measure("average", field) if field else Measure()
    (figures,) = chain.context.select(chain.sql("difference", sides=sides, measure=measured))
    require(all(figures[:2]), "one side has none")
    if shape == "share":
        sql = chain.sql(shape, sides=sides[:1], measure=measured)
    else:
        sql = only_columns(chain.sql(shape, sides=sides, measure=measured), [shape])

    def write(writer: FieldWriter, table: int) -> int:
        def measure(side: Condition) -> int:
            return writer.aggregate(writer.keep(table, [side]), "mean" if field else "count", field)

        if shape != "share":
            return writer.calculate(
                "divide" if shape == "ratio" else "subtract", *map(measure, sides)
            )
        fraction = writer.calculate("divide", measure(sides[0]), writer.aggregate(table, "count"))
        return writer.calculate("multiply", fraction, input_2=100)

    amount = quantity(phrases, Measure("average", field)) if field else None
    question = word_comparison(
        phrases, shape, chain.table, chain.words, [side.words for side in sides], amount
    )
    difference = one_value(field) if field else formats.count_of(phrases.many(chain.table))
    wanted = {"share": formats.number("percent"), "ratio": formats.NUMBER}.get(shape, difference)
    return Ending(question, wanted, sql, write)


# With their weights.
ENDINGS = {
    _list: 5,
    _distinct: 3,
    _top_rows: 7,
    _count: 2,
    _aggregate: 3,
    _spread: 1.5,
    _position: 2,
    _comparison: 2.5,
}
