"""Decides the conditions by which a migration asks whether a table, a column or a key is there."""

from mockiverse.importers.ddl.scripts.catalogue import ScriptCatalogue, ScriptTable
from mockiverse.importers.ddl.scripts.cursor import Cursor, Name, UnfollowedError
from mockiverse.importers.ddl.scripts.tokens import Token, leaves, split, unwrapped

# What each of the system's views lists, and what each of their columns gives.
_VIEWS = {
    "object": "objects sysobjects pg_class",
    "table": "tables pg_tables user_tables",
    "column": "columns syscolumns pg_attribute user_tab_columns",
    "constraint": "indexes sysindexes pg_indexes statistics pg_constraint table_constraints "
    "referential_constraints foreign_keys key_constraints check_constraints default_constraints",
    "type": "types pg_type",
}
_FIELDS = {
    "table": "table_name tablename parent_object_id conrelid attrelid",
    "column": "column_name attname",
    "constraint": "constraint_name conname indexname index_name",
    "type": "typname",
    "object": "relname",
    "schema": "table_schema schemaname constraint_schema",
}
_LISTS = {view: what for what, views in _VIEWS.items() for view in views.split()}
_GIVES = {field: what for what, fields in _FIELDS.items() for field in fields.split()}
_KINDS_OF_OBJECT = ("type", "xtype", "constraint_type", "contype", "table_type", "relkind")


def decide(condition: list[Token], catalogue: ScriptCatalogue) -> bool | None:
    """The condition's value, or None if it depends on anything else, such as rows."""
    tokens = unwrapped(condition)
    for word, decisive in (("OR", True), ("AND", False)):
        if len(parts := split(tokens, word)) > 1:
            truths = [decide(part, catalogue) for part in parts]
            return decisive if decisive in truths else None if None in truths else not decisive
    cursor = Cursor(tokens)
    try:
        if cursor.take("NOT"):
            truth = decide(cursor.until(), catalogue)
            return None if truth is None else not truth
        truth = _test(cursor, catalogue)
        cursor.finish()
    except UnfollowedError:
        return None
    return truth


def _test(cursor: Cursor, catalogue: ScriptCatalogue) -> bool:
    if cursor.take("EXISTS"):
        return _has_rows(cursor.bracket(), catalogue)
    if cursor.at("(") and Cursor(cursor.ahead[0].inner).at("SELECT COUNT"):
        is_there = _has_rows(cursor.bracket(), catalogue)
        if cursor.take("= 0", "< 1"):
            return not is_there
        cursor.expect("> 0", "> = 1", "< > 0", "! = 0")
        return is_there
    function = cursor.name().upper()
    name, *others = _strings(cursor.bracket().inner) or [""]
    if function in ("OBJECT_ID", "TO_REGCLASS") and name:
        is_there = _exists("object", {"object": name}, catalogue)
    elif function in ("TYPE_ID", "TO_REGTYPE") and name:
        is_there = _exists("type", {"type": name}, catalogue)
    elif function == "COL_LENGTH" and others:
        is_there = _exists("column", {"table": name, "column": others[0]}, catalogue)
    else:
        raise UnfollowedError
    cursor.expect("IS")
    wanted = cursor.take("NOT")
    cursor.expect("NULL")
    return is_there == wanted


def _has_rows(query: Token, catalogue: ScriptCatalogue) -> bool:
    cursor = Cursor(unwrapped(query.inner))
    cursor.until("FROM")
    cursor.expect("FROM")
    schema, view = cursor.qualified()
    is_system = schema.lower() in ("sys", "information_schema") or view.lower().startswith(
        ("pg_", "sys", "user_")
    )
    if not (is_system and (listed := _LISTS.get(view.lower()))):
        raise UnfollowedError
    if not cursor.take("WHERE"):
        cursor.expect("AS? _ WHERE")
    wanted = {}
    for test in (Cursor(unwrapped(part)) for part in split(cursor.ahead, "AND")):
        field = test.parts()[-1].lower()
        if field in _KINDS_OF_OBJECT:
            continue
        test.expect("=")
        own = {"name": listed, "object_id": "object" if listed == "object" else "table"}
        what, values = own.get(field) or _GIVES.get(field), _strings(test.ahead)
        is_plain = test.take("OBJECT_ID|DATABASE|CURRENT_SCHEMA|SCHEMA (?", "_ :: REGCLASS", "_")
        if not (what and is_plain) or test or not (values or what == "schema"):
            raise UnfollowedError
        wanted[what] = values[0] if values else ""
    return _exists(listed, wanted, catalogue)


def _exists(what: str, wanted: dict[str, str], catalogue: ScriptCatalogue) -> bool:
    if what not in wanted or set(wanted) - {what, "table", "schema"}:
        raise UnfollowedError
    name = Name.from_text(wanted[what])
    if what == "type":
        return bool(catalogue.types.find(name))
    tables: list[ScriptTable] = list(catalogue.tables.all)
    if "table" in wanted:
        schema, own = Name.from_text(wanted["table"])
        found = catalogue.tables.find(Name(schema or wanted.get("schema", ""), own))
        tables = [found] if found else []
    if what == "table":
        return bool(tables)
    if what == "column":
        return any(wanted[what].lower() in table.columns for table in tables)
    if any(table in tables for table in catalogue.holders_of(name.name)):
        return True
    return what == "object" and bool(catalogue.tables.find(name) or catalogue.is_other(name.name))


def _strings(tokens: list[Token]) -> list[str]:
    return [token.name for token in leaves(tokens) if token.is_string]
