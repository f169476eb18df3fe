"""Translates a statement's FROM clause into a universe and the remaining conditions."""

from dataclasses import dataclass

from sqlglot import exp

from mockiverse.core import limits
from mockiverse.core.names import clip
from mockiverse.importers.sql.parsing import Names, Node, SkipError, bare, conjuncts
from mockiverse.tools.chain.universe import Join, Universe, UniverseSource


def unsupported(what: str) -> SkipError:
    return SkipError(f"SLOT and SEL cannot {what}")


def unsupported_expression(node: Node) -> SkipError:
    shown = node.transform(lambda n: exp.column(n.name) if isinstance(n, exp.Column) else n)
    return unsupported(f"work out {clip(shown.sql('sqlite'), 80)}")


@dataclass(frozen=True)
class Joined:
    """A FROM clause as a universe, and the conditions that are not joins."""

    universe: Universe
    conditions: list[Node]


def joined(select: exp.Select, names: Names) -> Joined:
    if not select.args.get("from_"):
        raise unsupported("start from no table")
    joins = select.args.get("joins") or []
    sources: dict[str, UniverseSource] = {}
    for node in (select.args["from_"].this, *(join.this for join in joins)):
        table = names.table(node.name) if isinstance(node, exp.Table) else None
        if table is None:
            raise unsupported("start from the rows of another query")
        copy = sum(source.table == table.name for source in sources.values())
        prefix = f"{table.name}_{copy}" if copy else table.name
        sources[node.alias_or_name] = UniverseSource(
            node.alias_or_name, table.name, prefix if joins else None
        )
    if len(sources) > limits.UNIVERSE_TABLES:
        raise unsupported(f"join more than {limits.UNIVERSE_TABLES} tables")

    tests, optional = list(conjuncts(select.args.get("where"))), set()
    required = list(tests)
    for join in joins:
        on, alias = list(conjuncts(join.args.get("on"))), join.this.alias_or_name
        if join.side not in ("", "LEFT") or (
            join.side and not all(alias in _joined_aliases(t) for t in on)
        ):
            raise unsupported("make that outer join")
        optional |= {alias} if join.side else set()
        required += [] if join.side else on
        tests += on
    # The nulls of an outer join fail any equality test, so such a test makes the join inner.
    optional -= {alias for test in required for alias in _joined_aliases(test)}
    for column in select.find_all(exp.Column):
        column.meta["is_optional"] = column.table in optional
    pairs = [pair for pair in map(_pair, tests) if pair]
    links = _links(list(sources), pairs, optional, names)
    return Joined(Universe(tuple(sources.values()), links), [t for t in tests if not _pair(t)])


def _pair(test: Node) -> tuple[exp.Column, exp.Column] | None:
    """The columns of two tables that it joins."""
    if not isinstance(test, exp.EQ):
        return None
    left, right = bare(test.left), bare(test.right)
    if isinstance(left, exp.Column) and isinstance(right, exp.Column) and left.table != right.table:
        return left, right
    return None


def _joined_aliases(test: Node) -> list[str]:
    return [column.table for column in _pair(test) or ()]


def _links(
    aliases: list[str], pairs: list[tuple[exp.Column, exp.Column]], optional: set[str], names: Names
) -> tuple[Join, ...]:
    """Each table in turn, with the conditions that join it to the earlier ones."""

    def stored(column: exp.Column) -> tuple[str]:
        origin = names.origin(column)
        if origin is None or column.table not in aliases:
            raise unsupported("join on what is no column of these tables")
        return (origin[1].name,)

    links: list[Join] = []
    reached = aliases[:1]
    both_ways = [*pairs, *((right, left) for left, right in pairs)]
    while len(reached) < len(aliases):
        leads = [(a, b) for a, b in both_ways if a.table in reached and b.table not in reached]
        if not leads:
            raise unsupported("join tables other than on equal columns")
        new = min((b.table for _, b in leads), key=lambda a: [*aliases, a].index(a))
        links += [
            Join(a.table, stored(a), new, stored(b), "left" if new in optional else "inner")
            for a, b in leads
            if b.table == new
        ]
        reached.append(new)
    return tuple(links)
