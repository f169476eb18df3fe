"""Reads and writes domain files, and points at the line of a mistake."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.names import hint, nearest
from mockiverse.core.yaml_files import Location, mistake, read_yaml
from mockiverse.domains.spec import CATALOGUE_VERSION, FORMAT_VERSION, DomainSpec
from mockiverse.domains.spec_part import Part, parts

_HEADING = (
    "# What this database's tables and columns mean. These are guesses, yours to correct.\n"
    "# Dashboard tools and their names follow from this file; see docs/domain-file.md.\n"
)


@dataclass(frozen=True)
class DomainFile:
    """A parsed domain file, with its path for error messages."""

    path: Path
    spec: DomainSpec

    @classmethod
    def read(cls, path: Path) -> "DomainFile":
        if path.stat().st_size > limits.DOMAIN_FILE_BYTES:
            raise InputError(
                f"{path} is over the {limits.DOMAIN_FILE_BYTES:,} bytes that a domain file may "
                "have. Put long lists of rows in a database."
            )
        content = read_yaml(path)
        if not isinstance(content, dict):
            raise mistake(path, (), f"a domain file is a mapping with `version: {FORMAT_VERSION}`")
        for name, newest in (("version", FORMAT_VERSION), ("catalogue", CATALOGUE_VERSION)):
            if isinstance(content.get(name), int) and content[name] > newest:
                raise mistake(path, [name], "a newer Mockiverse wrote this file; upgrade")
        try:
            return cls(path, DomainSpec.model_validate(content))
        except ValidationError as error:
            raise mistake_in(path, DomainSpec, error) from None

    def mistake(self, location: Location, message: str) -> InputError:
        return mistake(self.path, location, message)

    def check_names(
        self, where: Location, names: list[str], known: Collection[str], plural: str, fix: str = ""
    ) -> None:
        for name in names:
            if name not in known:
                problem = f"there is no {name}. {hint(name, known, plural)} {fix}"
                raise self.mistake(where, problem.rstrip())


def mistake_in(path: Path, top: type[Part], error: ValidationError) -> InputError:
    """The most useful of pydantic's errors, with its line in the file.

    Pydantic reports errors for every member of a union. The member with the fewest errors is
    probably the one that the author meant.
    """
    depth = max(len(found["loc"]) for found in error.errors())
    deepest = [found for found in error.errors() if len(found["loc"]) == depth]
    faults = Counter(found["loc"][:-1] for found in deepest)
    problem = min(deepest, key=lambda e: (faults[e["loc"][:-1]], e["type"] != "extra_forbidden"))
    message = problem["msg"]
    if problem["type"] == "extra_forbidden":
        inner = [part for part in parts() if part is not top]
        fields = [part.model_fields.items() for part in (inner if depth > 1 else [top])]
        known = {field.alias or name for each in fields for name, field in each}
        close = nearest(str(problem["loc"][-1]), known - {problem["loc"][-1]}, 1)
        message = "no such setting here" + (f"; did you mean {close[0]}?" if close else "")
    return mistake(path, problem["loc"], message)


def write_spec(spec: DomainSpec, path: Path) -> None:
    content = {"version": spec.version, "catalogue": spec.catalogue}
    content |= spec.model_dump(exclude_defaults=True)
    path.write_text(_HEADING + to_yaml(content), encoding="utf-8")


def to_yaml(content: object, *, flow: bool | None = None) -> str:
    return yaml.dump(
        content,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=flow,
        width=1000,
    )


class _Dumper(yaml.SafeDumper):
    def choose_scalar_style(self) -> str:
        """Use double quotes for text with an apostrophe, so that it needs no escaping."""
        style = super().choose_scalar_style()
        return '"' if style == "'" and self.analysis and "'" in self.analysis.scalar else style

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        """In any other style, an unusual line break in a name would be read back as a space."""
        return super().represent_scalar(tag, value, style if value.isprintable() else '"')
