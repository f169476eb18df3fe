"""Hides the secrets of a domain, and keeps the relations that go through them."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path

from mockiverse.core.sqlite import connect
from mockiverse.domains.derived_columns import hide_what_reveals
from mockiverse.domains.reflect import reflect
from mockiverse.domains.secrets.finding import Secrets
from mockiverse.domains.spec import ColumnSpec, DomainSpec, RelationSpec

_Place = tuple[str, str]


def hide_secrets(spec: DomainSpec, found: Secrets, database: Path | None, notes: list[str]) -> None:
    """Mark them hidden in `spec`, unless it says otherwise, and with them what would show them."""

    def column(place: _Place) -> ColumnSpec:
        return spec.tables[place[0]].columns[place[1]]

    secrets = {
        p: kind for p, kind in _with_references(spec, found).items() if not column(p).withheld
    }
    marked = {place: kind for place, kind in secrets.items() if column(place).hidden is None}
    if not marked:
        return
    for relation, pairs in _relations(spec):
        ends = {end for pair in pairs for end in pair}
        is_followed = all(end in secrets or column(end).visible for end in ends)
        if relation.hidden is None and is_followed and ends & marked.keys():
            relation.hidden = False
    for place in marked:
        column(place).hidden = True
    derived: list[str] = []
    if database:
        with closing(connect(database)) as connection:
            hide_what_reveals(connection, reflect(connection, []), spec.tables, derived)
    spec.glossary = {n: t for n, t in spec.glossary.items() if (t.table, t.column) not in marked}
    if shown := {place: kind for place, kind in marked.items() if not spec.tables[place[0]].hidden}:
        notes.append(_listed(shown))
    notes += derived


def _listed(secrets: Mapping[_Place, str]) -> str:
    by_kind: dict[str, list[str]] = {}
    for place, kind in secrets.items():
        by_kind.setdefault(kind, []).append(".".join(place))
    listed = "; ".join(f"{', '.join(places)} ({kind})" for kind, places in by_kind.items())
    return (
        f"Hid what looks like secrets: {listed}. To show one to agents, give it `hidden: false` "
        "in the domain file."
    )


def _with_references(spec: DomainSpec, found: Secrets) -> dict[_Place, str]:
    """Both ends of a relation hold the same values, so one is as secret as the other."""
    kinds = {
        (table, name): kind
        for table, columns in found.items()
        for name, kind in columns.items()
        if spec.tables[table].columns[name].hidden is not False
    }
    pairs = [pair for _, pairs in _relations(spec) for pair in pairs]
    pairs += [(theirs, ours) for ours, theirs in pairs]
    while reached := {b: kinds[a] for a, b in pairs if a in kinds and b not in kinds}:
        kinds |= reached
    return kinds


def _relations(spec: DomainSpec) -> Iterator[tuple[RelationSpec, list[tuple[_Place, _Place]]]]:
    """Each relation between tables that are shown, with the columns that it pairs."""
    for name, table in spec.tables.items():
        for relation in table.relations.values():
            if not (table.hidden or spec.tables[relation.table].hidden):
                pairs = zip(relation.columns or [], relation.references or [], strict=True)
                yield relation, [((name, ours), (relation.table, theirs)) for ours, theirs in pairs]
