"""A scope's list of tools: searched, capped and converted as the caller asks."""

from mockiverse.core.values import JsonObject
from mockiverse.runs.offered_tools import most_useful
from mockiverse.runs.scopes import Scope
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate
from mockiverse.tools.formats import FORMATS
from mockiverse.tools.search import rank_tools
from mockiverse.tools.tool import Param

_PARAMS = (
    Param("q", kinds.STRING, "Words to search for.", required=False),
    Param("max_tools", kinds.INTEGER, "How many to list at most.", required=False, minimum=1),
    Param("format", kinds.STRING, "Whose format.", False, "mcp", choices=list(FORMATS).copy),
)


def list_tools(sent: JsonObject, scope: Scope) -> JsonObject:
    options, tools = validate(_PARAMS, sent), list(scope.tools.values())
    if options["q"]:
        tools = [tools[index] for index in rank_tools(tools, options["q"])][: options["max_tools"]]
    convert = FORMATS[options["format"]]
    return {"tools": [convert(tool) for tool in most_useful(tools, options["max_tools"])]}
