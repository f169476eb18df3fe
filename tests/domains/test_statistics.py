"""A column's type is exact, however late the value that decides it comes."""

import sqlite3
from contextlib import closing

import pytest

from mockiverse.domains.reflect import reflect
from mockiverse.domains.statistics import measure_table

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("usual", "late", "kind", "all_dates"),
    [
        (1, 1.5, "number", False),
        (1, "one", "mixed", False),
        (1.5, 2**60, "mixed", False),
        (None, 7, "integer", False),
        ("a", b"a", "mixed", False),
        ("2024-01-31", "soon", "text", False),
        ("2024-01-31", "", "text", True),
    ],
)
def test_one_late_value_in_a_large_table_counts(usual, late, kind, all_dates):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE t (a, b DEFAULT 0)")
        connection.executemany("INSERT INTO t (a) VALUES (?)", zip([*[usual] * 21_000, late]))
        found = measure_table(connection, reflect(connection, [])["t"])["a"]
    assert (found.type, found.all_dates) == (kind, all_dates)
