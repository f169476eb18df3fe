"""Makes a recipe's rows.

Each column is a stream with a seed of its own, advanced as far as some other value needs. So
columns may refer to one another in any order, even across tables, and adding one changes no other.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache, partial
from itertools import repeat
from operator import add
from typing import Any

from mockiverse.core import limits
from mockiverse.core.errors import InputError
from mockiverse.core.names import hint
from mockiverse.core.yaml_files import Location
from mockiverse.domains.defaults import link_target
from mockiverse.domains.file import DomainFile
from mockiverse.domains.recipe.expressions import Expression, Fields
from mockiverse.domains.recipe.functions import Draws, Fakers
from mockiverse.domains.spec import DomainSpec, RowsForEach

_DRAWS_FOR_A_UNIQUE_VALUE = 200
_CACHED_LOOKUPS = 16_384

Reader = Callable[[int], Any]

_compiled = lru_cache(maxsize=1_024)(Expression)


class Row(Fields):
    """A row as expressions see it. Its columns, `let` values and relations are attributes."""

    __slots__ = ("_index", "_table")

    def __init__(self, table: "MadeTable", index: int) -> None:
        self._table = table
        self._index = index

    def __getitem__(self, name: str) -> Any:
        return self._table.reader(name)(self._index)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and (self._table, self._index) == (other._table, other._index)

    def __hash__(self) -> int:
        return hash((self._table.name, self._index))


class _Stream:
    def __init__(self, label: str, source: Iterator[Any]) -> None:
        self._label = label
        self._source = source
        self._values: list[Any] = []
        self._running = self._is_finished = False

    def at(self, index: int) -> Any:
        values = self._values
        while len(values) <= index:
            if self._running:
                raise ValueError(f"{self._label} depends on itself")
            self._running = True
            values.append(next(self._source))
            self._running = False
        return values[index]

    @property
    def reader(self) -> Reader:
        return self._values.__getitem__ if self._is_finished else self.at

    def finish(self) -> list[Any]:
        """All its values. Each is stored as it is made, since the next may depend on it."""
        self._running = True
        deque(map(self._values.append, self._source), maxlen=0)
        self._is_finished = True
        return self._values


class World:
    """All the tables of one build of a recipe."""

    def __init__(self, file: DomainFile, spec: DomainSpec, seed: int, scale: float) -> None:
        self.file = file
        self.spec = spec
        self.scale = scale
        self.tables = {name: MadeTable(self, name) for name in spec.tables}
        self._seed = seed
        self._fakers: Fakers = {}
        self._rows = lru_cache(_CACHED_LOOKUPS)(self._find_rows)

    def functions(self, label: str) -> dict[str, Callable[..., Any]]:
        return Draws(f"{self._seed} {label}", self._fakers).functions() | {"rows": self._rows}

    def _find_rows(self, table: str, /, **equal: Any) -> list[Row]:
        if table not in self.tables:
            raise ValueError(f"there is no table {table}. {hint(table, self.tables, 'tables')}")
        return self.tables[table].rows_by(*equal).get(tuple(equal.values()), [])

    @contextmanager
    def blame(self, where: Location) -> Iterator[None]:
        """Report whatever goes wrong in an expression as a mistake on its line."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            raise self.file.mistake(where, str(error) or type(error).__name__) from None


