"""The front page, and the routes that it reads. They show only the visible schema.

The page's calls are traced like any other, and so are the SLOT calls with which it reads a table.
Its search leaves out generated write tools. Listing and searching build no domain, and opening one
does.

In its forms, a list or an object is typed as JSON. Where null is a value, `null` gives it and
`"null"` gives the text. Results sort, page and download up to 10,000 rows. In CSV, text that starts
like a formula gets an apostrophe before it.
"""

from fastapi import APIRouter, Request
from starlette.responses import Response

from mockiverse.api.http import json_response, query_of
from mockiverse.api.pages import page_response
from mockiverse.core.values import JsonObject
from mockiverse.domains.schema import Table
from mockiverse.runs.root_tools import SEARCH_LIMIT
from mockiverse.tools import kinds
from mockiverse.tools.arguments import validate
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.directory import Directory
from mockiverse.tools.summaries import description, for_each_domain, overview
from mockiverse.tools.tool import Param

_SCRIPTS = ("diagram.js", "tables.js", "connect.js", "domain.js")
_SEARCH_PARAMS = (Param("q", kinds.STRING, "Words to search for."), SEARCH_LIMIT)


def front_page_routes(catalogues: Catalogues) -> APIRouter:
    router, directory = APIRouter(), Directory(catalogues)

    @router.get("/", include_in_schema=False)
    def page() -> Response:
        return page_response("front", *_SCRIPTS, needs_token=bool(catalogues.settings.token))

    @router.get("/overview")
    def domains_overview() -> Response:
        """Every domain with its counts and description. A built-in one is not built for this."""
        return json_response({"domains": list(for_each_domain(catalogues, overview))})

    @router.get("/search")
    def search(request: Request) -> Response:
        """The tools of all domains that best match `q`. Repeat it until `unsearched` is 0."""
        options = validate(_SEARCH_PARAMS, query_of(request))
        return json_response(directory.search(options["q"], options["limit"]))

    @router.get("/domains/{domain}/tables")
    def tables(domain: str) -> Response:
        """The tables, columns and relations that the domain's tools can reach."""
        schema = catalogues.get(domain).domain.schema()
        described = list(map(_described, schema.tables.values()))
        return json_response({"tables": described, "description": description(catalogues, domain)})

    @router.get("/domains/{domain}/counts")
    def counts(domain: str) -> Response:
        """The number of rows in each visible table. This builds a built-in domain."""
        return json_response({"rows": catalogues.get(domain).domain.rows_by_table()})

    return router


def _described(table: Table) -> JsonObject:
    return {
        "name": table.name,
        "columns": [
            {"name": name, "type": column.type, "key": column in table.key}
            for name, column in table.columns.items()
        ],
        "relations": [
            {
                "name": hop.name,
                "table": hop.target.name,
                "columns": [ours.name for ours, _ in hop.pairs if ours.name in table.columns],
            }
            for hop in table.parents
        ],
    }
