"""Draws requests to create, change or delete a record."""

from typing import Any

from mockiverse.core.answers.formats import DONE
from mockiverse.core.names import listing
from mockiverse.core.sqlite import quote
from mockiverse.core.values import JsonObject, to_json
from mockiverse.domains.json_schemas import SCALAR_TYPES
from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.actions.recording import GoldRecorder
from mockiverse.generation.context import require
from mockiverse.generation.operations.context import (
    ApiContext,
    Path,
    identifying,
    leaves,
    phrase,
    pick,
    subject_of,
)
from mockiverse.state.changes import changed_columns
from mockiverse.tasks.records import ExpectedChange, GoldCall, TaskTurn
from mockiverse.tools.actions.examples import ArgumentDrawer
from mockiverse.tools.actions.program import PLACEHOLDER
from mockiverse.tools.api.operations import Operation
from mockiverse.tools.api.replies import SKIP

_SHARE_BY_NAME = 0.5
_MOST_VALUES = 10
_MOST_LIST_CALLS = 4


def draw_request(context: ApiContext, draws: Draws) -> TaskTurn:
    operation: Operation = pick(draws, list(filter(_can_be_asked, context.subjects)), "action")
    drawer = ArgumentDrawer(context.catalogue.data, draws.integer(0, 2**30))
    named = pick(draws, context.examples(operation), "example")
    others = {name: given for name, given in operation.inputs.items() if name not in named}
    arguments = drawer.arguments(others) | named
    if not any(how == "delete" for _, how in operation.writes):
        _add_fields(context, draws, drawer, operation, arguments)

    recorder, template = GoldRecorder(context.catalogue, ["api"]), _template(draws, operation)
    shown, gold = dict(arguments), list[GoldCall]()
    if draws.chance(_SHARE_BY_NAME) and (
        found := _by_name(context, recorder, operation, arguments)
    ):
        parameter, shown[parameter], gold = found
    request = PLACEHOLDER.sub(lambda place: str(shown.get(place[1], "")), template)
    stated = PLACEHOLDER.findall(template)
    values = _values({name: arguments[name] for name in arguments if name not in stated})
    require(len(values) <= _MOST_VALUES, "the request would be too long")
    if values:
        clauses = [f"{phrase(path)} {to_json(value).decode()}" for path, value in values]
        request += f" Give it these values, and set nothing else: {listing(clauses)}."

    recorder.tell(request, {})
    # What a write replies with has new ids and times, which no other run would find.
    gold.append(recorder.call(operation.tool.name, arguments).model_copy(update={"finds": None}))
    changes = recorder.expected()
    _require_fair(changes, [value for _, value in values])
    return TaskTurn(
        question=request,
        answer_format=DONE,
        expect="changes",
        answer=None,
        sql=None,
        gold=gold,
        changes=changes,
    )


def _can_be_asked(operation: Operation) -> bool:
    """An operation that may either create or update has no one wording, and a file has none."""
    inserted = {table for table, how in operation.writes if how == "insert"}
    is_upsert = any((table, "update") in operation.writes for table in inserted)
    schemas = (given.spec.json_schema or {} for given in operation.inputs.values())
    takes_file = any("contentEncoding" in schema for schema in schemas)
    return bool(operation.writes) and not is_upsert and not takes_file


def _template(draws: Draws, operation: Operation) -> str:
    asked = getattr(operation.spec, "asked", [])
    return str(draws.pick(asked)) if asked else operation.spec.description


def _add_fields(
    context: ApiContext,
    draws: Draws,
    drawer: ArgumentDrawer,
    operation: Operation,
    arguments: JsonObject,
) -> None:
    """One or two optional ones. Where the body is a wrapper, they go inside it."""
    schemas, route = context.schemas, operation.route
    in_query = route.names["query"].values() if route else ()
    holder: Any = arguments
    fields = {
        name: given.spec.json_schema or given.param.schema()
        for name, given in operation.inputs.items()
        if name not in in_query and name not in identifying(operation)
    }
    nested = [name for name in fields if isinstance(arguments.get(name), dict | list)]
    if nested and not any(schemas.type_of(schema) in SCALAR_TYPES for schema in fields.values()):
        holder, flat = arguments[nested[0]], schemas.flat(fields[nested[0]])
        holder = holder[0] if holder and isinstance(holder, list) else holder
        fields = schemas.properties(flat.get("items", flat)) if isinstance(holder, dict) else {}
    for _ in range(draws.integer(1, 2)):
        flats = {name: schemas.flat(s) for name, s in fields.items() if name not in holder}
        free = [n for n, f in flats.items() if f["type"] in SCALAR_TYPES and not f.get("readOnly")]
        if free:
            name = draws.pick(free)
            holder[name] = drawer.fitting(name, fields[name])


def _values(arguments: JsonObject) -> list[tuple[Path, Any]]:
    """Each with its place. A batch that is the only argument is not named."""
    told = _unlisted(arguments)
    for name, value in arguments.items() if len(arguments) == 1 else ():
        if isinstance(value, list) and isinstance(told[name], dict):
            told = told[name]
    return [(path, value) for path, value in leaves(told) if path]


def _unlisted(value: Any) -> Any:
    """A list of one object is told as that object."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        value = value[0]
    if isinstance(value, dict):
        return {key: _unlisted(item) for key, item in value.items()}
    return value


def _by_name(
    context: ApiContext, recorder: GoldRecorder, operation: Operation, arguments: JsonObject
) -> tuple[str, str, list[GoldCall]] | None:
    """The parameter, the words that name its record, and the calls that find the record's key."""
    subject, listed = subject_of(operation), context.list_above(operation)
    if not (subject and listed and len(subject[1].table.named_by) == 1):
        return None
    parameter, (table, key) = subject
    column = table.named_by[0].name
    name = context.row(subject[1], arguments[parameter])[column]
    namesakes = f"SELECT 1 FROM {quote(table.name)} WHERE instr(lower({quote(column)}), lower(?))"
    if not name or len(context.select(namesakes, name)) > 1:
        return None
    above = map(arguments.get, identifying(operation))
    sent, calls = dict(zip(identifying(listed), above, strict=False)), []
    for _ in range(_MOST_LIST_CALLS):
        result = recorder.rehearsal.call(listed.tool.name, sent)
        calls.append(GoldCall(tool=listed.tool.name, arguments=sent))
        shown = [(row.get(column), row.get(key.name)) for row in result.rows()]
        if (name, arguments[parameter]) in shown:
            return parameter, f"named {to_json(name).decode()}", calls
        if not (skip := result.body.get(f"next_{SKIP.name}")):
            break
        sent = sent | {SKIP.name: skip}
    return None


def _require_fair(changes: list[ExpectedChange], stated: list[Any]) -> None:
    """Each stated value must be checked, and the request must say all that is checked."""
    cells, has_effect = [], False
    for change in changes:
        checked = set(changed_columns(change.model_dump())).difference(change.ignored)
        row = change.after or change.before or {}
        own = [row[name] for name in checked]
        # An agent might rightly merge a nested object with the one that is there.
        is_nested = any(isinstance(cell, str) and cell[:1] in "[{" for cell in own)
        require(not (change.before and change.after and is_nested), "it replaces a nested value")
        cells += [*own, *change.key.values()]
        has_effect |= bool(checked)
    require(has_effect, "nothing changes")
    text = " ".join(cell for cell in cells if isinstance(cell, str))
    for value in stated:
        require(value in cells or to_json(value).decode() in text, "a stated value has no effect")
