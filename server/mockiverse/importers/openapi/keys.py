"""Makes keys that look like the API's own, for made-up rows and for new ones."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from mockiverse.core.sqlite import literal
from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import choices_in
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.recipe.schema_values import SchemaValues

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_NEW_UUID = (
    "lower(printf('%s-%s-4%.3s-a%.3s-%s', hex(randomblob(4)), hex(randomblob(2)), "
    "hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6))))"
)
_PREFIX = re.compile(r"[A-Za-z]{1,12}[-_]|[A-Z]{2,4}(?=[0-9a-z])|")
_USUAL_LENGTH = 16
_MANY = 10**6


class KeyFormat(NamedTuple):
    """How to make a key."""

    recipe: str
    sql: str | None
    """None for an integer, which follows the highest in its table."""
    most: int = _MANY
    """How many distinct ones the recipe can be relied on for."""


def key_format(name: str, flat: JsonObject, example: Any, values: SchemaValues) -> KeyFormat:
    if choices := choices_in(flat):
        return KeyFormat(f"pick({choices[:50]!r})", literal(choices[0]), -(-len(choices) // 2))
    if flat["type"] == "integer":
        first = max(int(flat.get("minimum", 1)), 1)
        return KeyFormat("_n" if first == 1 else f"_n + {first - 1}", None)
    if flat.get("format") == "uuid" or _UUID.fullmatch(str(example)):
        return KeyFormat("uuid()", _NEW_UUID)
    prefix, length = _outline(flat, example if isinstance(example, str) else "")
    random = f"hex(randomblob({-(-length // 2)}))"
    text = f"substr({random}, 1, {length})" if length % 2 else random
    digits = f"substr((abs(random() % 900000000) + 100000000) || {'0' * length!r}, 1, {length})"
    # Letters and digits where the schema and the example allow both, and else digits alone.
    forms = [("a", f"lower({text})"), ("A", text)] * (not str(example).isdigit()) + [("1", digits)]
    for sample, sql in forms:
        if values.always_fits(repr(prefix + sample.ljust(length, "1")), flat):
            recipe = f"pattern({(prefix or '1').ljust(len(prefix) + length, '#')!r})"
            sql = f"{literal(prefix)} || {sql}" if prefix else sql
            return KeyFormat(recipe, sql, max(10 ** min(length - 1, 6) // 2, 1))
    recipe = values.expression(name, flat | {"example": None})
    return KeyFormat(recipe, f"lower({text})", _MANY if "(" in recipe else 1)


def _outline(flat: JsonObject, example: str) -> tuple[str, int]:
    """A fixed prefix such as `cus_`, and how many characters follow it."""
    shortest, longest = flat.get("minLength", 1), flat.get("maxLength")
    if "pattern" in flat:
        with suppress(ValueError):
            drawn = Draws("keys", {}).matching(
                flat["pattern"], max(shortest, min(longest or 8, 8)), longest
            )
            for fixed in range(len(drawn)):
                if re.search(flat["pattern"], drawn[:fixed].ljust(len(drawn), "1")):
                    return drawn[:fixed], len(drawn) - fixed
    found = _PREFIX.match(example)
    prefix = found[0] if found and len(example) > len(found[0]) else ""
    length = (
        max(len(example), len(prefix) + 8, shortest) if example else max(_USUAL_LENGTH, shortest)
    )
    return prefix, max(min(length, longest or 64) - len(prefix), 1)
