"""Makes the copy of a database that private views open, and never commit to.

Each of its triggers fires only while a call is writing, and not while a run's earlier changes are
applied, since those include what the triggers did. Further triggers report each row that changes.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from filelock import BaseFileLock

from mockiverse.core.files import staged
from mockiverse.core.sqlite import connect, quote, sql_tokens, unquote
from mockiverse.state.structure import StoredTable, Structure

IS_WRITING = "mockiverse_is_writing"
WILL_CHANGE = "mockiverse_will_change"
WAS_PLACED = "mockiverse_was_placed"


def make_scratch(source: Path, structure: Structure, lock: BaseFileLock) -> None:
    """Every process of a home shares the one file."""
    path = structure.scratch
    if path.exists():
        return
    with lock:
        if path.exists():
            return
        for outdated in path.parent.glob("scratch-*.sqlite"):
            outdated.unlink()
        with staged(path) as draft, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            with closing(connect(source)) as original:
                original.backup(copy)
            copy.execute("PRAGMA journal_mode = OFF")
            with copy:
                copy.execute("BEGIN")
                _guard_triggers(copy)
                for table in structure.tables.values():
                    for sql in _reporting_triggers(table):
                        copy.execute(sql)


def _guard_triggers(copy: sqlite3.Connection) -> None:
    found = copy.execute("SELECT lower(name) FROM pragma_table_list WHERE type = 'virtual'")
    virtual = {name for (name,) in found}
    triggers = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' ORDER BY rowid"
    # All are made again, in order, since that decides the order in which they fire.
    for name, sql in copy.execute(triggers).fetchall():
        tokens = sql_tokens(sql)
        # A search table's rows are not among a run's changes, so its triggers must always fire.
        feeds_search = any(unquote(token).lower() in virtual for token in tokens)
        copy.execute(f"DROP TRIGGER {quote(name)}")
        copy.execute(sql if feeds_search else _only_while_writing(tokens))


def _only_while_writing(tokens: list[str]) -> str:
    """https://sqlite.org/lang_createtrigger.html: ON table [FOR EACH ROW] [WHEN test] BEGIN."""
    words, depth = {}, 0
    for place, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if depth == 0 and tokens[place - 1] != ".":
            words[place] = token.lower()

    def find(word: str, start: int) -> int:
        return next((n for n in words if n > start and words[n] == word), len(tokens))

    on = find("on", 0)
    begin = find("begin", on)
    when = min(find("when", on), begin)
    head, test, body = map("".join, (tokens[:when], tokens[when + 1 : begin], tokens[begin:]))
    return f"{head} WHEN {IS_WRITING}() AND ({test or 1}) {body}"


def _reporting_triggers(table: StoredTable) -> Iterator[str]:
    name = "'" + table.name.replace("'", "''") + "'"
    old, new, own = (
        ", ".join(f"{row}.{quote(column)}" for column in table.row_id)
        for row in ("OLD", "NEW", quote(table.name))
    )
    indexes = [*table.unique, *([((table.rowid_alias, "BINARY"),)] if table.rowid_alias else [])]
    # REPLACE deletes the rows that are in its way, and fires no trigger for them.
    in_the_way = "".join(
        f"SELECT {WILL_CHANGE}({name}, {own}) FROM {quote(table.name)} WHERE "
        + " AND ".join(f"{quote(c)} = NEW.{quote(c)} COLLATE {quote(how)}" for c, how in index)
        + ";"
        for index in indexes
    )
    bodies = {
        "BEFORE INSERT": in_the_way,
        "BEFORE UPDATE": f"SELECT {WILL_CHANGE}({name}, {old}); {in_the_way}",
        "BEFORE DELETE": f"SELECT {WILL_CHANGE}({name}, {old});",
        "AFTER INSERT": f"SELECT {WAS_PLACED}({name}, {new});",
        "AFTER UPDATE": f"SELECT {WAS_PLACED}({name}, {new}, {old});",
    }
    for event, body in bodies.items():
        if body:
            trigger = quote(f"mockiverse {event} {table.name}")
            yield (
                f"CREATE TRIGGER {trigger} {event} ON {quote(table.name)} WHEN {IS_WRITING}() "
                f"BEGIN {body} END"
            )
