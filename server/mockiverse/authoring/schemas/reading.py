"""Reads the schema of a script, a database file or a server, and none of its rows."""

from pathlib import Path

from mockiverse.authoring.schemas.ddl import read_script
from mockiverse.authoring.schemas.model import Table
from mockiverse.authoring.schemas.statements import dialect_of
from mockiverse.authoring.sources.kinds import is_duckdb, is_script, is_sqlite, locate
from mockiverse.authoring.sources.sqlite_file import reading_sqlite
from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.text_files import TextFile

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
) -> tuple[str, str, list[Table]]:
    """The source's label, its dialect and its tables."""
    path = locate(source)
    if path is None:
        from mockiverse.authoring.schemas.server import read_server

        return read_server(source, notes)
    script, dialect = _script(path, encoding, notes)
    try:
        return path.name, dialect, read_script(script, dialect, notes)
    except InputError as error:
        raise InputError(f"{path} cannot be read as {dialect} SQL: {error}") from None


def _script(path: Path, encoding: str | None, notes: list[str]) -> tuple[str, str]:
    if is_sqlite(path):
        with reading_sqlite(path) as connection:
            return "\n;\n".join(sql for (sql,) in connection.execute(_SQLITE)), "sqlite"
    if is_duckdb(path):
        from mockiverse.authoring.sources.duckdb_file import reading_duckdb

        with reading_duckdb(path) as duck:
            return "\n;\n".join(sql for (sql,) in duck.execute(_DUCKDB).fetchall()), "duckdb"
    if not is_script(path):
        raise InputError(
            f"{path} declares no schema. --schema-only takes a .sql file, a SQLite or DuckDB "
            "file, or a database's URL."
        )
    if path.stat().st_size > limits.SCHEMA_FILE_BYTES:
        raise InputError(
            f"{path} is over the {limits.SCHEMA_FILE_BYTES:,} bytes that a schema may have. Dump "
            "it without rows, as by `pg_dump --schema-only` or `mysqldump --no-data`."
        )
    script = TextFile(path, encoding, path.name).read(notes)
    if script.startswith("PGDMP"):
        raise InputError(f"{path} is an archive. `pg_restore --schema-only -f` makes SQL of it.")
    return script, dialect_of(script)
