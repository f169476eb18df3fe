"""Writes the SQL that finds the record at an operation's path, and checks that it is there."""

from mockiverse.core.values import JsonObject
from mockiverse.domains.json_schemas import Schemas
from mockiverse.importers.openapi.model import Collection, Plan, Resource, ScopeColumn
from mockiverse.importers.openapi.parameters import Parameters
from mockiverse.importers.openapi.sql import quoted, where


class Locator:
    """Writes the conditions that find one operation's record."""

    def __init__(self, plan: Plan, parameters: Parameters, schemas: Schemas) -> None:
        self._plan, self._parameters, self._schemas = plan, parameters, schemas
        self._collection, self._resource = plan.collection, plan.collection.resource
        self._names = parameters.in_path
        self.parents = list(zip(plan.collection.scope, self._names, strict=False))
        """Each column of the scope, with its parameter."""
        self.own = next(iter(self._names[len(self.parents) :]), None)
        """The parameter that names the record itself, if there is one."""

    def conditions(self, collection: Collection | None = None) -> list[str]:
        """For its own collection, or for one above it."""
        collection = collection or self._collection
        pairs = zip(collection.scope, self._names, strict=False)
        found = [self._is_under(collection.resource, part, name) for part, name in pairs]
        for name in self._names[len(collection.scope) :][:1]:
            found.append(_any_of([f"{quoted(c)} = :{name}" for c in self._lookups(collection)]))
        return found

    @property
    def own_column(self) -> str:
        """The column that the last parameter is named after."""
        named = self._resource.column(self._plan.endpoint.in_path[-1].name)
        lookups = self._lookups(self._collection)
        return named if named and named in lookups else lookups[0]

    def mark_references(self) -> None:
        specs = self._parameters.specs
        for part, name in self.parents:
            if part.owner:
                specs[name]["refers_to"] = part.owner.resource.qualified_key
        if self.own and len(self._lookups(self._collection)) > 1:
            specs[self.own]["type"] = "string"
        if self.own and self._is_found_by_key and self._plan.verb != "put":
            specs[self.own]["refers_to"] = self._resource.qualified_key

    def checks(self) -> list[JsonObject]:
        """What `refers_to` does not check: that a record is under the parents in its path."""
        collection = self._collection
        if self._plan.verb in ("list", "create", "put", "upsert", "update_by_body"):
            owner = collection.scope[-1].owner if collection.scope else None
            return [self._exists(owner)] if owner and owner.scope else []
        return [] if self._is_found_by_key and not collection.scope else [self._exists(collection)]

    def examples(self) -> str | None:
        columns = [part.column for part, _ in self.parents]
        columns += [self.own_column] if self.own else []
        cells = [
            quoted(name) if column == name else f"{quoted(column)} AS {quoted(name)}"
            for column, name in zip(columns, self._names, strict=True)
        ]
        return f"SELECT {', '.join(cells)} FROM {quoted(self._resource.table)}" if cells else None

    @property
    def _is_found_by_key(self) -> bool:
        return bool(self.own) and self._lookups(self._collection) == self._resource.table_key

    def _lookups(self, collection: Collection) -> list[str]:
        """Paths that differ only in a parameter's name cannot be told apart, so each takes both."""
        is_own = collection is self._collection and self._plan.verb != "set"
        return collection.lookups if is_own else [collection.resource.key or ""]

    def _is_under(self, resource: Resource, part: ScopeColumn, name: str) -> str:
        tests = [f"{quoted(resource.table)}.{quoted(part.column)} = :{name}"]
        if part.is_guessed and part not in resource.scope:
            # No field is named after the parent, so a new record must name it inside an object.
            for column in sorted(resource.required):
                if self._schemas.type_of(resource.fields[column]) == "object":
                    tests.append(f"instr({quoted(column)}, json_quote(:{name}))")
        return _any_of(tests)

    def _exists(self, collection: Collection) -> JsonObject:
        resource, own = collection.resource, self._names[len(collection.scope) :][:1]
        named = " ".join([resource.noun, *(f"{{{name}}}" for name in own)])
        sql = f"SELECT 1 FROM {quoted(resource.table)}{where(self.conditions(collection))}"
        return {"sql": sql, "error": f"There is no {named} here.", "code": "not_found"}


def _any_of(tests: list[str]) -> str:
    return tests[0] if len(tests) == 1 else f"({' OR '.join(tests)})"
