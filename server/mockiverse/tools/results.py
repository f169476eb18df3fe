"""The kinds of result that a tool can declare, and how to read each."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from mockiverse.core.values import JsonObject

ResultKind = Literal[
    "rows",  # {"rows": [{column: value}], "num_records", "truncated"}
    "preview",  # {"handle", "num_records", "key_details"}: a table, of which three rows are shown
    "table",  # a preview, and its "rows"
    "value",  # {"value"}
    "values",  # {"values": [...]}
    "calculation",  # "value" for numbers, and "values" for lists
    "passages",  # {"results": [{"text", "metadata": {"doc_id"}}]}
    "json",  # any nested object, as a mocked API gives
    "opaque",  # anything else, which holds no facts for an answer
]


class Passage(NamedTuple):
    """A passage that a search found, with its document's title as the first line."""

    doc_id: str
    text: str


class Result(NamedTuple):
    """A tool's output, with the kind that the tool declares."""

    kind: ResultKind
    body: JsonObject

    @property
    def handle(self) -> str | None:
        return self.body["handle"] if self.kind in ("preview", "table") else None

    @property
    def handle_size(self) -> int | None:
        """How many rows its handle has."""
        return self.body["num_records"] if self.handle else None

    @property
    def has_columns(self) -> bool:
        """Whether its rows name their own columns."""
        return self.kind in ("rows", "table")

    def rows(self, column: str = "value") -> list[JsonObject]:
        """Its rows, or none for a preview. `column` is the name given to a list of plain values."""
        kind = self.kind
        if kind == "calculation":
            kind = "value" if "value" in self.body else "values"
        if kind == "json":
            return records_in(self.body)
        if kind == "value":
            return [{"value": self.body["value"]}]
        if kind == "values":
            return [{column: value} for value in self.body["values"]]
        return self.body["rows"] if self.has_columns else []

    def cells(self) -> list[list[Any]]:
        """Its rows without their names, or the text of each passage."""
        if self.kind == "passages":
            return [[found["text"]] for found in self.body["results"]]
        return [list(row.values()) for row in self.rows()]

    def preview(self) -> list[JsonObject]:
        """The first rows of its handle's table."""
        details = self.body["key_details"] if self.handle else ()
        columns = {column["name"]: column["first_3_values"] for column in details}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def passages(self) -> Iterator[Passage]:
        for found in self.body["results"] if self.kind == "passages" else ():
            about = found["metadata"]
            yield Passage(about["doc_id"], f"{about.get('title', '')}\n{found['text']}")


def records_in(value: Any, name: str = "value") -> list[JsonObject]:
    """Nested JSON as flat rows: one for the whole, and one for each item of each list.

    A nested object's cells are in its holder's row, with names such as `amount.currency`.
    """
    row: JsonObject = {}
    others: list[JsonObject] = []

    def collect(inner: Any, path: str) -> None:
        if isinstance(inner, dict):
            for key, item in inner.items():
                collect(item, f"{path}.{key}" if path else key)
        elif isinstance(inner, list):
            others.extend(found for item in inner for found in records_in(item, path or name))
        else:
            row[path or name] = inner

    collect(value, "")
    return [row, *others] if row else others


NO_RESULT = Result("opaque", {})
