"""What real databases, and the reader of scripts, say that a schema holds, in one form."""

from mockiverse.importers.ddl.reading import read_schema

_NAME = "CASE WHEN n.nspname = 'public' THEN '' ELSE n.nspname || '.' END || c.relname"
_TABLES = f"""
WITH t AS (
    SELECT c.oid, lower({_NAME}) AS name FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p') AND NOT relispartition AND n.nspname !~ '^pg_|^information_schema$'
)"""
_LISTED = """array(
    SELECT lower(attname) FROM unnest({1}) WITH ORDINALITY AS k (number, place)
    JOIN pg_attribute ON attrelid = {0} AND attnum = number ORDER BY place
)"""
_COLUMNS = f"""{_TABLES}
SELECT name, lower(attname), attnotnull OR typnotnull,
    CASE WHEN typcategory = 'S' THEN nullif(greatest(atttypmod, typtypmod), -1) - 4 END,
    array(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = atttypid ORDER BY enumsortorder)
FROM t JOIN pg_attribute ON attrelid = t.oid JOIN pg_type y ON y.oid = atttypid
WHERE attnum > 0 AND NOT attisdropped ORDER BY attnum
"""
_KEYS = f"""{_TABLES}
SELECT name, indisprimary, {_LISTED.format("t.oid", "indkey[0:indnkeyatts - 1]")}
FROM t JOIN pg_index ON indrelid = t.oid WHERE indisunique
"""
_LINKS = f"""{_TABLES}
SELECT t.name, {_LISTED.format("t.oid", "conkey")}, u.name, {_LISTED.format("u.oid", "confkey")}
FROM t JOIN pg_constraint ON conrelid = t.oid JOIN t AS u ON u.oid = confrelid
"""
_CHECKS = f"""{_TABLES}
SELECT name, count(*) FROM t JOIN pg_constraint ON conrelid = t.oid AND contype = 'c' GROUP BY 1
"""


def as_read(source):
    """The facts, the notes and the dialect."""
    notes, facts = [], set()
    _, dialect, tables = read_schema(str(source), None, notes)
    keys = {table.name: table.key for table in tables}
    for table in tables:
        name = table.name.lower()
        for column in table.columns.values():
            place = name, column.name.lower()
            facts.add(("column", *place, column.required or column.name in table.key))
            if column.kind == "text" and column.length:
                facts.add(("length", *place, column.length))
            if column.values and column.kind != "boolean":
                facts.add(("values", *place, tuple(column.values)))
        facts |= {("key", name, _lower(table.key))} if table.key else set()
        facts |= {("unique", name, _lower(names)) for names in table.uniques}
        for link in table.links:
            references = _lower(link.references or keys.get(link.table, []))
            facts.add(("link", name, _lower(link.columns), link.table.lower(), references))
        if checks := sum(text[0] == "(" and not column for text, column in table.checks):
            facts.add(("checks", name, checks))
    return facts, " ".join(notes), dialect


def in_postgres(server, database):
    facts = set()
    for table, column, required, length, values in server.run(database, _COLUMNS):
        facts.add(("column", table, column, required))
        facts |= {("length", table, column, length)} if length else set()
        facts |= {("values", table, column, tuple(values))} if values else set()
    for table, is_primary, columns in server.run(database, _KEYS):
        facts.add(("key" if is_primary else "unique", table, tuple(columns)))
    for table, columns, target, references in server.run(database, _LINKS):
        facts.add(("link", table, tuple(columns), target, tuple(references)))
    return facts | {("checks", *row) for row in server.run(database, _CHECKS)}


def in_sqlite(connection):
    """It does not list lengths or checks."""

    def rows(sql, *arguments):
        return connection.execute(sql, arguments).fetchall()

    def key_of(table):
        return _lower(n for (n,) in rows(f"SELECT name FROM {columns} WHERE pk ORDER BY pk", table))

    facts, columns = set(), "pragma_table_xinfo(?)"
    for (table,) in rows("SELECT lower(name) FROM sqlite_master WHERE type = 'table'"):
        if table.startswith("sqlite_"):
            continue
        for name, required in rows(f'SELECT lower(name), "notnull" OR pk FROM {columns}', table):
            facts.add(("column", table, name, bool(required)))
        facts |= {("key", table, key_of(table))} if key_of(table) else set()
        indexes = "SELECT name FROM pragma_index_list(?) WHERE \"unique\" AND origin != 'pk'"
        for (index,) in rows(indexes, table):
            names = rows("SELECT coalesce(name, '') FROM pragma_index_info(?)", index)
            facts.add(("unique", table, _lower(name for (name,) in names)))
        links = rows('SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?)', table)
        for number, target in {link[:2] for link in links}:
            ours, theirs = zip(*(link[2:] for link in links if link[0] == number), strict=True)
            references = key_of(target) if None in theirs else _lower(theirs)
            facts.add(("link", table, _lower(ours), target.lower(), references))
    return facts


def _lower(names):
    return tuple(name.lower() for name in names)
