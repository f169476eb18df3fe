"""JSON with placeholders, such as `{"data": "$rows", "next?": "$next_url"}`.

A key that ends with `?` is left out if a placeholder under it is null.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject

_PLACEHOLDER = re.compile(r"\$(row\..+|[a-z_]+)")


def placeholders_in(template: Any) -> Iterator[str]:
    if isinstance(template, dict | list):
        for inner in template.values() if isinstance(template, dict) else template:
            yield from placeholders_in(inner)
    elif isinstance(template, str) and _PLACEHOLDER.fullmatch(template):
        yield template[1:]


def fill(template: Any, value_of: Callable[[str], Any]) -> Any:
    if isinstance(template, dict):
        return {
            key.removesuffix("?"): fill(inner, value_of)
            for key, inner in template.items()
            if not key.endswith("?") or None not in map(value_of, placeholders_in(inner))
        }
    if isinstance(template, list):
        return [fill(inner, value_of) for inner in template]
    is_placeholder = isinstance(template, str) and _PLACEHOLDER.fullmatch(template)
    return value_of(template[1:]) if is_placeholder else template


def error_response(error: ToolError, status: int | None, body: Any) -> JsonObject:
    """An error in an API's own terms. With no `body`, it keeps ours."""
    status = status or error.status
    known = {"message": str(error), "status": status, "code": error.code}
    filled = error.body if body is None else fill(body, lambda name: known.get(name, f"${name}"))
    return {"status": status, "body": filled}
