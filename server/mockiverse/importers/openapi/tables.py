"""Writes the recipe for a resource's rows."""

import re
from typing import Any

from mockiverse.core.names import folded, slug, snake_case
from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import SCALAR_TYPES, Schemas
from mockiverse.domains.recipe.schema_values import SchemaValues
from mockiverse.importers.openapi.keys import KeyFormat, key_format
from mockiverse.importers.openapi.model import FILE_CONTENT, Resource
from mockiverse.importers.openapi.references import referable
from mockiverse.tools.api.routes import PATH_PARAMETER

_ROWS = 25
_MOST_EXAMPLE_KEYS = 5
_COLUMN_TYPES = {"integer": "integer", "boolean": "integer", "number": "number"}
_NAMES = ("name", "title", "friendlyname", "displayname", "fullname", "subject", "label")


class Tables:
    """Writes the recipe for each resource of one API."""

    def __init__(self, resources: list[Resource], schemas: Schemas) -> None:
        self.resources = resources
        self._schemas, self._targets = schemas, referable(resources)
        self._recipes: dict[Resource, JsonObject] = {}
        self._plain = SchemaValues(schemas)
        self._linked = SchemaValues(schemas, override=self._nested_reference)

    def recipe(self, resource: Resource) -> JsonObject:
        if resource not in self._recipes:
            self._recipes[resource] = self._recipe(resource)
        return self._recipes[resource]

    def links(self, resource: Resource) -> list[str]:
        """The columns that have URLs which the mock makes, and no caller's."""
        return [
            name
            for name, column in self.recipe(resource)["columns"].items()
            if "://" in column.get("make", "")
            and (name not in resource.written or self.own_link(resource, name))
        ]

    def _recipe(self, resource: Resource) -> JsonObject:
        owners = {part.column: part.owner.resource for part in resource.scope if part.owner}
        parent = resource.parent
        relations = {
            _relation(column): {"table": target.table, "columns": [column]}
            for column, target in (owners | resource.references).items()
        }
        rows: Any = min(_ROWS, self.key_format(resource, resource.key).most) if resource.key else 1
        if parent:
            count = "integer(1, 2)" if resource.key and rows == _ROWS else "1"
            rows = {"each": _relation(parent.column), "count": count}
        let: dict[str, str] = {}
        columns = {name: self._column(resource, name, let) for name in resource.fields}
        recipe = {"noun": resource.noun, "key": resource.table_key, "rows": rows, "let": let}
        return recipe | {"relations": relations, "columns": columns}

    def key_format(self, resource: Resource, column: str) -> KeyFormat:
        flat = self._schemas.flat(resource.fields[column])
        example = resource.example_of(column) or flat.get("example")
        return key_format(column, flat, example, self._plain)

    def own_link(self, resource: Resource, column: str) -> list[str] | None:
        """If a column holds the record's own path: its texts, with a column between each two."""
        example, path = resource.example_of(column), resource.item_path
        if not (path and resource.key and isinstance(example, str)):
            return None
        texts = PATH_PARAMETER.split(path)[::2]
        found = re.fullmatch(f"(.*){'[^/]+'.join(map(re.escape, texts))}", example)
        must_be_absolute = self._schemas.flat(resource.fields[column]).get("format") == "uri"
        if not found or (must_be_absolute and not found[1]):
            return None
        texts[0] = found[1] + texts[0]
        names = [*(part.column for part in resource.scope), resource.key]
        return [*(part for pair in zip(texts, names, strict=False) for part in pair), texts[-1]]

    def _column(self, resource: Resource, name: str, let: dict[str, str]) -> JsonObject:
        flat = self._schemas.flat(resource.fields[name])
        is_mixed = flat.get("mixed") or not flat["type"]
        kind = "mixed" if is_mixed else _COLUMN_TYPES.get(flat["type"], "text")
        for part in resource.scope:
            if part.column == name:
                return self._scope_column(resource, name, part.seed)
        if target := resource.references.get(name):
            return {"make": f"pick(rows({target.table!r}))"}
        if name in (resource.key, resource.own_id) and flat["type"] in ("string", "integer"):
            make = self.key_format(resource, name).recipe
            if name == resource.key and (keys := self._example_keys(resource)):
                make = f"{keys!r}[_n - 1] if _n <= {len(keys)} else {make}"
            is_local = resource.is_key_local and name == resource.key
            unique = [part.column for part in resource.scope] if is_local else True
            return {"type": kind, "make": make, "unique": unique}
        is_free_text = flat["type"] == "string" and "enum" not in flat
        role = {"role": "name"} if is_free_text and name == resource.column(*_NAMES) else {}
        return {"type": kind, **role, "make": self._make(resource, name, flat, let)}

    def _scope_column(self, resource: Resource, name: str, seed: str | int | None) -> JsonObject:
        parent = resource.parent
        if seed is not None:
            return {"type": "integer" if isinstance(seed, int) else "text", "make": repr(seed)}
        assert parent
        assert parent.owner
        if name == parent.column:
            return {}
        place = [part.column for part in resource.scope].index(name)
        return {"make": f"{_relation(parent.column)}[{parent.owner.scope[place].column!r}]"}

    def _make(self, resource: Resource, name: str, flat: JsonObject, let: dict[str, str]) -> str:
        example = resource.example_of(name)
        if name == FILE_CONTENT:
            return "'QSBtYWRlLXVwIGZpbGUu'"  # "A made-up file."
        if link := self.own_link(resource, name):
            return " ~ ".join(f"_row[{p!r}]" if n % 2 else repr(p) for n, p in enumerate(link))
        is_scalar = flat["type"] in SCALAR_TYPES
        has_examples = any(len(record) > 1 for record in resource.examples)
        is_usual = name == resource.column(*_NAMES) or example is not None or not has_examples
        if name not in resource.required and not (is_usual and name in resource.shown):
            return "none"
        if is_scalar:
            return self._plain.expression(name, resource.fields[name], example)
        if (target := self._embedded(flat)) and target is not resource:
            variable = f"{slug(name)}_picked"
            let[variable] = f"pick(rows({target.table!r}))"
            shown = [n for n in (target.key, target.column(*_NAMES)) if n in flat["properties"]]
            return f"json({{{', '.join(f'{n!r}: {variable}[{n!r}]' for n in shown)}}})"
        made = self._linked.expression(name, resource.fields[name], example, extras=3)
        return f"json({made})" if made[0] in "[{" else made

    def _embedded(self, flat: JsonObject) -> Resource | None:
        """The resource that an object stands for, if it can be given by its key alone."""
        properties = flat.get("properties", {})
        for target in self._targets.values():
            is_whole = len(target.shown) > 2 and properties.keys() == target.shown
            if is_whole and set(flat.get("required", ())) <= {target.key}:
                return target
        return None

    def _nested_reference(self, name: str, flat: JsonObject) -> str | None:
        if target := self._embedded(flat):
            return f"{{{target.key!r}: pick(rows({target.table!r}))[{target.key!r}]}}"
        target = self._targets.get(folded(name))
        if target and flat["type"] == self._schemas.type_of(target.fields[target.key or ""]):
            return f"pick(rows({target.table!r}))[{target.key!r}]"
        return None

    def _example_keys(self, resource: Resource) -> list[Any]:
        schema = resource.fields[resource.key or ""]
        shown = [*resource.example_keys, resource.path_examples.get(resource.key or "")]
        valid = [key for key in shown if key and self._plain.fits(key, schema)]
        return list(dict.fromkeys(valid))[:_MOST_EXAMPLE_KEYS]


def _relation(column: str) -> str:
    return f"of_{snake_case(column)}"
