"""Chooses among a schema's tables, and settles their keys and references."""

import re
from collections.abc import Mapping

from mockiverse.core.english import nouns_of
from mockiverse.domains.key_names import likely_keys
from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import Reading
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.sources.selection import choose
from mockiverse.importers.sources.table import SourceTable

_SUFFIX = re.compile("(?<=[a-z])(_header|_master|_hierarchy|Header|Master)s?$")
_EXTENSIONS = ("profile", "detail", "info", "setting", "preference")
_KEY_KINDS = ("integer", "text", "uuid", "blob")


def chosen(
    found: list[DeclaredTable], reading: Reading, notes: list[str]
) -> dict[str, DeclaredTable]:
    """The tables to serve, without keys and foreign keys on columns that were left out."""
    everything = {table.name: table for table in found}
    offered = [SourceTable(t.name, dict.fromkeys(t.columns, ""), lambda _: iter(())) for t in found]
    tables = {}
    for kept in choose(offered, reading, notes):
        table = tables[kept.name] = everything[kept.name]
        table.columns = {name: table.columns[name] for name in kept.columns}
        table.key = _spelled(table, table.key)
        table.uniques = [_spelled(table, names) for names in table.uniques]
    nouns = table_nouns(tables)
    for table in tables.values():
        table.key = table.key or _likely_key(table, nouns)
        serial = (c for c in table.columns.values() if c.is_serial and c.label == "id")
        table.uniques += [[c.name] for c in serial if c.name not in table.key]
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
                add_link(table, ForeignKey(columns, link.table, references), tables)
    return tables


def table_nouns(tables: Mapping[str, DeclaredTable]) -> dict[str, str]:
    """Each table's noun, without its schema's name or a prefix that most tables share."""
    # `SalesOrderHeader` is a table of orders, and `project_has_files` one of project files.
    short = {
        name: _SUFFIX.sub("", name.rpartition(".")[2]).replace("_has_", "_") for name in tables
    }
    nouns = nouns_of({short[name]: table.columns for name, table in tables.items()}, rephrase=True)
    return {name: nouns[short[name]] for name in tables}


def narrow_targets(tables: Mapping[str, DeclaredTable]) -> None:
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


def origins(
    tables: Mapping[str, DeclaredTable], table: DeclaredTable, name: str
) -> list[tuple[DeclaredTable, DeclaredColumn]]:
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


def add_link(table: DeclaredTable, link: ForeignKey, tables: Mapping[str, DeclaredTable]) -> None:
    target = tables[link.table]
    # A foreign key that leads back to its own columns is always satisfied.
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


def _likely_key(table: DeclaredTable, nouns: Mapping[str, str]) -> list[str]:
    noun = nouns[table.name]
    for key in likely_keys(noun, list(table.columns)):
        columns = [table.columns[name] for name in key]
        last = noun.rpartition(" ")[2]
        is_other = last in nouns.values() or next(iter(table.columns)) not in key
        if [c.label for c in columns] == [f"{last}_id"] and last != noun and is_other:
            # `user_id` is no key of `roles_users`.
            continue
        if not key[1:] and _is_half_of_pair(table, columns[0], noun):
            continue
        if all(c.kind in _KEY_KINDS and not c.values for c in columns) or key == ["id"]:
            return key
    return []


def _is_half_of_pair(table: DeclaredTable, column: DeclaredColumn, noun: str) -> bool:
    """`channel_id` is no key of `channel_followers (channel_id, user_id)`."""
    stem = column.label.removesuffix("id").replace("_", "")
    if noun.replace(" ", "").endswith(stem) or [column.name] in table.uniques:
        return False
    leading = [c for c in list(table.columns.values())[:2] if c.label.endswith("_id")]
    is_pair = len(leading) == 2 and not (column.is_serial or noun.endswith(_EXTENSIONS))
    return is_pair or any(column.name in names for names in table.uniques)


def _spelled(table: DeclaredTable, names: list[str]) -> list[str]:
    """The names as the table spells them, or an empty list if any is missing."""
    found = [table.find(name) for name in names]
    return list(dict.fromkeys(column.name for column in found if column)) if all(found) else []
