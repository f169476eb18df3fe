"""Replaces a statement's literal values with parameters, and leaves the rest as it is."""

import keyword
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from sqlglot import exp

from mockiverse.core.names import DESCRIPTION_LENGTH, clip, numbered, slug
from mockiverse.core.values import INT64, SAFE_INTEGER, JsonObject
from mockiverse.domains.spec import ParameterSpec
from mockiverse.importers.sql.parsing import (
    COMPARISONS,
    MIRRORED,
    Names,
    Node,
    bare,
    constant,
    definition,
)
from mockiverse.importers.sql.statements import CheckedSelect
from mockiverse.importers.sql.terms import RELATIONS, Terms, is_count

ParameterType = Literal["string", "integer", "number", "boolean", "date"]

# For each test: its parameter's name, and its description.
_USES = {
    "is": ("{}", "The {} to look for."),
    "is not": ("excluded {}", "The {} to leave out."),
    "is above": ("{} above", "The {} must be above this."),
    "is below": ("{} below", "The {} must be below this."),
    "is at least": ("min {}", "The lowest {} to include."),
    "is at most": ("max {}", "The highest {} to include."),
    "contains": ("{} contains", "Text to find anywhere in the {}."),
    "starts": ("{} prefix", "Text that the {} starts with."),
    "ends": ("{} suffix", "Text that the {} ends with."),
    "matches": ("{} pattern", "A pattern for the whole {}."),
    "limit": ("limit", "How many rows to keep."),
    "offset": ("skip", "How many rows to pass over first."),
}
_WILDCARDS = {
    "like": ("%", "_", " The case of A to Z is ignored, % is any text and _ any one character."),
    "glob": ("*", "?[", " Case matters, * is any text and ? any one character."),
}


@dataclass(frozen=True)
class Lifted:
    """A statement whose literals have become parameters."""

    sql: str
    parameters: dict[str, ParameterSpec]
    """In the order in which `sql` first uses them."""
    places: dict[int, str]
    """By its place in the statement, the parameter that a literal became."""
    subjects: list[Node]
    """What the parameters are about."""

    @property
    def arguments(self) -> JsonObject:
        return {name: parameter.example for name, parameter in self.parameters.items()}


@dataclass(frozen=True)
class _Use:
    value: Node
    subject: Node | None
    test: str
    wildcards: str | None = None


def lift(statement: CheckedSelect, names: Names) -> Lifted:
    terms, sql = Terms(names), statement.sql
    found: dict[int, tuple[Node, _Use]] = {}
    for use in _uses(statement.tree):
        literal = _literal_in(use.value)
        is_about_rows = use.subject is None or use.subject.find(exp.Column, exp.AggFunc)
        if literal and is_about_rows and "start" in literal.meta:
            found.setdefault(literal.meta["start"], (literal, use))
    named: dict[tuple[str, str, Any], str] = {}
    parameters: dict[str, ParameterSpec] = {}
    places, subjects, pieces, done = {}, [], [], 0
    for start, (literal, use) in sorted(found.items()):
        value: Any = constant(literal)
        end, test, form, remark = literal.meta["end"] + 1, use.test, "{}", ""
        if not literal.is_string and sql[start - 1 : start] == ".":  # as in .5
            start -= 1
        if isinstance(literal.parent, exp.Neg) and not literal.is_string:
            start, value = sql.rindex("-", 0, start), -value
        if value == "" or (isinstance(value, int) and value not in INT64):
            continue
        if use.wildcards and isinstance(value, str):
            value, test, form, remark = _pattern(value, use.wildcards)
        subject = terms.short(use.subject) if use.subject else ""
        name = named.get((subject, test, value))
        if name is None:
            name = named[subject, test, value] = _free(_USES[test][0].format(subject), parameters)
            description = _USES[test][1].format(subject) + remark
            parameters[name] = _parameter(value, description, use, names)
            subjects += [use.subject] if use.subject else []
        places[literal.meta["start"]] = name
        # A space keeps the name apart from a word that touched the literal, as in 'a'AND.
        pieces += [sql[done:start], form.format(f":{name}"), " " * sql[end : end + 1].isalnum()]
        done = end
    return Lifted("".join([*pieces, sql[done:]]), parameters, places, subjects)


