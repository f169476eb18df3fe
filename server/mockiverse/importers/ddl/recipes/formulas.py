"""Spells the formula of a generated column, or of a check, as a recipe's expression."""

from sqlglot import exp

from mockiverse.importers.ddl.recipes.plan import Plan

_MARKS: dict[type, str] = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}
_FILTERS: dict[type, str] = {exp.Lower: "lower", exp.Upper: "upper", exp.Trim: "trim"}
TEXT_NODES = (
    exp.DPipe,
    exp.Concat,
    exp.Coalesce,
    exp.Column,
    exp.Identifier,
    exp.Literal,
    *_FILTERS,
)


def expression(plan: Plan, node: exp.Expr) -> str:
    """No column in it is ever null, so a COALESCE is its first argument."""
    if isinstance(node, exp.Column):
        return plan.value(node.name)
    if isinstance(node, exp.Literal):
        return repr(node.name) if node.is_string else str(node.to_py())
    if isinstance(node, exp.Concat | exp.DPipe):
        return f"({' ~ '.join(expression(plan, part) for part in node.iter_expressions())})"
    inner = expression(plan, node.this)
    if mark := _MARKS.get(type(node)):
        return f"({inner} {mark} {expression(plan, node.expression)})"
    if name := _FILTERS.get(type(node)):
        return f"({inner} | {name})"
    if isinstance(node, exp.Round):
        decimals = node.args.get("decimals")
        return f"round({inner}, {expression(plan, decimals) if decimals else 0})"
    return f"(-{inner})" if isinstance(node, exp.Neg) else inner
