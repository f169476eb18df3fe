"""Compares a domain made from some copy of Chinook with the one made from its SQLite file."""

from mockiverse.core.home import Home
from mockiverse.importers.add import Addition, add_domain
from tests.support.catalogue_checks import same
from tests.support.in_process import Local
from tests.support.needs import public_database
from tests.support.processes import plain_sql


def relations_of(local):
    def bare(name):
        return name.lower().replace("_", "")

    return {
        (bare(name), *map(bare, link.columns), bare(link.table), *map(bare, link.references))
        for name, table in local.catalogue.domain.spec().tables.items()
        for link in table.relations.values()
    }


def trimmed(rows):
    """The file has "Edinburgh ", whose last space PostgreSQL's script drops."""
    return [[cell.rstrip() if isinstance(cell, str) else cell for cell in row] for row in rows]


def assert_like_chinook(local, home):
    source = public_database("chinook")
    add_domain(Home(home), "chinook", Addition(str(source)))
    original = Local.open(home, "chinook")
    assert relations_of(local) == relations_of(original)
    assert len(relations_of(local)) == 11
    ours, theirs = local.tools("dashboard"), original.tools("dashboard")
    assert set(ours) == set(theirs)
    for name, tool in theirs.items():
        found = plain_sql(local.database, ours[name].sql, tool.example())
        assert same(trimmed(found), trimmed(plain_sql(source, tool.sql, tool.example()))), name
