"""Reads and writes domain files, and points at the line of a mistake."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text
from mockiverse.core.names import nearest
from mockiverse.domains.spec import FORMAT_VERSION, DomainSpec, Part

Location = Sequence[str | int]

_HEADING = (
    "# What this database's tables and columns mean. These are guesses, yours to correct.\n"
    "# Dashboard tools and their names follow from this file; see docs/domain-file.md.\n"
)


@dataclass(frozen=True)
class DomainFile:
    path: Path
    spec: DomainSpec

    @classmethod
    def read(cls, path: Path) -> "DomainFile":
        if path.stat().st_size > limits.DOMAIN_FILE_BYTES:
            raise InputError(
                f"{path} is over the {limits.DOMAIN_FILE_BYTES:,} bytes that a domain file may "
                "have. Put long lists of rows in a database."
            )
        content = _parse(path)
        if not isinstance(content, dict):
            raise _mistake(path, (), f"a domain file is a mapping with `version: {FORMAT_VERSION}`")
        if isinstance(content.get("version"), int) and content["version"] > FORMAT_VERSION:
            raise _mistake(path, ["version"], "a newer Mockiverse wrote this file; upgrade")
        try:
            return cls(path, DomainSpec.model_validate(content))
        except ValidationError as error:
            # A union fails once for each of its forms. The deepest is the form that was meant.
            problem = max(error.errors(), key=lambda found: len(found["loc"]))
            message = problem["msg"]
            if problem["type"] == "extra_forbidden":
                known = {name for part in Part.__subclasses__() for name in part.model_fields}
                close = nearest(str(problem["loc"][-1]), known - {problem["loc"][-1]}, 1)
                message = "no such setting here" + (f"; did you mean {close[0]}?" if close else "")
            raise _mistake(path, problem["loc"], message) from None

    def mistake(self, location: Location, message: str) -> InputError:
        return _mistake(self.path, location, message)


def write_spec(spec: DomainSpec, path: Path) -> None:
    content = {"version": spec.version, "catalogue": spec.catalogue}
    content |= spec.model_dump(exclude_defaults=True)
    text = yaml.dump(
        content,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=1000,
    )
    path.write_text(_HEADING + text, encoding="utf-8")


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        """In any other style, an unusual line break in a name would be read back as a space."""
        return super().represent_scalar(tag, value, style if value.isprintable() else '"')


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Keep keys such as `on` and `2024` as names, and refuse one that is given twice."""
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.value == "<<":
                continue
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"{key.value} is given twice", key.start_mark
                )
            seen.add(key.value)
            key.tag = "tag:yaml.org,2002:str"
        return super().construct_mapping(node, deep)


def _parse(path: Path) -> object:
    text = read_text(path)
    try:
        depth = 0
        # Building the values recurses, so depth is checked on the flat stream of events first.
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:
                raise ValueError(f"it is nested more than {limits.NESTING} levels deep")
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {error}") from None


def _mistake(path: Path, location: Location, message: str) -> InputError:
    node = yaml.compose(read_text(path), _Loader) if path.exists() else None
    line, trail = 1, []
    for step in location:
        if isinstance(node, yaml.MappingNode):
            entries = {key.value: (key, value) for key, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            entries = {index: (item, item) for index, item in enumerate(node.value)}
        else:
            break
        if step in entries:
            key, node = entries[step]
            line = key.start_mark.line + 1
        elif step != location[-1]:
            continue  # pydantic's name for one form of a union
        trail.append(str(step))
    where = f" ({'.'.join(trail)})" if trail else ""
    return InputError(f"{path}, line {line}{where}: {message}")
