"""What a chain task can ask of its rows."""

from collections.abc import Callable
from dataclasses import dataclass

from mockiverse.core.answers import formats
from mockiverse.core.english import plural
from mockiverse.generation.answer_formats import many_values, one_value
from mockiverse.generation.chains.calls import Script
from mockiverse.generation.chains.conditions import Condition
from mockiverse.generation.chains.rows import ChainDraft
from mockiverse.generation.material import require
from mockiverse.generation.wording.phrases import highest
from mockiverse.generation.wording.queries import quantity, word_comparison, word_leaders
from mockiverse.generation.wording.questions import ask_count, ask_rows, ask_value, ask_values
from mockiverse.queries.model import Function, Measure

_LONGEST_LIST = 60
_AGGREGATES: dict[Function, tuple[str, str]] = {
    "sum": ("sum", "SUM"),
    "average": ("mean", "AVG"),
    "max": ("max", "MAX"),
    "min": ("min", "MIN"),
}


@dataclass(frozen=True)
class Ending:
    question: str
    answer_format: str
    sql: str
    write: Callable[[Script, int], object]
    """Adds the calls that follow the filters, given the filtered table."""
    ordered: bool = False


def _list(chain: ChainDraft) -> Ending:
    name = chain.identity()
    chain.narrow(2, 20)
    sql = chain.select(chain.value(name))
    rows = chain.material.select(sql)
    require(len(set(rows)) == len(rows), "two rows of the answer look alike")
    question = ask_rows(chain.phrases, chain.table, chain.phrases.rows(chain.table, chain.words))
    return Ending(question, many_values(name), sql, lambda script, table: script.read(table, name))


def _distinct(chain: ChainDraft) -> Ending:
    phrases, facets = chain.phrases, chain.facets
    field = chain.use([f for f in facets.single if f.column.role != "flag" and len(f.path) < 2])
    value, lists = chain.value(field), phrases.draws.chance(0.5)
    chain.narrow(*((3, _LONGEST_LIST) if lists else (5,)))
    require(chain.material.select(chain.select(f"DISTINCT {value}"), 1)[1:], "they are all alike")
    *owners, kinds = (plural(noun) for noun, _ in phrases.steps(field))
    rows = f"the {owners[0]} of {chain.rows}" if owners else chain.rows
    if lists:
        question = ask_values(phrases, f"the distinct {kinds} found among {rows}")
        return Ending(
            question,
            many_values(field),
            chain.select(f"DISTINCT {value}"),
            lambda s, t: s.unique(s.read(t, field)),
        )
    direct = f"Among {rows}, how many different {kinds} are there?"
    question = ask_value(phrases, f"the number of different {kinds} among {rows}", direct)
    sql = chain.select(f"COUNT(DISTINCT {value})")
    return Ending(
        question,
        formats.count_of(kinds),
        sql,
        lambda s, t: s.aggregate(t, "count", field, distinct=True),
    )


def _leaders(chain: ChainDraft) -> Ending:
    phrases, facets = chain.phrases, chain.facets
    name, order = chain.identity(), chain.use(facets.varying + facets.times)
    count, top = phrases.pick(1, 1, 2, 3, 5), phrases.draws.chance(0.6)
    chain.narrow(count + 2, _LONGEST_LIST)
    value = chain.value(order)
    tail = f" ORDER BY {value} {'DESC' if top else 'ASC'} LIMIT "
    leaders = chain.material.select(
        f"{chain.select(f'{value}, {chain.value(name)}', f'{value} IS NOT NULL')}{tail}{count + 1}"
    )
    require(
        all(len(set(column)) == count + 1 for column in zip(*leaders, strict=True)) and leaders,
        "there is a tie",
    )
    require("" not in leaders[0], "a blank comes first")
    question, _ = word_leaders(phrases, chain.table, chain.words, order, count, top=top)
    sql = f"{chain.select(chain.value(name), f'{value} IS NOT NULL')}{tail}{count}"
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
    return Ending(question, wanted, chain.select("COUNT(*)"), lambda s, t: s.aggregate(t, "count"))


