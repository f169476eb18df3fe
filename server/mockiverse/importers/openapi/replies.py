"""Writes an operation's `result`, in the shape that the spec gives it."""

import base64
from collections.abc import Iterator
from typing import Any

from mockiverse.core.names import folded
from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import Schemas, required_in
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.recipe.schema_values import SchemaValues, evaluate
from mockiverse.importers.openapi.endpoints import Content, Endpoint
from mockiverse.importers.openapi.model import FILE_CONTENT, Plan
from mockiverse.importers.openapi.shapes import Shape
from mockiverse.tools.api.templates import placeholders_in

# For each fact about a page: its type, and what APIs call it, in folded form.
_PAGE_FACTS = (
    ("$total", "integer", "total totalcount totalitems totalresults totalrecords totalentries"),
    ("$total", "integer", "totalelements totalsize itemcount count"),
    ("$page_count", "integer", "totalpages pagecount pages lastpage"),
    ("$page", "integer", "page currentpage pagenumber"),
    ("$page_size", "integer", "pagesize perpage limit size"),
    ("$offset", "integer", "offset start startat skip"),
    ("$has_next", "boolean", "hasnext hasmore more hasnextpage"),
    ("$has_previous", "boolean", "hasprevious hasprev haspreviouspage"),
    ("$next_page", "integer", "next nextpage"),
    ("$next_offset", "integer", "nextoffset"),
    ("$next_cursor", "string", "nextcursor cursor nextpagetoken nexttoken endcursor after offset"),
    ("$next_url", "string", "next nexturl nextpage nextpageurl nextpageuri nextlink"),
    ("$previous_url", "string", "previous prev previouspage previouspageurl previouspageuri"),
)
_FACT_NAMED = {(n, kind): fact for fact, kind, names in _PAGE_FACTS for n in names.split()}
_MAY_BE_NULL = ("next_", "previous_")


