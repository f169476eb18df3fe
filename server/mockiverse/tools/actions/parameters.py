"""Turns an action's declared parameters into a tool's, and its arguments into SQL values."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint, snake_case, words
from mockiverse.core.values import JsonObject, canonical_json
from mockiverse.core.yaml_files import Location
from mockiverse.domains.action_spec import InputSpec
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Column, Table
from mockiverse.state.changes import Cells
from mockiverse.tools import kinds
from mockiverse.tools.api.schema_kinds import kind_of_schema
from mockiverse.tools.arguments import checked, list_of, object_of
from mockiverse.tools.tool import Param

_KINDS = {**kinds.BY_NAME, "text": kinds.STRING}
_KIND_OF_COLUMN = {"integer": kinds.INTEGER, "number": kinds.NUMBER, "mixed": kinds.KEY}


class Target(NamedTuple):
    """The column that a parameter's value is looked up in."""

    table: Table
    column: Column


class Input(NamedTuple):
    """A declared parameter, checked against its domain."""

    spec: InputSpec
    param: Param
    target: Target | None
    items: "Input | None"
    properties: dict[str, "Input"]


def read_inputs(
    domain: Domain, specs: Mapping[str, InputSpec], where: Location
) -> dict[str, Input]:
    return {name: _input(domain, name, spec, [*where, name]) for name, spec in specs.items()}


def _input(domain: Domain, name: str, spec: InputSpec, where: Location) -> Input:
    if spec.json_schema is not None and (spec.items or spec.properties or spec.enum):
        raise domain.file.mistake(where, "put `items`, `properties` and `enum` in its `schema`")
    shape = spec.type or ("list" if spec.items else "object" if spec.properties else None)
    for setting, owner in (("items", "list"), ("properties", "object")):
        if bool(getattr(spec, setting)) != (shape == owner):
            raise domain.file.mistake(where, f"`{setting}` and the type {owner} go together")
    if shape in ("list", "object") and (spec.refers_to or spec.enum):
        raise domain.file.mistake(where, "put `refers_to` or `enum` on its items or properties")
    target = _target(domain, name, spec.refers_to, where) if spec.refers_to else None
    items = _input(domain, name, spec.items, [*where, "items"]) if spec.items else None
    properties = read_inputs(domain, spec.properties or {}, [*where, "properties"])
    if spec.json_schema is not None:
        kind = kind_of_schema(domain, name, spec.json_schema, [*where, "schema"])
    elif items:
        kind = list_of(items.param)
    elif properties:
        kind = object_of([given.param for given in properties.values()])
    elif shape:
        kind = _KINDS[shape]
    else:
        kind = kind_of_column(target.column) if target else kinds.STRING
    if spec.enum and kind is not kinds.STRING:
        raise domain.file.mistake([*where, "enum"], "only a string can have an `enum`")
    is_bounded = spec.minimum is not None or spec.maximum is not None
    if is_bounded and not items and kind not in (kinds.INTEGER, kinds.NUMBER):
        raise domain.file.mistake(where, "only a number or a list has a `minimum` or `maximum`")
    param = Param(
        name,
        kind,
        spec.description
        or (spec.json_schema or {}).get("description")
        or _description(name, items.target if items else target),
        required=not spec.optional and spec.default is None,
        minimum=spec.minimum,
        maximum=spec.maximum,
        most_characters=limits.TEXT_CHARACTERS if spec.json_schema is None else limits.BODY_BYTES,
        choices=(spec.enum or []).copy,
    )
    try:
        default = None if spec.default is None else checked(param, spec.default)
    except ToolError as error:
        raise domain.file.mistake([*where, "default"], str(error)) from None
    return Input(spec, replace(param, default=default), target, items, properties)


def kind_of_column(column: Column) -> kinds.Kind:
    return _KIND_OF_COLUMN.get(column.type, kinds.STRING)


def _description(name: str, target: Target | None) -> str:
    if target:
        return f"The {target.column.term.text} of the {target.table.noun.text}."
    return f"The {' '.join(words(name))}."


def _target(domain: Domain, name: str, refers_to: str, where: Location) -> Target:
    """With no column, it is the one that the parameter's name ends with, or else the key."""
    tables = domain.schema().tables
    table_name, _, column = (
        (refers_to, "", "") if refers_to in tables else refers_to.rpartition(".")
    )
    if (table := tables.get(table_name)) is None:
        known = hint(table_name or refers_to, tables, "tables")
        raise domain.file.mistake(where, f"there is no visible table {refers_to}. {known}")
    if column:
        domain.file.check_names(where, [column], table.columns, "visible columns")
        return Target(table, table.columns[column])
    handles = [*table.key, *table.named_by, *table.with_role("code")]
    named = [c for c in handles if f"_{name}".endswith(f"_{snake_case(c.name)}")]
    if not named and len(table.key) != 1:
        problem = f"{table.name} has no key of one column; write `refers_to: {table.name}.COLUMN`"
        raise domain.file.mistake(where, problem)
    return Target(table, max(named, key=lambda c: len(c.name)) if named else table.key[0])


def bound_names(inputs: Mapping[str, Input], prefix: str = "") -> Iterator[tuple[str, Input]]:
    """What SQL can write after a colon: each parameter, and `address_city` for a property."""
    for name, given in inputs.items():
        yield prefix + name, given
        yield from bound_names(given.properties, f"{prefix}{name}_")


def bind(inputs: Mapping[str, Input], arguments: JsonObject, prefix: str = "") -> Cells:
    """Lists and objects are bound as JSON text."""
    values: Cells = {}
    for name, given in inputs.items():
        value = arguments.get(name)
        values[prefix + name] = canonical_json(value) if isinstance(value, list | dict) else value
        if given.properties:
            values |= bind(given.properties, value or {}, f"{prefix}{name}_")
    return values
