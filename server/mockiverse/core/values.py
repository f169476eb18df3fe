"""The one JSON encoding, for results, examples and traces alike."""

import base64
import math
from collections.abc import Iterable, Mapping
from typing import Any

import orjson
import pydantic_core

from mockiverse.core import limits
from mockiverse.core.errors import ToolError

SAFE_INTEGER = 2**53 - 1
INT64 = range(-(2**63), 2**63)

JsonObject = dict[str, Any]


def to_json(value: object) -> bytes:
    """Encode as strict, compact JSON that JavaScript reads without loss."""
    try:
        encoded = orjson.dumps(value, option=orjson.OPT_STRICT_INTEGER)
        # orjson writes an infinity as null. Parsing the output finds one faster than a search of
        # the value.
        if b"null" not in encoded or orjson.loads(encoded) == value:
            return encoded
    except TypeError:
        pass
    return orjson.dumps(plain(value))


def to_exact_json(value: object) -> bytes:
    """As `to_json`, but an integer of 64 bits stays a number, as an API's own clients expect."""
    try:
        return orjson.dumps(value)
    except TypeError:
        return to_json(value)


def canonical_json(value: object) -> str:
    """For a cell: equal values get equal text, whatever the order of their keys."""
    return orjson.dumps(_without_fractions_of_zero(value), option=orjson.OPT_SORT_KEYS).decode()


def _without_fractions_of_zero(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_fractions_of_zero(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_fractions_of_zero, value))
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) <= SAFE_INTEGER
    return int(value) if isinstance(value, float) and is_whole else value


def plain(value: Any) -> Any:
    """Replace values that JSON cannot hold exactly, such as blobs, infinities and huge integers."""
    if value is None:
        return None
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, int):
        return value if abs(value) <= SAFE_INTEGER else str(value)
    if isinstance(value, float):
        if math.isfinite(value):
            return value
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if isinstance(value, bytes):
        return {"$base64": base64.b64encode(value).decode()}
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value]


def same_value(left: Any, right: Any, *, relative: float = 1e-9, absolute: float = 0) -> bool:
    """Whether two cells are equal. Integers are exact, and other numbers within a tolerance."""
    if left == right:
        return True
    are_numbers = isinstance(left, float | int) and isinstance(right, float | int)
    if are_numbers and float in (type(left), type(right)):
        return math.isclose(left, right, rel_tol=relative, abs_tol=absolute)
    return bool(plain(left) == plain(right))


def from_json(text: str | bytes, what: str) -> Any:
    """Parse strict JSON. `what` names the text in the error."""
    try:
        # Not orjson, which would turn an integer past 64 bits into a float.
        value = pydantic_core.from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError) as error:
        if "recursion limit" in str(error):
            raise _too_deep() from None
        raise ToolError("invalid_request", f"{what} is not valid JSON: {error}.") from None
    check_nesting(value)
    return value


def from_settings(text: str) -> dict[str, str]:
    """Parse `name=value,...`."""
    pairs = (part.partition("=") for part in text.split(",") if part.strip())
    return {name.strip(): value.strip() for name, _, value in pairs}


def check_nesting(value: object) -> None:
    level = [value]
    for _ in range(limits.NESTING):
        level = [
            item
            for holder in level
            if isinstance(holder, dict | list)
            for item in (holder.values() if isinstance(holder, dict) else holder)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> ToolError:
    return ToolError("too_large", f"JSON may be nested at most {limits.NESTING} levels deep.")


def show(value: object) -> str:
    """Quote a caller's value in a message, briefly."""
    text = to_json(value).decode()
    return text if len(text) <= 80 else f"{text[:77]}..."


def take_within(items: Iterable[Any], budget: int) -> tuple[list[Any], bool]:
    """Take the first items that fit in `budget` bytes of JSON, and say whether any are left.

    The first item is always taken, shrunk if necessary, so that paging always makes progress.
    """
    taken: list[Any] = []
    for item in items:
        size = len(to_json(item)) + 1
        if size > budget:
            if taken:
                return taken, True
            item = shrink(item, budget)
            size = len(to_json(item)) + 1
        taken.append(item)
        budget -= size
    return taken, False


def shrink(item: Any, budget: int) -> Any:
    """Omit a long value, or the longest values of a row, so that it fits in `budget` bytes."""
    excess = len(to_json(item)) - budget
    if excess <= 0:
        return item
    if not isinstance(item, dict):
        return _omitted(item)
    savings = {key: len(to_json(v)) - len(to_json(_omitted(v))) for key, v in item.items()}
    row = dict(item)
    for key in sorted(savings, key=savings.__getitem__, reverse=True):
        if excess <= 0 or savings[key] <= 0:
            break
        row[key] = _omitted(row[key])
        excess -= savings[key]
    return row


def _omitted(value: object) -> object:
    if isinstance(value, bytes):
        return {"$omitted": "blob", "bytes": len(value)}
    if isinstance(value, str) and len(value) > 120:
        return {"$omitted": "text", "characters": len(value), "start": value[:60]}
    return value
