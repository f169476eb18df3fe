"""Writes the expressions for numbers and flags."""

import math

from sqlglot import exp

from mockiverse.authoring.schemas.model import Column
from mockiverse.authoring.schemas.plan import Made, Plan, field_of, number, rows_of
from mockiverse.authoring.schemas.vocabulary import TODAY
from mockiverse.domains.spec import Role

FLAGS = "^(is|has|can)|^(active|enabled|deleted|verified|published|archived|discontinued)$|flag$"
_PRICES = "price|cost|fee|rate|charge|msrp"
_QUANTITIES = "quantity|qty"
_TOTALS = "total|subtotal|total_amount|total_price|amount"
# The least, the usual and the most. With no usual one, the draw is even.
_RANGES: dict[str, tuple[float, float | None, float, Role]] = {
    "id$|no$|number$|zip|postal|postcode|code$": (10_000, None, 99_999, "detail"),
    "at$|timestamp$|epoch": (1_700_000_000, None, 1_750_000_000, "detail"),
    "birth_year|year_of_birth": (1950, None, 2004, "year"),
    "year$|^year|yr": (1995, None, TODAY.year, "year"),
    "month$": (1, None, 12, "category"),
    "weekday|day_of_week": (1, None, 6, "category"),
    "(status|state|type|kind|level|priority|tier|grade|quarter|floor)$": (1, None, 4, "category"),
    "lat|latitude": (-60, None, 70, "detail"),
    "lon|lng|longitude": (-180, None, 180, "detail"),
    "age": (18, None, 80, "measure"),
    "rating|stars": (1, None, 5, "measure"),
    "gpa": (2, None, 4, "measure"),
    "count|num|number_of|attempts": (0, 6, 500, "amount"),
    "score|percent|percentage|pct|progress": (0, None, 100, "measure"),
    "(tax|vat|interest|discount|commission)_rate|ratio|probability": (0, None, 0.25, "measure"),
    "discount|tax|vat|tip|freight|shipping": (0, 4, 60, "amount"),
    "cents": (100, 4_000, 200_000, "amount"),
    "salary|income": (24_000, 60_000, 250_000, "amount"),
    "budget|revenue|population": (5_000, 250_000, 20_000_000, "amount"),
    "balance|credit|limit": (0, 2_500, 100_000, "amount"),
    "milliseconds|ms": (30_000, 240_000, 900_000, "amount"),
    "bytes|filesize|file_size": (50_000, 6_000_000, 90_000_000, "amount"),
    "stock|on_hand|inventory|views|points|votes|likes": (0, 60, 2_000, "amount"),
    _QUANTITIES: (1, 2, 20, "amount"),
    f"{_TOTALS}|paid|value": (1, 60, 5_000, "amount"),
    _PRICES: (1, 20, 900, "measure"),
    "length|minutes|runtime|duration|seconds": (10, 95, 240, "measure"),
    "days|nights|hours|months|years|credits|guests": (1, 4, 30, "measure"),
    "capacity|seats": (2, 40, 400, "measure"),
    "height": (150, None, 200, "measure"),
    "temperature|temp": (-5, None, 35, "measure"),
    "version|position|rank|sort|order|sequence|seq": (1, None, 10, "detail"),
    ".*": (1, 25, 500, "measure"),
}


def make_number(plan: Plan, column: Column) -> Made:
    low, usual, high, role = next(v for name, v in _RANGES.items() if column.is_named(name))
    if column.declared == "year":
        low, usual, high, role = _RANGES["year$|^year|yr"]
    if column.formula:
        return Made(f"round({_arithmetic(plan, column.formula)}, {column.digits})", role)
    if column.name in plan.counted:
        return _counting(plan, column, role)
    if high < 1 and not column.digits:
        high *= 100
    if usual and (default := _default(column)):
        low, usual, high = min(low, default / 3), default, default * 3
    if copied := _copied_price(plan, column):
        return Made(copied, role)
    low, high = _within(column, low, high)
    if usual is not None and not low < usual < high:
        usual = None
    if usual:
        spread = min(round(math.log(high / usual) / 3, 1), 1)
        draw = f"round(skewed({number(usual)}, {spread}), {column.digits})"
        draw = f"min(max({draw}, {number(low)}), {number(high)})"
    elif column.digits:
        draw = f"number({number(low)}, {number(high)}, {column.digits})"
    else:
        draw = f"integer({number(low)}, {number(high)})"
    if column.above:
        # Added to the other, or most rows would sit just above it.
        gap = f"{number(column.step)} + number(0, {number((usual or high - low) / 2)})"
        floors = [f"({plan.value(below)} or 0) + {gap}" for below in column.above]
        floors += (
            [] if column.digits >= max(c.digits for c in column.above) else [f"{floors[0]} + 1"]
        )
        draw = _capped(column, f"round(max({', '.join([draw, *floors])}), {column.digits})")
    return Made(draw, "measure" if role == "year" and not 1000 < low <= high < 2200 else role)


