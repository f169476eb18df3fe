"""A universe: the table or join that a chain starts from, and the names of its columns.

Each name in a universe's id is looked for from the table joined last back to the first. A table's
name will do where only one relation leads to it, in either direction. Rows come in the order in
which SQLite gives them.

One table's columns keep their names. In a join, each gets its table's name as a prefix, as in
`teams_team_name`, with `teams_1_` for a table's second use. After the prefix, spaces, slashes and
hyphens become underscores, and round brackets are dropped.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mockiverse.core import limits
from mockiverse.core.errors import ToolError
from mockiverse.core.names import hint, listing, settle_clashes
from mockiverse.core.sqlite import qualified, quote
from mockiverse.core.values import JsonObject, show
from mockiverse.domains.schema import Column, Hop, Schema, Table


@dataclass(frozen=True)
class UniverseSource:
    """One table of a universe, with its alias in the join."""

    alias: str
    table: str
    prefix: str | None = None
    """What its columns' names start with. With None they keep their own spelling too."""


@dataclass(frozen=True)
class Join:
    """One join condition. It adds whichever of its two aliases is not joined yet."""

    left: str
    left_columns: tuple[str, ...]
    right: str
    right_columns: tuple[str, ...]
    kind: Literal["inner", "left"] = "inner"


@dataclass(frozen=True)
class Universe:
    """The tables that a chain starts from, and how they are joined."""

    sources: tuple[UniverseSource, ...]
    joins: tuple[Join, ...] = ()
    version: str = ""
    """Which of a run's changes its rows have. See `RunData.version_of`."""

    def to_record(self) -> JsonObject:
        parts = {"sources": self.sources, "joins": self.joins}
        record = {name: tuple(dict(vars(p)) for p in each) for name, each in parts.items()}
        return {**record, "version": self.version} if self.version else record

    @classmethod
    def from_record(cls, record: JsonObject) -> "Universe":
        joins = [
            {key: tuple(value) if key.endswith("columns") else value for key, value in join.items()}
            for join in record["joins"]
        ]
        sources = tuple(UniverseSource(**source) for source in record["sources"])
        joined = tuple(Join(**join) for join in joins)  # type: ignore[arg-type]
        return cls(sources, joined, record.get("version", ""))

    def columns(self, schema: Schema) -> dict[str, tuple[UniverseSource, Column]]:
        """The visible columns by name, in the order of the sources."""
        found = {
            f"{source.prefix}.{column.name}": (source, column)
            for source in self.sources
            for column in _table(schema, source.table).columns.values()
        }
        names = settle_clashes({key: _column_name(s.prefix, c) for key, (s, c) in found.items()})
        return {names[key]: pair for key, pair in found.items()}

    def to_sql(self, schema: Schema, only: Sequence[tuple[str, str]] = ()) -> str:
        """There is no ORDER BY: rows come as SQLite finds them, which is VAKRA's order too."""
        columns = only or self.stored_names(schema)
        return f"SELECT {', '.join(qualified(*column) for column in columns)} {self.from_clause()}"

    def stored_names(self, schema: Schema) -> list[tuple[str, str]]:
        """Each column's alias, and its name in the database."""
        return [(source.alias, column.name) for source, column in self.columns(schema).values()]

    def from_clause(self) -> str:
        tables = {s.alias: f"{quote(s.table)} AS {quote(s.alias)}" for s in self.sources}
        joined = [self.sources[0].alias]
        clauses = [f"FROM {tables[joined[0]]}"]
        for join in self.joins:
            on = " AND ".join(
                f"{qualified(join.left, left)} = {qualified(join.right, right)}"
                for left, right in zip(join.left_columns, join.right_columns, strict=True)
            )
            new = next((alias for alias in (join.left, join.right) if alias not in joined), None)
            if new is None:
                clauses.append(f"AND {on}")
            else:
                joined.append(new)
                clauses.append(f"{join.kind.upper()} JOIN {tables[new]} ON {on}")
        return " ".join(clauses)


def safe_name(name: str) -> str:
    """A column's name as VAKRA spells it."""
    return name.strip().translate(str.maketrans(" /-", "___", "()"))


