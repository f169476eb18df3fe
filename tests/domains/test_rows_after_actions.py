"""After a long mix of a domain's actions, its totals still add up and its statuses still fit."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from mockiverse.core.errors import ToolError
from mockiverse.tools.actions.examples import declared_candidates
from mockiverse.tools.rehearsal import Rehearsal
from tests.support.in_process import Local
from tests.support.universe import nonsense_in


def apply_changes(changes, path):
    with closing(sqlite3.connect(path)) as database, database:
        for change in changes:
            table, key, after = change["table"], change["key"], change["after"]
            match = " AND ".join(f"{name} = :{name}" for name in key)
            database.execute(f"DELETE FROM {table} WHERE {match}", key)
            if after:
                names, values = ", ".join(after), ", ".join(f":{name}" for name in after)
                database.execute(f"INSERT INTO {table} ({names}) VALUES ({values})", after)


@pytest.mark.parametrize("name", ["company", "crm", "helpdesk"])
def test_rows_still_make_sense(name, tmp_path):
    local = Local.open(tmp_path / "home", name)
    catalogue, draws, calls = local.catalogue, random.Random(0), []
    for tool, action in catalogue.actions().items():
        examples = list(declared_candidates(catalogue.data, action.inputs, action.spec.examples))
        calls += [(tool, arguments) for arguments in draws.choices(examples, k=12)]
    draws.shuffle(calls)
    rehearsal, done = Rehearsal(catalogue.data, local.tools("actions")), set()
    for tool, arguments in calls:
        with suppress(ToolError):
            rehearsal.call(tool, arguments)
            done.add(tool)
    assert done == catalogue.actions().keys()
    copy = shutil.copyfile(local.database, tmp_path / "changed.sqlite")
    apply_changes(rehearsal.changes(), copy)
    assert nonsense_in(name, copy) == []
