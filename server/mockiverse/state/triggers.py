"""The triggers of the copy that private views open.

The database's own fire only while a call is writing. They must not fire while a run's earlier
changes are applied, since those include what the triggers did. Ours report each row that changes.
"""

import sqlite3
from collections.abc import Collection, Iterator
from itertools import groupby

from mockiverse.core.sqlite import literal, quote, sql_tokens, unquote
from mockiverse.state.masking import masked
from mockiverse.state.structure import StoredTable, Structure

IS_WRITING = "mockiverse_is_writing"
WILL_CHANGE = "mockiverse_will_change"
MAY_REPLACE = "mockiverse_may_replace"
HAS_CHANGED = "mockiverse_has_changed"

_WRITING_VERBS = ("insert", "replace", "update", "delete")
_BEFORE_THE_TABLE = (*_WRITING_VERBS, "or", "abort", "fail", "ignore", "rollback", "into", "from")


def guard_triggers(copy: sqlite3.Connection, structure: Structure) -> None:
    shown = {name.lower() for name, table in structure.tables.items() if table.noun}
    found = copy.execute("SELECT lower(name) FROM pragma_table_list WHERE type = 'virtual'")
    virtual = {name for (name,) in found}
    triggers = "SELECT name, tbl_name, sql FROM sqlite_master WHERE type = 'trigger' ORDER BY rowid"
    # All are made again, in order, since that decides the order in which they fire.
    for name, table, sql in copy.execute(triggers).fetchall():
        copy.execute(f"DROP TRIGGER {quote(name)}")
        event, test, statements = _parse(sql)
        hidden = _hidden_from(structure, table)
        statements = [masked(s, hidden) if _writes_to(s, shown) else s for s in statements]
        # A virtual table's rows are not among a run's changes, so they are written again.
        repeated = [statement for statement in statements if _writes_to(statement, virtual)]
        for title, when, body in (
            (name, f"{IS_WRITING}()", statements),
            (f"mockiverse applying {name}", f"NOT {IS_WRITING}()", repeated),
        ):
            if body:
                copy.execute(
                    f"CREATE TRIGGER {quote(title)} {event} WHEN {when} AND ({test or 1}) "
                    f"BEGIN {';'.join(body)}; END"
                )


def _hidden_from(structure: Structure, name: str) -> set[str]:
    """The names of the hidden columns that a trigger on this table may read."""
    tables = structure.tables.values()
    own = {
        n for t in tables if t.name.lower() == name.lower() for n in t.names if n not in t.visible
    }
    columns = {n.lower() for table in tables for n in table.names}
    return set(map(str.lower, own)) | (structure.hidden_names & columns)


def _parse(sql: str) -> tuple[str, str, list[str]]:
    """https://sqlite.org/lang_createtrigger.html: name event ON table [WHEN test] BEGIN ... END.

    SQLite stores the text from the name on, after a plain CREATE TRIGGER.
    """
    tokens = sql_tokens(sql.removeprefix("CREATE TRIGGER").strip())[1:]
    words, depth = {}, 0
    for place, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if depth == 0 and tokens[place - 1] != "." and not token.isspace():
            words[place] = token.lower()

    def find(word: str, start: int) -> int:
        return next((n for n in words if n > start and words[n] == word), len(tokens))

    on = find("on", -1)
    table = next(n for n in words if n > on)
    begin = find("begin", table)
    when = min(find("when", table), begin)
    body = groupby(tokens[begin + 1 :], ";".__eq__)
    *statements, _end = ("".join(group) for is_separator, group in body if not is_separator)
    return "".join(tokens[:when]), "".join(tokens[when + 1 : begin]), statements


def _writes_to(statement: str, tables: Collection[str]) -> bool:
    words = [token.lower() for token in sql_tokens(statement) if not token.isspace()]
    target = next((word for word in words if word not in _BEFORE_THE_TABLE), " ")
    return words[0] in _WRITING_VERBS and unquote(target) in tables


def reporting_triggers(table: StoredTable) -> Iterator[str]:
    """SQL for the triggers that report changes. Created last, they fire before all others."""
    name = literal(table.name)
    old, new, own = (
        ", ".join(f"{row}.{quote(column)}" for column in table.row_id)
        for row in ("OLD", "NEW", quote(table.name))
    )
    no_row = ", ".join("NULL" for _ in table.row_id)

    def replaceable(test: str) -> str:
        """REPLACE deletes the rows that it conflicts with, and fires no trigger for them."""
        conflicts = [*table.conflicts, *[f"{own} = {new}"] * table.has_rowid]
        select = f"SELECT {MAY_REPLACE}({name}, {own}) FROM {quote(table.name)} WHERE {test}"
        return "".join(f"{select} AND {conflict};" for conflict in conflicts)

    will_change = f"SELECT {WILL_CHANGE}({name}, {old});"
    bodies = {
        "BEFORE INSERT": replaceable("1"),
        "BEFORE UPDATE": will_change + replaceable(f"({own}) IS NOT ({old})"),
        "BEFORE DELETE": will_change,
        "AFTER INSERT": f"SELECT {HAS_CHANGED}({name}, {no_row}, {new});",
        "AFTER UPDATE": f"SELECT {HAS_CHANGED}({name}, {old}, {new});",
        "AFTER DELETE": f"SELECT {HAS_CHANGED}({name}, {old}, {no_row});",
    }
    for event, body in bodies.items():
        trigger = quote(f"mockiverse {event} {table.name}")
        yield (
            f"CREATE TRIGGER {trigger} {event} ON {quote(table.name)} WHEN {IS_WRITING}() "
            f"BEGIN {body} END"
        )
