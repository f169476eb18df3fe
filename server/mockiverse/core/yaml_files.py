"""Reads YAML that people write, and points at the line of a mistake."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text

Location = Sequence[str | int]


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


def read_yaml(path: Path) -> object:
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


def mistake(path: Path, location: Location, message: str) -> InputError:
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
