"""Writes the domain file that mocks an API, from its OpenAPI file.

`endpoints` reads the operations, `resources` infers what the API keeps, and `plans` decides what
each operation does to that. `tables` and `operations` then write the file's two halves.
"""

from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import urljoin

from mockiverse.core.names import clip, numbered, shorten, snake_case
from mockiverse.core.values import JsonObject
from mockiverse.domains.api_spec import ApiSpec
from mockiverse.domains.json_schemas import Schemas
from mockiverse.domains.spec import FORMAT_VERSION, DomainSpec
from mockiverse.importers.openapi.credentials import mark_credentials
from mockiverse.importers.openapi.document import read_document
from mockiverse.importers.openapi.endpoints import Endpoint, read_endpoints, server_url
from mockiverse.importers.openapi.model import Plan, Resource
from mockiverse.importers.openapi.operations import Declarer
from mockiverse.importers.openapi.plans import Planner
from mockiverse.importers.openapi.references import link_resources
from mockiverse.importers.openapi.resources import ResourceFinder
from mockiverse.importers.openapi.schemas import SchemaReader, summary
from mockiverse.importers.openapi.tables import Tables

# A recipe needs a table, even where every operation is static.
_NO_TABLES = {"unused": {"rows": 0, "columns": {"id": {}}}}


def mock_of(path: Path, notes: list[str], reserved: Collection[str] = ()) -> DomainSpec:
    """No tool gets one of the `reserved` names."""
    root, reader = read_document(path), SchemaReader()
    endpoints = read_endpoints(root, reader)
    mark_credentials(endpoints, reader.named)
    schemas = Schemas(reader.named)
    finder = ResourceFinder(endpoints, schemas, reader.examples)
    planner = Planner(endpoints, finder.collections, schemas)
    outcomes = {endpoint: planner.plan(endpoint) for endpoint in endpoints}
    plans = [plan for plan in outcomes.values() if isinstance(plan, Plan)]
    link_resources(finder.resources, plans, schemas)
    tables = Tables(finder.resources, schemas)

    declarer = Declarer(endpoints, tables, schemas)
    declared: dict[str, JsonObject] = {"tools": {}, "actions": {}}
    for name, endpoint in _named(endpoints, reserved):
        plan = outcomes[endpoint]
        spec = (
            declarer.stateful(plan) if isinstance(plan, Plan) else declarer.static(endpoint, plan)
        )
        declared["actions" if "do" in spec else "tools"][name] = spec
    notes += _notes(finder.resources, declarer.ignored)
    return DomainSpec.model_validate(
        {
            "version": FORMAT_VERSION,
            "title": summary(root["info"]["title"].value) or None,
            "description": summary(root["info"]["description"].value) or None,
            "source": str(path.resolve()),
            "generated_tools": False,
            "tables": {r.table: tables.recipe(r) for r in finder.resources} or _NO_TABLES,
            "api": {
                "server": urljoin(ApiSpec().server, server_url(root) or ""),
                "errors": declarer.errors.usual,
                "portable_schemas": True,
                "schemas": reader.reachable_from([declared]),
            },
            **declared,
        }
    )


def _named(endpoints: list[Endpoint], reserved: Collection[str]) -> Iterator[tuple[str, Endpoint]]:
    taken = set(reserved)
    for number, endpoint in enumerate(endpoints, start=2):
        wanted = snake_case(endpoint.name)
        wanted = wanted if wanted[0].isalpha() else f"{endpoint.method.lower()}_{wanted}"
        name = next(name for name in map(shorten, numbered(wanted, number)) if name not in taken)
        taken.add(name)
        yield name, endpoint


def _notes(resources: list[Resource], ignored: set[str]) -> Iterator[str]:
    if ignored:
        listed = clip(", ".join(sorted(ignored)), 400)
        yield f"These parameters of lists name no field, and are ignored: {listed}"
    seeds = {p.column: p.seed for r in resources for p in r.scope if p.seed is not None}
    for column, seed in seeds.items():
        yield f"Any {column} is accepted in a path. The made-up records are under {seed}."
