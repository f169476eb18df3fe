"""Generates tools that create, update and delete the rows of each visible table with a key."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from mockiverse.core.errors import ToolError
from mockiverse.core.lazy import Lazy
from mockiverse.core.names import DESCRIPTION_LENGTH, clip, listing, shorten
from mockiverse.core.sqlite import column_list, quote
from mockiverse.core.values import JsonObject
from mockiverse.domains.schema import Table
from mockiverse.state.changes import Cells
from mockiverse.state.data import DomainData
from mockiverse.state.structure import StoredColumn, StoredTable
from mockiverse.tools import kinds
from mockiverse.tools.actions.columns import CLEAR, WritableColumn, writable_columns
from mockiverse.tools.actions.examples import first_success
from mockiverse.tools.actions.program import Condition, Reply, Statement, Step
from mockiverse.tools.actions.row_examples import RowExamples
from mockiverse.tools.actions.running import run_action
from mockiverse.tools.arguments import list_of
from mockiverse.tools.tool import Call, Effect, Param, Tool

# When a tool list is truncated, declared actions are kept before generated tools.
_PRIORITY = 1


def generated_write_tools(
    source: DomainData, governed: Collection[str], reserved: Collection[str]
) -> list[Tool]:
    """`governed` are the tables that declared actions write, whose rules these would bypass."""
    domain, tools = source.domain, list[Tool]()
    # A cascade would bypass them too, unless the table has been opened to every generated tool.
    guarded = {name for name in governed if domain.spec().tables[name].write_tools is not True}
    for name, table in domain.schema().tables.items():
        stored, wanted = source.structure().tables.get(name), domain.spec().tables[name].write_tools
        if wanted is None:
            wanted = name not in governed and domain.file.spec.write_tools
        if stored and stored.visible_key and wanted:
            writer = _TableTools(source, table, stored, tuple(guarded - {name}))
            verbs = ["create", "update", "delete"] if wanted is True else wanted
            tools += [tool for verb in verbs if (tool := writer.tool(verb))]
    return [tool for tool in tools if tool.name not in reserved]


class _TableTools:
    def __init__(
        self, source: DomainData, table: Table, stored: StoredTable, governed: Sequence[str]
    ) -> None:
        self._source, self._table, self._stored, self._governed = source, table, stored, governed
        self._columns = writable_columns(source.domain, table, stored)
        by_name = {column.name: column for column in self._columns}
        self._key = [by_name[name] for name in stored.key if name in by_name]
        self._others = [column for column in self._columns if column not in self._key]
        self._name, self._noun = quote(table.name), table.noun.text
        self._examples = RowExamples(source, stored, self._columns, self._key)
        self._is_the_row = " AND ".join(f"{quote(c.name)} = :{c.param.name}" for c in self._key)
        self._reply = Reply(
            f"SELECT {column_list(stored.visible)} FROM {self._name} WHERE {self._is_the_row}"
        )

    def tool(self, verb: str) -> Tool | None:
        if len(self._key) < len(self._stored.key):
            return None
        return {
            "create": self._create_tool,
            "update": self._update_tool,
            "delete": self._delete_tool,
        }[verb]()

    def _create_tool(self) -> Tool:
        given = [column for column in self._columns if column is not self._generated_key]
        params = [replace(column.param, required=self._is_needed(column)) for column in given]
        description = f"Add a new {self._noun}. Returns it as it is stored."
        run = partial(self._create, given)
        return self._tool(
            "create", description, params, run, partial(self._examples.to_create, given)
        )

    def _update_tool(self) -> Tool | None:
        if not self._others:
            return None
        params = [c.param for c in self._key]
        params += [replace(column.param, required=False) for column in self._others]
        if emptiable := [c.param.name for c in self._others if not c.stored.is_required]:
            name = Param(CLEAR, kinds.STRING, "An argument's name.", choices=emptiable.copy)
            params.append(Param(CLEAR, list_of(name), "The fields to set to null.", False))
        description = f"Change the given fields of one {self._noun}. Returns it as it now is."
        return self._tool("update", description, params, self._update, self._examples.to_update)

    def _delete_tool(self) -> Tool:
        description = f"Delete one {self._noun} for good. Returns it as it was."
        params = [column.param for column in self._key]
        return self._tool("delete", description, params, self._delete, self._examples.to_delete)

    def _tool(
        self,
        verb: str,
        description: str,
        params: list[Param],
        run: Callable[[JsonObject, Call], JsonObject],
        candidates: Callable[[], Iterable[JsonObject]],
    ) -> Tool:
        effect: Effect = "create" if verb == "create" else "change"
        tool: Tool = Tool(
            shorten(f"{verb}_{self._table.noun.slug}"),
            clip(f"{description} {self._table.description or ''}".strip(), DESCRIPTION_LENGTH),
            tuple(params),
            run,
            "rows",
            effect,
            priority=_PRIORITY,
            example=Lazy(lambda: first_success(self._source, tool, candidates())),
        )
        return tool

    @property
    def _generated_key(self) -> WritableColumn | None:
        """The key that is numbered automatically: one integer that refers to no table."""
        links = self._source.structure().references
        (key, *more), name = self._key, self._table.name
        is_reference = any(link.child == name and key.name in link.columns for link in links)
        is_number = key.name == self._stored.rowid_alias or (
            key.column.type == "integer" and key.column.role == "id" and not key.stored.default
        )
        return key if is_number and not more and not is_reference else None

    def _is_needed(self, column: WritableColumn) -> bool:
        is_essential = column in self._key or column.column in self._table.named_by
        return column.stored.default is None and (column.stored.is_required or is_essential)

    def _create(self, given: list[WritableColumn], arguments: JsonObject, call: Call) -> JsonObject:
        cells = {c.name: f":{c.param.name}" for c in given if arguments[c.param.name] is not None}
        if (key := self._generated_key) and key.name != self._stored.rowid_alias:
            cells[key.name] = f"(SELECT coalesce(max({quote(key.name)}), 0) + 1 FROM {self._name})"
        settable = {column.name for column in self._columns}
        for column in self._stored.columns:
            is_open = (
                column.name not in (*settable, self._stored.rowid_alias) and not column.is_generated
            )
            if is_open and column.is_required and column.default is None:
                cells[column.name] = _placeholder(column)
        values = f"({column_list(cells)}) VALUES ({', '.join(cells.values())})"
        returned = ", ".join(f"{quote(c.name)} AS {quote(c.param.name)}" for c in self._key)
        sql = (
            f"INSERT INTO {self._name} {values if cells else 'DEFAULT VALUES'} RETURNING {returned}"
        )
        insert = Statement(sql, tuple(column.param.name for column in self._key))
        return self._run((insert, self._reply), arguments, call)

    def _update(self, arguments: JsonObject, call: Call) -> JsonObject:
        cleared = arguments.get(CLEAR) or []
        if both := [name for name in cleared if arguments[name] is not None]:
            raise ToolError("invalid_argument", f"{listing(both)} cannot be both set and cleared.")
        cells = [
            f"{quote(column.name)} = :{column.param.name}"
            for column in self._others
            if arguments[column.param.name] is not None or column.param.name in cleared
        ]
        if not cells:
            raise ToolError("missing_argument", "Give at least one field to change.")
        update = Statement(f"UPDATE {self._name} SET {', '.join(cells)} WHERE {self._is_the_row}")
        return self._run((*self._existence_checks(), update, self._reply), arguments, call)

    def _delete(self, arguments: JsonObject, call: Call) -> JsonObject:
        delete = Statement(f"DELETE FROM {self._name} WHERE {self._is_the_row}")
        return self._run((*self._existence_checks(), self._reply, delete), arguments, call)

    def _existence_checks(self) -> list[Step]:
        named = listing([f"{c.column.term.text} {{{c.param.name}}}" for c in self._key])
        count = f"SELECT count(*) FROM {self._name} WHERE {self._is_the_row}"
        checks: list[Step] = [
            Condition(count, f"There is no {self._noun} with the {named}.", "not_found")
        ]
        if not self._stored.is_key_enforced:
            checks.append(
                Condition(f"SELECT ({count}) = 1", f"More than one {self._noun} has the {named}.")
            )
        return checks

    def _run(self, steps: tuple[Step, ...], values: Cells, call: Call) -> JsonObject:
        return run_action(steps, values, call, self._governed)


def _placeholder(column: StoredColumn) -> str:
    """SQL for a random value, for a required column that is hidden, such as a password hash."""
    kind = column.declared_type.upper()
    if "BLOB" in kind:
        return "randomblob(16)"
    is_text = not kind or any(word in kind for word in ("CHAR", "CLOB", "TEXT"))
    return "lower(hex(randomblob(16)))" if is_text else "abs(random() % 1000000000)"
