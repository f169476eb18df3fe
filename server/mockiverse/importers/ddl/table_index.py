"""Indexes a schema's tables by every name that a column might know them by."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from mockiverse.core.english import singular_words
from mockiverse.core.names import words
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.reference_names import name_of

NATURAL_KEYS = ("username", "user_name", "sku", "isbn", "vin")
_MOST_UNDECLARED = 3
_CONTAINERS = "main|base|core|mst|book|tbl|table"
_ACCOUNTS = r"\b(user|admin|login)\b|^(account|member|person|customer)$"


class TableIndex:
    """Names are looked up in the singular, with their words run together."""

    def __init__(self, tables: Mapping[str, DeclaredTable], nouns: Mapping[str, str]) -> None:
        self.tables = tables
        self.words = {name: _spelled_words(name, noun) for name, noun in nouns.items()}
        self.heads: dict[str, set[str]] = defaultdict(set)
        """The last words of the nouns, by their initials."""
        self.by_ending: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        """By how their nouns end, the tables, each with the words before that."""
        self.by_count: dict[str, list[str]] = defaultdict(list)
        """Under `comment`, the tables that have a `comments_count`."""
        self.declared: dict[str, set[str]] = defaultdict(set)
        """By a column's label, the tables to which such a column has a foreign key."""
        self._namesakes: dict[str, list[str]] = defaultdict(list)
        for name, table in tables.items():
            noun = self.words[name]
            self._namesakes[name.rpartition(".")[2]].append(name)
            self.heads[noun[-1][0]].add(noun[-1])
            for place in range(len(noun)):
                self.by_ending["".join(noun[place:])].append((name, noun[:place]))
            if singular_words(name) != noun:
                self.by_ending["".join(singular_words(name))].append((name, []))
            for column in (c for c in table.columns.values() if c.label.endswith("_count")):
                self.by_count[" ".join(singular_words(column.label)[:-1])].append(name)
            for link in (link for link in table.links if link.table != name):
                self.declared[table.columns[link.columns[-1]].label].add(link.table)
        # One `description` may be a reference, while those of the other tables are text.
        uses = Counter(
            column.label
            for table in tables.values()
            for column in table.columns.values()
            if not (table.link_of(column.name) or name_of(column.label).mark)
        )
        for label in (label for label, count in uses.items() if count > _MOST_UNDECLARED):
            self.declared.pop(label, None)
        self.declares_links = 3 * sum(bool(t.links) for t in tables.values()) >= len(tables)
        self.keys = {name: self._keys_of(table) for name, table in tables.items()}
        self.by_key = self._by_key()
        self.staff = [name for name in tables if re.fullmatch(vocabulary.STAFF, nouns[name])]
        self.users = (
            self.named("user")
            or [n for n in tables if has_password(tables[n]) and re.search(_ACCOUNTS, nouns[n])]
            or self.staff
            or [name for name in tables if re.fullmatch(vocabulary.ACTORS, nouns[name])]
        )

    def named(self, text: object) -> list[str]:
        """The tables with just this name."""
        found = self.by_ending.get("".join(singular_words(str(text))), [])
        return [name for name, before in found if not before]

    def nearest_namesakes(self, name: str, source: str) -> list[str]:
        """Of the tables so named in any schema, those whose schema is most like `source`."""
        namesakes = self._namesakes[name.rpartition(".")[2]]
        shared = {n: len({*words(n.rpartition(".")[0])} & {*words(source)}) for n in namesakes}
        return [namesake for namesake in namesakes if shared[namesake] == max(shared.values())]

    def _keys_of(self, table: DeclaredTable) -> list[DeclaredColumn]:
        """The columns that identify its rows, as `sale_no` may in the key (sale_no, series)."""
        names = [names[0] for names in (table.key, *table.uniques) if len(names) == 1]
        parts = {name: name_of(table.columns[name].label) for name in table.key}
        for name, (stem, mark) in parts.items():
            is_pair = any(other.mark == "id" for n, other in parts.items() if n != name)
            is_own = self.words[table.name][-len(stem) :] == stem and not is_pair
            is_own |= table.columns[name].label in NATURAL_KEYS and has_password(table)
            names += [name] if is_own or (stem, mark) == ([], "id") else []
        return [table.columns[name] for name in dict.fromkeys(names)]

    def _by_key(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for name, key in ((name, key) for name, keys in self.keys.items() for key in keys):
            parts, mark = name_of(key.label)
            stem, is_about = "".join(parts), parts[1:] and parts[-1] in self.words[name]
            is_own = (self.tables[name].key == [key.name] or is_about) and not key.prefix
            # Beside `topics`, a table whose key is `topic_id` holds no topics.
            is_taken = self.named(stem) if key.is_serial else self.by_ending.get(stem)
            if key.label in NATURAL_KEYS:
                found[key.label].append(name)
            elif mark and stem[2:] and is_own and not is_taken:
                found[stem].append(name)
        # Of several with one key, the database numbers the one that the others refer to.
        serial = {name for name, keys in self.keys.items() if keys and keys[0].is_serial}
        return {stem: [n for n in names if n in serial] or names for stem, names in found.items()}


def has_password(table: DeclaredTable) -> bool:
    return any(c.is_named("(pass(wd|word)?|pwd)(_?hash|_digest)?$") for c in table.columns.values())


def _spelled_words(table: str, noun: str) -> list[str]:
    """The noun's words, without the last one in `staff member` or `users main`."""
    parts, spelled = singular_words(noun), singular_words(table)
    is_spare = parts[1:] and (parts[-1] not in spelled or re.fullmatch(_CONTAINERS, parts[-1]))
    return parts[:-1] if is_spare else parts or [table]
