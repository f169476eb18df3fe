"""Reads a column's name as a reference, and ranks the tables that the name may mean."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mockiverse.core.english import singular_words
from mockiverse.core.names import words
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable

_MARKS = "id|uuid|guid|no|nr|number|num|code|key|ref|sku|slug"
_NOT_IDS = "(in)?valid|[a-z]*paid|void|grid|rigid|[a-z]?bid|hybrid|android|liquid|solid|fluid|rapid"
_RELATIVE = re.compile("parent|root|previous|next|original|source|child|[a-z]+ed")
_CHOSEN = ("default", "primary", "main", "current", "latest", "active", "preferred")
_CONTAINERS = ("main", "base", "core", "mst", "book", "tbl", "table", "manager")
COMMON_HEADS = ("type", "status", "state", "category", "kind", "item", "value", "entry", "line")


class Name(NamedTuple):
    """`billing_address_id` is the stem billing, address, with the mark id."""

    stem: list[str]
    mark: str


class Match(NamedTuple):
    """How well a stem names a table. The fields are in order of weight."""

    is_spelled_out: bool
    words_matched: int
    is_whole_noun: bool
    is_in_own_name: bool
    """The rest of the noun is in the referring table's name, as for a ticket's `status_id`."""
    name_overlap: int
    column_overlap: int
    has_same_key: bool


@lru_cache(maxsize=4096)
def name_of(label: str) -> Name:
    """The mark is empty if nothing in the name says that it is a reference."""
    label = re.sub(r"_?\d+(?=_id$|$)", "", label)
    label = re.sub("(?<=_id)_(from|to|by|a|b|old|new|fk)(_.+)?$", "", label)
    if found := re.fullmatch(f"(?:(.+)_)?({_MARKS})", label):
        return Name(singular_words(re.sub("^fk_", "", found[1] or "")), found[2])
    if found := re.fullmatch("(?:fk_id|id|fk)_(.+)|(.+)_fk", label):
        return Name(singular_words(found[1] or found[2]), "id")
    if found := re.fullmatch("(.+)_id_(.+)", label):  # `person_id_creator`
        return Name(singular_words(f"{found[2]}_{found[1]}"), "id")
    if label.endswith("id") and not re.search(f"(^|_)({_NOT_IDS})$", label):
        return Name(singular_words(label.removesuffix("id")), "id")
    return Name(singular_words(label), "")


class Matcher:
    """Finds tables by the words of their nouns."""

    def __init__(self, tables: Mapping[str, DeclaredTable], nouns: Mapping[str, str]) -> None:
        self._tables = tables
        self.words = {name: _spelled_words(name, noun) for name, noun in nouns.items()}
        self._heads: dict[str, list[str]] = {}
        self._by_initial: dict[str, set[str]] = defaultdict(set)
        self._by_noun: dict[str, list[str]] = defaultdict(list)
        for name, parts in self.words.items():
            self._heads.setdefault(parts[-1], []).append(name)
            self._by_initial[parts[-1][0]].add(parts[-1])
            spellings = [parts, words(nouns[name]), singular_words(name)]
            for spelling in dict.fromkeys(map("".join, spellings)):
                self._by_noun[spelling].append(name)
        for stem, names in self._aliases().items():
            if len(names) == 1 and stem not in self._by_noun:
                self._by_noun[stem] = names
        self._stems = {
            name: {" ".join(n.stem) for c in table.columns.values() if (n := name_of(c.label)).mark}
            - {""}
            for name, table in tables.items()
        }

    def _aliases(self) -> dict[str, list[str]]:
        """`users_main` holds the users, and so does an `artists_group` whose key is `artist_id`."""
        whole: dict[str, list[str]] = defaultdict(list)
        keyed: dict[str, list[str]] = defaultdict(list)
        keys = {n: name_of(t.columns[t.key[0]].label) for n, t in self._tables.items() if t.key}
        keys = {name: key for name, key in keys.items() if not self._tables[name].key[1:]}
        heads = {
            self.words[name][-1]
            for name, key in keys.items()
            if key.stem[-1:] in ([], self.words[name][-1:])
        }
        for name in self._tables:
            *start, last = self.words[name]
            if start and last in _CONTAINERS:
                whole["".join(start)].append(name)
            elif start and start != ["user"] and keys.get(name) == (start, "id"):
                is_taken = any(_stands_for(start[-1], head) for head in heads)
                keyed["".join(start)] += [] if is_taken else [name]
        return keyed | whole

    def named(self, stem: list[str]) -> list[str]:
        """The tables with just this name."""
        return self._by_noun.get("".join(stem), [])

    def ranked(
        self, table: DeclaredTable, column: DeclaredColumn, stem: list[str]
    ) -> list[tuple[Match, str]]:
        """The tables that the stem may name, best first."""
        last = stem[-1]
        cut = next((n for n in range(3, len(last) - 3) if last[n:] in self._heads), 0)
        if cut and name_of(column.label).mark and not (self.named([last]) or last in self._heads):
            # `parentdomainid` has no separators.
            stem = [*stem[:-1], last[:cut], last[cut:]]
        names = {name for size in range(len(stem)) for name in self.named(stem[size:])}
        heads = [head for head in self._by_initial[stem[-1][0]] if _stands_for(stem[-1], head)]
        names.update(name for head in [*heads, *stem] for name in self._heads.get(head, []))
        found = ((self._match(table, column, stem, name), name) for name in names)
        return sorted(((match, name) for match, name in found if match), reverse=True)

    def _is_link_to(self, name: str, stem: list[str]) -> bool:
        """`shelf_products` has a `product_id` beside its key, so its rows are not the products."""
        table = self._tables[name]
        ids = [
            found.stem
            for column in table.columns.values()
            if (found := name_of(column.label)).mark == "id"
            if [column.name] not in table.unique_sets
        ]
        return len(table.key) == 1 and stem in ids and len(ids) > 1

    def _match(
        self, table: DeclaredTable, column: DeclaredColumn, stem: list[str], name: str
    ) -> Match | None:
        noun, rest, size = self.words[name], list[str](), 0
        tails = (n for n in range(len(stem), 0, -1) if name in self.named(stem[-n:]))
        size = len(stem) if sorted(stem) == sorted(noun) else next(tails, 0)
        is_spelled_out = bool(size) or stem[-1] == noun[-1]
        if not size:
            if not _stands_for(stem[-1], noun[-1]):
                return None
            for word in reversed(noun):
                if size < len(stem) and _stands_for(stem[-1 - size], word):
                    size += 1
                else:
                    rest.insert(0, word)
        if name == table.name and (
            size == len(stem) or (rest and not _RELATIVE.fullmatch(stem[0]))
        ):
            return None
        own = {*self.words[table.name], *singular_words(table.name)}
        is_in_own_name = bool(rest) and own.issuperset(rest)
        key = self._tables[name].columns.get(next(iter(self._tables[name].key), ""))
        if rest and self._is_link_to(name, stem[-size:]):
            return None
        if rest and not is_in_own_name:
            # A `graph_type_id` is no source type, and a topic's `category_id` no tag category.
            is_other_sort = size < len(stem) and not (key and name_of(key.label).stem == noun[-1:])
            is_common = size == 1 and noun[-1] in COMMON_HEADS
            is_near = " ".join(rest) in self._stems[table.name] or own.intersection(rest)
            has_rivals = rest[1:] or self.named(rest) or self._heads[noun[-1]][1:]
            is_foreign = size < len(stem) or (has_rivals and not is_near)
            if is_other_sort or (is_common and is_foreign) or stem[-size:] == ["user"]:
                return None
        return Match(
            is_spelled_out,
            size,
            # A user's `default_email_id` is a user email, even beside a table of emails.
            not rest or (stem[0] in _CHOSEN and rest == self.words[table.name]),
            is_in_own_name,
            len(own.intersection(singular_words(name))),
            len(self._stems[table.name] & self._stems[name] - {" ".join(stem)}),
            key is not None and key.label == column.label,
        )


def _spelled_words(table: str, noun: str) -> list[str]:
    """The noun's words, without the one added in `staff member` or `history record`."""
    parts, spelled = singular_words(noun), singular_words(table)
    return parts[:-1] if parts[1:] and parts[-1] not in spelled else parts or [table]


def _stands_for(short: str, word: str) -> bool:
    """`cust` for customer and `tpl` for template, but not `plan` for plant."""
    if short == word or not 2 < len(short) < 6:
        return short == word
    if word.startswith(short):
        return len(word) - len(short) > 2
    is_contracted = re.fullmatch("[a-z][^aeiouy]+|dept", short)
    return bool(is_contracted and re.match(".*".join(short), word))
