"""Works out the `answer_format` of a turn whose author gave none, from its SQL and its gold.

It knows only the units that are in column names. A stored value such as `45 days` is a number too,
with its own unit.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from mockiverse.core.answers import formats
from mockiverse.core.answers.quantities import is_unit
from mockiverse.core.answers.units import unit_in
from mockiverse.core.answers.values import value_of
from mockiverse.core.english import plural
from mockiverse.core.names import words
from mockiverse.tasks.select_outline import SelectOutline

if TYPE_CHECKING:
    from mockiverse.domains.schema import Schema
    from mockiverse.tasks.records import TaskTurn

_ASKS_FOR_A_NUMBER = re.compile(r"\bhow (many|much)\b", re.IGNORECASE)
_ASKS_FOR_A_SHARE = re.compile(r"percent|%|proportion|share|\brate\b", re.IGNORECASE)
_IDENTIFIERS = ("id", "year", "number", "no", "code")


class _Column(NamedTuple):
    label: str
    unit: str | None
    cells: list[Any]

    @property
    def is_quantity(self) -> bool:
        is_identifier = self.label.rpartition(" ")[2] in _IDENTIFIERS
        is_year = all(isinstance(cell, str) and len(cell) == 4 for cell in self.cells)
        return self._is_all("number") and not (is_identifier or is_year)

    @property
    def is_date(self) -> bool:
        return self._is_all("date") and all(len(value_of(cell).key) > 2 for cell in self.cells)

    def _is_all(self, sort: str) -> bool:
        return bool(self.cells) and all(value_of(cell).sort == sort for cell in self.cells)


def infer_format(
    turn: "TaskTurn", schema: "Schema | None" = None, headings: Sequence[str] = ()
) -> str:
    """`schema` adds the units that the domain declares, and `headings` the names behind a `*`.

    The rows give only the columns' types. One row is still a list, unless there can be no more.
    """
    calls = [*turn.gold, *turn.forbidden]
    last = calls[-1] if calls else None
    rows = turn.answer if turn.answer is not None else (last and last.finds) or []
    outline = SelectOutline(turn.sql or "")
    is_looked_up = bool(last and last.evidence)
    names = (last.reads if last and outline.wraps_a_tool else None) or []
    if turn.combine == "higher":
        names = turn.gold[-2].reads or []

    asked_unit = None if is_looked_up or names else _unit_asked_for(turn.question)
    columns = []
    for place in range(len(rows[0]) if rows else 1):
        selected = outline.selected(place)
        name = names[place] if place < len(names) else selected.name
        if not name and place < len(headings) and headings[place].isidentifier():
            name = headings[place].removeprefix(f"_col_{place}")
        source = name if names else selected.source
        unit = _declared_unit(schema, source, turn.sql) or unit_in(source) or unit_in(name)
        label = " ".join(words(name))[:60] if turn.combine != "difference" else ""
        if last and is_looked_up:
            label = "year" if "year" in words(str(last.arguments)) else ""
        cells = [row[place] for row in rows if place < len(row) and row[place] is not None]
        if len(rows[0] if rows else ()) == 1 and asked_unit:
            unit = asked_unit
        elif selected.is_percentage and _ASKS_FOR_A_SHARE.search(turn.question):
            unit = "percent"
        columns.append(_Column(label or "value", unit, cells))

    is_one = len(rows) <= 1 and (
        is_looked_up
        or turn.combine in ("difference", "higher")
        or outline.has_one_row
        or bool(names and last and last.tool.startswith("get_") and not outline.is_grouped)
        or bool(len(columns) == 1 and _ASKS_FOR_A_NUMBER.search(turn.question))
    )
    # In a generated task, several columns are either a person's name or a breakdown by group.
    is_generated = is_looked_up or bool(names)
    if is_generated and len(columns) > 1 and not columns[-1].is_quantity:
        columns = [_Column("full name", None, [])]
    elif is_generated and len(columns) == 1 and not columns[0].is_quantity:
        # Its question names the value better than a column's name does.
        columns = [
            columns[0]._replace(label="value", cells=columns[0].cells if columns[0].is_date else [])
        ]
    return _described(columns, is_one=is_one, ordered=turn.ordered)


def _unit_asked_for(question: str) -> str | None:
    """As in "How long is it, in minutes?"."""
    found = re.search(r"[,(] ?in (\w+)\)?[?.]?$", question.partition("\n")[0].strip())
    return found[1] if found and is_unit(found[1]) else None


def _declared_unit(schema: "Schema | None", name: str, sql: str | None) -> str | None:
    """The unit of the columns of this name, in the tables that the SQL mentions, if they agree."""
    units = {
        column.unit
        for table in (schema.tables.values() if schema else ())
        if table.name.lower() in (sql or "").lower()
        for column in table.columns.values()
        if column.name.lower() == name.lower()
    }
    return units.pop() if len(units) == 1 else None


def _described(columns: list[_Column], *, is_one: bool, ordered: bool) -> str:
    if len(columns) > 1:
        labels = [formats.column(c.label, c.unit if c.is_quantity else None) for c in columns]
        return formats.rows_of(labels, ordered=ordered, one=is_one)
    (only,) = columns
    if only.is_quantity:
        many = formats.list_of("numbers", only.unit, ordered=ordered)
        return formats.number(only.unit) if is_one else many
    if only.is_date:
        return formats.DATE if is_one else formats.list_of("dates", ordered=ordered)
    label = f"{only.label} value" if only.label in ("number", "date") else only.label
    return f"the {label}" if is_one else formats.list_of(plural(label), ordered=ordered)
