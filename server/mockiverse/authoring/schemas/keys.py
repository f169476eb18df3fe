"""Chooses among a schema's tables, and settles their keys and references."""

from collections.abc import Mapping

from mockiverse.authoring.schemas.model import Column, Table
from mockiverse.authoring.sources.choosing import choose
from mockiverse.authoring.sources.tables import SourceTable
from mockiverse.core.names import clip
from mockiverse.domains.key_names import NameMatcher, likely_keys
from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import Reading

_KEY_KINDS = ("integer", "text", "uuid", "blob")


def chosen(found: list[Table], reading: Reading, notes: list[str]) -> dict[str, Table]:
    """With the keys and references that still lead somewhere, spelled as their columns are."""
    everything = {table.name: table for table in found}
    offered = [SourceTable(t.name, dict.fromkeys(t.columns, ""), lambda _: iter(())) for t in found]
    tables = {}
    for kept in choose(offered, reading, notes):
        table = tables[kept.name] = everything[kept.name]
        table.columns = {name: table.columns[name] for name in kept.columns}
        table.key = _spelled(table, table.key)
        table.uniques = [_spelled(table, names) for names in table.uniques]
    for table in tables.values():
        table.key = table.key or _likely_key(table)
        for name in table.key:
            table.columns[name].required = True
    for table in tables.values():
        declared, table.links = table.links, []
        for link in declared:
            columns, target = _spelled(table, link.columns), tables.get(link.table)
            references = _spelled(target, link.references or target.key) if target else []
            if link.table not in everything:
                source = f"{table.name}.{', '.join(link.columns)}"
                notes.append(f"Dropped the relation from {source}: there is no {link.table}.")
            elif columns and len(columns) == len(references):
                _add(table, ForeignKey(columns, link.table, references), tables)
    return tables


def infer_links(tables: Mapping[str, Table], notes: list[str]) -> None:
    names = NameMatcher({name: table.key for name, table in tables.items()})
    is_bare = not any(table.links for table in tables.values())
    inferred = []
    for table in tables.values():
        for name, column in table.columns.items():
            if table.link_of(name) or column.values or column.generated:
                continue
            targets = names.plainly(table.name, name)
            if is_bare and [name] != table.key:
                targets += names.loosely(table.name, name)
            for target in (tables[target] for target in targets):
                is_back = table.key == [name] and target.link_of(target.key[0])
                if target.columns[target.key[0]].kind == column.kind and not is_back:
                    _add(table, ForeignKey([name], target.name, target.key), tables)
                    inferred.append(f"{table.name}.{name} to {target.name}")
                    break
    if inferred:
        notes.append(f"Inferred from their names the relations {clip(', '.join(inferred), 400)}.")


def narrow_targets(tables: Mapping[str, Table]) -> None:
    """A key must fit every column that refers to it."""
    for table in tables.values():
        for name, column in table.columns.items():
            for _, target in origins(tables, table, name):
                target.length = min(filter(None, [target.length, column.length]), default=None)
                target.low, target.high = max(target.low, column.low), min(target.high, column.high)
                target.matches = target.matches or column.matches
                if column.values:
                    shared = [value for value in target.values or [] if value in column.values]
                    target.values = shared or column.values


def origins(tables: Mapping[str, Table], table: Table, name: str) -> list[tuple[Table, Column]]:
    """Every column that this one refers to, however indirectly, the nearest first."""
    found = [(table, table.columns[name])]
    for holder, column in found:
        for link in (link for link in holder.links if column.name in link.columns):
            target = tables[link.table]
            place = target, target.columns[dict(pairs(link))[column.name]]
            found += [] if place in found else [place]
    return found[1:]


def pairs(link: ForeignKey) -> list[tuple[str, str]]:
    return list(zip(link.columns, link.references or [], strict=True))


def _add(table: Table, link: ForeignKey, tables: Mapping[str, Table]) -> None:
    target = tables[link.table]
    # One that leads back to its own columns holds whatever they are.
    is_circular = all(
        (table, table.columns[ours])
        in [(target, target.columns[theirs]), *origins(tables, target, theirs)]
        for ours, theirs in pairs(link)
    )
    if link not in table.links and not is_circular:
        table.links.append(link)
        target.uniques.append(list(link.references or []))
        for ours, theirs in pairs(link):
            target.columns[theirs].required = True
            # The other columns of the reference are picked by it.
            table.columns[ours].required |= len(link.columns) > 1


def _likely_key(table: Table) -> list[str]:
    candidates = likely_keys(table.name, list(table.columns))
    for key in candidates:
        columns = [table.columns[name] for name in key]
        if all(c.kind in _KEY_KINDS and not c.values for c in columns) or key == ["id"]:
            return key
    return []


def _spelled(table: Table, names: list[str]) -> list[str]:
    """Empty, if any of them is not there."""
    found = [table.find(name) for name in names]
    return list(dict.fromkeys(column.name for column in found if column)) if all(found) else []
