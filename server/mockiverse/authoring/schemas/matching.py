"""Reads a column's name as a reference, and ranks the tables that the name may mean."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mockiverse.authoring.schemas.model import Column, Table
from mockiverse.core.names import words
from mockiverse.domains.english import singular_words

_MARKS = "id|uuid|guid|no|nr|number|num|code|key|ref|sku|slug"
_NOT_IDS = "(in)?valid|[a-z]*paid|void|grid|rigid|[a-z]?bid|hybrid|android|liquid|solid|fluid|rapid"
_RELATIVES = ("parent", "root", "related", "previous", "next", "original", "source", "child")
_CHOSEN = ("default", "primary", "main", "current", "latest", "active", "preferred")
_COMMON_HEADS = ("type", "status", "state", "category", "kind", "item", "value", "entry", "line")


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
    if label.endswith("id") and not re.search(f"(^|_)({_NOT_IDS})$", label):
        return Name(singular_words(label.removesuffix("id")), "id")
    return Name(singular_words(label), "")


class Matcher:
    """Knows each table by the words of its noun."""

    def __init__(self, tables: Mapping[str, Table], nouns: Mapping[str, str]) -> None:
        self._tables = tables
        self.words = {name: _spelled_words(name, noun) for name, noun in nouns.items()}
        self._heads = {parts[-1] for parts in self.words.values()}
        self._by_noun: dict[str, list[str]] = defaultdict(list)
        for name, parts in self.words.items():
            spellings = [parts, words(nouns[name]), singular_words(name)]
            for spelling in dict.fromkeys(map("".join, spellings)):
                self._by_noun[spelling].append(name)
        self._stems = {
            name: {" ".join(n.stem) for c in table.columns.values() if (n := name_of(c.label)).mark}
            - {""}
            for name, table in tables.items()
        }

    def named(self, stem: list[str]) -> list[str]:
        """The tables with just this name."""
        return self._by_noun.get("".join(stem), [])

    def ranked(self, table: Table, column: Column, stem: list[str]) -> list[tuple[Match, str]]:
        """The best first."""
        if not self.named(stem[-1:]) and stem[-1] not in self._heads:
            # `parentdomainid` has no separators.
            heads = (head for head in self._heads if len(head) > 3 and stem[-1][3:].endswith(head))
            if head := max(heads, key=len, default=None):
                stem = [*stem[:-1], stem[-1].removesuffix(head), head]
        found = ((self._match(table, column, stem, name), name) for name in self._tables)
        return sorted(((match, name) for match, name in found if match), reverse=True)

    def _match(self, table: Table, column: Column, stem: list[str], name: str) -> Match | None:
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
        if name == table.name and (size == len(stem) or (rest and stem[0] not in _RELATIVES)):
            return None
        own = {*self.words[table.name], *singular_words(table.name)}
        is_in_own_name = bool(rest) and own.issuperset(rest)
        key = self._tables[name].columns.get(next(iter(self._tables[name].key), ""))
        if rest and not is_in_own_name:
            # A `graph_type_id` is no source type, and a topic's `category_id` no tag category.
            is_other_sort = size < len(stem) and not (key and name_of(key.label).stem == noun[-1:])
            is_common = size == 1 and noun[-1] in _COMMON_HEADS
            is_near = " ".join(rest) in self._stems[table.name] or own.intersection(rest)
            is_foreign = size < len(stem) or ((rest[1:] or self.named(rest)) and not is_near)
            if is_other_sort or (is_common and is_foreign) or stem == ["user"]:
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
    """Less the word that makes `staff member` or `history record` countable."""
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
