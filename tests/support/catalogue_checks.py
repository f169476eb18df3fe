"""What must hold of every domain's tools."""

import json
import keyword
import re
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from mockiverse.core.values import plain
from tests.support.processes import plain_sql

SIMPLE_TYPES = ("string", "integer", "number", "boolean")


@cache
def _check_schema(text):
    Draft202012Validator.check_schema(json.loads(text))


def departures_from_profile(tool):
    """The parts of a listed tool that some client or provider would refuse."""
    schema, found = tool["inputSchema"], []
    # The check is slow, and most schemas differ only in their words.
    _check_schema(re.sub(r'"(description)": "(\\.|[^"\\])*"', r'"\1": ""', json.dumps(schema)))
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,46}", tool["name"]):
        found.append("name")
    if not 1 <= len(tool["description"]) <= 1024:
        found.append("description")
    if set(schema) != {"type", "properties", "required"} or schema["type"] != "object":
        found.append("root")
    for name, param in schema["properties"].items():
        is_list = param.get("type") == "array"
        value = param["items"] if is_list else param
        choices = param.get("enum", ["any"])
        is_portable = (
            re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name)
            and not keyword.iskeyword(name)
            and set(param) <= {"type", "description", "items" if is_list else "enum"}
            and value.get("type") in SIMPLE_TYPES
            and param.get("description")
            and 1 <= len(choices) <= 50
            and all(isinstance(choice, str) and choice for choice in choices)
        )
        if not is_portable:
            found.append(name)
    return found


def check_dashboard(local, may_be_empty=()):
    """Each tool is portable, has its own SQL, and gives for its example what SQLite does."""
    tools = local.tools("dashboard")
    assert len({tool.sql for tool in tools.values()}) == len(tools)
    for name, tool in tools.items():
        assert departures_from_profile(tool.listing()) == [], name
        if tool.example() is None:
            assert any(word in name for word in may_be_empty), name
            plain_sql(local.database, tool.sql, {param.name: 1 for param in tool.params})
            continue
        result = local.call(name, **plain(tool.example()))
        expected = plain_sql(local.database, tool.sql, tool.example())
        assert result["truncated"] or result["num_records"] == len(expected), name
        for row, wanted in zip(result["rows"], expected, strict=False):
            if "$omitted" not in str(row):
                assert list(row.values()) == plain(wanted), name
        if not any(word in name for word in may_be_empty):
            assert any(value is not None for row in expected for value in row), name
    everything = [
        t for s in ("slot", "sel", "dashboard", "documents") for t in local.tools(s).values()
    ]
    assert len(set(everything)) == len({tool.name for tool in everything})


def same(left, right):
    """Equality that allows for the order in which floats were added."""
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return len(left) == len(right) and all(map(same, left, right))
    if isinstance(left, float) or isinstance(right, float):
        return left is not None and right is not None and left == pytest.approx(right, rel=1e-9)
    return left == right
