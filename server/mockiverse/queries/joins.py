"""The FROM clause of a query, grown as its fields are used."""

from mockiverse.core.sqlite import qualified, quote
from mockiverse.domains.schema import Column, Hop, Table
from mockiverse.queries.model import Field, Part, Path

_PARTS: dict[Part, str] = {
    "year": "CAST(substr({}, 1, 4) AS INTEGER)",
    "month": "substr({}, 1, 7)",
    "month_of_year": "CAST(substr({}, 6, 2) AS INTEGER)",
    "magnitude": "abs({})",
}


class Joins:
    """Gives SQL for fields, and records the joins that they need. `str()` is the FROM clause."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._aliases: dict[Path, str] = {(): table.name}
        self._required: set[Path] = set()

    def values(self, field: Field, *, optional: bool = False) -> list[str]:
        """SQL for each of a field's columns. An `optional` field drops no row that lacks it."""
        columns = field.columns
        if field.joins != field.path:
            columns = tuple(ours for ours, _ in field.path[-1].pairs)
        stored = self.stored(field.joins, columns, optional=optional)
        return [_PARTS[field.part].format(stored[0])] if field.part else stored

    def comparable(self, field: Field, *, optional: bool = False) -> list[str]:
        """Like `values`, but with null for the stray text in a column of numbers."""
        values = self.values(field, optional=optional)
        if not field.column.needs_cast or len(values) > 1:
            return values
        # The comparison gives the stored value numeric affinity, so only a number is equal.
        number = f"CAST({values[0]} AS NUMERIC)"
        return [f"CASE WHEN {number} = {values[0]} THEN {number} END"]

    def stored(
        self, path: Path, columns: tuple[Column, ...], *, optional: bool = False
    ) -> list[str]:
        for length in range(1, len(path) + 1):
            if path[:length] not in self._aliases:
                self._aliases[path[:length]] = self._new_alias(path[:length])
            if not optional:
                self._required.add(path[:length])
        return [qualified(self._aliases[path], column.name) for column in columns]

    def has_child(self, down: Hop, inner: "Joins", tests: str) -> str:
        """A test that some row of `inner`, the table that `down` leads to, passes `tests`."""
        ours, theirs = zip(*down.pairs, strict=True)
        outer = ", ".join(self.stored((), ours))
        outer = f"({outer})" if len(ours) > 1 else outer
        return f"{outer} IN (SELECT {', '.join(inner.stored((), theirs))} {inner} WHERE {tests})"

    def _new_alias(self, path: Path) -> str:
        hop = path[-1]
        alias = hop.target.name if hop.term == hop.target.noun else hop.name
        while alias.lower() in map(str.lower, self._aliases.values()):
            alias += "_2"
        return alias

    def __str__(self) -> str:
        clauses = [f"FROM {quote(self._table.name)}"]
        for path, alias in list(self._aliases.items())[1:]:
            hop, source = path[-1], self._aliases[path[:-1]]
            table = quote(hop.target.name)
            named = table if alias == hop.target.name else f"{table} AS {quote(alias)}"
            on = " AND ".join(
                f"{qualified(alias, theirs.name)} = {qualified(source, ours.name)}"
                for ours, theirs in hop.pairs
            )
            clauses.append(f"{'JOIN' if path in self._required else 'LEFT JOIN'} {named} ON {on}")
        return " ".join(clauses)
