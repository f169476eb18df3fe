"""Descriptions of rows, as a domain file writes them: words, with slots for a row's values."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from mockiverse.domains.description_spec import DescriptionSpec, GroupSpec
from mockiverse.domains.schema import Column, Hop, Table
from mockiverse.generation.actions.rows import visible_hops

_SLOT = re.compile(r"\{([^{}]*)\}")


class DescriptionError(ValueError):
    """A description names something that its table does not have."""


class Slot(NamedTuple):
    """A place for the value of `column`, in the row that `path` leads to."""

    column: Column
    form: str = ""
    parent: Hop | None = None
    """If the value is a reference, and the words name the row that it refers to."""
    path: tuple[Hop, ...] = ()

    @classmethod
    def of_parent(cls, hop: Hop, form: str = "", path: tuple[Hop, ...] = ()) -> "Slot":
        return cls(hop.pairs[0][0], form, hop, path)

    @property
    def is_date(self) -> bool:
        return self.column.role == "date"


class Description(NamedTuple):
    """It means the rows that have the values in its slots, and one of each of those in `where`."""

    parts: Sequence[str | Slot]
    where: Mapping[Column, Sequence[Any]] = {}
    group: GroupSpec | None = None

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]

    @property
    def date(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.is_date), None)


def parse_description(table: Table, spec: DescriptionSpec) -> Description:
    pieces = _SLOT.split(spec.words)
    if not spec.words.strip() or re.search("[{}]", "".join(pieces[::2])):
        raise DescriptionError("write words, with {relation} or {column} for a value")
    parts = [_slot(table, piece) if n % 2 else piece for n, piece in enumerate(pieces)]
    where = {
        _column(table, name): values if isinstance(values, list) else [values]
        for name, values in spec.where.items()
    }
    description = Description(parts, where, spec if isinstance(spec, GroupSpec) else None)
    dates = [slot for slot in description.slots if slot.is_date]
    if len(dates) > 1 or any(slot.path for slot in dates):
        raise DescriptionError("it may have one date, which must be the row's own")
    if isinstance(spec, GroupSpec) and any(slot.form == "latest" for slot in dates):
        raise DescriptionError("`.latest` picks one row, so it cannot describe a group")
    return description


def _slot(table: Table, text: str) -> Slot:
    names, path = text.split("."), list[Hop]()
    while names and (hop := {h.name: h for h in visible_hops(table.parents)}.get(names[0])):
        path.append(hop)
        table, names = hop.target, names[1:]
    if path and names in ([], ["bare"]):
        return Slot.of_parent(path[-1], "".join(names), tuple(path[:-1]))
    column, form = _column(table, names[0]), ".".join(names[1:])
    forms = ("month", "latest") if column.role == "date" else ("lower",)
    if form and form not in forms:
        raise DescriptionError(f"{column.name} has no form .{form}. Use .{' or .'.join(forms)}")
    return Slot(column, form, None, tuple(path))


def _column(table: Table, name: str) -> Column:
    if name not in table.columns:
        known = ", ".join([*(hop.name for hop in visible_hops(table.parents)), *table.columns])
        raise DescriptionError(f"{table.name} has no visible {name}. It has {known}")
    return table.columns[name]
