"""Decides what to do with a column that may be a reference, though no foreign key says so.

A relation gives tools and tasks, so one is claimed only for a clear winner. Any other column just
keeps its candidates, so that it can be given a value that suits them all.
"""

from collections.abc import Mapping
from typing import Any

from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.keys import add_link
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.reference_names import (
    may_be_polymorphic,
    name_of,
    type_column,
)
from mockiverse.importers.ddl.reference_ranking import Target, rank_targets
from mockiverse.importers.ddl.table_index import NATURAL_KEYS, TableIndex

_SURE = 6
_MARGIN = 2
_POSSIBLE = 2
"""The score below which a name without `id` is not taken for a reference at all."""


def infer_links(
    tables: Mapping[str, DeclaredTable], nouns: Mapping[str, str], *, polymorphic: bool = False
) -> list[str]:
    """Adds the relations, and says what they are.

    Pairs such as `item_type` and `item_id` are taken apart from the rest, once checks are applied.
    """
    index, inferred = TableIndex(tables, nouns), []
    columns = [(t, c) for t in tables.values() for c in t.columns.values() if _may_refer(t, c)]
    # A key that is itself a reference is nobody's target, and beside an id, a code is a copy.
    columns.sort(key=lambda c: (c[0].key != [c[1].name], name_of(c[1].label).mark != "id"))
    for table, column in columns:
        kind = type_column(table, column)
        if bool(kind) != polymorphic or column.above or table.is_ordered(column):
            continue
        targets = rank_targets(index, table, column)
        best, second = [*(target.score for target in targets), 0, 0][:2]
        if best >= _SURE and best - second >= _MARGIN and _link(table, column, targets[0], tables):
            target = targets[0].table.name
            inferred.append(f"{table.name}.{column.name} to {target}")
            if kind and may_be_polymorphic(column, nouns[target]):
                named = [value for value in kind.values or [] if target in index.named(value)]
                usual = nouns[target].title().replace(" ", "")[: kind.length]
                _restrict(table, kind, named or kind.values or [usual])
        elif kind and not (table.is_in_case(column.name) or table.is_in_case(kind.name)):
            column.required = kind.required = True
        elif best >= _POSSIBLE or name_of(column.label).mark == "id":
            column.candidates = tuple((target.table, target.key) for target in targets)
    return inferred


def _may_refer(table: DeclaredTable, column: DeclaredColumn) -> bool:
    is_set = table.link_of(column.name) or column.values or column.generated
    is_numbered = column.is_serial and column.name in table.key
    is_flag = column.high <= 255 and not name_of(column.label).mark  # a tiny `admin`
    return not (is_set or is_numbered or is_flag)


def _link(
    table: DeclaredTable,
    column: DeclaredColumn,
    target: Target,
    tables: Mapping[str, DeclaredTable],
) -> bool:
    is_tied = column.name in table.tied_names or table.is_in_case(column.name)
    is_one_to_one = column.required and [column.name] in table.unique_sets
    if target.key is column or (is_one_to_one and _extends(target.table, table, tables)):
        return False
    if target.table is table and column.required:
        # A root has no parent, and 0 stands for that.
        if is_tied or column.kind != "integer" or column.low > 0:
            return False
        column.default = "-1" if column.default == "-1" else "0"
    link = _unless_copy(table, ForeignKey([column.name], target.table.name, [target.key.name]))
    if link:
        add_link(table, link, tables)
        if not is_tied:
            column.make_optional()
    return bool(link)


def _extends(
    start: DeclaredTable, goal: DeclaredTable, tables: Mapping[str, DeclaredTable]
) -> bool:
    """Whether one-to-one references lead there, so that none can lead back."""
    found = [start]
    for table in found:
        targets = (tables[link.table] for link in table.links if link.columns in table.unique_sets)
        found += [target for target in targets if target not in found]
    return goal in found


def _unless_copy(table: DeclaredTable, link: ForeignKey) -> ForeignKey | None:
    """Beside `item_id`, an `item_code` is a copy. If it is unique, the two are one reference."""
    label = table.columns[link.columns[0]].label
    if name_of(label).mark == "id":
        return link
    for other in (other for other in table.links if other.table == link.table):
        theirs = table.columns[other.columns[0]].label
        if label not in NATURAL_KEYS and name_of(theirs).stem != name_of(label).stem:
            continue
        if link.columns not in table.unique_sets or other.references == link.references:
            return None
        table.links.remove(other)
        references = [*(other.references or []), *(link.references or [])]
        return ForeignKey(other.columns + link.columns, link.table, references)
    return link


def _restrict(table: DeclaredTable, column: DeclaredColumn, values: list[Any]) -> None:
    for cases in (cases for cases in table.cases if column.name in cases[0]):
        # In a case, True stands for any value.
        for case in (case for case in cases if case[column.name] is True):
            case[column.name] = values[0]
        cases[:] = [case for case in cases if case[column.name] in (None, *values)] or cases
    column.values = values
