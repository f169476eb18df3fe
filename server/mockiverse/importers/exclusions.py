"""Keeps excluded and hidden columns from agents after a new copy, even if they were renamed."""

from mockiverse.core.names import folded
from mockiverse.domains.derived_columns import hide_by_name
from mockiverse.domains.secrets.finding import Secrets
from mockiverse.domains.secrets.names import Candidate, secret_by_name
from mockiverse.domains.spec import ColumnSpec, DomainSpec, Reading, TableSpec
from mockiverse.importers.sources.lineage import Lineage, Place
from mockiverse.importers.sources.selection import matched


def reading_after(old: Reading, given: Reading) -> Reading:
    """The options for `--force`. Exclusions stay, unless a new `--table` names them."""
    said_again = {folded(name) for name in (*given.exclude, *given.tables)}
    earlier = [*old.exclude, *old.exclude_if_present]
    kept = [pattern for pattern in dict.fromkeys(earlier) if folded(pattern) not in said_again]
    tables = given.tables or old.tables
    return given.model_copy(update={"tables": tables, "exclude_if_present": kept})


def keep_concealed(old: DomainSpec, new: DomainSpec) -> None:
    """Names match whatever their letter case or separators, as a new export may change those."""
    places = [*new.tables, *(f"{n}.{c}" for n, table in new.tables.items() for c in table.columns)]
    concealed = [*old.hide_if_present]
    for name, before in old.tables.items():
        concealed += [name] * before.hidden
        concealed += [f"{name}.{n}" for n, column in before.columns.items() if not column.visible]
        for after in (t for other, t in new.tables.items() if folded(other) == folded(name)):
            _keep_marks(before, after)
    present = set(map(folded, places))
    new.hide_if_present = [name for name in dict.fromkeys(concealed) if folded(name) not in present]
    hide_by_name(old.hide_if_present, new.tables)
    _follow_renamed_tables(old, new)


def _keep_marks(before: TableSpec, after: TableSpec) -> None:
    after.hidden |= before.hidden
    for name, was in before.columns.items():
        for column in _alike(name, after):
            column.hidden = column.hidden or was.hidden
            column.withheld |= was.withheld
    for relation in after.relations.values():
        for name, earlier in before.relations.items():
            columns = earlier.columns or [f"{name}_id"]
            if [*map(folded, columns)] == [*map(folded, relation.columns or [])]:
                relation.hidden = earlier.hidden


def _follow_renamed_tables(old: DomainSpec, new: DomainSpec) -> None:
    """A table is named after its file, and this month's export may have another name."""
    was_there, is_there = set(map(folded, old.tables)), set(map(folded, new.tables))
    arrivals = [table for name, table in new.tables.items() if folded(name) not in was_there]
    for place in (*new.hide_if_present, *new.reading.exclude_if_present):
        table, _, name = place.rpartition(".")
        if folded(table) in was_there - is_there:
            for column in (column for arrival in arrivals for column in _alike(name, arrival)):
                column.hidden = True


def _alike(name: str, table: TableSpec) -> list[ColumnSpec]:
    return [column for other, column in table.columns.items() if folded(other) == folded(name)]


def record_origins(spec: DomainSpec, lineage: Lineage) -> None:
    """Record each column's origins, so that hiding one later also hides what was made from it."""
    columns = {
        (n, c): found for n, table in spec.tables.items() for c, found in table.columns.items()
    }
    for place in lineage.origins.keys() & columns.keys():
        columns[place].made_from = sorted(map(".".join, lineage.origins[place] & columns.keys()))


def made_from_secrets(spec: DomainSpec, found: Secrets, lineage: Lineage) -> dict[Place, str]:
    """The copied columns that derive from a secret, hidden or excluded one, and which."""
    left_out = [p for p in (*spec.reading.exclude, *spec.reading.exclude_if_present) if "." in p]

    def is_concealed(table: str, name: str) -> bool:
        if table in spec.tables and (column := spec.tables[table].columns.get(name)):
            return not column.visible or (column.hidden is None and name in found.get(table, ()))
        is_left_out = any(matched(pattern, [f"{table}.{name}"]) for pattern in left_out)
        return is_left_out or bool(secret_by_name(Candidate(name, table=table)))

    return {
        (table, name): f"made from {'.'.join(origin)}"
        for (table, name), origins in lineage.origins.items()
        if table in spec.tables and not spec.tables[table].hidden
        for origin in sorted(origins)
        if name in spec.tables[table].columns and is_concealed(*origin)
    }
