"""Reads a file with a JSON object on each line. Values keep their types, and dates become ISO."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import pydantic_core

from mockiverse.core.errors import InputError
from mockiverse.core.limits import UNIVERSE_COLUMNS
from mockiverse.core.names import clip, listing
from mockiverse.core.text_files import TextFile, is_around_json
from mockiverse.core.values import INT64
from mockiverse.domains.spec import Reading
from mockiverse.importers.files.reader import distinct
from mockiverse.importers.sources.spelling.columns import (
    Column,
    Conversion,
    FormatResolver,
    plain_text,
    remarks_on,
)
from mockiverse.importers.sources.storable import storable_rows
from mockiverse.importers.sources.table import Batches, Report

_BATCH_ROWS = 1_000


class _Field:
    def __init__(self, key: str) -> None:
        self.key = key
        self.kinds: set[type] = set()
        self.text = Column(key, dates_only=True)
        self.least = self.most = 0

    def see(self, values: list[Any]) -> None:
        kinds = set(map(type, values))
        self.kinds |= kinds - {type(None)}
        if int in kinds:
            whole = [value for value in values if type(value) is int]
            self.least, self.most = min(self.least, *whole), max(self.most, *whole)
        if str in kinds:
            self.text.see([value for value in values if type(value) is str])

    def type(self) -> str:
        """Empty where a declared type would make SQLite convert a value."""
        if self.kinds <= {str, list, dict}:
            return "TEXT"
        if self.kinds == {bool}:
            return "BOOLEAN"
        if self.kinds == {int}:
            return "INTEGER" if self.least in INT64 and self.most in INT64 else "TEXT"
        return "REAL" if self.kinds <= {int, float} and max(-self.least, self.most) <= 2**53 else ""


class JsonLinesReader:
    """Any line may bring a new key, so naming the columns takes the whole file."""

    def __init__(self, file: TextFile, report: Report) -> None:
        self._file, self._label = file, file.label
        fields: dict[str, _Field] = {}
        for done, records in enumerate(self._batches()):
            report(f"Reading {file.label}: {done * _BATCH_ROWS + len(records):,} rows")
            for key in dict.fromkeys(chain.from_iterable(records)):
                if key not in fields:
                    fields[key] = _Field(key)
                if len(fields) > UNIVERSE_COLUMNS:
                    raise InputError(
                        f"{file.label} has over {UNIVERSE_COLUMNS:,} different keys, and each "
                        "would be a column. Give every line the same keys."
                    )
                fields[key].see([record.get(key) for record in records])
        self.names = distinct(fields, "column")
        self._fields = dict(zip(self.names, fields.values(), strict=True))
        self._dates: dict[str, Conversion] = {}

    def settle(
        self, wanted: Sequence[str], reading: Reading, notes: list[str], keep_text: Collection[str]
    ) -> dict[str, str]:
        notes += [f"{self._label}: {remark}." for remark in self._file.decoding.remarks]
        dates, remarks = [], defaultdict(list)
        for name in wanted:
            field = self._fields[name]
            if (
                field.kinds == {str}
                and field.text.orders()
                and not field.text.stray
                and name not in keep_text
            ):
                field.text.name = name
                dates.append(field.text)
            if name != field.key:
                remarks["changed the key, to be a distinct name"].append(name)
            if field.kinds & {list, dict}:
                remarks["kept lists and objects as JSON text"].append(name)
            elif not field.type():
                remarks["kept values of several types as they are"].append(name)
            elif field.kinds == {int} and field.type() == "TEXT":
                remarks["kept the digits as text, since a number is too long"].append(name)
        notes += [f"{self._label}: in {clip(listing(n), 400)}, {r}." for r, n in remarks.items()]
        found = FormatResolver(self._label, dates, reading, self._locate).conversions()
        notes += remarks_on(self._label, found)
        self._dates = {name: replace(way, nulls={None, *way.nulls}) for name, way in found.items()}
        return {name: self._fields[name].type() for name in wanted}

    def read(self, columns: Sequence[str]) -> Batches:
        for records in self._batches():
            cells = (self._cells(name, records) for name in columns)
            yield storable_rows(list(zip(*cells, strict=True)))

    def _cells(self, name: str, records: list[dict[str, Any]]) -> Sequence[Any]:
        field = self._fields[name]
        values = [record.get(field.key) for record in records]
        if field.kinds & {list, dict}:
            return [_json(value) if isinstance(value, list | dict) else value for value in values]
        return self._dates[name](values) if name in self._dates else values

    def _batches(self) -> Iterator[list[dict[str, Any]]]:
        records = (record for _, record in self._records())
        while batch := list(islice(records, _BATCH_ROWS)):
            yield batch

    def _records(self) -> Iterator[tuple[int, dict[str, Any]]]:
        number = 0
        try:
            with self._file.lines() as lines:
                for number, line in enumerate(lines, 1):
                    if line.isspace() or is_around_json(line):
                        continue
                    if line.lstrip().startswith("["):
                        raise ValueError("it is an array")
                    # Unlike orjson, it keeps every digit of a long integer.
                    record = pydantic_core.from_json(line.encode())
                    if not isinstance(record, dict):
                        raise ValueError("it is another kind of value")
                    yield number, record
        except ValueError as error:
            raise InputError(
                f"{self._label}, line {number} is not a JSON object: "
                f"{str(error).replace('line 1 column', 'character').partition(' at line')[0]}. "
                "Put one whole object on each line."
            ) from None

    def _locate(self, name: str, value: str) -> str:
        key = self._fields[name].key
        found = (n for n, record in self._records() if plain_text(str(record.get(key))) == value)
        return f"line {next(found)}"


def _json(value: object) -> str:
    return pydantic_core.to_json(value, inf_nan_mode="strings").decode()
