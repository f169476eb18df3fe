"""Adding a tool leaves the rest of a domain file as the user wrote it."""

import pytest

from mockiverse.domains.file import DomainFile
from mockiverse.domains.spec import ParameterSpec, ToolSpec
from mockiverse.importers.sql.domain_editing import add_tools

EDITED = """\
# Ours.
version: 2
title: 'Zoë''s shop'   # quoted
tables:
  orders:
    key: [id]
    columns:
      id: &key {type: integer, role: id}
      2024: *key
      on: {hidden: yes}
      price: {description: "LONG"}

TOOLS
# The end.
topic: shops
""".replace("LONG", "More words. " * 200)
TOOLS = "tools:\n  # Mine.\n  one:\n    description: One.\n    sql: |\n      SELECT 1\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("tools", ["", TOOLS, "tools: {}"])
@pytest.mark.parametrize("example", ["no", "12:30", "007", "it's\na b"])
def test_every_line_that_the_user_wrote_stays(tmp_path, tools, newline, example):
    path, text = tmp_path / "shop.yaml", EDITED.replace("TOOLS", tools)
    path.write_text(text, encoding="utf-8", newline=newline)
    parameter = ParameterSpec(description="Any.", example=example)
    tool = ToolSpec(description="Two.", sql="SELECT :a", parameters={"a": parameter})
    add_tools(path, {"two": tool})
    assert DomainFile.read(path).spec.tools["two"] == tool
    now = iter(path.read_bytes().decode().split(newline))
    assert [line for line in text.splitlines() if line != "tools: {}" and line not in now] == []
