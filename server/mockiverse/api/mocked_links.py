"""Points a mock's own links at the mock, so that following one never reaches the real API."""

from typing import Any

import orjson

from mockiverse.core.values import to_exact_json
from mockiverse.tools.api.operations import Operation
from mockiverse.tools.api.replies import WRAPPER
from mockiverse.tools.api.routes import Route


class Links:
    """For one reply. In a record, only the columns under the route's `links` are changed."""

    def __init__(self, server: str, base_url: str, route: Route) -> None:
        first_segment = "/".join(route.path.split("/")[:2]).partition("{")[0]
        self._real, self._ours = (url.rstrip("/") + first_segment for url in (server, base_url))
        self._columns = route.http.links

    def moved_in(self, body: bytes, operation: Operation) -> bytes:
        result = operation.spec.result
        template = {WRAPPER: result} if operation.is_wrapped else result
        return to_exact_json(self._moved(orjson.loads(body), template))

    def _moved(self, value: Any, template: Any = None) -> Any:
        """`template` is the part of the operation's `result` that gave the value."""
        if isinstance(template, str) and template.startswith("$row."):
            return self._cell(template.removeprefix("$row."), value)
        if isinstance(value, list):
            parts = template if isinstance(template, list) else [template] * len(value)
            return list(map(self._moved, value, parts))
        if isinstance(value, dict) and template in ("$row", "$rows"):
            return {name: self._cell(name, cell) for name, cell in value.items()}
        if isinstance(value, dict):
            known = template if isinstance(template, dict) else {}
            return {k: self._moved(v, known.get(k, known.get(f"{k}?"))) for k, v in value.items()}
        if isinstance(value, str) and value.startswith(self._real):
            return self._ours + value.removeprefix(self._real)
        return value

    def _cell(self, column: str, value: Any) -> Any:
        return self._moved(value) if column in self._columns else value
