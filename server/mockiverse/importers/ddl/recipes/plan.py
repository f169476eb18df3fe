"""What has been decided about a table's rows, and how its recipe spells the names in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mockiverse.core.english import plural_of, relation_name
from mockiverse.core.names import settle_clashes, slug
from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import Role
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes.vocabulary import CONSTANTS, PEOPLE, SURELY_PEOPLE, is_a
from mockiverse.importers.ddl.reference_names import (
    ROLES,
    is_plainly_named,
    is_polymorphic,
    stands_for,
)

_KEYWORDS = {"none", "true", "false", "and", "or", "not", "in", "is", "if", "else"}


class Made(NamedTuple):
    """A column's expression and role, and what to call it if its name says too little."""

    make: str | None
    role: Role = "detail"
    phrase: str | None = None


class Status(NamedTuple):
    """An expression for a row's status, and the word that each of its values stands for."""

    value: str
    words: dict[Any, str]


@dataclass(eq=False)
class Plan:
    """The decisions made so far about one table's rows."""

    table: DeclaredTable
    plans: Mapping[str, "Plan"]
    """The plans of all tables, with parents before children unless there is a cycle."""
    constants: dict[str, Any]
    nouns: Mapping[str, str]
    """The noun of each table."""
    place: int
    """Its position in `plans`."""
    is_tenant: bool = False
    size: int = 0
    """About how many rows, at scale 1. It is 0 until the table is laid out."""
    is_event: bool = False
    is_timeless: bool = False
    """Caches the finding that none of its ancestors has a date."""
    is_sorted: bool = False
    """Another table refers to the first or the last of its rows."""
    each: ForeignKey | None = None
    """If set, `count` rows are made for each row that this refers to."""
    count: str = ""
    listed: dict[str, list[Any]] = field(default_factory=dict)
    """Columns whose values are written out, row by row."""
    counted: dict[str, str] = field(default_factory=dict)
    """Columns that must be unique, and the row counter (`n` or `nth`) that makes them so."""
    redrawn: dict[str, list[str]] = field(default_factory=dict)
    """Columns that are drawn again until they are unique, together with the listed columns."""
    in_turn: list[ForeignKey] = field(default_factory=list)
    """References that give each row a different target."""
    place_level: str | None = None
    """For a list of places: city, region or country."""
    let: dict[str, str] = field(default_factory=dict)
    nulls: dict[str, float] = field(default_factory=dict)
    """The share of nulls in each column that may have any. A share of 1 means always null."""
    shared: dict[str, str] = field(default_factory=dict)
    """Columns, such as a currency, that hold a scope which has no table."""
    scopes: dict[str, ForeignKey | DeclaredColumn] = field(default_factory=dict)
    """What every row belongs to, and the reference or the column that says which."""
    statuses: list[Status] = field(default_factory=list)
    """Its status columns, with the main one first."""
    filled_when: dict[str, str] = field(default_factory=dict)
    """Columns that are null unless a condition holds."""
    made: dict[str, Made] = field(default_factory=dict)
    """Columns whose values follow from other columns or rows."""
    relations: dict[str, ForeignKey] = field(init=False)
    noun: str = field(init=False)

    def __post_init__(self) -> None:
        self.noun = self.nouns[self.table.name]
        links = {f"{' '.join(link.columns)} {link.table}": link for link in self.table.links}
        wanted = {k: slug(self._relation_name(v)) for k, v in links.items()}
        self.relations = {name: links[label] for label, name in settle_clashes(wanted).items()}

    def _relation_name(self, link: ForeignKey) -> str:
        """Such as `department` for `dept_id`, or the target's noun for `object_id`."""
        noun = self.nouns[link.table]
        name = relation_name(self._labels(link), noun)
        head, _, last = name.rpartition("_")
        if last == plural_of(one := noun.split()[-1]):
            # `master_categories_id` is one category.
            name = f"{head}_{one}".lstrip("_")
        if name.endswith("_by"):
            # `closed_by` becomes `closing_agent`, which reads better in a question.
            return f"{re.sub('ed_by$', 'ing', name.replace('ied_by', 'ying'))}_{noun}"
        if name.endswith("ed") and is_a(noun, PEOPLE):
            return f"{name}_{noun}"  # `followed_id`
        if name.split("_")[-1] == "pid" and link.table == self.table.name:
            return "parent"
        alike = (other for other in self.table.links if other.table == link.table)
        others = [relation_name(self._labels(other), noun) for other in alike]
        if sum(other.endswith(f"_{name}") for other in others) > 1 and is_a(noun, PEOPLE):
            # Beside a `from_user` and a `to_user`, "the user" could be either.
            return f"owning_{name}"
        if name in ("uid", "username", "sku"):
            return noun
        is_short = name not in noun.split() and is_plainly_named(self.table, link, noun)
        is_only = sum(other.table == link.table for other in self.table.links) == 1
        is_short &= is_only or len(name) == 3
        if is_short or (is_only and is_polymorphic(self.table, link)):
            return noun
        *start, end = name.split("_")
        if end in noun.split() or is_a(name.replace("_", " "), f"{ROLES}|{PEOPLE}|parent|child"):
            return name
        # Any other word may be no noun, as in `user_id_create`, so the target's is added.
        return "_".join([*start, one] if stands_for(end, one) else [name, one])

    def _labels(self, link: ForeignKey) -> list[str]:
        """Its columns' names with the role first: `person_id_creator` is the creator."""
        labels = (self.table.columns[name].label for name in link.columns)
        return [re.sub(".+_id_(?=[a-z]{5})|(?<=user)id$", "", label) or "id" for label in labels]

    def is_a(self, nouns: str) -> bool:
        return is_a(self.noun, nouns)

    def has_column(self, pattern: str) -> bool:
        return any(column.is_named(pattern) for column in self.table.columns.values())

    @property
    def is_person(self) -> bool:
        """An agent, a client or a driver may be software, so its columns must confirm it."""
        has_contact = self.has_column("e_?mail|phone|birth[a-z]*|gender|first_?name|last_?name")
        return self.is_a(PEOPLE) and (has_contact or bool(re.fullmatch(SURELY_PEOPLE, self.noun)))

    def is_earlier(self, link: ForeignKey) -> bool:
        """Whether its target's rows can be made without this table's."""
        return self.plans[link.table].place < self.place

    @property
    def parents(self) -> list[tuple[ForeignKey, "Plan"]]:
        """The earlier tables that it refers to."""
        return [(k, self.plans[k.table]) for k in self.relations.values() if self.is_earlier(k)]

    def is_free(self, column: DeclaredColumn) -> bool:
        """Whether it is unconstrained, and has not been given an expression yet."""
        return column.name not in self.made and self.is_unconstrained(column)

    def is_unconstrained(self, column: DeclaredColumn) -> bool:
        """Whether no constraint, apart from its bounds, limits its value."""
        name, table = column.name, self.table
        is_unique = any(name in names for names in (self.listed, self.counted, self.redrawn))
        is_tied = table.link_of(name) or table.is_in_case(name) or table.is_ordered(column)
        return not (is_unique or is_tied or column.formula or column.above)

    def relation(self, link: ForeignKey) -> str:
        return next(name for name, found in self.relations.items() if found is link)

    def may_be_null(self, column: str) -> bool:
        return column in self.nulls or column in self.filled_when or self.table.is_in_case(column)

    def is_filled(self, link: ForeignKey) -> bool:
        return not any(map(self.may_be_null, link.columns))

    def is_needed(self, link: ForeignKey) -> bool:
        """Whether a constraint may require a value."""
        columns = (self.table.columns[name] for name in link.columns)
        return any(c.required or self.table.is_in_case(c.name) for c in columns)

    def is_unique(self, link: ForeignKey) -> bool:
        return link in self.in_turn or self.redrawn.get(link.columns[0]) == []

    def value(self, column: DeclaredColumn | str) -> str:
        name = column if isinstance(column, str) else self.source(column)
        return name if is_plain(name) else f"{self.special('row')}[{name!r}]"

    def source(self, column: DeclaredColumn) -> str:
        """Its name, or for a time that is stored as a number, that of the time itself in `let`."""
        return self.free(f"{column.label}_moment") if column.epoch else column.name

    def parent(self, link: ForeignKey) -> str:
        """The row referred to. A column hides a relation of the same name."""
        name = self.relation(link)
        if is_plain(name) and name not in self.table.columns:
            return name
        keys = zip(link.references or [], map(self.value, link.columns), strict=True)
        return f"{rows_of(link.table, dict(keys))}[0]"

    def unless_null(self, link: ForeignKey, value: str, otherwise: str) -> str:
        """Guards an expression that reads the parent row, in case the reference is null."""
        if self.is_filled(link):
            return value
        test = " and ".join(
            f"{self.value(c)} is not none" for c in link.columns if self.may_be_null(c)
        )
        return f"({value} if {test} else {otherwise})"

    def siblings(self, link: ForeignKey) -> str:
        """The rows of this table that refer to the same row."""
        return rows_of(self.table.name, {name: self.value(name) for name in link.columns})

    def children(self, child: "Plan", link: ForeignKey) -> str:
        keys = zip(link.columns, map(self.value, link.references or []), strict=True)
        return rows_of(child.table.name, dict(keys))

    def special(self, name: str) -> str:
        return f"_{name}" if name in self.table.columns or name in self.relations else name

    def local(self, name: str, expression: str) -> str:
        """A name from `let`, which is defined on its first use."""
        name = self.free(name)
        self.let.setdefault(name, expression)
        return name

    def shared_draw(self, column: DeclaredColumn, draw: str) -> str:
        """A name from `let`, by which columns with the same draw get the same value."""
        name = next((name for name, known in self.let.items() if known == draw), None)
        return name or self.local(f"drawn_{slug(column.label)}_{len(self.let)}", draw)

    def free(self, name: str) -> str:
        while name in self.table.columns or name in self.relations:
            name += "_"
        return name

    def constant(self, name: str) -> str:
        self.constants[self.free(name)] = CONSTANTS[name]
        return self.free(name)


def is_plain(name: str) -> bool:
    return name.isidentifier() and name.isascii() and name.lower() not in _KEYWORDS


def field_of(row: str, name: str) -> str:
    return f"{row}.{name}" if is_plain(name) else f"{row}[{name!r}]"


def rows_of(table: str, having: Mapping[str, str] | None = None) -> str:
    tests = [f"{name}={value}" for name, value in (having or {}).items()]
    if having and not all(map(is_plain, having)):
        tests = ["**{" + ", ".join(f"{name!r}: {value}" for name, value in having.items()) + "}"]
    return f"rows({', '.join([repr(table), *tests])})"


def number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")
