"""Finds the tables that undeclared references point at, from their names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from mockiverse.core.english import singular_words
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.keys import add_link
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.vocabulary import is_a
from mockiverse.importers.ddl.reference_names import COMMON_HEADS, Match, Matcher, name_of

_ELSEWHERE = (
    "^(ext|remote|legacy|native|provider|stripe|paypal|google|facebook|oauth|api)_|^tax_id$|"
    "^id_token$|"
    "(^|_)external_"
)
_PARENT = "parent|parent_?id|id_parent|(.+_)?pid"
_SAME_TABLE = "thread|root|reply|original|previous|prev|next|ancestor|duplicate|master|merged"
_ENDS = ("source", "destination", "target", "from", "to", "child", "related", "parent")
_SUPERIORS = "manager|supervisor|boss|report to"
_WORKERS = f"{_SUPERIORS}|{vocabulary.STAFF}|lead|assignee|assigned to|approver|staff"
_ROLES = (
    f"{_WORKERS}|user|author|owner|actor|friend|sponsor|recipient|invitee|followee|followed|"
    "(creat|send|receiv|assign|edit|modifi|updat|review|request|report|test|invit|follow|start|"
    "pay|buy|sell|moderat|curat|upload|resolv|committ|vot|tagg|post|submitt|delet|clos|watch|"
    "subscrib|contribut|comment|verifi|validat|inspect|initiat|organi[sz]|lik|rat|view|writ|"
    "translat|operat|claim|fill|quot|bann|block|mut)(er|or)|by"
)
_ANYTHING = "object|record|entity|element|resource|item|document|content|thing"
_NO_REFERENCES = "name|version|type|state|value|.+_count|[a-z]+(ed|[^su]s)|status"
_ACCOUNTS = {"user", "account", "admin", "member", "login"}
_ABBREVIATION = 3
_NATURAL_KEYS = ("username", "user_name", "sku", "isbn", "vin")


def infer_links(tables: Mapping[str, DeclaredTable], nouns: Mapping[str, str]) -> list[str]:
    """Adds the relations, and says what they are."""
    has_few_links = 3 * sum(bool(table.links) for table in tables.values()) < len(tables)
    for table in tables.values():
        _drop_column_prefix(table)
    finder = _Finder(tables, nouns, has_few_links)
    columns = [(table, column) for table in tables.values() for column in table.columns.values()]
    # Ids come first: beside an `item_id`, an `item_code` is a copy and no second reference.
    columns.sort(key=lambda c: (c[1].label in _NATURAL_KEYS, name_of(c[1].label).mark != "id"))
    return list(filter(None, (finder.add(t, c) for t, c in columns if not _type_column(t, c))))


def _drop_column_prefix(table: DeclaredTable) -> None:
    """Where the key is `usr_id`, `usr_email` is an `email`, and `usr_org_id` an `org_id`."""
    key = table.columns[table.key[0]].label if len(table.key) == 1 else ""
    labels = {column.label for column in table.columns.values()}
    first, *others = {label.partition("_")[0] for label in labels} or [""]
    if not others and len(first) == _ABBREVIATION:
        prefix = f"{first}_"
    elif key.endswith("_id") and not table.link_of(table.key[0]):
        prefix = key.removesuffix("id")
    else:
        return
    prefixed = [
        column
        for column in table.columns.values()
        if column.label.startswith(prefix)
        if (rest := column.label.removeprefix(prefix)) not in labels and name_of(rest).stem
    ]
    for column in prefixed if len(prefixed) > 1 else ():
        column.prefix = prefix


def infer_polymorphic_links(
    tables: Mapping[str, DeclaredTable], nouns: Mapping[str, str]
) -> list[str]:
    """For pairs such as `item_type` and `item_id`. Call it after the checks are applied."""
    finder, inferred = _Finder(tables, nouns, False, is_polymorphic=True), list[str]()
    for table in tables.values():
        for column in table.columns.values():
            kind = _type_column(table, column)
            if not kind or column.above or table.is_ordered(column):
                continue
            inferred += filter(None, [finder.add(table, column)])
            link = table.link_of(column.name)
            if link and _may_be_polymorphic(column, nouns[link.table]):
                named = [v for v in kind.values or [] if link.table in finder.tables_named(v)]
                usual = nouns[link.table].title().replace(" ", "")[: kind.length]
                _restrict(table, kind, named or kind.values or [usual])
            elif not (link or table.is_in_case(column.name) or table.is_in_case(kind.name)):
                # Nothing says which table it is, so both get placeholders.
                column.required = kind.required = True
    return inferred


def _restrict(table: DeclaredTable, column: DeclaredColumn, values: list[Any]) -> None:
    for cases in (cases for cases in table.cases if column.name in cases[0]):
        # In a case, True stands for any value.
        for case in (case for case in cases if case[column.name] is True):
            case[column.name] = values[0]
        cases[:] = [case for case in cases if case[column.name] in (None, *values)] or cases
    column.values = values


def is_polymorphic(table: DeclaredTable, link: ForeignKey) -> bool:
    """Whether a column beside it names the table that it refers to."""
    return _type_column(table, table.columns[link.columns[0]]) is not None


def is_plainly_named(table: DeclaredTable, link: ForeignKey, noun: str) -> bool:
    """`customer_id` or `cust_no` for a customer, but not `referred_by` or `old_customer_id`."""
    label = table.columns[link.columns[-1]].label
    stem = re.sub("_?(id|uuid|key|code|no|number|fk)$|^(id|fk)_", "", label).replace("_", "")
    whole = noun.replace(" ", "")
    stem = whole if stem == f"{whole}s" else stem
    is_short = 2 < len(stem) < 5 and bool(re.match(".*".join(map(re.escape, stem)), whole))
    is_short |= len(stem) == _ABBREVIATION and [label] == link.references
    return len(link.columns) > 1 or whole.endswith(stem) or whole.startswith(stem) or is_short


def is_from_elsewhere(column: DeclaredColumn) -> bool:
    """Whether it holds another system's identifier, as `stripe_customer_id` does."""
    return bool(re.search(_ELSEWHERE, column.label))


