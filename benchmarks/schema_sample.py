"""Prints 30 rows with their parents, 20 tools and 20 tasks of a domain, for a reader to judge.

The share of cells that are null, constant or placeholders goes to standard error.
Usage: schema_sample.py HOME DOMAIN [SEED]. The home needs a default suite. See docs/benchmarks.md.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks.domain_sample import some
from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import quote
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogues import Catalogues

ROWS, TOOLS, TASKS = 30, 20, 20
PLACEHOLDER = re.compile(r"[A-E]|[A-Z][\w ]* (\d+|[A-E])")


def select(cursor, spec, table, having):
    """The matching rows, each as a dictionary of the columns that tools show."""
    shown = [name for name, column in spec.tables[table].columns.items() if not column.hidden]
    tests = " AND ".join(["1", *(f"{quote(name)} = ?" for name in having)])
    sql = f"SELECT {', '.join(map(quote, shown))} FROM {quote(table)} WHERE {tests}"
    found = cursor.execute(sql, list(having.values())).fetchall() if shown else []
    return [dict(zip(shown, row, strict=True)) for row in found]


def spelled(row):
    return ", ".join(f"{name}={value!r}" for name, value in row.items())


def print_rows(cursor, spec, generator):
    """One row from each of 30 tables, or more from each where there are fewer tables."""
    tables = {name: select(cursor, spec, name, {}) for name in spec.tables}
    # With these, a reader can check a reference that has no parent printed below it.
    print("Row counts:", ", ".join(f"{name} {len(rows)}" for name, rows in tables.items()), "\n")
    names = some(generator, (name for name, rows in tables.items() if rows), ROWS)
    for number in range(ROWS):
        name = names[number % len(names)]
        row = generator.choice(tables[name])
        print(f"R{number + 1}. {name}: {spelled(row)}")
        for label, relation in spec.tables[name].relations.items():
            values = [row.get(column) for column in relation.columns]
            nothing = spec.tables[name].columns[relation.columns[0]].null_as
            if None not in values and values != [nothing]:
                having = dict(zip(relation.references, values, strict=True))
                parents = select(cursor, spec, relation.table, having)
                print(
                    f"    {label} ({relation.table}): {spelled(parents[0]) if parents else 'NONE'}"
                )


def count_cells(cursor, tables):
    """How many cells are null, constant in their column, a placeholder, or a varied value."""
    kinds = Counter()
    for table in tables:
        for column in zip(*cursor.execute(f"SELECT * FROM {quote(table)}").fetchall(), strict=True):
            is_constant = len(set(column) - {None}) == 1
            for value in column:
                if value is None:
                    kinds["null"] += 1
                elif is_constant:
                    kinds["constant"] += 1
                else:
                    kinds["placeholder" if PLACEHOLDER.fullmatch(str(value)) else "varied"] += 1
    return kinds


def main(home, name, seed="0"):
    catalogues = Catalogues(Settings(home=Path(home)))
    catalogue, generator = catalogues.get(name), random.Random(f"{name} {seed}")
    print(f"# {name}\n\n## Rows, each above its parents")
    with catalogue.domain.database().cursor() as cursor:
        print_rows(cursor, catalogue.domain.spec(), generator)
        cells = count_cells(cursor, catalogue.domain.spec().tables)
    print(*(f"{kind} {n / cells.total():.0%}" for kind, n in cells.items()), file=sys.stderr)
    print("\n## Tools")
    tools = some(generator, catalogue.tools(["dashboard"]).values(), TOOLS)
    for number, tool in enumerate(tools, 1):
        print(f"T{number}. {tool.name} {tool.example()}: {tool.description}")
    print("\n## Tasks")
    tasks = some(generator, Suites(catalogues.home).of_domain("default", name), TASKS)
    for number, task in enumerate(tasks, 1):
        answers = ("decline" if turn.answer is None else turn.answer for turn in task.turns)
        turns = (f"{t.question} => {a!s:.120}" for t, a in zip(task.turns, answers, strict=True))
        print(f"Q{number}. [{task.kind}]", "\n    ".join(turns))


if __name__ == "__main__":
    main(*sys.argv[1:])