def _column_name(prefix: str | None, column: Column) -> str:
    if prefix is None:
        return column.name
    return f"{prefix}_{safe_name(column.name)}" if prefix else safe_name(column.name)


def _prefix(table: Table, copy: int) -> str:
    return f"{table.name}_{copy}" if copy else table.name


def possible_columns(schema: Schema) -> list[str]:
    """The names that columns have alone, in a join, and where relations bring a table in twice."""
    alone = [name for table in schema.tables.values() for name in table.columns]
    joined = {}
    for table in schema.tables.values():
        referrers = Counter(hop.target for hop in table.children)
        copies = max((n + (other is table) for other, n in referrers.items()), default=1)
        for copy in range(copies if table.parents or table.children else 0):
            for column in table.columns.values():
                prefix = _prefix(table, copy)
                joined[f"{prefix}.{column.name}"] = _column_name(prefix, column)
    return list(dict.fromkeys([*alone, *joined.values(), *settle_clashes(joined).values()]))


def parse_universe(schema: Schema, text: str) -> Universe:
    """Read `superhero,eye_colour,hair_colour`: a table, then the relations to follow."""
    first, *steps = [text] if text in schema.tables else map(str.strip, text.split(","))
    if len(steps) >= limits.UNIVERSE_TABLES:
        raise ToolError("too_large", f"A universe joins at most {limits.UNIVERSE_TABLES} tables.")
    tables = [_table(schema, first)]
    followed: set[tuple[int, Hop]] = set()
    hops: list[tuple[int, Hop]] = []
    for step in filter(None, steps):
        place, hop = _find_hop(tables, followed, step)
        followed |= {(place, hop), (len(tables), hop.back)}
        hops.append((place, hop))
        tables.append(hop.target)
    return universe_along(tables[0], hops)


def universe_along(first: Table, hops: list[tuple[int, Hop]]) -> Universe:
    """A table, joined along each hop from the source at that place."""
    tables = [first, *(hop.target for _, hop in hops)]
    sources = [
        UniverseSource(
            f"T{n + 1}", table.name, _prefix(table, tables[:n].count(table)) if hops else None
        )
        for n, table in enumerate(tables)
    ]
    joins = []
    for source, (place, hop) in zip(sources[1:], hops, strict=True):
        ours, theirs = (tuple(c.name for c in side) for side in zip(*hop.pairs, strict=True))
        joins.append(Join(sources[place].alias, ours, source.alias, theirs))
    return Universe(tuple(sources), tuple(joins))


def _table(schema: Schema, name: str) -> Table:
    folded = {known.lower(): table for known, table in schema.tables.items()}
    table = schema.tables.get(name) or folded.get(name.lower())
    if table is None:
        known = hint(name, schema.tables, "tables")
        raise ToolError("invalid_argument", f"There is no table {show(name)}. {known}")
    return table


def _find_hop(tables: list[Table], followed: set[tuple[int, Hop]], step: str) -> tuple[int, Hop]:
    """Look from the table joined last back to the first."""
    choices = []
    for place in reversed(range(len(tables))):
        hops = [*tables[place].parents, *tables[place].children]
        hops = [hop for hop in hops if (place, hop) not in followed]
        named = [hop for hop in hops if hop.name.lower() == step.lower()]
        found = named[:1] or [hop for hop in hops if hop.target.name.lower() == step.lower()]
        if len(found) > 1:
            names = listing([hop.name for hop in found], "or")
            message = f"Several relations lead to {found[0].target.name}. Name one: {names}."
            raise ToolError("invalid_argument", message)
        if found:
            return place, found[0]
        choices += [hop.name for hop in hops]
    known = hint(step, dict.fromkeys(choices), "relations that can be followed")
    raise ToolError("invalid_argument", f"There is no relation {show(step)} to follow. {known}")


def describe_universes(schema: Schema) -> str:
    """Each table with its relations: `superhero (eye_colour, hair_colour); colour`."""
    return "; ".join(
        f"{table.name} ({', '.join(hop.name for hop in table.parents)})"
        if table.parents
        else table.name
        for table in schema.tables.values()
    )
