"""Ranks the keys that a column may refer to, by one sum of signals.

`benchmarks/schema_references.py` measures a change of the weights against declared foreign keys.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mockiverse.core.english import is_plural, singular_words
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes.vocabulary import PEOPLE, is_a
from mockiverse.importers.ddl.reference_names import (
    ROLES,
    WORKERS,
    is_from_elsewhere,
    name_of,
    stands_for,
    type_column,
)
from mockiverse.importers.ddl.table_index import NATURAL_KEYS, TableIndex, has_password

_WEIGHTS = {
    # The ways to match. For each table, the best counts.
    "name": 8,  # `address_id`: addresses. Also `author_id`: users, and `parent_id`: its own table.
    "key name": 7,  # `product_id`: the table with that key, whatever it is called
    "type": 14,  # `item_id`: the table that `item_type` names
    "declared alike": 6,  # A column of the same name has a foreign key to it.
    # How closely the names match.
    "further word": 2,  # `billing_address_id`: billing addresses
    "spare in column": -1,  # `billing_address_id`: addresses
    "spare in table": -2,  # `layout_id`: cms layouts
    "of another sort": -2,  # `category_id`: tag categories, where nothing says that tags are meant
    "abbreviation": -2,  # `cust_id`: customers
    "namesake": -4,  # `retail.album_id`: `archive.albums`, where there is a `retail.albums`
    "refers too": -4,  # `product_id`: shelf products, which have a `product_id` beside their key
    # How likely the column is to be a reference at all.
    "no id": -2,  # `customer_no`, `customer`
    "vague": -3,  # `type`, `players`, `notify_user`
    "other type": -3,  # It is text, and the key is a number or a UUID.
    "elsewhere": -3,  # `stripe_customer_id`
    "undeclared": -1,  # The schema declares its foreign keys, but not this one.
}
_RELATIVE = "parent|root|previous|prev|next|original|source|child|ancestor|master|[a-z]+ed|reply"
_VAGUE = "name|version|type|state|status|category|item|value|position|.+_count"
_SUPERIORS = "manager|supervisor|boss|report to"

_Signals = dict[str, int]
_Matches = Iterator[tuple[str | None, _Signals]]
"""Tables, each with why it may be meant. None means that the column is the row's own id."""


class Target(NamedTuple):
    """A key that a column may refer to."""

    score: int
    table: DeclaredTable
    key: DeclaredColumn


def rank_targets(index: TableIndex, table: DeclaredTable, column: DeclaredColumn) -> list[Target]:
    """The best first. The column itself is among them if it may be the row's own id."""
    found: dict[str | None, Target] = {}
    mark = "id" if column.is_named("by$") and column.is_number else name_of(column.label).mark
    is_marked = bool(mark) or column.label in NATURAL_KEYS
    is_vague = is_plural(column.label) or bool(re.fullmatch(_VAGUE, column.label))
    for name, match in _matches(index, table, column):
        target = index.tables[name] if name else table
        key = _key_for(column, target, index.keys[name]) if name else column
        is_qualified = bool(match.get("spare in column"))
        if key is None or (key.kind != column.kind and is_qualified):
            continue
        is_same = is_marked and column.label in (key.label, key.prefix + key.label)
        is_exact = key.kind == column.kind and not (is_qualified or match.get("spare in table"))
        signals = match | {
            "declared alike": index.declared[column.label] == {name},
            "no id": mark != "id" and not (is_same or key.label == mark),
            "vague": not is_marked and (is_vague or is_qualified),
            "other type": key.kind != column.kind and not is_same,
            "elsewhere": is_from_elsewhere(column) and not is_exact,
            "undeclared": index.declares_links,
        }
        score = sum(_WEIGHTS[signal] * count for signal, count in signals.items())
        if name not in found or score > found[name].score:
            found[name] = Target(score, target, key)
    return sorted(found.values(), key=lambda target: (-target.score, target.table.name))


def _matches(index: TableIndex, table: DeclaredTable, column: DeclaredColumn) -> _Matches:
    stem = name_of(column.label).stem
    if column.label in NATURAL_KEYS:
        is_login = "user" in column.label
        for name in index.by_key.get(column.label, []):
            if name == table.name or (is_login and has_password(table)):
                yield None, {"name": 1}
            elif name in index.users or not is_login:
                yield name, {"name": 1}
    elif kind := type_column(table, column):
        yield from ((name, {"name": 1}) for name in index.named(" ".join(stem)))
        values = filter(None, [kind.default, *(kind.values or [])])
        named = [name for value in values for name in index.named(value)]
        taken = {table.name, *(link.table for link in table.links)}
        counting = [] if kind.values else index.by_count[index.words[table.name][-1]]
        named += index.users if is_a(" ".join(stem), ROLES) and not kind.values else []
        named += [name for name in counting if name not in taken]
        yield from ((name, {"type": 1}) for name in named[:1])
    elif stem:
        yield from _by_name(index, table, column)
        if table.key != [column.name]:
            yield from ((name, {}) for name in index.declared[column.label])
            yield from _by_role(index, table, column)


