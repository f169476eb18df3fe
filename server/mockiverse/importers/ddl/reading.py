"""Reads the schema of a script, migrations, a database file or a server, but no rows."""

from pathlib import Path

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.text_files import TextFile
from mockiverse.importers.databases.sqlite_file import reading_sqlite
from mockiverse.importers.ddl.model import DeclaredTable
from mockiverse.importers.ddl.scripts.dialects import declared_dialect, dialect_of
from mockiverse.importers.ddl.scripts.interpreter import Interpreter
from mockiverse.importers.ddl.scripts.migrations import migrations_in, without_down_halves
from mockiverse.importers.ddl.scripts.outcome import notes_of, tables_of
from mockiverse.importers.sources.detection import is_duckdb, is_sqlite, locate, scripts_in

_SQLITE = """
SELECT sql FROM sqlite_master WHERE sql IS NOT NULL
AND tbl_name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow') ORDER BY rowid
"""
_DUCKDB = """
SELECT sql FROM (
    SELECT 1 AS turn, sql FROM duckdb_tables() UNION ALL SELECT 2, sql FROM duckdb_indexes()
    UNION ALL SELECT 3, sql FROM duckdb_views() WHERE NOT internal
) WHERE sql IS NOT NULL ORDER BY turn, sql
"""


def read_schema(
    source: str, encoding: str | None, notes: list[str]
) -> tuple[str, str, list[DeclaredTable]]:
    """The source's label, its dialect and its tables."""
    path = locate(source)
    if path is None:
        from mockiverse.importers.ddl.server import read_server

        return read_server(source, notes)
    scripts, dialect = _scripts(path, encoding, notes)
    follower = Interpreter(dialect)
    for name, script in scripts.items():
        try:
            follower.follow(name, script)
        except (InputError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else "its blocks are nested too deeply."
            file = path / name if path.is_dir() else path
            raise InputError(f"{file} cannot be read as {dialect} SQL: {cause}") from None
    notes += notes_of(follower)
    label = path.resolve().name if path.is_dir() else path.name
    return label, dialect, tables_of(follower.catalogue)


def _scripts(path: Path, encoding: str | None, notes: list[str]) -> tuple[dict[str, str], str]:
    """The text of each script by its name, in order, and their dialect."""
    if is_sqlite(path):
        with reading_sqlite(path) as connection:
            return {path.name: _joined(connection.execute(_SQLITE).fetchall())}, "sqlite"
    if is_duckdb(path):
        from mockiverse.importers.databases.duckdb_file import reading_duckdb

        with reading_duckdb(path) as duck:
            return {path.name: _joined(duck.execute(_DUCKDB).fetchall())}, "duckdb"
    if not scripts_in(path):
        raise InputError(
            f"{path} declares no schema. --schema-only takes a .sql file or a folder of them, a "
            "SQLite or DuckDB file, or a database's URL."
        )
    files = {path.name: path}
    if path.is_dir():
        files = {inner.as_posix(): path / inner for inner in migrations_in(path, notes)}
    if sum(file.stat().st_size for file in files.values()) > limits.SCHEMA_FILE_BYTES:
        raise InputError(
            f"{path} is over the {limits.SCHEMA_FILE_BYTES:,} bytes that a schema may have. Dump "
            "it without rows, as by `pg_dump --schema-only` or `mysqldump --no-data`."
        )
    scripts = {}
    for name, file in files.items():
        script = TextFile(file, encoding, name).read(notes)
        if script.startswith("PGDMP"):
            raise InputError(
                f"{file} is an archive. `pg_restore --schema-only -f` makes SQL of it."
            )
        scripts[name] = without_down_halves(script)
    declared = declared_dialect(path) if path.is_dir() else None
    return scripts, declared or dialect_of("\n".join(scripts.values()))


def _joined(rows: list[tuple[str]]) -> str:
    return "\n;\n".join(sql for (sql,) in rows)
