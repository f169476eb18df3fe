"""Words the generated write tools, for the edits that make sense with no business rule to go by.

A total, a date or a part of an address has to agree with other cells, so none is edited alone.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from mockiverse.core.lazy import Lazy
from mockiverse.core.names import listing, shorten, slug
from mockiverse.core.sqlite import qualified, quote
from mockiverse.core.values import JsonObject
from mockiverse.domains.action_spec import InputSpec
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.schema import Column, Hop, Table
from mockiverse.generation.actions.rows import Row, RowReader, children_of, visible_hops
from mockiverse.generation.actions.worded_actions import Candidate, WordedAction
from mockiverse.generation.context import GenerationContext
from mockiverse.generation.wording.phrases import is_person
from mockiverse.queries.prose import spelled_out
from mockiverse.tools.actions.columns import writable_columns
from mockiverse.tools.actions.parameters import Input, Target
from mockiverse.tools.tool import Param, Tool

Screen = Callable[[WordedAction], list[Candidate]]
NewValue = Callable[[Row], Any]

_ROWS, _EXAMPLES = 2_000, 300
_MOST_CHOICES = 30
_MOST_STATED = 5
_PLACE = re.compile("address|street|city|town|state|province|district|region|country|post|zip")
_PRICE = re.compile(r"(^|_)(price|rate|cost|fee|salary|wage|limit|budget)$")
_PHONE = re.compile(r"(^|_)(phone|telephone|mobile|fax)(_number)?$")
_FULL_TERMS = {"email": "email address", "phone": "phone number", "fax": "fax number"}
_EMAIL = re.compile(r"(^|_)e_?mail(_address)?$")


def row_edits(
    context: GenerationContext,
    rows: RowReader,
    tools: Mapping[str, Tool],
    screen: Screen,
    seed: int,
) -> Iterator[WordedAction]:
    for table in context.schema.tables.values():
        own = {
            v: tools.get(shorten(f"{v}_{table.noun.slug}")) for v in ("create", "update", "delete")
        }
        if any(own.values()):
            edits = _TableEdits(context, rows, table, screen, seed)
            yield from edits.updates(own["update"]) if own["update"] else ()
            yield from edits.creations(own["create"]) if own["create"] else ()
            yield from edits.deletions(own["delete"]) if own["delete"] else ()


class _TableEdits:
    def __init__(
        self, context: GenerationContext, rows: RowReader, table: Table, screen: Screen, seed: int
    ) -> None:
        self._context, self._reader, self._table, self._screen = context, rows, table, screen
        self._seed, self._rows = seed, Lazy(partial(rows.where, table, "1", _ROWS))
        stored = context.catalogue.data.structure().tables[table.name]
        writable = writable_columns(context.domain, table, stored)
        self._params = {column.column: column.param for column in writable}
        self._hops = {hop.pairs[0][0]: hop for hop in visible_hops(table.parents)}
        self._key = tuple(table.columns[name] for name in stored.key)

    def updates(self, tool: Tool) -> Iterator[WordedAction]:
        if len(self._key) != 1 or self._table.is_lookup:
            return
        subject = self._params[self._key[0]].name
        for column, param in self._params.items():
            if column in self._key or not (values := self._new_values(column)):
                continue
            hop, slot, row = self._hops.get(column), f"{{{param.name}}}", f"{{{subject}}}"
            term = self._term(column)
            value = f"{{{param.name}.bare}}" if hop else f"{slot} {column.unit or ''}".strip()
            clauses = [
                f"change the {term} of {row} to {value}",
                f"set the {term} to {value} for {row}",
                f"correct the {term} of {row}",
            ]
            clauses += [f"change {row}'s {term} to {value}"] if is_person(self._table) else []
            if column.is_boolean:
                state = term.removeprefix("is ").removesuffix(" flag")
                clauses = [f'turn the "{state}" flag {slot} for {row}']

            def examples(draws: Draws, column: Column = column, values: Any = values) -> JsonObject:
                row = draws.pick(self._rows())
                new = values(draws, row)
                given = self._arguments(row, self._key) | {self._params[column].name: new}
                return given if new not in (None, row[column.name]) else {}

            is_shared = bool(hop or column.is_boolean or column.role in ("category", "measure"))
            columns = [*self._key, column]
            yield self._action(tool, column.name, columns, clauses, examples, in_bulk=is_shared)

    def creations(self, tool: Tool) -> Iterator[WordedAction]:
        """A link between two named rows, or a person. No other new row has a name to hand."""
        table, required = self._table, {param.name for param in tool.params if param.required}
        columns = [column for column, param in self._params.items() if param.name in required]
        if sides := self._sides(columns):
            first, second = (f"{{{self._params[hop.pairs[0][0]].name}}}" for hop in sides)

            def link(draws: Draws) -> JsonObject:
                given: JsonObject = {}
                for hop in sides:
                    ours, theirs = hop.pairs[0]
                    parent = draws.pick(self._reader.where(hop.target, "1", _EXAMPLES))
                    given[self._params[ours].name] = parent[theirs.name]
                old = (self._arguments(row, columns) for row in self._linked_to(sides[0], given))
                return {} if given in old else given

            ends = [hop.pairs[0][0] for hop in sides]
            clauses = [f"link {first} to {second}", f"add a link between {first} and {second}"]
            yield self._action(tool, "link", ends, clauses, link)
        elif is_person(table) and len(table.named_by) == 2 and len(columns) <= _MOST_STATED:
            yield from self._new_people(tool, columns)

    def deletions(self, tool: Tool) -> Iterator[WordedAction]:
        """A link, or a named row that nothing refers to."""
        table = self._table
        if sides := self._sides(self._key):
            first, second = (f"{{{self._params[hop.pairs[0][0]].name}}}" for hop in sides)
            ends = [hop.pairs[0][0] for hop in sides]
            clauses = [
                f"unlink {first} from {second}",
                f"remove the link between {first} and {second}",
            ]
            draw = lambda draws: self._arguments(draws.pick(self._rows()), ends)  # noqa: E731
            yield self._action(tool, "unlink", ends, clauses, draw)
        elif table.named_by and len(self._key) == 1 and self._key[0] not in self._hops:
            hops, slot = (
                list(visible_hops(table.children)),
                f"{{{self._params[self._key[0]].name}}}",
            )

            def unused(draws: Draws) -> JsonObject:
                row = draws.pick(self._rows())
                is_used = any(self._reader.found_by(children_of(row, hop), 0) for hop in hops)
                return {} if is_used else self._arguments(row, self._key)

            clauses = [f"delete {slot}", f"remove {slot} from our records"]
            yield self._action(tool, "delete", self._key, clauses, unused)

    def _new_people(self, tool: Tool, columns: Sequence[Column]) -> Iterator[WordedAction]:
        names = self._table.named_by
        others = [column for column in columns if column not in names]
        makers = {column: self._new_values(column) for column in others}
        if not all(makers.values()) or any(column.is_boolean for column in others):
            return
        slots = {column: f"{{{self._params[column].name}.bare}}" for column in columns}
        parts = [f"{self._term(column)} {slots[column]}" for column in (*names, *others)]
        clause = f"add a new {self._table.noun.text} with the {listing(parts)}"

        def person(draws: Draws) -> JsonObject:
            row = Row({column.name: draws.pick(self._rows())[column.name] for column in names})
            row.table = self._table
            if any(row.items() <= other.items() for other in self._rows()):
                return {}
            row |= {c.name: make(draws, row) for c, make in makers.items() if make}
            return {} if None in row.values() else self._arguments(row, [*names, *others])

        yield self._action(tool, "new", [*names, *others], [clause], person, has_subject=False)

    def _new_values(self, column: Column) -> Callable[[Draws, Row], Any] | None:
        """How to draw a value that the column could well be given, if it is one to edit."""
        name = column.term.slug
        if hop := self._hops.get(column):
            return self._other_parent(hop)
        if column.type == "text" and _EMAIL.search(name):
            return _new_email
        if column.type == "text" and _PHONE.search(name):
            return lambda draws, _: draws.phone()
        if column.is_boolean:
            return lambda _, row: None if row.get(column.name) is None else not row[column.name]
        if _PLACE.search(name) or column.role not in ("category", "measure") or column.needs_cast:
            return None
        cell = qualified(self._table.name, column.name)
        sql = f"SELECT DISTINCT {cell} FROM {quote(self._table.name)} WHERE {cell} <> ''"
        used = sorted((value for (value,) in self._context.select(sql, _MOST_CHOICES)), key=repr)
        if column.role == "measure" and _PRICE.search(name) and len(used) > _MOST_CHOICES:
            return partial(_new_price, column)
        # Each value is then a choice that several rows share, and no fact about one row.
        is_a_choice = 1 < len(used) <= min(_MOST_CHOICES, len(self._rows()) / 2)
        is_history = column.role == "measure" and not self._table.named_by
        return (lambda draws, _: draws.pick(used)) if is_a_choice and not is_history else None

    def _other_parent(self, hop: Hop) -> Callable[[Draws, Row], Any] | None:
        """One of a few, such as a genre or a member of staff, and one that is already in use."""
        target, column = hop.target, hop.pairs[0][0]
        if not target.named_by or target is self._table or hop.is_one_to_one:
            return None
        if len(self._reader.where(target, "1", _MOST_CHOICES)) > _MOST_CHOICES:
            return None
        if _PLACE.search(hop.term.slug):
            return None
        return lambda draws, _: draws.pick(self._rows())[column.name]

    def _sides(self, columns: Sequence[Column]) -> list[Hop]:
        """The two relations of a table that only pairs named rows, if these columns are theirs."""
        hops = [self._hops[column] for column in columns if column in self._hops]
        is_pair = len(hops) == len(columns) == 2 and set(columns) == set(self._key)
        if not (is_pair and all(hop.target.named_by for hop in hops)):
            return []
        return sorted(hops, key=lambda hop: hop.target.is_lookup)

    def _linked_to(self, hop: Hop, given: JsonObject) -> list[Row]:
        ours, theirs = hop.pairs[0]
        parent = Row({theirs.name: given[self._params[ours].name]})
        return self._reader.found_by(children_of(parent, hop.back), _ROWS)

    def _action(
        self,
        tool: Tool,
        edit: str,
        columns: Sequence[Column],
        clauses: list[str],
        draw: Callable[[Draws], JsonObject],
        *,
        in_bulk: bool = False,
        has_subject: bool = True,
    ) -> WordedAction:
        name = f"{tool.name} ({edit})"

        def examples() -> list[JsonObject]:
            draws = Draws(f"{self._seed} {name}", {})
            drawn = (draw(draws) for _ in range(_EXAMPLES if self._rows() else 0))
            return list({repr(given): given for given in drawn if given}.values())

        inputs = {self._params[column].name: self._input(column) for column in columns}
        action = WordedAction(name, tool.name, inputs, clauses, examples, self._screen)
        action.in_bulk = in_bulk
        if not has_subject:
            action.subject = None
        return action

    def _input(self, column: Column) -> Input:
        target = None
        if (column,) == self._key:
            target = Target(self._table, column)
        elif hop := self._hops.get(column):
            target = Target(hop.target, hop.pairs[0][1])
        said = {"true": ["on"], "false": ["off"]} if column.is_boolean else {}
        param: Param = self._params[column]
        return Input(InputSpec(said=said), param, target, None, {})

    def _term(self, column: Column) -> str:
        hop = self._hops.get(column)
        term = spelled_out(hop.term.text if hop else column.term.text)
        return _FULL_TERMS.get(term, term)

    def _arguments(self, row: Row, columns: Sequence[Column]) -> JsonObject:
        return {self._params[column].name: row[column.name] for column in columns}


def _new_email(draws: Draws, row: Row) -> str | None:
    name = slug(" ".join(str(part or "") for part in row.values_of(row.table.named_by)))
    host = draws.pick(["example.com", "example.org", "example.net"])
    return f"{name.replace('_', '.')}@{host}" if row.table.named_by and name else None


def _new_price(column: Column, draws: Draws, row: Row) -> float | None:
    old = row.get(column.name)
    if not isinstance(old, int | float) or old <= 0:
        return None
    new: float = old * draws.pick([0.85, 0.9, 0.95, 1.05, 1.1, 1.2])
    return round(new) if column.type == "integer" or new > 100 else round(new, 2)