def _by_role(index: TableIndex, table: DeclaredTable, column: DeclaredColumn) -> _Matches:
    stem, noun = name_of(column.label).stem, index.words[table.name][-1]
    role = " ".join(stem)
    if is_a(role, ROLES) and {*index.named(stem[-1]), *index.by_key.get(role, [])} <= {table.name}:
        for name in index.staff if index.staff and is_a(role, WORKERS) else index.users:
            yield name, {"name": 1, "spare in column": len(stem) > 1 and stem[-1] != "by"}
    is_parent = (
        role in ("parent", f"{noun} parent") or column.prefix + column.label == f"{noun}_pid"
    )
    if is_parent or (is_a(role, _SUPERIORS) and is_a(noun, PEOPLE)):
        yield table.name, {"name": 1}
    if is_parent and column.required and column.default is None:
        # It leaves no room for a root, so the parent of a page revision may well be a page.
        yield from ((n, {"name": 1}) for n in index.named(" ".join(index.words[table.name][:-1])))


def _by_name(index: TableIndex, table: DeclaredTable, column: DeclaredColumn) -> _Matches:
    noun, is_key = index.words[table.name], column in index.keys[table.name]
    own = {*noun, *singular_words(table.name), "parent"}
    for before, ending, how in _readings(index, column):
        named = index.by_ending.get(ending, [])
        is_common = bool(before or named[1:] or re.fullmatch(_VAGUE, ending))
        keyed = [] if before and named else index.by_key.get(ending, [])
        for name, rest in [*named, *((name, None) for name in keyed)]:
            known = (*own, *before)
            spare = [word for word in rest or [] if not any(stands_for(k, word) for k in known)]
            theirs = index.tables[name].find(column.name)
            is_theirs = theirs in index.keys[name] and not index.tables[name].link_of(column.name)
            signals = how | {
                "key name" if rest is None else "name": 1,
                "spare in column": not own.issuperset(before),
                "spare in table": bool(rest and (before or rest != noun)),
                "of another sort": bool(spare) and (is_common or any(map(index.named, spare))),
                "namesake": name not in index.nearest_namesakes(name, table.name),
                "refers too": rest != [] and name != table.name and bool(theirs) and not is_theirs,
            }
            is_whole = not (before or rest or (column.name in table.key and not is_key))
            if name != table.name or any(re.fullmatch(_RELATIVE, word) for word in before):
                yield name, signals
            elif is_whole or (is_key and not index.named(ending)):
                yield None, signals


def _readings(
    index: TableIndex, column: DeclaredColumn
) -> Iterator[tuple[list[str], str, _Signals]]:
    """Each way to split its name into words that qualify and an ending that names a table."""
    stem, mark = name_of(column.label)
    *start, last = stem
    for place in range(len(stem)):
        yield stem[:place], "".join(stem[place:]), {"further word": len(start) - place}
    if column.prefix:
        whole = name_of(column.prefix + column.label).stem
        yield [], "".join(whole), {"further word": len(stem)}
    if mark and last not in index.by_ending and last not in index.by_key:
        # `parentdomainid` has no separators.
        yield from (([*start, last[:cut]], last[cut:], {}) for cut in range(3, len(last) - 3))
        heads = (head for head in index.heads[last[0]] if stands_for(last, head))
        yield from ((start, head, {"abbreviation": 1}) for head in heads)


def _key_for(
    column: DeclaredColumn, table: DeclaredTable, keys: list[DeclaredColumn]
) -> DeclaredColumn | None:
    """The column of this table that the other one would hold."""
    (stem, mark), room = name_of(column.label), column.length or 255
    wanted = [column.label] if mark or column.label in NATURAL_KEYS else []
    wanted += ["_".join([*stem[-1:], mark]), mark] if mark else []
    wanted += ["username", "user_name"] if stem[-1:] == ["by"] else []
    keys = [key for key in keys if key is not column]
    named = [k for label in wanted for k in keys if k.label == label and not table.link_of(k.name)]
    # A table with no primary key is known by its first unique column.
    for key in named + ([k for k in keys if table.key == [k.name]] if table.key else keys[:1]):
        # A `location` with room for a name holds no short code.
        is_snug = mark or key in named or room <= 2 * (key.length or 255)
        is_as_text = column.kind == "text" and {"integer": 6, "uuid": 36}.get(key.kind, 999) <= room
        if (key.kind == column.kind and is_snug) or (is_as_text and mark == "id"):
            return key
    return None