def make_flag(column: Column) -> Made:
    is_usual = column.is_named("active|enabled|verified|published|visible|available|valid")
    is_usual |= (column.default or "").lower() in ("1", "true", "t")
    return Made(f"1 if chance({0.85 if is_usual else 0.2}) else 0", "flag")


def total_of_lines(plan: Plan, column: Column) -> str | None:
    """An invoice's total, where its lines have prices and quantities."""
    is_bound = (
        column.above
        or column.values
        or column.name in plan.counted
        or plan.table.is_in_case(column.name)
    )
    is_below = any(column in other.above for other in plan.table.columns.values())
    if not column.is_named(f"^({_TOTALS})$") or not column.digits or is_bound or is_below:
        return None
    for lines in plan.plans.values():
        link = lines.each
        if link and link.table == plan.table.name and column.low <= 1:
            found = [_plain_number(lines, name) for name in ("price", _QUANTITIES)]
            if found[0] and found[1] and not any(c.formula for c in plan.table.columns.values()):
                cost = lines.local("cost", f"{lines.value(found[0])} * {lines.value(found[1])}")
                having = dict(
                    zip(link.columns, map(plan.value, link.references or []), strict=True)
                )
                total = f"{rows_of(lines.table.name, having)} | sum(attribute={cost!r})"
                return _capped(column, f"max(round({total}, {column.digits}), 1)")
    return None


def _plain_number(plan: Plan, name: str) -> Column | None:
    found = (c for c in plan.table.columns.values() if c.is_number and c.is_named(f"({name})$"))
    return next((c for c in found if not plan.may_be_null(c.name)), None)


def _copied_price(plan: Plan, column: Column) -> str | None:
    """A line's price is that of its product."""
    if not (plan.each and column.is_named("price$")) or column.above:
        return None
    for link in plan.relations.values():
        parent = plan.plans[link.table]
        is_goods = parent.each is None and parent is not plan and plan.is_filled(link)
        price = _plain_number(parent, "price") if is_goods else None
        is_plain = price and not (price.formula or price.values or parent.is_event)
        fits = price and column.low <= max(price.low, 1) <= price.high <= column.high
        if price and is_plain and fits and price.digits == column.digits:
            return field_of(plan.parent(link), price.name)
    return None


def _counting(plan: Plan, column: Column, role: Role) -> Made:
    counter = plan.counted[column.name]
    if column.above:
        floors = ", ".join(f"{plan.value(below)} or 0" for below in column.above)
        draw = f"max({floors}, {number(max(column.low, 0))}) + integer(1, 10000)"
        return Made(_capped(column, f"round({draw}, {column.digits})"), role)
    if not plan.redrawn.pop(column.name):
        counter = plan.special("n")
    if role == "year" and column.high >= TODAY.year and column.low < 1950 and "nth" in counter:
        return Made(f"{TODAY.year + 1} - {counter}", role)
    first = column.low if column.high < 1 else max(column.low, 1)
    role = "id" if column.name in plan.table.key else "detail" if "nth" in counter else "code"
    if column.digits:
        return Made(f"round({number(first)} + ({counter} - 1) * {number(column.step)}, 6)", role)
    if first == 1 and plan.table.key == [column.name]:
        return Made(None, role)
    return Made(counter if first == 1 else f"{number(first - 1)} + {counter}", role)


def _capped(column: Column, expression: str) -> str:
    return f"min({expression}, {number(column.high)})" if column.high < 10**7 else expression


def _default(column: Column) -> float | None:
    text = column.default or ""
    return float(text) if text.replace(".", "", 1).isdecimal() and float(text) > 1 else None


def _within(column: Column, low: float, high: float) -> tuple[float, float]:
    """The usual range as far as it is allowed, or else the nearest part of what is."""
    low, high = round(low, column.digits), round(high, column.digits)
    least, most = max(low, column.low), min(high, column.high)
    if least < most:
        is_narrow = column.low >= 0 and column.high <= 100
        return (column.low, column.high) if is_narrow and high > column.high else (least, most)
    if column.low >= high:
        return column.low, min(column.high, max(column.low * 5, column.low + 100))
    floor = 0 if column.high > 0 else column.high - 500
    return max(column.low, floor), column.high


def _arithmetic(plan: Plan, node: exp.Expr) -> str:
    if isinstance(node, exp.Column):
        return plan.value(node.name)
    if isinstance(node, exp.Literal):
        return str(node.to_py())
    inner = _arithmetic(plan, node.this)
    marks = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}
    if mark := next((mark for kind, mark in marks.items() if isinstance(node, kind)), None):
        return f"({inner} {mark} {_arithmetic(plan, node.expression)})"
    if isinstance(node, exp.Round):
        decimals = node.args.get("decimals")
        return f"round({inner}, {_arithmetic(plan, decimals) if decimals else 0})"
    return f"(-{inner})" if isinstance(node, exp.Neg) else inner
