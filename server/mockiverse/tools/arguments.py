"""Checks a caller's arguments against a tool's parameters."""

from collections.abc import Sequence
from typing import Any

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint, listing
from mockiverse.core.values import JsonObject, show
from mockiverse.tools.tool import Param


def validate(params: Sequence[Param], sent: JsonObject) -> JsonObject:
    """The arguments as the tool will use them: converted, and with defaults filled in."""
    blank = {param.name for param in params if _is_left_blank(param, sent.get(param.name))}
    return validate_as_sent(params, {name: v for name, v in sent.items() if name not in blank})


def _is_left_blank(param: Param, sent: object) -> bool:
    """Models and forms send "" or "null" to leave an argument out. Each may also be a value."""
    if param.required or not isinstance(sent, str) or sent.strip().lower() not in ("", "null"):
        return False
    try:
        _checked(param, sent)
    except ToolError:
        return True
    return False


def validate_as_sent(params: Sequence[Param], sent: JsonObject) -> JsonObject:
    """The same, but only null itself leaves an argument out."""
    names = [param.name for param in params]
    for name in sent:
        if name not in names:
            known = hint(name, names, "arguments")
            raise ToolError("unknown_argument", f"There is no argument {show(name)}. {known}")
    used, missing = {}, []
    for param in params:
        value = sent.get(param.name)
        # Strict modes make a model send null for what it means to leave out.
        if value is not None or (param.kind.takes_null and param.name in sent):
            used[param.name] = _checked(param, value)
        elif param.required:
            missing.append(param)
        else:
            used[param.name] = param.default
    if missing:
        wanted = listing([f"{param.name} ({param.kind.expected})" for param in missing])
        raise ToolError("missing_argument", f"Missing {wanted}.")
    return used


def _checked(param: Param, sent: Any) -> Any:
    try:
        value = param.kind.convert(sent)
    except ValueError:
        raise invalid(param.name, param.kind.expected, sent) from None
    if isinstance(value, str) and len(value) > param.most_characters:
        limit = f"{param.most_characters:,} characters"
        raise ToolError("too_large", f"{param.name} may have at most {limit}.")
    if isinstance(value, list) and len(value) > limits.LIST_ITEMS:
        raise ToolError("too_large", f"{param.name} may have at most {limits.LIST_ITEMS:,} items.")
    if param.minimum is not None and value < param.minimum:
        raise invalid(param.name, f"at least {param.minimum}", sent)
    if param.maximum is not None and value > param.maximum:
        raise invalid(param.name, f"at most {param.maximum}", sent)
    choices = param.choices()
    if choices and value not in choices:
        raise invalid(param.name, listing([show(choice) for choice in choices], "or"), sent)
    return value


def unconverted(column: str, example: str) -> ToolError:
    return ToolError(
        "invalid_argument",
        f"{column} stores dates or numbers as text such as {show(example)}, which cannot be "
        "ordered or added up. Read its values instead. The operator can fix this by storing plain "
        "numbers or ISO 8601 dates, as `mockiverse add` does for most spellings.",
    )


def invalid(name: str, expected: str, sent: object) -> ToolError:
    return ToolError("invalid_argument", f"{name} must be {expected}; got {show(sent)}.")
