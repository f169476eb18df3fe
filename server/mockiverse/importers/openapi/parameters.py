"""Declares an operation's parameters, under names that every model provider accepts."""

import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

from mockiverse.core.names import shorten, snake_case, words
from mockiverse.core.values import JsonObject
from mockiverse.domains.api_spec import PagingRole, Place
from mockiverse.domains.json_schemas import Schemas
from mockiverse.importers.openapi.endpoints import Endpoint
from mockiverse.tools.actions.columns import CLEAR
from mockiverse.tools.api.credentials import is_credential
from mockiverse.tools.api.replies import SKIP
from mockiverse.tools.api.routes import default_place

_PAGING: dict[PagingRole, str] = {
    "size": "limit pagesize perpage size count maxresults top first pagelimit",
    "page": "page pagenumber pageno",
    "offset": "offset skip start startat startindex pageoffset",
    "cursor": "cursor pagetoken nexttoken nextpagetoken startcursor after pageafter "
    "continuationtoken",
    "after": "startingafter",
}
_SIGNS = str.maketrans({"<": " before", ">": " after"})


class Sent(NamedTuple):
    """A parameter of the query string or of the body."""

    name: str
    sent_as: str
    flat: JsonObject


class Parameters:
    """One operation's parameters. `specs` is its `parameters` in the domain file."""

    def __init__(self, endpoint: Endpoint, schemas: Schemas) -> None:
        self.specs: dict[str, JsonObject] = {}
        self._endpoint, self._schemas = endpoint, schemas
        self.in_path = []
        for given in endpoint.in_path:
            # With no pattern, so that a malformed id is not found, as in most APIs.
            kind = "integer" if schemas.type_of(given.schema) == "integer" else "string"
            self.in_path.append(self._add(given.name, "path", {"type": kind}, given.description))
        self.in_query = [
            self._field(p.name, "query", p.schema, p.is_required, p.description)
            for p in endpoint.in_query
            if not is_credential(p.name, schemas.flat(p.schema), in_query=True)
        ]
        self.in_body = list(self._body_fields())
        self.whole_body = None if self.in_body else self._whole_body()

    @property
    def is_strict(self) -> bool:
        """Whether the spec forbids other fields, and none of its own has been left out."""
        flat = self._schemas.flat(self._endpoint.body and self._endpoint.body.schema)
        is_whole = 0 < len(self.in_body) == len(flat.get("properties", ()))
        return is_whole and flat.get("additionalProperties") is False

    def is_required(self, name: str) -> bool:
        return name in self.specs and not self.specs[name].get("optional")

    def take_paging(self, key: str | None) -> list[Sent]:
        """Mark those that choose the page, and return the others. `key` is `table.column`."""
        others, taken = [], set()
        for sent in [*self.in_query, *self.in_body]:
            role = _paging_role(sent)
            if role is None or role in taken or (role == "after" and not key):
                others.append(sent)
                continue
            taken.add(role)
            spec = self.specs[sent.name]
            spec |= {"paging": role, "refers_to": key if role == "after" else None}
            is_from_zero = role == "page" and sent.flat.get("minimum") == 0
            default = sent.flat.get("default", 0 if is_from_zero else None)
            if re.fullmatch(r"[0-9]{1,9}(\.0)?", str(default)):
                default = int(float(str(default)))  # some generators write 10 as "10" or 10.0
            if type(default) is int and self._schemas.validator(spec["schema"]).is_valid(default):
                spec["default"] = default
            elif role in ("page", "offset") and not spec["optional"]:
                spec["example"] = int(role == "page")
        return others

    def ignore(self, sent: Sent) -> None:
        """Tell the agent, which would otherwise trust a filter that does nothing."""
        spec = self.specs[sent.name]
        spec["description"] = f"{spec.get('description', '')} This mock ignores it.".strip()

    def narrow(self, name: str, choices: list[object]) -> None:
        """To the values that a response may have, where the request's schema says nothing."""
        self.specs[name]["schema"] = self.specs[name]["schema"] | {"enum": choices}

    def allow_clearing(self, names: list[str], *, is_batch: bool) -> str:
        schema = {"type": "array", "items": {"type": "string", "enum": names}}
        about = f"Fields to set to null{', in the records that give them as null' * is_batch}."
        return self._add(CLEAR, "nulls", {"schema": schema, "optional": True}, about)

    def free_name(self, wanted: str) -> str:
        name = snake_case(wanted.translate(_SIGNS))
        name = shorten(name if name[0].isalpha() else f"p_{name}", 56)
        while name in self.specs or keyword.iskeyword(name) or name == SKIP.name:
            name += "_"
        return name

    def _body_fields(self) -> Iterator[Sent]:
        body = self._endpoint.body
        flat = self._schemas.flat(body.schema) if body and body.is_structured else {}
        for name, schema in flat.get("properties", {}).items():
            inner = self._schemas.flat(schema)
            if not inner.get("readOnly"):
                is_required = name in flat.get("required", ()) and not (
                    flat.get("mixed") or inner.get("nullable")
                )
                yield self._field(name, "body", schema, is_required, inner.get("description", ""))

    def _whole_body(self) -> str | None:
        body = self._endpoint.body
        if body is None or (self._schemas.properties(body.schema) and body.is_structured):
            return None
        spec = {"schema": body.schema, "optional": not self._endpoint.is_body_required}
        if body.is_structured:
            return self._add("body", "whole_body", spec, "The request's body.")
        spec["schema"] = {
            "type": "string",
            "contentEncoding": "base64",
            "pattern": "^[A-Za-z0-9+/]*={0,2}$",
        }
        return self._add(
            "body", "whole_body", spec | {"example": "SGVsbG8="}, "The file, in base64."
        )

    def _field(
        self, sent_as: str, place: Place, schema: JsonObject, is_required: bool, about: str
    ) -> Sent:
        bare = {key: value for key, value in schema.items() if key != "description"}
        name = self._add(sent_as, place, {"schema": bare, "optional": not is_required}, about)
        return Sent(name, sent_as, self._schemas.flat(schema))

    def _add(self, sent_as: str, place: Place, spec: JsonObject, description: str) -> str:
        name, endpoint = self.free_name(sent_as), self._endpoint
        self.specs[name] = spec | ({"description": description} if description else {})
        if name != sent_as:
            self.specs[name]["sent_as"] = sent_as
        if place != default_place(endpoint.method, endpoint.path, sent_as):
            self.specs[name]["in"] = place
        return name


def _paging_role(sent: Sent) -> PagingRole | None:
    name, kind = "".join(words(sent.sent_as)), sent.flat["type"]
    role = next((role for role, names in _PAGING.items() if name in names.split()), None)
    if kind == "integer":
        if role == "offset" and sent.flat.get("minimum") == 1:  # some APIs count pages with it
            return "page"
        return role if role in ("size", "page", "offset", "after") else None
    if kind != "string" or role == "size" or "date" in sent.flat.get("format", ""):
        return None
    return "cursor" if role in ("page", "offset") else role
