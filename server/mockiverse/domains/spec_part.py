"""What all parts of the domain file's format share."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


Names = Annotated[list[str], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]


def short_for(setting: str, input_type: Any) -> BeforeValidator:
    """Lets a text stand for a mapping that has only this setting."""
    return BeforeValidator(
        lambda value: {setting: value} if isinstance(value, str) else value,
        json_schema_input_type=input_type,
    )


class Part(BaseModel):
    """A mapping in the file. A setting that it does not know is a mistake."""

    model_config = ConfigDict(
        extra="forbid", use_attribute_docstrings=True, serialize_by_alias=True, defer_build=True
    )


def parts(base: type[Part] = Part) -> list[type[Part]]:
    """Every kind of mapping that the file can have."""
    return [part for child in base.__subclasses__() for part in (child, *parts(child))]
