"""Finds the columns that refer to other resources, and the keys that are unique only locally."""

from collections.abc import Iterable

from mockiverse.core.names import folded
from mockiverse.domains.json_schemas import Schemas
from mockiverse.importers.openapi.model import Plan, Resource


def link_resources(resources: list[Resource], plans: list[Plan], schemas: Schemas) -> None:
    """A column such as `customer_id` refers to the customers, if there are such records."""
    _mark_local_keys(resources, plans)
    targets = referable(resources)
    for resource in resources:
        taken = {resource.key, *(part.column for part in resource.scope)}
        for column, schema in resource.fields.items():
            target = targets.get(folded(column))
            if target is None or target is resource or column in taken:
                continue
            if schemas.type_of(schema) == schemas.type_of(target.fields[target.key or ""]):
                resource.references.setdefault(column, target)
    for plan in plans:
        _note_example_keys(plan)


def referable(resources: Iterable[Resource]) -> dict[str, Resource]:
    """By the folded name of a column that would refer to it. Of two, the less nested one wins."""
    found: dict[str, Resource] = {}
    for resource in resources:
        if resource.key in resource.shown and not resource.is_key_local:
            found.setdefault(resource.reference_name, resource)
    return found


def _mark_local_keys(resources: list[Resource], plans: list[Plan]) -> None:
    """Two projects can each have a label called `bug`. A parent needs a key of one column."""
    parents = {part.owner.resource for r in resources for part in r.scope if part.owner}
    parents |= {target for resource in resources for target in resource.references.values()}
    for plan in plans:
        resource = plan.collection.resource
        is_sent = plan.body and folded(resource.key or "") in plan.body.names
        is_chosen = plan.verb == "put" or (plan.verb == "create" and is_sent)
        if is_chosen and resource.key != resource.own_id and resource not in parents:
            resource.is_key_local = bool(resource.scope and resource.key)


def _note_example_keys(plan: Plan) -> None:
    resource, body, shape = plan.collection.resource, plan.endpoint.body, plan.body
    if body and shape:
        for record in (r for example in body.examples for r in shape.records_in(example)):
            for name, value in record.items():
                if target := resource.references.get(resource.column(name) or ""):
                    target.example_keys.append(value)
