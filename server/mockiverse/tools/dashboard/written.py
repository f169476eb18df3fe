"""Tools written by hand in a domain file. SQLite's authorizer holds them to the visible schema."""

import keyword
import sqlite3
from collections.abc import Collection
from contextlib import closing
from functools import partial

from mockiverse.core.errors import ToolError
from mockiverse.core.names import listing
from mockiverse.core.sqlite import READING_ACTIONS, Database, quote, sql_tokens, unquote
from mockiverse.core.values import JsonObject
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Schema
from mockiverse.domains.spec import ToolSpec
from mockiverse.tools import kinds
from mockiverse.tools.dashboard.select import Select
from mockiverse.tools.tool import OFFSET, Call, Param, Tool

PARAMETER_KINDS = {
    "string": kinds.STRING,
    "integer": kinds.INTEGER,
    "number": kinds.NUMBER,
    "boolean": kinds.BOOLEAN,
    "date": kinds.DATE,
}


def written_tools(domain: Domain, reserved: Collection[str]) -> list[Tool]:
    database = guarded_database(domain)
    tools = []
    for name, spec in domain.file.spec.tools.items():
        problem = (
            "another tool set has this name"
            if name in reserved
            else problem_with(domain, database, spec)
        )
        if problem:
            raise domain.file.mistake(["tools", name], problem)
        tools.append(_tool(database, name, spec))
    return tools


def guarded_database(domain: Domain) -> Database:
    """The database for a user's SQL, which can only read, and only what is visible."""
    authorizer = partial(_authorize, domain.schema(), set(domain.spec().tables))
    return Database(domain.database().path, authorizer)


def _tool(database: Database, name: str, spec: ToolSpec) -> Tool:
    select = Select(lambda: database, spec.sql)

    def run(arguments: JsonObject, call: Call) -> JsonObject:
        try:
            return select(arguments, call)
        except sqlite3.Error as error:
            raise ToolError("invalid_argument", f"The query failed on these: {error}.") from None

    params = [Param(n, PARAMETER_KINDS[p.type], p.description) for n, p in spec.parameters.items()]
    example = {
        n: str(p.example) if p.type == "date" else p.example
        for n, p in spec.parameters.items()
        if p.example is not None
    }
    return Tool(name, spec.description, (*params, OFFSET), run, sql=spec.sql, example=example.copy)


def _authorize(schema: Schema, tables: set[str], action: int, *about: str | None) -> int:
    if action != sqlite3.SQLITE_READ:
        return sqlite3.SQLITE_OK if action in READING_ACTIONS else sqlite3.SQLITE_DENY
    name, column = about[0] or "", about[1]
    table = schema.tables.get(name)
    if column:
        allowed = table is not None and column in table.columns
    else:
        # No column is read, as for count(*); the name may then be a WITH clause's.
        allowed = table is not None or name.lower() not in map(str.lower, tables)
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


class _Asked(dict[str, None]):
    """Notes each parameter that SQLite asks for."""

    def __missing__(self, name: str) -> None:
        self[name] = None


def problem_with(domain: Domain, database: Database, spec: ToolSpec) -> str | None:
    for name in spec.parameters:
        if name == OFFSET.name or keyword.iskeyword(name):
            return f"a parameter may not be named {name}"
    tokens = sql_tokens(spec.sql)
    # The authorizer is not asked about the columns that a NATURAL JOIN or USING compares.
    if "natural" in map(str.lower, tokens):
        return "a NATURAL JOIN could compare a hidden column; write its condition out"
    # In backticks, a misspelt name is an error; in double quotes, SQLite takes it for a string.
    strict = "".join(f"`{unquote(t).replace('`', '``')}`" if t[0] == '"' else t for t in tokens)
    probe = f"SELECT * FROM ({strict.strip().rstrip(';')}) LIMIT 0"
    asked = _Asked()
    try:
        with database.cursor(timeout=5) as cursor, closing(_skeleton(domain.schema())) as visible:
            cursor.execute(f"EXPLAIN {spec.sql}", asked)
            columns = [column[0] for column in visible.execute(probe, asked).description]
    except (sqlite3.Error, ToolError) as error:
        return f"`sql` must be one SELECT that reads only visible columns: {error}"
    if mismatched := sorted(set(asked) ^ set(spec.parameters)):
        return f"{listing(mismatched)} must be both in `sql`, after a colon, and in `parameters`"
    # In a subquery, SQLite tells apart columns of one name by adding a colon and a number.
    if any(name.rpartition(":")[0] in columns for name in columns):
        return "two result columns have the same name; rename one with AS"
    return None


def _skeleton(schema: Schema) -> sqlite3.Connection:
    """An empty database that has the visible columns and no others."""
    connection = sqlite3.connect(":memory:")
    for table in schema.tables.values():
        columns = ", ".join(map(quote, table.columns))
        connection.execute(f"CREATE TABLE {quote(table.name)} ({columns})")
    return connection
