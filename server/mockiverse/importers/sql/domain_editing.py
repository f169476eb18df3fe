"""Adds tools to a domain file, and keeps the user's comments, quotes and order."""

from collections.abc import Mapping
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text
from mockiverse.domains.file import DomainFile, to_yaml
from mockiverse.domains.spec import ToolSpec

_NO_LINE_WRAPPING = 1_000_000


def add_tools(path: Path, tools: Mapping[str, ToolSpec]) -> None:
    if not tools:
        return
    from ruamel.yaml import YAML

    editor = YAML()
    editor.preserve_quotes, editor.width = True, _NO_LINE_WRAPPING
    before = DomainFile.read(path).spec
    newline = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
    content = editor.load(read_text(path))
    # Domain files are read as YAML 1.1. Our own writer quotes `no`, which ruamel.yaml would not.
    written = to_yaml(
        {name: tool.model_dump(exclude_defaults=True) for name, tool in tools.items()}
    )
    content.setdefault("tools", {}).update(editor.load(written))
    with path.open("w", encoding="utf-8", newline=newline) as file:
        editor.dump(content, file)
    if DomainFile.read(path).spec != before.model_copy(update={"tools": {**before.tools, **tools}}):
        raise InputError("No tool can be added to the domain file. Give it a plain `tools:`.")