def _aggregate(chain: ChainDraft) -> Ending:
    field, phrases = chain.use(chain.facets.varying), chain.phrases
    functions: list[Function] = ["average", "max", "min"]
    functions += ["sum", "sum"] if field.column.role == "amount" else []
    function = phrases.pick(*functions)
    operation, aggregate = _AGGREGATES[function]
    chain.narrow(3)
    question = ask_value(
        phrases, f"the {quantity(phrases, Measure(function, field))} across {chain.rows}"
    )
    sql = chain.select(f"{aggregate}({chain.value(field)})")
    return Ending(question, one_value(field), sql, lambda s, t: s.aggregate(t, operation, field))


def _spread(chain: ChainDraft) -> Ending:
    field, phrases = chain.use(chain.facets.varying), chain.phrases
    chain.narrow(4)
    value, column = chain.value(field), phrases.column(field)
    if phrases.draws.chance(0.5):
        thing = f"the population standard deviation of the {column} across {chain.rows}"
        mean = f"({chain.select(f'AVG({value})')})"
        sql = chain.select(f"sqrt(AVG(({value} - {mean}) * ({value} - {mean})))")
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
        chain.select(f"MAX({value}) - MIN({value})"),
        lambda s, t: s.calculate(
            "subtract", s.aggregate(t, "max", field), s.aggregate(t, "min", field)
        ),
    )


def _position(chain: ChainDraft) -> Ending:
    phrases, facets = chain.phrases, chain.facets
    field, order = chain.use(facets.varying), chain.use(facets.varying + facets.times)
    top = phrases.draws.chance(0.5)
    chain.narrow(4, _LONGEST_LIST)
    value, key = chain.value(field), chain.value(order)
    rows = chain.material.select(chain.select(f"{value}, {key}"))
    require(all(cell not in (None, "") for row in rows for cell in row), "some have no value")
    values, keys = zip(*rows, strict=True)
    best = max(values) if top else min(values)
    require(values.count(best) == keys.count(keys[values.index(best)]) == 1, "there is a tie")
    extreme = f"({chain.select(key)} ORDER BY {value} {'DESC' if top else 'ASC'} LIMIT 1)"
    question = (
        f"Line up {chain.rows}, putting the {highest(phrases, order, top=True)} first. In "
        f"which place, counting from one, is the one with the {highest(phrases, field, top=top)}?"
    )

    def write(script: Script, table: int) -> int:
        place = script.aggregate(
            script.sort(table, order, ascending=False), "argmax" if top else "argmin", field
        )
        return script.calculate("add", place, input_2=1)

    return Ending(question, formats.NUMBER, chain.select("COUNT(*)", f"{key} >= {extreme}"), write)


def _comparison(chain: ChainDraft) -> Ending:
    phrases = chain.phrases
    shape = phrases.pick("share", "difference", "ratio")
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
    measured = (
        f"AVG(CASE WHEN {{}} THEN {chain.value(field)} END)"
        if field
        else "COUNT(CASE WHEN {} THEN 1 END)"
    )
    first, second = (
        measured.replace("{}", side.sql(chain.joins, optional=True), 1) for side in sides
    )
    require(all(chain.material.select(chain.select(f"{first}, {second}"))[0]), "one side has none")
    formulas = {
        "share": f"100.0 * {first} / COUNT(*)",
        "difference": f"{first} - {second}",
        "ratio": f"1.0 * {first} / {second}",
    }

    def write(script: Script, table: int) -> int:
        def measure(side: Condition) -> int:
            return script.aggregate(script.keep(table, [side]), "mean" if field else "count", field)

        if shape != "share":
            return script.calculate(
                "divide" if shape == "ratio" else "subtract", *map(measure, sides)
            )
        fraction = script.calculate("divide", measure(sides[0]), script.aggregate(table, "count"))
        return script.calculate("multiply", fraction, input_2=100)

    amount = quantity(phrases, Measure("average", field)) if field else None
    question = word_comparison(
        phrases, shape, chain.table, chain.words, [side.words for side in sides], amount
    )
    difference = one_value(field) if field else formats.count_of(phrases.many(chain.table))
    wanted = {"share": formats.number("percent"), "ratio": formats.NUMBER}.get(shape, difference)
    return Ending(question, wanted, chain.select(formulas[shape]), write)


# With their weights.
ENDINGS = {
    _list: 5,
    _distinct: 3,
    _leaders: 7,
    _count: 2,
    _aggregate: 3,
    _spread: 1.5,
    _position: 2,
    _comparison: 2.5,
}
