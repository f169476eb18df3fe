"""Each built-in domain's tools and rows, as released. Users' programs and results need both.

`python -m tests.support.pins` pins new domains and new tools, and changes no pin that exists.
"""

import hashlib
import json
import tempfile
from pathlib import Path

from mockiverse.core.processes import in_processes
from mockiverse.domains.built_in import built_in_index
from mockiverse.tools.tool import READ_TOOLSETS
from tests.support.in_process import Local
from tests.support.needs import ROOT
from tests.support.processes import plain_sql

FOLDER = ROOT / "tests/data/pins"
PINNED_ROWS = json.loads((FOLDER / "rows.json").read_text("utf-8"))


def signatures(local):
    """A line for each tool, by its name, such as `list_books(title: string, offset?: integer)`."""

    def spelled(param):
        return f"{param.name}{'' if param.required else '?'}: {param.kind.schema.get('type')}"

    tools = local.catalogue.tools(READ_TOOLSETS).values()
    return {tool.name: f"{tool.name}({', '.join(map(spelled, tool.params))})" for tool in tools}


def changed_tools(local, pin):
    """Each pinned line that no longer holds, with today's line, or None if the tool is gone."""
    now = signatures(local)
    return {line: now.get(name) for name, line in _pinned(pin).items() if now.get(name) != line}


def rows_digest(local):
    tables = local.catalogue.domain.spec().tables
    rows = [plain_sql(local.database, f'SELECT * FROM "{name}" ORDER BY rowid') for name in tables]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:12]


def pin_new_tools(local, pin):
    (FOLDER / f"{pin}.txt").touch()
    lines = signatures(local) | _pinned(pin)
    (FOLDER / f"{pin}.txt").write_text("".join(f"{lines[n]}\n" for n in sorted(lines)), "utf-8")


def _pinned(pin):
    lines = (FOLDER / f"{pin}.txt").read_text("utf-8").splitlines()
    return {line.partition("(")[0]: line for line in lines}


def _pin_domain(name):
    with tempfile.TemporaryDirectory() as home:
        local = Local.open(Path(home), name)
        pin_new_tools(local, name)
        return name, PINNED_ROWS.get(name) or rows_digest(local)


if __name__ == "__main__":
    rows = PINNED_ROWS | dict(in_processes(_pin_domain, list(built_in_index())))
    (FOLDER / "rows.json").write_text(json.dumps(rows, indent=2, sort_keys=True) + "\n", "utf-8")
