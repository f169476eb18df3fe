"""Reduces an expression in a route's function to a term: a list whose first item is its kind.

| Term | Stands for |
|---|---|
| value, v | a constant |
| object, {key: term}; list, [term] | those, made of terms |
| join, [term] | texts, one after another |
| parameter, name, type; split, name, separator | an argument; the parts of one |
| rows, start, stop, term | the term for each row of a slice of the result |
| row, r; record, r; cell, r, c | a row as a list or an object; one value. Null is the current row |
| position, n | the current row's number, counting from n |
| or, term, v | the term, or v if that is null |
"""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

Term = list[Any]
Names = Mapping[str, Term]

EACH_ROW: Term = ["row", None]
FIRST_ROW: Term = ["row", 0]
ALL_ROWS: Term = ["rows", None, None, EACH_ROW]


class UnknownFormError(Exception):
    """The code does something that no term stands for."""

    @classmethod
    def at(cls, node: ast.AST) -> "UnknownFormError":
        return cls(f"line {getattr(node, 'lineno', 0)} is of no form that is known")


def term_of(node: ast.expr, names: Names) -> Term:
    match node:
        case ast.Constant(str() | int() | float() | None as value):
            return ["value", value]
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
            return ["value", -value]
        case ast.Name(name) if name in names:
            return names[name]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return ["object", {constant(k or v, names, str): term_of(v, names) for k, v in pairs}]
        case ast.List(items) | ast.Tuple(items):
            return ["list", [term for item in items for term in _spread(item, names)]]
        case ast.JoinedStr(parts):
            return ["join", [term_of(part, names) for part in parts]]
        case ast.FormattedValue(inner, -1, None) if (term := term_of(inner, names))[-1] != "number":
            return term
        case ast.BinOp(left, ast.Add(), right):
            return _sum(node, term_of(left, names), term_of(right, names))
        case ast.Subscript():
            return _part(node, names)
        case ast.ListComp(item, [ast.comprehension(ifs=[]) as loop]):
            return _for_each(item, loop, names)
        case ast.IfExp(ast.Compare(tested, [ast.IsNot()], [ast.Constant(None)]), body, other):
            if term_of(tested, names) == term_of(body, names):
                return ["or", term_of(body, names), constant(other, names, object)]
        case ast.Call(keywords=[]):
            return _call(node, names)
    raise UnknownFormError.at(node)


def constant(node: ast.expr, names: Names, kind: type) -> Any:
    match term_of(node, names):
        case ["value", value] if isinstance(value, kind):
            return value
    raise UnknownFormError.at(node)


def _spread(node: ast.expr, names: Names) -> list[Term]:
    if not isinstance(node, ast.Starred):
        return [term_of(node, names)]
    return _items(node, term_of(node.value, names))


def _items(node: ast.expr, term: Term) -> list[Term]:
    if term[0] not in ("list", "split"):
        raise UnknownFormError.at(node)
    return list(term[1]) if term[0] == "list" else [term]


def _is_text(term: Term) -> bool:
    is_constant = term[0] == "value" and isinstance(term[1], str)
    return is_constant or term[0] == "join" or term[::2] == ["parameter", "string"]


def _sum(node: ast.expr, left: Term, right: Term) -> Term:
    match left, right:
        case ["position", first], ["value", int(more)]:
            return ["position", first + more]
        case ["value", str(start)], ["value", str(end)]:
            return ["value", start + end]
    if _is_text(left) or _is_text(right):
        return ["join", [left, right]]
    return ["list", _items(node, left) + _items(node, right)]


def _part(node: ast.Subscript, names: Names) -> Term:
    whole = term_of(node.value, names)
    match node.slice:
        case ast.Slice(lower, upper, None) if whole == ALL_ROWS:
            start, stop = (end and constant(end, names, int) for end in (lower, upper))
            return ["rows", start, stop, EACH_ROW]
        case index if whole == ALL_ROWS:
            return ["row", constant(index, names, int)]
        case index if whole[0] == "row":
            return ["cell", whole[1], constant(index, names, int)]
    raise UnknownFormError.at(node)


def _for_each(item: ast.expr, loop: ast.comprehension, names: Names) -> Term:
    if EACH_ROW in names.values():  # a loop inside a loop
        raise UnknownFormError.at(item)
    match loop.target, loop.iter:
        case ast.Tuple([ast.Name(number), ast.Name(row)]), ast.Call(
            ast.Name("enumerate"), [over], []
        ):
            inside = {number: ["position", 0], row: EACH_ROW}
        case ast.Name(row), over:
            inside = {row: EACH_ROW}
        case _:
            raise UnknownFormError.at(item)
    match term_of(over, names), item:
        case ["rows", start, stop, each], _ if each == EACH_ROW:
            return ["rows", start, stop, term_of(item, {**names, **inside})]
        # SQLite makes numbers of them itself, when it compares them with a column of numbers.
        case ["split", *_] as parts, ast.Call(ast.Name("int"), [ast.Name(name)]) if name == row:
            return parts
    raise UnknownFormError.at(item)


def _call(node: ast.Call, names: Names) -> Term:
    match node.func, node.args:
        case ast.Attribute(ast.Name(), "fetchone"), []:
            return FIRST_ROW
        case ast.Attribute(ast.Name(), "fetchall"), []:
            return ALL_ROWS
        case ast.Name("tuple"), [items]:
            return ["list", _items(node, term_of(items, names))]
        case ast.Name("dict"), [row] if (term := term_of(row, names))[0] == "row":
            return ["record", term[1]]
        case ast.Attribute(text, "split"), [by] if (term := term_of(text, names))[0] == "parameter":
            return ["split", term[1], constant(by, names, str)]
        # A placeholder for each part of a split, which is bound as one.
        case ast.Attribute(ast.Constant("," | ", "), "join"), [
            ast.BinOp(ast.List([ast.Constant("?")]), ast.Mult(), ast.Call(ast.Name("len"), [parts]))
        ] if term_of(parts, names)[0] == "split":
            return ["value", "?"]
    raise UnknownFormError.at(node)


def parts_of(term: Term) -> list[Term]:
    """The term and all those inside it."""
    match term:
        case ["object", members]:
            inside = list(members.values())
        case ["list" | "join", items]:
            inside = items
        case ["rows", _, _, one] | ["or", one, _]:
            inside = [one]
        case _:
            inside = []
    return [term, *(part for item in inside for part in parts_of(item))]


def lay_out(term: Term, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Any:
    """Build a route's response body from its term and the query's rows."""

    def value(term: Term, current: Sequence[Any], place: int) -> Any:
        match term:
            case ["cell", row, column]:
                return (current if row is None else rows[row])[column]
            case ["row", row]:
                return current if row is None else rows[row]
            case ["record", row]:
                return dict(zip(names, current if row is None else rows[row], strict=True))
            case ["object", members]:
                return {key: value(member, current, place) for key, member in members.items()}
            case ["list", items]:
                return [value(item, current, place) for item in items]
            case ["rows", start, stop, each]:
                return [value(each, row, number) for number, row in enumerate(rows[start:stop])]
            case ["join", items]:
                texts = [value(item, current, place) for item in items]
                return None if None in texts else "".join(map(str, texts))
            case ["position", first]:
                return first + place
            case ["or", inner, default]:
                return default if (found := value(inner, current, place)) is None else found
        return term[1]

    return value(term, (), 0)
