"""Opens just the tables that a universe joins.

VAKRA's runner starts a server for each domain, and some databases have gigabytes. To profile or
hash all of one would take minutes, and a chain needs only the types of its own columns.
"""

import sqlite3
from collections.abc import Iterable
from functools import cache

from mockiverse.core.errors import InputError
from mockiverse.core.home import Home
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import digest
from mockiverse.core.sqlite import Database
from mockiverse.domains.defaults import with_defaults
from mockiverse.domains.domain import Domain
from mockiverse.domains.file import DomainFile
from mockiverse.domains.reflect import Declared, reflect
from mockiverse.domains.schema import Schema
from mockiverse.domains.spec import ColumnSpec, DomainSpec, TableSpec
from mockiverse.domains.statistics import measure_table
from mockiverse.integrations.vakra.index import PREFIX, database_of
from mockiverse.state.data import DomainData
from mockiverse.tools.chain.engine import Engine
from mockiverse.tools.chain.operations import Operations
from mockiverse.tools.chain.universe import Universe


def bare_domain(home: Home, name: str, tables: dict[str, TableSpec]) -> Domain:
    """A domain with only these tables, whose specs are used without profiling the database."""
    file = DomainFile(home.domain_file(name), DomainSpec(version=1, tables=tables))
    domain = Domain(name, home, file, home.documents(name))
    domain.spec = Lazy(lambda: with_defaults(file, file.spec))
    domain.file_digest = Lazy(lambda: digest(str(domain.database().stamps), 16))
    return domain


class Tables:
    """Opens the tables of one imported database, as universes need them."""

    def __init__(self, home: Home, domain: str, engine: Engine) -> None:
        self._home, self._name, self._engine = home, PREFIX + domain, engine
        self._database = Lazy(lambda: Database(database_of(home, domain)))
        self._declared = Lazy(self._reflect)
        self._typed = cache(self._measure)
        self._operations = cache(self._open)
        self.untyped = Lazy(self._untyped)

    def operations(self, universe: Universe) -> Operations:
        wanted = {source.table.lower() for source in universe.sources}
        return self._operations(tuple(name for name in self._declared() if name.lower() in wanted))

    def _reflect(self) -> dict[str, Declared]:
        try:
            with self._database().cursor() as cursor:
                return reflect(cursor.connection, [])
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{self._database().path.resolve()} cannot be read: {error}."
            ) from None

    def _untyped(self) -> Schema:
        tables = {
            name: TableSpec(columns={column: ColumnSpec() for column in table.columns})
            for name, table in self._declared().items()
        }
        return bare_domain(self._home, self._name, tables).schema()

    def _measure(self, name: str) -> TableSpec:
        with self._database().cursor() as cursor:
            measured = measure_table(cursor.connection, self._declared()[name])
        return TableSpec(columns={c: ColumnSpec(type=found.type) for c, found in measured.items()})

    def _open(self, names: Iterable[str]) -> Operations:
        tables = {name: self._typed(name) for name in names}
        return Operations(DomainData(bare_domain(self._home, self._name, tables)), self._engine)
