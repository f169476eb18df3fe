"""Makes records of the routes in a FastAPI router's file, which is parsed and never run."""

import ast
import warnings
from pathlib import Path
from typing import Any

from mockiverse.core.errors import InputError
from mockiverse.core.files import read_text
from mockiverse.core.sqlite import literal, sql_tokens
from mockiverse.integrations.vakra.index import Omission
from mockiverse.integrations.vakra.terms import (
    ALL_ROWS,
    FIRST_ROW,
    Term,
    UnknownFormError,
    constant,
    parts_of,
    term_of,
)
from mockiverse.tools.dashboard.imported import Route, RouteParameter

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_TYPES: dict[str, Any] = {"str": "string", "int": "integer", "float": "number"}
_READING_TERMS = {"rows", "row", "record", "cell"}
_CONSTANT_TERMS = {"value", "object", "list"}


def mounted_routers(app: Path) -> list[str]:
    """The modules whose routers the application includes."""
    modules = []
    for statement in _parse(app).body:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(_, "include_router"), [ast.Attribute(module)])):
                modules.append(ast.unparse(module))
    return list(dict.fromkeys(modules))


def read_router(path: Path, domain: str) -> tuple[list[Route], list[Omission]]:
    routes: dict[str, Route] = {}
    omissions = []
    for function in _parse(path).body:
        if isinstance(function, _Function) and function.decorator_list:
            try:
                route = _route(function, domain)
                if routes.setdefault(route.name, route) is not route:
                    raise UnknownFormError(f"an earlier route is named {route.name} too")
            except (UnknownFormError, RecursionError) as error:
                omissions.append(Omission(f"{path.name}: {function.name}", str(error)))
    return list(routes.values()), omissions


def _parse(path: Path) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd escapes in strings
            return ast.parse(read_text(path))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"{path} is not valid Python: {error}. Restore it.") from None


def _route(function: _Function, domain: str) -> Route:
    match function.decorator_list:
        case [ast.Call(ast.Attribute(_, "get"), [ast.Constant(str(path))], keywords)]:
            options = {k.arg: constant(k.value, {}, str) for k in keywords}
        case _:
            raise UnknownFormError("it is no GET route")
    if not path.startswith(f"/v1/{domain}/") or "{" in path or "operation_id" not in options:
        raise UnknownFormError(f"it needs a fixed path under /v1/{domain}/, and an operation_id")
    parameters = _parameters(function)
    sql, body, empty_body = _body(function, parameters)
    parts = parts_of(body)
    if body[0] != "object" or not body[1] or any(p[0] in ("parameter", "split") for p in parts):
        raise UnknownFormError("it does not return an object made of its rows")
    return Route(
        name=options["operation_id"],
        path=path,
        description=options.get("summary") or function.name.replace("_", " ").title(),  # as FastAPI
        parameters=parameters,
        sql=sql,
        first_row_only=all(p[0] != "rows" and p[1] == 0 for p in parts if p[0] in _READING_TERMS),
        label=next(iter(body[1])) if len(body[1]) == 1 else "value",
        body=body,
        empty_body=empty_body,
    )


def _parameters(function: _Function) -> list[RouteParameter]:
    signature, parameters = function.args, []
    if len(signature.defaults) != len(signature.args) or signature.kwonlyargs:
        raise UnknownFormError("a parameter is no Query")
    for argument, declared in zip(signature.args, signature.defaults, strict=True):
        match argument.annotation, declared:
            case ast.Name(kind), ast.Call(ast.Name("Query"), [default], keywords) if (
                kind in _TYPES and all(keyword.arg == "description" for keyword in keywords)
            ):
                required = isinstance(default, ast.Constant) and default.value is ...
                parameters.append(
                    RouteParameter(
                        name=argument.arg,
                        type=_TYPES[kind],
                        description="".join(constant(k.value, {}, str) for k in keywords),
                        required=required,
                        default=None if required else constant(default, {}, object),
                    )
                )
            case _:
                raise UnknownFormError(f"{argument.arg} is no plain Query of a str, int or float")
    return parameters


def _body(function: _Function, parameters: list[RouteParameter]) -> tuple[str, Term, Term]:
    """Its one statement, what it returns, and what it returns if there is no row."""
    names: dict[str, Term] = {p.name: ["parameter", p.name, p.type] for p in parameters}
    sql, empty = None, None
    for statement in function.body:
        match statement:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Assign([ast.Name(name)], value):
                names[name] = term_of(value, names)
            case ast.Expr(ast.Call(ast.Attribute(_, "execute"), [text, *values], [])) if not sql:
                bound: Term = term_of(values[0], names) if values else ["list", []]
                if bound[0] != "list":
                    raise UnknownFormError.at(statement)
                sql = _with_names(constant(text, names, str), bound[1])
            case ast.If(ast.UnaryOp(ast.Not(), rows), [ast.Return(ast.expr() as value)], []) if (
                term_of(rows, names) in (ALL_ROWS, FIRST_ROW) and empty is None
            ):
                empty = term_of(value, names)
                if {part[0] for part in parts_of(empty)} - _CONSTANT_TERMS:
                    raise UnknownFormError.at(value)
            case ast.Return(ast.expr() as value) if sql:
                body = term_of(value, names)
                return sql, body, empty or body
            case _:
                raise UnknownFormError.at(statement)
    raise UnknownFormError("it returns nothing")


def _with_names(sql: str, bound: list[Term]) -> str:
    """The statement, with what is bound to each `?` in its place. Values left over are dropped."""
    tokens = sql_tokens(_mended(sql))
    if "".join(tokens).lstrip()[:4].lower() not in ("sele", "with"):
        raise UnknownFormError("its statement is no SELECT")
    values, written, in_split = iter(bound), list[str](), False
    for token in tokens:
        # A split stands for all the placeholders of its `IN (...)`.
        in_split = in_split and (token in "?," or token.isspace())
        if in_split:
            continue
        if token == "?":
            term = next(values, None)
            if term is None:
                raise UnknownFormError("its statement has more placeholders than values")
            in_split = term[0] == "split"
            if in_split and not "".join("".join(written).lower().split()).endswith("in("):
                raise UnknownFormError("it spreads a list outside of an IN")
            token = _as_sql(term)
        written.append(token)
    return "".join(written)


def _mended(sql: str) -> str:
    """Fix the SQL typos that make a few routes always fail on VAKRA's server."""
    sql = sql.replace("\\`", "`")
    if sql_tokens(sql)[-1:] == ["'"]:  # half of an empty string
        sql += "'"
    return f"SELECT {sql}" if sql.lstrip().startswith("(") else sql


def _as_sql(term: Term) -> str:
    match term:
        case ["parameter", name, _]:
            return f":{name}"
        case ["value", str(text)]:
            return literal(text)
        case ["join", [_, *_] as parts] if all(part[0] != "split" for part in parts):
            return f"({' || '.join(map(_as_sql, parts))})"
        case ["split", name, "," | ", " as separator]:
            quoted = f"""replace(json_quote(:{name}), '{separator}', '","')"""
            return f"SELECT value FROM json_each('[' || {quoted} || ']')"
    raise UnknownFormError("it binds something other than its parameters and text")
