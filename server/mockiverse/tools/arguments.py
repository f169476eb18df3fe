"""Checks a caller's arguments against a tool's parameters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint, listing
from mockiverse.core.values import JsonObject, show
from mockiverse.state.history import History
from mockiverse.tools.kinds import Kind, parsed
from mockiverse.tools.tool import Param, Tool, object_schema


def validate(params: Sequence[Param], sent: JsonObject) -> JsonObject:
    """The arguments as the tool will use them: converted, and with defaults filled in."""
    for param in params:
        if param.name in sent and _is_left_blank(param, sent[param.name]):
            sent = {name: value for name, value in sent.items() if name != param.name}
    return validate_as_sent(params, sent)


def _is_left_blank(param: Param, sent: object) -> bool:
    """Models and forms send "" or "null" to leave an argument out. Each may also be a value."""
    if param.required or not isinstance(sent, str) or sent.strip().lower() not in ("", "null"):
        return False
    try:
        checked(param, sent)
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
            used[param.name] = checked(param, value)
        elif param.required:
            missing.append(param)
        else:
            used[param.name] = param.default
    if missing:
        wanted = listing([f"{param.name} ({param.kind.expected})" for param in missing])
        raise ToolError("missing_argument", f"Missing {wanted}.")
    return used


def checked(param: Param, sent: Any) -> Any:
    try:
        value = param.kind.convert(sent)
    except ValueError:
        raise invalid(param.name, param.kind.expected, sent) from None
    if isinstance(value, str) and len(value) > param.most_characters:
        limit = f"{param.most_characters:,} characters"
        raise ToolError("too_large", f"{param.name} may have at most {limit}.")
    if isinstance(value, list) and len(value) > limits.LIST_ITEMS:
        raise ToolError("too_large", f"{param.name} may have at most {limits.LIST_ITEMS:,} items.")
    size, form = (
        (len(value), "a list of {} {} items") if isinstance(value, list) else (value, "{} {}")
    )
    if param.minimum is not None and size < param.minimum:
        raise invalid(param.name, form.format("at least", f"{param.minimum:.15g}"), sent)
    if param.maximum is not None and size > param.maximum:
        raise invalid(param.name, form.format("at most", f"{param.maximum:.15g}"), sent)
    choices = param.choices()
    if choices and value not in choices:
        raise invalid(param.name, listing([show(choice) for choice in choices], "or"), sent)
    return value


def list_of(item: Param) -> Kind:
    def convert(sent: Any) -> list[Any]:
        items = parsed(sent, list)
        if len(items) > limits.LIST_ITEMS:
            # `checked` refuses a list of this length, so there is no need to check its items.
            return list(items)
        return [checked(each, value) for value in items]

    each = replace(item, name=f"Each item of {item.name}")
    schema, simple = (
        {"type": "array", "items": item.schema(base)} for base in (None, item.kind.simple_schema)
    )
    return Kind(f"a list, with {item.kind.expected} as each item", convert, schema, simple)


def object_of(params: Sequence[Param]) -> Kind:
    expected = f"an object with {listing([param.name for param in params])}"
    return Kind(
        expected,
        lambda sent: validate(params, parsed(sent, dict)),
        object_schema(params),
        object_schema(params, simple=True),
    )


def check_arguments(tool: Tool, sent: JsonObject, history: History) -> JsonObject:
    """`validate`, for a call that follows these changes."""
    params = _allowing_written(tool.params, sent, history) if history.commits else tool.params
    return validate(params, sent)


def _allowing_written(params: Sequence[Param], sent: JsonObject, history: History) -> list[Param]:
    """Also accept values that the run has written, since an enum lists only the original ones."""

    def is_new(param: Param) -> bool:
        value = sent.get(param.name)
        is_odd = param.takes_written and isinstance(value, str) and param.choices()
        return bool(is_odd) and value not in param.choices() and history.has_written(value)

    return [replace(param, choices=tuple) if is_new(param) else param for param in params]


def unconverted(column: str, example: str) -> ToolError:
    return ToolError(
        "invalid_argument",
        f"{column} stores dates or numbers as text such as {show(example)}, which cannot be "
        "ordered or added up. Read its values instead. The operator can fix this by storing plain "
        "numbers or ISO 8601 dates, as `mockiverse add` does for most spellings.",
    )


def invalid(name: str, expected: str, sent: object) -> ToolError:
    return ToolError("invalid_argument", f"{name} must be {expected}; got {show(sent)}.")
