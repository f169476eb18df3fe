"""The settings that make a domain's tools look like another API. See docs/mocked-apis.md."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from mockiverse.domains.spec_part import Part, short_for

ErrorClass = Literal["invalid_argument", "not_found", "rule_violation", "rate_limited", "other"]
Place = Literal["path", "query", "body", "whole_body", "nulls"]
PagingRole = Literal["size", "page", "offset", "cursor", "after"]

JSON_TYPE = "application/json"


def _as_json(value: Any) -> Any:
    """YAML reads 2024-01-31 as a date, and a tool takes it as text."""
    if isinstance(value, dict):
        return {name: _as_json(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_as_json, value))
    return str(value) if isinstance(value, date) else value


Json = Annotated[Any, BeforeValidator(_as_json)]
JsonSchema = Annotated[dict[str, Any], BeforeValidator(_as_json)]


class ErrorSpec(Part):
    """An error as the API sends it."""

    status: Annotated[int, Field(ge=400, le=599)] | None = None
    """The default is the status that Mockiverse gives this error."""
    body: Json = None
    """Any JSON, in which `$message`, `$status` and `$code` are filled in."""


class HttpSpec(Part):
    """Where a tool is served under `{scope}/http`. A route alone is short for `{route: ...}`."""

    route: Annotated[str, Field(pattern=r"^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE) /.*$")]
    """A method and a path, such as `GET /customers/{id}`."""
    status: Annotated[int, Field(ge=200, le=399)] = 200
    """The status of a success."""
    content_type: Annotated[str, Field(pattern=r"^[ -~]+$")] = JSON_TYPE
    """For a type other than JSON, the result is a string: text for `text/*`, or else base64."""
    location: str | None = None
    """A path for the header Location, with `{name}` for an argument or a field of the result."""
    links: list[str] = []
    """The columns in which a link to the real API points at the mock. Others come as stored."""
    strict: bool = False
    """Refuse a field of the body that is no parameter, instead of ignoring it."""
    errors: dict[ErrorClass, ErrorSpec] = {}
    """These take the place of the API's own, under `api`."""


Http = Annotated[HttpSpec, short_for("route", str | HttpSpec)]


class OperationPart(Part):
    """What tools and actions share. With `http` or `result`, one is in the tool set `api`."""

    http: Http | None = None
    result: Json = "$rows"
    """The reply: any JSON with placeholders, or null for no body. As a tool, a reply that is not an
    object is put under `result`.

    `$row` is the first row and `$row.COLUMN` one of its cells. With no row, they give `not_found`.
    `$rows` is the page, which `$total`, `$count`, `$page`, `$page_size`, `$page_count`, `$offset`,
    `$has_next` and `$has_previous` describe.

    `$next_page`, `$next_offset`, `$next_cursor`, `$next_path`, `$next_url`, `$previous_path` and
    `$previous_url` lead to another page, or are null. A key that ends with `?` is left out if a
    placeholder under it is null. A bare list has its next page in the header Link.
    """
    record: JsonSchema | None = None
    """A JSON Schema, whose properties choose a row's columns and turn them into booleans, lists and
    objects. A null is left out unless its type lists `null`.
    """

    @property
    def is_operation(self) -> bool:
        return self.http is not None or "result" in self.model_fields_set


class ApiSpec(Part):
    """What the tools of the set `api` share."""

    server: str = "https://api.example.com"
    """The real API's URL, which `{scope}/http` stands in for. It is never contacted. Over HTTP, a
    link to it under the request's first path segment points at the mock instead. In a record, that
    holds only for the columns under `http.links`.
    """
    errors: dict[ErrorClass, ErrorSpec] = {}
    """The status and body that each class of error has over HTTP."""
    portable_schemas: bool = False
    """List each `schema` with only the keywords that all model providers accept, as is always done
    for one with a `$ref`. A deep or free-form object is then listed as JSON text, and accepted in
    either form. Calls must still fit the whole schema.
    """
    schemas: dict[str, JsonSchema] = {}
    """JSON Schemas that others refer to, as `$ref: "#/schemas/NAME"`."""
