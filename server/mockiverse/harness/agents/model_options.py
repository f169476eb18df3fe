"""What the user may set of an `openai:` agent's requests."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from mockiverse.core.errors import InputError, ToolError
from mockiverse.core.values import JsonObject, from_json, show

_SET_BY_THE_AGENT = ("model", "messages", "tools", "stream")


@dataclass(frozen=True)
class ModelOptions:
    """A system prompt in place of ours, and further fields for each request."""

    system_prompt: str | None = None
    request: JsonObject = field(default_factory=dict)

    @classmethod
    def parse(cls, system_prompt: str | None, fields: Sequence[str], **named: object) -> Self:
        """Each of `fields` is `NAME=VALUE`. Those in `named` count unless they are None."""
        given = {name: value for name, value in named.items() if value is not None}
        return cls(system_prompt, dict(map(_parse_field, fields)) | given)

    def as_metadata(self) -> JsonObject:
        return {name: value for name, value in vars(self).items() if value not in (None, {})}


def _parse_field(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not (name and equals):
        raise InputError(f"--field takes NAME=VALUE, such as top_p=0.9; got {show(text)}.")
    if name in _SET_BY_THE_AGENT:
        raise InputError(f"--field cannot set {name}, since the agent sets it.")
    if value.startswith(("{", "[", '"')):
        return name, from_json(value, f"The value of --field {name}")
    with suppress(ToolError):
        return name, from_json(value, name)
    return name, value  # a word needs no quotes
