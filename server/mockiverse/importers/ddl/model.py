"""What a schema declares, whichever database it was written for."""

import math
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlglot import exp

from mockiverse.core.names import words
from mockiverse.domains.reflect import ForeignKey

Kind = Literal[
    "integer", "decimal", "boolean", "text", "date", "timestamp", "time", "interval",
    "uuid", "json", "array", "blob", "address", "xml", "unknown",
]  # fmt: skip

_KINDS: dict[str, Kind] = {
    r".*\[\d*\]|.* array": "array",
    r"bool(ean)?|bit": "boolean",
    r"u?(tiny|small|medium|big|huge)?(int(eger|\d*)|serial\d?)|year|unsigned": "integer",
    r"dec(imal)?|numeric|number|(small)?money|real|(binary_)?(float\d*|double)": "decimal",
    r"date": "date",
    r"timestamp\w*|(small)?datetime\w*": "timestamp",
    r"time(tz)?": "time",
    r"interval": "interval",
    r"uuid|uniqueidentifier": "uuid",
    r"jsonb?": "json",
    r"\w*blob|bytea|(var)?binary|image|raw|rowversion": "blob",
    r"inet|cidr": "address",
    r"xml": "xml",
    r"n?(var|bp)?char(acter)?2?|national|\w*text|n?clob|string|enum|set|sysname|name": "text",
}
_BITS = {"tinyint": 8, "smallint": 16, "int2": 16, "smallserial": 16, "mediumint": 24}


@dataclass(eq=False)
class DeclaredColumn:
    """A column, with the limits that its type and its constraints put on its values."""

    name: str
    kind: Kind = "text"
    declared: str = ""
    """The first word of its type."""
    required: bool = False
    default: str | None = None
    comment: str | None = None
    length: int | None = None
    shortest: int = 0
    digits: int = 0
    """The number of digits after the decimal point."""
    low: float = -math.inf
    high: float = math.inf
    """The bounds, both inclusive. For a date, they are `date.toordinal()` numbers."""
    values: list[Any] | None = None
    avoided: list[Any] = field(default_factory=list)
    matches: str | None = None
    """A regular expression."""
    letter_case: Literal["lower", "upper"] | None = None
    above: list["DeclaredColumn"] = field(default_factory=list)
    """The columns that this one must be greater than."""
    differs: list["DeclaredColumn"] = field(default_factory=list)
    """The columns that this one must not equal."""
    generated: str | None = None
    formula: exp.Expr | None = None
    is_serial: bool = False
    """The database numbers it, as with AUTO_INCREMENT."""
    is_hidden: bool = False
    """Its values would break a constraint, so no tool shows them."""
    may_tie: bool = False
    """True for a date with no constraint, which may therefore equal another date."""
    epoch: bool = False
    """It is a time that is stored as a Unix timestamp."""
    null_as: int | None = None
    """The number that stands for "none" where null is not allowed."""
    prefix: str = ""
    """What its table puts before the names of columns, such as `usr_`. It has no meaning."""
    candidates: tuple[tuple["DeclaredTable", "DeclaredColumn"], ...] = ()
    """The keys that it may refer to, the likeliest first, if none is likely enough to link."""

    @property
    def label(self) -> str:
        return "_".join(words(self.name)).removeprefix(self.prefix)

    @property
    def step(self) -> float:
        return 1 / 10.0**self.digits if self.digits else 1

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "decimal")

    @property
    def is_dated(self) -> bool:
        return self.kind in ("date", "timestamp")

    @property
    def literal_default(self) -> str | None:
        """Its default, unless that is null or an expression such as `now()`."""
        is_computed = re.search(r"[()]|^(null|current_\w+)$", self.default or "", re.IGNORECASE)
        return None if is_computed else self.default

    def make_optional(self) -> None:
        """A reference or a time that is `NOT NULL DEFAULT 0` is 0 when there is none."""
        if self.required and self.kind == "integer" and self.default in ("0", "-1"):
            self.required, self.null_as = False, int(self.default)

    def allows(self, value: object) -> bool:
        if self.values:
            return value in self.values
        if isinstance(value, int):
            return self.low <= value <= self.high
        text = str(value)
        is_cased = not self.letter_case or text == getattr(text, self.letter_case)()
        fits = self.shortest <= len(text) <= (self.length or math.inf) and text not in self.avoided
        return fits and is_cased and bool(re.search(self.matches or "", text))

    def is_named(self, pattern: str) -> bool:
        """Whether some whole words of its name match."""
        return bool(re.search(f"(^|_)({pattern})(_|$)", self.label))

    def is_above(self, other: "DeclaredColumn") -> bool:
        seen, waiting = set(), [self]
        while waiting:
            seen.add(column := waiting.pop())
            waiting += [below for below in column.above if below not in seen]
        return other in seen


