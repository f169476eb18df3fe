"""Counts the rows from which two paths of references reach different rows of one table.

A path has at most two references, and none whose name marks a role, as `approved_by` does. A
path that comes back to its own table, as by a customer's default card, must reach its own row.
Usage: schema_agreement.py DATABASE... See docs/benchmarks.md.
"""

import re
import sqlite3
import sys
from contextlib import closing
from itertools import combinations
from typing import NamedTuple

from mockiverse.core.sqlite import quote


class Step(NamedTuple):
    column: str
    table: str
    key: str


def letters(name):
    return re.sub("[^a-z]", "", name.lower())


def steps_from(connection, table):
    """Its references of one column to other tables."""
    select = (
        'SELECT "from", "table", "to" FROM pragma_foreign_key_list(?) '
        'WHERE "table" != ? GROUP BY id HAVING count(*) = 1'
    )
    return [Step(*row) for row in connection.execute(select, (table, table))]


def is_plain(table, step):
    """`customer_id`, or `order_customer_id` in orders."""
    stem = letters(step.column).removesuffix("id")
    stems = (stem, stem.removeprefix(letters(table).rstrip("s")))
    return any(
        each and re.search(f"{each.rstrip('y')}(s|es|ies|y)?$", letters(step.table))
        for each in stems
    )


def paths_from(connection, table):
    found = [[]]
    for first in steps_from(connection, table):
        for second in steps_from(connection, first.table):
            is_followed = is_plain(table, first) or second.table == table
            found += [[first, second]] if is_followed and is_plain(first.table, second) else []
        found += [[first]] if is_plain(table, first) else []
    return found


def end_of(path):
    """SQL for the rowid that a path reaches from the row `c`."""
    row, sql = "c", "c.rowid"
    joins = []
    for number, step in enumerate(path):
        joins.append(
            (
                f"{quote(step.table)} p{number}",
                f"p{number}.{quote(step.key)} = {row}.{quote(step.column)}",
            )
        )
        row = f"p{number}"
    if joins:
        tables, tests = zip(*joins, strict=True)
        sql = f"(SELECT {row}.rowid FROM {', '.join(tables)} WHERE {' AND '.join(tests)})"
    return sql


def comparisons(database):
    """For each pair of paths: their names, the rows that have both, and those that disagree."""
    with closing(sqlite3.connect(database)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        for (table,) in tables.fetchall():
            for one, other in combinations(paths_from(connection, table), 2):
                ends = {path[-1].table if path else table for path in (one, other)}
                if len(ends) > 1 or one[:1] == other[:1]:
                    continue
                differs = f"{end_of(one)} != {end_of(other)}"
                select = f"SELECT count({differs}), total({differs}) FROM {quote(table)} c"
                count, failing = connection.execute(select).fetchone()
                names = (
                    ".".join(step.column for step in path) or "itself" for path in (one, other)
                )
                yield f"{table}: {' and '.join(names)}", count, int(failing)


def main(*databases):
    for database in databases:
        found = [each for each in comparisons(database) if each[1]]
        for name, count, failing in found:
            if failing:
                print(f"    {name}: {failing} of {count} rows")
        print(f"{database}: {sum(bool(each[2]) for each in found)} of {len(found)} pairs disagree")


if __name__ == "__main__":
    main(*sys.argv[1:])
