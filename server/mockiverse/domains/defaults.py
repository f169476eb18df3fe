"""Applies the domain file's defaults, and checks that its names refer to something."""

from mockiverse.domains.file import DomainFile
from mockiverse.domains.spec import ColumnType, DomainSpec, Role, TableSpec

_TYPE_OF_ROLE: dict[Role, ColumnType] = {
    "id": "integer",
    "flag": "integer",
    "year": "integer",
    "measure": "number",
    "amount": "number",
}


def with_defaults(file: DomainFile, spec: DomainSpec) -> DomainSpec:
    """A copy in which every key, relation, role and type is spelled out."""
    spec = spec.model_copy(update={"tables": {n: _editable(t) for n, t in spec.tables.items()}})
    for name, table in spec.tables.items():
        if table.key is None and table.rows is not None and "id" in table.columns:
            table.key = ["id"]
        if table.named_by is None:
            table.named_by = [n for n, column in table.columns.items() if column.role == "name"]
        if not table.hidden:
            file.check_names(["tables", name, "key"], table.key or [], table.columns, "columns")
            file.check_names(["tables", name, "named_by"], table.named_by, table.columns, "columns")
    for name, table in spec.tables.items():
        _spell_out_relations(file, spec, name, table)
    for table in spec.tables.values():
        for name, column in table.columns.items():
            if column.role is None:
                is_key = name in (table.key or []) or link_target(table, name) is not None
                column.role = "name" if name in (table.named_by or []) else "detail"
                column.role = "id" if is_key and column.role == "detail" else column.role
    for table in spec.tables.values():
        for name, column in table.columns.items():
            column.type = _type_of(spec, table, name)
    for name, term in spec.glossary.items():
        file.check_names(["glossary", name, "table"], [term.table], spec.tables, "tables")
        visible = [n for n, column in spec.tables[term.table].columns.items() if column.visible]
        file.check_names(["glossary", name, "column"], [term.column], visible, "visible columns")
    return spec


def _editable(table: TableSpec) -> TableSpec:
    """A copy of only the parts that get defaults, since a server holds every domain's spec."""
    columns = {name: column.model_copy() for name, column in table.columns.items()}
    relations = {name: relation.model_copy() for name, relation in table.relations.items()}
    return table.model_copy(update={"columns": columns, "relations": relations})


def link_target(table: TableSpec, column: str) -> tuple[str, str] | None:
    """The table and column that a column refers to."""
    for relation in table.relations.values():
        if relation.columns and relation.references and column in relation.columns:
            return relation.table, relation.references[relation.columns.index(column)]
    return None


def _type_of(spec: DomainSpec, table: TableSpec, name: str) -> ColumnType:
    seen = []
    while (column := table.columns[name]).type is None and (target := link_target(table, name)):
        if target in seen:
            break
        seen.append(target)
        table, name = spec.tables[target[0]], target[1]
    return column.type or _TYPE_OF_ROLE.get(column.role or "detail", "text")


def _spell_out_relations(file: DomainFile, spec: DomainSpec, name: str, table: TableSpec) -> None:
    for relation_name, relation in table.relations.items():
        where = ["tables", name, "relations", relation_name]
        file.check_names(where, [relation.table], spec.tables, "tables")
        target = spec.tables[relation.table]
        if (table.hidden or target.hidden) and not spec.has_recipe:
            continue
        relation.columns = relation.columns or [f"{relation_name}_id"]
        relation.references = relation.references or target.key or []
        file.check_names(where, relation.columns, table.columns, "columns")
        file.check_names(where, relation.references, target.columns, "columns")
        if len(relation.columns) != len(relation.references):
            raise file.mistake(where, "`references` must name one column for each of `columns`")
