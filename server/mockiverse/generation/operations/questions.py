"""Draws questions about a field of a record, or of the record that it refers to."""

import re
from typing import Any

from mockiverse.core.answers import formats
from mockiverse.core.english import with_article
from mockiverse.core.sqlite import qualified, quote
from mockiverse.core.values import JsonObject
from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.context import literal, require
from mockiverse.generation.operations.context import (
    ApiContext,
    Path,
    leaves,
    phrase,
    pick,
    record_named,
    subject_of,
)
from mockiverse.tasks.findings import found_by
from mockiverse.tasks.records import GoldCall, TaskTurn
from mockiverse.tools.actions.parameters import Target
from mockiverse.tools.api.operations import Operation
from mockiverse.tools.api.replies import from_json_cell
from mockiverse.tools.rehearsal import Rehearsal

_FEWEST_DISTINCT_VALUES = 3
_LONGEST_ANSWER = 60
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_QUESTIONS = ("What is the {} of {}?", "Give me the {} of {}.", "I need the {} of {}. What is it?")


def draw_lookup(context: ApiContext, draws: Draws) -> TaskTurn:
    operation, arguments, target, key = _draw_record(context, draws)
    path, value = _draw_field(context, draws, target, key)
    gold = _reading(context, operation, arguments, path, value)
    sql = f"SELECT {_cell(target, path)} FROM {quote(target.table.name)} WHERE {_is(target, key)}"
    return _turn(draws, path, value, record_named(operation, arguments), sql, [gold])


def draw_hop(context: ApiContext, draws: Draws) -> TaskTurn:
    """The first call finds the key that the second one needs."""
    first, arguments, start, key = _draw_record(context, draws)
    row = context.row(start, key)
    hops = [hop for hop in start.table.parents if len(hop.pairs) == 1 and hop.target != start.table]
    hop = pick(draws, hops, "reference")
    ((column, referred),) = hop.pairs
    target, link = Target(hop.target, referred), row[column.name]
    require(link is not None and link not in arguments.values(), "the question gives the key away")
    subjects = ((operation, subject_of(operation)) for operation in context.lookups)
    second, name = pick(draws, [(o, s[0]) for o, s in subjects if s and s[1] == target], "lookup")
    onward = pick(draws, [e for e in context.examples(second) if e.get(name) == link], "example")
    require({*onward.values()} <= {link, *arguments.values()}, "the second call needs more")
    path, value = _draw_field(context, draws, target, link)
    gold = [
        _reading(context, first, arguments, (column.name,), link),
        _reading(context, second, onward, path, value).model_copy(update={"uses": {name: (0, 0)}}),
    ]
    found = f"SELECT {quote(column.name)} FROM {quote(start.table.name)} WHERE {_is(start, key)}"
    sql = (
        f"SELECT {_cell(target, path)} FROM {quote(target.table.name)} "
        f"WHERE {quote(referred.name)} = ({found})"
    )
    about = f"the {target.table.noun.text} that {record_named(first, arguments)} refers to"
    return _turn(draws, path, value, about, sql, gold)


def _draw_record(context: ApiContext, draws: Draws) -> tuple[Operation, JsonObject, Target, Any]:
    lookups = [operation for operation in context.lookups if operation in context.subjects]
    operation = pick(draws, lookups, "lookup")
    arguments, subject = pick(draws, context.examples(operation), "example"), subject_of(operation)
    assert subject
    require(subject[0] in arguments, "its `examples` name no record")
    return operation, arguments, subject[1], arguments[subject[0]]


def _draw_field(context: ApiContext, draws: Draws, target: Target, key: Any) -> tuple[Path, Any]:
    """One that differs from row to row, so that it cannot be guessed."""
    row = {name: from_json_cell(cell) for name, cell in context.row(target, key).items()}
    fields = [(path, value) for path, value in leaves(row) if _is_an_answer(value, key)]
    path, value = pick(draws, fields, "field")
    require(sum(phrase(other) == phrase(path) for other, _ in fields) == 1, "two are so called")
    count = f"SELECT count(DISTINCT {_cell(target, path)}) AS n FROM {quote(target.table.name)}"
    require(context.select(count)[0]["n"] >= _FEWEST_DISTINCT_VALUES, "it is nearly constant")
    return path, value


def _is_an_answer(value: Any, key: Any) -> bool:
    """Times are left out, since an API may spell them in any way."""
    if isinstance(value, str):
        is_time = re.search(r"\d:\d\d|/Date\(", value)
        return 0 < len(value) <= _LONGEST_ANSWER and not is_time and str(key) not in value
    return type(value) in (int, float) and value != key


def _cell(target: Target, path: Path) -> str:
    column = qualified(target.table.name, path[0])
    steps = "".join(f".{quote(step)}" for step in path[1:])
    return f"json_extract({column}, {literal('$' + steps)})" if steps else column


def _is(target: Target, key: Any) -> str:
    return f"{qualified(target.table.name, target.column.name)} = {literal(key)}"


def _reading(
    context: ApiContext, operation: Operation, arguments: JsonObject, path: Path, value: Any
) -> GoldCall:
    """The call, with the place in its result that has this field."""
    name, ending = operation.tool.name, "." + ".".join(path)
    result = Rehearsal(context.catalogue.data, {name: operation.tool}).call(name, arguments)
    places = [place for row in result.rows() for place in row if f".{place}".endswith(ending)]
    call = GoldCall(tool=name, arguments=arguments, reads=[min(places, key=len, default="")])
    require(found_by(call, result) == [[value]], "the result does not show the field once")
    return call


def _turn(
    draws: Draws, path: Path, value: Any, about: str, sql: str, gold: list[GoldCall]
) -> TaskTurn:
    wanted = formats.DATE if _DATE.fullmatch(str(value)) else with_article(phrase(path))
    return TaskTurn(
        question=draws.pick(_QUESTIONS).format(phrase(path), about),
        answer_format=wanted if isinstance(value, str) else formats.NUMBER,
        answer=[[value]],
        sql=sql,
        gold=gold,
    )
