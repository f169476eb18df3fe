"""Takes credentials out of an operation's arguments, before they are traced or checked."""

from collections.abc import Mapping
from typing import Any

import orjson

from mockiverse.core.errors import ToolError
from mockiverse.core.names import folded
from mockiverse.core.values import JsonObject, check_nesting, to_exact_json
from mockiverse.domains.json_schemas import Schemas

# In folded form.
_ENDINGS = (
    *("password", "passwordconfirmation", "passwd", "passphrase"),
    *("clientsecret", "apisecret", "apikey", "secretkey", "privatekey"),
    *("accesstoken", "refreshtoken", "authtoken", "apitoken"),
)
# In a body these are often data, such as the token of a card.
_IN_QUERY = ("token", "auth", "secret")
_NO_SCHEMAS = Schemas({})


def is_credential(name: str, flat: JsonObject, *, in_query: bool = False) -> bool:
    """A flag such as `has_password`, a choice or an object is none, whatever its name."""
    if flat.get("format") == "password":
        return True
    is_named = folded(name).endswith(_ENDINGS) or (in_query and folded(name) in _IN_QUERY)
    return is_named and flat.get("type") in ("string", None) and "enum" not in flat


def storable_arguments(schemas: Schemas, declared: Mapping[str, Any], sent: JsonObject) -> Any:
    """`declared` has each parameter's schema. Any other argument keeps only its name."""
    kept = {}
    for name, value in sent.items():
        if name in declared:
            schema = declared[name]
            kept[name] = without_credentials(value, schema, schemas) if schema else value
        elif not is_credential(name, _described(value), in_query=True):
            kept[name] = None
    return kept


def without_credentials(value: Any, schema: Any = None, schemas: Schemas = _NO_SCHEMAS) -> Any:
    """At any depth, and also inside an object that was sent as JSON text."""
    if not isinstance(value, dict | list | str):
        return value
    flat = schemas.flat(schema)
    if isinstance(value, str):
        return _from_text(value, schema, schemas) if flat["type"] in ("object", "array") else value
    if isinstance(value, list):
        # The schema may call for one object, and the caller have sent a list of them.
        return [without_credentials(item, flat.get("items", schema), schemas) for item in value]
    flat = schemas.flat(flat["items"]) if "items" in flat else flat
    known, kept = flat.get("properties", {}), {}
    for name, item in value.items():
        inner = schemas.flat(known[name]) if name in known else _described(item)
        is_taken = name in known and not inner.get("readOnly")
        if is_taken or not is_credential(name, inner):
            own = known.get(name, flat.get("additionalProperties"))
            kept[name] = without_credentials(item, own, schemas)
    return kept


def _from_text(text: str, schema: Any, schemas: Schemas) -> str:
    try:
        check_nesting(value := orjson.loads(text))
    except (ValueError, ToolError):
        is_broken = text.lstrip()[:1] in ("{", "[")
        return "{...}" if is_broken and any(name in folded(text) for name in _ENDINGS) else text
    kept = without_credentials(value, schema, schemas) if isinstance(value, dict | list) else value
    return text if kept == value else to_exact_json(kept).decode()


def _described(value: Any) -> JsonObject:
    """A schema for a field that has none."""
    return {"type": "object" if isinstance(value, bool | dict | list) else "string"}
