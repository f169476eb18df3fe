"""The user of an action task: a tool that gives the task's facts, with no language model."""

from collections.abc import Sequence

from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint
from mockiverse.core.values import JsonObject, show
from mockiverse.tools import kinds
from mockiverse.tools.tool import Call, Param, Tool

ASK_USER = "ask_user"
UNKNOWN = "I don't know"

# Providers refuse a longer enum.
_MOST_LISTED = 250


def ask_user_tool(details: Sequence[str]) -> Tool:
    """`details` are the same for all of a domain's tasks, so they give nothing away."""
    listed = list(details) if len(details) <= _MOST_LISTED else []
    about = "What to ask for. Each is named as an argument of the tools that change something."

    def ask(arguments: JsonObject, call: Call) -> JsonObject:
        if (detail := arguments["detail"]) not in details:
            advice = hint(detail, details, "details")
            raise ToolError("invalid_argument", f"There is no detail {show(detail)}. {advice}")
        return {"value": call.facts.get(detail, UNKNOWN)}

    return Tool(
        ASK_USER,
        "Ask the person who made the request for one detail that it leaves out, or that tells "
        f'apart two things that it could mean. Returns their answer, or "{UNKNOWN}".',
        (Param("detail", kinds.STRING, about, choices=listed.copy),),
        ask,
        "value",
        source=None,
    )