def _uses(tree: Node) -> Iterator[_Use]:
    for node in tree.walk():
        match node:
            case exp.Between():
                yield _Use(node.args["low"], node.this, "is at least")
                yield _Use(node.args["high"], node.this, "is at most")
            case exp.In():
                test = "is not" if isinstance(node.parent, exp.Not) else "is"
                yield from (_Use(item, node.this, test) for item in node.expressions)
            case exp.Case() if node.this:
                yield from (_Use(branch.this, node.this, "is") for branch in node.args["ifs"])
            case exp.Like() | exp.Glob():
                yield _Use(node.right, node.left, "matches", node.key)
            case exp.StrPosition() if _is_test_for_presence(node.parent):
                yield _Use(node.args["substr"], node.this, "contains")
            case exp.Limit() | exp.Offset():
                # LIMIT 1 is what makes it "the highest".
                if constant(node.expression) != int(isinstance(node, exp.Limit)):
                    yield _Use(node.expression, None, node.key)
            case exp.Binary() if isinstance(node, COMPARISONS) and not _is_test_for_presence(node):
                yield _Use(node.right, node.left, RELATIONS[type(node)])
                yield _Use(node.left, node.right, RELATIONS[MIRRORED.get(type(node), type(node))])


def _is_test_for_presence(node: Node | None) -> bool:
    is_search = isinstance(node, COMPARISONS) and isinstance(node.left, exp.StrPosition)
    return bool(node and is_search and constant(node.expression) == 0)


def _literal_in(node: Node) -> Node | None:
    """The literal itself, or the one inside a call such as `date('2024-01-31')`."""
    if node.find(exp.Column, exp.Query, exp.AggFunc) or isinstance(bare(node), exp.Binary):
        return None
    while not isinstance(node, exp.Literal):
        inner = node.expressions[:1] if isinstance(node, exp.Anonymous) else [node.this]
        if not (inner and isinstance(inner[0], Node)):
            return None
        node = inner[0]
    return node


def _pattern(pattern: str, operator: str) -> tuple[str, str, str, str]:
    """In `%red%`, only `red` becomes the parameter. The wildcards stay in the SQL."""
    anything, others, remark = _WILDCARDS[operator]
    core = pattern.strip(anything)
    if not core or core == pattern or set(core) & {anything, *others, "\\"}:
        return pattern, "matches", "{}", remark
    before, after = pattern.startswith(anything), pattern.endswith(anything)
    form = " || ".join([f"'{anything}'"] * before + ["{}"] + [f"'{anything}'"] * after)
    return core, "contains" if before and after else "ends" if before else "starts", form, remark


def _free(wanted: str, taken: dict[str, ParameterSpec]) -> str:
    stem = slug(wanted)[:56].rstrip("_")
    if not stem[0].isalpha() or keyword.iskeyword(stem) or stem == "offset":
        stem = f"given_{stem}"
    return next(name for name in numbered(stem) if name not in taken)


def _parameter(value: Any, description: str, use: _Use, names: Names) -> ParameterSpec:
    subject = bare(definition(bare(use.subject))) if use.subject else None
    origin = names.origin(subject) if subject and not use.wildcards else None
    column = origin[1] if origin else None
    holds_integers = column is not None and column.type == "integer"
    kind: ParameterType
    if isinstance(value, str):
        kind = "date" if _is_day(value) and not use.wildcards else "string"
    elif column and column.role == "flag" and holds_integers and value in (0, 1):
        kind, value = "boolean", bool(value)
    else:
        is_whole = (
            holds_integers or subject is None or is_count(subject) or abs(value) > SAFE_INTEGER
        )
        kind = "integer" if is_whole and isinstance(value, int) else "number"
    description += " A date, as YYYY-MM-DD." if kind == "date" else ""
    description += f" In {column.unit}." if column and column.unit else ""
    description += f" {column.description}" if column and column.description else ""
    return ParameterSpec(
        type=kind, description=clip(description, DESCRIPTION_LENGTH), example=value
    )


def _is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
