"""Calls a mocked API over HTTP, and checks each reply against the OpenAPI file itself."""

import base64
import json
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import httpx
import yaml
from openapi_schema_validator import OAS30ReadValidator, OAS31Validator

from mockiverse.core.settings import Settings
from mockiverse.state.changes import decode_changes
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.catalogues import Catalogues
from tests.support.needs import PUBLIC
from tests.support.processes import store_sql

PUBLIC_SPECS = {
    "paypal": PUBLIC / "data/openapi/paypal-invoicing/invoicing_v2.json",
    "twilio": PUBLIC / "data/openapi/twilio-api/twilio_api_v2010.json",
    "adyen": PUBLIC / "data/openapi/adyen-balance-platform/BalancePlatformService-v2.json",
    "xero": PUBLIC / "data/openapi/xero-accounting/xero_accounting.yaml",
}


def read_spec(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return json.loads(text)
    return json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader), default=str))


def outline(path):
    """The same for two paths that differ only in the names of their parameters."""
    return re.sub(r"\{[^}]*\}", "{}", path.removesuffix(".json")).rstrip("/")


@dataclass
class Mock:
    http: httpx.Client
    home: Path
    spec: dict
    catalogue: Catalogue

    @classmethod
    def open(cls, http, home, name, spec_path):
        return cls(http, home, read_spec(spec_path), Catalogues(Settings(home=home)).get(name))

    @property
    def operations(self):
        return list(self.catalogue.operations().values())

    def start(self):
        wanted = {"domain": self.catalogue.domain.name, "toolsets": ["api"]}
        return self.http.post("/runs", json=wanted).raise_for_status().json()

    def send(self, run, operation, arguments):
        """The tool's arguments as the request that the spec describes."""
        route, placed = operation.route, {}
        for place, names in route.names.items():
            placed[place] = {sent: arguments[n] for sent, n in names.items() if n in arguments}
        path = re.sub(r"\{(.*?)\}", lambda m: quote(str(placed["path"][m[1]]), ""), route.path)
        declared = self.spec["paths"][route.path][route.method.lower()]
        types = list(self._followed(declared.get("requestBody", {})).get("content", ()))
        body = next(iter(placed.get("whole_body", {}).values()), placed.get("body"))
        if types == ["application/x-www-form-urlencoded"]:
            content = {"data": {k: _form_value(v) for k, v in (body or {}).items()}}
        elif isinstance(body, str):
            content = {"content": base64.b64decode(body), "headers": {"content-type": types[0]}}
        else:
            content = {"json": body}
        url = run["http_url"] + path
        response = self.http.request(route.method, url, params=placed.get("query"), **content)
        self._check(declared, response)
        return response

    def _check(self, declared, response):
        assert response.status_code < 500, response.text
        documented = declared["responses"].get(str(response.status_code))
        if documented is None:
            assert not response.is_success or not any(c[0] == "2" for c in declared["responses"])
            return
        content = self._followed(documented).get("content", {}).get("application/json", {})
        if "schema" in content and response.status_code != 204:
            kind = OAS31Validator if self.spec["openapi"] >= "3.1" else OAS30ReadValidator
            validator = kind({**content["schema"], "components": self.spec.get("components", {})})
            problem = next(validator.iter_errors(response.json()), None)
            assert not problem, (str(response.url), problem.json_path, problem.message[:300])

    def _followed(self, node):
        if "$ref" not in node:
            return node
        target = self.spec
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        return self._followed(target)

    def find(self, path, *methods):
        """The first stateful operation at a path like this."""
        for method in methods:
            for operation in self.operations:
                route = operation.route
                if (route.method, outline(route.path)) == (method, path):
                    return None if operation.why_static else operation
        return None

    def last_inserted(self, run):
        select = "SELECT changes FROM records WHERE run_id = ? AND changes IS NOT NULL ORDER BY id"
        (*_, (encoded,)) = store_sql(self.home, select, run["id"])
        return next(change.after for change in decode_changes(encoded) if not change.before)

    def every_page(self, run, operation, arguments):
        """Follows the API's own links where it gives them, and else counts pages or offsets."""
        roles = {given.spec.paging: name for name, given in operation.inputs.items()}
        arguments = arguments | ({roles["size"]: 10} if "size" in roles else {})
        number = operation.inputs[roles["page"]].param.default if "page" in roles else None
        records, response = [], self.send(run, operation, arguments)
        for page in range(1, 100):
            assert response.is_success, response.text
            records += (found := _at(operation.spec.result, response.json(), "$rows"))
            link = _at(operation.spec.result, response.json(), "$next_url", "$next_path")
            link = link or response.links.get("next", {}).get("url")
            cursor = _at(operation.spec.result, response.json(), "$next_cursor")
            if link:
                response = self.http.get(run["http_url"] + link.removeprefix(run["http_url"]))
            elif cursor and "cursor" in roles:
                response = self.send(run, operation, arguments | {roles["cursor"]: cursor})
            elif found and "offset" in roles:
                response = self.send(run, operation, arguments | {roles["offset"]: len(records)})
            elif found and "page" in roles and "$next" not in str(operation.spec.result):
                following = page + (1 if number is None else number)
                response = self.send(run, operation, arguments | {roles["page"]: following})
            elif found and "after" in roles:
                response = self.send(run, operation, arguments | {roles["after"]: found[-1]["id"]})
            else:
                return records
        raise AssertionError(f"{operation.tool.name} has no last page")

    def creators(self):
        for operation in self.operations:
            is_at_collection = not outline(operation.route.path).endswith("{}")
            if is_at_collection and {how for _, how in operation.writes} == {"insert"}:
                yield operation

    def live_through(self, create):
        """Takes one record from creation to deletion. Returns the steps that the API has."""
        run, other, steps = self.start(), self.start(), ["create"]
        arguments = create.tool.example()
        assert arguments is not None, f"{create.tool.name} has no call that succeeds"
        assert self.send(run, create, arguments).is_success
        row, path = self.last_inserted(run), outline(create.route.path)
        ((table, _),) = create.writes
        key = self.catalogue.domain.spec().tables[table].key[-1]
        parents = [arguments[create.route.names["path"][name]] for name in create.route.in_path]

        def at(operation, *values):
            names = [operation.route.names["path"][name] for name in operation.route.in_path]
            return dict(zip(names, [*parents, *values], strict=True))

        def on_record(operation, extra=()):
            wanted = operation.route.in_path[-1]
            return dict(extra) | at(operation, row.get(wanted) or row[key])

        def required(operation):
            needed = {p.name for p in operation.tool.params if p.required}
            return {n: v for n, v in operation.tool.example().items() if n in needed}

        read, listing = self.find(f"{path}/{{}}", "GET"), self.find(path, "GET")
        if read:
            steps.append("read")
            reply = self.send(run, read, on_record(read, required(read)))
            assert reply.is_success, reply.text
            assert str(row[key]) in reply.text or key not in self._shown(read)
            assert self.send(other, read, on_record(read, required(read))).status_code == 404
        if listing:
            steps.append("list")
            unfiltered = {n: v for n, v in required(listing).items() if n not in at(listing)}
            mine, theirs = (
                self.every_page(r, listing, unfiltered | at(listing)) for r in (run, other)
            )
            assert unfiltered or mine[1:] == theirs, f"{listing.tool.name} lacks the new record"
            if key in self._shown(listing) and not unfiltered:
                keys = [record[key] for record in mine]
                assert keys[0] == row[key]
                assert len(set(keys)) == len(keys)
        update = self.find(f"{path}/{{}}", "PATCH", "PUT", "POST")
        if update and (change := self._change(update, row)):
            steps.append("update")
            extra, column = change
            reply = self.send(run, update, on_record(update, required(update) | extra))
            assert reply.is_success, reply.text
            if read and column in self._shown(read):
                assert "Changed" in self.send(run, read, on_record(read, required(read))).text
        if delete := self.find(f"{path}/{{}}", "DELETE"):
            steps.append("delete")
            assert self.send(run, delete, on_record(delete, required(delete))).is_success
            for gone in filter(None, (read, delete)):
                assert self.send(run, gone, on_record(gone, required(gone))).status_code == 404
        return steps

    def _shown(self, operation):
        return self.catalogue.domain.json_schemas.properties(operation.spec.record)

    def _change(self, update, row):
        """Arguments that set one field of free text to `Changed`, and that field's column."""
        schemas, example = self.catalogue.domain.json_schemas, update.tool.example()
        columns = {name.lower().replace("_", ""): name for name in row}

        def free_text(properties):
            for name, schema in properties.items():
                flat, column = schemas.flat(schema), columns.get(name.lower().replace("_", ""))
                is_plain = not flat.keys() & {"enum", "pattern", "format", "readOnly", "minLength"}
                is_text = flat["type"] == "string" and flat.get("maxLength", 99) > 7
                if column and is_plain and is_text and not re.search("(?i)(id|status)$", name):
                    yield name, column

        body = {n: update.inputs[n].spec.json_schema for n in update.route.names["body"].values()}
        for name, column in free_text(body):
            return {name: "Changed"}, column
        for holder in set(body) & set(example):
            is_list = isinstance(example[holder], list)
            record = schemas.flat(body[holder]).get("items", body[holder])
            for name, column in free_text(schemas.properties(record)):
                changed = (example[holder][0] if is_list else example[holder]) | {name: "Changed"}
                return {holder: [changed] if is_list else changed}, column
        return None


