"""Writes the SQL that creates, updates or deletes records."""

from collections.abc import Iterator

from mockiverse.core.sqlite import literal
from mockiverse.core.values import JsonObject, canonical_json
from mockiverse.domains.json_schemas import Schemas
from mockiverse.importers.openapi.locating import Locator
from mockiverse.importers.openapi.model import FILE_CONTENT, Plan, Resource
from mockiverse.importers.openapi.new_cells import NewCells
from mockiverse.importers.openapi.parameters import Parameters
from mockiverse.importers.openapi.shapes import ID_NAMES
from mockiverse.importers.openapi.sql import extract, quoted, where
from mockiverse.importers.openapi.tables import Tables


class Writer:
    """Writes one operation's statements. A body that is a list of records is one batch."""

    def __init__(
        self, plan: Plan, parameters: Parameters, locator: Locator, tables: Tables, schemas: Schemas
    ) -> None:
        self._plan, self._parameters, self._locator = plan, parameters, locator
        self._tables, self._schemas, self._new = tables, schemas, NewCells(schemas)
        self._resource = plan.collection.resource
        self._table = quoted(self._resource.table)
        is_on_list = bool(self._resource.key and not locator.own)
        self._is_batch = bool(plan.body and plan.body.is_list and is_on_list)
        self._wrapper = self._find_wrapper()
        self._source = f" FROM json_each({self._holder()}) AS sent" if self._is_batch else ""
        self._completions: dict[str, str] = {}
        self._nullable: dict[str, str] = {}
        """For each column that the body can clear, its field's place among the arguments."""
        self._given = dict(self._read_body())
        """For each column that the body can set, SQL for its value."""
        self._let: list[str] = []

    def settings(self) -> JsonObject:
        """The action's `do`, and whichever of `let`, `requires` and `returns` it needs."""
        here, settings = where(self._locator.conditions()), dict[str, object]()
        requires = [*self._locator.checks(), *self._has_no_nul()]
        match self._plan.verb:
            case "create":
                steps = [self._insert()]
            case "upsert":
                key = list(map(quoted, self._resource.table_key))
                # An update that changes nothing, so that the row is returned.
                conflict = f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {key[0]} = {key[0]}"
                steps = [self._update(self._by_body()), f"{self._insert()} WHERE true{conflict}"]
            case "put":
                absent = f" WHERE NOT EXISTS (SELECT 1 FROM {self._table}{here})"
                steps = [self._update(here), self._insert() + absent]
                settings["returns"] = f"SELECT * FROM {self._table}{here}"
            case "update_by_body":
                requires.append(self._all_exist())
                settings |= self._examples_by_body()
                steps = [self._update(self._by_body())]
            case "delete":
                steps = [*self._cascade(self._resource, here), f"DELETE FROM {self._table}{here}"]
            case _:
                steps = [self._update(here)]
        steps[-1] += "" if "returns" in settings else " RETURNING *"
        return settings | {"requires": requires, "let": self._let, "do": steps}

    def _find_wrapper(self) -> str | None:
        """The parameter that holds the body's record, or its list of them."""
        body = self._plan.body
        if body and body.path:
            return next(
                (s.name for s in self._parameters.in_body if s.sent_as == body.path[0]), None
            )
        return self._parameters.whole_body if body and body.is_list else None

    def _holder(self) -> str:
        """SQL for the JSON of that record or list."""
        assert self._plan.body
        path, name = self._plan.body.path, self._wrapper
        if name is None:
            return "NULL"
        if not self._plan.sets:  # an action route has an effect without it
            self._parameters.specs[name]["optional"] = False
        return extract(f":{name}", path[1:]) if path[1:] else f":{name}"

    def _read_body(self) -> Iterator[tuple[str, str]]:
        body, resource, parameters = self._plan.body, self._resource, self._parameters
        if body is None:
            if parameters.whole_body and FILE_CONTENT in resource.fields and not self._plan.sets:
                yield FILE_CONTENT, f":{parameters.whole_body}"
            return
        if self._is_batch:
            values = {name: extract("sent.value", [name]) for name in body.properties}
        elif body.path or body.is_list:
            first: list[str | int] = [0] * body.is_list
            values = {name: extract(self._holder(), [*first, name]) for name in body.properties}
        else:
            values = {sent.sent_as: f":{sent.name}" for sent in parameters.in_body}
        for name, value in values.items():
            column, sent = resource.column(name), self._schemas.flat(body.properties[name])
            finds_row = column == resource.key and self._plan.verb in ("upsert", "update_by_body")
            if column is None or (sent.get("readOnly") and not finds_row):
                continue
            stored = self._schemas.flat(resource.fields[column])
            if sent.get("nullable"):
                self._nullable[column] = self._place_of(name, value)
            if _can_hold(stored, sent):
                if "enum" in stored and "enum" not in sent and value.startswith(":"):
                    parameters.narrow(value[1:], stored["enum"])
                if missing := self._new.required_beyond(stored, sent):
                    self._completions[column] = literal(missing)
                yield column, value
            elif key := self._id_within(stored, sent):
                yield column, f"iif({value} IS NULL, NULL, json_object({literal(key)}, {value}))"

    def _place_of(self, name: str, value: str) -> str:
        """Such as `note`, or `project.note` in a wrapper."""
        path = self._plan.body.path if self._plan.body else ()
        return ".".join([self._wrapper, *path[1:], name]) if self._wrapper else value[1:]

    def _has_no_nul(self) -> Iterator[JsonObject]:
        """SQLite before 3.45 ends a text at a NUL when it takes it out of JSON."""
        if self._wrapper:
            yield {
                "sql": rf"SELECT instr(replace(:{self._wrapper}, '\\', ''), '\u0000') IS NOT TRUE",
                "error": f"A text in {self._wrapper} has the character NUL. Leave that out.",
                "code": "invalid_argument",
            }

    def _id_within(self, stored: JsonObject, sent: JsonObject) -> str | None:
        """A request may give only the id of what a response shows as an object."""
        for name, schema in stored.get("properties", {}).items():
            is_id = name.lower() in ID_NAMES and self._schemas.type_of(schema) == sent["type"]
            if is_id and set(stored.get("required", ())) <= {name}:
                return str(name)
        return None

    def _completed(self, column: str) -> str | None:
        """What the body gives, with the properties that only a response requires."""
        value, rest = self._given.get(column), self._completions.get(column)
        return f"json_patch({rest}, {value})" if rest else value

    def _by_body(self) -> str:
        key = self._resource.key or ""
        same = f"{self._table}.{quoted(key)} = {self._given.get(key, 'NULL')}"
        return where([*self._locator.conditions(), same])

    def _all_exist(self) -> JsonObject:
        absent = f"NOT EXISTS (SELECT 1 FROM {self._table}{self._by_body()})"
        sql = f"SELECT NOT EXISTS (SELECT 1{self._source} WHERE {absent})"
        return {
            "sql": sql,
            "error": f"There is no such {self._resource.noun}.",
            "code": "not_found",
        }

    def _examples_by_body(self) -> JsonObject:
        """The key may be optional in the schema, and made-up arguments would then lack it."""
        body, key = self._plan.body, self._resource.key or ""
        cell, parameter = quoted(key), self._given.get(key, "")
        if self._is_batch and body and not self._schemas.flat(body.schema).get("required"):
            cell, parameter = f"json_array(json_object({literal(key)}, {cell}))", self._holder()
        if self._locator.parents or not parameter.startswith(":"):
            return {}
        return {"examples": f"SELECT {cell} AS {quoted(parameter[1:])} FROM {self._table}"}

    def _insert(self) -> str:
        resource, locator, cells = self._resource, self._locator, {}
        for column in resource.fields:
            if self._parameters.is_required(self._given.get(column, "").removeprefix(":")):
                otherwise = None
            elif column in (resource.key, resource.own_id):
                otherwise = self._new_key(column)
            else:
                otherwise = self._new.first_value(resource, column, self._plan)
            if values := [value for value in (self._completed(column), otherwise) if value]:
                cells[column] = values[0] if len(values) == 1 else f"coalesce({', '.join(values)})"
        cells |= {part.column: f":{name}" for part, name in locator.parents}
        if locator.own:
            cells[locator.own_column] = f":{locator.own}"
        if not self._is_batch:
            self._add_own_links(cells)
        columns, row = ", ".join(map(quoted, cells)), ", ".join(cells.values())
        return f"INSERT INTO {self._table} ({columns}) SELECT {row}{self._source}"

    def _add_own_links(self, cells: dict[str, str]) -> None:
        """These repeat the key, which must then be made first."""
        resource = self._resource
        links = {c: link for c in resource.fields if (link := self._tables.own_link(resource, c))}
        if links and resource.key:
            name = self._parameters.free_name("new key")
            self._let.append(f"SELECT {cells[resource.key]} AS {name}")
            cells[resource.key] = f":{name}"
        for column, link in links.items():
            parts = (cells.get(p, "NULL") if n % 2 else literal(p) for n, p in enumerate(link))
            cells[column] = " || ".join(parts)

    def _new_key(self, column: str) -> str | None:
        if self._schemas.type_of(self._resource.fields[column]) not in ("string", "integer"):
            return None
        if sql := self._tables.key_format(self._resource, column).sql:
            return sql
        # With a gap, so that the id of a record that was just deleted is seldom used again.
        highest = f"(SELECT coalesce(max({quoted(column)}), 0) FROM {self._table})"
        return f"{highest} + 1 + abs(random() % 1000){' + 1000 * sent.key' * self._is_batch}"

    def _update(self, which: str) -> str:
        resource = self._resource
        fixed = {resource.key, resource.own_id, *(part.column for part, _ in self._locator.parents)}
        cells = {c: self._merged(c, value) for c, value in self._given.items() if c not in fixed}
        self._allow_clearing(cells)
        if self._plan.sets:
            cells[self._plan.sets[0]] = literal(self._plan.sets[1])
        cells |= {c: now for c in resource.fields if (now := self._new.timestamp(resource, c))}
        unchanged = resource.table_key[0] if resource.table_key else next(iter(resource.fields))
        cells = cells or {unchanged: self._stored(unchanged)}
        changes = ", ".join(f"{quoted(column)} = {value}" for column, value in cells.items())
        return f"UPDATE {self._table} SET {changes}{self._source}{which}"

    def _stored(self, column: str) -> str:
        return f"{self._table}.{quoted(column)}" if self._is_batch else quoted(column)

    def _merged(self, column: str, value: str) -> str:
        old, flat = self._stored(column), self._schemas.flat(self._resource.fields[column])
        is_object = flat["type"] == "object" and not flat.get("mixed")
        if is_object and self._plan.endpoint.method == "PATCH":
            return f"coalesce(json_patch({old}, {value}), {self._completed(column)}, {old})"
        return f"coalesce({self._completed(column)}, {old})"

    def _allow_clearing(self, cells: dict[str, str]) -> None:
        """A tool takes null as "not given", so the fields that are to become null are listed."""
        places = {column: self._nullable[column] for column in cells if column in self._nullable}
        if not places:
            return
        listed = self._parameters.allow_clearing(list(places.values()), is_batch=self._is_batch)
        for column, place in places.items():
            test = f"instr(:{listed}, {literal(canonical_json(place))})"
            if self._is_batch:
                field = literal(place.rpartition(".")[2])
                nulls = "SELECT key FROM json_each(sent.value) WHERE type = 'null'"
                test += f" AND {field} IN ({nulls})"
            cells[column] = f"iif({test}, NULL, {cells[column]})"

    def _cascade(self, resource: Resource, which: str) -> Iterator[str]:
        """What lies under a record goes with it, and optional references to it are cleared."""
        keys = f"(SELECT {quoted(resource.key or '')} FROM {quoted(resource.table)}{which})"
        for other in self._tables.resources:
            parent, table = other.parent, quoted(other.table)
            for column, target in other.references.items():
                if target is resource and column not in other.required:
                    cell = quoted(column)
                    yield f"UPDATE {table} SET {cell} = NULL WHERE {cell} IN {keys}"
            if parent and parent.owner and parent.owner.resource is resource:
                under = f" WHERE {quoted(parent.column)} IN {keys}"
                yield from self._cascade(other, under)
                yield f"DELETE FROM {table}{under}"


def _can_hold(stored: JsonObject, sent: JsonObject) -> bool:
    """A request may use a response's name for something else."""
    types = {stored["type"], sent["type"]}
    is_loose = stored.get("mixed") or sent.get("mixed") or stored["type"] is None
    return bool(len(types) == 1 or types == {"integer", "number"} or is_loose)
