"""The three tools through which one MCP endpoint reaches every domain."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from mockiverse.core import limits
from mockiverse.core.values import JsonObject, take_within
from mockiverse.runs.address import ALL_READ_TOOLSETS, Address, DomainAddress, parse_toolsets
from mockiverse.tools import kinds
from mockiverse.tools.catalogue import ToolOutline
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.search import rank_tools
from mockiverse.tools.search_index import listing_of, stored_entry
from mockiverse.tools.summaries import for_each_domain, heading, likeliest_domains
from mockiverse.tools.tool import READ_TOOLSETS, TOOLSETS, Call, Param, Tool, Toolset

# A match's input schema may need its domain's rows, so this bounds the domains that are opened.
_DOMAINS_SEARCHED = 6

CALL_TOOL = "call_tool"
CALL_PARAMS = (
    Param("name", kinds.STRING, "The tool's name, from search_tools."),
    Param("arguments", kinds.JSON_OBJECT, 'A JSON object, such as {"year": 2024}.', False),
)
SEARCH_LIMIT = Param(
    "limit",
    kinds.INTEGER,
    f"How many tools to return, at most {limits.SEARCH_RESULTS}. The default is 10.",
    required=False,
    default=10,
    minimum=1,
    maximum=limits.SEARCH_RESULTS,
)


class Forward(Exception):  # noqa: N818 - no error
    """Raised by a proxy tool to make the executor run, and trace, another request in its place."""

    def __init__(
        self,
        address: Address,
        name: str | None,
        arguments: JsonObject,
        render: Callable[[Any], JsonObject] | None = None,
    ) -> None:
        """With `render`, it is a listing of the scope."""
        self.address, self.name, self.arguments, self.render = address, name, arguments, render


def list_domains(catalogues: Catalogues) -> JsonObject:
    return {"domains": list(for_each_domain(catalogues, heading))}


def root_tools(catalogues: Catalogues) -> dict[str, Tool]:
    domain = Param("domain", kinds.STRING, "The domain's name, from list_domains.")
    search_params = (
        Param("query", kinds.STRING, "What you need to find out, in plain words."),
        Param(
            "domain",
            kinds.STRING,
            "Search only this domain. The default is those that fit best.",
            False,
        ),
        Param(
            "toolset",
            kinds.STRING,
            "Search only this tool set. The default is all but actions.",
            False,
            choices=lambda: TOOLSETS,
        ),
        SEARCH_LIMIT,
    )
    tools = [
        Tool(
            "list_domains",
            "List the domains. Each is a database, and perhaps documents, with tools of its own.",
            (),
            lambda *_: list_domains(catalogues),
            "opaque",
        ),
        Tool(
            "search_tools",
            "Find the tools that fit a question, with their domains and input schemas. dashboard "
            "tools each answer one fixed question. slot and sel tools filter, sort and aggregate "
            "any table, starting from get_data. documents tools search text. actions change rows.",
            search_params,
            partial(_search_tools, catalogues),
            "opaque",
        ),
        Tool(
            CALL_TOOL,
            "Call one of a domain's tools, and get its result.",
            (domain, *CALL_PARAMS),
            _call_tool,
            "opaque",
            "change",
        ),
    ]
    return {tool.name: tool for tool in tools}


def _search_tools(catalogues: Catalogues, arguments: JsonObject, call: Call) -> JsonObject:
    toolsets = parse_toolsets(arguments["toolset"] or ALL_READ_TOOLSETS)

    def entries(catalogues: Catalogues, name: str) -> list[tuple[str, ToolOutline]]:
        return [(name, tool) for tool in _outlines(catalogues, name, toolsets)]

    if arguments["domain"]:
        found = entries(catalogues, arguments["domain"])
    else:
        likely = likeliest_domains(catalogues, arguments["query"])
        each = for_each_domain(catalogues, entries, likely[:_DOMAINS_SEARCHED])
        found = [entry for domain in each for entry in domain]
    ranked = rank_tools(
        [tool for _, tool in found], arguments["query"], [name for name, _ in found]
    )
    best = [found[index] for index in ranked[: arguments["limit"]]]
    listed = (
        {"domain": domain, **listing}
        for domain, outline in best
        if (listing := listing_of(catalogues, domain, outline))
    )
    tools, truncated = take_within(listed, call.result_budget)
    return {"tools": tools, "truncated": truncated}


def _outlines(catalogues: Catalogues, name: str, toolsets: Sequence[Toolset]) -> list[ToolOutline]:
    """The index lacks generated write tools. A tool that SLOT and SEL share is given once."""
    entry, found = stored_entry(catalogues, name), dict[str, ToolOutline]()
    for toolset in toolsets:
        if entry and toolset in READ_TOOLSETS:
            found |= {tool.name: tool for tool in entry.tools if tool.toolset == toolset}
        else:
            tools = catalogues.get(name).tools([toolset]).values()
            found |= {t.name: ToolOutline(toolset, t.name, t.description) for t in tools}
    return list(found.values())


def _call_tool(arguments: JsonObject, _: Call) -> JsonObject:
    address = DomainAddress(arguments["domain"])
    raise Forward(address, arguments["name"], arguments["arguments"] or {})
