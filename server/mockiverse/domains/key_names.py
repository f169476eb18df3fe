"""Suggests undeclared keys and relations from names. The caller checks them against the rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from mockiverse.core.english import noun_of
from mockiverse.core.names import words

_KEY_WORDS = {"id", "key", "code", "no", "nr", "num", "number", "ref", "uuid", "fk", "sku"}
_SHORT_FORMS = {"dept": "department", "acct": "account", "mgr": "manager", "txn": "transaction"}
_HIERARCHY_WORDS = {"parent", "manager", "supervisor", "boss", "reportsto"}
_WORKERS = {"rep", "agent", "owner", "assignee", "by", "author", "salesperson", "assignedto"}
# The likeliest first.
_STAFF = ("employee", "staffmember", "salesrep", "agent", "user", "person")
_CUSTOMERS = ("customer", "client", "buyer", "shopper", "user", "member", "subscriber", "guest")


def likely_keys(table: str, columns: Sequence[str]) -> Iterator[list[str]]:
    """`id` or `order_id` anywhere; else a first column such as `sku`; else two such together."""
    noun = words(noun_of(table))
    usual = {"id", f"{''.join(noun)}id", f"{''.join(noun[-1:])}id"}
    yield from ([name] for name in columns if "".join(words(name)) in usual)
    leading = [name for name in columns[:2] if _KEY_WORDS.intersection(words(name)[-1:])]
    if leading[:1] == list(columns[:1]):
        stem = "".join(_stem(leading[0]))
        # `customer_id` is not the key of a table of orders, even if its values are unique so far.
        if "".join(noun).startswith(stem) or words(leading[0])[-1] != "id":
            yield leading[:1]
        if len(leading) == 2:
            yield leading


class NameMatcher:
    """Gives the tables that a column may refer to, the likeliest first."""

    def __init__(
        self, keys: Mapping[str, Sequence[str]], nouns: Mapping[str, str] | None = None
    ) -> None:
        """A table is known by its whole name, and also by its noun if that is shorter."""
        self._by_noun: dict[str, list[str]] = defaultdict(list)
        self._by_last_word: dict[str, list[str]] = defaultdict(list)
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._keyed = {table for table, key in keys.items() if len(key) == 1}
        for table in (table for table in keys if table in self._keyed):
            noun, key = words(noun_of(table)), words(keys[table][0])
            self._by_noun["".join(noun)].append(table)
            if nouns and (short := words(nouns[table])) != noun:
                self._by_noun["".join(short)].append(table)
            self._by_last_word["".join(noun[-1:])].append(table)
            if key not in (["id"], ["key"], ["code"], ["no"], ["number"], ["uuid"]):
                self._by_key["".join(key)].append(table)

    def plainly(self, table: str, column: str) -> list[str]:
        """`customer_id`, where there is a table of customers."""
        name = "".join(words(column))
        found = self._by_noun.get(name.removesuffix("id"), []) if name.endswith("id") else []
        return [target for target in found if target != table]

    def loosely(self, table: str, column: str) -> Iterator[str]:
        parts, stem = words(column), _stem(column)
        yield from (t for t in self._by_key.get("".join(parts), []) if t != table)
        is_marked, last = len(stem) < len(parts), {*stem[-1:], "".join(stem[-2:])}
        if not stem:
            return
        if (
            last & _HIERARCHY_WORDS
            and table in self._keyed
            and not self._has_staff_elsewhere(table, stem)
        ):
            yield table
        # `billing_address_id`, and `customer` or `customer_no`.
        for start in range(len(stem) if is_marked else 1):
            found = self._by_noun.get("".join(stem[start:]), [])
            yield from (target for target in found if start or target != table)
        if last & (_WORKERS | _HIERARCHY_WORDS - {"parent"}):
            yield from (target for noun in _STAFF for target in self._by_noun.get(noun, []))
        if is_marked:
            # `category_id` for product categories, and `cust_id`, if they can mean only one.
            shortened = [n for n in self._by_noun if len(stem[-1]) > 2 and n.startswith(stem[-1])]
            for found in (
                self._by_last_word.get(stem[-1], []),
                [target for noun in shortened for target in self._by_noun[noun]],
            ):
                yield from found if len(found) == 1 and found != [table] else ()

    def by_synonym(self, column: str) -> list[str]:
        """The tables that `user_id` may mean, where the people have another name."""
        stem = _stem(column)
        if not is_reference(column) or not stem or stem[-1] in self._by_noun:
            return []
        nouns = [noun for group in (_CUSTOMERS, _STAFF) if stem[-1] in group for noun in group]
        return [table for noun in dict.fromkeys(nouns) for table in self._by_noun.get(noun, [])]

    def _has_staff_elsewhere(self, table: str, stem: list[str]) -> bool:
        """Whether the managers are in another table: `stores.manager_id` is not a store."""
        is_staff = any(table in self._by_noun.get(noun, []) for noun in _STAFF)
        return stem[-1] != "parent" and not is_staff


def is_reference(column: str) -> bool:
    """Whether its name says that it holds the key of something, as `user_id` does."""
    stem = _stem(column)
    return bool(stem) and stem != [_SHORT_FORMS.get(part, part) for part in words(column)]


def _stem(column: str) -> list[str]:
    parts = [_SHORT_FORMS.get(part, part) for part in words(column)]
    if len(parts) == 1 and len(parts[0]) > 4 and parts[0].endswith("id"):
        parts = [parts[0][:-2], "id"]
    return [part for part in parts if part not in _KEY_WORDS]