class MadeTable:
    """One table of a recipe, whose values are computed when they are first read."""

    def __init__(self, world: World, name: str) -> None:
        self._world = world
        self.name = name
        self.spec = world.spec.tables[name]
        self.reader = cache(self._new_reader)
        self._stream = cache(self._new_stream)
        self.rows_by = cache(self._index_rows)
        self._layout = _Stream(f"the number of {name}", self._lay_out())

    @property
    def size(self) -> int:
        return len(self._places)

    @cached_property
    def _places(self) -> Sequence[tuple[Row | None, int]]:
        """For each row, the row that it was made for, and its number among that row's."""
        places: Sequence[tuple[Row | None, int]] = self._layout.at(0)
        return places

    def values(self, column: str) -> list[Any]:
        """A whole column. No other may be in the middle of a value."""
        values = self._stream(column).finish() if self.size else []
        self.reader.cache_clear()  # so that a finished column is read straight from its list
        return values

    def _index_rows(self, *names: str) -> dict[tuple[Any, ...], list[Row]]:
        positions, index = range(self.size), defaultdict(list)
        columns = [map(self.reader(name), positions) for name in names]
        keys = zip(*columns, strict=True) if names else repeat(())
        for position, key in zip(positions, keys, strict=False):
            index[key].append(Row(self, position))
        return index

    def _lay_out(self) -> Iterator[Sequence[tuple[Row | None, int]]]:
        rows, where = self.spec.rows, ["tables", self.name, "rows"]
        places: list[tuple[Row | None, int]] = []
        with self._world.blame(where):
            if rows is None:
                raise ValueError("every table of a recipe needs `rows`")
            for parent, count in self._counts(rows):
                if len(places) + count > limits.RECIPE_ROWS:
                    raise ValueError(
                        f"a table may have at most {limits.RECIPE_ROWS:,} rows; "
                        "lower the count or --scale"
                    )
                places += zip(repeat(parent), range(1, count + 1))
        yield places

    def _counts(self, rows: int | RowsForEach | list[Any]) -> Iterator[tuple[Row | None, int]]:
        if isinstance(rows, list):
            yield None, len(rows)
        elif isinstance(rows, int):
            yield None, max(round(rows * self._world.scale), min(rows, 1))
        elif rows.each not in self.spec.relations:
            known = hint(rows.each, self.spec.relations, "relations")
            raise ValueError(f"there is no relation {rows.each}. {known}")
        else:
            parents = self._world.tables[self.spec.relations[rows.each].table].rows_by()[()]
            readers: dict[str, Reader] = {rows.each: parents.__getitem__}
            counts = self._evaluate("rows", rows.count, range(len(parents)), readers)
            yield from zip(parents, map(int, counts), strict=True)

    def _new_stream(self, name: str) -> _Stream:
        source = self._column(name) if name in self.spec.columns else self._let(name)
        return _Stream(f"{self.name}.{name}", source)

    def _new_reader(self, name: str) -> Reader:
        if name in self.spec.columns or name in self.spec.let:
            return self._stream(name).reader
        if name in self.spec.relations:
            return self._parent_reader(name)
        specials: dict[str, Reader] = {
            "n": partial(add, 1),
            "nth": lambda index: self._places[index][1],
            "row": partial(Row, self),
            "previous": lambda index: Row(self, index - 1) if self._places[index][1] > 1 else None,
        }
        if special := specials.get(str(name).removeprefix("_")):
            return special
        constants = self._world.spec.constants
        if name in constants:
            return lambda _: constants[name]
        known = [*self.spec.columns, *self.spec.let, *self.spec.relations, *constants]
        raise ValueError(f"{self.name} has no {name}. {hint(str(name), known, 'names')}")

    def _parent_reader(self, name: str) -> Reader:
        if isinstance(self.spec.rows, RowsForEach) and self.spec.rows.each == name:
            return lambda index: self._places[index][0]
        relation = self.spec.relations[name]
        target, references = self._world.tables[relation.table], relation.references or []
        first, *others = map(self.reader, relation.columns or [])

        def parent(index: int) -> Row | None:
            key = (first(index), *[read(index) for read in others]) if others else (first(index),)
            found = target.rows_by(*references).get(key)
            return found[0] if found else None

        return lru_cache(_CACHED_LOOKUPS)(parent)

    def _evaluate(
        self, label: str, source: str, indexes: Iterable[int], known: dict[str, Reader]
    ) -> Iterator[Any]:
        """`indexes` is iterated once for each name in the expression, in step."""
        expression = _compiled(source)
        functions = self._world.functions(f"{self.name}.{label}")
        for name in expression.functions:
            if name not in functions:
                raise ValueError(f"there is no {name}(). {hint(name, functions, 'functions')}")
        readers = [known.get(name) or self.reader(name) for name in expression.names]
        return expression.evaluate(indexes, [map(read, indexes) for read in readers], functions)

    def _let(self, name: str) -> Iterator[Any]:
        with self._world.blame(["tables", self.name, "let", name]):
            yield from self._evaluate(name, self.spec.let[name], range(self.size), {})

    def _column(self, name: str) -> Iterator[Any]:
        with self._world.blame(["tables", self.name, "columns", name]):
            source = self.spec.columns[name].make
            rows = self.spec.rows
            if source is not None:
                yield from self._drawn(name, source)
            elif isinstance(rows, RowsForEach) and (
                name in (self.spec.relations[rows.each].columns or [])
            ):
                yield from map(self._storer(name), (parent for parent, _ in self._places))
            elif self._is_row_number(name):
                yield from range(1, self.size + 1)
            elif isinstance(rows, list):
                yield from self._listed(name, rows)
            elif target := link_target(self.spec, name):
                yield from self._drawn(name, f"pick(rows({target[0]!r}))")
            else:
                raise ValueError("the column needs `make`")

    def _is_row_number(self, name: str) -> bool:
        is_integer_key = self.spec.key == [name] and self.spec.columns[name].type == "integer"
        return is_integer_key and link_target(self.spec, name) is None

    def _listed(self, name: str, rows: list[list[Any]]) -> Iterator[Any]:
        columns = self.spec.columns
        given = [n for n in columns if columns[n].make is None and not self._is_row_number(n)]
        for number, row in enumerate(rows):
            if len(row) != len(given):
                where: Location = ["tables", self.name, "rows", number]
                raise self._world.file.mistake(where, f"give one value each for {', '.join(given)}")
            yield row[given.index(name)]

    def _drawn(self, name: str, source: str) -> Iterator[Any]:
        unique = self.spec.columns[name].unique
        if not unique:
            return map(self._storer(name), self._evaluate(name, source, range(self.size), {}))
        others = [self.reader(other) for other in unique] if isinstance(unique, list) else []
        return self._drawn_uniquely(name, source, others)

    def _drawn_uniquely(self, name: str, source: str, others: list[Reader]) -> Iterator[Any]:
        index = 0
        draws = map(self._storer(name), self._evaluate(name, source, iter(lambda: index, None), {}))
        seen = set()
        for index in range(self.size):
            rest = [read(index) for read in others]
            for _ in range(_DRAWS_FOR_A_UNIQUE_VALUE):
                value = next(draws)
                if value is None or (value, *rest) not in seen:
                    break
            else:
                raise ValueError(
                    f"it ran out of unique values after {index:,} rows; "
                    "its `make` must draw at random from more of them, or --scale be lower"
                )
            seen.add((value, *rest))
            yield value

    def _storer(self, name: str) -> Callable[[Any], Any]:
        """Gives values as other columns will see them. A row stands for its key."""
        is_integer = self.spec.columns[name].type == "integer"
        target = link_target(self.spec, name)

        def stored(value: Any) -> Any:
            if type(value) is not Row:
                return round(value) if is_integer and isinstance(value, float) else value
            if target is None or target[0] != value._table.name:
                raise ValueError(
                    f"it gives a row of {value._table.name}, but has no relation to it"
                )
            return value[target[1]]

        return stored