def is_unlinked(table: DeclaredTable, column: DeclaredColumn, noun: str) -> bool:
    """Whether it is named as another table's id, and yet refers to none."""
    stem, mark = name_of(column.label)
    is_own = [column.name] in table.unique_sets or noun.replace(" ", "").endswith("".join(stem))
    is_settled = column.values or table.link_of(column.name) or is_from_elsewhere(column)
    is_id = mark == "id" and column.kind in ("integer", "uuid", "text")
    return is_id and not (is_own or is_settled)


class _Finder:
    def __init__(
        self,
        tables: Mapping[str, DeclaredTable],
        nouns: Mapping[str, str],
        has_few_links: bool,
        is_polymorphic: bool = False,
    ) -> None:
        self._tables, self._nouns, self._is_polymorphic = tables, nouns, is_polymorphic
        self._names = Matcher(tables, nouns)
        self._has_few_links = has_few_links
        self._declared: dict[str, set[str]] = defaultdict(set)
        self._owners: dict[str, list[str]] = defaultdict(list)
        """By a column's label, the tables whose rows it identifies."""
        self._unique: dict[str, list[str]] = defaultdict(list)
        """By a column's label, the tables in which it is the key, or unique by itself."""
        for table in tables.values():
            for name in {names[0] for names in table.unique_sets if not names[1:]}:
                self._unique[table.columns[name].label].append(table.name)
            for link in (link for link in table.links if link.table != table.name):
                self._declared[table.columns[link.columns[-1]].label].add(link.table)
            for column in (c for c in table.columns.values() if self._identifies(table, c)):
                self._owners[column.label].append(table.name)

    def add(self, table: DeclaredTable, column: DeclaredColumn) -> str | None:
        if table.link_of(column.name) or column.values or column.generated:
            return None
        if column.is_serial and table.key == [column.name]:
            return None
        if (link := self._link(table, column)) is None:
            return None
        is_sentinel = column.default in ("0", "-1", "")
        if link.table == table.name and column.required and (is_sentinel or column.is_number):
            # No row is its own parent, and the column cannot be null: 0 stands for "no parent".
            is_in_key = any(column.name in names for names in table.unique_sets)
            if is_sentinel or (column.low <= 0 and not is_in_key):
                none = column.default if is_sentinel else "0"
                column.values = [int(none or 0) if column.is_number else none]
            return None
        is_one_to_one = column.required and [column.name] in table.unique_sets
        if is_one_to_one and self._reaches(link.table, table.name, one_to_one=True):
            # Neither table's rows could be made first.
            return None
        add_link(table, link, self._tables)
        if column.name not in table.tied_names and not table.is_in_case(column.name):
            column.make_optional()
        return f"{table.name}.{column.name} to {link.table}"

    def _link(self, table: DeclaredTable, column: DeclaredColumn) -> ForeignKey | None:
        for equals in self._candidates(table, column):
            keys = {name: self._key(table, column, self._tables[name]) for name in equals}
            fitting = [(name, key) for name, key in keys.items() if key]
            if fitting[1:]:
                return None
            for name, key in fitting:
                link = ForeignKey([column.name], name, [key.name])
                return link if name_of(column.label).mark == "id" else _unless_copy(table, link)
        return None

    def _key(
        self, table: DeclaredTable, column: DeclaredColumn, target: DeclaredTable
    ) -> DeclaredColumn | None:
        """The column of the target that this one would hold."""
        stem, mark = name_of(column.label)
        keys = [target.columns[name] for name in target.key]
        if keys[1:]:
            keys = [c for c in keys if c.label == "id" or self._is_own(target, c)]
        if mark != "id":
            labels = (column.label, "_".join([*stem[-1:], mark]), mark)
            named = [c for label in labels for c in target.columns.values() if c.label == label]
            named = [c for c in named if not (c.values or c.generated or target.link_of(c.name))]
            named = [c for c in named if mark or self._identifies(target, c)]
            is_by_key = self._has_few_links or not mark or any(key.label != "id" for key in keys)
            if not mark and stem[-1] == "by" and (column.length or 20) >= 20:
                named = [c for c in target.columns.values() if c.label in ("username", "user_name")]
            keys = named + (keys if is_by_key and not (named and mark) else [])
        elif target.name in (*self._owners[column.label], *self._namesakes(table, column)):
            keys = [c for c in target.columns.values() if c.label == column.label]
        else:  # a table whose key is its name may have a unique `id` too
            ids = (c for c in target.columns.values() if c.label == "id" and c not in keys)
            keys += [c for c in ids if [c.name] in target.uniques]
        if not mark and stem[-1] != "by" and column.label not in _NATURAL_KEYS:
            # A `location` with room for a name holds no short code.
            keys = [key for key in keys if (column.length or 255) <= 2 * (key.length or 255)]
        # Some applications keep a number or a UUID in a column of text.
        rest = [word for word in stem if word not in _ENDS]
        is_named = self._is_polymorphic or target.name in self._names.named(rest or stem)
        for key in keys:
            room = {"integer": 6, "uuid": 36}.get(key.kind, 999) <= (column.length or 99)
            is_as_text = column.kind == "text" and room and is_named and mark == "id"
            is_mutual = table.key == [column.name] and target.link_of(key.name)
            if (key.kind == column.kind or is_as_text) and key is not column and not is_mutual:
                return key
        return None

    def _is_own(self, table: DeclaredTable, column: DeclaredColumn) -> bool:
        """An order's `order_no` is its own number, but `book_author.author_id` is not."""
        (stem, mark), noun = name_of(column.label), self._names.words[table.name]
        if not stem or noun[-len(stem) :] != stem or table.link_of(column.name):
            return False
        ids = [name_of(table.columns[name].label) for name in table.key if name != column.name]
        others = [other.stem for other in ids if other.mark == "id"]
        if stem == noun or table.key == [column.name]:
            # A `friend_id` in (user_id, friend_id) is another user.
            return not (["user"] in others and re.fullmatch(_ROLES, stem[-1]))
        is_pair = mark == "id" and (others or self._names.named(noun[: -len(stem)]))
        return column.name in table.key and not (is_pair or self._names.named(stem))

    def _identifies(self, table: DeclaredTable, column: DeclaredColumn) -> bool:
        stem = name_of(column.label).stem
        is_unique = [column.name] in (table.key, *table.uniques) and not table.link_of(column.name)
        is_key = table.key == [column.name] and not column.prefix
        return is_unique and (column.label in _NATURAL_KEYS or bool(stem and is_key))

    def _candidates(self, table: DeclaredTable, column: DeclaredColumn) -> Iterator[list[str]]:
        """Groups of equally likely tables, the likeliest first."""
        (stem, mark), kind = name_of(column.label), _type_column(table, column)
        is_account = column.is_named("user_?name") and _has_password(table)
        if column.label in _NATURAL_KEYS and not (is_account or self._identifies(table, column)):
            owners, is_login = self._owners[column.label], column.is_named("user_?name")
            yield [name for name in owners if not is_login or name in self._people("user")]
        if not stem or (self._is_own(table, column) and (mark or column.name in table.key)):
            return
        if column.prefix and (mark == "id" or self._has_few_links):
            whole = name_of(column.prefix + column.label).stem
            yield [name for name in self._names.named(whole) if name != table.name]
        # `prj_id` is the key of one table, however little it looks like that table's name.
        short = re.search(f"(^|_)([a-z]{{{_ABBREVIATION}}}_id)$", column.label)
        if short and not (kind or self._names.named(stem[-1:])):
            yield [name for name in self._owners[short[2]] if name != table.name]
        ranked = self._names.ranked(table, column, stem)
        plain = [(m, name) for m, name in ranked if m[:3] == (True, len(stem), True)]
        if mark == "id" or (table.key != [column.name] and (mark or self._has_few_links)):
            is_common = re.fullmatch(_NO_REFERENCES, column.label)
            yield from [] if is_common else _groups(plain)
        if table.key == [column.name] or is_from_elsewhere(column):
            return
        if kind:
            yield from ([name] for name in self._typed(table, column, kind))
            return
        yield self._namesakes(table, column)
        yield from self._by_name(table, column, ranked)
        yield from ([name] for name in self._by_role(table, column))
        if mark == "id" or (mark and self._has_few_links):
            loose = [(m, name) for m, name in ranked if not m.is_spelled_out]
            yield from _groups([(m, name) for m, name in loose if mark == "id" or m.is_whole_noun])

    def _namesakes(self, table: DeclaredTable, column: DeclaredColumn) -> list[str]:
        """The one other table whose own key, or own unique column, has just this name."""
        (stem, mark), holders = name_of(column.label), self._unique[column.label]
        if mark != "id" or len(holders) != 1 or table.name in holders or self._names.named(stem):
            return []
        # Each table may mean another thing by a `type_id`, a `parent_id` or an `owner_id`.
        vague = "|".join([*COMMON_HEADS, *_ENDS, _ANYTHING, _PARENT, _SAME_TABLE, _ROLES])
        if re.fullmatch(vague, " ".join(stem)) or self._declared[column.label] - {*holders}:
            return []
        target = self._tables[holders[0]]
        theirs = next(c for c in target.columns.values() if c.label == column.label)
        is_key = target.key == [theirs.name] and not theirs.prefix
        is_own = is_key or (stem[1:] and stem[-1] in self._names.words[target.name])
        # Beside `forum_topics (id)`, the key of `forum_polls (topic_id)` is itself a reference.
        rivals = (self._tables[name] for _, name in self._names.ranked(target, theirs, stem))
        is_borrowed = not theirs.is_serial and any(
            [rival.columns[name].label for name in rival.key] == ["id"] for rival in rivals
        )
        return holders if is_own and not (is_borrowed or target.link_of(theirs.name)) else []

    def _by_name(
        self, table: DeclaredTable, column: DeclaredColumn, ranked: list[tuple[Match, str]]
    ) -> Iterator[list[str]]:
        stem, mark = name_of(column.label)
        is_parent = re.fullmatch(_PARENT, column.label) and not table.find("hostname")
        if is_parent and not re.search("process|job|worker", table.name):
            owners = [name for name in self._owners[column.label] if self._nouns[name][0] == "p"]
            yield owners or [table.name]
        if mark == "id" and stem[-1] in _ENDS:
            # Both ends of an issue relation are issues.
            own = self._names.words[table.name][:-1]
            yield from _groups(self._names.ranked(table, column, own)[:1] if own else [])
        is_plain = ranked and (ranked[0][0].is_whole_noun or ranked[0][0].is_in_own_name)
        is_vague = len(stem) == 1 and stem[0] in COMMON_HEADS
        if mark == "id" and len(self._declared[column.label]) == 1 and not (is_plain or is_vague):
            yield list(self._declared[column.label] - {table.name})
        owners = [name for name in self._owners[column.label] if name != table.name]
        for match, names in groupby(ranked, key=lambda found: found[0]):
            # A number or a code says less than an id: `status_code` is no reference to statuses.
            is_sure = match.is_whole_noun and (self._has_few_links or stem[0] in _ENDS)
            found = [
                name
                for _, name in names
                if mark == "id" or (mark and (is_sure or self._has_own(name, column)))
            ]
            is_short = match.is_whole_noun and mark == "id" and not is_a(stem[-1], _ROLES)
            yield found if match.is_spelled_out or is_short else []
        if mark == "id" or (self._has_few_links and "_" in column.label):
            yield [name for name in owners if self._nouns[name][0] == stem[0][0]]
            yield owners if self._has_few_links else []

    def _has_own(self, name: str, column: DeclaredColumn) -> bool:
        table = self._tables[name]
        found = table.find(column.name)
        return found is not None and self._is_own(table, found)

    def _by_role(self, table: DeclaredTable, column: DeclaredColumn) -> Iterator[str]:
        stem, mark = name_of(column.label)
        if stem[-1] == "u" and column.kind == "integer":
            stem = ["user"]
        phrase = " ".join(stem)
        is_by = re.search("(ed|en|made|sent) by$|(assigned|report) to$", phrase)
        if not (
            mark == "id"
            or (not mark and (is_by or (self._has_few_links and column.kind != "text")))
        ):
            return
        if is_a(phrase, _SUPERIORS) and is_a(self._nouns[table.name], vocabulary.PEOPLE):
            yield table.name
        is_singular = stem[-1] != "by" and "per" not in stem and column.label.endswith(stem[-1])
        is_bare_role = is_singular and (not stem[1:] or stem[0] in _ENDS or stem[-1] == "user")
        is_bare_role &= column.high > 255  # A tiny `admin` is a flag.
        if is_a(phrase, _ROLES) and (mark or is_by or is_bare_role):
            is_foreign = column.kind == "text" and stem[1:] and stem[-1] == "user"
            yield from [] if is_foreign else self._people(phrase)
        elif mark and re.fullmatch(f"(in )?({_SAME_TABLE})( to| of| into)?", phrase):
            is_fit = stem != ["thread"] or is_a(self._nouns[table.name], "message|post|comment")
            yield from [table.name] if is_fit and column.is_number and not column.required else []

    def _people(self, role: str) -> list[str]:
        def named(*groups: str) -> list[str]:
            return [n for g in groups for n, noun in self._nouns.items() if re.fullmatch(g, noun)]

        # Whatever their table is called: `sys_user`, or `accounts` with a password.
        accounts = [
            name
            for name, noun in self._names.words.items()
            if not self._names.named(noun[:-1])
            if noun[-1] == "user"
            or (_has_password(self._tables[name]) and _ACCOUNTS.intersection(noun))
        ]
        accounts.sort(key=lambda name: (not _has_password(self._tables[name]), len(name)))
        users, staff = self._names.named(["user"]) + accounts, named(vocabulary.STAFF)
        first = staff + users if is_a(role, _WORKERS) else users + staff
        return first + named(vocabulary.ACTORS, vocabulary.PEOPLE)

    def _typed(
        self, table: DeclaredTable, column: DeclaredColumn, kind: DeclaredColumn
    ) -> Iterator[str]:
        """For `item_type` with `item_id`: the tables that there is evidence for."""
        for value in filter(None, [kind.default, *(kind.values or [])]):
            yield from self.tables_named(value)
        if kind.values:
            return
        if is_a(role := " ".join(name_of(column.label).stem), _ROLES):
            yield from self._people(role)
        # Posts with a `comments_count` have comments.
        count = [self._names.words[table.name][-1], "count"]
        for name, other in self._tables.items():
            is_counted = any(singular_words(c.label) == count for c in other.columns.values())
            is_linked = any(link.table == name for link in table.links)
            if is_counted and not (is_linked or self._reaches(name, table.name)):
                yield name

    def tables_named(self, value: object) -> list[str]:
        return self._names.named(singular_words(str(value)))

    def _reaches(self, start: str, goal: str, one_to_one: bool = False) -> bool:
        found = [start]
        for table in (self._tables[name] for name in found):
            links = (k for k in table.links if not one_to_one or k.columns in table.unique_sets)
            found += {link.table for link in links} - set(found)
        return goal in found