class Replies:
    """Writes the `result` of each operation of one API."""

    def __init__(self, endpoints: list[Endpoint], schemas: Schemas) -> None:
        self._schemas, self._values = schemas, SchemaValues(schemas)
        # Only the examples tell, and most of those show no next page.
        shown = [link for e in endpoints if e.reply for link in _next_links(e.reply.examples)]
        self._next_link = "$next_url"
        if shown and "://" not in shown[0]:
            self._next_link = "$next_path" if shown[0].startswith("/") else "$next_cursor"

    def result(self, plan: Plan) -> Any:
        reply, key = plan.endpoint.reply, plan.collection.resource.key
        if plan.verb == "download":
            return f"$row.{FILE_CONTENT}"
        if reply is None and plan.verb == "create" and plan.endpoint.gives_location:
            return {key: f"$row.{key}"}
        if reply is None or not reply.is_structured:
            return self.example(reply)
        if plan.reply is None:
            return self._summary(plan, reply)
        return self._envelope(
            plan.reply, plan.reply.path, reply.schema, reply.examples, plan.verb == "list"
        )

    def example(self, content: Content | None) -> Any:
        """The first example that fits its schema, or else one that is repaired or made up."""
        if content is None:
            return None
        if not content.is_structured:
            text = next((e for e in content.examples if isinstance(e, str)), "A made-up file.")
            is_text = content.media_type.startswith("text/")
            return text if is_text else base64.b64encode(text.encode(errors="replace")).decode()
        schema = content.schema or {"type": "object"}
        for body in content.examples:
            if self._values.fits(body, content.schema):
                return body
        if content.examples:
            return self._values.repaired("value", schema, content.examples[0])
        return evaluate(self._values.expression("value", schema, extras=3), Draws("", {}))[0]

    def _envelope(
        self,
        shape: Shape,
        path: tuple[str, ...],
        schema: JsonObject,
        examples: list[Any],
        is_paged: bool,
    ) -> Any:
        if not path:
            return "$rows" if shape.is_list else "$row"
        inner = self._schemas.properties(schema)[path[0]]
        held = self._envelope(shape, path[1:], inner, _under(examples, path[0]), is_paged)
        return {path[0]: held} | self._others(schema, examples, is_paged, but=path[0])

    def _others(
        self, schema: JsonObject, examples: list[Any], is_paged: bool, but: str = ""
    ) -> JsonObject:
        """The properties that tell of the page, and any others that are required."""
        flat, others = self._schemas.flat(schema), {}
        for name, inner in flat.get("properties", {}).items():
            shown, is_required = _under(examples, name), name in required_in(flat)
            if name == but:
                continue
            if is_paged and (fact := self._page_fact(name, inner, shown)):
                if isinstance(fact, dict) and len(fact) == 1 and not is_required:
                    # With nothing to tell, the whole object is left out.
                    fact = {key.removesuffix("?"): value for key, value in fact.items()}
                is_optional = not is_required and self._may_be_invalid(fact, inner)
                others[f"{name}?" if is_optional else name] = fact
            elif is_required:
                others[name] = self._values.constant(name, inner, next(iter(shown), None))
        return others

    def _may_be_invalid(self, fact: Any, schema: JsonObject) -> bool:
        """Whether it can have a null that its schema forbids, and that no `?` in it leaves out."""
        flat = self._schemas.flat(schema)
        if isinstance(fact, dict):
            known = flat.get("properties", {})
            return any(self._may_be_invalid(fact[n], known[n]) for n in fact if n in known)
        takes_null = isinstance(fact, str) and flat.get("nullable")
        return not takes_null and any(n.startswith(_MAY_BE_NULL) for n in placeholders_in(fact))

    def _page_fact(self, name: str, schema: JsonObject, shown: list[Any]) -> Any:
        flat = self._schemas.flat(schema)
        if flat["type"] == "array":
            is_links = {"rel", "href"} <= self._schemas.properties(flat.get("items")).keys()
            return [{"rel": "next", "href": "$next_url"}] if is_links else None
        if flat["type"] == "object":
            link = _FACT_NAMED.get((folded(name), "string"), "")
            if link.endswith("_url") and "href" in flat.get("properties", {}):
                return {"href": link}
            inner = self._others(schema, shown, is_paged=True)
            return inner if any(placeholders_in(inner)) else None
        fact = _FACT_NAMED.get(
            (folded(name), "integer" if flat["type"] == "number" else flat["type"])
        )
        if flat.get("format") == "uri":  # which is absolute, whatever the examples show
            return fact
        if fact == "$previous_url":
            return (
                None
                if self._next_link == "$next_cursor"
                else self._next_link.replace("next", "previous")
            )
        return self._next_link if fact == "$next_url" else fact

    def _summary(self, plan: Plan, reply: Content) -> Any:
        """A reply that is not the record, though it may quote some of its cells."""
        resource, made = plan.collection.resource, self.example(reply)
        if not isinstance(made, dict):
            return made
        summary, types = dict(made), self._schemas.type_of
        for name, schema in self._schemas.properties(reply.schema).items():
            column, kind = resource.column(name), types(schema)
            if column and column in (resource.key, *resource.required):
                if kind in ("string", "integer") and kind == types(resource.fields[column]):
                    summary[name] = f"$row.{column}"
            elif kind == "boolean" and name in made and self._values.fits(True, schema):
                summary[name] = True  # such as `deleted` or `success`
        return summary


def _under(examples: list[Any], name: str) -> list[Any]:
    return [e[name] for e in examples if isinstance(e, dict) and e.get(name) is not None]


def _next_links(examples: list[Any]) -> Iterator[str]:
    for example in examples:
        for name, value in example.items() if isinstance(example, dict) else ():
            if isinstance(value, dict):
                yield from _next_links([value])
            elif (
                value
                and isinstance(value, str)
                and _FACT_NAMED.get((folded(name), "string")) == "$next_url"
            ):
                yield value
