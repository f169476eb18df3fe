"""A baseline that calls the tool which shares most words with the question. It should fail."""

import re
from typing import Any

from mockiverse.core.answers.formats import without_request
from mockiverse.core.names import words
from mockiverse.core.search_terms import terms
from mockiverse.core.values import JsonObject
from mockiverse.sdk.turns import Turn

_VALUE = re.compile(
    r'"(?P<quoted>[^"]+)"|(?P<date>\d{4}-\d\d-\d\d)|(?<![\w-])(?P<number>\d+(?:\.\d+)?)(?![\w-])'
    r"|(?<=[a-z,] )(?P<name>(?!I\b)[A-Z][\w'-]*(?: [A-Z\d][\w'-]*)*)"
)


def answer_lexically(turn: Turn) -> object:
    question = without_request(turn.question)
    tools = _tools(turn, question) or _tools(turn, None)
    if not tools:
        return None
    result = turn.call(tools[0]["name"], arguments_for(turn, question, tools[0]["inputSchema"]))
    if rows := result.get("rows"):
        asked = set(terms(question))
        column = max(rows[0], key=lambda name: len(asked & set(terms(" ".join(words(name))))))
        return [row[column] for row in rows]
    if passages := result.get("results"):
        return passages[0]["text"]
    return result.get("value", result.get("values"))


def _tools(turn: Turn, query: str | None) -> list[JsonObject]:
    return [tool for tool in turn.list_tools(query, 2) if tool["name"] != "submit_answer"]


def arguments_for(turn: Turn, question: str, schema: JsonObject) -> JsonObject:
    """Fills a tool's required arguments with the question's values, in their order."""
    values = [(found.lastgroup, found[found.lastgroup or 0]) for found in _VALUE.finditer(question)]
    arguments: dict[str, Any] = {}
    # Enums first, so that their values are not taken for names.
    for name in sorted(schema["required"], key=lambda n: "enum" not in schema["properties"][n]):
        wanted = schema["properties"][name]
        if name == "question":
            arguments[name] = question
        elif name.startswith("data_label"):
            arguments[name] = turn.call("get_data").get("handle")
        elif choices := wanted.get("enum"):
            said = [choice for choice in choices if choice.lower() in question.lower()]
            arguments[name] = max(said, key=len, default=choices[0])
            values = [value for value in values if value[1] != arguments[name]]
        elif values:
            is_number = wanted.get("type") in ("integer", "number")
            best = min(values, key=lambda value: (value[0] == "number") != is_number)
            values.remove(best)
            arguments[name] = best[1]
    return arguments
