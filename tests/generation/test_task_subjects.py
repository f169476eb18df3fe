"""Which tables generated tasks are about."""

import random
import re
from collections import Counter

import pytest

from tests.support.processes import cli, make_database, tasks_in

pytestmark = pytest.mark.quick


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """Tickets with their owners and their parts, among twenty tables that nothing refers to."""
    draw, script = random.Random(0), []
    parents = {"tickets": ["agents", "clients"], "replies": ["tickets"], "refunds": ["tickets"]}
    for table in ["agents", "clients", *parents, *(f"log_{c}s" for c in "bcdfghjklmnpqrtvwxyz")]:
        references = parents.get(table, [])
        keys = "".join(f", {name[:-1]}_id INTEGER REFERENCES {name}" for name in references)
        script.append(
            f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, name TEXT, kind TEXT, cost REAL, "
            f"session_uid INTEGER{keys})"
        )
        for n in range(40):
            cells = [n, f"Item {n}x", draw.choice(["Low", "Mid", "Top"]), draw.uniform(1, 900)]
            cells += [draw.randrange(10**6), *(draw.randrange(40) for _ in references)]
            script.append(f"INSERT INTO {table} VALUES {tuple(cells)}")
    folder = tmp_path_factory.mktemp("desk")
    cli(folder / "home", "add", "desk", make_database(folder / "desk.db", ";".join(script)))
    return folder / "home"


def generated(home, *options):
    cli(home, "tasks", "generate", "--domain=desk", "--kind=selection", "--kind=chain", *options)
    return [task["turns"][0]["sql"] for task in tasks_in(home)]


def first_table(sql):
    return re.search(r'FROM "(\w+)"', sql)[1]


def test_most_tasks_are_about_the_central_tables_and_none_averages_an_identifier(desk):
    statements = generated(desk, "--count=60")
    counts = Counter(map(first_table, statements))
    assert counts.most_common(1)[0][0] == "tickets"
    assert sum(n for table, n in counts.items() if table.startswith("log_")) < 0.35 * 60
    assert not re.search(r'(AVG|SUM|MAX|MIN)\([^)]*"(\w+_)?u?id"', " ".join(statements))


def test_table_chooses_where_tasks_start(desk):
    statements = generated(desk, "--count=10", "--table=LOG_BS", "--table=clients")
    assert set(map(first_table, statements)) == {"log_bs", "clients"}
    refused = cli(desk, "tasks", "generate", "--domain=desk", "--table=tikets", status=2)
    assert "Did you mean tickets" in refused.stderr