def _form_value(value):
    return json.dumps(value) if isinstance(value, dict) else value


def _at(template, body, *placeholders):
    """What a reply has where its template has one of these."""
    if isinstance(template, str):
        return body if template in placeholders else None
    pairs = []
    if isinstance(template, dict) and isinstance(body, dict):
        pairs = [(inner, body.get(key.rstrip("?"))) for key, inner in template.items()]
    elif isinstance(template, list) and isinstance(body, list):
        pairs = zip(template, body, strict=False)
    found = (_at(inner, part, *placeholders) for inner, part in pairs)
    return next((value for value in found if value is not None), None)


def check_portable(tool):
    """The limits that OpenAI, Anthropic, Gemini and Bedrock have in common."""

    def check(schema, depth):
        assert schema.keys() <= {"type", "description", "enum", "items", "properties", "required"}
        assert schema["type"] in ("string", "integer", "number", "boolean", "array", "object")
        assert all(choice and isinstance(choice, str) for choice in schema.get("enum", ()))
        assert ("items" in schema) == (schema["type"] == "array")
        assert bool(schema.get("properties")) == (schema["type"] == "object")
        assert depth < 10
        for inner in (*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])):
            check(inner, depth + 1)

    assert re.fullmatch(r"[a-z][a-z0-9_]{0,46}", tool["name"])
    assert 0 < len(tool["description"]) <= 1024
    for name, schema in tool["inputSchema"]["properties"].items():
        assert re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name)
        check(schema, 1)
