"""Declares each operation as a tool or an action of the domain file."""

from mockiverse.core.english import with_article
from mockiverse.core.names import DESCRIPTION_LENGTH, clip, words
from mockiverse.core.values import JsonObject
from mockiverse.domains.api_spec import JSON_TYPE
from mockiverse.domains.json_schemas import Schemas
from mockiverse.importers.openapi.endpoints import Endpoint
from mockiverse.importers.openapi.errors import Errors
from mockiverse.importers.openapi.filters import Filter, filter_for
from mockiverse.importers.openapi.locating import Locator
from mockiverse.importers.openapi.model import Plan
from mockiverse.importers.openapi.parameters import Parameters
from mockiverse.importers.openapi.replies import Replies
from mockiverse.importers.openapi.shapes import ID_NAMES
from mockiverse.importers.openapi.sql import quoted, where
from mockiverse.importers.openapi.tables import Tables
from mockiverse.importers.openapi.writes import Writer
from mockiverse.tools.api.paging import POSITION


class Declarer:
    """Writes the domain file's entry for each operation of one API."""

    def __init__(self, endpoints: list[Endpoint], tables: Tables, schemas: Schemas) -> None:
        self._tables, self._schemas = tables, schemas
        self._replies = Replies(endpoints, schemas)
        self.errors = Errors(endpoints, schemas)
        self.ignored: set[str] = set()
        """The parameters of lists that filter nothing."""

    def static(self, endpoint: Endpoint, reason: str) -> JsonObject:
        settings = {"static": reason, "result": self._replies.example(endpoint.reply)}
        return settings | self._surface(endpoint, Parameters(endpoint, self._schemas))

    def stateful(self, plan: Plan) -> JsonObject:
        parameters = Parameters(plan.endpoint, self._schemas)
        locator, table = Locator(plan, parameters, self._schemas), plan.collection.resource.table
        locator.mark_references()
        settings: JsonObject = {
            "requires": locator.checks(),
            "examples": locator.examples(),
            "result": self._replies.result(plan),
            "record": plan.reply and plan.reply.schema,
        }
        if plan.verb == "list":
            filters = self._filters(plan, parameters)
            which = where([*locator.conditions(), *(each.condition for each in filters)])
            settings["requires"] += [each.check for each in filters if each.check]
            # The newest first, as most APIs have it.
            settings["sql"] = (
                f"SELECT -rowid AS {POSITION}, * FROM {quoted(table)}{which} ORDER BY 1"
            )
        elif plan.verb in ("read", "download"):
            settings["sql"] = f"SELECT * FROM {quoted(table)}{where(locator.conditions())}"
        else:
            settings |= Writer(plan, parameters, locator, self._tables, self._schemas).settings()
            settings["asked"] = [_request(plan, locator)]
        surface = self._surface(plan.endpoint, parameters)
        surface["http"]["location"] = _location(plan, locator)
        surface["http"]["links"] = self._tables.links(plan.collection.resource)
        return settings | surface

    def _filters(self, plan: Plan, parameters: Parameters) -> list[Filter]:
        resource, filters = plan.collection.resource, []
        for sent in parameters.take_paging(
            None if resource.is_key_local else resource.qualified_key
        ):
            if found := filter_for(sent, resource, self._schemas):
                filters.append(found)
                if found.check and parameters.is_required(sent.name) and "format" not in sent.flat:
                    parameters.specs[sent.name]["example"] = "2025-07-01"
            else:
                parameters.ignore(sent)
                self.ignored.add(sent.sent_as)
        return filters

    def _surface(self, endpoint: Endpoint, parameters: Parameters) -> JsonObject:
        route, reply = f"{endpoint.method} {endpoint.path}", endpoint.reply
        has_own_type = reply and ("json" in reply.media_type or not reply.is_structured)
        return {
            "description": clip(endpoint.description or route, DESCRIPTION_LENGTH),
            "parameters": parameters.specs,
            "http": {
                "route": route,
                "status": int(endpoint.status) if endpoint.status.isdigit() else 200,
                "content_type": reply.media_type if reply and has_own_type else JSON_TYPE,
                "strict": parameters.is_strict,
                "errors": self.errors.unusual(endpoint),
            },
        }


def _location(plan: Plan, locator: Locator) -> str | None:
    """The new record's path, with a parameter for each parent, and then the key's column."""
    resource = plan.collection.resource
    if not (plan.verb == "create" and plan.endpoint.gives_location and resource.item_path):
        return None
    if plan.reply and plan.reply.path:  # the key is not at the top of the result
        return None
    return resource.path_with([*(name for _, name in locator.parents), resource.key or ""])


def _request(plan: Plan, locator: Locator) -> str:
    """How a user would ask for it."""
    parents = [
        f"the {part.owner.resource.noun if part.owner else _noun_in(part.column)} {{{name}}}"
        for part, name in reversed(locator.parents)
    ]
    noun = plan.collection.resource.noun
    if plan.verb in ("create", "upsert"):
        return f"Create {with_article(noun)}{' for ' * bool(parents)}{' of '.join(parents)}."
    record = " of ".join(
        [f"the {noun} {{{locator.own}}}" if locator.own else f"the {noun}", *parents]
    )
    verb = "delete" if plan.verb == "delete" else "update"
    verb = " ".join(words(plan.endpoint.segments[-1])) if plan.sets else verb
    return f"{verb.capitalize()} {record}."


def _noun_in(column: str) -> str:
    return " ".join(word for word in words(column) if word not in ID_NAMES) or column
