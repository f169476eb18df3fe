"""What an agent is given for one question."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import httpx2
from pydantic_core import to_jsonable_python

from mockiverse.core.errors import ToolError
from mockiverse.core.values import JsonObject, to_json

DECLINE = {"decline": True}
NO_ANSWER = "The agent stopped without an answer."

_TOLD = ("question", "instructions", "history", "run_url", "mcp_url")


def answer_body(answer: object) -> JsonObject:
    """Dates, decimals, dataclasses and the like become JSON as pydantic writes them."""
    try:
        answer = to_jsonable_python(answer)
        to_json({"answer": answer})
    except (ValueError, TypeError) as error:  # as for a huge integer, or very deep nesting
        raise ToolError("invalid_argument", f"An answer must be text or JSON. {error}") from None
    is_decline = isinstance(answer, dict) and answer == DECLINE
    return DECLINE if is_decline else {"answer": answer}


def is_blank(reply: object) -> bool:
    return reply is None or (isinstance(reply, str) and not reply.strip())


def attachment_body(messages: Sequence[object], usage: object, tools: Sequence[str]) -> JsonObject:
    """The objects of OpenAI's client become JSON too."""
    try:
        body: JsonObject = to_jsonable_python(
            {"messages": messages, "usage": usage, "tools": tools}, exclude_none=True
        )
    except (ValueError, TypeError) as error:
        raise ToolError("invalid_argument", f"Messages and usage must be JSON. {error}") from None
    return body


@dataclass(frozen=True, eq=False)
class Turn(Mapping[str, Any]):
    """As a mapping, it is the JSON that a `command:` agent reads."""

    question: str
    instructions: str | None
    history: list[JsonObject]
    """The run's earlier turns, each as its `question` and the `answer` that the agent gave."""
    run_url: str
    mcp_url: str
    _http: httpx2.Client = field(repr=False)

    @property
    def http_url(self) -> str:
        """What stands in for the server URL of a mocked API."""
        return f"{self.run_url}/http"

    def list_tools(
        self, query: str | None = None, max_tools: int | None = None, format: str = "mcp"
    ) -> list[JsonObject]:
        """The run's tools, or those that match `query`, in a provider's format."""
        options = {"q": query, "max_tools": max_tools, "format": format}
        sent = {name: value for name, value in options.items() if value is not None}
        response = self._http.get(f"{self.run_url}/tools", params=sent)
        tools: list[JsonObject] = response.raise_for_status().json()["tools"]
        return tools

    def call(self, tool: str, arguments: JsonObject | str | None = None) -> JsonObject:
        """The result, or `{"error": ...}`. Text is taken as a model's JSON, valid or not."""
        body = to_json(arguments or {}) if not isinstance(arguments, str) else arguments
        # A client would read a name of dots as a step up the path.
        name = quote(tool, safe="", errors="replace").replace(".", "%2E")
        result: JsonObject = self._http.post(f"{self.run_url}/tools/{name}", content=body).json()
        return result

    def attach(
        self, messages: Sequence[object] = (), usage: object = None, *, tools: Sequence[str] = ()
    ) -> None:
        """Add chat messages and token usage. `tools` names any of the agent's own."""
        body = to_json(attachment_body(messages, usage, tools))
        response = self._http.post(f"{self.run_url}/messages", content=body)
        if not response.is_success:
            error = response.json()["error"]
            raise ToolError(error["code"], error["message"])

    def __getitem__(self, key: str) -> Any:
        if key not in _TOLD:
            raise KeyError(key)
        return getattr(self, key)

    def __iter__(self) -> Iterator[str]:
        return iter(_TOLD)

    def __len__(self) -> int:
        return len(_TOLD)