def _has_password(table: DeclaredTable) -> bool:
    return any(c.is_named("(pass(wd|word)?|pwd)(_?hash|_digest)?$") for c in table.columns.values())


def _groups(ranked: list[tuple[Match, str]]) -> Iterator[list[str]]:
    return ([name for _, name in group] for _, group in groupby(ranked, lambda found: found[0]))


def _unless_copy(table: DeclaredTable, link: ForeignKey) -> ForeignKey | None:
    """Beside `item_id`, an `item_code` is a copy. If it is unique, the two are one reference."""
    label = table.columns[link.columns[0]].label
    for other in (other for other in table.links if other.table == link.table):
        theirs = table.columns[other.columns[0]].label
        if label not in _NATURAL_KEYS and name_of(theirs).stem != name_of(label).stem:
            continue
        if link.columns not in table.unique_sets or other.references == link.references:
            return None
        table.links.remove(other)
        references = [*(other.references or []), *(link.references or [])]
        return ForeignKey(other.columns + link.columns, link.table, references)
    return link


def _type_column(table: DeclaredTable, column: DeclaredColumn) -> DeclaredColumn | None:
    """The `item_type` beside an `item_id`."""
    if not (column.label.endswith("_id") and _may_be_polymorphic(column, "")):
        return None
    labels = [column.label.removesuffix("id") + end for end in ("type", "table", "class")]
    labels += [column.label[:-3]] if re.fullmatch(f"({_ANYTHING}|model)_id", column.label) else []
    labels += ["type"] if column.label in ("object_id", "entity_id", "record_id") else []
    found = (c for label in labels for c in table.columns.values() if c.label == label)
    return next(
        (c for c in found if c.kind == "text" and not (c.matches or table.link_of(c.name))), None
    )


def _may_be_polymorphic(column: DeclaredColumn, target_noun: str) -> bool:
    """Beside `account_id`, `account_type` is the sort of account, and names no table."""
    stem = column.label.removesuffix("_id").rpartition("_")[2]
    general = (
        "subject|target|source|member|model|fk|ref|reference|rel|parent|context|container|operand|"
        "notifier|[a-z]{3,}(able|ed)"
    )
    is_general = re.fullmatch(f"{_ANYTHING}|{general}|(?!user|staff|admin)({_ROLES})", stem)
    return bool(is_general) and not target_noun.endswith(stem)
