"""Enums and examples of a large table, which come from its first rows or from the cache."""

import sqlite3
from contextlib import closing

import pytest

from mockiverse.core.settings import Settings
from mockiverse.tools.catalogues import Catalogues
from tests.support.processes import make_database, plain_sql

pytestmark = pytest.mark.quick

# The first rows all have one status, and no carrier.
ORDERS = """
CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT, carrier TEXT, amount REAL);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 21000)
INSERT INTO orders SELECT i, iif(i < 5000 OR i % 2, 'open', 'paid'),
  iif(i < 2000, NULL, iif(i % 3, 'Post', 'Courier')), i % 500 + 0.5 FROM n;
UPDATE orders SET status = 'lost' WHERE id = 21000;
"""


def test_a_value_in_the_last_row_is_in_the_enum_and_the_cache_follows_the_data(tmp_path):
    database = make_database(tmp_path / "databases/big/big.sqlite", ORDERS)

    def check():
        tools = Catalogues(Settings(home=tmp_path)).get("big").tools(["dashboard"]).values()
        enums = {p.choices() for t in tools for p in t.params if p.name.endswith("status")}
        statuses = plain_sql(database, "SELECT DISTINCT status FROM orders ORDER BY 1")
        assert enums == {tuple(status for (status,) in statuses)}
        for tool in tools:
            rows = plain_sql(database, tool.sql, {"limit": 10} | tool.example())
            assert any(cell is not None for row in rows for cell in row), tool.name
        return [tool.example() for tool in tools]

    assert check() == check()
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE orders SET status = 'held', carrier = carrier || ' 2'")
    check()
