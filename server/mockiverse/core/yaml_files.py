"""Reads YAML that people write, and points at the line of a mistake."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

import yaml

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text

Location = Sequence[str | int]

_TEXT = "tag:yaml.org,2002:str"
_CAUSES = {
    "```": "Delete the lines of ``` around the file's content.",
    " *\t": "Indent with spaces, and not with tabs.",
    "( *|[^:]*:)\xa0": "Replace the no-break spaces, which come from copying a web page.",
}


class _Loader(yaml.CSafeLoader):
    def __init__(self, text: str, nesting: int = limits.NESTING) -> None:
        super().__init__(text)
        self._nesting, self._depth = nesting, 0

    def descend_resolver(self, current_node: object, current_index: object) -> None:
        """The parser calls this before each node. It recurses in C, so its depth is limited."""
        if self._depth > self._nesting:
            raise ValueError(f"it is nested more than {self._nesting} levels deep")
        self._depth += 1

    def ascend_resolver(self) -> None:
        self._depth -= 1

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """Most nodes are plain text, which needs none of the bookkeeping for aliases."""
        is_text = node.tag == _TEXT and type(node) is yaml.ScalarNode
        return node.value if is_text else super().construct_object(node, deep)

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
            key.tag = _TEXT
        return super().construct_mapping(node, deep)


class _JsonLoader(_Loader):
    """Reads only JSON's kinds of value, as YAML 1.2 does: `NO` and `2024-01-31` are text."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


for _tag, _pattern in (
    ("null", "~|null|Null|NULL|"),
    ("bool", "true|True|TRUE|false|False|FALSE"),
    ("int", "[-+]?(0|[1-9][0-9]*)"),
    ("float", r"[-+]?(0|[1-9][0-9]*)?(\.[0-9]+|(?<=[0-9])\.?)([eE][-+]?[0-9]{1,2})?"),
    ("merge", "<<"),
):
    _JsonLoader.add_implicit_resolver(
        f"tag:yaml.org,2002:{_tag}", re.compile(rf"(?:{_pattern})\Z"), None
    )


def read_yaml(path: Path, *, as_json: bool = False, nesting: int = limits.NESTING) -> object:
    text = read_text(path)
    try:
        return (_JsonLoader if as_json else _Loader)(text, nesting).get_single_data()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = f"not valid YAML: {error.problem}{_likely_cause(text, line)}"
        raise InputError(f"{path}, line {line}: {problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {error}") from None


def _likely_cause(text: str, line: int) -> str:
    """The parser's own words do not name these. It may stop on the line after the mistake."""
    lines = text.split("\n")[max(0, line - 2) : line]
    causes = (advice for sign, advice in _CAUSES.items() if any(re.match(sign, s) for s in lines))
    return next((f". {advice}" for advice in causes), "")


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
