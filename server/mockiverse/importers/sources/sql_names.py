"""Normalises the names in a parsed statement, in place, to match those of a domain's copy."""

from sqlglot import exp


def lower_names(tree: exp.Expr) -> None:
    for name in tree.find_all(exp.Identifier):
        name.set("this", name.name.lower())


def drop_schemas(tree: exp.Expr) -> None:
    for node in list(tree.find_all(exp.Table, exp.Column)):
        node.set("db", None)
        node.set("catalog", None)
