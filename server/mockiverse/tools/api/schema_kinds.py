"""Makes a parameter's kind of any JSON Schema."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from mockiverse.core.errors import ToolError
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import clip
from mockiverse.core.values import JsonObject, check_nesting, show
from mockiverse.core.yaml_files import Location
from mockiverse.domains.domain import Domain
from mockiverse.domains.json_schemas import (
    REF_PREFIX,
    SCALAR_TYPES,
    Schemas,
    choices_in,
    references_in,
)
from mockiverse.tools import kinds
from mockiverse.tools.api.credentials import without_credentials

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

_PORTABLE_DEPTH = 3  # with the lists between them, within OpenAI's ten levels
_PORTABLE_PROPERTIES = 150
_PORTABLE_CHOICES = 50


def kind_of_schema(domain: Domain, name: str, schema: JsonObject, where: Location) -> kinds.Kind:
    schemas = domain.json_schemas
    has_references = check_references(domain, schema, where)
    validator = Lazy(lambda: schemas.validator(schema))

    def convert(sent: Any) -> Any:
        value = _converted(schemas, schema, without_credentials(sent, schema, schemas))
        _check(validator(), name, value)
        return value

    portable = _portable(schemas, schema)
    is_shown_whole = not (domain.file.spec.api.portable_schemas or has_references)
    if is_shown_whole:
        check_schema(domain, schema, where)
    kind = schemas.type_of(schema) or "value"
    expected = kinds.BY_NAME[kind].expected if kind in SCALAR_TYPES else f"a JSON {kind}"
    return kinds.Kind(expected, convert, schema if is_shown_whole else portable, portable)


def check_as_sent(schemas: Schemas, name: str, schema: JsonObject, sent: Any) -> None:
    """Refuse what would fit the schema only after conversion. JSON has types of its own."""
    check_nesting(sent)
    sent = without_credentials(sent, schema, schemas)
    # A list or an object that needs no conversion is checked by its tool, and once is enough.
    if not isinstance(sent, dict | list) or _converted(schemas, schema, sent) != sent:
        _check(schemas.validator(schema), name, sent)


def _check(validator: "Validator", name: str, value: Any) -> None:
    from jsonschema.exceptions import best_match

    if (problem := best_match(validator.iter_errors(value))) is None:
        return
    place = ".".join([name, *map(str, problem.absolute_path)])
    if problem.validator in ("required", "additionalProperties"):
        raise ToolError("invalid_argument", f"In {place}, {clip(problem.message, 300)}.")
    rule = f"{problem.validator} {clip(str(problem.validator_value), 300)}"
    raise ToolError("invalid_argument", f"{place} must fit {rule}; got {show(problem.instance)}.")


def check_references(domain: Domain, schema: Any, where: Location) -> bool:
    """Returns whether it has any."""
    used = list(references_in(schema))
    known = [REF_PREFIX + name for name in domain.json_schemas.named] if used else []
    domain.file.check_names(where, used, known, "schemas under `api`")
    return bool(used)


def check_schema(domain: Domain, schema: JsonObject, where: Location) -> None:
    from jsonschema import Draft202012Validator, SchemaError

    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        raise domain.file.mistake([*where, *error.absolute_path], error.message) from None


def _converted(schemas: Schemas, schema: Any, value: Any) -> Any:
    """Forms and query strings have only text, and so do some models' arguments."""
    flat = schemas.flat(schema)
    wanted = flat["type"]
    if isinstance(value, str) and wanted not in ("string", None):
        is_union = flat.get("mixed") or isinstance(schema.get("type"), list)
        if not (is_union and wanted in SCALAR_TYPES and schemas.validator(schema).is_valid(value)):
            value = _parsed(value, wanted)
    if isinstance(value, dict):
        known, others = flat.get("properties", {}), flat.get("additionalProperties")
        return {
            key: _converted(schemas, known.get(key, others), item)
            for key, item in value.items()
            # Strict modes make a model send null for what it means to leave out.
            if item is not None or key not in known or schemas.flat(known[key]).get("nullable")
        }
    if isinstance(value, list):
        return [_converted(schemas, flat.get("items"), item) for item in value]
    try:
        return kinds.as_number(value) if type(value) in (int, float) else value
    except ValueError:
        raise ToolError("invalid_argument", f"The number {value} is too large.") from None


def _parsed(text: str, wanted: str) -> Any:
    """The text itself where it spells no such value, so that the schema has the last word."""
    with suppress(ValueError):
        if wanted in SCALAR_TYPES:
            return kinds.BY_NAME[wanted].convert(text)
        return kinds.parsed(text, list if wanted == "array" else dict)
    return [text] if wanted == "array" else text


def _portable(schemas: Schemas, schema: JsonObject) -> JsonObject:
    """With only the keywords that all providers accept, as deep as a modest size allows."""
    depth, level, size = 0, [schema], 0
    while level and depth < _PORTABLE_DEPTH:
        level = [inner for outer in level for inner in _writable_under(schemas, outer)]
        size += len(level)
        if depth and size > _PORTABLE_PROPERTIES:
            break
        depth += 1
    return _simplified(schemas, schema, depth)


def _writable_under(schemas: Schemas, schema: Any) -> Iterator[JsonObject]:
    flat = schemas.flat(schema)
    yield from _writable(schemas, schemas.flat(flat.get("items", flat))).values()


def _writable(schemas: Schemas, flat: JsonObject) -> dict[str, JsonObject]:
    properties = flat.get("properties", {}).items()
    return {name: inner for name, inner in properties if not schemas.flat(inner).get("readOnly")}


def _simplified(schemas: Schemas, schema: Any, depth: int) -> JsonObject:
    flat = schemas.flat(schema)
    kind, about = flat["type"], flat.get("description", "")
    simple: JsonObject = {"type": kind if kind in SCALAR_TYPES else "string"}
    choices = choices_in(flat)
    if kind == "string" and 0 < len(choices) <= _PORTABLE_CHOICES and "" not in choices:
        simple["enum"] = list(map(str, choices))
    elif kind == "array" and depth >= 0:
        is_nested = schemas.type_of(flat.get("items")) == "array"
        simple = {"type": kind, "items": _simplified(schemas, flat.get("items"), depth - is_nested)}
    elif kind == "object" and depth > 0 and (known := _writable(schemas, flat)):
        properties = {n: _simplified(schemas, inner, depth - 1) for n, inner in known.items()}
        required = [n for n in flat.get("required", ()) if n in known and not flat.get("mixed")]
        simple = {"type": kind, "properties": properties, "required": required}
    elif kind in ("object", "array"):
        about = f"{about} A JSON {kind}, as text.".strip()
    return simple | {"description": about} if about else simple
