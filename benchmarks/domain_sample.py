"""Prints a random sample of a domain, for a reader to look for nonsense in.

Usage: domain_sample.py HOME DOMAIN [SEED]. The home needs a default suite. See docs/benchmarks.md.
`benchmarks.action_sample` does the same for its action tasks.
"""

import random
import sys
from pathlib import Path

from mockiverse.core.settings import Settings
from mockiverse.core.sqlite import quote
from mockiverse.tasks.suites import Suites
from mockiverse.tools.catalogues import Catalogues

ROWS_PER_TABLE, TOOLS, DOCUMENTS, QUESTIONS = 3, 20, 5, 15


def some(generator, items, count):
    items = list(items)
    return generator.sample(items, min(count, len(items)))


def print_rows(domain, generator):
    with domain.database().cursor() as cursor:
        for name, table in domain.spec().tables.items():
            shown = [column for column, spec in table.columns.items() if not spec.hidden]
            rows = cursor.execute(f"SELECT {', '.join(map(quote, shown))} FROM {quote(name)}")
            rows = rows.fetchall()
            print(f"{name} ({len(rows):,} rows): {' | '.join(shown)}")
            for row in some(generator, rows, ROWS_PER_TABLE):
                print("   ", " | ".join("null" if cell is None else str(cell) for cell in row))


def print_tools(catalogue, generator):
    for tool in some(generator, catalogue.tools(["dashboard"]).values(), TOOLS):
        print(f"{tool.name} {tool.example()}: {tool.description}")


def print_documents(library, generator):
    sorts = {}
    for document in library.documents():
        sorts.setdefault(document.id.rpartition("/")[0], []).append(document)
    for sort in some(generator, sorts.values(), DOCUMENTS):
        document = generator.choice(sort)
        print(f"--- {document.id}\n{document.text}")


def print_questions(tasks, generator):
    for task in some(generator, tasks, QUESTIONS):
        turns = (f"{turn.question} => {turn.answer or 'decline'!s:.90}" for turn in task.turns)
        print(f"[{task.kind}]", "\n    ".join(turns))


def main(home, name, seed="0"):
    catalogues = Catalogues(Settings(home=Path(home)))
    catalogue, generator = catalogues.get(name), random.Random(f"{name} {seed}")
    print(f"# {name}: {catalogue.domain.file.spec.description}\n\n## Rows")
    print_rows(catalogue.domain, generator)
    print("\n## Tools")
    print_tools(catalogue, generator)
    print("\n## Documents")
    print_documents(catalogue.library, generator)
    print("\n## Questions")
    print_questions(Suites(catalogues.home).of_domain("default", name), generator)


if __name__ == "__main__":
    main(*sys.argv[1:])
