"""The visible schema: all that tools, previews, examples and errors may know of a database."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mockiverse.core.english import noun_of, phrase_of, plural_of
from mockiverse.core.names import settle_clashes, slug, words
from mockiverse.domains.spec import ColumnType, DomainSpec, Role, TableSpec, Wording


class Term(NamedTuple):
    """A phrase in two forms: for identifiers, and for prose."""

    slug: str
    text: str

    @classmethod
    def of(cls, text: str) -> "Term":
        return cls(slug(text), text)

    def then(self, other: "Term") -> "Term":
        """Both phrases, without saying twice the words in which they overlap."""
        return Term(_splice(self.slug, other.slug, "_"), _splice(self.text, other.text, " "))


def _splice(first: str, second: str, separator: str) -> str:
    left, right = first.split(separator), second.split(separator)
    overlap = max(n for n in range(len(right) + 1) if n == 0 or left[-n:] == right[:n])
    return separator.join([*left, *right[overlap:]])


@dataclass(eq=False)
class Column:
    """A visible column, with its type, its role and the words for it."""

    name: str
    type: ColumnType
    role: Role
    term: Term
    """What it is called beside its table's noun: an invoice's `date`."""
    full_term: Term
    """What it is called on its own: the `invoice date`."""
    unit: str | None
    description: str | None
    sparse: bool
    constant: bool
    wording: Wording

    @property
    def is_numeric(self) -> bool:
        return self.role in ("measure", "amount")

    @property
    def is_time(self) -> bool:
        return self.role in ("date", "year")

    @property
    def is_boolean(self) -> bool:
        """Whether it stores 0 and 1, which tools take as false and true."""
        return self.role == "flag" and self.type == "integer"

    @property
    def meaning(self) -> str | None:
        """Its phrase, where its name alone would not tell a reader that, as `ORDDAT` does not."""
        name, phrase = set(words(self.name)), set(words(self.term.text))
        is_plain = phrase <= name or name <= set(words(self.full_term.text))
        return None if is_plain or self.role == "id" else self.term.text

    @property
    def needs_cast(self) -> bool:
        """Whether it is meant to hold numbers, but stores text too."""
        return (self.is_numeric or self.role == "year") and self.type not in ("integer", "number")


@dataclass(eq=False)
class Table:
    """A visible table, with its columns and its relations to other tables."""

    name: str
    noun: Term
    plural: Term
    description: str | None
    columns: dict[str, Column]
    key: tuple[Column, ...]
    named_by: tuple[Column, ...]
    wording: Wording
    stays_near: bool = False
    """Whether its tools and tasks keep to its own columns and its nearest relations."""
    parents: list["Hop"] = field(default_factory=list, repr=False)
    children: list["Hop"] = field(default_factory=list, repr=False)

    @cached_property
    def identity(self) -> tuple[Column, ...]:
        """The columns by which a person would ask for a row."""
        codes = (column for column in self.columns.values() if column.role == "code")
        return self.named_by or next(((c,) for c in codes if not c.sparse), self.key)

    def with_role(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns.values() if column.role in roles]

    @property
    def has_facts(self) -> bool:
        return bool(self.with_role("category", "flag", "measure", "amount", "year", "date", "code"))

    @property
    def is_lookup(self) -> bool:
        """A list of names that other tables refer to, such as colours."""
        return (
            len(self.named_by) == 1 and bool(self.children) and not (self.parents or self.has_facts)
        )

    @property
    def is_link(self) -> bool:
        """Does nothing but pair the rows of two other tables."""
        targets = {hop.target for hop in self.parents}
        return len(targets) == len(self.parents) == 2 and not (self.named_by or self.has_facts)


@dataclass(eq=False)
class Hop:
    """A relation, followed in one direction."""

    name: str
    term: Term
    source: Table
    target: Table
    pairs: tuple[tuple[Column, Column], ...]
    to_many: bool
    sparse: bool
    wording: Wording
    is_one_to_one: bool = False
    back: "Hop" = field(init=False, repr=False)


@dataclass(frozen=True, eq=False)
class Schema:
    """The tables and columns of a domain that agents may see."""

    tables: dict[str, Table]

    @classmethod
    def visible_in(cls, spec: DomainSpec) -> "Schema":
        """Leave out what is hidden or withheld. The spec has its defaults spelled out."""
        shown = {
            name: table
            for name, table in spec.tables.items()
            if not table.hidden and any(column.visible for column in table.columns.values())
        }
        singular = {name: table.noun or noun_of(name) for name, table in shown.items()}
        nouns = _distinct(singular)
        plurals = _distinct({n: shown[n].plural or plural_of(singular[n]) for n in shown})
        tables = {name: _table(name, shown[name], nouns[name], plurals[name]) for name in shown}
        for name, table in shown.items():
            _relate(tables[name], table, tables)
            tables[name].stays_near = spec.dashboard.reach == "near"
        _qualify_columns(list(tables.values()))
        return cls(tables)


def _distinct(phrases: dict[str, str]) -> dict[str, Term]:
    """Terms that differ from one another. Where phrases clash, prose gives the original name."""
    wanted = {name: slug(phrase) for name, phrase in phrases.items()}
    return {
        name: Term(given, phrases[name] if given == wanted[name] else f'"{name}"')
        for name, given in settle_clashes(wanted).items()
    }


def _table(name: str, spec: TableSpec, noun: Term, plural: Term) -> Table:
    shown = {n: column for n, column in spec.columns.items() if column.visible}
    phrases = {n: column.phrase or phrase_of(n)[0] for n, column in shown.items()}
    short = {n: _without_noun(phrase, noun.text, name) for n, phrase in phrases.items()}
    demand = Counter(short.values())
    # Beside a `return date`, the `rental date` is more than the `date`.
    demand["date"] += sum(column.role == "date" for column in shown.values()) > 1
    terms = _distinct({n: short[n] if demand[short[n]] == 1 else phrases[n] for n in shown})
    full_terms = _distinct(phrases)
    columns = {
        n: Column(
            name=n,
            type=column.type or "mixed",
            role=column.role or "detail",
            term=terms[n],
            full_term=full_terms[n],
            unit=column.unit or phrase_of(n)[1],
            description=column.description,
            sparse=column.sparse,
            constant=column.constant,
            wording=column.wording,
        )
        for n, column in shown.items()
    }

    def all_or_none(names: list[str] | None) -> tuple[Column, ...]:
        return tuple(columns[n] for n in names) if names and set(names) <= set(columns) else ()

    key, named_by = all_or_none(spec.key), all_or_none(spec.named_by)
    return Table(name, noun, plural, spec.description, columns, key, named_by, spec.wording)


def _without_noun(phrase: str, noun: str, table: str) -> str:
    """`invoice date` in invoices is the `date`, and `power name` in superpowers the `name`."""
    parts, own = phrase.split(), noun.split()
    if parts[-1] == "id" and parts[:-1] != own:
        return phrase
    while len(parts) > 1 and (
        parts[0] in (*own, *words(table)[-1:]) or (len(parts[0]) > 3 and own[-1].endswith(parts[0]))
    ):
        parts = parts[1:]
    return phrase if parts[0] in ("of", "per") or parts[0].isdigit() else " ".join(parts)


def _relate(table: Table, spec: TableSpec, tables: dict[str, Table]) -> None:
    targets = Counter(relation.table for relation in spec.relations.values())
    for name, relation in spec.relations.items():
        target = tables.get(relation.table)
        sources, references = relation.columns or [], relation.references or []
        if not target or relation.hidden:
            continue
        is_shown = set(sources) <= set(table.columns) and set(references) <= set(target.columns)
        if not is_shown and relation.hidden is None:
            continue
        pairs = tuple(
            (_join_column(table, source), _join_column(target, reference))
            for source, reference in zip(sources, references, strict=True)
        )
        term = Term(slug(name), " ".join(words(name)) or name)
        term = target.noun if term.slug == target.noun.slug else term
        up = Hop(name, term, table, target, pairs, False, relation.sparse, relation.wording)
        needs_relation = targets[relation.table] > 1 or target is table
        down_name = f"{table.name}_by_{name}" if needs_relation else table.name
        reverse = tuple((theirs, ours) for ours, theirs in pairs)
        down = Hop(down_name, table.noun, target, table, reverse, True, relation.sparse, Wording())
        up.back, down.back = down, up
        is_unique = any(spec.columns[source].unique is True for source in sources)
        up.is_one_to_one = down.is_one_to_one = is_unique or set(sources) == set(spec.key or [])
        table.parents.append(up)
        target.children.append(down)


def _join_column(table: Table, name: str) -> Column:
    """The column for a join. A hidden one gets a placeholder, so that it is never shown."""
    if name in table.columns:
        return table.columns[name]
    term = table.noun.then(Term.of("key"))
    return Column(name, "mixed", "id", term, term, None, None, False, False, Wording())


def _qualify_columns(tables: list[Table]) -> None:
    """Put the table's noun before each phrase that is too vague, or too common, without it."""
    uses = Counter(c.full_term.slug for table in tables for c in table.columns.values())
    for table in tables:
        for column in table.columns.values():
            specific = "_" in column.full_term.slug or "_" in table.noun.slug
            if uses[column.full_term.slug] > 1 or not specific:
                column.full_term = table.noun.then(column.term)
