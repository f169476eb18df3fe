"""Leaves out tables and columns before any row is read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, folded, hint
from mockiverse.domains.spec import Reading
from mockiverse.importers.sources.table import SourceTable


class NoSuchTableError(InputError):
    """A name in `reading.tables` matches nothing."""


def choose(tables: list[SourceTable], reading: Reading, notes: list[str]) -> list[SourceTable]:
    names = [table.name for table in tables]
    places = [f"{table.name}.{column}" for table in tables for column in table.columns]
    try:
        named = matching_all(reading.tables, names, "--table", "tables")
    except InputError as error:
        raise NoSuchTableError(str(error)) from None
    left_out = matching_all(reading.exclude, names + places, "--exclude", "tables and columns")
    for pattern in reading.exclude_if_present:
        left_out.update(matched(pattern, names + places))
    views = {t.name for t in tables if t.is_view and t.name not in named | left_out}
    if views and not named:
        # One may be slow, or may show what was left out.
        notes.append(f"Skipped the views {_listed(views)}. `--table` can name one.")
    kept = {
        table.name: {n: t for n, t in table.columns.items() if f"{table.name}.{n}" not in left_out}
        for table in tables
        if table.name in (named or set(names) - views) - left_out
    }
    if left_out:
        whole = tuple(f"{name}." for name in left_out & set(names))
        notes.append(f"Left out {_listed(n for n in left_out if not n.startswith(whole))}.")
    kept = {name: columns for name, columns in kept.items() if columns}
    return [_narrowed(table, kept) for table in tables if table.name in kept]


def matched(pattern: str, known: list[str]) -> list[str]:
    """The names that a `--table` or an `--exclude` matches: exactly, or else as a pattern."""
    wanted = pattern.lower()
    same = [name for name in known if name.lower() == wanted]
    # Without its separators `log_*` would fit `logins`, so only whole names may be respelt.
    respelt = wanted if "*" in wanted.removeprefix("*.") else folded(pattern)
    return same or [
        name
        for name in known
        if fnmatchcase(name.lower(), wanted) or fnmatchcase(folded(name), respelt)
    ]


def matching_all(patterns: Sequence[str], known: list[str], flag: str, noun: str) -> set[str]:
    """One that matches nothing is refused, since a misspelt column would be copied."""
    found = set()
    for pattern in patterns:
        matches = matched(pattern, known)
        if not matches:
            columns = [name for name in known if name.lower().endswith(f".{pattern.lower()}")]
            advice = f"Did you mean {columns[0]}, or '*.{pattern}'?" if columns else None
            raise InputError(
                f"{flag} {pattern} matches nothing. {advice or hint(pattern, known, noun)}"
            )
        found.update(matches)
    return found


def _listed(names: Iterable[str]) -> str:
    return clip(", ".join(sorted(names)), 400)


def _narrowed(table: SourceTable, kept: dict[str, dict[str, str]]) -> SourceTable:
    columns = kept[table.name]
    links = [
        link
        for link in table.foreign_keys
        if link.table in kept
        and set(link.columns) <= set(columns)
        and set(link.references or []) <= set(kept[link.table])
    ]
    key = table.key if set(table.key) <= set(columns) else []
    return replace(table, columns=columns, key=key, foreign_keys=links)
