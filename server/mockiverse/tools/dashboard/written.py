"""Tools written by hand in a domain file. SQLite's authorizer holds them to the visible schema."""

import keyword
import logging
import sqlite3
from collections.abc import Collection
from contextlib import closing

from mockiverse.core.errors import ToolError
from mockiverse.core.guarded_sql import GuardedDatabase, ReadGuard
from mockiverse.core.names import listing
from mockiverse.core.sqlite import Database, quote, sql_tokens, unquote
from mockiverse.core.values import JsonObject
from mockiverse.domains.domain import Domain
from mockiverse.domains.schema import Schema
from mockiverse.domains.spec import ToolSpec
from mockiverse.tools import kinds
from mockiverse.tools.dashboard.select import check_overflow, page_of
from mockiverse.tools.tool import OFFSET, Call, Param, Tool

logger = logging.getLogger(__name__)

PARAMETER_KINDS = {
    "string": kinds.STRING,
    "integer": kinds.INTEGER,
    "number": kinds.NUMBER,
    "boolean": kinds.BOOLEAN,
    "date": kinds.DATE,
}


def written_tools(domain: Domain, reserved: Collection[str]) -> list[Tool]:
    if not domain.file.spec.tools:
        return []
    database, checker = guarded_database(domain), ToolChecker(domain)
    tools = []
    for name, spec in domain.file.spec.tools.items():
        problem = (
            "another tool set has this name" if name in reserved else checker.problem_with(spec)
        )
        if not problem:
            tools.append(_tool(database, name, spec))
        elif name in reserved or ToolChecker(domain, domain.written_schema()).problem_with(spec):
            raise domain.file.mistake(["tools", name], problem)
        else:
            # It was right when it was written, so the other tools are still served.
            logger.warning("%s: Left out the tool %s, which reads a secret.", domain.name, name)
    return tools


def guarded_database(domain: Domain) -> GuardedDatabase:
    """The database for a user's SQL, which can only read, and only what is visible."""
    return GuardedDatabase(domain.database(), _guard(domain, domain.schema()))


def _guard(domain: Domain, schema: Schema) -> ReadGuard:
    visible = {name: table.columns for name, table in schema.tables.items()}
    return ReadGuard(
        {
            name.lower(): {column: column in visible.get(name, ()) for column in table.columns}
            for name, table in domain.spec().tables.items()
        }
    )


def _tool(database: GuardedDatabase, name: str, spec: ToolSpec) -> Tool:
    def run(arguments: JsonObject, call: Call) -> JsonObject:
        try:
            with database.select(spec.sql, arguments, call.timeout) as (columns, rows):
                return page_of(columns, rows, arguments.get(OFFSET.name, 0), call)
        except sqlite3.Error as error:
            check_overflow(error)
            raise ToolError("invalid_argument", f"The query failed on these: {error}.") from None

    params = [Param(n, PARAMETER_KINDS[p.type], p.description) for n, p in spec.parameters.items()]
    example = {
        n: str(p.example) if p.type == "date" else p.example
        for n, p in spec.parameters.items()
        if p.example is not None
    }
    return Tool(
        name, spec.description, (*params, OFFSET), run, "rows", sql=spec.sql, example=example.copy
    )


class _Asked(dict[str, None]):
    """Notes each parameter that SQLite asks for."""

    def __missing__(self, name: str) -> None:
        self[name] = None


class ToolChecker:
    """Finds what is wrong with a written tool. It compiles the statement, and never runs it."""

    def __init__(self, domain: Domain, schema: Schema | None = None) -> None:
        self._schema = schema or domain.schema()
        self._database = Database(domain.database().path, _guard(domain, self._schema))

    def problem_with(self, spec: ToolSpec) -> str | None:
        for name in spec.parameters:
            if name == OFFSET.name or keyword.iskeyword(name):
                return f"a parameter may not be named {name}"
        tokens = sql_tokens(spec.sql)
        # The authorizer is not asked about the columns that a NATURAL JOIN or USING compares.
        if "natural" in map(str.lower, tokens):
            return "a NATURAL JOIN could compare a hidden column; write its condition out"
        asked = _Asked()
        try:
            with self._database.cursor(timeout=5) as cursor:
                cursor.execute(f"EXPLAIN {spec.sql}", asked)
            columns = self._result_columns(tokens)
        except (sqlite3.Error, ToolError) as error:
            return f"`sql` must be one SELECT that reads only visible columns: {error}"
        if mismatched := sorted(set(asked) ^ set(spec.parameters)):
            names = listing(mismatched)
            return f"{names} must be both in `sql`, after a colon, and in `parameters`"
        # In a subquery, SQLite tells apart columns of one name by adding a colon and a number.
        if any(name.rpartition(":")[0] in columns for name in columns):
            return "two result columns have the same name; rename one with AS"
        return None

    def _result_columns(self, tokens: list[str]) -> list[str]:
        """Those of a view of the statement. Even with LIMIT 0, a SELECT may run a subquery."""
        parts = [""]
        for token in tokens:
            if parts[-1] in (":", "@", "$") and (parts[-1] != "$" or not parts[-2].isalnum()):
                parts[-1] = f"('{token}')"  # a view has no parameters
            elif token[0] == '"':
                # In backticks, a misspelt name is an error. In double quotes, it is a string.
                parts.append(f"`{unquote(token).replace('`', '``')}`")
            else:
                parts.append(token)
        sql = "".join(parts).strip().rstrip(";")
        with closing(_skeleton(self._schema)) as visible:
            visible.execute(f'CREATE TEMP VIEW "the result" AS SELECT * FROM ({sql})')
            return [row[1] for row in visible.execute('PRAGMA table_info("the result")')]


def _skeleton(schema: Schema) -> sqlite3.Connection:
    """An empty database that has the visible columns and no others."""
    connection = sqlite3.connect(":memory:")
    for table in schema.tables.values():
        columns = ", ".join(map(quote, table.columns))
        connection.execute(f"CREATE TABLE {quote(table.name)} ({columns})")
    return connection
