"""Gives the tables that scripts leave, and notes on what was not followed."""

from mockiverse.core.names import clip
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable, set_type
from mockiverse.importers.ddl.scripts.catalogue import ScriptCatalogue, ScriptColumn, ScriptTable
from mockiverse.importers.ddl.scripts.interpreter import Finding, Interpreter
from mockiverse.importers.sources.table import table_names

_NOTED = {
    "VIEW": "views", "TRIGGER": "triggers", "FUNCTION": "functions", "PROCEDURE": "procedures",
    "RULE": "rules", "POLICY": "policies", "PARTITION": "partitions",
}  # fmt: skip
_QUOTED_FINDINGS = 10


def tables_of(catalogue: ScriptCatalogue) -> list[DeclaredTable]:
    served = [table for table in catalogue.tables.all if table.is_served and table.columns]
    names = table_names([table.name for table in served], "")
    tables = []
    for declared in served:
        tables.append(table := DeclaredTable(names[declared.name], comment=declared.comment))
        for column in declared.columns.values():
            table.columns[column.name] = _column(column, table, catalogue.dialect)
        for each in declared.constraints:
            if each.kind == "primary":
                table.key = list(each.columns)
            elif each.kind == "unique":
                add_unique_index(table, list(each.columns), bool(each.condition))
            elif each.kind == "check":
                table.checks.append((each.condition, None))
            elif each.kind == "foreign":
                target = catalogue.target_of(declared, each)
                name = names.get(target.name) if target else None
                spelled = ".".join(filter(None, catalogue.placed(each.targets[0])))
                table.links.append(ForeignKey(list(each.columns), name or spelled, each.references))
    return tables


def add_unique_index(table: DeclaredTable, names: list[str], is_partial: bool) -> None:
    """A partial unique index is applied to all rows, unless that would allow only two."""
    columns = [table.find(name) for name in names]
    if is_partial and all(column and column.values for column in columns):
        table.checks.append((f"UNIQUE ({', '.join(names)}) WHERE ...", None))
    else:
        table.uniques.append(names)


def _column(declared: ScriptColumn, table: DeclaredTable, dialect: str) -> DeclaredColumn:
    column = DeclaredColumn(declared.name, comment=declared.comment, generated=declared.generated)
    layers, holders = [declared], list[ScriptTable]()
    while (holder := layers[-1].user_type) and holder not in holders and holder.columns:
        holders.append(holder)
        layers += holder.columns.values()
        table.checks += [
            (c.condition, column.name) for c in holder.constraints if c.kind == "check"
        ]
    set_type(column, layers[-1].type, dialect)
    column.is_serial = declared.is_serial
    column.required = any(layer.required for layer in layers)
    column.default = next((layer.default for layer in layers if layer.default is not None), None)
    if layers[-1].values:
        column.values, column.length = list(layers[-1].values), None
    return column


def notes_of(interpreter: Interpreter) -> list[str]:
    catalogue, notes = interpreter.catalogue, []
    if interpreter.has_rows:
        notes.append(
            "The rows in its INSERT or COPY statements were not read: every row is made up. "
            "To serve the real ones, load the dump into a database, and add that."
        )
    skipped = {what: list(catalogue.others[kind].values()) for kind, what in _NOTED.items()}
    skipped["exclusion constraints of"] = [
        table.name.name
        for table in catalogue.tables.all
        if any(each.kind == "exclusion" for each in table.constraints)
    ]
    for what, names in skipped.items():
        notes += [f"Skipped the {what}: {clip(', '.join(names), 300)}."] if names else []
    lasting = [
        finding
        for finding in interpreter.unfollowed
        if not finding.table
        or finding.table in catalogue.types.all
        or (finding.table in catalogue.tables.all and finding.table.is_served)
    ]
    notes += _listed("Did not follow", lasting)
    notes += _listed("Assumed that the script reaches", interpreter.assumed)
    if lasting or interpreter.assumed:
        notes.append(
            "If the tables are not as they should be, run the SQL on an empty database, and add "
            "that with --schema-only."
        )
    return notes


def _listed(lead: str, findings: list[Finding]) -> list[str]:
    """Quotes the first few statements, and gives the file and line of every one."""
    findings = list(dict.fromkeys(findings))
    notes = [
        f"{lead} {each.file}:{each.line}, `{clip(' '.join(each.text.split()), 100)}`"
        + (f": {each.reason}." if each.reason else ".")
        for each in findings[:_QUOTED_FINDINGS]
    ]
    if places := dict.fromkeys(f"{each.file}:{each.line}" for each in findings[_QUOTED_FINDINGS:]):
        notes.append(f"{lead} these too: {', '.join(places)}.")
    return notes
