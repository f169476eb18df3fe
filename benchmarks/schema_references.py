"""Removes the foreign keys that schemas declare, and counts how many are inferred again.

It also makes the rows, and counts the columns whose values all point at rows of the right table.
Only foreign keys of one column count. A link from a column that declared none may well be right,
so those are counted apart.
Usage: schema_references.py FOLDER. Each entry is a .sql file or a folder of migrations.
"""

import copy
import sys
from collections import Counter
from pathlib import Path

from mockiverse.domains.defaults import with_defaults
from mockiverse.domains.file import DomainFile
from mockiverse.domains.recipe.rows import World
from mockiverse.domains.spec import FORMAT_VERSION, DomainSpec, Reading
from mockiverse.importers.ddl.keys import chosen
from mockiverse.importers.ddl.reading import read_schema
from mockiverse.importers.ddl.recipes.writer import write_tables

COLUMNS = ("declared", "right", "wrong", "missed", "undeclared", "valid", "empty", "dangling")


def links_of(tables):
    return {
        (table.name, column): (link.table, key)
        for table in tables.values()
        for link in table.links
        for column, key in zip(link.columns, link.references, strict=True)
    }


def made_rows(tables, dialect):
    constants = {}
    written = write_tables(tables, dialect, constants, [])
    spec = DomainSpec(version=FORMAT_VERSION, constants=constants, tables=written)
    file = DomainFile(Path("made.yaml"), spec)
    return World(file, with_defaults(file, spec), seed=0, scale=1).tables


def outcomes(source):
    """Each column that declared a foreign key or was given one, with each word that applies."""
    _, dialect, found = read_schema(str(source), None, [])
    whole = chosen(copy.deepcopy(found), Reading(), [])
    declared = links_of(whole)
    for table in found:
        table.links = []
    tables = chosen(found, Reading(), [])
    rows, inferred = made_rows(tables, dialect), links_of(tables)
    yield from ((place, "undeclared") for place in inferred.keys() - declared.keys())
    for place, (target, key) in declared.items():
        table, column = place
        if whole[table].link_of(column).columns[1:]:
            continue
        guess = inferred.get(place, [None])[0]
        values = set(map(str, set(rows[table].values(column)) - {None, 0, ""}))
        is_valid = values <= set(map(str, rows[target].values(key)))
        yield place, "declared"
        yield place, "right" if guess == target else "wrong" if guess else "missed"
        yield place, "empty" if not values else "valid" if is_valid else "dangling"


def main(folder):
    total = Counter()
    print("schema", *COLUMNS, sep="\t")
    for source in sorted(Path(folder).iterdir()):
        counts = Counter(word for _, word in outcomes(source))
        print(source.stem, *(counts[word] for word in COLUMNS), sep="\t", flush=True)
        total += counts
    print("all", *(total[word] for word in COLUMNS), sep="\t")
    print(f"precision {total['right'] / max(total['right'] + total['wrong'], 1):.1%}")
    print(f"recall {total['right'] / max(total['declared'], 1):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
