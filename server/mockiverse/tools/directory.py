"""Searches the tools of every domain, and builds no database to do so."""

import threading
import time
from weakref import WeakKeyDictionary

from mockiverse.core.values import JsonObject
from mockiverse.domains.cache import Memo
from mockiverse.tools.catalogue import Catalogue, ToolOutline
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.search import rank_tools
from mockiverse.tools.search_index import stored_entry
from mockiverse.tools.summaries import for_each_domain, likeliest_domains

_SECONDS_A_SEARCH = 1.0


class Directory:
    """Searches the tools of all domains. Those of built-in domains come from the search index.

    Choosing the tools of any other domain takes almost a second, so the result is cached in the
    home. Until all are cached, each search adds the best-matching domains that it has time for, and
    reports how many it skipped.
    """

    def __init__(self, catalogues: Catalogues) -> None:
        self._catalogues = catalogues
        self._outlines: WeakKeyDictionary[Catalogue, list[ToolOutline]] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def search(self, query: str, limit: int) -> JsonObject:
        with self._lock:
            outlines, unsearched = self._gather(query)
        # A general tool is the same in many domains, and is listed once.
        homes: dict[ToolOutline, list[str]] = {}
        for domain, found in outlines.items():
            for tool in found:
                homes.setdefault(tool, []).append(domain)
        tools = list(homes)
        ranked = rank_tools(tools, query, [d[0] if len(d) == 1 else "" for d in homes.values()])
        return {
            "tools": [tools[n]._asdict() | {"domains": homes[tools[n]]} for n in ranked[:limit]],
            "matches": len(ranked),
            "searched": len(outlines),
            "unsearched": unsearched,
        }

    def _gather(self, query: str) -> tuple[dict[str, list[ToolOutline]], int]:
        domains = likeliest_domains(self._catalogues, query)
        deadline = time.monotonic() + _SECONDS_A_SEARCH

        def read(catalogues: Catalogues, name: str) -> tuple[str, list[ToolOutline] | None]:
            if entry := stored_entry(catalogues, name):
                return name, entry.tools
            catalogue = catalogues.get(name)
            if catalogue not in self._outlines:
                outline = _outline_of(catalogue, may_choose=time.monotonic() < deadline)
                if outline is not None:
                    self._outlines[catalogue] = outline
            return name, self._outlines.get(catalogue)

        found = dict(for_each_domain(self._catalogues, read, domains))
        outlines = {name: tools for name, tools in found.items() if tools is not None}
        return outlines, len(found) - len(outlines)


def _outline_of(catalogue: Catalogue, *, may_choose: bool) -> list[ToolOutline] | None:
    domain = catalogue.domain
    memo = Memo(domain, "outline", [domain.meaning_digest(), catalogue.library.exists])
    found = memo.get(lambda: list(map(tuple, catalogue.outline()))) if may_choose else memo.recall()
    return None if found is None else list(map(ToolOutline._make, found))
