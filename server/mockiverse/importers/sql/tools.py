"""Gives each statement a dashboard tool: one that the domain has already, or else a new one."""

import re
from collections import Counter, defaultdict
from contextlib import suppress

from sqlglot import exp

from mockiverse.core.names import DESCRIPTION_LENGTH, clip, listing, numbered, slug
from mockiverse.core.sqlite import column_list, sql_tokens, without_semicolon
from mockiverse.core.values import JsonObject
from mockiverse.domains.spec import ToolSpec
from mockiverse.importers.sql.parameters import lift
from mockiverse.importers.sql.parsing import SkipError, bare
from mockiverse.importers.sql.statements import CheckedSelect, Statements, select
from mockiverse.importers.sql.terms import Terms
from mockiverse.importers.sql.tool_names import tool_names
from mockiverse.tasks.findings import same_rows
from mockiverse.tasks.records import GoldCall
from mockiverse.tools import kinds
from mockiverse.tools.catalogue import Catalogue
from mockiverse.tools.dashboard.written import ToolChecker
from mockiverse.tools.reserved import reserved_names
from mockiverse.tools.tool import READ_TOOLSETS

_DESCRIBED_OUTPUTS = 6


class Toolbox:
    """Finds or makes the tool for each statement. The ones that it made are in `new`."""

    def __init__(self, catalogue: Catalogue, statements: Statements) -> None:
        self.new: dict[str, ToolSpec] = {}
        self._checker, self._statements = ToolChecker(catalogue.domain), statements
        spec = catalogue.domain.file.spec
        self._taken = {
            *catalogue.tools(READ_TOOLSETS),
            *spec.tools,
            *spec.actions,
            *spec.dashboard.omit,
            *reserved_names(catalogue.domain.name),
        }
        self._by_shape: dict[str, dict[str, ToolSpec]] = defaultdict(dict)
        for name, tool in spec.tools.items():
            if tool.sql and not tool.is_operation:
                self._by_shape[_shape(tool.sql)[0]][name] = tool

    def call_for(self, statement: CheckedSelect) -> GoldCall:
        lifted = lift(statement, self._statements.names)
        terms = Terms(self._statements.names)
        terms.parameters = lifted.places
        columns = _column_names(statement, terms)
        sql = _with_columns(lifted.sql, columns) if columns != statement.columns else lifted.sql
        shape, _ = _shape(sql)
        for known in dict.fromkeys([shape, _shape(lifted.sql)[0]]):
            for name, tool in self._by_shape[known].items():
                arguments = dict(
                    zip(_shape(tool.sql or "")[1], lifted.arguments.values(), strict=True)
                )
                if reads := self._columns_if_same(tool, arguments, statement):
                    return GoldCall(tool=name, arguments=arguments, reads=reads)
        description = _description(statement, terms, columns)
        tool = ToolSpec(description=description, sql=sql, parameters=lifted.parameters)
        if problem := self._checker.problem_with(tool):
            raise SkipError(problem)
        if not (reads := self._columns_if_same(tool, lifted.arguments, statement)):
            raise SkipError("with its values as parameters, it gives other rows")
        names = tool_names(statement.tree, lifted, terms.names)
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        self.new[name] = self._by_shape[shape][name] = tool
        return GoldCall(tool=name, arguments=lifted.arguments, reads=reads)

    def _columns_if_same(
        self, tool: ToolSpec, arguments: JsonObject, statement: CheckedSelect
    ) -> list[str]:
        """The names of the tool's columns; or none, unless it gives the statement's rows."""
        with suppress(ValueError):
            converted = {
                name: kinds.BY_NAME.get(str(tool.parameters[name].type), kinds.STRING).convert(
                    value
                )
                for name, value in arguments.items()
            }
            columns, rows = select(self._statements.database, tool.sql or "", converted)
            return columns if same_rows(rows, statement.rows, ordered=False) else []
        return []


def _shape(sql: str) -> tuple[str, list[str]]:
    """The SQL with spacing, case and parameter names normalised; and the parameter names."""
    parameters: dict[str, int] = {}
    parts = [""]
    for token in filter(str.strip, sql_tokens(without_semicolon(sql))):
        if parts[-1] == ":":
            token = str(parameters.setdefault(token, len(parameters)))
        parts.append(token if token[0] == "'" else token.lower())
    return " ".join(parts), list(parameters)


def _column_names(statement: CheckedSelect, terms: Terms) -> list[str]:
    """Unique names for the result.

    SQLite names an expression after its SQL, which an agent must not see.
    """
    outputs, given = statement.tree.selects, statement.columns
    uses = Counter(map(str.lower, given))
    names: list[str] = []
    for place, name in enumerate(given):
        output = outputs[place] if len(outputs) == len(given) else exp.column(name)
        is_named = re.fullmatch(r"[^\W\d]\w*", name) or isinstance(bare(output), exp.Column)
        if not is_named or uses[name.lower()] > 1 or "(" in name:
            name = slug(terms.short(output))
        taken = set(map(str.lower, names))
        names.append(next(found for found in numbered(name) if found.lower() not in taken))
    return names


def _with_columns(sql: str, columns: list[str]) -> str:
    """Rename the columns in a WITH clause, since an inner alias could shadow a column."""
    name = "result"
    while re.search(rf"\b{name}\b", sql, re.IGNORECASE):
        name += "_"
    return f"WITH {name}({column_list(columns)}) AS ({sql}) SELECT * FROM {name}"


def _description(statement: CheckedSelect, terms: Terms, columns: list[str]) -> str:
    tree = statement.tree
    what = terms.phrase(tree)
    if isinstance(tree, exp.Select) and len(tree.selects) > _DESCRIBED_OUTPUTS:
        what = f"the details of the {terms.rows_of(tree)}{terms.clauses(tree)}"
    tables = [table.plural.text for table in terms.tables_of(tree)]
    ending = " Repeats are dropped." if tree.args.get("distinct") else ""
    ending += f" Draws on {clip(listing(tables), 150)}." if len(tables) > 1 else ""
    ending += f" Returns {clip(listing(columns), 200)}."
    return f"{clip(f'Get {what}', DESCRIPTION_LENGTH - 1 - len(ending))}.{ending}"