@dataclass(eq=False)
class DeclaredTable:
    """A table, with its keys, foreign keys and checks."""

    name: str
    columns: dict[str, DeclaredColumn] = field(default_factory=dict)
    key: list[str] = field(default_factory=list)
    uniques: list[list[str]] = field(default_factory=list)
    links: list[ForeignKey] = field(default_factory=list)
    checks: list[tuple[str, str | None]] = field(default_factory=list)
    """Each CHECK condition. One from a CREATE DOMAIN comes with the column that VALUE means."""
    comment: str | None = None
    cases: list[list[dict[str, Any]]] = field(default_factory=list)
    """For each set of columns that checks tie together, the combinations that are allowed."""

    def find(self, name: str) -> DeclaredColumn | None:
        folded = (column for column in self.columns.values() if column.name.lower() == name.lower())
        return self.columns.get(name) or next(folded, None)

    def link_of(self, column: str) -> ForeignKey | None:
        return next((link for link in self.links if column in link.columns), None)

    def extends(self, parent: str) -> bool:
        """Whether it shares the parent's key, as a table of employees may that of people."""
        return any(link.table == parent and link.columns == self.key for link in self.links)

    def is_in_case(self, column: str) -> bool:
        return any(column in cases[0] for cases in self.cases)

    def is_ordered(self, column: DeclaredColumn) -> bool:
        """Whether it has to be above another column, or below one."""
        return any(other.is_above(column) for other in self.columns.values() if other.above)

    @property
    def tied_names(self) -> set[str]:
        """The columns that are part of a unique key, or that a formula reads."""
        formulas = (column.formula for column in self.columns.values() if column.formula)
        read = {column.name for formula in formulas for column in formula.find_all(exp.Column)}
        return read.union(*self.unique_sets)

    @property
    def unique_sets(self) -> list[list[str]]:
        """The unique keys, smallest first, without those that a smaller key implies."""
        kept: list[list[str]] = []
        for names in sorted(filter(None, [self.key, *self.uniques]), key=len):
            if not any(set(smaller) <= set(names) for smaller in kept):
                kept.append(names)
        return kept


def set_type(column: DeclaredColumn, declared: str, dialect: str) -> None:
    """Sets its kind and bounds from a SQL type, such as `numeric(5, 2) unsigned`."""
    text = declared.lower()
    word = column.declared = re.split(r"[\s(\[]", text)[0]
    found = (k for p, k in _KINDS.items() if re.fullmatch(p, text if k == "array" else word))
    column.kind = next(found, "unknown" if word and dialect != "sqlite" else "text")
    sized = re.search(r"\(\s*(\d+)\s*(?:,\s*(\d+))?[^)]*\)", text)
    size, scale = (int(sized[1]), int(sized[2] or 0)) if sized else (None, None)
    if dialect == "tsql" and word == "timestamp":
        column.kind, size = "blob", 8
    elif word == "tinyint" and size == 1:
        column.kind = "boolean"
    elif word == "bit" and dialect == "postgres":
        column.kind, column.matches = "text", f"^[01]{{{size or 1}}}$"
    elif not word and column.is_named("id"):
        column.kind = "integer"

    if column.kind == "boolean":
        column.values = [1, 0]
    elif column.kind == "integer":
        column.high = 2 ** (_BITS.get(word, 32) - 1) - 1
        column.low = -column.high
        if "unsigned" in text or (dialect, word) == ("tsql", "tinyint"):
            column.low, column.high = 0, column.high * 2 + 1
        if word == "year":
            column.low, column.high = 1901, 2155
    elif column.kind == "decimal" and size and scale is not None and (scale or word != "float"):
        column.kind, column.digits = "decimal" if scale else "integer", min(scale, 6)
        column.high = round(10.0 ** min(size - scale, 9) - column.step, column.digits)
        column.low = -column.high
    elif column.kind == "decimal":
        is_key = column.is_named("id$")
        column.kind, column.digits = ("integer", 0) if is_key else ("decimal", 2)
    elif column.kind in ("text", "blob"):
        column.length = size or (1 if text in ("char", "character", "nchar") else None)
