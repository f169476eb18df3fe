"""The operations and rows of a mocked API that its tasks are drawn from."""

from collections.abc import Iterator, Sequence
from typing import Any

from mockiverse.core.names import words
from mockiverse.core.sqlite import column_list, quote
from mockiverse.core.values import JsonObject
from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.context import require
from mockiverse.tools.actions.examples import example_rows
from mockiverse.tools.actions.parameters import Target
from mockiverse.tools.api.operations import Operation
from mockiverse.tools.api.routes import PATH_PARAMETER
from mockiverse.tools.catalogue import Catalogue

Path = tuple[str, ...]


class ApiContext:
    """A mocked API's stateful operations. `tables` limits those that a task may be about."""

    def __init__(self, catalogue: Catalogue, tables: Sequence[str] = ()) -> None:
        self.catalogue, self.schemas = catalogue, catalogue.domain.json_schemas
        stateful = [o for o in catalogue.operations().values() if not o.why_static]
        self.reads = [operation for operation in stateful if not operation.writes]
        self.lookups = [operation for operation in self.reads if subject_of(operation)]
        """The reads that find one record by its key."""
        self.subjects = [o for o in stateful if not tables or not _tables(o).isdisjoint(tables)]
        self._examples: dict[Operation, list[JsonObject]] = {}

    def examples(self, operation: Operation) -> list[JsonObject]:
        """Arguments that name real records."""
        if operation not in self._examples:
            rows = example_rows(self.catalogue.data, operation.spec.examples)
            self._examples[operation] = sorted(rows, key=repr)
        return self._examples[operation]

    def select(self, sql: str, *values: Any) -> list[JsonObject]:
        with self.catalogue.domain.database().cursor() as cursor:
            rows = cursor.execute(sql, values).fetchall()
            names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def row(self, target: Target, key: Any) -> JsonObject:
        columns = column_list(target.table.columns)
        table, column = quote(target.table.name), quote(target.column.name)
        found = self.select(f"SELECT {columns} FROM {table} WHERE {column} = ?", key)
        require(len(found) == 1, "the key names no one row")
        return found[0]

    def list_above(self, operation: Operation) -> Operation | None:
        """The list at the operation's path, less its last parameter and whatever follows that."""
        if not operation.route:
            return None
        above = _outline(operation.route.path.rpartition("/{")[0])
        routed = ((other, other.route) for other in self.reads if other.route)
        return next((other for other, route in routed if _outline(route.path) == above), None)


def pick(draws: Draws, options: Sequence[Any], what: str) -> Any:
    require(options, f"there is no {what}")
    return draws.pick(options)


def identifying(operation: Operation) -> list[str]:
    """The parameters that say which record is meant, the outermost first."""
    if route := operation.route:
        return [route.names["path"][name] for name in route.in_path]
    return [name for name, given in operation.inputs.items() if given.target]


def subject_of(operation: Operation) -> tuple[str, Target] | None:
    """The parameter that names the operation's own record, and the column that it is."""
    names = identifying(operation)
    target = operation.inputs[names[-1]].target if names else None
    return (names[-1], target) if target else None


def record_named(operation: Operation, arguments: JsonObject) -> str:
    """Such as `the payment 7 of the invoice 12`."""
    parts = []
    for name in reversed(identifying(operation)):
        target, own = operation.inputs[name].target, words(name)
        noun = target.table.noun.text if target else " ".join(own[:-1] or own)
        parts.append(f"the {noun} {arguments[name]}")
    return " of ".join(parts)


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The plain values in nested objects. A list counts as one value."""
    if isinstance(value, dict) and value:
        for key, item in value.items():
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def phrase(path: Path) -> str:
    return " ".join(word for step in path for word in words(step))


def _outline(path: str) -> str:
    return PATH_PARAMETER.sub("{}", path.removesuffix(".json")).rstrip("/")


def _tables(operation: Operation) -> set[str]:
    subject = subject_of(operation)
    return {table for table, _ in operation.writes} | (
        {subject[1].table.name} if subject else set()
    )
