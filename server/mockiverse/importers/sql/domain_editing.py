"""Adds tools to a domain file, and changes nothing that is there: it may have been edited."""

import re
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text
from mockiverse.domains.file import DomainFile, to_yaml
from mockiverse.domains.spec import ToolSpec


def add_tools(path: Path, tools: Mapping[str, ToolSpec]) -> None:
    if not tools:
        return
    content = {name: tool.model_dump(exclude_defaults=True) for name, tool in tools.items()}
    newline = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
    text = read_text(path).removesuffix("\n") + "\n"
    root: Any = yaml.compose(text, yaml.CSafeLoader)
    holder: Any = next((value for key, value in root.value if key.value == "tools"), None)
    entries: dict[str, object] = dict(content) if holder else {"tools": content}
    holder = holder or root
    if holder.flow_style:
        place = text.index("{", holder.start_mark.index) + 1
        added = to_yaml(entries, flow=True).strip()[1:-1] + (", " if holder.value else "")
    else:
        # Before any comments that lead up to the next setting.
        before = text[: holder.end_mark.index].rstrip(" ")
        place = len(before) if holder is root else len(re.sub(r"(?m)(^(#.*)?\n)+\Z", "", before))
        added = textwrap.indent(to_yaml(entries), " " * holder.value[0][0].start_mark.column)
    path.write_text(text[:place] + added + text[place:], encoding="utf-8", newline=newline)
    written = DomainFile.read(path).spec.tools
    if any(written.get(name) != tool for name, tool in tools.items()):
        raise InputError("No tool can be added to the domain file. Give it a plain `tools:`.")
